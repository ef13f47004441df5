//! The grammars of chess as people write it, on bytes, each beside its writer.

pub mod board;
pub mod fen;
mod format;
mod glyph;
pub mod moves;
pub mod movetext;
mod outcome;
mod prose;
mod scan;
pub mod shape;
pub mod sieve;
mod skim;
pub mod split;
pub mod tag;
mod token;
mod vocabulary;

pub use format::Format;
pub use glyph::Glyph;
pub use outcome::Outcome;
pub use scan::is_space;
pub use shape::{Shape, Tint};
pub use token::Token;
pub use vocabulary::Vocabulary;

/// A parser only says no. The cause is worked out afterwards, off the fast path.
type Parsed<'a, T> = nom::IResult<&'a [u8], T, ()>;

const NO: nom::Err<()> = nom::Err::Error(());
