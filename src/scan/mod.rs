//! Finding the games in a text, and their tags, without playing a move.

mod export;
mod prefilter;
mod simd;
mod split;

pub use export::find_export_tag;
pub use prefilter::{Prefilter, TagFilter};
pub use split::{GameRange, Layout, next_game};
