//! The inner loop: every op that needs no more than the memory and a look at the game.
//!
//! It does the work on whole numbers itself, and calls out for the rest, so that it stays small.

use super::code::Code;
use super::machine::{Frame, Machine, Permit, State};
use super::memory::{Memory, Reg};
use super::op::{Index, Op};
use super::{build, call, operate, select, walk};
use crate::base::number::{floor_divide, modulo};
use crate::base::{Result, interrupt, limit};
use crate::runtime::{List, Value};
use crate::syntax::ast::Operator;

/// Why the inner loop has stopped.
pub enum Exit {
    Done(bool),
    Perform(Index),
    /// A call needs this many slots, and is to be made again.
    Grow(usize),
}

/// Puts the packed item at a plain index into `dst`, or else runs `otherwise`.
macro_rules! index {
    ($memory:ident[$dst:ident] = $list:expr, $key:ident, $otherwise:expr) => {
        match ($list, &$memory[$key]) {
            (Some(Value::List(list)), &Value::Int(at))
                if let Some(n) = list.small_int(at as usize) =>
            {
                $memory[$dst].set_int(n)
            }
            (Some(Value::List(list)), &Value::Int(at))
                if let Some(&truth) = list.as_truths().and_then(|all| all.get(at as usize)) =>
            {
                $memory[$dst].set_with(|| Value::Bool(truth))
            }
            _ => $otherwise,
        }
    };
}

/// Puts a whole number or a truth in the place of another, in the list that `find` finds.
#[inline(always)]
fn store_small(
    memory: &mut Memory,
    [target, key, value]: [Reg; 3],
    is_added: bool,
    find: impl FnOnce(&mut List) -> Option<&mut List>,
) -> Option<()> {
    let Value::Int(at) = memory[key] else { return None };
    macro_rules! list {
        () => {
            if let Value::List(list) = memory.get_mut(target) { find(list)? } else { return None }
        };
    }
    match *memory.get(value) {
        Value::Int(n) => {
            let old = list!().own_int(at as usize)?;
            *old = if is_added { old.checked_add(n)? } else { n };
        }
        Value::Bool(truth) if !is_added => *list!().own_truth(at as usize)? = truth,
        _ => return None,
    }
    Some(())
}

