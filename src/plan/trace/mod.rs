//! From a test to its formula, by running the test once on symbols in place of values.
//!
//! Both arms of a choice are taken, and `for` loops are unrolled. What cannot be followed gives
//! `None`, and the positions that come that way are in doubt, as are those where a step may fail.
//! The formula admits them all, for the evaluator to judge.

mod choose;
mod command;
mod flow;
mod operator;
mod pipeline;
mod symbol;
mod table;

use std::ops::Range;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use symbol::Symbol;

use super::Planner;
use super::formula::Formula;
use super::judge::Traced;
use super::node::{ALWAYS, MaskId, MaskOp, NEVER};
use super::schedule::Schedule;
use crate::check::tree::{Expr, ExprKind, Function, PassStep, Slot};
use crate::game::Goal;
use crate::runtime::{Command, Kernel, List, Quantifier, Session, TextBuffer, Value, ops};
use crate::syntax::ast::Operator;

/// The expressions that are looked at, and the entries of tables that are worked out, for each game
/// that the test has been put to. So tracing never takes much longer than the test has.
const FUEL: usize = 40;
const CELLS: usize = 640;
/// After so many games it is as good as it will get.
pub const FULL_EFFORT: usize = 64;
/// Of expressions, calls and turns of loops within one another.
const DEEPEST: usize = 120;
/// What costs more than this is dearer than the test before it that cannot be followed.
const COSTLIEST_UNGUARDED: usize = 200;
/// More could lie too deep for the stack.
const MOST_NODES: usize = 6_000;

/// Admits each position where the test holds or fails, as one of the `goals` does too.
pub fn formula(
    planner: &mut Planner,
    test: &Expr,
    goals: Option<Vec<Goal>>,
    games: usize,
) -> Option<Traced> {
    let mut tracer = Tracer {
        session: planner.session,
        functions: planner.functions,
        planner,
        formula: Formula::default(),
        calls: Vec::new(),
        frame: TracedCall { is_outermost: true, ..TracedCall::new([]) },
        doubt: NEVER,
        is_mirrored: false,
        fuel: FUEL * games.min(FULL_EFFORT),
        cells: CELLS * games.min(FULL_EFFORT),
        depth: 0,
        loops: 0,
    };
    let (holds, unsure) = tracer.test(test).map_or((NEVER, ALWAYS), |it| (it, tracer.doubt));
    let mut doubt = unsure;
    if let Some(goals) = goals.filter(|goals| goals.len() <= 4 && doubt != NEVER) {
        let any = Kernel::of_board(move |board| goals.iter().any(|goal| goal.admits(board)));
        let admitted = tracer.run(any, &[]).and_then(|admitted| tracer.truth(&admitted))?;
        doubt = tracer.formula.mask(MaskOp::And(doubt, admitted));
    }
    let root = tracer.formula.or(holds, doubt);
    let nodes = tracer.formula.masks.len() + tracer.formula.words.len();
    (root != ALWAYS && nodes <= MOST_NODES).then(|| Traced {
        schedule: Schedule::of(&tracer.formula, &[root, unsure]),
        formula: tracer.formula,
        root,
        unsure,
    })
}

struct Tracer<'a, 'v> {
    session: &'a Session,
    functions: &'a [Option<Arc<Function>>],
    planner: &'a mut Planner<'v>,
    formula: Formula,
    /// The commands whose kernels have been made, with their arguments and the places of those.
    calls: Vec<(&'static Command, Vec<Value>, Range<usize>)>,
    frame: TracedCall,
    /// Among the positions that take the arm that is being traced.
    doubt: MaskId,
    is_mirrored: bool,
    fuel: usize,
    cells: usize,
    depth: usize,
    /// How many loops over squares are open.
    loops: usize,
}

/// Steps of a pass, and the slot of their `$it`.
type Steps<'a> = (&'a [PassStep], usize);

/// Of the call that is being looked through.
#[derive(Clone)]
struct TracedCall {
    locals: FxHashMap<usize, Symbol>,
    /// The positions at which it has returned, and what.
    returned: MaskId,
    result: Option<Symbol>,
    /// Whether it is that of the test itself, whose other locals have their values already.
    is_outermost: bool,
}

