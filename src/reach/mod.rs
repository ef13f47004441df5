//! How many squares of an infinite empty board a piece can reach, and how soon, exactly.
//!
//! `docs/reach.md` explains the method and proves it, in the words that the code uses.

mod betza;
mod cache;
mod formula;
mod label;
mod leap;
mod map;
mod named;
mod piece;
mod search;
mod sector;
mod series;
mod solution;
mod staircase;
mod survey;

pub use cache::forget;
pub use formula::ReachCount;
pub use named::{NAMED, Named};
pub use piece::Piece;
