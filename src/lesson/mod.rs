//! What a running script has to say, and the lesson that is made of it.

mod ask;
mod attempt;
mod deck;
mod event;
mod page;
pub mod pgn;
pub mod prose;
mod quiz;
mod recorder;
mod tour;

pub use ask::{Answer, Ask};
pub use attempt::{Attempt, Feedback, Grade, Tally, Tone};
pub use deck::{Deck, Exhibit, Passage, Slide};
pub use event::{Event, Frontend, diagram};
pub use page::Handout;
pub use quiz::{Key, Quiz};
pub use recorder::Recorder;
pub use tour::{Stop, Tour};
