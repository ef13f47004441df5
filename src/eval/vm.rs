//! The inner loop: every op that needs no more than the memory and a look at the game.

use std::hint::cold_path;

use super::inline::InlinePass;
use super::machine::{Frame, Machine, Permit, State};
use super::memory::{Memory, Reg};
use super::op::{Branch, Index, Op};
use super::{build, call, hot, operate, select, store, walk};
use crate::base::number::{floor_divide, modulo};
use crate::base::{Result, interrupt, limit};
use crate::runtime::Value;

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
    pub fn run(
        &mut self,
        frame: &mut Frame<'a>,
        mut inline: Option<&mut InlinePass<'a, '_>>,
    ) -> Result<Exit> {
        let State { session, slots, declared, draft, .. } = &mut *self.state;
        let mut code = frame.code;
        let mut memory = Memory::new(slots, frame.base, &code.constants);
        let mut ops = frame.ops.clone();
        macro_rules! stop {
            ($exit:expr) => {{
                let exit = $exit;
                (frame.code, frame.ops, frame.base) = (code, ops, memory.base());
                return exit;
            }};
        }
        macro_rules! or_stop {
            ($result:expr) => {
                match $result {
                    Ok(made) => made,
                    Err(error) => {
                        cold_path();
                        stop!(Err(error))
                    }
                }
            };
        }
        // The commonest case of an op if that will do, and else the whole of it.
        macro_rules! either {
            ($common:expr, $whole:expr) => {
                match $common {
                    Some(made) => made,
                    None => {
                        cold_path();
                        or_stop!($whole)
                    }
                }
            };
        }
        macro_rules! arithmetic {
            ($m:ident, $operation:ident, const $n:ident, $whole:expr) => {
                either!(hot::immediate($m, $operation, $n, $whole), operate::binary($m, $operation))
            };
            ($m:ident, $operation:ident, $whole:expr, $float:expr) => {
                either!(
                    hot::arithmetic($m, $operation, $whole, $float),
                    operate::binary($m, $operation)
                )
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
        macro_rules! compare {
            ($m:ident, $branch:ident, $whole:expr) => {
                jump_if!(
                    either!(
                        hot::compare($m, $branch, $whole),
                        operate::jumps($m, $branch.test, $branch.a, $branch.b)
                    ),
                    $branch.to
                )
            };
        }
        loop {
            let Some(op) = ops.next() else {
                cold_path();
                return Ok(Exit::Done(true));
            };
            let (m, regs) = (&mut memory, |parts: Index| &*code.operands[parts as usize]);
            let path = |path: Index| &code.paths[path as usize];
            match *op {
                Op::Move { dst, src } => {
                    hot::assign(m, dst, src).unwrap_or_else(|| operate::assign(m, dst, src))
                }
                Op::Int { dst, n } => m[dst].set_int(n),

                Op::Add(ref sum) => arithmetic!(m, sum, i64::checked_add, |a, b| Some(a + b)),
                Op::Subtract(ref rest) => {
                    arithmetic!(m, rest, i64::checked_sub, |a, b| Some(a - b))
                }
                Op::Multiply(ref product) => {
                    arithmetic!(m, product, i64::checked_mul, |a, b| Some(a * b))
                }
                Op::FloorDivide(ref quotient) => {
                    arithmetic!(m, quotient, floor_divide, |_, _| None)
                }
                Op::Modulo(ref rest) => arithmetic!(m, rest, modulo, |_, _| None),
                Op::AddInt(ref sum, n) => arithmetic!(m, sum, const n, i64::checked_add),
                Op::SubtractInt(ref rest, n) => arithmetic!(m, rest, const n, i64::checked_sub),
                Op::MultiplyInt(ref product, n) => {
                    arithmetic!(m, product, const n, i64::checked_mul)
                }
                Op::FloorDivideInt(ref quotient, n) => {
                    arithmetic!(m, quotient, const n, floor_divide)
                }
                Op::ModuloInt(ref rest, n) => arithmetic!(m, rest, const n, modulo),
                Op::Binary(ref operation) => or_stop!(operate::binary(m, operation)),

                Op::Jump { to } => jump_if!(true, to),
                Op::JumpIf { when, a, to } => {
                    jump_if!(hot::truth(m, a).unwrap_or_else(|| operate::is_true(m, a)) == when, to)
                }
                Op::JumpIfNone { when, a, to } => jump_if!(m[a].is_none() == when, to),
                Op::Less(ref branch) => compare!(m, branch, i64::lt),
                Op::AtMost(ref branch) => compare!(m, branch, i64::le),
                Op::Greater(ref branch) => compare!(m, branch, i64::gt),
                Op::AtLeast(ref branch) => compare!(m, branch, i64::ge),
                Op::Equal(ref branch) => compare!(m, branch, i64::eq),
                Op::Unequal(ref branch) => compare!(m, branch, i64::ne),
                Op::CompareInt { ref test, ref a, ref b, ref jumps, ref to } => {
                    let common = hot::int(m, *a).map(|a| jumps.contains(a));
                    jump_if!(either!(common, operate::jumps(m, *test, *a, *b)), *to)
                }
                Op::Contains { when, whole, part, to } => {
                    jump_if!(or_stop!(operate::contains(m, whole, part)) == when, to)
                }
                Op::Test(Branch { test, a, b, to }) => {
                    jump_if!(or_stop!(operate::jumps(m, test, a, b)), to)
                }

                Op::Select { dst, path: at } => or_stop!(select::select(m, dst, path(at))),
                Op::Field(ref at) => {
                    either!(
                        hot::field(m, at, path(at.path)),
                        select::part(m, at.dst, path(at.path))
                    )
                }
                Op::Index(ref at) => either!(
                    hot::index(m, at, |m| Some(&m[at.whole])),
                    select::part(m, at.dst, path(at.path))
                ),
                Op::IndexTwice { lookup: ref at, outer } => either!(
                    hot::index(m, at, |m| hot::row(m, at.whole, outer)),
                    select::select(m, at.dst, path(at.path))
                ),
                Op::Slice { dst, a, first, last } => {
                    or_stop!(select::slice(m, dst, [a, first, last]))
                }
                Op::RefuseField { path: at } => {
                    or_stop!(select::refuse_field(m, path(at), &code.source))
                }
                Op::Store { change, target, keys, value } => {
                    or_stop!(store::store(m, target, regs(keys), change, value))
                }
                Op::StoreAt(ref store) => either!(hot::store(m, store), store::store_at(m, store)),
                Op::StoreAtTwice(ref store) => {
                    either!(hot::store(m, store), store::store_at(m, store))
                }
                Op::Vacate { target, keys, items } => {
                    store::vacate(m, target, regs(keys), regs(items))
                }
                Op::Lend { target, keys, own, is_lent } => {
                    let has_lent = store::lend(m, target, regs(keys), own);
                    m[is_lent].set_with(|| has_lent.into())
                }

                Op::Push { list, item } => or_stop!(build::push(m, list, item)),
                Op::PushAll { list, items } => or_stop!(build::push_all(m, list, regs(items))),
                Op::Text { dst, parts, is_appended } => {
                    or_stop!(build::text(m, draft, dst, regs(parts), is_appended))
                }
                Op::Concatenate { target, keys, parts } => {
                    or_stop!(build::concatenate(m, target, regs(keys), regs(parts)))
                }
                Op::List { dst, parts } => or_stop!(build::list(m, dst, regs(parts))),
                Op::Map { dst, parts } => or_stop!(build::map(m, dst, regs(parts))),
                Op::Row { dst, parts, columns, is_row } => {
                    or_stop!(build::row(
                        m,
                        dst,
                        &code.columns[columns as usize],
                        regs(parts),
                        is_row
                    ))
                }
                Op::Unpack { src, parts } => or_stop!(walk::unpack(m, src, regs(parts))),

                Op::Walk { state, items } => or_stop!(walk::start(m, state, items)),
                Op::Count { state } => match m.run(state, 2) {
                    [Value::Int(_), Value::Int(last)] if *last < i64::MAX => {}
                    _ => or_stop!(walk::start_range(m, state)),
                },
                Op::Next { state, item, to } => {
                    jump_if!(either!(hot::next(m, state, item), walk::next(m, state, item)), to)
                }
                Op::NextParts { state, item, parts, to } => {
                    match walk::next_parts(m, state, regs(parts)) {
                        true => jump_if!(true, to + 1),
                        false => jump_if!(or_stop!(walk::next(m, state, item)), to),
                    }
                }

                Op::EnsureSet { global, is_write } => {
                    let is_forbidden = is_write && self.permit != Permit::Anything;
                    if is_forbidden || declared.get(global as usize) != Some(&true) {
                        stop!(Err(call::unusable(code, ops.as_slice(), is_forbidden)));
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
                    let base = m.base();
                    if first.slot() + callee.size > m.frame.len() {
                        ops = code.ops[code.place_before(ops.as_slice())..].iter();
                        stop!(Ok(Exit::Grow(base + first.slot() + callee.size)));
                    }
                    self.callers.push(Frame { code, ops, base, scopes: frame.scopes });
                    (code, ops, frame.scopes) = (callee, callee.ops.iter(), self.scopes.len());
                    memory = Memory::new(slots, base + first.slot(), &code.constants);
                }
                Op::Return { src } => {
                    let (result, src) = (Reg::temporary(0), Reg::temporary(src.slot()));
                    hot::assign(m, result, src).unwrap_or_else(|| operate::assign(m, result, src));
                    m.release_run(result.next(), code.held.saturating_sub(1));
                    let Some(caller) = self.callers.pop() else { return Ok(Exit::Done(true)) };
                    (code, ops, frame.scopes) = (caller.code, caller.ops, caller.scopes);
                    memory = Memory::new(slots, caller.base, &code.constants);
                }
                Op::Done(answer) => {
                    let next = inline.as_deref_mut().and_then(|inline| inline.advance(answer, m));
                    let Some(next) = next else { return Ok(Exit::Done(answer)) };
                    (code, ops, m.constants) = (next, next.ops.iter(), &next.constants);
                }
                Op::Read { dst, site } => {
                    or_stop!(call::read(
                        m,
                        session,
                        &mut self.dependency,
                        &code.sites[site as usize],
                        dst
                    ))
                }
                Op::Length { dst, a, site } => either!(
                    hot::length(m, dst, a),
                    call::read(m, session, &mut self.dependency, &code.sites[site as usize], dst)
                ),
                Op::InPlace { target, site } => {
                    or_stop!(call::in_place(m, target, &code.sites[site as usize]))
                }
                Op::Perform(task) => stop!(Ok(Exit::Perform(task))),
            }
        }
    }
}
