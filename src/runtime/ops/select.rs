//! The parts of a value: items and slices.

use std::ops::Range;

use super::field::{Field, keys_hint};
use crate::base::{Error, Number, Result, text};
use crate::runtime::value::{List, TextKind, Value, Word};

/// An item of a list, a letter of a text, a slice of either, or an entry by its key.
#[inline]
pub fn index(value: &Value, key: &Value) -> Result<Value> {
    lookup(value, key)?.ok_or_else(|| lacking(value, key))
}

/// The same where it lies, if it is stored under that index or just that key.
#[inline(always)]
pub fn stored<'v>(value: &'v Value, key: &Value) -> Option<&'v Value> {
    match (value, key) {
        (Value::List(list), &Value::Int(index)) => {
            let values = list.as_values()?;
            values.get((index as usize).wrapping_add(if index < 0 { values.len() } else { 0 }))
        }
        (Value::Map(map), _) => map.get(key),
        _ => None,
    }
}

/// The same, or `None` for a key that is missing or an index past the end.
pub fn lookup(value: &Value, key: &Value) -> Result<Option<Value>> {
    match (value, key) {
        (Value::Map(map), _) => Ok(map.get(key).cloned()),
        (_, Value::List(range))
            if let Some((first, last)) = range.ends()
                && (matches!(value, Value::List(_)) || value.as_text().is_some()) =>
        {
            slice(value, &first, &last).map(Some)
        }
        (Value::List(list), _) => Ok(list.get(&from_either_end(key, || list.len())?)),
        _ if let Some(text) = value.as_ascii() => {
            let Number::Small(at @ 0..) = from_either_end(key, || text.len().into())? else {
                return Ok(None);
            };
            Ok(text.get(at as usize).map(|&letter| Value::Word(Word::letter(letter))))
        }
        _ if let Some(text) = value.as_text() => {
            let at = from_either_end(key, || text.chars().count().into())?;
            let Number::Small(at @ 0..) = at else { return Ok(None) };
            Ok(text
                .chars()
                .nth(at as usize)
                .map(|letter| Value::from(&*letter.encode_utf8(&mut [0; 4]))))
        }
        _ if value.is_number() || matches!(value, Value::Bool(_)) => Err(value.is_not("a list")),
        _ if key.is_none() => Ok(Some(Value::None)),
        _ => Field::named(&key.to_text()?).lookup(value),
    }
}

/// An index counted from 0, where -1 is the last.
#[inline(always)]
pub(super) fn from_either_end(index: &Value, length: impl FnOnce() -> Number) -> Result<Number> {
    let index = index.to_whole()?;
    if index.is_negative() { index.plus(&length()) } else { Ok(index) }
}

#[cold]
pub(super) fn lacking(value: &Value, key: &Value) -> Error {
    let length = match value {
        Value::Map(map) => {
            let key = text::abridged(&key.to_text().unwrap_or_default(), 40);
            let error = Error::new(format!("{} has no key `{key}`", value.described()));
            return error.hint(keys_hint(map.columns().iter()));
        }
        Value::List(list) => list.len(),
        _ if let Some(text) = value.as_text() => text.chars().count().into(),
        _ => return Field::named(&key.to_text().unwrap_or_default()).lacking(value),
    };
    Error::new(format!("there is no item {key}: the length is {length}"))
        .hint("items are counted from 0, and -1 is the last")
}

/// The places from the first of a range to its last, as far as there are any.
#[inline(always)]
pub fn places(first: i64, last: i64, length: usize) -> Range<usize> {
    let length = length.min(i64::MAX as usize) as i64;
    let place = |index: i64, past: i64| {
        (if index < 0 { index + length } else { index }).saturating_add(past).clamp(0, length)
            as usize
    };
    let start = place(first, 0);
    // `0..$n - 1` is empty for an `$n` of 0, as a range is anywhere else.
    start..if (first, last) == (0, -1) { 0 } else { place(last, 1).max(start) }
}

/// An index that is not small is past one end or the other.
#[inline(always)]
fn capped(index: &Number) -> i64 {
    match index {
        Number::Small(small) => *small,
        _ if index.is_negative() => i64::MIN,
        _ => i64::MAX,
    }
}

/// A part of a list or a text.
#[inline]
pub fn slice(value: &Value, first: &Number, last: &Number) -> Result<Value> {
    Ok(match value {
        // Too long for a `usize` to count.
        Value::List(list)
            if list.count() == usize::MAX
                && let Some((low, high)) = list.bounds() =>
        {
            let item = |index: &Number| match index {
                // What the checker puts for "to the end".
                Number::Small(i64::MAX) => Ok(high.clone()),
                _ if index.is_negative() => high.plus(index)?.plus(&Number::Small(1)),
                _ => low.plus(index),
            };
            List::range(item(first)?.max(low.clone()), item(last)?.min(high.clone())).into()
        }
        Value::List(list) => list.slice(places(capped(first), capped(last), list.count()))?.into(),
        Value::Text(TextKind::Ascii, text) => {
            text.get(places(capped(first), capped(last), text.len())).unwrap_or_default().into()
        }
        _ if let Some(text) = value.as_text() => {
            let places = places(capped(first), capped(last), text.chars().count());
            String::from_iter(text.chars().take(places.end).skip(places.start)).into()
        }
        _ => index(value, &List::range(first.clone(), last.clone()).into())?,
    })
}

/// The same in place. For a list with one owner that costs only what is cut off.
#[inline]
pub fn cut(value: &mut Value, first: &Number, last: &Number) -> Result<()> {
    match value {
        Value::List(list @ List::Items(_)) => {
            list.keep(places(capped(first), capped(last), list.count()))
        }
        _ => slice(value, first, last).map(|part| value.set(part)),
    }
}
