//! The game that is edited, the game that is streamed, and one way to read both.

mod cursor;
mod flat;
mod node;
pub mod opening;
pub mod pgn;
mod reading;
mod record;
pub mod script;
mod status;
mod tags;
mod tree;
mod view;

pub use flat::{FlatNode, FlatToken, FlatTree};
pub use node::Notes;
pub use reading::{Reading, Rules};
pub use record::{Page, Quote, Record};
pub use status::Status;
pub use tags::Tags;
pub use tree::Game;
pub use view::{TagValue, View};
