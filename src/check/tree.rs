//! A script after its check: no name is left to look up.

use std::sync::Arc;

use crate::base::{Source, Span};
use crate::notation::Letters;
use crate::runtime::ops::Field;
use crate::runtime::{Body, Columns, Command, FunctionText, Kind, Quantifier, Value};
use crate::syntax::ast::{Binding, Operator, Quiz};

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
    /// A `test` with its name.
    Test(Expr, Block),
}

pub struct Function {
    pub definition: FunctionText,
    pub parameters: usize,
    pub frame: usize,
    pub body: Block,
    pub uses: Uses,
}

/// What some code may do, as far as its own text shows.
#[derive(Clone, Default)]
pub struct Uses {
    pub is_random: bool,
    /// By their places among the functions.
    pub calls: Vec<usize>,
    /// The top-level variables that it names, and whether it may look at them all.
    pub globals: Vec<usize>,
    pub lists_globals: bool,
}

impl Uses {
    pub fn add(&mut self, inner: &Uses) {
        self.is_random |= inner.is_random;
        self.lists_globals |= inner.lists_globals;
        for (own, more) in [(&mut self.calls, &inner.calls), (&mut self.globals, &inner.globals)] {
            own.extend(more);
            own.dedup();
        }
    }
}

pub type Block = Box<[Statement]>;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Slot {
    /// Counted from the start of the running frame.
    Local(usize),
    Global(usize),
}

pub enum Pattern {
    Slot(Slot),
    List(Box<[Pattern]>, Span),
}

pub enum Statement {
    Movetext(Span, Letters),
    Show(Expr),
    Let(Pattern, Expr),
    Assign(Box<Assignment>),
    If(Box<[(Expr, Block)]>, Block),
    While(Expr, Block),
    For(Pattern, Expr, Block),
    Aside(Block, Span),
    Try { body: Block, error: Option<Slot>, handler: Block },
    Break,
    Continue,
    Return(Expr),
    Assert(Expr, Option<Box<Expr>>),
    Quiz(Box<Quiz<Expr>>, Span, Letters),
}

/// `$variable[key][key] += value`
pub struct Assignment {
    pub variable: Slot,
    pub keys: Vec<Expr>,
    pub operator: Option<Operator>,
    pub value: Expr,
    /// Of the variable, and of all that is assigned to.
    pub spans: [Span; 2],
}

pub struct Expr {
    pub kind: ExprKind,
    pub span: Span,
}

pub enum ExprKind {
    Constant(Value),
    Variable(Slot),
    Template(Box<[Expr]>),
    /// A value in a template, which must not have the field that its text goes on with.
    Dotted(Box<Expr>, Field),
    List(Box<[Expr]>),
    /// Keys and values by turns.
    Map(Box<[Expr]>),
    /// A map whose keys are known beforehand, and whether it is the row of a table.
    Row(Columns, Box<[Expr]>, bool),
    Field(Box<Expr>, Field),
    Index(Box<[Expr; 2]>),
    Not(Box<Expr>),
    /// Operators that bind alike, applied from the left.
    Chain(Box<Expr>, Box<[(Operator, Expr)]>),
    Command(Box<Call>),
    /// A test that is tried at other positions, after any other argument.
    Quantified(Quantifier, Option<Box<Expr>>, Arc<Expr>),
    /// By its place among the functions.
    Function(usize, Box<[Expr]>),
    Pipeline(Box<Pipeline>),
}

pub struct Call {
    pub command: &'static Command,
    /// Those that are constant have been prepared for their parameters.
    pub arguments: Box<[Expr]>,
    /// What to suggest if the argument with this span is refused.
    pub hints: Vec<(Span, String)>,
}

impl Call {
    /// Their values and places, if all are constants.
    pub fn constant_arguments(&self) -> Option<(Vec<Value>, Vec<Span>)> {
        self.arguments.iter().map(|own| Some((own.constant()?.clone(), own.span))).collect()
    }
}

pub struct Pipeline {
    /// `None` for the game in view.
    pub source: Option<Expr>,
    pub stages: Vec<(Stage, Span)>,
    /// Of the rows that it gives, if the text shows them.
    pub columns: Option<Columns>,
}

pub enum Stage {
    Pass(Arc<Pass>),
    /// With the columns of the rows that it is given.
    Command(Call, Option<Columns>),
}

/// Adjacent stages that each item goes through on its own, and so on any thread.
pub struct Pass {
    /// The local slot of `$it`.
    pub it: usize,
    pub steps: Vec<PassStep>,
    /// The stage that ends the pass by gathering the items under their keys.
    pub ending: Option<Call>,
    pub uses: Uses,
}

pub struct PassStep {
    pub action: Action,
    pub reads_it: bool,
    pub span: Span,
}

pub enum Action {
    Where(Arc<Expr>),
    Find(Arc<Expr>),
    Map(Expr),
    Positions {
        with_variations: bool,
    },
    Edit(Block),
    /// The expression of the stage that ends the pass.
    Key(Expr),
}

impl Expr {
    pub fn constant(&self) -> Option<&Value> {
        if let ExprKind::Constant(value) = &self.kind { Some(value) } else { None }
    }

    /// What its value is known to be, unless that is `none`.
    pub fn known_kind(&self) -> Kind {
        match &self.kind {
            ExprKind::Constant(value) => Kind::of(value),
            ExprKind::Command(call) => call.command.returns,
            ExprKind::Not(_) | ExprKind::Quantified(..) => Kind::Truth,
            ExprKind::Chain(_, links) if links[0].0.binding() <= Binding::Comparison => Kind::Truth,
            ExprKind::Template(_) => Kind::Text,
            ExprKind::List(_) => Kind::List,
            ExprKind::Map(_) | ExprKind::Row(..) => Kind::Map,
            _ => Kind::Any,
        }
    }
}

impl Pipeline {
    pub fn ends_in_sink(&self) -> bool {
        let Some((Stage::Command(call, _), _)) = self.stages.last() else { return false };
        matches!(call.command.body, Body::Sink(_))
    }

    /// Whether it opens a collection, and no stage makes anything else of the games.
    pub fn gives_games(&self) -> bool {
        let keeps = |call: &Call| matches!(call.command.returns, Kind::Any);
        let keeps_games = |(stage, _): &(Stage, Span)| match stage {
            Stage::Command(call, _) => keeps(call),
            Stage::Pass(pass) => {
                let converts = |step: &PassStep| {
                    matches!(step.action, Action::Map(_) | Action::Positions { .. })
                };
                !pass.steps.iter().any(converts) && pass.ending.iter().all(keeps)
            }
        };
        self.opener().is_some_and(|call| matches!(call.command.returns, Kind::List))
            && self.stages.iter().all(keeps_games)
    }

    /// The command that opens it, if it reads a collection.
    pub fn opener(&self) -> Option<&Call> {
        let ExprKind::Command(call) = &self.source.as_ref()?.kind else { return None };
        matches!(call.command.body, Body::Source(_)).then_some(call)
    }
}
