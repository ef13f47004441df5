//! Slides that someone is going through, and how they look. `present` drives them with keys on
//! the full screen, and a live lesson with typed lines.

mod layout;
mod state;
mod text;

pub use layout::{SlideFrame, Style};
pub use state::{Link, Slideshow};