impl<'a> Machine<'a> {
    /// Runs until a task is due. After an error, `frame` is just past the op that failed.
    #[inline(always)]
    pub fn run(&mut self, frame: &mut Frame<'a>) -> Result<Exit> {
        let State { session, slots, declared, scratch, .. } = &mut *self.state;
        let mut code: &'a Code = frame.code;
        let mut memory = Memory { slots, base: frame.base, constants: &code.constants };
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
        // A function of the memory, which is out of the loop.
        macro_rules! out {
            ($function:path $(, $argument:expr)*) => {
                or_stop!($function(memory.reborrow() $(, $argument)*))
            };
        }
        macro_rules! jump_if {
            ($jumps:expr, $to:expr) => {
                if $jumps {
                    or_stop!(interrupt::check());
                    ops = code.ops[$to as usize..].iter();
                }
            };
        }
        macro_rules! arithmetic {
            ($dst:ident = $a:ident $operator:ident $b:ident, $whole:expr) => {
                match (&memory[$a], &memory[$b]) {
                    (&Value::Int(a), &Value::Int(b)) if let Some(n) = $whole(a, b) => {
                        memory[$dst].set_int(n)
                    }
                    _ => out!(operate::binary, Operator::$operator, $dst, $a, $b),
                }
            };
            ($dst:ident = $a:ident $operator:ident const $n:ident, $whole:expr) => {
                match memory[$a] {
                    Value::Int(a) if let Some(n) = $whole(a, $n) => memory[$dst].set_int(n),
                    _ => out!(operate::immediate, Operator::$operator, $dst, $a, $n),
                }
            };
        }
        let operands = |code: &'a Code, parts: Index| &*code.operands[parts as usize];
        loop {
            let Some(op) = ops.next() else { return Ok(Exit::Done(true)) };
            match *op {
                Op::Move { dst, src } => match *memory.get(src) {
                    Value::Int(n) => memory.get_mut(dst).set_int(n),
                    _ => operate::assign(memory.reborrow(), dst, src),
                },
                Op::Int { dst, n } => memory[dst].set_int(n),

                Op::Add { dst, a, b } => arithmetic!(dst = a Plus b, i64::checked_add),
                Op::Subtract { dst, a, b } => arithmetic!(dst = a Minus b, i64::checked_sub),
                Op::Multiply { dst, a, b } => arithmetic!(dst = a Times b, i64::checked_mul),
                Op::FloorDivide { dst, a, b } => arithmetic!(dst = a FloorOver b, floor_divide),
                Op::Modulo { dst, a, b } => arithmetic!(dst = a Modulo b, modulo),
                Op::AddInt { dst, a, n } => arithmetic!(dst = a Plus const n, i64::checked_add),
                Op::SubtractInt { dst, a, n } => {
                    arithmetic!(dst = a Minus const n, i64::checked_sub)
                }
                Op::MultiplyInt { dst, a, n } => {
                    arithmetic!(dst = a Times const n, i64::checked_mul)
                }
                Op::FloorDivideInt { dst, a, n } => {
                    arithmetic!(dst = a FloorOver const n, floor_divide)
                }
                Op::ModuloInt { dst, a, n } => arithmetic!(dst = a Modulo const n, modulo),
                Op::Binary { operator, dst, a, b } => out!(operate::binary, operator, dst, a, b),

                Op::Jump { to } => jump_if!(true, to),
                Op::JumpIf { when, a, to } => match *memory.get(a) {
                    Value::Bool(truth) => jump_if!(truth == when, to),
                    _ => jump_if!(operate::is_true(memory.reborrow(), a) == when, to),
                },
                Op::JumpIfNone { when, a, to } => jump_if!(memory[a].is_none() == when, to),
                Op::Compare { test, a, b, to } => match (&memory[a], &memory[b]) {
                    (&Value::Int(a), &Value::Int(b)) => jump_if!(test.jumps(a, b), to),
                    _ => jump_if!(out!(operate::jumps, test, a, b), to),
                },
                Op::CompareInt { test, a, n, to } => match memory[a] {
                    Value::Int(a) => jump_if!(test.jumps(a, n), to),
                    _ => jump_if!(out!(operate::jumps_at, test, a, n), to),
                },
                Op::Test { test, a, b, to } => jump_if!(out!(operate::jumps, test, a, b), to),

                Op::Select { dst, path } => out!(select::select, dst, &code.paths[path as usize]),
                Op::Index { dst, list, key, path } => index!(
                    memory[dst] = Some(memory.get(list)),
                    key,
                    out!(select::select, dst, &code.paths[path as usize])
                ),
                Op::IndexTwice { dst, list, outer, inner, path } => index!(
                    memory[dst] = match (memory.get(list), &memory[outer]) {
                        (Value::List(rows), &Value::Int(at)) => {
                            rows.as_values().and_then(|rows| rows.get(at as usize))
                        }
                        _ => None,
                    },
                    inner,
                    out!(select::select, dst, &code.paths[path as usize])
                ),
                Op::Slice { dst, a, first, last } => out!(select::slice, dst, [a, first, last]),
                Op::RefuseField { path } => {
                    out!(select::refuse_field, &code.paths[path as usize], &code.source)
                }
                Op::Store { operator, target, keys, value } => {
                    out!(select::store, target, operands(code, keys), operator, value)
                }
                Op::StoreAt { is_added, target, key, value } => {
                    if store_small(&mut memory, [target, key, value], is_added, |list| Some(list))
                        .is_none()
                    {
                        let operator = is_added.then_some(Operator::Plus);
                        out!(select::store, target, &[key], operator, value)
                    }
                }
                Op::StoreAtTwice { is_added, target, outer, inner, value } => {
                    let row = if let Value::Int(at) = memory[outer] { at } else { -1 };
                    let regs = [target, inner, value];
                    if store_small(&mut memory, regs, is_added, |rows| rows.own_row(row as usize))
                        .is_none()
                    {
                        let operator = is_added.then_some(Operator::Plus);
                        out!(select::store, target, &[outer, inner], operator, value)
                    }
                }

                Op::Push { list, item } => out!(build::push, list, item),
                Op::Text { dst, parts, is_appended } => {
                    out!(build::text, scratch, dst, operands(code, parts), is_appended)
                }
                Op::Concatenate { target, keys, parts } => {
                    out!(build::concatenate, target, operands(code, keys), operands(code, parts))
                }
                Op::List { dst, parts } => out!(build::list, dst, operands(code, parts)),
                Op::Map { dst, parts } => out!(build::map, dst, operands(code, parts)),
                Op::Row { dst, parts, columns, is_row } => {
                    let columns = &code.columns[columns as usize];
                    out!(build::row, dst, columns, operands(code, parts), is_row)
                }
                Op::Unpack { src, parts } => out!(walk::unpack, src, operands(code, parts)),

                Op::Walk { state } => out!(walk::start, state),
                Op::Count { state } => match memory.run(state, 2) {
                    [Value::Int(_), Value::Int(last)] if *last < i64::MAX => {}
                    _ => out!(walk::start_range, state),
                },
                Op::Next { state, item, to } => {
                    match &mut memory.slots[memory.base + state.slot()..][..2] {
                        [Value::Int(next), Value::Int(last)] => {
                            let n = *next;
                            if n <= *last {
                                *next += 1;
                                memory[item].set_int(n);
                                jump_if!(true, to);
                            }
                        }
                        [Value::List(list), Value::Int(place)]
                            if let Some(n) = list.small_int(*place as usize) =>
                        {
                            *place += 1;
                            memory[item].set_int(n);
                            jump_if!(true, to);
                        }
                        _ => jump_if!(out!(walk::next, state, item), to),
                    }
                }
                Op::NextParts { state, item, parts, to } => {
                    match walk::next_parts(memory.reborrow(), state, operands(code, parts)) {
                        true => jump_if!(true, to + 1),
                        false => jump_if!(out!(walk::next, state, item), to),
                    }
                }

                Op::EnsureSet { global, is_write } => {
                    let is_forbidden = is_write && self.permit != Permit::Anything;
                    if is_forbidden || declared.get(global as usize) != Some(&true) {
                        stop!(Err(call::unusable(code, pc!() - 1, is_forbidden)));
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
                    let scopes = std::mem::replace(&mut frame.scopes, self.scopes.len());
                    self.callers.push(Frame { code, pc: pc!(), base: memory.base, scopes });
                    (code, ops) = (callee, callee.ops.iter());
                    (memory.base, memory.constants) = (base, &code.constants);
                }
                Op::Return { src } => {
                    let result = Reg::temporary(0);
                    match memory[src] {
                        Value::Int(n) => memory[result].set_int(n),
                        _ => operate::assign(memory.reborrow(), result, Reg::temporary(src.slot())),
                    }
                    memory.release_run(result.next(), code.held.saturating_sub(1));
                    let Some(caller) = self.callers.pop() else { return Ok(Exit::Done(true)) };
                    (code, frame.scopes) = (caller.code, caller.scopes);
                    ops = code.ops[caller.pc..].iter();
                    (memory.base, memory.constants) = (caller.base, &code.constants);
                }
                Op::Done(answer) => return Ok(Exit::Done(answer)),
                Op::Read { dst, site } => {
                    out!(call::read, session, &mut self.watch, &code.sites[site as usize], dst)
                }
                Op::Perform(task) => stop!(Ok(Exit::Perform(task))),
            }
        }
    }
}
