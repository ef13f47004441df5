//! What programs work on and with: values, the session, and the shape of a command.

mod args;
mod claim;
mod command;
mod dependency;
mod files;
pub mod format;
mod kernel;
mod kind;
mod lanes;
pub mod ops;
mod session;
mod settings;
mod stream;
mod undo;
mod value;
mod workspace;

pub use args::{Args, Count, Notation, Param};
pub use claim::{Claim, Condition};
pub use command::{
    AtPrompt, Body, Command, Context, Keying, PassKind, Past, Prepare, Quantifier, Reads,
    Reduction, Takes,
};
pub use dependency::Dependency;
pub use kernel::{Batch, Kernel, Seen};
pub use kind::{Kind, Parameter, Presence, param};
pub use lanes::{Lanes, Meaning, Plain};
pub use session::{Saved, Session};
pub use settings::{Opponent, Settings};
pub use stream::{Each, EachKeyed, Faults, Flow, Keyed, Stream};
pub(crate) use value::copy_value;
pub use value::{
    CachedName, Columns, Few, Items, Key, List, ListIter, Map, SizeBudget, SortKey, TextBuffer,
    TextKind, Value, Word, plainly_equal, sorted_places,
};
pub use workspace::{Declarations, FunctionText, Workspace};
