//! The way that results travel between the evaluator's functions: small ones in registers.
//!
//! A `Value` is three words, so it is returned through memory and must be looked at to be
//! dropped. That would be most of the cost of a sum, a comparison or a call.

use super::machine::Machine;
use super::program::{Expr, ExprKind, Slot};
use crate::base::{Error, Result, Span};
use crate::runtime::{Value, ops};
use crate::syntax::ast::Operator;

#[derive(Clone, Copy)]
#[must_use]
pub enum Quick {
    Int(i64),
    True,
    False,
    /// Any other value, which waits in the machine until the next evaluation.
    Parked,
    /// So does an error.
    Failed,
}

impl From<bool> for Quick {
    #[inline(always)]
    fn from(truth: bool) -> Quick {
        if truth { Quick::True } else { Quick::False }
    }
}

/// What an operator makes of two small whole numbers, where that is small too.
#[inline(always)]
fn on_ints(operator: Operator, a: i64, b: i64) -> Option<Quick> {
    Some(match operator {
        Operator::Plus => Quick::Int(a.checked_add(b)?),
        Operator::Minus => Quick::Int(a.checked_sub(b)?),
        Operator::Times => Quick::Int(a.checked_mul(b)?),
        Operator::FloorOver if b > 0 => Quick::Int(a.div_euclid(b)),
        Operator::Modulo if b > 0 => Quick::Int(a.rem_euclid(b)),
        Operator::Equal => (a == b).into(),
        Operator::Unequal => (a != b).into(),
        Operator::Less => (a < b).into(),
        Operator::AtMost => (a <= b).into(),
        Operator::Greater => (a > b).into(),
        Operator::AtLeast => (a >= b).into(),
        _ => return None,
    })
}

