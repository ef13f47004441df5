//! The game that is edited, the game that is streamed, and one way to read both.

mod cursor;
mod edit;
mod flat;
mod movetext;
mod node;
mod notes;
pub mod opening;
mod outcome;
pub mod outline;
pub mod pgn;
mod reading;
mod record;
pub mod script;
mod status;
mod tags;
mod tree;
mod view;

pub use edit::Layer;
pub use flat::{FlatNode, FlatToken, FlatTree};
pub use movetext::{Element, MoveNumber, Movetext, Played};
pub use notes::Notes;
pub use reading::{Reading, Rules};
pub use record::{Page, Quote, Record};
pub use status::Status;
pub use tags::Tags;
pub use tree::Game;
pub use view::{TagValue, View};
