//! The inner loop: every op that needs no more than the memory and a look at the game.

use super::code::Code;
use super::machine::{Frame, Machine, Permit, State};
use super::memory::{Memory, Reg};
use super::op::{Index, Op};
use super::{build, call, hot, operate, select, walk};
use crate::base::{Result, interrupt, limit};
use crate::runtime::Value;
use crate::syntax::ast::Operator::{FloorOver, Minus, Modulo, Plus, Times};

/// Why the inner loop has stopped.
pub enum Exit {
    Done(bool),
    Perform(Index),
    /// A call needs this many slots, and is to be made again.
    Grow(usize),
}

impl<'a> Machine<'a> {
    /// Runs until a task is due. After an error, `frame` is just past the op that failed.
    #[inline(always)]
    pub fn run(&mut self, frame: &mut Frame<'a>) -> Result<Exit> {
        let State { session, slots, declared, draft, .. } = &mut *self.state;
        let mut code: &'a Code = frame.code;
        let memory = &mut Memory { slots, base: frame.base, constants: &code.constants };
        let mut ops = code.ops[frame.pc..].iter();
        macro_rules! pc {
            () => {
                code.ops.len() - ops.len()
            };
        }
        macro_rules! stop {
            ($exit:expr) => {{
                let exit = $exit;
                (frame.code, frame.pc, frame.base) = (code, pc!(), memory.base);
                return exit;
            }};
        }
        macro_rules! or_stop {
            ($result:expr) => {
                match $result {
                    Ok(made) => made,
                    Err(error) => stop!(Err(error)),
                }
            };
        }
        macro_rules! jump_if {
            ($jumps:expr, $to:expr) => {{
                if or_stop!($jumps) {
                    or_stop!(interrupt::check());
                    ops = code.ops[$to as usize..].iter();
                }
                continue;
            }};
        }
        loop {
            let Some(op) = hot::run(memory, &code.ops, &mut ops) else {
                // It has just jumped, perhaps to the very first op.
                ops.next();
                stop!(Err(interrupt::error()))
            };
            let regs = |parts: Index| &*code.operands[parts as usize];
            or_stop!(match *op {
                Op::Move { dst, src } => {
                    operate::assign(memory, dst, src);
                    continue;
                }
                Op::Int { dst, n } => {
                    memory[dst].set_int(n);
                    continue;
                }

                Op::Add { dst, a, b } => operate::binary(memory, Plus, dst, a, b),
                Op::Subtract { dst, a, b } => operate::binary(memory, Minus, dst, a, b),
                Op::Multiply { dst, a, b } => operate::binary(memory, Times, dst, a, b),
                Op::FloorDivide { dst, a, b } => operate::binary(memory, FloorOver, dst, a, b),
                Op::Modulo { dst, a, b } => operate::binary(memory, Modulo, dst, a, b),
                Op::AddInt { dst, a, n } => operate::immediate(memory, Plus, dst, a, n),
                Op::SubtractInt { dst, a, n } => operate::immediate(memory, Minus, dst, a, n),
                Op::MultiplyInt { dst, a, n } => operate::immediate(memory, Times, dst, a, n),
                Op::FloorDivideInt { dst, a, n } =>
                    operate::immediate(memory, FloorOver, dst, a, n),
                Op::ModuloInt { dst, a, n } => operate::immediate(memory, Modulo, dst, a, n),
                Op::Binary { operator, dst, a, b } => operate::binary(memory, operator, dst, a, b),

                // The innermost loop has done all there is to these.
                Op::Jump { .. } | Op::JumpIfNone { .. } => continue,
                Op::JumpIf { when, a, to } => jump_if!(Ok(operate::is_true(memory, a) == when), to),
                Op::Compare { test, a, b, to } | Op::Test { test, a, b, to } => {
                    jump_if!(operate::jumps(memory, test, a, b), to)
                }
                Op::CompareInt { test, a, n, to } =>
                    jump_if!(operate::jumps_at(memory, test, a, n), to),

                Op::Select { dst, path }
                | Op::Index { dst, path, .. }
                | Op::IndexTwice { dst, path, .. } => {
                    select::select(memory, dst, &code.paths[path as usize])
                }
                Op::Slice { dst, a, first, last } => select::slice(memory, dst, [a, first, last]),
                Op::RefuseField { path } => {
                    select::refuse_field(memory, &code.paths[path as usize], &code.source)
                }
                Op::Store { operator, target, keys, value } => {
                    select::store(memory, target, regs(keys), operator, value)
                }
                Op::StoreAt { is_added, target, key, value } => {
                    select::store(memory, target, &[key], is_added.then_some(Plus), value)
                }
                Op::StoreAtTwice { is_added, target, outer, inner, value } => {
                    select::store(memory, target, &[outer, inner], is_added.then_some(Plus), value)
                }

                Op::Push { list, item } => build::push(memory, list, item),
                Op::Text { dst, parts, is_appended } =>
                    build::text(memory, draft, dst, regs(parts), is_appended),
                Op::Concatenate { target, keys, parts } =>
                    build::concatenate(memory, target, regs(keys), regs(parts)),
                Op::List { dst, parts } => build::list(memory, dst, regs(parts)),
                Op::Map { dst, parts } => build::map(memory, dst, regs(parts)),
                Op::Row { dst, parts, columns, is_row } => {
                    build::row(memory, dst, &code.columns[columns as usize], regs(parts), is_row)
                }
                Op::Unpack { src, parts } => walk::unpack(memory, src, regs(parts)),

                Op::Walk { state } => walk::start(memory, state),
                Op::Count { state } => walk::start_range(memory, state),
                Op::NextParts { state, parts, to, .. }
                    if walk::next_parts(memory, state, regs(parts)) =>
                {
                    jump_if!(Ok(true), to + 1)
                }
                Op::Next { state, item, to } | Op::NextParts { state, item, to, .. } => {
                    jump_if!(walk::next(memory, state, item), to)
                }

                Op::EnsureSet { global, is_write } => {
                    let is_forbidden = is_write && self.permit != Permit::Anything;
                    match is_forbidden || declared.get(global as usize) != Some(&true) {
                        true => Err(call::unusable(code, pc!() - 1, is_forbidden)),
                        false => continue,
                    }
                }
                Op::Call { function, first, count } => {
                    or_stop!(interrupt::check());
                    let is_deep = self.callers.len() + self.outer_calls >= limit::CALLS;
                    let callee = match self.library.bodies.get(function as usize) {
                        Some(Some(body))
                            if body.parameters == count
                                && !is_deep
                                && body.globals <= declared.leading()
                                && (!body.assigns || self.permit == Permit::Anything) =>
                        {
                            &*body.code
                        }
                        _ => or_stop!(call::guarded(self.library, function, count, is_deep)),
                    };
                    let base = memory.base + first.slot();
                    if base + callee.size > memory.slots.len() {
                        ops = code.ops[pc!() - 1..].iter();
                        stop!(Ok(Exit::Grow(base + callee.size)));
                    }
                    self.callers.push(Frame {
                        code,
                        pc: pc!(),
                        base: memory.base,
                        scopes: frame.scopes,
                    });
                    (code, ops, frame.scopes) = (callee, callee.ops.iter(), self.scopes.len());
                    (memory.base, memory.constants) = (base, &code.constants);
                    continue;
                }
                Op::Return { src } => {
                    let result = Reg::temporary(0);
                    match memory[src] {
                        Value::Int(n) => memory[result].set_int(n),
                        _ => operate::assign(memory, result, Reg::temporary(src.slot())),
                    }
                    memory.release_run(result.next(), code.held.saturating_sub(1));
                    let Some(caller) = self.callers.pop() else { return Ok(Exit::Done(true)) };
                    (code, frame.scopes) = (caller.code, caller.scopes);
                    ops = code.ops[caller.pc..].iter();
                    (memory.base, memory.constants) = (caller.base, &code.constants);
                    continue;
                }
                Op::Done(answer) => return Ok(Exit::Done(answer)),
                Op::Read { dst, site } => {
                    call::read(memory, session, &mut self.watch, &code.sites[site as usize], dst)
                }
                Op::Perform(task) => stop!(Ok(Exit::Perform(task))),
            })
        }
    }
}
