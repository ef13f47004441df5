//! The code of statements: declarations and control flow.

use super::{Compiler, Jump, Loop, add};
use crate::base::Span;
use crate::check::tree::{Block, Expr, ExprKind, Pattern, Slot, Statement};
use crate::eval::code::{Catches, Consumer, Handler, Task};
use crate::eval::memory::Reg;
use crate::eval::op::{Branch, Comparison, Index, Op};
use crate::eval::walk::STATE_SLOTS;
use crate::runtime::{Body, Value};
use crate::syntax::ast::{Binding, Operator, Quiz, Solution};

/// Whether a loop with this body may end before its items do.
fn may_leave(body: &[Statement]) -> bool {
    body.iter().any(|statement| match statement {
        Statement::Break | Statement::Return(_) => true,
        Statement::If(arms, last) => arms.iter().any(|arm| may_leave(&arm.1)) || may_leave(last),
        Statement::While(_, body) | Statement::For(.., body) | Statement::Aside(body, _) => {
            may_leave(body)
        }
        Statement::Try { body, handler, .. } => may_leave(body) || may_leave(handler),
        _ => false,
    })
}

fn declares(pattern: &Pattern, wanted: Slot) -> bool {
    match pattern {
        Pattern::Slot(slot) => *slot == wanted,
        Pattern::List(patterns, _) => patterns.iter().any(|pattern| declares(pattern, wanted)),
    }
}

impl Compiler {
    pub(super) fn block(&mut self, block: &[Statement]) {
        block.iter().for_each(|statement| self.scoped(|compiler| compiler.statement(statement)));
    }

    fn statement(&mut self, statement: &Statement) {
        match statement {
            Statement::Movetext(span, letters) => {
                self.perform(Task::Movetext(*span, *letters), *span)
            }
            Statement::Show(expr) => self.show(expr),
            Statement::Let(Pattern::Slot(slot), value) => {
                self.expr(value, self.reg(*slot));
                self.declare(*slot);
            }
            // `let [a, b] = [1, 2]` needs no list.
            Statement::Let(
                Pattern::List(patterns, _),
                Expr { kind: ExprKind::List(values), .. },
            ) if patterns.len() == values.len() => {
                let values = Vec::from_iter(values.iter().map(|value| self.copy(value)));
                for (pattern, src) in patterns.iter().zip(values) {
                    match pattern {
                        Pattern::Slot(slot) => {
                            self.emit(Op::Move { dst: self.reg(*slot), src }, Span::default());
                            self.declare(*slot);
                        }
                        Pattern::List(..) => self.unpack(pattern, src),
                    }
                }
            }
            Statement::Let(pattern, value) => {
                // A top-level `let` may take apart a variable that it declares anew.
                let is_redeclared =
                    matches!(value.kind, ExprKind::Variable(slot) if declares(pattern, slot));
                let src = if is_redeclared { self.copy(value) } else { self.operand(value) };
                self.unpack(pattern, src);
            }
            Statement::Assign(assignment) => self.assign(assignment),
            Statement::If(arms, otherwise) => self.choose(arms, otherwise),
            Statement::While(test, body) => {
                // With the test at the end, a turn takes one jump.
                let (first, start) = (self.jump(Op::Jump { to: 0 }, test.span), self.here());
                let Loop { breaks, continues, .. } = self.loop_body(body);
                self.land(continues.into_iter().chain([first]));
                let holds = self.branch(test, true);
                self.land_at(start, holds);
                self.land(breaks);
            }
            Statement::For(pattern, items, body) => self.walk(pattern, items, body),
            Statement::Aside(body, span) => {
                self.perform(Task::EnterAside, *span);
                self.scopes += 1;
                self.block(body);
                self.scopes -= 1;
                self.perform(Task::Leave, *span);
            }
            Statement::Try { body, error, handler } => {
                let start = self.here();
                self.tries += 1;
                self.block(body);
                self.tries -= 1;
                let done = self.jump(Op::Jump { to: 0 }, Span::default());
                self.handle(start, Catches::Failure(error.map(|slot| self.reg(slot))));
                self.block(handler);
                self.land([done]);
            }
            Statement::Break | Statement::Continue => {
                self.leave(self.loops.last().map_or(0, |inner| inner.scopes));
                let jump = self.jump(Op::Jump { to: 0 }, Span::default());
                self.exit_loop(statement, vec![jump]);
            }
            Statement::Return(value) => {
                let src = self.last_call(value).unwrap_or_else(|| match value.kind {
                    ExprKind::Variable(slot @ Slot::Local(_)) => self.reg(slot),
                    _ => self.copy(value),
                });
                self.leave(0);
                self.emit(Op::Return { src }, value.span);
            }
            Statement::Assert(claim, message) => self.assert(claim, message.as_deref()),
            Statement::Quiz(quiz, span, letters) => {
                let mut value = |expr: &Expr| (self.copy(expr), expr.span);
                let (question, hint) = (value(&quiz.question), quiz.hint.as_ref().map(&mut value));
                let solution = match &quiz.solution {
                    Solution::Movetext(span) => Solution::Movetext(*span),
                    Solution::Moves(moves) => Solution::Moves(value(moves)),
                };
                self.perform(Task::Quiz(Quiz { question, hint, solution }, *letters), *span);
            }
        }
    }

