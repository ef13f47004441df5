//! What the operators, fields and indexes make of values.

use std::cmp::Ordering;

use super::{Key, List, Value};
use crate::base::{Error, Number, Result, text};
use crate::chess::{Role, San, words};
use crate::notation::moves;
use crate::syntax::ast::Operator;

pub fn binary(operator: Operator, a: &Value, b: &Value) -> Result<Value> {
    let ordered = |holds: fn(Ordering) -> bool| Ok(order(a, b)?.is_some_and(holds));
    let truth = match operator {
        Operator::Or => Ok(a.is_true() || b.is_true()),
        Operator::And => Ok(a.is_true() && b.is_true()),
        Operator::Equal => strictly_equal(a, b),
        Operator::Unequal => strictly_equal(a, b).map(|equal| !equal),
        Operator::Less => ordered(Ordering::is_lt),
        Operator::AtMost => ordered(Ordering::is_le),
        Operator::Greater => ordered(Ordering::is_gt),
        Operator::AtLeast => ordered(Ordering::is_ge),
        Operator::In => contains(b, a),
        Operator::NotIn => contains(b, a).map(|found| !found),
        Operator::Coalesce | Operator::Intersect => Err(Error::new("this cannot be run yet")),
        Operator::Contains => contains(a, b),
        Operator::Like => like(a, b),
        Operator::Range => return Ok(List::range(whole(a)?, &whole(b)?)?.into()),
        Operator::Plus => return plus(a, b),
        Operator::Minus => return arithmetic(a, b, Number::minus),
        Operator::Times => return arithmetic(a, b, Number::times),
        Operator::FloorOver => return arithmetic(a, b, Number::floor_over),
        Operator::Over => return arithmetic(a, b, Number::over),
        Operator::Modulo => return arithmetic(a, b, Number::modulo),
        Operator::Power => return arithmetic(a, b, Number::power),
    };
    truth.map(Value::Bool)
}

pub fn whole(value: &Value) -> Result<Number> {
    match value.to_number()? {
        Number::Big(ratio) if !ratio.is_int() => Err(value.is_not("a whole number")),
        whole => Ok(whole),
    }
}

fn arithmetic(
    a: &Value,
    b: &Value,
    apply: fn(&Number, &Number) -> Result<Number>,
) -> Result<Value> {
    let operand =
        |value: &Value| (!matches!(value, Value::None)).then(|| value.to_number()).transpose();
    Ok(operand(a)?.zip(operand(b)?).map(|(a, b)| apply(&a, &b)).transpose()?.into())
}

fn plus(a: &Value, b: &Value) -> Result<Value> {
    match (a, b) {
        (Value::List(a), Value::List(b)) => Ok(a.clone().join(b.clone())?.into()),
        (Value::List(_), other) | (other, Value::List(_)) => Err(other
            .is_not("a list on both sides of `+`")
            .hint("to add one item, put it in brackets: `$list + [$item]`")),
        _ => arithmetic(a, b, Number::plus).map_err(|error| match (a, b) {
            (Value::Text(_), _) | (_, Value::Text(_)) => {
                error.hint("`+` never joins text; write \"$a$b\"")
            }
            _ => error,
        }),
    }
}

/// As [`equal`], but text against a number must spell one.
#[inline]
fn strictly_equal(a: &Value, b: &Value) -> Result<bool> {
    if a.is_number() && b.as_text().is_some() || b.is_number() && a.as_text().is_some() {
        return Ok(compared(a)? == compared(b)?);
    }
    Ok(equal(a, b))
}

#[inline]
pub fn equal(a: &Value, b: &Value) -> bool {
    if let (Some(a), Some(b)) = (a.as_text(), b.as_text()) {
        let is_colour = |text| matches!(text, "white" | "black");
        return a == b || (is_colour(a) || is_colour(b)) && a.eq_ignore_ascii_case(b);
    }
    match (a, b) {
        (Value::None, other) | (other, Value::None) => matches!(other, Value::None),
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Move(a), Value::Move(b)) => (a.played, a.colour) == (b.played, b.colour),
        (Value::Move(san), other) | (other, Value::Move(san)) => {
            other.as_text().and_then(moves::parse).is_some_and(|intent| san.answers(intent))
        }
        (Value::List(a), Value::List(b)) => match (a.bounds(), b.bounds()) {
            (Some(a), Some(b)) => a == b,
            _ => a.len() == b.len() && a.iter().zip(b.iter()).all(|(a, b)| equal(&a, &b)),
        },
        (Value::Row(a), Value::Row(b)) => {
            a.columns == b.columns && a.cells().zip(b.cells()).all(|(a, b)| equal(a, b))
        }
        (Value::Game(_), Value::Game(_)) | (Value::Position(_), Value::Position(_)) => {
            matches!((Key::identity(a), Key::identity(b)), (Ok(a), Ok(b)) if a == b)
        }
        (Value::Picture(_), _) | (_, Value::Picture(_)) => a.to_text().ok() == b.to_text().ok(),
        _ => matches!((a.as_number(), b.as_number()), (Some(Ok(a)), Some(Ok(b))) if a == b),
    }
}

