//! A script as it was written, with the span of every part.

use ecow::EcoString;

use crate::base::{Error, Number, Span};

pub type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: EcoString,
    pub span: Span,
}

#[derive(Debug)]
pub struct Statement {
    pub kind: StatementKind,
    pub span: Span,
}

#[derive(Debug)]
pub enum StatementKind {
    /// Read again from the source when it is played, by the grammar of PGN files.
    Movetext,
    Expr(Expr),
    Let(Pattern, Expr),
    Assign {
        /// A `Variable`, under any number of `Index` and `Field`.
        target: Expr,
        /// The operator of `+=` and its kin.
        operator: Option<Operator>,
        value: Expr,
    },
    /// Each condition with its block, then the block for `else`.
    If(Vec<(Expr, Block)>, Block),
    While(Expr, Block),
    For(Pattern, Expr, Block),
    Def(Box<Definition>),
    Aside(Block),
    Try {
        body: Block,
        error: Option<Name>,
        handler: Block,
    },
    /// Its name, and its body.
    Test(Expr, Block),
    Break,
    Continue,
    Return(Option<Expr>),
    Assert(Expr, Option<Box<Expr>>),
    Quiz(Box<Quiz<Expr>>),
    /// Text that could not be read. Parsing goes on after it, so that every fault is found.
    Faulty(Error),
}

/// What `let` and `for` give a value to.
#[derive(Debug)]
pub enum Pattern {
    Name(Name),
    List(Vec<Pattern>, Span),
}

#[derive(Debug)]
pub struct Definition {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Block,
    /// The comment lines just above it, less their `#`.
    pub doc: String,
}

#[derive(Debug)]
pub struct Quiz<E> {
    pub question: E,
    pub hint: Option<E>,
    pub solution: Solution<E>,
}

#[derive(Debug)]
pub enum Solution<E> {
    Movetext(Span),
    Moves(E),
}

#[derive(Debug)]
pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

impl Expr {
    /// The text of a bare argument, or of quotes with no value put into them.
    pub fn literal(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Word(text) | ExprKind::Text(text) => Some(text),
            _ => None,
        }
    }

    /// The name, if that is all that was written.
    pub fn lone_name(&self) -> Option<&str> {
        match &self.kind {
            ExprKind::Call(name, _) if name.span == self.span => Some(&name.text),
            _ => None,
        }
    }
}

#[derive(Debug)]
pub enum ExprKind {
    Number(Number),
    Text(EcoString),
    /// Text with values put into it.
    Template(Vec<Expr>),
    /// A bare word as an argument.
    Word(EcoString),
    Variable(EcoString),
    /// `$m.to` in a template. Its value is the variable's, and `.to` is in the text after it too.
    Dotted(Box<Expr>, Name),
    List(Vec<Expr>),
    /// Keys and their values. A bare key is `Text`.
    Map(Vec<(Expr, Expr)>),
    /// A name with any arguments: a command, a function, or a word that stands for itself.
    Call(Name, Vec<Expr>),
    Field(Box<Expr>, Name),
    Index(Box<Expr>, Box<Expr>),
    Prefix(Prefix, Box<Expr>),
    /// Operators that bind alike, applied from the left. Flat, so that a long sum nests nothing.
    Chain(Box<Expr>, Vec<(Operator, Expr)>),
    Pipeline(Box<Expr>, Vec<Stage>),
}

#[derive(Debug)]
pub struct Stage {
    pub name: Name,
    /// Arguments, or for a keyword stage its expressions, each with any column name.
    pub arguments: Vec<(Option<Name>, Expr)>,
    pub block: Option<Block>,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Not,
    Minus,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    AtMost,
    AtLeast,
    Less,
    Greater,
    In,
    NotIn,
    Contains,
    Like,
    Coalesce,
    Range,
    Plus,
    Minus,
    Times,
    FloorOver,
    Over,
    Modulo,
    Intersect,
    Power,
}

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Or,
    And,
    Not,
    Comparison,
    Coalesce,
    Range,
    Sum,
    Product,
    Sign,
    Power,
}

