//! The ops that change a part of a value, or make it let go of one.

use super::memory::{Memory, Reg};
use super::op::Store;
use crate::base::Result;
use crate::runtime::ops::Update;
use crate::runtime::{List, Value, ops};

#[inline(never)]
pub fn store_at<const KEYS: usize>(memory: &mut Memory, store: &Store<KEYS>) -> Result<()> {
    store_under(memory, store.target, &store.keys, store.change, store.value)
}

#[inline(never)]
pub fn store(
    memory: &mut Memory,
    target: Reg,
    keys: &[Reg],
    change: Update,
    value: Reg,
) -> Result<()> {
    store_under(memory, target, keys, change, value)
}

#[inline(always)]
fn store_under(
    memory: &mut Memory,
    target: Reg,
    keys: &[Reg],
    change: Update,
    value: Reg,
) -> Result<()> {
    memory.change(
        target,
        #[inline(always)]
        |own, others| ops::store(own, keys.iter().map(|&key| &others[key]), change, &others[value]),
    )?;
    memory.release_all(keys);
    memory.release(value);
    Ok(())
}

#[inline(never)]
pub fn vacate(memory: &mut Memory, target: Reg, keys: &[Reg], items: &[Reg]) {
    let mut is_due = |value: &Value| {
        matches!(value, Value::List(List::Items(_)) | Value::Map(_) | Value::Text(..))
    };
    if items.iter().all(|&item| memory[item].as_view().is_none()) {
        match keys {
            [] => ops::vacate(&mut memory[target], [].into_iter(), &mut is_due),
            _ => memory.change(target, |own, others| {
                ops::vacate(own, keys.iter().map(|&key| &others[key]), &mut is_due)
            }),
        }
    }
}

#[inline(never)]
pub fn lend(memory: &mut Memory, target: Reg, keys: &[Reg], own: Reg) -> bool {
    let mut is_lent = false;
    memory.change(target, |whole, others| {
        let mut is_due = |value: &Value| {
            is_lent = value.shares(&others[own]);
            is_lent
        };
        ops::vacate(whole, keys.iter().map(|&key| &others[key]), &mut is_due)
    });
    is_lent
}
