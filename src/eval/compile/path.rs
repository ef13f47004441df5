//! The code that finds a part of a value. A run of keys and fields is one op.

use super::expr::slice;
use super::{Compiler, add};
use crate::base::Span;
use crate::check::tree::{Expr, ExprKind};
use crate::eval::code::{Path, PathStep};
use crate::eval::memory::Reg;
use crate::eval::op::{Lookup, Op};
use crate::runtime::ops::Field;
use crate::runtime::{CachedName, Value};

fn is_path(expr: &Expr) -> bool {
    matches!(expr.kind, ExprKind::Field(..) | ExprKind::Index(_)) && slice(expr).is_none()
}

fn name(key: &Value) -> Option<CachedName> {
    if let Value::Word(word) = key { Some(CachedName::from(*word)) } else { None }
}

enum PathKey<'e> {
    Index(&'e Expr),
    Field(&'e Field),
}

impl Compiler {
    pub(super) fn path(&mut self, expr: &Expr, dst: Reg, is_lenient: bool) -> Op {
        let (mut root, mut keys) = (expr, Vec::new());
        while is_lenient || is_path(root) {
            let (whole, key) = match &root.kind {
                ExprKind::Field(whole, field) => (&**whole, PathKey::Field(field)),
                ExprKind::Index(pair) => (&pair[0], PathKey::Index(&pair[1])),
                _ => break,
            };
            keys.push((key, std::mem::replace(&mut root, whole).span));
        }
        keys.reverse();
        let indexes = keys
            .iter()
            .filter_map(|key| if let PathKey::Index(index) = key.0 { Some(index) } else { None });
        let regs = self.operands([root].into_iter().chain(indexes));
        let mut index_regs = regs[1..].iter().copied();
        let step = |(key, span): &(PathKey, Span)| match key {
            PathKey::Field(field) => Some(self.field(field, *span)),
            PathKey::Index(index) => Some(PathStep {
                key: index_regs.next()?,
                field: None,
                name: index.constant().and_then(name),
                span: *span,
            }),
        };
        let mut steps = Vec::from_iter(keys.iter().filter_map(step));
        let Some(last) = steps.pop() else { return Op::Move { dst, src: regs[0] } };
        let temporaries =
            regs.iter().copied().filter(|&reg| reg.is_temporary() && reg != dst).collect();
        let (whole, key, is_named, outer) =
            (regs[0], last.key, last.name.is_some(), steps.first().map(|step| step.key));
        let path = Path { root: whole, inner: steps.into(), last, is_lenient, temporaries };
        let lookup = Lookup { dst, whole, key, path: add(&mut self.code.paths, path) };
        match (keys.len(), outer) {
            (1, _) if is_named && !whole.is_temporary() => Op::Field(lookup),
            (1, _) if !whole.is_temporary() => Op::Index(lookup),
            (2, Some(outer)) if !is_named && !whole.is_temporary() => {
                Op::IndexTwice { lookup, outer }
            }
            _ => Op::Select { dst, path: lookup.path },
        }
    }

    fn field(&mut self, field: &Field, span: Span) -> PathStep {
        let key = self.literal(field.name.clone());
        PathStep { key, field: Some(field.clone()), name: name(&field.name), span }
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
