//! The grammars of chess as people write it, on bytes, each beside its writer.

pub mod board;
pub(crate) mod braces;
mod comment;
pub mod fen;
pub mod format;
mod glyph;
mod letters;
pub(crate) mod lex;
mod move_cache;
pub(crate) mod move_like;
mod move_number;
pub mod move_pattern;
pub mod moves;
pub mod movetext;
mod movetext_start;
pub mod numbering;
pub(crate) mod outcome;
pub(crate) mod prose;
mod shape;
mod spelling;
pub mod spreadsheet;
pub mod tag;
pub mod tag_section;
pub mod tag_value;
pub(crate) mod token;

pub use comment::{Comment, Content, Evaluation};
pub use format::Format;
pub use glyph::Glyph;
pub use letters::Letters;
pub use lex::is_space;
pub use move_cache::MoveCache;
pub use move_number::WrittenNumber;
pub use outcome::{OddResult, Outcome};
pub use shape::{Shape, Tint};
pub use token::Token;