impl TracedCall {
    fn new(arguments: impl IntoIterator<Item = Symbol>) -> TracedCall {
        let locals = arguments.into_iter().enumerate().collect();
        TracedCall { locals, returned: NEVER, result: None, is_outermost: false }
    }
}

impl Tracer<'_, '_> {
    /// Nothing is said of the positions that come here and for which this is true.
    fn doubt(&mut self, test: MaskId) {
        self.doubt = self.formula.or(self.doubt, test);
    }

    fn deeper<T>(&mut self, trace: impl FnOnce(&mut Self) -> Option<T>) -> Option<T> {
        self.fuel = self.fuel.checked_sub(1).filter(|_| self.depth < DEEPEST)?;
        self.depth += 1;
        let made = trace(self);
        self.depth -= 1;
        made
    }

    fn test(&mut self, test: &Expr) -> Option<MaskId> {
        let value = self.expr(test)?;
        self.truth(&value)
    }

    /// `first and …`. A part that cannot be followed but cannot fail either is taken to hold, and
    /// the positions where the rest does are then in doubt.
    fn all(&mut self, first: &Expr, rest: &[(Operator, Expr)]) -> Option<Symbol> {
        let Some(((_, next), later)) = rest.split_first() else {
            return self.test(first).map(Symbol::Truth);
        };
        let rest = |tracer: &mut Self| {
            let holds = tracer.deeper(|tracer| tracer.all(next, later))?;
            tracer.truth(&holds)
        };
        let (doubt, frame) = (self.doubt, self.frame.clone());
        if let Some(holds) = self.test(first) {
            return self.settled_by(holds, false, rest);
        }
        (self.doubt, self.frame) = (doubt, frame);
        let has_locals = !self.frame.is_outermost || !self.frame.locals.is_empty();
        self.planner.cannot_fail(first, has_locals).then_some(())?;
        let holds = rest(self)?;
        let cost =
            self.formula.of_mask(holds).cost.saturating_add(self.formula.of_mask(self.doubt).cost);
        (cost <= COSTLIEST_UNGUARDED).then_some(())?;
        self.doubt(holds);
        Some(Symbol::Known(false.into()))
    }

    fn exprs(&mut self, exprs: &[Expr]) -> Option<Vec<Symbol>> {
        exprs.iter().map(|expr| self.expr(expr)).collect()
    }

    fn expr(&mut self, expr: &Expr) -> Option<Symbol> {
        self.deeper(|tracer| tracer.any_expr(expr))
    }

    fn any_expr(&mut self, expr: &Expr) -> Option<Symbol> {
        match &expr.kind {
            ExprKind::Constant(value) => Some(Symbol::Known(value.clone())),
            ExprKind::Variable(slot) => self.variable(*slot),
            ExprKind::Not(operand) => {
                self.test(operand).map(|holds| Symbol::Truth(self.formula.not(holds)))
            }
            ExprKind::Chain(first, links) if links[0].0 == Operator::Coalesce => {
                self.coalesce(first, links)
            }
            ExprKind::Chain(first, links) if links[0].0 == Operator::And => self.all(first, links),
            ExprKind::Chain(first, links) => {
                let first = self.expr(first)?;
                links
                    .iter()
                    .try_fold(first, |left, (operator, right)| self.link(left, *operator, right))
            }
            ExprKind::Field(..) | ExprKind::Index(_) => self.part(expr, false),
            ExprKind::List(items) => {
                let items = self.exprs(items)?;
                self.list_of_squares(&items).or_else(|| {
                    self.apply(&items, |_, items| List::copied(items.iter()).map(Value::from))
                })
            }
            ExprKind::Template(parts) => {
                let parts = self.exprs(parts)?;
                self.apply(&parts, |_, parts| TextBuffer::joined(parts))
            }
            ExprKind::Command(call) => {
                let arguments = self.exprs(&call.arguments)?;
                self.command(call.command, arguments)
            }
            ExprKind::Quantified(Quantifier::Either, _, test) => {
                self.unless(test, true, |tracer| {
                    tracer.is_mirrored ^= true;
                    let holds = tracer.test(test);
                    tracer.is_mirrored ^= true;
                    holds
                })
            }
            ExprKind::Quantified(Quantifier::Stays, Some(count), test) => {
                let Symbol::Known(Value::Int(0..)) = self.expr(count)? else { return None };
                self.unless(test, false, |_| None)
            }
            ExprKind::Function(index, arguments) => self.function(*index, arguments),
            ExprKind::Pipeline(pipeline) => self.pipeline(pipeline),
            _ => None,
        }
    }

