//! The commonest cases of ops, which the inner loop does itself. Each gives `None`, and has changed
//! nothing, if there is more to do.

use std::hint::cold_path;

use super::code::Path;
use super::memory::{Memory, Reg};
use super::op::{Branch, Lookup, Operation, Store};
use crate::runtime::ops::Update;
use crate::runtime::{List, Value, Word};
use crate::syntax::ast::Operator;

#[inline(always)]
pub fn int(memory: &Memory, reg: Reg) -> Option<i64> {
    if let Value::Int(n) = memory[reg] { Some(n) } else { None }
}

#[inline(always)]
pub fn assign(memory: &mut Memory, dst: Reg, src: Reg) -> Option<()> {
    match memory[src] {
        Value::Int(n) => memory[dst].try_set(|| Value::Int(n)),
        Value::Bool(truth) => memory[dst].try_set(|| Value::Bool(truth)),
        Value::Word(ref word) => {
            let word = word.copy();
            memory[dst].try_set(|| Value::Word(word))
        }
        _ => None,
    }
}

#[inline(always)]
pub fn arithmetic(
    memory: &mut Memory,
    &Operation { dst, a, b, .. }: &Operation,
    whole: impl FnOnce(i64, i64) -> Option<i64>,
    float: impl FnOnce(f64, f64) -> Option<f64>,
) -> Option<()> {
    if let (Some(a), Some(b)) = (int(memory, a), int(memory, b)) {
        let made = whole(a, b)?;
        return memory[dst].try_set(|| Value::Int(made));
    }
    cold_path();
    let (&Value::Float(a), &Value::Float(b)) = (&memory[a], &memory[b]) else { return None };
    let made = float(a, b).filter(|made| made.is_finite())?;
    memory[dst].try_set(|| Value::Float(made))
}

#[inline(always)]
pub fn immediate(
    memory: &mut Memory,
    &Operation { dst, a, .. }: &Operation,
    n: i64,
    whole: impl FnOnce(i64, i64) -> Option<i64>,
) -> Option<()> {
    let made = whole(int(memory, a)?, n)?;
    memory[dst].try_set(|| Value::Int(made))
}

#[inline(always)]
pub fn truth(memory: &Memory, a: Reg) -> Option<bool> {
    if let Value::Bool(truth) = memory[a] { Some(truth) } else { None }
}

#[inline(always)]
pub fn compare(
    memory: &Memory,
    branch: &Branch,
    jumps: impl FnOnce(&i64, &i64) -> bool,
) -> Option<bool> {
    match (&memory[branch.a], &memory[branch.b]) {
        (Value::Int(a), Value::Int(b)) => Some(jumps(a, b)),
        (a, b) => {
            cold_path();
            branch.test.jumps_if_plain(a, b)
        }
    }
}

#[inline(always)]
pub fn length(memory: &mut Memory, dst: Reg, a: Reg) -> Option<()> {
    let length = memory[a].plain_length()? as i64;
    memory[dst].try_set(|| Value::Int(length))
}

/// Copies a small item of a list or a text. That is read before the slot is named.
macro_rules! small_item {
    ($whole:expr, $at:expr, $slot:expr) => {
        match $whole {
            Value::List(list) if let Some(ints) = list.as_ints() => {
                let n = *ints.get($at)?;
                $slot.try_set(|| Value::Int(n))
            }
            whole => {
                cold_path();
                match whole {
                    Value::List(list) if let Some(values) = list.as_values() => {
                        match *values.get($at)? {
                            Value::Int(n) => $slot.try_set(|| Value::Int(n)),
                            Value::Float(float) => $slot.try_set(|| Value::Float(float)),
                            Value::Word(word) => $slot.try_set(|| Value::Word(word)),
                            _ => None,
                        }
                    }
                    Value::List(List::Few(few)) => {
                        let n = few.get($at)?;
                        $slot.try_set(|| Value::Int(n))
                    }
                    Value::List(list) if let Some(truths) = list.as_truths() => {
                        let truth = *truths.get($at)?;
                        $slot.try_set(|| Value::Bool(truth))
                    }
                    _ => {
                        let letter = whole.letter_at($at)?;
                        $slot.try_set(|| Value::Word(Word::letter(letter)))
                    }
                }
            }
        }
    };
}

/// A small item, of the list or the text that `find` finds.
#[inline(always)]
pub fn index(
    memory: &mut Memory,
    &Lookup { dst, key, .. }: &Lookup,
    find: impl for<'v> FnOnce(&'v Memory) -> Option<&'v Value>,
) -> Option<()> {
    let at = int(memory, key)? as usize;
    small_item!(find(memory)?, at, memory[dst])
}

#[inline(always)]
pub fn row<'v>(memory: &'v Memory, rows: Reg, key: Reg) -> Option<&'v Value> {
    let Value::List(rows) = &memory[rows] else { return None };
    rows.as_values()?.get(int(memory, key)? as usize)
}

/// A small field of a record.
#[inline(always)]
pub fn field(memory: &mut Memory, lookup: &Lookup, path: &Path) -> Option<()> {
    let Value::Map(map) = &memory[lookup.whole] else { return None };
    match *map.named_as_before(path.last.name.as_ref()?)? {
        Value::Int(n) => memory[lookup.dst].try_set(|| Value::Int(n)),
        Value::Float(float) => memory[lookup.dst].try_set(|| Value::Float(float)),
        _ => None,
    }
}

/// A whole number or a truth in the place of another, in the target or in a row of it.
#[inline(always)]
pub fn store<const KEYS: usize>(memory: &mut Memory, store: &Store<KEYS>) -> Option<()> {
    let &Store { change, target, keys, value } = store;
    let (key, row) = (keys[KEYS - 1], (KEYS == 2).then_some(keys[0]));
    #[inline(always)]
    fn list<'v>(memory: &'v mut Memory, target: Reg, row: Option<Reg>) -> Option<&'v mut List> {
        let row = row.map(|row| int(memory, row));
        let Value::List(list) = &mut memory[target] else { return None };
        if let Some(row) = row { list.own_row(row? as usize) } else { Some(list) }
    }
    let at = int(memory, key)? as usize;
    match memory[value] {
        Value::Int(n) => {
            let old = list(memory, target, row)?.own_int(at)?;
            *old = match change {
                Update::Set => n,
                Update::Combine(Operator::Plus) => old.checked_add(n)?,
                Update::Combine(Operator::Minus) => old.checked_sub(n)?,
                _ => return None,
            };
        }
        Value::Bool(truth) if change == Update::Set => {
            *list(memory, target, row)?.own_truth(at)? = truth
        }
        _ => return None,
    }
    Some(())
}

/// Whether a loop over numbers or stored items has another.
#[inline(always)]
pub fn next(memory: &mut Memory, state: Reg, item: Reg) -> Option<bool> {
    // A loop's variable comes before its state.
    let (before, state) = memory.frame.split_at_mut_checked(state.slot())?;
    let slot = before.get_mut(item.slot())?;
    match state {
        [Value::Int(next), Value::Int(last), ..] => {
            if next > last {
                return Some(false);
            }
            slot.try_set(|| Value::Int(*next))?;
            *next += 1;
        }
        [whole, Value::Int(place), ..] => {
            small_item!(&*whole, *place as usize, slot)?;
            *place += 1;
        }
        _ => return None,
    }
    Some(true)
}
