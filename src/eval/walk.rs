//! The ops that go through a list or a map, or take a list apart.
//!
//! A loop's state is three slots. The first two hold its next number and its last, or else its list
//! or map and its place there. A list whose items are to be numbered is in the third instead.

use std::mem::take;

use super::memory::{Memory, Reg};
use crate::base::{Error, Result, text};
use crate::runtime::{List, Value, copy_value, ops};
use crate::syntax::ast::Operator;

pub const STATE_SLOTS: usize = 3;

#[inline(never)]
pub fn start(memory: &mut Memory, state: Reg, items: Reg) -> Result<()> {
    memory.assign(state, items);
    match &memory[state] {
        Value::List(List::Span(span)) => {
            let (first, last) = (span.start, span.end - 1);
            memory[state].set_int(first);
            memory[state.next()].set_int(last);
            return Ok(());
        }
        Value::List(_) | Value::Map(_) => {}
        _ => memory[state] = take(&mut memory[state]).into_items()?.into(),
    }
    memory[state.next()].set_int(0);
    Ok(())
}

/// From the two ends of a range.
#[inline(never)]
pub fn start_range(memory: &mut Memory, state: Reg) -> Result<()> {
    memory[state] = ops::binary(Operator::Range, &memory[state], &memory[state.next()])?;
    start(memory, state, state)
}

pub fn start_numbered(memory: &mut Memory, state: Reg, list: &mut List) {
    memory[state].set_with(|| Value::None);
    memory[state.next()].set_int(0);
    memory[state.next().next()].set_list(list);
}

/// Takes the next item, if there is one.
#[inline(never)]
pub fn next(memory: &mut Memory, state: Reg, item: Reg) -> Result<bool> {
    let Value::Int(place) = memory[state.next()] else { return Ok(false) };
    if let Value::Int(next) = memory[state] {
        if next <= place {
            memory[state].set_int(next + 1);
            memory[item].set_int(next);
        }
        return Ok(next <= place);
    }
    memory[state.next()].set_int(place + 1);
    let Some([slot, source]) = memory.both_mut(item, state) else { return Ok(false) };
    let pair = match source {
        Value::List(List::Squares(squares)) => {
            let next = squares.pop_front();
            return Ok(next.map(|square| slot.set_with(|| square.into())).is_some());
        }
        Value::List(list) => return Ok(list.copy_to(place as usize, slot)),
        Value::Map(map) => {
            let mut place = place as usize;
            let Some((key, value)) = map.next_entry(&mut place) else { return Ok(false) };
            slot.set_pair(key, value)?;
            memory[state.next()].set_int(place as i64);
            return Ok(true);
        }
        _ => match &memory[state.next().next()] {
            Value::List(list) => {
                list.nth(place as usize).map(|item| List::pair(&Value::Int(place), &item))
            }
            _ => None,
        },
    };
    Ok(pair.transpose()?.map(|pair| memory[item].set(pair)).is_some())
}

/// Puts the parts of the next item in their slots, if that needs no list made or held.
#[inline(never)]
pub fn next_parts(memory: &mut Memory, state: Reg, parts: &[Reg]) -> bool {
    // A loop's variables come before its state.
    let (variables, state) = memory.frame.split_at_mut(state.slot());
    let [source, Value::Int(place), numbered, ..] = state else { return false };
    let mut at = *place as usize;
    let is_taken = match (&*source, parts, &*numbered) {
        (Value::List(list), ..) => match list.as_values().and_then(|items| items.get(at)) {
            Some(Value::List(List::Few(few))) if few.count() == parts.len() => {
                for (part, n) in parts.iter().zip(few.places()) {
                    variables[part.slot()].set_int(n.into());
                }
                true
            }
            Some(Value::List(item)) if item.count() == parts.len() => {
                for (at, part) in parts.iter().enumerate() {
                    item.copy_to(at, &mut variables[part.slot()]);
                }
                true
            }
            _ => false,
        },
        (Value::Map(map), [first, second], _)
            if let Some((key, value)) = map.next_entry(&mut at) =>
        {
            *place = at as i64 - 1;
            variables[first.slot()].set_copy(key);
            variables[second.slot()].set_copy(value);
            true
        }
        (Value::None, [first, second], Value::List(list)) => {
            variables[first.slot()].set_int(*place);
            list.copy_to(at, &mut variables[second.slot()])
        }
        _ => false,
    };
    *place += i64::from(is_taken);
    is_taken
}

#[inline(never)]
pub fn unpack(memory: &mut Memory, src: Reg, parts: &[Reg]) -> Result<()> {
    let wanted = || format!("a list of {}", text::plural(parts.len(), "item"));
    match &memory[src] {
        Value::List(list) if list.count() == parts.len() => {}
        Value::List(list) => {
            return Err(Error::new(format!("expected {}, not one of {}", wanted(), list.len())));
        }
        other => return Err(other.is_not(&wanted())),
    }
    for (at, &part) in parts.iter().enumerate() {
        // A list that nothing else will see gives up its items.
        if src.is_temporary()
            && let Some([slot, Value::List(list)]) = memory.both_mut(part, src)
            && let Some(item) = list.own_value(at)
        {
            slot.set_moved(item);
            continue;
        }
        match &memory[src] {
            Value::List(list) if let Some(n) = list.small_int(at) => memory[part].set_int(n),
            Value::List(list) if let Some(values) = list.as_values() => {
                copy_value!(memory[part], &values[at])
            }
            Value::List(list) => memory[part] = list.nth(at).into(),
            _ => {}
        }
    }
    memory.release(src);
    Ok(())
}
