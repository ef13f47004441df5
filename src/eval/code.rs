//! What the compiler makes and the machine runs.

use std::sync::{Arc, OnceLock};

use rustc_hash::FxHashSet;

use super::memory::Reg;
use super::op::{Index, Op};
use crate::base::{Error, Source, Span};
use crate::check::tree::{self, Function};
use crate::notation::Letters;
use crate::runtime::ops::Field;
use crate::runtime::{CachedName, Columns, Command, Dependency, Quantifier, Value};
use crate::syntax::ast::Quiz;

/// A function's body, a top-level statement, or an expression that a task runs again and again.
/// The last kind shares the frame of the code that it stands in.
pub struct Code {
    pub ops: Vec<Op>,
    /// Where each op came from.
    pub spans: Vec<Span>,
    pub constants: Vec<Value>,
    pub paths: Vec<Path>,
    pub columns: Vec<Columns>,
    pub operands: Vec<Box<[Reg]>>,
    pub sites: Vec<Site>,
    pub tasks: Vec<Task>,
    /// Inner ones first.
    pub handlers: Vec<Handler>,
    /// The slots that a frame needs, and how many of the first may hold something at a `return`.
    pub size: usize,
    pub held: usize,
    pub source: Arc<Source>,
}

impl Code {
    /// Of the op that these, the rest of them, come after.
    pub fn place_before(&self, rest: &[Op]) -> usize {
        self.ops.len() - rest.len() - 1
    }
}

/// The way to a part of a value, as in `$players[$n].name`.
pub struct Path {
    pub root: Reg,
    pub inner: Box<[PathStep]>,
    pub last: PathStep,
    /// Before a `??`, what is not there is `none`.
    pub is_lenient: bool,
    /// Those that are not in the place of the result.
    pub temporaries: Box<[Reg]>,
}

pub struct PathStep {
    pub key: Reg,
    /// If it is written with a dot.
    pub field: Option<Field>,
    /// If the key is a constant word.
    pub name: Option<CachedName>,
    pub span: Span,
}

/// A call of a command.
pub struct Site {
    pub command: &'static Command,
    pub arguments: Arguments,
    pub spans: Box<[Span]>,
    pub hints: Vec<(Span, String)>,
    /// Unless that depends on arguments that are not constant.
    pub dependency: Option<Dependency>,
}

pub enum Arguments {
    Constant(Box<[Value]>),
    Run { first: Reg, count: usize },
}

impl Site {
    #[cold]
    pub fn hinted(&self, error: Error) -> Error {
        let hint = self.hints.iter().find(|(span, _)| error.span() == Some(*span));
        error.maybe_hint(hint.map(|(_, hint)| hint.clone()))
    }
}

/// What needs more of the machine than its memory.
pub enum Task {
    /// A `let` at the top level has run.
    Declare(usize),
    Command {
        site: Site,
        dst: Reg,
        is_shown: bool,
    },
    Movetext(Span, Letters),
    Show(Reg),
    /// An `assert` has failed, with the two sides of any comparison, and any message.
    Refute {
        sides: Option<[Reg; 2]>,
        message: Option<Reg>,
    },
    Quiz(Quiz<(Reg, Span)>, Letters),
    EnterAside,
    /// Ends the innermost `aside`, or loop over a pipeline.
    Leave,
    /// That loop's next item if they are streamed, and where to go with it.
    Next {
        item: Reg,
        to: Index,
    },
    Quantified {
        quantifier: Quantifier,
        count: Option<Reg>,
        test: Test,
        dst: Reg,
    },
    Pipeline(Pipeline),
}

/// Code that is tried at one position after another.
pub struct Test {
    pub code: Code,
    /// For the planner.
    pub tree: Arc<tree::Expr>,
}

pub struct Pipeline {
    pub origin: PipelineSource,
    pub stages: Vec<(Stage, Span)>,
    pub consumer: Consumer,
}

pub enum PipelineSource {
    /// The game in view.
    Game,
    Value(Reg),
    Command(Site, Span),
}

#[derive(Clone, Copy)]
pub enum Consumer {
    Value(Reg),
    Show {
        is_question: bool,
    },
    /// A `for` loop, and whether it takes every item.
    Loop {
        state: Reg,
        is_whole: bool,
    },
}

pub enum Stage {
    Pass(Arc<Pass>),
    Command(Site, Option<Columns>),
}

pub struct Pass {
    pub tree: Arc<tree::Pass>,
    pub it: Reg,
    /// Where its values are left.
    pub result: Reg,
    pub steps: Vec<PassStep>,
    pub ending: Option<Site>,
    /// Whether its items come from a collection, so that the session's game is no part of it.
    pub follows_games: bool,
    /// Whether it has a step that only a game can take, whether each item comes out of it, and
    /// whether it does more than operators can.
    pub needs_games: bool,
    pub keeps_all: bool,
    pub may_be_slow: bool,
    /// The slots of its frame that it can read.
    pub size: usize,
    pub source: Arc<Source>,
}

impl Pass {
    pub fn only_chooses(&self) -> bool {
        self.ending.is_none()
            && self.steps.iter().all(|step| matches!(step.action, Action::Where(_)))
    }
}

pub struct PassStep {
    pub action: Action,
    pub reads_it: bool,
    pub span: Span,
}

pub enum Action {
    Where(Test),
    Find(Test),
    Map(Code),
    Positions { with_variations: bool },
    Edit(Code),
    Key(Code),
}

impl Action {
    /// Of a step that any item can take.
    pub fn plain_code(&self) -> Option<&Code> {
        match self {
            Action::Where(Test { code, .. }) | Action::Map(code) | Action::Key(code) => Some(code),
            _ => None,
        }
    }
}

/// Where to go on after an error in a stretch of ops.
pub struct Handler {
    pub ops: std::ops::Range<usize>,
    pub to: usize,
    /// How many scopes of its own code are open there.
    pub scopes: usize,
    pub catches: Catches,
}

pub enum Catches {
    /// `try`, with the variable for the message.
    Failure(Option<Reg>),
    /// A `for` loop leaves out a game that its body finds faulty, as a stage would.
    FaultOf(Reg),
}

/// The functions that can be called, by their places.
#[derive(Clone, Default)]
pub struct Library {
    pub trees: Arc<Vec<Option<Arc<Function>>>>,
    pub bodies: Vec<Option<FunctionCode>>,
    /// Whether each, or any that it calls, may draw a random item.
    pub is_random: Vec<bool>,
}

#[derive(Clone)]
pub struct FunctionCode {
    pub parameters: u32,
    /// For when so many of the first top-level variables are set, and may be changed if it
    /// `assigns` to one.
    pub code: Arc<Code>,
    pub globals: usize,
    pub assigns: bool,
    /// For other times, with a check at each use.
    pub guarded: Arc<OnceLock<Code>>,
}

impl Library {
    /// Whether a call of the function may come to look at this top-level variable.
    pub fn may_see(&self, function: usize, global: usize) -> bool {
        let (mut due, mut seen) = (vec![function], FxHashSet::from_iter([function]));
        while let Some(index) = due.pop() {
            let Some(Some(tree)) = self.trees.get(index) else { continue };
            if tree.uses.lists_globals || tree.uses.globals.contains(&global) {
                return true;
            }
            due.extend(tree.uses.calls.iter().filter(|&&callee| seen.insert(callee)));
        }
        false
    }

    pub fn may_be_random(&self, uses: &tree::Uses) -> bool {
        uses.is_random || uses.calls.iter().any(|&index| self.is_random.get(index) == Some(&true))
    }
}
