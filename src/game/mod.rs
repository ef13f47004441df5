//! The game that is edited, the game that is streamed, and one way to read both.

mod archive;
mod chunk;
mod cursor;
mod edit;
mod filter;
mod flat;
mod goal;
mod mirror;
mod movetext;
mod node;
mod notes;
pub mod opening;
mod outcome;
pub mod outline;
pub mod pgn;
mod reading;
mod record;
mod replay;
mod running;
pub mod script;
mod shelf;
mod status;
mod tags;
mod text;
mod tree;
mod view;
mod walk;
#[cfg(test)]
mod walk_tests;

pub use archive::{Archive, Moves};
pub use chunk::Chunk;
pub use edit::Layer;
pub use filter::{GameFilter, TagTest};
pub use flat::{FlatNode, FlatToken, FlatTree};
pub use goal::{Goal, men};
pub use movetext::{Element, MoveNumber, Movetext, Played};
pub use notes::Notes;
pub use reading::{Reading, Rules};
pub use record::{Record, TagRef, TagValue};
pub use running::{Fold, Running};
pub use status::Status;
pub use tags::Tags;
pub use text::GameText;
pub use tree::Game;
pub use view::View;
pub use walk::Mark;
