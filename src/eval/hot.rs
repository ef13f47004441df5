//! The innermost loop: the cases of ops that call nothing, so that all its state stays in registers.

use std::slice::Iter;

use super::memory::{Memory, Reg};
use super::op::Op;
use crate::base::interrupt;
use crate::base::number::{floor_divide, modulo};
use crate::runtime::{List, Value, Word};

/// Runs ops until it comes to one that takes more, and gives that. `None` after Ctrl-C.
#[inline(always)]
pub fn run<'c>(memory: &mut Memory, all: &'c [Op], next: &mut Iter<'c, Op>) -> Option<&'c Op> {
    let (mut frame, mut ops) = (memory.frame(), next.clone());
    let stop = loop {
        let op = ops.next()?;
        // An op that is refused has changed nothing.
        macro_rules! or_leave {
            ($option:expr) => {
                match $option {
                    Some(made) => made,
                    None => break Some(op),
                }
            };
        }
        macro_rules! set {
            ($dst:ident = $value:expr) => {{
                let value = std::mem::ManuallyDrop::new($value);
                or_leave!(
                    or_leave!(frame.near_mut($dst))
                        .try_set(|| std::mem::ManuallyDrop::into_inner(value))
                )
            }};
        }
        macro_rules! int {
            ($reg:ident) => {
                match frame.near($reg) {
                    Some(&Value::Int(n)) => n,
                    _ => break Some(op),
                }
            };
        }
        macro_rules! arithmetic {
            ($dst:ident, $whole:expr) => {
                set!($dst = Value::Int(or_leave!($whole)))
            };
        }
        macro_rules! jump_if {
            ($jumps:expr, $to:ident) => {
                if $jumps {
                    ops = or_leave!(all.get($to as usize..)).iter();
                    if interrupt::is_pressed() {
                        break None;
                    }
                }
            };
        }
        macro_rules! index {
            ($dst:ident = $whole:expr, $key:ident) => {{
                let at = int!($key) as usize;
                match $whole {
                    Value::List(list) if let Some(n) = list.small_int(at) => {
                        set!($dst = Value::Int(n))
                    }
                    Value::List(list) if let Some(truths) = list.as_truths() => {
                        set!($dst = Value::Bool(*or_leave!(truths.get(at))))
                    }
                    whole => set!($dst = Value::Word(Word::letter(or_leave!(whole.letter_at(at))))),
                }
            }};
        }
        macro_rules! store {
            ($target:ident $([$outer:ident])?, $key:ident, $is_added:ident, $value:ident) => {{
                let at = int!($key) as usize;
                $(let $outer = int!($outer) as usize;)?
                macro_rules! list {
                    () => {{
                        let Some(Value::List(list)) = frame.get_mut($target) else { break Some(op) };
                        $(let list = or_leave!(list.own_row($outer));)?
                        list
                    }};
                }
                match *or_leave!(frame.get($value)) {
                    Value::Int(n) => {
                        let old = or_leave!(list!().own_int(at));
                        *old = if $is_added { or_leave!(old.checked_add(n)) } else { n };
                    }
                    Value::Bool(truth) if !$is_added => *or_leave!(list!().own_truth(at)) = truth,
                    _ => break Some(op),
                }
            }};
        }
        match *op {
            Op::Move { dst, src } if dst.is_in_frame() => match *or_leave!(frame.get(src)) {
                Value::Int(n) => set!(dst = Value::Int(n)),
                Value::Bool(truth) => set!(dst = Value::Bool(truth)),
                _ => break Some(op),
            },
            Op::Int { dst, n } => set!(dst = Value::Int(n)),

            Op::Add { dst, a, b } => arithmetic!(dst, int!(a).checked_add(int!(b))),
            Op::Subtract { dst, a, b } => arithmetic!(dst, int!(a).checked_sub(int!(b))),
            Op::Multiply { dst, a, b } => arithmetic!(dst, int!(a).checked_mul(int!(b))),
            Op::FloorDivide { dst, a, b } => arithmetic!(dst, floor_divide(int!(a), int!(b))),
            Op::Modulo { dst, a, b } => arithmetic!(dst, modulo(int!(a), int!(b))),
            Op::AddInt { dst, a, n } => arithmetic!(dst, int!(a).checked_add(n)),
            Op::SubtractInt { dst, a, n } => arithmetic!(dst, int!(a).checked_sub(n)),
            Op::MultiplyInt { dst, a, n } => arithmetic!(dst, int!(a).checked_mul(n)),
            Op::FloorDivideInt { dst, a, n } => arithmetic!(dst, floor_divide(int!(a), n)),
            Op::ModuloInt { dst, a, n } => arithmetic!(dst, modulo(int!(a), n)),

            Op::Jump { to } => jump_if!(true, to),
            Op::JumpIf { when, a, to } => match *or_leave!(frame.get(a)) {
                Value::Bool(truth) => jump_if!(truth == when, to),
                Value::List(List::Squares(squares)) if !a.is_temporary() => {
                    jump_if!(squares.any() == when, to)
                }
                _ => break Some(op),
            },
            Op::JumpIfNone { when, a, to } => {
                jump_if!(or_leave!(frame.near(a)).is_none() == when, to)
            }
            Op::Compare { test, a, b, to } => match (frame.near(a), frame.near(b)) {
                (Some(&Value::Int(a)), Some(&Value::Int(b))) => jump_if!(test.jumps(a, b), to),
                (a, b) => jump_if!(or_leave!(test.jumps_if_plain(or_leave!(a), or_leave!(b))), to),
            },
            Op::CompareInt { test, a, n, to } => jump_if!(test.jumps(int!(a), n), to),
            Op::Test { test, a, b, to } => {
                jump_if!(
                    or_leave!(
                        test.jumps_if_plain(or_leave!(frame.get(a)), or_leave!(frame.get(b)))
                    ),
                    to
                )
            }

            Op::Index { dst, list, key, .. } => index!(dst = or_leave!(frame.get(list)), key),
            Op::IndexTwice { dst, list, outer, inner, .. } => {
                let Some(Value::List(rows)) = frame.get(list) else { break Some(op) };
                index!(
                    dst = or_leave!(or_leave!(rows.as_values()).get(int!(outer) as usize)),
                    inner
                )
            }
            Op::StoreAt { is_added, target, key, value } => store!(target, key, is_added, value),
            Op::StoreAtTwice { is_added, target, outer, inner, value } => {
                store!(target[outer], inner, is_added, value)
            }

            Op::Count { state } => match frame.loop_state(state) {
                Some([Value::Int(_), Value::Int(last)]) if *last < i64::MAX => {}
                _ => break Some(op),
            },
            Op::Next { state, item, to } => {
                let (n, counter) = match or_leave!(frame.loop_state(state)) {
                    [Value::Int(next), Value::Int(last)] if next > last => continue,
                    [Value::Int(next), Value::Int(_)] => (*next, state),
                    [Value::List(list), Value::Int(place)] => {
                        (or_leave!(list.small_int(*place as usize)), Reg::next(state))
                    }
                    _ => break Some(op),
                };
                set!(item = Value::Int(n));
                if let Some(Value::Int(counter)) = frame.near_mut(counter) {
                    *counter += 1;
                }
                jump_if!(true, to);
            }
            _ => break Some(op),
        }
    };
    *next = ops;
    stop
}
