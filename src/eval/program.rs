//! A script after its check: no name is left to look up.

use std::sync::Arc;

use ecow::EcoString;

use crate::base::{Source, Span};
use crate::chess::Board;
use crate::runtime::{Command, Gather, Value};
use crate::syntax::ast::{Operator, Prefix, Quiz};

pub struct Program {
    pub source: Arc<Source>,
    pub parts: Vec<(Part, Span)>,
    /// How many local slots its blocks need.
    pub frame: usize,
}

/// A statement at the top level, where scripts can be loaded.
pub enum Part {
    Statement(Statement),
    /// A script that the check has followed.
    Script(Program),
    /// A `load` of what may prove to be a script that the check could not follow.
    Load(Call),
}

pub struct Function {
    pub name: EcoString,
    pub parameters: usize,
    pub frame: usize,
    pub body: Block,
    pub source: Arc<Source>,
}

pub type Block = Box<[Statement]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Slot {
    /// Counted from the start of the running frame.
    Local(usize),
    Global(usize),
}

#[repr(u8)]
pub enum Statement {
    Movetext(Span),
    Show(Expr),
    Let(Slot, Expr),
    Assign(Slot, Expr),
    If(Box<[(Expr, Block)]>, Block),
    While(Expr, Block),
    For(Slot, Expr, Block),
    Aside(Block, Span),
    Break,
    Continue,
    Return(Expr),
    Assert(Expr, Option<Box<Expr>>),
    Quiz(Box<Quiz<Expr>>, Span),
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

/// With a plain tag, which is quicker to branch on than one packed into a `Value`.
#[repr(u8)]
pub enum ExprKind {
    Constant(Value),
    Variable(Slot),
    Template(Box<[Expr]>),
    List(Box<[Expr]>),
    Row(Arc<[EcoString]>, Box<[Expr]>),
    Field(Box<Expr>, EcoString),
    Index(Box<[Expr; 2]>),
    /// `not` or a minus sign.
    Prefix(Prefix, Box<Expr>),
    Ever(Box<Expr>, Vigil),
    Chain(Box<Expr>, Box<[(Operator, Expr)]>),
    /// `$n - 1` or `$n < 2`: a variable and a small number, and the chain that they stand for.
    Simple(Operator, Slot, i64, Box<Expr>),
    Command(Box<Call>),
    /// By its place among the interpreter's functions.
    Function(usize, Box<[Expr]>),
    Pipeline(Box<Pipeline>),
}

/// The positions at which the test of an `ever` can become true.
pub enum Vigil {
    Always,
    /// After one of those that leaves this many men.
    Men(usize),
    /// With the men standing so.
    Pattern(Box<Board>),
}

pub struct Call {
    pub command: &'static Command,
    pub arguments: Box<[Expr]>,
    pub spans: Box<[Span]>,
    /// The arguments' values, if all are known beforehand.
    pub constants: Option<Box<[Value]>>,
}

pub struct Pipeline {
    /// `None` for the game in view.
    pub source: Option<Expr>,
    pub stages: Vec<(Stage, Span)>,
}

pub enum Stage {
    Pass(Arc<Pass>),
    Command(Call),
}

/// Adjacent stages that each item goes through on its own, and so on any thread.
pub struct Pass {
    /// The local slot of `$it`.
    pub it: usize,
    pub steps: Vec<(Step, Span)>,
    /// The stage that ends the pass by gathering the items under their keys.
    pub ending: Option<(KeySource, Gather)>,
    pub call: Option<Call>,
}

pub enum Step {
    Where(Expr),
    Map(Expr),
    Positions { with_variations: bool },
}

pub enum KeySource {
    Expr(Expr),
    Own(crate::runtime::KeyOf),
}
