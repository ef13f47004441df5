//! What a running script has to say, and the lesson that is made of it.

mod ask;
mod event;
mod quiz;

pub use ask::{Answer, Ask};
pub use event::{Event, Frontend, diagram};
pub use quiz::Quiz;