    fn variable(&mut self, slot: Slot) -> Option<Symbol> {
        match slot {
            Slot::Local(slot) if let Some(own) = self.frame.locals.get(&slot) => Some(own.clone()),
            Slot::Local(_) if !self.frame.is_outermost => None,
            _ => self.planner.variables.small(slot).map(Symbol::Known),
        }
    }

    /// `settling` where that is the truth of the test, and elsewhere what `rest` finds.
    fn unless(
        &mut self,
        test: &Expr,
        settling: bool,
        rest: impl FnOnce(&mut Self) -> Option<MaskId>,
    ) -> Option<Symbol> {
        let holds = self.test(test)?;
        self.settled_by(holds, settling, rest)
    }

    fn settled_by(
        &mut self,
        holds: MaskId,
        settling: bool,
        rest: impl FnOnce(&mut Self) -> Option<MaskId>,
    ) -> Option<Symbol> {
        let settled = |_: &mut Self| Some(Symbol::Known(settling.into()));
        let rest = |tracer: &mut Self| rest(tracer).map(Symbol::Truth);
        if settling { self.branch(holds, settled, rest) } else { self.branch(holds, rest, settled) }
    }

    /// An item or a field. Before a `??`, one that is not there is `none`.
    fn part(&mut self, expr: &Expr, is_lenient: bool) -> Option<Symbol> {
        let mut whole = |whole| self.deeper(|tracer| tracer.part(whole, is_lenient));
        match &expr.kind {
            ExprKind::Field(inner, field) => match (whole(inner)?, field.clone()) {
                (Symbol::Move(m), field) => self.run_as(m.is_mirrored, field.kernel(m.ahead)?, &[]),
                (Symbol::LegalMove(m), field) => self.of_legal_move(m, &field),
                (whole, field) => self.apply(&[whole], move |_, whole| match is_lenient {
                    true => field.leniently_of(&whole[0]),
                    false => field.of(&whole[0]),
                }),
            },
            ExprKind::Index(pair) => match (whole(&pair[0])?, self.expr(&pair[1])?) {
                (whole @ Symbol::Squares(_), Symbol::Known(Value::Int(0))) => {
                    let first = self.first_square(&whole)?;
                    let is_there = self.formula.any(first);
                    let is_missing = self.formula.not(is_there);
                    self.doubt(if is_lenient { NEVER } else { is_missing });
                    Some(Symbol::Square(first))
                }
                (whole, key) => self.apply(&[whole, key], move |_, pair| match is_lenient {
                    true => ops::lookup(&pair[0], &pair[1]).map(Option::unwrap_or_default),
                    false => ops::index(&pair[0], &pair[1]),
                }),
            },
            _ => self.expr(expr),
        }
    }

    fn coalesce(&mut self, first: &Expr, links: &[(Operator, Expr)]) -> Option<Symbol> {
        let Some(((_, next), later)) = links.split_first() else { return self.expr(first) };
        let found = self.part(first, true)?;
        let is_none =
            self.apply(std::slice::from_ref(&found), |_, it| Ok(it[0].is_none().into()))?;
        let is_none = self.truth(&is_none)?;
        let rest = |tracer: &mut Self| tracer.deeper(|tracer| tracer.coalesce(next, later));
        self.branch(is_none, rest, |_| Some(found))
    }
}
