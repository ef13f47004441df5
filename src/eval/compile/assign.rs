//! The code of assignments, which change a value in place where they can.

use super::expr::{may_assign, pushed};
use super::revision::Revision;
use super::{Compiler, add};
use crate::base::Span;
use crate::check::tree::{Assignment, Expr, ExprKind, Slot};
use crate::eval::memory::Reg;
use crate::eval::op::{Index, Op, Store};
use crate::runtime::Value;
use crate::runtime::ops::Update;
use crate::syntax::ast::Operator;

impl Compiler {
    pub(super) fn assign(&mut self, assignment: &Assignment) {
        let Assignment { variable, keys, operator, value, spans } = assignment;
        let (target, span) = (self.variable(*variable, spans[0], true), spans[1].to(value.span));
        let op = match (&keys[..], *operator, &value.kind) {
            ([], Some(operator), _) => {
                self.in_place(*variable, value, |own| own.change(target, operator, value))
            }
            (keys, None, ExprKind::Chain(first, links))
                if pushed(value).is_none()
                    && let Some(terms) = list_sum(first, links) =>
            {
                let mut copies = |exprs: Vec<&Expr>| {
                    let regs = exprs.into_iter().map(|expr| self.copy(expr)).collect();
                    add(&mut self.code.operands, regs)
                };
                let key_regs = copies(keys.iter().collect());
                let op = Op::Concatenate { target, keys: key_regs, parts: copies(terms) };
                return self.emit(op, if keys.is_empty() { value.span } else { span });
            }
            (_, None, _) if let Some(revision) = Revision::in_assignment(assignment) => {
                return self.revise(target, assignment, revision);
            }
            (_, None, ExprKind::Function(function, arguments))
                if self.may_hand_over(*variable, *function, arguments) =>
            {
                let (is_whole, keys) = (keys.is_empty(), self.keys(keys));
                let result = self.call(*function, arguments, &[(target, keys)], value.span);
                let op = match is_whole {
                    true => Op::Move { dst: target, src: result },
                    false => Op::Store { change: Update::Set, target, keys, value: result },
                };
                return self.emit(op, spans[1]);
            }
            ([], None, _) => return self.expr(value, target),
            _ => {
                let op = self.store(target, keys, *operator, value);
                return self.emit(op, spans[1]);
            }
        };
        self.emit(op, span);
    }

    /// Of a place that is assigned to after more has been worked out.
    pub(super) fn keys(&mut self, keys: &[Expr]) -> Index {
        let key =
            |key: &Expr| if key.constant().is_some() { self.operand(key) } else { self.copy(key) };
        let regs = keys.iter().map(key).collect();
        add(&mut self.code.operands, regs)
    }

    fn store(
        &mut self,
        target: Reg,
        keys: &[Expr],
        operator: Option<Operator>,
        value: &Expr,
    ) -> Op {
        let (change, value) = match (operator, &value.kind) {
            (Some(Operator::Plus), ExprKind::List(items)) if let [item] = &**items => {
                (Update::Push, item)
            }
            _ => (operator.map_or(Update::Set, Update::Combine), value),
        };
        let mut regs = self.operands(keys.iter().chain([value]));
        regs.iter_mut().for_each(|reg| *reg = self.unaliased(target, *reg));
        let value = regs.pop().unwrap_or(target);
        match regs[..] {
            [key] => Op::StoreAt(Store { change, target, keys: [key], value }),
            [outer, inner] => {
                Op::StoreAtTwice(Store { change, target, keys: [outer, inner], value })
            }
            _ => {
                Op::Store { change, target, keys: add(&mut self.code.operands, regs.into()), value }
            }
        }
    }

    /// An op that changes a variable from what it was before `value` was worked out.
    fn in_place(&mut self, variable: Slot, value: &Expr, op: impl FnOnce(&mut Self) -> Op) -> Op {
        if !matches!(variable, Slot::Global(_)) || !may_assign(value) {
            return op(self);
        }
        let target = self.reg(variable);
        let old = self.unaliased(target, target);
        let op = op(self);
        self.emit(Op::Move { dst: target, src: old }, Span::default());
        op
    }

    /// `target += value` and its kin.
    fn change(&mut self, target: Reg, operator: Operator, value: &Expr) -> Op {
        match (operator, &value.kind) {
            (Operator::Plus, ExprKind::List(items)) if !items.is_empty() => {
                self.push(target, items)
            }
            _ => self.operation(target, operator, value, target),
        }
    }

    pub(super) fn push(&mut self, list: Reg, items: &[Expr]) -> Op {
        if let [item] = items {
            return Op::Push { list, item: self.operand(item) };
        }
        let items =
            self.operands(items).into_iter().map(|item| self.unaliased(list, item)).collect();
        Op::PushAll { list, items: add(&mut self.code.operands, items) }
    }

    /// An operand for an op that cannot read `target` while it changes it.
    fn unaliased(&mut self, target: Reg, reg: Reg) -> Reg {
        if reg != target {
            return reg;
        }
        let dst = self.temporary();
        self.emit(Op::Move { dst, src: reg }, Span::default());
        dst
    }
}

/// The terms of a long sum that is plainly of lists.
fn list_sum<'e>(first: &'e Expr, links: &'e [(Operator, Expr)]) -> Option<Vec<&'e Expr>> {
    let terms = || std::iter::once(first).chain(links.iter().map(|link| &link.1));
    let is_list =
        |term: &Expr| matches!(term.kind, ExprKind::List(_) | ExprKind::Constant(Value::List(_)));
    (links.iter().all(|link| link.0 == Operator::Plus) && terms().any(is_list))
        .then(|| terms().collect())
}
