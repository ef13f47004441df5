//! The code of calls. A variable that nothing can look at again lets go of its value first, so
//! that the function may change in place what it was handed.

use super::{Compiler, add};
use crate::base::Span;
use crate::check::tree::{Expr, ExprKind, Slot};
use crate::eval::memory::Reg;
use crate::eval::op::{Index, Op};
use crate::syntax::ast::Operator;

/// The variable that an expression is, or is a part of.
pub(super) fn root(expr: &Expr) -> Option<Slot> {
    match &expr.kind {
        ExprKind::Variable(slot) => Some(*slot),
        ExprKind::Field(whole, _) => root(whole),
        ExprKind::Index(pair) => root(&pair[0]),
        ExprKind::Chain(first, links) if links[0].0 == Operator::Coalesce => root(first),
        _ => None,
    }
}

impl Compiler {
    /// Gives the temporary for the result. Each of the places to vacate is a variable and its keys.
    pub(super) fn call(
        &mut self,
        function: usize,
        arguments: &[Expr],
        vacated: &[(Reg, Index)],
        span: Span,
    ) -> Reg {
        let first = self.scoped(|compiler| compiler.temporary());
        arguments.iter().for_each(|argument| _ = self.copy(argument));
        for &(target, keys) in vacated {
            let items = add(&mut self.code.operands, self.items[..].into());
            self.emit(Op::Vacate { target, keys, items }, span);
        }
        let (function, count) = (function as Index, arguments.len() as u32);
        self.emit(Op::Call { function, first, count }, span);
        self.top = first.slot() + 1;
        first
    }

    /// Whether the call is given some of the variable, which neither it nor its failure lays open.
    pub(super) fn may_hand_over(&self, variable: Slot, function: usize, given: &[Expr]) -> bool {
        let is_hidden = || match variable {
            Slot::Local(_) => true,
            Slot::Global(global) => {
                self.callees.as_ref().is_some_and(|library| !library.may_see(function, global))
            }
        };
        self.tries == 0 && given.iter().any(|own| root(own) == Some(variable)) && is_hidden()
    }

    /// Where the value of a `return` will be, if it is that of a call.
    pub(super) fn last_call(&mut self, value: &Expr) -> Option<Reg> {
        let ExprKind::Function(function, arguments) = &value.kind else { return None };
        let keys = add(&mut self.code.operands, [].into());
        let own = arguments.iter().filter_map(root).filter(|slot| matches!(slot, Slot::Local(_)));
        let own = own.filter(|_| self.tries == 0).map(|slot| (self.reg(slot), keys));
        Some(self.call(*function, arguments, &Vec::from_iter(own), value.span))
    }
}