/// `None` if either is `none`. Words are ordered among words, and numbers among numbers.
#[inline]
fn order(a: &Value, b: &Value) -> Result<Option<Ordering>> {
    if matches!(a, Value::None) || matches!(b, Value::None) {
        return Ok(None);
    }
    if let (Some(first), Some(second)) = (a.as_text(), b.as_text()) {
        // A date may be compared with its first part, which alone would spell a number.
        let is_date = |text: &str| text.len() == 10 && text.matches('.').count() == 2;
        if is_date(first) || is_date(second) || a.as_number().is_none() && b.as_number().is_none() {
            return Ok(Some(first.cmp(second)));
        }
    }
    Ok(Some(compared(a)?.cmp(&compared(b)?)))
}

/// One side of a comparison of numbers, which `result == 1-0` is not meant to be.
#[inline]
fn compared(value: &Value) -> Result<Number> {
    value.to_number().map_err(|error| match value.as_text() {
        Some(text) if text.starts_with(|c: char| c.is_ascii_digit()) => {
            error.hint("to compare it as text, put the other side in quotes")
        }
        _ => error,
    })
}

fn contains(whole_value: &Value, part: &Value) -> Result<bool> {
    match (whole_value, part) {
        (Value::List(list), _) => Ok(match list.bounds() {
            Some((first, last)) => whole(part).is_ok_and(|number| (first..=last).contains(&number)),
            None => list.iter().any(|item| equal(&item, part)),
        }),
        (Value::None, _) | (_, Value::None) => Ok(false),
        (Value::Text(_) | Value::Tag(_) | Value::Move(_), _) => {
            Ok(whole_value.to_text()?.contains(&*part.to_text()?))
        }
        _ => Err(whole_value.is_not("a list or text to look in")),
    }
}

fn like(whole: &Value, part: &Value) -> Result<bool> {
    match (whole, part) {
        _ if let (Some(whole), Some(part)) = (whole.as_text(), part.as_text()) => {
            Ok(text::is_like(whole, part))
        }
        (Value::None, _) | (_, Value::None) => Ok(false),
        (other @ (Value::List(_) | Value::Row(_)), _)
        | (_, other @ (Value::List(_) | Value::Row(_))) => {
            Err(other.is_not("text on both sides of `like`"))
        }
        _ => Ok(text::is_like(&whole.to_text()?, &part.to_text()?)),
    }
}

const MOVE_FIELDS: [&str; 6] = ["from", "to", "man", "captured", "promotion", "long"];

fn move_field(san: &San, name: &str) -> Option<Value> {
    let (squares, played) = (san.played.squares(), san.played);
    let own = |role: Role| role.of(san.colour);
    Some(match name {
        "from" => squares.map(|(from, _)| from).into(),
        "to" => squares.map(|(_, to)| to).into(),
        "man" => squares.map(|_| own(played.role)).into(),
        "captured" => played.captured.map(|role| role.of(!san.colour)).into(),
        "promotion" => played.promotion.map(own).into(),
        "long" => san.long().into(),
        _ => return None,
    })
}

/// A part of a move, a cell of a row, or a tag of a game.
pub fn field(value: &Value, name: &str) -> Result<Value> {
    let lacking = || Error::new(format!("{} has no field `{name}`", value.described()));
    let missing =
        |names: Vec<&str>| lacking().hint(format!("it has {}", text::listed(names, "and")));
    match value {
        Value::None => Ok(Value::None),
        Value::Move(san) => move_field(san, name).ok_or_else(|| missing(MOVE_FIELDS.into())),
        Value::Row(row) => {
            let by_man = || row.get(&words::parse_role(name)?.char().to_string());
            row.get(name)
                .or_else(by_man)
                .cloned()
                .ok_or_else(|| missing(row.pairs().map(|pair| pair.0).collect()))
        }
        Value::Game(view) | Value::Position(view) => Ok(view.tag(name)?.into()),
        Value::Text(text) => {
            match (moves::parse_hand_move(text.as_bytes()), name) {
                (Some((square, _)), "from") | (Some((_, square)), "to") => Ok(square.into()),
                (Some(_), "long") => Ok(value.clone()),
                (Some(_), _) if MOVE_FIELDS.contains(&name) => Ok(Value::None),
                _ => Err(lacking()
                    .hint(format!("to put a value into text, use quotes: \"$name.{name}\""))),
            }
        }
        Value::List(_) => Err(lacking().hint("a list goes through stages, as in `$list | count`")),
        _ => Err(lacking()),
    }
}

/// An item of a list, a letter of a text, or a field by its name.
pub fn index(value: &Value, index: &Value) -> Result<Value> {
    let (item, length) = match value {
        Value::List(list) => (list.get(&whole(index)?), list.len()),
        _ if let Some(text) = value.as_text() => {
            let at = whole(index)?.to_whole().and_then(|at| usize::try_from(at).ok());
            let letter = at.and_then(|at| text.chars().nth(at));
            (letter.map(|letter| Value::Text(letter.into())), Number::from(text.chars().count()))
        }
        _ if value.is_number() || matches!(value, Value::Bool(_)) => {
            return Err(value.is_not("a list"));
        }
        _ if matches!(index, Value::None) => return Ok(Value::None),
        _ => return field(value, &index.to_text()?),
    };
    item.ok_or_else(|| {
        Error::new(format!("there is no item {index}: the length is {length}"))
            .hint("items are counted from 0, and `| last` gives the last")
    })
}