impl Machine<'_> {
    #[inline(always)]
    pub fn eval(&mut self, expr: &Expr) -> Result<Value> {
        let quick = self.quick(expr);
        self.claim(quick)
    }

    /// Shows `look` a value where it was parked. To move one that was only just made stalls.
    #[inline(always)]
    pub fn inspect(
        &mut self,
        expr: &Expr,
        look: impl Fn(&Value) -> Result<Value>,
    ) -> Result<Value> {
        match (self.quick(expr), &self.parked) {
            (Quick::Parked, Some(value)) => {
                let seen = look(value);
                self.parked = None;
                seen
            }
            (quick, _) => look(&self.claim(quick)?),
        }
    }

    #[inline(always)]
    pub fn test(&mut self, expr: &Expr) -> Result<bool> {
        match self.quick(expr) {
            Quick::True => Ok(true),
            Quick::False => Ok(false),
            other => self.truth(other),
        }
    }

    #[inline(never)]
    fn truth(&mut self, quick: Quick) -> Result<bool> {
        Ok(self.claim(quick)?.is_true())
    }

    /// The commonest kinds are dealt with in the caller, which saves most calls.
    #[inline(always)]
    pub fn quick(&mut self, expr: &Expr) -> Quick {
        match &expr.kind {
            &ExprKind::Simple(operator, slot, right, _) => {
                self.simple(operator, slot, right).unwrap_or_else(|| self.compound(expr))
            }
            ExprKind::Chain(first, links) => {
                let sum = self.small(first).and_then(|first| self.small_sum(first, links));
                sum.unwrap_or_else(|| self.chain(first, links))
            }
            ExprKind::Function(index, arguments) => self.function(*index, arguments, expr.span),
            _ if let Some(small) = self.small(expr) => Quick::Int(small),
            _ => self.compound(expr),
        }
    }

    /// The value of a constant or a variable, where it lies.
    #[inline(always)]
    pub fn peek<'v>(&'v self, expr: &'v Expr) -> Option<&'v Value> {
        match &expr.kind {
            ExprKind::Constant(value) => Some(value),
            ExprKind::Variable(slot) => self.variable(*slot),
            _ => None,
        }
    }

    #[inline(always)]
    fn variable(&self, slot: Slot) -> Option<&Value> {
        match slot {
            Slot::Local(slot) => self.state.stack.get(self.base + slot),
            Slot::Global(slot) => self.state.globals.get(slot)?.as_ref(),
        }
    }

    /// Sends a result on its way. An error points at `span` unless it knows better.
    #[inline(always)]
    pub fn park(&mut self, made: Result<Value>, span: Span) -> Quick {
        let quick = match made {
            Ok(Value::Int(small)) => Quick::Int(small),
            Ok(Value::Bool(truth)) => truth.into(),
            Ok(value) => {
                self.parked.replace(value);
                return Quick::Parked;
            }
            Err(error) => return self.fail(error.at(span)),
        };
        std::mem::forget(made);
        quick
    }

    #[cold]
    pub fn fail(&mut self, error: Error) -> Quick {
        self.failure = Some(error);
        Quick::Failed
    }

    /// The result that `quick` stands for.
    #[inline(always)]
    pub fn claim(&mut self, quick: Quick) -> Result<Value> {
        match quick {
            Quick::Int(small) => Ok(Value::Int(small)),
            Quick::True => Ok(Value::Bool(true)),
            Quick::False => Ok(Value::Bool(false)),
            Quick::Parked => Ok(self.parked.take().unwrap_or_default()),
            Quick::Failed => self.failure.take().map_or(Ok(Value::None), Err),
        }
    }

    #[inline(always)]
    fn small(&self, expr: &Expr) -> Option<i64> {
        if let &Value::Int(small) = self.peek(expr)? { Some(small) } else { None }
    }

    #[inline(always)]
    fn simple(&self, operator: Operator, slot: Slot, right: i64) -> Option<Quick> {
        let &Value::Int(left) = self.variable(slot)? else { return None };
        on_ints(operator, left, right)
    }

    /// `$sum + $i * $i`, if all its numbers are small. It only reads, so it can give up half-way.
    #[inline(never)]
    fn small_sum(&self, first: i64, links: &[(Operator, Expr)]) -> Option<Quick> {
        let mut sum = Quick::Int(first);
        for (operator, operand) in links {
            let right = match &operand.kind {
                ExprKind::Chain(first, links) => self.small_sum(self.small(first)?, links)?,
                &ExprKind::Simple(operator, slot, right, _) => {
                    self.simple(operator, slot, right)?
                }
                _ => Quick::Int(self.small(operand)?),
            };
            let (Quick::Int(a), Quick::Int(b)) = (sum, right) else { return None };
            sum = on_ints(*operator, a, b)?;
        }
        Some(sum)
    }

    fn chain(&mut self, first: &Expr, links: &[(Operator, Expr)]) -> Quick {
        let mut left = self.quick(first);
        for (index, (operator, operand)) in links.iter().enumerate() {
            left = match left {
                _ if matches!(operator, Operator::And | Operator::Or) => {
                    return self.logic(left, *operator, &links[index..]);
                }
                Quick::Int(a) => match self.quick(operand) {
                    Quick::Int(b) if let Some(result) = on_ints(*operator, a, b) => result,
                    right => self.after_int(a, *operator, right, first.span.to(operand.span)),
                },
                Quick::Failed => break,
                _ => self.link(left, *operator, operand, first.span.to(operand.span)),
            };
        }
        left
    }

    /// A run of `and` or of `or`, which stops as soon as its answer is known.
    #[inline(never)]
    fn logic(&mut self, first: Quick, operator: Operator, links: &[(Operator, Expr)]) -> Quick {
        let decisive = operator == Operator::Or;
        let (mut next, mut operands) = (first, links.iter());
        loop {
            let holds = match next {
                Quick::True => true,
                Quick::False => false,
                Quick::Failed => return next,
                _ => self.truth(next).unwrap_or_default(),
            };
            match operands.next() {
                Some((_, operand)) if holds != decisive => next = self.quick(operand),
                _ => return holds.into(),
            }
        }
    }

    #[inline(never)]
    fn after_int(&mut self, left: i64, operator: Operator, right: Quick, span: Span) -> Quick {
        let made =
            self.claim(right).and_then(|right| ops::binary(operator, &Value::Int(left), &right));
        self.park(made, span)
    }

    #[inline(never)]
    fn link(&mut self, left: Quick, operator: Operator, operand: &Expr, span: Span) -> Quick {
        // Most often a command's answer meets a constant, and neither need be moved.
        let made = match (&self.parked, self.peek(operand)) {
            (Some(value), Some(right)) if matches!(left, Quick::Parked) => {
                let made = ops::binary(operator, value, right);
                self.parked = None;
                made
            }
            _ => {
                self.claim(left).and_then(|left| ops::binary(operator, &left, &self.eval(operand)?))
            }
        };
        self.park(made, span)
    }
}
