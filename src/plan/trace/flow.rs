//! Choices, loops and calls on symbols.

use std::mem::replace;

use super::symbol::{MOST_ITEMS, Symbol};
use super::{TracedCall, Tracer};
use crate::check::tree::{Assignment, Block, Expr, Pattern, Slot, Statement};
use crate::plan::node::{ALWAYS, Binary, MaskId, MaskOp, NEVER, Unary, WordId};
use crate::runtime::Value;

/// What a statement comes to.
const DONE: Option<Symbol> = Some(Symbol::Known(Value::None));

/// The squares that a loop is unrolled for, by how many others it is within.
const TURNS: [usize; 2] = [16, 4];

/// A turn of a loop: from what has been gathered so far and an item, what has been gathered then.
pub type Iteration<'t, T> = &'t dyn Fn(&mut T, Symbol, Symbol) -> Option<Symbol>;

impl Tracer<'_, '_> {
    /// Takes both arms. If only one can be followed, the positions that take the other are in doubt.
    pub(super) fn branch(
        &mut self,
        test: MaskId,
        yes: impl FnOnce(&mut Self) -> Option<Symbol>,
        no: impl FnOnce(&mut Self) -> Option<Symbol>,
    ) -> Option<Symbol> {
        match test {
            ALWAYS => return yes(self),
            NEVER => return no(self),
            _ => {}
        }
        let fails = self.formula.not(test);
        let (a, b) = match (self.arm(test, yes), self.arm(fails, no)) {
            (Some(a), Some(b)) => (a, b),
            (a, b) => {
                let (value, frame) = a.or(b)?;
                self.frame = frame;
                return Some(value);
            }
        };
        self.frame = self.merge(test, a.1, b.1)?;
        self.select(test, &a.0, &b.0)
    }

    fn arm(
        &mut self,
        test: MaskId,
        trace: impl FnOnce(&mut Self) -> Option<Symbol>,
    ) -> Option<(Symbol, TracedCall)> {
        let (outer, before) = (replace(&mut self.doubt, NEVER), self.frame.clone());
        let value = trace(self);
        let within = replace(&mut self.doubt, outer);
        // In this order, so that nothing of the arm is looked at if no position takes it.
        let doubt = MaskOp::And(test, if value.is_some() { within } else { ALWAYS });
        let doubt = self.formula.mask(doubt);
        self.doubt(doubt);
        value.zip(Some(replace(&mut self.frame, before)))
    }

    /// A variable that cannot be merged is no longer known.
    fn merge(&mut self, test: MaskId, yes: TracedCall, no: TracedCall) -> Option<TracedCall> {
        let result = match (&yes.result, &no.result) {
            (Some(a), Some(b)) => Some(self.select(test, a, b)?),
            (a, b) => a.clone().or(b.clone()),
        };
        let returned = self.formula.select_mask(test, yes.returned, no.returned);
        let locals = match (yes.returned, no.returned) {
            (ALWAYS, _) => no.locals,
            (_, ALWAYS) => yes.locals,
            _ => {
                let merged = |(slot, own): (usize, Symbol)| {
                    Some((slot, self.select(test, &own, no.locals.get(&slot)?)?))
                };
                yes.locals.into_iter().filter_map(merged).collect()
            }
        };
        Some(TracedCall { locals, returned, result, is_outermost: no.is_outermost })
    }

    pub(super) fn function(&mut self, index: usize, arguments: &[Expr]) -> Option<Symbol> {
        let function = self.functions.get(index)?.as_ref();
        let function = function.filter(|function| function.parameters == arguments.len())?;
        let frame = TracedCall::new(self.exprs(arguments)?);
        let outer = replace(&mut self.frame, frame);
        let ran = self.block(&function.body);
        let TracedCall { returned, result, .. } = replace(&mut self.frame, outer);
        match (ran?, result) {
            (nothing, None) => Some(nothing),
            (_, result) if returned == ALWAYS => result,
            (nothing, Some(result)) => self.select(returned, &result, &nothing),
        }
    }

