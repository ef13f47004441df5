//! What the parser saw on its way, for the tools that colour and complete. Unlike the tree, it
//! covers a faulty statement as far as that could be read.

use crate::base::Span;

#[derive(Debug, Default)]
pub struct Trace {
    /// In the order of the text. None overlaps another.
    pub marks: Vec<(Span, Mark)>,
    /// Each stretch of text that variables can be local to.
    pub scopes: Vec<Span>,
    /// What could have come after the end of the text.
    pub expected: Vec<Expected>,
}

/// The part that a piece of text plays.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mark {
    Keyword,
    /// The name of a command or function, or a word that stands for itself.
    Call,
    Stage,
    /// The name after `def`.
    NewFunction,
    /// With its `$`.
    Variable,
    /// Without any `$`.
    NewVariable,
    /// A field, a key or a column.
    Field,
    /// A bare argument.
    Word,
    Number,
    Text,
    /// The last piece of a text whose quote, at this offset, is never closed.
    OpenText(usize),
    Fen,
    Movetext,
    Comment,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expected {
    Statement,
    Value,
    Stage,
    Move,
    Field,
    /// An argument of the call with this name, after these others.
    Argument {
        name: Span,
        earlier: Vec<Span>,
    },
    Keyword(&'static str),
    Operator,
}
