//! A script's events cut into slides, and the page and the PGN that are made of them.

mod deck;
mod guard;
mod header;
mod page;
pub mod pgn;
mod recorder;
mod secret;
mod withhold;

pub use deck::{Deck, Passage, Slide, SlideBody};
pub use page::Handout;
pub use recorder::Recorder;
