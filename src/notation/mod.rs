//! The grammars of chess as people write it, on bytes, each beside its writer.

pub mod board;
mod comment;
pub mod fen;
mod format;
mod glyph;
pub(crate) mod lex;
mod move_cache;
pub mod moves;
pub mod movetext;
pub(crate) mod outcome;
pub(crate) mod prose;
mod shape;
pub mod spreadsheet;
pub mod tag;
pub(crate) mod token;

pub use comment::{Comment, Content, Evaluation};
pub use format::Format;
pub use glyph::Glyph;
pub use lex::is_space;
pub use move_cache::MoveCache;
pub use outcome::Outcome;
pub use shape::{Shape, Tint};
pub use token::Token;

/// A parser only says no. The cause is worked out afterwards, off the fast path.
type Parsed<'a, T> = nom::IResult<&'a [u8], T, ()>;

const NO: nom::Err<()> = nom::Err::Error(());
