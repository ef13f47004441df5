//! The ways in: scripts at a console, the prompt, slides, checks and the classic exercises.

mod answers;
pub mod check;
pub mod classic;
mod column;
mod console;
mod drill;
mod export;
mod grade;
pub mod lsp;
pub mod present;
mod progress;
pub mod prompt;
mod slides;
mod slideshow;
pub mod test;
mod tty;
mod tutor;

pub use console::{Console, Sidelines};
pub use drill::Drill;
pub use export::Export;
pub use grade::Grading;
pub use tutor::Tutor;