    /// Makes the jumps do what a `break` or a `continue` does.
    fn exit_loop(&mut self, exit: &Statement, jumps: Vec<Jump>) {
        match (self.loops.last_mut(), exit) {
            (Some(inner), Statement::Break) => inner.breaks.extend(jumps),
            (Some(inner), _) => inner.continues.extend(jumps),
            (None, _) => self.land(jumps),
        }
    }

    /// Closes the scopes that a jump crosses, down to so many.
    fn leave(&mut self, scopes: usize) {
        (scopes..self.scopes).for_each(|_| self.perform(Task::Leave, Span::default()));
    }

    /// Errors in the ops from `start` to here go to the next op.
    fn handle(&mut self, start: usize, catches: Catches) {
        let (ops, to) = (start..self.here(), self.here());
        self.code.handlers.push(Handler { ops, to, scopes: self.scopes, catches });
    }

    fn declare(&mut self, slot: Slot) {
        if let Slot::Global(global) = slot {
            self.perform(Task::Declare(global), Span::default());
        }
    }

    fn unpack(&mut self, pattern: &Pattern, src: Reg) {
        let Pattern::List(patterns, span) = pattern else { return };
        let place = |pattern: &Pattern| match pattern {
            Pattern::Slot(slot) => self.reg(*slot),
            Pattern::List(..) => self.temporary(),
        };
        let regs: Box<[Reg]> = patterns.iter().map(place).collect();
        let parts = add(&mut self.code.operands, regs.clone());
        self.emit(Op::Unpack { src, parts }, *span);
        for (pattern, reg) in patterns.iter().zip(regs) {
            match pattern {
                Pattern::Slot(slot) => self.declare(*slot),
                Pattern::List(..) => self.unpack(pattern, reg),
            }
        }
    }

    fn show(&mut self, expr: &Expr) {
        let op = match &expr.kind {
            ExprKind::Command(call)
                if call.command.shown.is_some() || !matches!(call.command.body, Body::Read(_)) =>
            {
                let dst = self.temporary();
                self.command(call, dst, true)
            }
            ExprKind::Pipeline(pipeline) => {
                self.pipeline(pipeline, Consumer::Show { is_question: !pipeline.ends_in_sink() })
            }
            _ => {
                let a = self.copy(expr);
                // A function that gives `none` had nothing to give.
                let is_call = matches!(expr.kind, ExprKind::Function(..));
                let silent =
                    is_call.then(|| self.jump(Op::JumpIfNone { when: true, a, to: 0 }, expr.span));
                self.perform(Task::Show(a), expr.span);
                return self.land(silent);
            }
        };
        self.emit(op, expr.span);
    }

