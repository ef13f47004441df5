//! FEN and EPD, read as people write them.

mod castling;
mod fields;
mod operations;
mod read;
mod write;

pub use castling::Variant;
pub use fields::{find, length};
pub(crate) use fields::{is_fragment, is_sequel};
pub use read::{Fen, parse};
pub use write::{write, write_without_counters};