impl Operator {
    /// In the order of the variants.
    const TABLE: [(Operator, &str, Binding); 22] = [
        (Operator::Or, "or", Binding::Or),
        (Operator::And, "and", Binding::And),
        (Operator::Equal, "==", Binding::Comparison),
        (Operator::Unequal, "!=", Binding::Comparison),
        (Operator::AtMost, "<=", Binding::Comparison),
        (Operator::AtLeast, ">=", Binding::Comparison),
        (Operator::Less, "<", Binding::Comparison),
        (Operator::Greater, ">", Binding::Comparison),
        (Operator::In, "in", Binding::Comparison),
        (Operator::NotIn, "not in", Binding::Comparison),
        (Operator::Contains, "contains", Binding::Comparison),
        (Operator::Like, "like", Binding::Comparison),
        (Operator::Coalesce, "??", Binding::Coalesce),
        (Operator::Range, "..", Binding::Range),
        (Operator::Plus, "+", Binding::Sum),
        (Operator::Minus, "-", Binding::Sum),
        (Operator::Times, "*", Binding::Product),
        (Operator::FloorOver, "//", Binding::Product),
        (Operator::Over, "/", Binding::Product),
        (Operator::Modulo, "%", Binding::Product),
        (Operator::Intersect, "&", Binding::Product),
        (Operator::Power, "^", Binding::Power),
    ];

    pub fn sign(self) -> &'static str {
        Operator::TABLE[self as usize].1
    }

    pub fn binding(self) -> Binding {
        Operator::TABLE[self as usize].2
    }
}

impl Expr {
    /// How many levels lie below this one. A stage is a level above all that comes before it.
    pub(super) fn height(&self) -> usize {
        use ExprKind::*;
        match &self.kind {
            Number(_) | Text(_) | Word(_) | Variable(_) => 0,
            Template(parts) | List(parts) | Call(_, parts) => above(parts),
            Map(entries) => above(entries.iter().flat_map(|(key, value)| [key, value])),
            Dotted(part, _) | Field(part, _) | Prefix(_, part) => above([&**part]),
            Index(value, index) => above([&**value, index]),
            Chain(first, links) => {
                above(links.iter().map(|(_, operand)| operand).chain([&**first]))
            }
            Pipeline(source, stages) => stages.iter().fold(source.height(), |below, stage| {
                let arguments = above(stage.arguments.iter().map(|(_, part)| part));
                (below + 1).max(arguments).max(stage.block.as_ref().map_or(0, above_block))
            }),
        }
    }
}

/// The height of whatever holds these parts.
fn above<'a>(parts: impl IntoIterator<Item = &'a Expr>) -> usize {
    parts.into_iter().map(|part| part.height() + 1).fold(0, usize::max)
}

fn above_block(block: &Block) -> usize {
    use StatementKind::*;
    let guarded = |head: &self::Expr, body: &Block| head.height().max(above_block(body));
    let height = |statement: &Statement| match &statement.kind {
        Movetext | Break | Continue | Faulty(_) => 0,
        Expr(value) | Let(_, value) => value.height(),
        Assign { target, value, .. } => above([target, value]),
        If(arms, last) => {
            arms.iter().map(|(test, body)| guarded(test, body)).fold(above_block(last), usize::max)
        }
        While(head, body) | For(_, head, body) | Test(head, body) => guarded(head, body),
        Def(function) => above_block(&function.body),
        Aside(body) => above_block(body),
        Try { body, handler, .. } => above_block(body).max(above_block(handler)),
        Return(value) => above(value),
        Assert(claim, message) => above(message.as_deref().into_iter().chain([claim])),
        Quiz(quiz) => {
            let texts = above(quiz.hint.iter().chain([&quiz.question]));
            if let Solution::Moves(moves) = &quiz.solution {
                texts.max(moves.height())
            } else {
                texts
            }
        }
    };
    block.iter().map(height).fold(0, usize::max) + 1
}
