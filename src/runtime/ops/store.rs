//! Assignment to an element. Only what another variable also holds is copied.

use super::select::{from_either_end, lacking};
use super::{combine_into, small};
use crate::base::{Error, Number, Result};
use crate::runtime::value::Value;
use crate::syntax::ast::Operator;

/// `target[key][key]… = value`, or with an operator `+=` and its kin.
pub fn store<'a>(
    target: &mut Value,
    mut keys: impl ExactSizeIterator<Item = &'a Value>,
    operator: Option<Operator>,
    value: &Value,
) -> Result<()> {
    let Some(key) = keys.next() else {
        match operator {
            None => target.set_held(value),
            Some(operator) if let Some(number) = small(operator, target, value) => {
                target.set_number(number)
            }
            Some(operator) => combine_into(operator, target, value)?,
        }
        return Ok(());
    };
    // A small value in the place of another leaves the list as large as it was.
    if let (Value::List(list), &Value::Int(place), 0) = (&mut *target, key, keys.len()) {
        let is_done = match operator {
            None => list.overwrite(place as usize, value),
            Some(operator) => list.own_value(place as usize).is_some_and(|old| {
                small(operator, old, value).map(|new| old.set_number(new)).is_some()
            }),
        };
        if is_done {
            return Ok(());
        }
    }
    let stored = match &mut *target {
        Value::Map(map) if keys.len() == 0 && operator.is_none() => Some(map.insert(key, value)),
        Value::Map(map) => map.update(key, |inner| store(inner, keys, operator, value)),
        Value::List(list) => match from_either_end(key, || list.len())? {
            Number::Small(place @ 0..) if (place as usize) < list.count() => {
                Some(list.update(place as usize, |inner| store(inner, keys, operator, value)))
            }
            _ => None,
        },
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
