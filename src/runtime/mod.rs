//! What programs work on and with: values, the session, and the shape of a command.

mod args;
mod command;
mod files;
pub mod format;
mod key;
mod kind;
mod list;
pub mod ops;
mod session;
mod settings;
mod stream;
mod undo;
mod value;
mod watch;

pub use args::{Args, Count, Param};
pub use command::{Body, Command, Context, Gather, KeyOf, Reads};
pub use key::Key;
pub use kind::{Kind, Parameter, Presence, param};
pub use list::{List, Row, Scales};
pub use session::Session;
pub use settings::{Opponent, Settings};
pub use stream::{Faults, Flow, Keyed, Stream};
pub use value::Value;
pub use watch::Watch;
