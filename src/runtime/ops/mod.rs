//! What the operators make of values.

mod field;
mod select;
mod small;
mod store;

use std::cmp::Ordering;

pub use field::{Field, LegalField, MoveEnd};
pub use select::{cut, index, lookup, places, slice, stored};
pub use small::{small, squares};
pub use store::{Update, store, vacate};

use super::value::{List, TextKind, Value, compare, ensure_clear_dates, equal};
use crate::base::{Error, Number, Result, text};
use crate::notation::tag_value::Date;
use crate::syntax::ast::Operator;

#[inline]
pub fn binary(operator: Operator, a: &Value, b: &Value) -> Result<Value> {
    match operator {
        Operator::Plus | Operator::Minus if !a.is_number() || !b.is_number() => {
            let mut made = a.clone();
            combine_into(operator, &mut made, b).map(|()| made)
        }
        Operator::Plus => arithmetic(a, b, Number::plus),
        Operator::Minus => arithmetic(a, b, Number::minus),
        Operator::Times => {
            arithmetic(a, b, Number::times).map_err(|error| error.maybe_hint(repetition(a, b)))
        }
        Operator::Over => arithmetic(a, b, Number::over),
        Operator::FloorOver => arithmetic(a, b, Number::floor_over),
        Operator::Modulo => arithmetic(a, b, Number::modulo),
        Operator::Power => arithmetic(a, b, Number::power),
        Operator::Range => Ok(List::range(a.to_whole()?, b.to_whole()?).into()),
        Operator::Intersect => sift(a, b, true),
        Operator::Coalesce => Ok(if a.is_none() { b.clone() } else { a.clone() }),
        _ => holds(operator, a, b).map(Value::Bool),
    }
}

/// What Python's `[0] * 3` and `"-" * 3` are here.
#[cold]
fn repetition(what: &Value, times: &Value) -> Option<String> {
    match (what, times) {
        (Value::List(list), Value::Int(times @ 1..)) if list.count() == 1 => {
            Some(format!("to repeat an item, write `1..{times} | map ITEM`"))
        }
        (Value::Word(word), Value::Int(times @ 1..))
            if word.len() == 1 && word.initial() != b'\'' =>
        {
            Some(format!("to repeat a character, write `1..{times} | map '{what}' | join ''`"))
        }
        _ => None,
    }
}

/// Whether an operator that gives true or false gives true.
#[inline]
pub fn holds(operator: Operator, a: &Value, b: &Value) -> Result<bool> {
    let ordered = |holds: fn(Ordering) -> bool| Ok(compare(a, b)?.is_some_and(holds));
    match operator {
        Operator::Equal => surely_equal(a, b),
        Operator::Unequal => surely_equal(a, b).map(|equal| !equal),
        Operator::Less => ordered(Ordering::is_lt),
        Operator::AtMost => ordered(Ordering::is_le),
        Operator::Greater => ordered(Ordering::is_gt),
        Operator::AtLeast => ordered(Ordering::is_ge),
        Operator::In => contains(b, a),
        Operator::NotIn => contains(b, a).map(|contains| !contains),
        Operator::Contains => contains(a, b),
        Operator::Like => like(a, b),
        Operator::Or => Ok(a.is_true() || b.is_true()),
        _ => Ok(a.is_true() && b.is_true()),
    }
}

/// As [`equal`], but `2023.07` and `1.10` have lost digits that a date or a round needs, and
/// `11.07.1972` may be two days.
#[inline(always)]
fn surely_equal(a: &Value, b: &Value) -> Result<bool> {
    match (a, b) {
        (fact @ Value::Text(kind, _), number @ Value::Fraction(_))
        | (number @ Value::Fraction(_), fact @ Value::Text(kind, _)) => match kind {
            TextKind::Date => compare(a, b).map(|_| false),
            TextKind::Round if !equal(a, b) && fact.to_number().ok() == number.to_number().ok() => {
                Err(Error::new(format!("the number {number} may or may not mean round {fact}"))
                    .hint("a round goes in quotes"))
            }
            _ => Ok(equal(a, b)),
        },
        (Value::Text(TextKind::Date, _), _) | (_, Value::Text(TextKind::Date, _)) => {
            Ok(equal(a, b) || ensure_clear_dates(a, b).map(|()| false)?)
        }
        _ => Ok(equal(a, b)),
    }
}

