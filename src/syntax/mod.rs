//! Script text to a tree of statements, with nom. The grammar knows no command.
//!
//! ```text
//! statement = movetext | FEN | keyword form | $name = pipeline | pipeline
//! pipeline  = expression { "|" stage [operator expression] }
//! operand   = number | text | $name | (pipeline) | [list] | name(list) | name argument…
//! argument  = text | $name | (pipeline) | [list] | name(list) | FEN | word
//! ```

mod argument;
pub mod ast;
mod block;
mod expr;
mod grammar;
mod slip;
mod statement;
mod text;
pub mod word;

pub use block::parse;
