//! A script's events cut into slides, and the page and the PGN that are made of them.

mod deck;
mod header;
mod page;
pub mod pgn;
mod recorder;

pub use deck::{Deck, Passage, Slide, SlideBody};
pub use page::Handout;
pub use recorder::Recorder;

pub use crate::event::Event;
pub use crate::quiz::{Answer, Ask};

pub fn diagram(game: &crate::game::Game, below: crate::chess::Color) -> crate::draw::Diagram {
    crate::draw::Diagram::of_game(game, below)
}
