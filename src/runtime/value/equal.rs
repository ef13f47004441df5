//! What `==` means.

use std::mem::discriminant;

use triomphe::Arc;

use super::key::is_same;
use super::{Key, List, TextKind, Value, compare};
use crate::base::Number;
use crate::chess::{Material, San, words};
use crate::notation::move_pattern::MovePattern;

#[inline(always)]
pub fn equal(a: &Value, b: &Value) -> bool {
    plainly_equal(a, b).unwrap_or_else(|| equal_in_full(a, b))
}

/// The same, for values that own nothing and take no working out.
#[inline(always)]
pub fn plainly_equal(a: &Value, b: &Value) -> Option<bool> {
    Some(match (a, b) {
        (Value::Int(a), Value::Int(b)) => a == b,
        // A colour is equal in any case.
        (Value::Word(a), Value::Word(b))
            if a.len() != "white".len() || a.initial() | 32 != b.initial() | 32 || a == b =>
        {
            a == b
        }
        (Value::Man(a), Value::Man(b)) => a == b,
        (Value::Square(a), Value::Square(b)) => a == b,
        (Value::Colour(a), Value::Colour(b)) => a == b,
        (Value::None, other) | (other, Value::None) if other.owns_nothing() => other.is_none(),
        _ => return None,
    })
}

fn equal_in_full(a: &Value, b: &Value) -> bool {
    use TextKind::{Date, Round};
    match (a, b) {
        (Value::None, _) | (_, Value::None) => false,
        (Value::Missing, _) | (_, Value::Missing) => false,
        (Value::Word(_), Value::Text(TextKind::Unicode, _))
        | (Value::Text(TextKind::Unicode, _), Value::Word(_)) => false,
        (Value::Text(Date | Round, _), _) | (_, Value::Text(Date | Round, _)) => {
            compare(a, b).is_ok_and(|order| order.is_some_and(|order| order.is_eq()))
        }
        (Value::Text(TextKind::Material, a), other)
        | (other, Value::Text(TextKind::Material, a))
            if let Some((_, b)) = other.as_string() =>
        {
            a.len() == b.len() && (a == b || Material::parse(a) == Material::parse(b))
        }
        (Value::Man(man), other) | (other, Value::Man(man))
            if let Some((_, text)) = other.as_string() =>
        {
            match text.as_bytes() {
                [letter] => *letter == man.char() as u8,
                _ => words::parse_role(text) == Some(man.role),
            }
        }
        _ if let (Some(a), Some(b)) = (a.as_text(), b.as_text()) => {
            let is_colour = |text| matches!(text, "white" | "black");
            a.len() == b.len()
                && (a == b || (is_colour(a) || is_colour(b)) && a.eq_ignore_ascii_case(b))
        }
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::Move(a), Value::Move(b)) => (a.played, a.colour) == (b.played, b.colour),
        (Value::Move(san), other) | (other, Value::Move(san)) => {
            other.as_moves().is_some_and(|text| is_move(san, &text))
        }
        (Value::List(a), Value::List(b)) => a.is_like(b, equal),
        (Value::Map(a), Value::Map(b)) => a.is_like(b, equal),
        (Value::Game(_), Value::Game(_)) | (Value::Position(_), Value::Position(_)) => {
            matches!((Key::identity(a), Key::identity(b)), (Ok(a), Ok(b)) if a == b)
        }
        (Value::Picture(_), _) | (_, Value::Picture(_)) => a.to_text().ok() == b.to_text().ok(),
        _ => matches!((a.as_number(), b.as_number()), (Some(Ok(a)), Some(Ok(b))) if a == b),
    }
}

/// Whether `text` spells this move, with no sign that is untrue of it.
#[inline]
pub fn is_move(san: &San, text: &str) -> bool {
    MovePattern::may_spell(text, san.played)
        && MovePattern::exact(text).is_some_and(|own| own.fits(san))
}

/// Whether, among values of which this is true, it is equal only to those with its own key.
pub(super) fn is_strict(value: &Value) -> bool {
    match value {
        Value::Bool(_) | Value::Square(_) | Value::Man(_) | Value::Colour(_) => true,
        _ if let Some((TextKind::Ascii | TextKind::Unicode, text)) = value.as_string() => {
            Number::parse(text).is_none_or(|number| number.is_ok_and(|n| n.to_string() == text))
                && words::parse_colour(text).is_none()
                && words::parse_role(text).is_none()
        }
        Value::List(List::Few(_)) => true,
        Value::List(list @ List::Items(_)) => {
            list.try_each(|item| is_strict(item).then_some(()).ok_or(())).is_ok()
        }
        Value::Map(map) => map.values().all(is_strict),
        _ => value.is_number(),
    }
}

impl Value {
    /// Whether nothing at all can tell the two apart. It is for values that hold no game.
    pub fn is_identical(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::Text(own, a), Value::Text(other, b)) => own == other && a == b,
            (Value::Word(a), Value::Word(b)) => a == b,
            (Value::Move(a), Value::Move(b)) => a == b,
            (Value::List(List::Items(a)), Value::List(List::Items(b))) if Arc::ptr_eq(a, b) => true,
            (Value::List(a), Value::List(b)) => a.is_like(b, Value::is_identical),
            (Value::Map(a), Value::Map(b)) => a.is_identical(b),
            (Value::Opaque(a), Value::Opaque(b)) => std::sync::Arc::ptr_eq(a, b),
            _ => discriminant(self) == discriminant(other) && is_same(self, other),
        }
    }
}
