//! The code of expressions, as values.

use super::{Compiler, add};
use crate::base::Span;
use crate::check::tree::{Call, Expr, ExprKind, Slot};
use crate::eval::code::{Arguments, Consumer, Site, Task};
use crate::eval::memory::Reg;
use crate::eval::op::{Index, Op, Operation};
use crate::runtime::{Args, Body, Value};
use crate::syntax::ast::{Binding, Operator};

pub(super) fn small(expr: &Expr) -> Option<i64> {
    if let Value::Int(n) = expr.constant()? { Some(*n) } else { None }
}

/// What is sliced, and the two ends.
pub(super) fn slice(expr: &Expr) -> Option<[&Expr; 3]> {
    let ExprKind::Index(pair) = &expr.kind else { return None };
    let ExprKind::Chain(first, links) = &pair[1].kind else { return None };
    if let [(Operator::Range, last)] = &**links { Some([&pair[0], first, last]) } else { None }
}

/// The two sides of `LIST + [ITEM, …]`, which needs no list made of the items.
pub(super) fn pushed(expr: &Expr) -> Option<(&Expr, &[Expr])> {
    let ExprKind::Chain(list, links) = &expr.kind else { return None };
    let [(Operator::Plus, Expr { kind: ExprKind::List(items), .. })] = &**links else {
        return None;
    };
    (!items.is_empty()).then_some((list, items))
}

fn is_arithmetic(links: &[(Operator, Expr)]) -> bool {
    links[0].0 != Operator::Coalesce && links[0].0.binding() > Binding::Comparison
}

/// Whether working it out may assign to a top-level variable.
pub(super) fn may_assign(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Constant(_) | ExprKind::Variable(_) | ExprKind::Quantified(_, None, _) => false,
        ExprKind::Template(parts)
        | ExprKind::List(parts)
        | ExprKind::Map(parts)
        | ExprKind::Row(_, parts, _) => parts.iter().any(may_assign),
        ExprKind::Dotted(part, _) | ExprKind::Field(part, _) | ExprKind::Not(part) => {
            may_assign(part)
        }
        ExprKind::Index(pair) => pair.iter().any(may_assign),
        ExprKind::Chain(first, links) => {
            may_assign(first) || links.iter().any(|link| may_assign(&link.1))
        }
        ExprKind::Command(call) => call.arguments.iter().any(may_assign),
        ExprKind::Function(..) | ExprKind::Pipeline(_) | ExprKind::Quantified(..) => true,
    }
}

impl Compiler {
    /// Where the value will be: where it is already, or in a new temporary.
    pub(super) fn operand(&mut self, expr: &Expr) -> Reg {
        match &expr.kind {
            ExprKind::Variable(slot) => self.variable(*slot, expr.span, false),
            ExprKind::Constant(value) => self.literal(value.clone()),
            _ => self.copy(expr),
        }
    }

    pub(super) fn copy(&mut self, expr: &Expr) -> Reg {
        let temporary = self.temporary();
        self.expr(expr, temporary);
        temporary
    }

