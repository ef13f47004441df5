//! The variables where a test stands, and which of them a plan has come to rest on.

use crate::check::tree::Slot;
use crate::runtime::{List, Value};

pub struct Variables<'a> {
    value: &'a dyn Fn(Slot) -> Option<Value>,
    pub used: Vec<(Slot, Value)>,
}

impl<'a> Variables<'a> {
    pub fn new(value: &'a dyn Fn(Slot) -> Option<Value>) -> Variables<'a> {
        Variables { value, used: Vec::new() }
    }

    pub(super) fn is_set(&self, slot: Slot) -> bool {
        (self.value)(slot).is_some()
    }

    /// A large value is of no use here, and to hold it would keep it from being changed in place.
    pub(super) fn small(&mut self, slot: Slot) -> Option<Value> {
        let value = (self.value)(slot).filter(|value| !value.is_none() && is_small(value))?;
        if self.used.iter().all(|(own, _)| *own != slot) {
            self.used.push((slot, value.clone()));
        }
        Some(value)
    }
}

/// Whether it is quick to copy, compare and go through, and holds no game.
pub(super) fn is_small(value: &Value) -> bool {
    fn fits(value: &Value, room: &mut usize) -> Option<()> {
        *room = room.checked_sub(1)?;
        match value {
            Value::List(List::Squares(_)) => Some(()),
            Value::List(list @ List::Span(_)) => (list.count() <= 1024).then_some(()),
            Value::List(list) => list.try_each(|item| fits(item, room).ok_or(())).ok(),
            Value::Map(map) => map.iter().try_for_each(|(a, b)| fits(a, room).and(fits(b, room))),
            Value::Text(_, text) => (text.len() <= 1024).then_some(()),
            _ => value.owns_nothing().then_some(()),
        }
    }
    fits(value, &mut 160).is_some()
}

/// A plan runs a command even if no position comes to it, and with such a number it might take long.
pub(super) fn is_large(value: &Value) -> bool {
    value.to_number().is_ok_and(|number| number.to_float().abs() > 1e5)
}
