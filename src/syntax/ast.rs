//! A script as it was written, with the span of every part.

use ecow::EcoString;

use crate::base::{Error, Number, Span};

pub type Block = Vec<Statement>;

#[derive(Clone, Debug)]
pub struct Name {
    pub text: EcoString,
    pub span: Span,
}

impl Name {
    /// Whether it is this command or keyword, in any letter case.
    pub fn is(&self, name: &str) -> bool {
        self.text.eq_ignore_ascii_case(name)
    }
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
    Let(Name, Expr),
    Assign(Name, Expr),
    /// Each condition with its block, then the block for `else`.
    If(Vec<(Expr, Block)>, Block),
    While(Expr, Block),
    For(Name, Expr, Block),
    Def(Box<Definition>),
    Aside(Block),
    Break,
    Continue,
    Return(Option<Expr>),
    Assert(Expr, Option<Box<Expr>>),
    Quiz(Box<Quiz<Expr>>),
    /// Text that could not be read. Parsing goes on after it, so that every fault is found.
    Faulty(Error),
}

#[derive(Debug)]
pub struct Definition {
    pub name: Name,
    pub parameters: Vec<Name>,
    pub body: Block,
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

    /// How many levels lie below this one. A stage is a level above all that comes before it.
    pub(super) fn height(&self) -> usize {
        let above = |part: &Expr| part.height() + 1;
        match &self.kind {
            ExprKind::Number(_) | ExprKind::Text(_) | ExprKind::Word(_) | ExprKind::Variable(_) => {
                0
            }
            ExprKind::Template(parts) | ExprKind::List(parts) | ExprKind::Call(_, parts) => {
                parts.iter().map(above).fold(0, usize::max)
            }
            ExprKind::Field(part, _) | ExprKind::Prefix(_, part) => above(part),
            ExprKind::Index(value, index) => above(value).max(above(index)),
            ExprKind::Chain(first, links) => {
                links.iter().map(|(_, operand)| above(operand)).fold(above(first), usize::max)
            }
            ExprKind::Pipeline(source, stages) => {
                stages.iter().fold(source.height(), |below, stage| {
                    stage.arguments.iter().map(|(_, part)| part.height()).fold(below, usize::max)
                        + 1
                })
            }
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
    List(Vec<Expr>),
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
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prefix {
    Not,
    Ever,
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
    Contains,
    Like,
    Range,
    Plus,
    Minus,
    Times,
    FloorOver,
    Over,
    Modulo,
    Power,
}

/// How tightly an operator binds, loosest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binding {
    Or,
    And,
    Not,
    Comparison,
    Range,
    Sum,
    Product,
    Sign,
    Power,
}

impl Operator {
    /// In the order of the variants, in which no sign is the start of a later one.
    pub(super) const TABLE: [(Operator, &str, Binding); 19] = [
        (Operator::Or, "or", Binding::Or),
        (Operator::And, "and", Binding::And),
        (Operator::Equal, "==", Binding::Comparison),
        (Operator::Unequal, "!=", Binding::Comparison),
        (Operator::AtMost, "<=", Binding::Comparison),
        (Operator::AtLeast, ">=", Binding::Comparison),
        (Operator::Less, "<", Binding::Comparison),
        (Operator::Greater, ">", Binding::Comparison),
        (Operator::In, "in", Binding::Comparison),
        (Operator::Contains, "contains", Binding::Comparison),
        (Operator::Like, "like", Binding::Comparison),
        (Operator::Range, "..", Binding::Range),
        (Operator::Plus, "+", Binding::Sum),
        (Operator::Minus, "-", Binding::Sum),
        (Operator::Times, "*", Binding::Product),
        (Operator::FloorOver, "//", Binding::Product),
        (Operator::Over, "/", Binding::Product),
        (Operator::Modulo, "%", Binding::Product),
        (Operator::Power, "^", Binding::Power),
    ];

    pub fn sign(self) -> &'static str {
        Operator::TABLE[self as usize].1
    }

    pub fn binding(self) -> Binding {
        Operator::TABLE[self as usize].2
    }
}
