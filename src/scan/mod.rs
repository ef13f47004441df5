//! Finding the games in a text, and their tags, without playing a move.

mod around;
mod export;
mod games;
mod prefilter;
mod range;
mod simd;
mod split;
#[cfg(test)]
mod tests;

pub use around::prose_around;
pub use export::find_export_tag;
pub use games::Scanner;
pub use prefilter::{Prefilter, TagFilter};
pub use range::{GameRange, Layout};
