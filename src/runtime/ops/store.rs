//! Assignment to an element. Only what another variable also holds is copied.

use super::select::{from_either_end, lacking};
use super::{combine_into, small};
use crate::base::{Error, Number, Result};
use crate::runtime::value::{List, Value};
use crate::syntax::ast::Operator;

/// What an assignment does with its value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Update {
    Set,
    /// `+=` and its kin.
    Combine(Operator),
    /// `+= [value]`, with no list made of it.
    Push,
}

impl Update {
    #[inline(always)]
    pub fn make(self, target: &mut Value, value: &Value) -> Result<()> {
        match (self, &mut *target) {
            (Update::Set, _) => target.set_held(value),
            (Update::Combine(operator), _) => match small(operator, target, value) {
                Some(number) => target.set_number(number),
                None => combine_into(operator, target, value)?,
            },
            (Update::Push, Value::List(list)) => list.push(value)?,
            (Update::Push, _) => {
                combine_into(Operator::Plus, target, &List::copied([value].into_iter())?.into())?
            }
        }
        Ok(())
    }
}

/// Changes `target[key][key]…`.
#[inline(always)]
pub fn store<'a>(
    target: &mut Value,
    keys: impl ExactSizeIterator<Item = &'a Value> + Clone,
    change: Update,
    value: &Value,
) -> Result<()> {
    if let (Value::Map(map), Update::Set, 1) = (&mut *target, change, keys.len()) {
        return keys.into_iter().try_for_each(|key| map.insert(key, value));
    }
    match overwrite(target, keys.clone(), change, value) {
        Some(()) => Ok(()),
        None => store_measured(target, keys, change, value),
    }
}

/// Puts a small value in the place of another, which leaves all around it as large as it was.
#[inline(always)]
fn overwrite<'a>(
    mut target: &mut Value,
    mut keys: impl ExactSizeIterator<Item = &'a Value>,
    change: Update,
    value: &Value,
) -> Option<()> {
    if change == Update::Push || !value.owns_nothing() {
        return None;
    }
    while let Some(key) = keys.next() {
        target = match target {
            Value::Map(map) => map.own_value(key)?,
            Value::List(list) => {
                let &Value::Int(place) = key else { return None };
                if change == Update::Set && keys.len() == 0 {
                    return list.overwrite(place as usize, value).then_some(());
                }
                list.own_value(place as usize)?
            }
            _ => return None,
        };
    }
    match change {
        Update::Combine(operator) => {
            small(operator, target, value).map(|new| target.set_number(new))
        }
        _ => target.owns_nothing().then(|| target.set_copy(value)),
    }
}

#[inline(always)]
fn store_measured<'a>(
    target: &mut Value,
    mut keys: impl ExactSizeIterator<Item = &'a Value>,
    change: Update,
    value: &Value,
) -> Result<()> {
    match keys.next() {
        Some(key) => store_in(target, key, keys, change, value),
        None => change.make(target, value),
    }
}

/// Leaves `none` at `target[key][key]…`, if a value lies there that `is_due`, and nothing on the way
/// to it would have to be copied.
pub fn vacate<'a>(
    target: &mut Value,
    mut keys: impl Iterator<Item = &'a Value>,
    is_due: &mut impl FnMut(&Value) -> bool,
) {
    let Some(key) = keys.next() else {
        if is_due(target) {
            target.clear();
        }
        return;
    };
    let inner = |inner: &mut Value| {
        vacate(inner, keys, is_due);
        Ok(())
    };
    // Whatever is amiss here is told by the assignment that follows.
    match (key, target) {
        (_, Value::Map(map)) => map.update_own(key, inner),
        (&Value::Int(place), Value::List(list)) => {
            let place = (place as usize).wrapping_add(if place < 0 { list.count() } else { 0 });
            let is_own = list.own_value(place).is_some();
            _ = is_own.then(|| list.update(place, inner));
        }
        _ => {}
    }
}

fn store_in<'a>(
    target: &mut Value,
    key: &Value,
    keys: impl ExactSizeIterator<Item = &'a Value>,
    change: Update,
    value: &Value,
) -> Result<()> {
    if let (Value::List(list), &Value::Int(place), Update::Push, 0) =
        (&mut *target, key, change, keys.len())
        && list.push_to_row(place as usize, value)
    {
        return Ok(());
    }
    let stored = match &mut *target {
        Value::Map(map) if keys.len() == 0 && change == Update::Set => Some(map.insert(key, value)),
        Value::Map(map) => map.update(
            key,
            #[inline(always)]
            |inner| store_measured(inner, keys, change, value),
        ),
        Value::List(list) => {
            let place = match *key {
                Value::Int(place @ 0..) => Number::Small(place),
                _ => from_either_end(key, || list.len())?,
            };
            match place {
                Number::Small(place @ 0..) if (place as usize) < list.count() => Some(list.update(
                    place as usize,
                    #[inline(always)]
                    |inner| store_measured(inner, keys, change, value),
                )),
                _ => None,
            }
        }
        other => {
            let error =
                Error::new(format!("{} has no part that can be changed", other.described()));
            let hint =
                other.as_text().map(|_| "`replace` makes a new text, and `chars` a list".into());
            return Err(error.maybe_hint(hint));
        }
    };
    stored.unwrap_or_else(|| {
        let hint = match target {
            Value::Map(_) => "give it a first value, as in `$map[KEY] = ($map[KEY] ?? 0) + 1`",
            _ => "`$list += [$item]` adds an item",
        };
        Err(lacking(target, key).hint(hint))
    })
}
