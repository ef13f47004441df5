//! All that can be told of a script, whole or half typed, without running it.
//!
//! The prompt and the language server both ask here. The parser's trace says what each word is and
//! what could come next, the check says what is wrong, and the table of commands says the rest.

mod complete;
mod definitions;
mod describe;
mod document;
mod letters;
mod paths;
mod rehearsal;
#[cfg(test)]
mod tests;
mod tokens;
mod usage;

pub use complete::{Completions, Offer};
pub use definitions::DefinitionSite;
pub use document::Analysis;
pub use tokens::TokenClass;