#[inline(always)]
fn arithmetic(
    a: &Value,
    b: &Value,
    apply: impl Fn(&Number, &Number) -> Result<Number>,
) -> Result<Value> {
    match (a, b) {
        (none @ (Value::None | Value::Missing), other)
        | (other, none @ (Value::None | Value::Missing)) => {
            if other.is_none() {
                Ok(none.clone())
            } else {
                other.to_number().map(|_| none.clone())
            }
        }
        _ => apply(&a.to_number()?, &b.to_number()?).map(Value::from),
    }
}

/// `target = target OPERATOR operand`. A list or map with no other owner grows in place, and a
/// failure leaves `target` as it was.
pub fn combine_into(operator: Operator, target: &mut Value, operand: &Value) -> Result<()> {
    *target = match (operator, &mut *target, operand) {
        (Operator::Plus, Value::List(list), Value::List(back)) => return list.extend(back),
        (Operator::Plus, Value::Map(map), Value::Map(more)) => {
            return more.iter().try_for_each(|(key, value)| map.insert(key, value));
        }
        (Operator::Plus, a, b) if matches!(a, Value::List(_)) || matches!(b, Value::List(_)) => {
            let other = if let Value::List(_) = a { b } else { a };
            return Err(other
                .is_not("a list on both sides of `+`")
                .hint("to add one item, put it in brackets: `$list + [$item]`"));
        }
        (Operator::Plus, a, b) => arithmetic(a, b, Number::plus).map_err(|error| {
            let has_text = a.as_text().is_some() || b.as_text().is_some();
            error.maybe_hint(has_text.then(|| "`+` never joins text; write \"$a$b\"".into()))
        })?,
        (Operator::Minus, a @ Value::List(_), b) => sift(a, b, false)?,
        (Operator::Minus, a, b) => arithmetic(a, b, Number::minus)?,
        (_, a, b) => binary(operator, a, b)?,
    };
    Ok(())
}

/// The items of the first list that are in the second, or those that are not.
#[inline]
fn sift(a: &Value, b: &Value, is_kept: bool) -> Result<Value> {
    let operator = if is_kept { Operator::Intersect } else { Operator::Minus };
    match (a, b) {
        _ if let Some(squares) = squares(operator, a, b) => Ok(squares.into()),
        (Value::List(a), Value::List(b)) => a.sifted(b, is_kept).map(Value::from),
        _ if a.is_none() || b.is_none() => Ok(Value::None),
        (Value::List(_), other) | (other, _) => {
            let hint = match other {
                Value::Bool(_) => "two tests are joined with `and`",
                _ => "one item goes in brackets: `[$item]`",
            };
            Err(other.is_not("a list on both sides").hint(hint))
        }
    }
}

#[inline(always)]
pub fn contains(whole: &Value, part: &Value) -> Result<bool> {
    match whole {
        Value::List(list) if list.contains(part) => Ok(true),
        Value::List(list @ List::Items(_)) if is_unclear_date(part) => {
            list.try_each(|item| ensure_clear_dates(part, item)).map(|()| false)
        }
        Value::List(_) => Ok(false),
        Value::Map(map) => Ok(map.get(part).is_some()),
        _ if let (Some(text), Some([letter])) = (whole.as_ascii(), part.as_ascii()) => {
            Ok(text.contains(letter))
        }
        _ if whole.is_none() || part.is_none() => Ok(false),
        _ if whole.as_text().is_some()
            || matches!(whole, Value::Move(_) | Value::Int(_)) && part.as_text().is_some() =>
        {
            Ok(whole.to_text()?.contains(&*part.to_text()?))
        }
        Value::Move(_) => Ok(whole.to_text()?.contains(&*part.to_text()?)),
        _ => Err(whole.is_not("a list, a map or text to look in")),
    }
}

fn is_unclear_date(value: &Value) -> bool {
    let Value::Text(TextKind::Date, text) = value else { return false };
    Date::parse(text).is_some_and(|date| date.undecided.is_some())
}

fn like(whole: &Value, part: &Value) -> Result<bool> {
    match (whole, part) {
        _ if whole.is_none() || part.is_none() => Ok(false),
        (other @ (Value::List(_) | Value::Map(_)), _)
        | (_, other @ (Value::List(_) | Value::Map(_))) => {
            Err(other.is_not("text on both sides of `like`"))
        }
        _ => Ok(text::is_like(&whole.to_text()?, &part.to_text()?)),
    }
}
