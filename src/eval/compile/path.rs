//! The code that finds a part of a value. A run of keys and fields is one op.

use super::expr::{is_other_constant, slice};
use super::{Compiler, add};
use crate::base::Span;
use crate::check::tree::{Expr, ExprKind};
use crate::eval::code::{Path, Step};
use crate::eval::memory::Reg;
use crate::eval::op::{Near, Op};
use crate::runtime::LastPlace;
use crate::runtime::ops::Field;

fn is_path(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Field(..) | ExprKind::Index(_)) && slice(expr).is_none()
}

enum Key<'e> {
    Index(&'e Expr),
    Field(&'e Field),
}

impl Compiler {
    pub(super) fn path(&mut self, expr: &Expr, dst: Near, is_lenient: bool) -> Op {
        let (mut root, mut keys) = (expr, Vec::new());
        while is_lenient || is_path(root) {
            let (whole, key) = match &root.kind {
                ExprKind::Field(whole, field) => (&**whole, Key::Field(field)),
                ExprKind::Index(pair) => (&pair[0], Key::Index(&pair[1])),
                _ => break,
            };
            keys.push((key, std::mem::replace(&mut root, whole).span));
        }
        keys.reverse();
        let indexes = keys
            .iter()
            .filter_map(|key| if let Key::Index(index) = key.0 { Some(index) } else { None });
        let is_plain = keys.len() <= 2
            && matches!(root.kind, ExprKind::Variable(_) | ExprKind::Constant(_))
            && indexes.clone().filter(|index| !is_other_constant(index)).count() == keys.len();
        let regs = self.operands_near([root].into_iter().chain(indexes), |at| is_plain && at > 0);
        let mut index_regs = regs[1..].iter().copied();
        let step = |(key, span): &(Key, Span)| match key {
            Key::Field(field) => Some(self.field(field, *span)),
            Key::Index(index) => {
                let last_place = index.constant().map(|_| LastPlace::default());
                Some(Step { key: index_regs.next()?, field: None, last_place, span: *span })
            }
        };
        let mut steps = Vec::from_iter(keys.iter().filter_map(step));
        let Some(last) = steps.pop() else { return Op::Move { dst, src: regs[0] } };
        let temporaries =
            regs.iter().copied().filter(|&reg| reg.is_temporary() && reg != dst).collect();
        let path = Path { root: regs[0], inner: steps.into(), last, is_lenient, temporaries };
        let path = add(&mut self.code.paths, path);
        match regs[..] {
            _ if !is_plain || regs[0].is_temporary() => Op::Select { dst, path },
            [list, key] => Op::Index { dst, list, key, path },
            _ => Op::IndexTwice { dst, list: regs[0], outer: regs[1], inner: regs[2], path },
        }
    }

    fn field(&mut self, field: &Field, span: Span) -> Step {
        let key = self.literal(field.name.clone());
        Step { key, field: Some(field.clone()), last_place: Some(LastPlace::default()), span }
    }

    /// A value in a template, once it has been found to lack the field that the text goes on with.
    pub(super) fn undotted(&mut self, value: &Expr, field: &Field, span: Span) -> Reg {
        let (root, last) = (self.operand(value), self.field(field, span));
        let path = Path { root, inner: [].into(), last, is_lenient: false, temporaries: [].into() };
        let path = add(&mut self.code.paths, path);
        self.emit(Op::RefuseField { path }, span);
        root
    }
}
