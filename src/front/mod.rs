//! The ways in: scripts at a console, the prompt, slides, checks and the classic exercises.

mod answers;
pub mod check;
pub mod classic;
mod console;
mod progress;
pub mod prompt;

pub use console::Console;