    /// Traces `rest` for the positions at which the function has not returned.
    fn go_on(
        &mut self,
        so_far: Symbol,
        rest: impl FnOnce(&mut Self, Symbol) -> Option<Symbol>,
    ) -> Option<Symbol> {
        let stopped = |tracer: &mut Self| {
            tracer.frame.returned = ALWAYS;
            Some(so_far.clone())
        };
        self.branch(self.frame.returned, stopped, |tracer| {
            (tracer.frame.returned, tracer.frame.result) = (NEVER, None);
            tracer.deeper(|tracer| rest(tracer, so_far.clone()))
        })
    }

    fn block(&mut self, block: &[Statement]) -> Option<Symbol> {
        let Some((first, rest)) = block.split_first() else { return DONE };
        let done = self.statement(first)?;
        if rest.is_empty() { DONE } else { self.go_on(done, |tracer, _| tracer.block(rest)) }
    }

    fn statement(&mut self, statement: &Statement) -> Option<Symbol> {
        match statement {
            Statement::Return(value) => {
                (self.frame.result, self.frame.returned) = (Some(self.expr(value)?), ALWAYS)
            }
            Statement::Let(Pattern::Slot(Slot::Local(slot)), value) => {
                let value = self.expr(value)?;
                self.frame.locals.insert(*slot, value);
            }
            Statement::Assign(assignment)
                if let Assignment {
                    variable: Slot::Local(slot), keys, operator, value, ..
                } = &**assignment
                    && keys.is_empty() =>
            {
                let value = match operator {
                    Some(operator) => {
                        self.link(self.frame.locals.get(slot)?.clone(), *operator, value)
                    }
                    None => self.expr(value),
                };
                self.frame.locals.insert(*slot, value?);
            }
            Statement::If(arms, otherwise) => return self.arms(arms, otherwise),
            Statement::For(Pattern::Slot(Slot::Local(slot)), items, body) => {
                let items = self.expr(items)?;
                return self.fold(&items, DONE?, &|tracer, _, item| {
                    tracer.frame.locals.insert(*slot, item);
                    tracer.block(body)
                });
            }
            _ => return None,
        }
        DONE
    }

    fn arms(&mut self, arms: &[(Expr, Block)], otherwise: &[Statement]) -> Option<Symbol> {
        let Some(((test, body), others)) = arms.split_first() else { return self.block(otherwise) };
        let holds = self.test(test)?;
        let rest = |tracer: &mut Self| tracer.deeper(|tracer| tracer.arms(others, otherwise));
        self.branch(holds, |tracer| tracer.block(body), rest)
    }

    /// Goes through a list.
    pub(super) fn fold(
        &mut self,
        items: &Symbol,
        start: Symbol,
        turn: Iteration<Self>,
    ) -> Option<Symbol> {
        match items {
            Symbol::Known(Value::List(list)) if list.count() <= MOST_ITEMS => {
                list.iter().try_fold(start, |so_far, item| {
                    self.go_on(so_far, |tracer, so_far| turn(tracer, so_far, Symbol::Known(item)))
                })
            }
            Symbol::Squares(parts) => {
                let turns = *TURNS.get(self.loops)?;
                self.loops += 1;
                let gathered = parts
                    .iter()
                    .try_fold(start, |so_far, &set| self.turns(set, turns, so_far, turn));
                self.loops -= 1;
                gathered
            }
            _ => None,
        }
    }

    /// Each turn lies within the last, so that none is looked at once all sets have run out.
    fn turns(
        &mut self,
        set: WordId,
        left: usize,
        so_far: Symbol,
        turn: Iteration<Self>,
    ) -> Option<Symbol> {
        let has_more = self.formula.any(set);
        let next = |tracer: &mut Self, so_far| {
            let square = tracer.formula.unary(Unary::LowestBit, set);
            let rest = tracer.formula.binary(Binary::Difference, set, square);
            let left = left.checked_sub(1)?;
            let so_far = turn(tracer, so_far, Symbol::Square(square))?;
            tracer.turns(rest, left, so_far, turn)
        };
        self.branch(has_more, |tracer| tracer.go_on(so_far.clone(), next), |_| Some(so_far.clone()))
    }
}
