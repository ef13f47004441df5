//! Pipelines on symbols: those that choose among squares, or end in a stage that reduces a list.

use super::symbol::{Symbol, Whole};
use super::{Steps, Tracer};
use crate::check::tree::{Action, PassStep, Pipeline, Stage};
use crate::plan::node::{Binary, MaskOp, Unary};
use crate::runtime::{Reduction, Value};
use crate::syntax::ast::Operator;

impl Tracer<'_, '_> {
    pub(super) fn pipeline(&mut self, pipeline: &Pipeline) -> Option<Symbol> {
        let (mut list, mut stages) = (self.expr(pipeline.source.as_ref()?)?, &pipeline.stages[..]);
        while let [(stage, _), rest @ ..] = stages {
            let (steps, it, mut ending) = match stage {
                Stage::Pass(pass) => (&pass.steps[..], pass.it, pass.ending.as_ref()),
                Stage::Command(call, _) => (&[][..], 0, Some(call)),
            };
            stages = rest;
            if let (None, [(Stage::Command(call, _), _), rest @ ..]) = (ending, rest) {
                (ending, stages) = (Some(call), rest);
            }
            let is_test = |step: &&PassStep| matches!(step.action, Action::Where(_));
            let can_choose = matches!(list, Symbol::Length(_)) || self.parts(&list).is_some();
            let (tests, steps) =
                steps.split_at(steps.iter().take_while(|own| can_choose && is_test(own)).count());
            if !tests.is_empty() {
                list = self.chosen(&list, (tests, it))?;
            }
            list = match (ending, steps) {
                (None, []) => list,
                (None, _) => {
                    let length = self.reduce(Reduction::Count, &list, steps, it)?;
                    Symbol::Length(self.whole(&length)?)
                }
                (Some(call), _) if call.arguments.is_empty() => {
                    self.reduce(call.command.reduces?, &list, steps, it)?
                }
                _ => return None,
            };
        }
        Some(list)
    }

    /// Sends an item through the steps. If it comes out, `keep` adds it to what is there so far.
    pub(super) fn send(
        &mut self,
        (steps, it): Steps,
        (so_far, item): (Symbol, Symbol),
        keep: &dyn Fn(&mut Self, Symbol, Symbol) -> Option<Symbol>,
    ) -> Option<Symbol> {
        let Some((step, rest)) = steps.split_first() else { return keep(self, so_far, item) };
        self.frame.locals.insert(it, item.clone());
        let sent = match &step.action {
            Action::Where(test) => self.test(test).and_then(|holds| {
                let on = |tracer: &mut Self| tracer.send((rest, it), (so_far.clone(), item), keep);
                self.branch(holds, on, |_| Some(so_far.clone()))
            }),
            Action::Map(value) => {
                self.expr(value).and_then(|made| self.send((rest, it), (so_far, made), keep))
            }
            _ => None,
        };
        self.frame.locals.remove(&it);
        sent
    }

    /// What is made of the items of a list that come out of the steps.
    pub(super) fn reduce(
        &mut self,
        how: Reduction,
        list: &Symbol,
        steps: &[PassStep],
        it: usize,
    ) -> Option<Symbol> {
        let number = |n| Symbol::Known(Value::Int(n));
        let start = number(0);
        let start = match (how, list, steps) {
            (Reduction::Count, Symbol::Length(length), []) => return Some(Symbol::Number(*length)),
            (Reduction::Count, Symbol::Squares(parts), []) => {
                return parts.iter().try_fold(start, |total, &set| {
                    let count = Whole::new(self.formula.unary(Unary::CountBits, set), 0..=64)?;
                    self.binary(total, Operator::Plus, Symbol::Number(count))
                });
            }
            (Reduction::First, Symbol::Squares(_), []) => {
                return self.first_square(list).map(Symbol::Square);
            }
            (Reduction::Count | Reduction::Sum, ..) => start,
            (Reduction::Least | Reduction::Greatest, ..) => Symbol::Known(Value::None),
            (Reduction::Distinct, Symbol::Squares(parts), []) => {
                let fresh = |at: usize| {
                    let earlier = self.union(&parts[..at]);
                    self.formula.binary(Binary::Difference, parts[at], earlier)
                };
                return Some(Symbol::Squares((0..parts.len()).map(fresh).collect()));
            }
            (Reduction::First | Reduction::Distinct, ..) => return None,
        };
        let keep = |tracer: &mut Self, so_far: Symbol, item: Symbol| match how {
            Reduction::Count => tracer.binary(so_far, Operator::Plus, number(1)),
            Reduction::Sum => {
                let item = tracer.number_or_doubt(&item)?;
                tracer.binary(so_far, Operator::Plus, item)
            }
            _ => tracer.apply(&[so_far, item], move |_, pair| match pair {
                [Value::None, only @ (Value::Int(_) | Value::None)] | [only, Value::None] => {
                    Ok(only.clone())
                }
                [Value::Int(a), Value::Int(b)] if how == Reduction::Least => {
                    Ok(Value::Int(*a.min(b)))
                }
                [Value::Int(a), Value::Int(b)] => Ok(Value::Int(*a.max(b))),
                _ => Err(pair[1].is_not("a whole number")),
            }),
        };
        self.fold(list, start, &|tracer, so_far, item| {
            tracer.send((steps, it), (so_far, item), &keep)
        })
    }

    /// The same value, where it is a whole number.
    fn number_or_doubt(&mut self, value: &Symbol) -> Option<Symbol> {
        if self.whole(value).is_some() {
            return Some(value.clone());
        }
        let (place, cases) = self.cases(value)?;
        let number = |own: &Value| matches!(own, Value::Int(_)).then(|| own.clone());
        self.tabulated(place, cases.iter().map(number).collect())
    }

    /// The lesser or the greater of two whole numbers.
    pub(super) fn extreme(&mut self, how: Reduction, a: &Symbol, b: &Symbol) -> Option<Symbol> {
        let is_less = MaskOp::Less(self.whole(a)?.word, self.whole(b)?.word);
        let is_less = self.formula.mask(is_less);
        match how {
            Reduction::Least => self.select(is_less, a, b),
            Reduction::Greatest => self.select(is_less, b, a),
            _ => None,
        }
    }
}
