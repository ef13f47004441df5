//! The code of an assignment such as `$s.queue = $s.queue[1..-1]`, which changes the old value in place.

use super::call::root;
use super::expr::{may_assign, pushed, slice};
use super::{Compiler, add};
use crate::base::Span;
use crate::check::tree::{Assignment, Call, Expr, ExprKind, Slot, Stage};
use crate::eval::memory::Reg;
use crate::eval::op::Op;
use crate::runtime::ops::Update;

fn is_variable(expr: &Expr, wanted: Slot) -> bool {
    matches!(expr.kind, ExprKind::Variable(slot) if slot == wanted)
}

/// What makes a value of another, and can do so in place.
pub(super) enum Revision<'e> {
    Slice([&'e Expr; 2]),
    Append(&'e [Expr]),
    Push(&'e [Expr]),
    /// With its other arguments, and what its failure points at.
    Command(&'e Call, &'e [Expr], Span),
}

impl Revision<'_> {
    /// With what it is made to, if that is the variable that is assigned to, or a part of it.
    pub fn in_assignment(assignment: &Assignment) -> Option<(&Expr, Revision<'_>)> {
        let is_target = |other: &&Expr| is_variable(other, assignment.variable);
        Revision::of(&assignment.value).filter(|(old, revision)| {
            root(old) == Some(assignment.variable) && !revision.operands().iter().any(is_target)
        })
    }

    fn of(value: &Expr) -> Option<(&Expr, Revision<'_>)> {
        Some(match &value.kind {
            _ if let Some([old, first, last]) = slice(value) => {
                (old, Revision::Slice([first, last]))
            }
            _ if let Some((old, items)) = pushed(value) => (old, Revision::Push(items)),
            ExprKind::Template(parts) if let [old, more @ ..] = &**parts => {
                (old, Revision::Append(more))
            }
            ExprKind::Command(call) if let [old, rest @ ..] = &*call.arguments => {
                call.command.in_place.map(|_| (old, Revision::Command(call, rest, old.span)))?
            }
            ExprKind::Pipeline(pipeline)
                if let [(Stage::Command(call, _), span)] = &*pipeline.stages =>
            {
                let old = pipeline.source.as_ref()?;
                call.command
                    .in_place
                    .map(|_| (old, Revision::Command(call, &call.arguments, *span)))?
            }
            _ => return None,
        })
    }

    fn operands(&self) -> Vec<&Expr> {
        match self {
            Revision::Slice(ends) => ends.to_vec(),
            Revision::Append(operands)
            | Revision::Push(operands)
            | Revision::Command(_, operands, _) => operands.iter().collect(),
        }
    }

    /// What a failure points at.
    fn span(&self, value: &Expr) -> Span {
        if let Revision::Command(.., span) = self { *span } else { value.span }
    }
}

impl Compiler {
    pub(super) fn revise(
        &mut self,
        target: Reg,
        assignment: &Assignment,
        (old, revision): (&Expr, Revision),
    ) {
        let Assignment { variable, keys, value, spans, .. } = assignment;
        if keys.is_empty()
            && is_variable(old, *variable)
            && !revision.operands().into_iter().any(may_assign)
        {
            let op = self.revising_op(target, &revision);
            return self.emit(op, revision.span(value));
        }
        let (keys, own, is_lent) = (self.keys(keys), self.copy(old), self.temporary());
        let op = self.revising_op(own, &revision);
        self.emit(Op::Lend { target, keys, own, is_lent }, spans[1]);
        self.emit(op, revision.span(value));
        self.emit(Op::Store { change: Update::Set, target, keys, value: own }, spans[1]);
    }

    fn revising_op(&mut self, own: Reg, revision: &Revision) -> Op {
        match *revision {
            Revision::Slice(ends) => {
                let ends = self.operands(ends);
                Op::Slice { dst: own, a: own, first: ends[0], last: ends[1] }
            }
            Revision::Append(parts) => {
                Op::Text { dst: own, parts: self.parts(parts), is_appended: true }
            }
            Revision::Push(items) => self.push(own, items),
            Revision::Command(call, arguments, _) => {
                let site = self.site_of(call, arguments);
                Op::InPlace { target: own, site: add(&mut self.code.sites, site) }
            }
        }
    }
}
