//! Script text to a tree of statements, with nom. The grammar knows no command: a [`Lexicon`]
//! tells it which names are followed by more than plain arguments.
//!
//! ```text
//! statement = movetext | FEN | keyword form | place ("=" | "+=" | …) pipeline | pipeline
//! pipeline  = expression { "|" stage [operator expression] }
//! operand   = number | text | $name | (pipeline) | [list] | {map} | name(list) | name argument…
//! argument  = text | $name | (pipeline) | [list] | {map} | name(list) | FEN | word
//! ```
//!
//! The rules call one another in a ring, so they are methods of the one `Input` type. No rule
//! reads a nested part twice, which keeps the time linear.

mod argument;
pub mod ast;
mod block;
mod combinator;
mod expr;
mod hints;
mod input;
mod lexicon;
mod operand;
mod pipeline;
mod statement;
#[cfg(test)]
mod tests;
mod text;
pub mod trace;
pub mod word;

pub use block::{parse, parse_traced};
pub use hints::{DESCENDING, REVERSED, python_range};
pub use lexicon::{Form, Lexicon};
