//! What programs work on and with: values, the session, and the shape of a command.

mod args;
mod claim;
mod command;
mod files;
pub mod format;
mod kind;
pub mod ops;
mod session;
mod settings;
mod stream;
mod undo;
mod value;
mod watch;
mod workspace;

pub use args::{Args, Count, Notation, Param};
pub use claim::{Census, Claim, Condition, PositionTest};
pub use command::{Body, Command, Context, Keying, PassKind, Prepare, Quantifier, Reads, Takes};
pub use kind::{Kind, Parameter, Presence, param};
pub use session::{Saved, Session};
pub use settings::{Opponent, Settings};
pub use stream::{Each, Faults, Flow, Keyed, Stream};
pub(crate) use value::copy_value;
pub use value::{
    Columns, Draft, Few, Items, Key, LastPlace, List, ListIter, Map, SizeBudget, SortKey, TextKind,
    Value, Word, plainly_equal,
};
pub use watch::Watch;
pub use workspace::{Declarations, Definition, Workspace};
