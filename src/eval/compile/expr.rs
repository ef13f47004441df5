//! The code of expressions, as values and as tests.

use super::{Compiler, Jump, add};
use crate::base::Span;
use crate::check::tree::{Call, Expr, ExprKind, Slot};
use crate::eval::code::{Arguments, Consumer, Site, Task};
use crate::eval::memory::Reg;
use crate::eval::op::{Comparison, Index, Op};
use crate::runtime::{Args, Body, Value};
use crate::syntax::ast::{Binding, Operator};

fn small(expr: &Expr) -> Option<i32> {
    if let Value::Int(n) = expr.constant()? { (*n).try_into().ok() } else { None }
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

impl Comparison {
    pub(super) fn new(operator: Operator, when: bool) -> Comparison {
        let holds = match operator {
            Operator::Less => 0b001,
            Operator::Equal => 0b010,
            Operator::AtMost => 0b011,
            Operator::Greater => 0b100,
            Operator::Unequal => 0b101,
            Operator::AtLeast => 0b110,
            _ => return Comparison { operator, when, orders: 0 },
        };
        Comparison { operator, when, orders: if when { holds } else { holds ^ 0b111 } }
    }
}

impl Compiler {
    pub(super) fn variable(&mut self, slot: Slot, span: Span) -> Reg {
        if let Slot::Global(global) = slot
            && self.is_function
            && !self.found_set.contains(&global)
        {
            self.emit(Op::EnsureSet { global: global as Index, is_write: false }, span);
            self.found_set.push(global);
        }
        Reg::of(slot)
    }

    /// Where the value will be: in its own variable, or in a new temporary.
    pub(super) fn operand(&mut self, expr: &Expr) -> Reg {
        match expr.kind {
            ExprKind::Variable(slot) => self.variable(slot, expr.span),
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
            ExprKind::Variable(slot) => Op::Move { dst, src: self.variable(*slot, span) },
            ExprKind::Template(parts) => {
                Op::Text { dst, parts: self.parts(parts), is_appended: false }
            }
            ExprKind::Dotted(value, field) => {
                let (a, field) = (self.operand(value), add(&mut self.code.fields, field.clone()));
                self.emit(Op::RefuseField { a, field }, span);
                Op::Move { dst, src: a }
            }
            ExprKind::List(items) => Op::List { dst, parts: self.parts(items) },
            ExprKind::Map(parts) => Op::Map { dst, parts: self.parts(parts) },
            ExprKind::Row(columns, cells, is_row) => {
                let columns = add(&mut self.code.columns, columns.clone());
                Op::Row { dst, parts: self.parts(cells), columns, is_row: *is_row }
            }
            ExprKind::Field(whole, field) => {
                let (a, field) = (self.operand(whole), add(&mut self.code.fields, field.clone()));
                Op::Field { dst, a, field, is_lenient: false }
            }
            ExprKind::Index(pair)
                if let ExprKind::Chain(first, links) = &pair[1].kind
                    && let [(Operator::Range, last)] = &**links =>
            {
                let regs = self.operands([&pair[0], first, last]);
                Op::Slice { dst, a: regs[0], first: regs[1], last: regs[2] }
            }
            ExprKind::Index(pair) if let ExprKind::Index(outer) = &pair[0].kind => {
                let regs = self.operands([&outer[0], &outer[1], &pair[1]]);
                Op::IndexTwice { dst, a: regs[0], outer: regs[1], inner: regs[2] }
            }
            ExprKind::Index(pair) => {
                let regs = self.operands(&**pair);
                Op::Index { dst, a: regs[0], key: regs[1] }
            }
            ExprKind::Chain(first, links) if links[0].0 == Operator::Coalesce => {
                return self.coalesce(first, links, dst);
            }
            ExprKind::Chain(first, links) if links[0].0.binding() > Binding::Comparison => {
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
                let first = self.scoped(|compiler| compiler.temporary());
                arguments.iter().for_each(|argument| _ = self.copy(argument));
                self.emit(
                    Op::Call { function: *function as Index, first, count: arguments.len() as u32 },
                    span,
                );
                return (first != dst).then_some(Op::Move { dst, src: first });
            }
            ExprKind::Pipeline(pipeline) => self.pipeline(pipeline, Consumer::Value(dst)),
        })
    }

    fn arithmetic(&mut self, first: &Expr, links: &[(Operator, Expr)], dst: Reg) -> Op {
        let so_far = self.scoped(|compiler| compiler.temporary());
        let is_at_risk =
            matches!(first.kind, ExprKind::Variable(Slot::Global(_))) && may_assign(&links[0].1);
        let a = if is_at_risk { self.copy(first) } else { self.operand(first) };
        let mut op = self.scoped(|compiler| {
            compiler.link(a, &links[0], if links.len() == 1 { dst } else { so_far })
        });
        for (at, link) in links.iter().enumerate().skip(1) {
            self.emit(op, first.span.to(links[at - 1].1.span));
            self.top = so_far.slot() + 1;
            op = self.link(so_far, link, if at + 1 == links.len() { dst } else { so_far });
        }
        op
    }

    pub(super) fn link(&mut self, a: Reg, (operator, operand): &(Operator, Expr), dst: Reg) -> Op {
        self.operation(a, *operator, operand, dst)
    }

    pub(super) fn operation(&mut self, a: Reg, operator: Operator, operand: &Expr, dst: Reg) -> Op {
        match (operator, small(operand)) {
            (Operator::Plus, Some(n)) => return Op::AddInt { dst, a, n },
            (Operator::Minus, Some(n)) => return Op::SubtractInt { dst, a, n },
            (Operator::Times, Some(n)) => return Op::MultiplyInt { dst, a, n },
            (Operator::FloorOver, Some(n @ 1..)) => return Op::FloorDivideInt { dst, a, n },
            (Operator::Modulo, Some(n @ 1..)) => return Op::ModuloInt { dst, a, n },
            _ => {}
        }
        let b = self.operand(operand);
        match operator {
            Operator::Plus => Op::Add { dst, a, b },
            Operator::Minus => Op::Subtract { dst, a, b },
            Operator::Times => Op::Multiply { dst, a, b },
            Operator::Over => Op::Divide { dst, a, b },
            Operator::FloorOver => Op::FloorDivide { dst, a, b },
            Operator::Modulo => Op::Modulo { dst, a, b },
            _ => Op::Binary { operator, dst, a, b },
        }
    }

    fn coalesce(&mut self, first: &Expr, links: &[(Operator, Expr)], dst: Reg) -> Option<Op> {
        let (found, mut done) = (self.temporary(), Vec::new());
        self.lenient(first, found);
        self.conditional(|compiler| {
            for (at, (_, other)) in links.iter().enumerate() {
                done.push(
                    compiler.jump(Op::JumpIfNone { when: false, a: found, to: 0 }, other.span),
                );
                if at + 1 < links.len() {
                    compiler.lenient(other, found)
                } else {
                    compiler.expr(other, found)
                }
            }
        });
        self.land(done);
        (found != dst).then_some(Op::Move { dst, src: found })
    }

    /// As [`Compiler::expr`], but an item or a key that is not there is `none`.
    fn lenient(&mut self, expr: &Expr, dst: Reg) {
        let whole = |compiler: &mut Compiler, whole: &Expr, is_at_risk: bool| match whole.kind {
            ExprKind::Variable(slot) if !is_at_risk => compiler.variable(slot, whole.span),
            _ => {
                compiler.lenient(whole, dst);
                dst
            }
        };
        let op = self.scoped(|compiler| match &expr.kind {
            ExprKind::Index(pair) => {
                let a = whole(compiler, &pair[0], may_assign(&pair[1]));
                Some(Op::Lookup { dst, a, key: compiler.operand(&pair[1]) })
            }
            ExprKind::Field(inner, field) => {
                let a = whole(compiler, inner, false);
                Some(Op::Field {
                    dst,
                    a,
                    field: add(&mut compiler.code.fields, field.clone()),
                    is_lenient: true,
                })
            }
            _ => None,
        });
        match op {
            Some(op) => self.emit(op, expr.span),
            None => self.expr(expr, dst),
        }
    }

    /// Jumps that are taken if the truth of `test` is `when`. Otherwise the next op follows.
    pub(super) fn branch(&mut self, test: &Expr, when: bool) -> Vec<Jump> {
        match &test.kind {
            ExprKind::Constant(value) if value.is_true() != when => Vec::new(),
            ExprKind::Not(operand) => self.branch(operand, !when),
            ExprKind::Chain(first, links) if links[0].0.binding() < Binding::Not => {
                // A run of `or` is settled by a true part, and one of `and` by a false one.
                let (settles, mut settled) = (links[0].0 == Operator::Or, Vec::new());
                settled.append(&mut self.branch(first, settles));
                let last = self.conditional(|compiler| {
                    let (last, others) = (&links[links.len() - 1].1, &links[..links.len() - 1]);
                    others
                        .iter()
                        .for_each(|(_, part)| settled.append(&mut compiler.branch(part, settles)));
                    compiler.branch(last, when)
                });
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
        let test = Comparison::new(operator, when);
        match (small(right), right.constant()) {
            (Some(n), _) if test.orders != 0 => {
                Op::CompareInt { test, a: self.operand(left), n, to: 0 }
            }
            (_, Some(value)) => {
                let constant = add(&mut self.code.constants, value.clone());
                Op::CompareConstant { test, a: self.operand(left), constant, to: 0 }
            }
            _ => {
                let regs = self.operands([left, right]);
                Op::Compare { test, a: regs[0], b: regs[1], to: 0 }
            }
        }
    }

    pub(super) fn command(&mut self, call: &Call, dst: Reg, is_shown: bool) -> Op {
        let site = self.site(call);
        match call.command.body {
            Body::Read(_) if !is_shown => Op::Read { dst, site: add(&mut self.code.sites, site) },
            _ => Op::Perform(add(&mut self.code.tasks, Task::Command { site, dst, is_shown })),
        }
    }

    /// Works out a call's arguments, into temporaries that stay taken.
    pub(super) fn site(&mut self, call: &Call) -> Site {
        let spans: Box<[Span]> = call.arguments.iter().map(|argument| argument.span).collect();
        let constants = call.arguments.iter().map(|argument| argument.constant().cloned());
        let constants = constants.collect::<Option<Box<[_]>>>();
        let watch =
            call.command.reads.watch(constants.as_deref().map(|values| Args::new(values, &spans)));
        let arguments = match (constants, &*call.arguments) {
            (Some(values), _) => Arguments::Constant(values),
            (None, [only]) => Arguments::Run { first: self.operand(only), count: 1 },
            (None, all) => {
                let first = Reg::temporary(self.top);
                all.iter().for_each(|argument| _ = self.copy(argument));
                Arguments::Run { first, count: all.len() }
            }
        };
        Site { command: call.command, arguments, spans, hints: call.hints.clone(), watch }
    }
}