    fn choose(&mut self, arms: &[(Expr, Block)], otherwise: &[Statement]) {
        let mut done = Vec::new();
        for (at, (test, body)) in arms.iter().enumerate() {
            if let [exit @ (Statement::Break | Statement::Continue)] = &**body
                && self.loops.last().is_some_and(|inner| inner.scopes == self.scopes)
            {
                let holds = self.branch(test, true);
                self.exit_loop(exit, holds);
                continue;
            }
            let fails = self.branch(test, false);
            self.block(body);
            if at + 1 < arms.len() || !otherwise.is_empty() {
                done.push(self.jump(Op::Jump { to: 0 }, test.span));
            }
            self.land(fails);
        }
        self.block(otherwise);
        self.land(done);
    }

    fn loop_body(&mut self, body: &[Statement]) -> Loop {
        let fresh = |scopes| Loop { scopes, breaks: Vec::new(), continues: Vec::new() };
        self.loops.push(fresh(self.scopes));
        self.block(body);
        self.loops.pop().unwrap_or(fresh(0))
    }

    fn walk(&mut self, pattern: &Pattern, items: &Expr, body: &[Statement]) {
        let state = self.scoped(|compiler| compiler.temporary());
        let start = self.scoped(|compiler| match &items.kind {
            ExprKind::Pipeline(pipeline) => {
                compiler.pipeline(pipeline, Consumer::Loop { state, is_whole: !may_leave(body) })
            }
            ExprKind::Chain(first, links) if let [(Operator::Range, last)] = &**links => {
                [&**first, last].into_iter().for_each(|bound| _ = compiler.copy(bound));
                Op::Count { state }
            }
            _ => Op::Walk { state, items: compiler.operand(items) },
        });
        self.emit(start, items.span);
        let is_streamed = matches!(start, Op::Perform(_));
        let held: [Reg; STATE_SLOTS] = std::array::from_fn(|_| self.temporary());
        if !matches!(start, Op::Count { .. }) {
            self.code.held = self.code.held.max(self.top);
        }
        self.scopes += usize::from(is_streamed);
        let item =
            if let Pattern::Slot(slot) = pattern { self.reg(*slot) } else { self.temporary() };
        let first = self.jump(Op::Jump { to: 0 }, items.span);
        let to = self.here() as Index;
        self.unpack(pattern, item);
        let next = match self.code.ops[to as usize..] {
            [Op::Unpack { parts, .. }] => Op::NextParts { state, item, parts, to },
            _ => Op::Next { state, item, to },
        };
        self.items.push(item);
        let Loop { breaks, continues, .. } = self.loop_body(body);
        self.items.pop();
        self.handle(to as usize, Catches::FaultOf(item));
        self.land(continues.into_iter().chain([first]));
        self.emit(next, items.span);
        if is_streamed {
            self.perform(Task::Next { item, to }, items.span);
        }
        self.land(breaks);
        if is_streamed {
            self.scopes -= 1;
            self.perform(Task::Leave, items.span);
            self.constant(Value::Int(0), held[2], items.span);
        }
        if !matches!(start, Op::Count { .. }) {
            [state, item].into_iter().for_each(|reg| self.constant(Value::Int(0), reg, items.span));
        }
    }

    fn assert(&mut self, claim: &Expr, message: Option<&Expr>) {
        let (holds, sides) = match &claim.kind {
            ExprKind::Chain(left, links) if links[0].0.binding() == Binding::Comparison => {
                let (test, [a, b]) =
                    (Comparison::new(links[0].0, true), [self.copy(left), self.copy(&links[0].1)]);
                let op = Op::Test(Branch { test, a: a.kept(), b: b.kept(), to: 0 });
                (vec![self.jump(op, claim.span)], Some([a, b]))
            }
            _ => (self.branch(claim, true), None),
        };
        let message = message.map(|message| self.copy(message));
        self.perform(Task::Refute { sides, message }, claim.span);
        self.land(holds);
        sides.into_iter().flatten().for_each(|side| self.constant(Value::Int(0), side, claim.span));
    }
}