    /// The same for several, from the left. A variable that a later one may change is copied first.
    pub(super) fn operands<'e>(&mut self, exprs: impl IntoIterator<Item = &'e Expr>) -> Vec<Reg> {
        let exprs = Vec::from_iter(exprs);
        let at_risk = exprs.iter().rposition(|expr| may_assign(expr)).unwrap_or(0);
        let operand = |(at, expr): (usize, &Expr)| match expr.kind {
            ExprKind::Variable(Slot::Global(_)) if at < at_risk => self.copy(expr),
            _ => self.operand(expr),
        };
        exprs.into_iter().enumerate().map(operand).collect()
    }

    pub(super) fn parts(&mut self, exprs: &[Expr]) -> Index {
        let regs = self.operands(exprs);
        add(&mut self.code.operands, regs.into())
    }

    /// Only the last op writes to `dst`, so that may be a variable that the expression reads.
    pub(super) fn expr(&mut self, expr: &Expr, dst: Reg) {
        let top = self.top;
        // The latest temporary can hold an operand until it holds the result.
        if dst.is_temporary() && dst.slot() + 1 == top {
            self.top -= 1;
        }
        if let Some(op) = self.last_op(expr, dst) {
            self.emit(op, expr.span);
        }
        self.top = top;
    }

    fn last_op(&mut self, expr: &Expr, dst: Reg) -> Option<Op> {
        let span = expr.span;
        Some(match &expr.kind {
            ExprKind::Constant(value) => {
                self.constant(value.clone(), dst, span);
                return None;
            }
            ExprKind::Variable(slot) => Op::Move { dst, src: self.variable(*slot, span, false) },
            ExprKind::Template(parts) => {
                Op::Text { dst, parts: self.parts(parts), is_appended: false }
            }
            ExprKind::Dotted(value, field) => {
                Op::Move { dst, src: self.undotted(value, field, span) }
            }
            ExprKind::List(items) => Op::List { dst, parts: self.parts(items) },
            ExprKind::Map(parts) => Op::Map { dst, parts: self.parts(parts) },
            ExprKind::Row(columns, cells, is_row) => {
                let columns = add(&mut self.code.columns, columns.clone());
                Op::Row { dst, parts: self.parts(cells), columns, is_row: *is_row }
            }
            ExprKind::Index(_) if let Some(parts) = slice(expr) => {
                let regs = self.operands(parts);
                Op::Slice { dst, a: regs[0], first: regs[1], last: regs[2] }
            }
            ExprKind::Field(..) | ExprKind::Index(_) => self.path(expr, dst, false),
            ExprKind::Chain(first, links) if links[0].0 == Operator::Coalesce => {
                return self.coalesce(first, links, dst);
            }
            ExprKind::Chain(..) if let Some((list, items)) = pushed(expr) => {
                let own = self.copy(list);
                let push = self.push(own, items);
                self.emit(push, span);
                return (own != dst).then_some(Op::Move { dst, src: own });
            }
            ExprKind::Chain(first, links) if is_arithmetic(links) => {
                self.arithmetic(first, links, dst)
            }
            ExprKind::Chain(..) | ExprKind::Not(_) => {
                let fails = self.branch(expr, false);
                self.constant(Value::Bool(true), dst, span);
                let done = self.jump(Op::Jump { to: 0 }, span);
                self.land(fails);
                self.constant(Value::Bool(false), dst, span);
                self.land([done]);
                return None;
            }
            ExprKind::Command(call) => self.command(call, dst, false),
            ExprKind::Quantified(quantifier, count, test) => {
                let count = count.as_deref().map(|count| self.copy(count));
                let task =
                    Task::Quantified { quantifier: *quantifier, count, test: self.test(test), dst };
                Op::Perform(add(&mut self.code.tasks, task))
            }
            ExprKind::Function(function, arguments) => {
                let first = self.call(*function, arguments, &[], span);
                return (first != dst).then_some(Op::Move { dst, src: first });
            }
            ExprKind::Pipeline(pipeline) => self.pipeline(pipeline, Consumer::Value(dst)),
        })
    }

    fn arithmetic(&mut self, first: &Expr, links: &[(Operator, Expr)], dst: Reg) -> Op {
        let so_far = self.scoped(|compiler| compiler.temporary());
        let result = |at: usize| if at + 1 == links.len() { dst } else { so_far };
        let (operator, second) = (links[0].0, &links[0].1);
        let mut op = self.scoped(|compiler| {
            let commutes = matches!(operator, Operator::Plus | Operator::Times);
            let (first, second) =
                if commutes && small(first).is_some() { (second, first) } else { (first, second) };
            let a = match first.kind {
                ExprKind::Variable(Slot::Global(_)) if may_assign(second) => compiler.copy(first),
                _ => compiler.operand(first),
            };
            compiler.operation(a, operator, second, result(0))
        });
        for (at, (operator, operand)) in links.iter().enumerate().skip(1) {
            self.emit(op, first.span.to(links[at - 1].1.span));
            self.top = so_far.slot() + 1;
            op = self.operation(so_far, *operator, operand, result(at));
        }
        op
    }

    pub(super) fn operation(&mut self, a: Reg, operator: Operator, operand: &Expr, dst: Reg) -> Op {
        let operation = Operation { operator, dst, a, b: self.operand(operand) };
        match (operator, small(operand)) {
            (Operator::Plus, Some(n)) => Op::AddInt(operation, n),
            (Operator::Minus, Some(n)) => Op::SubtractInt(operation, n),
            (Operator::Times, Some(n)) => Op::MultiplyInt(operation, n),
            (Operator::FloorOver, Some(n @ 1..)) => Op::FloorDivideInt(operation, n),
            (Operator::Modulo, Some(n @ 1..)) => Op::ModuloInt(operation, n),
            (Operator::Plus, _) => Op::Add(operation),
            (Operator::Minus, _) => Op::Subtract(operation),
            (Operator::Times, _) => Op::Multiply(operation),
            (Operator::FloorOver, _) => Op::FloorDivide(operation),
            (Operator::Modulo, _) => Op::Modulo(operation),
            _ => Op::Binary(operation),
        }
    }

    fn coalesce(&mut self, first: &Expr, links: &[(Operator, Expr)], dst: Reg) -> Option<Op> {
        let (found, mut done) = (self.temporary(), Vec::new());
        self.lenient(first, found);
        for (at, (_, other)) in links.iter().enumerate() {
            done.push(self.jump(Op::JumpIfNone { when: false, a: found, to: 0 }, other.span));
            if at + 1 < links.len() { self.lenient(other, found) } else { self.expr(other, found) }
        }
        self.land(done);
        (found != dst).then_some(Op::Move { dst, src: found })
    }

    /// As [`Compiler::expr`], but an item or a key that is not there is `none`.
    fn lenient(&mut self, expr: &Expr, dst: Reg) {
        match expr.kind {
            ExprKind::Index(_) | ExprKind::Field(..) => {
                let op = self.scoped(|compiler| compiler.path(expr, dst, true));
                self.emit(op, expr.span);
            }
            _ => self.expr(expr, dst),
        }
    }

    pub(super) fn command(&mut self, call: &Call, dst: Reg, is_shown: bool) -> Op {
        let site = self.site(call);
        match call.command.body {
            Body::Read(_)
                if let Arguments::Run { first: a, count: 1 } = site.arguments
                    && call.command.is_length()
                    && !is_shown
                    && !a.is_temporary() =>
            {
                Op::Length { dst, a, site: add(&mut self.code.sites, site) }
            }
            Body::Read(_) if !is_shown => Op::Read { dst, site: add(&mut self.code.sites, site) },
            _ => Op::Perform(add(&mut self.code.tasks, Task::Command { site, dst, is_shown })),
        }
    }

    /// Works out a call's arguments, into temporaries that stay taken.
    pub(super) fn site(&mut self, call: &Call) -> Site {
        self.site_of(call, &call.arguments)
    }

    pub(super) fn site_of(&mut self, call: &Call, arguments: &[Expr]) -> Site {
        let spans: Box<[Span]> = arguments.iter().map(|argument| argument.span).collect();
        let constants = arguments.iter().map(|argument| argument.constant().cloned());
        let constants = constants.collect::<Option<Box<[_]>>>();
        let dependency = call
            .command
            .reads
            .dependency(constants.as_deref().map(|values| Args::new(values, &spans)));
        let arguments = match (constants, arguments) {
            (Some(values), _) => Arguments::Constant(values),
            (None, [only]) => Arguments::Run { first: self.operand(only), count: 1 },
            (None, all) => {
                let first = Reg::temporary(self.top);
                all.iter().for_each(|argument| _ = self.copy(argument));
                Arguments::Run { first, count: all.len() }
            }
        };
        Site { command: call.command, arguments, spans, hints: call.hints.clone(), dependency }
    }
}
