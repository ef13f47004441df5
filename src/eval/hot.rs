//! The commonest cases of ops, which the inner loop does itself. Each gives `None`, and has changed
//! nothing, if there is more to do.

use super::memory::{Memory, Reg};
use super::op::{Branch, Near};
use crate::runtime::ops::Change;
use crate::runtime::{List, Value, Word};
use crate::syntax::ast::Operator;

#[inline(always)]
pub fn int(memory: &Memory, reg: Near) -> Option<i64> {
    if let Value::Int(n) = memory.frame.get(reg.slot())? { Some(*n) } else { None }
}

#[inline(always)]
fn set(memory: &mut Memory, dst: Near, make: impl FnOnce() -> Value) -> Option<()> {
    memory.frame.get_mut(dst.slot())?.try_set(make)
}

#[inline(always)]
pub fn assign(memory: &mut Memory, dst: Reg, src: Reg) -> Option<()> {
    match *memory.get(src) {
        Value::Int(n) => memory.get_mut(dst).try_set(|| Value::Int(n)),
        Value::Bool(truth) => memory.get_mut(dst).try_set(|| Value::Bool(truth)),
        _ => None,
    }
}

#[inline(always)]
pub fn arithmetic(
    memory: &mut Memory,
    [dst, a, b]: [Near; 3],
    whole: impl FnOnce(i64, i64) -> Option<i64>,
) -> Option<()> {
    immediate(memory, [dst, a], int(memory, b)?, whole)
}

#[inline(always)]
pub fn floating(
    memory: &mut Memory,
    [dst, a, b]: [Near; 3],
    float: impl FnOnce(f64, f64) -> f64,
) -> Option<()> {
    let (&Value::Float(a), &Value::Float(b)) =
        (memory.frame.get(a.slot())?, memory.frame.get(b.slot())?)
    else {
        return None;
    };
    let made = Some(float(a, b)).filter(|made| made.is_finite())?;
    set(memory, dst, || Value::Float(made))
}

#[inline(always)]
pub fn immediate(
    memory: &mut Memory,
    [dst, a]: [Near; 2],
    n: i64,
    whole: impl FnOnce(i64, i64) -> Option<i64>,
) -> Option<()> {
    let made = whole(int(memory, a)?, n)?;
    set(memory, dst, || Value::Int(made))
}

#[inline(always)]
pub fn truth(memory: &Memory, a: Reg) -> Option<bool> {
    if let Value::Bool(truth) = memory.get(a) { Some(*truth) } else { None }
}

#[inline(always)]
pub fn compare(
    memory: &Memory,
    branch: &Branch,
    jumps: impl FnOnce(&i64, &i64) -> bool,
) -> Option<bool> {
    match (memory.frame.get(branch.a.slot())?, memory.frame.get(branch.b.slot())?) {
        (Value::Int(a), Value::Int(b)) => Some(jumps(a, b)),
        _ => None,
    }
}

#[inline(always)]
pub fn length(memory: &mut Memory, dst: Near, a: Reg) -> Option<()> {
    let length = memory.get(a).plain_length()? as i64;
    set(memory, dst, || Value::Int(length))
}

/// A small item, of the list or the text that `find` finds.
#[inline(always)]
pub fn index(
    memory: &mut Memory,
    [dst, key]: [Near; 2],
    find: impl for<'v> FnOnce(&'v Memory) -> Option<&'v Value>,
) -> Option<()> {
    let at = int(memory, key)? as usize;
    match find(memory)? {
        Value::List(list) if let Some(n) = list.small_int(at) => set(memory, dst, || Value::Int(n)),
        Value::List(list) if let Some(truths) = list.as_truths() => {
            let truth = *truths.get(at)?;
            set(memory, dst, || Value::Bool(truth))
        }
        Value::List(list) if let Some(values) = list.as_values() => match *values.get(at)? {
            Value::Int(n) => set(memory, dst, || Value::Int(n)),
            Value::Float(float) => set(memory, dst, || Value::Float(float)),
            Value::Word(word) => set(memory, dst, || Value::Word(word)),
            _ => None,
        },
        whole => {
            let letter = whole.letter_at(at)?;
            set(memory, dst, || Value::Word(Word::letter(letter)))
        }
    }
}

#[inline(always)]
pub fn row<'v>(memory: &'v Memory, rows: Reg, key: Near) -> Option<&'v Value> {
    let Value::List(rows) = memory.get(rows) else { return None };
    rows.as_values()?.get(int(memory, key)? as usize)
}

/// A whole number or a truth in the place of another, in the target or in a `row` of it.
#[inline(always)]
pub fn store(
    memory: &mut Memory,
    [target, key, value]: [Reg; 3],
    row: Option<Near>,
    change: Change,
) -> Option<()> {
    #[inline(always)]
    fn list<'v>(memory: &'v mut Memory, target: Reg, row: Option<Near>) -> Option<&'v mut List> {
        let row = row.map(|row| int(memory, row));
        let Value::List(list) = memory.get_mut(target) else { return None };
        if let Some(row) = row { list.own_row(row? as usize) } else { Some(list) }
    }
    let at = int(memory, key)? as usize;
    match *memory.get(value) {
        Value::Int(n) => {
            let old = list(memory, target, row)?.own_int(at)?;
            *old = match change {
                Change::Set => n,
                Change::Combine(Operator::Plus) => old.checked_add(n)?,
                Change::Combine(Operator::Minus) => old.checked_sub(n)?,
                _ => return None,
            };
        }
        Value::Bool(truth) if change == Change::Set => {
            *list(memory, target, row)?.own_truth(at)? = truth
        }
        _ => return None,
    }
    Some(())
}

/// Whether a loop over numbers or packed items has another.
#[inline(always)]
pub fn next(memory: &mut Memory, state: Near, item: Near) -> Option<bool> {
    let counter = match memory.frame.get(state.slot()..state.slot() + 2)? {
        [Value::Int(next), Value::Int(last)] if next > last => return Some(false),
        &[Value::Int(n), Value::Int(_)] => set(memory, item, || Value::Int(n)).map(|()| state),
        [whole @ Value::List(list), Value::Int(place)] => match *place as usize {
            at if let Some(n) = list.small_int(at) => set(memory, item, || Value::Int(n)),
            at if let Some(letter) = whole.letter_at(at) => {
                set(memory, item, || Value::Word(Word::letter(letter)))
            }
            _ => return matches!(list, List::Few(_)).then_some(false),
        }
        .map(|()| state.next()),
        _ => None,
    };
    if let Value::Int(counter) = memory.frame.get_mut(counter?.slot())? {
        *counter += 1;
    }
    Some(true)
}
