//! The code of expressions as tests, which jump and make no value.

use super::expr::small;
use super::{Compiler, Jump};
use crate::check::tree::{Expr, ExprKind};
use crate::eval::op::{Branch, Comparison, Op};
use crate::runtime::Value;
use crate::syntax::ast::{Binding, Operator};

impl Compiler {
    /// Jumps that are taken if the truth of `test` is `when`. Otherwise the next op follows.
    pub(super) fn branch(&mut self, test: &Expr, when: bool) -> Vec<Jump> {
        match &test.kind {
            ExprKind::Constant(value) if value.is_true() != when => Vec::new(),
            ExprKind::Constant(_) => vec![self.jump(Op::Jump { to: 0 }, test.span)],
            ExprKind::Not(operand) => self.branch(operand, !when),
            ExprKind::Chain(first, links) if links[0].0.binding() < Binding::Not => {
                // A run of `or` is settled by a true part, and one of `and` by a false one.
                let settles = links[0].0 == Operator::Or;
                let mut settled = self.branch(first, settles);
                let (last, others) = (&links[links.len() - 1].1, &links[..links.len() - 1]);
                others.iter().for_each(|(_, part)| settled.append(&mut self.branch(part, settles)));
                let last = self.branch(last, when);
                if settles == when {
                    settled.extend(last);
                    return settled;
                }
                self.land(settled);
                last
            }
            _ => vec![self.scoped(|compiler| {
                let op = compiler.single_branch(test, when);
                compiler.jump(op, test.span)
            })],
        }
    }

    fn single_branch(&mut self, test: &Expr, when: bool) -> Op {
        let (left, operator, right) = match &test.kind {
            ExprKind::Chain(left, links) if links[0].0.binding() == Binding::Comparison => {
                (&**left, links[0].0, &links[0].1)
            }
            _ => return Op::JumpIf { when, a: self.operand(test), to: 0 },
        };
        let (test, regs, to) = (Comparison::new(operator, when), self.operands([left, right]), 0);
        let (a, b) = (regs[0], regs[1]);
        match (operator, small(right).and_then(|n| test.interval(n))) {
            (_, Some(jumps)) => Op::CompareInt { test, a, b, jumps, to },
            (Operator::Equal | Operator::Unequal, _)
                if matches!(right.constant(), Some(Value::None)) && !a.is_temporary() =>
            {
                Op::JumpIfNone { when: when == (operator == Operator::Equal), a, to }
            }
            (Operator::In, _) => Op::Contains { when, whole: b, part: a, to },
            (Operator::NotIn, _) => Op::Contains { when: !when, whole: b, part: a, to },
            (Operator::Contains, _) => Op::Contains { when, whole: a, part: b, to },
            _ => test.op()(Branch { test, a, b, to }),
        }
    }
}
