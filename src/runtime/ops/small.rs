//! The operators on values that take no room, where the result takes none and cannot fail.

use crate::base::{Fraction, Number, number};
use crate::chess::Bitboard;
use crate::runtime::value::{List, Value};
use crate::syntax::ast::Operator;

#[inline(always)]
pub fn small(operator: Operator, a: &Value, b: &Value) -> Option<Number> {
    if let (&Value::Int(a), &Value::Int(b)) = (a, b) {
        return match operator {
            Operator::Plus => a.checked_add(b),
            Operator::Minus => a.checked_sub(b),
            Operator::Times => a.checked_mul(b),
            Operator::Over => return Fraction::from(a).over(b.into()),
            Operator::FloorOver => number::floor_divide(a, b),
            Operator::Modulo => number::modulo(a, b),
            Operator::Power => return Fraction::from(a).power(b),
            _ => None,
        }
        .map(Number::Small);
    }
    if let (Operator::Power, &Value::Fraction(base), &Value::Int(exponent)) = (operator, a, b) {
        return base.power(exponent);
    }
    if let (Some(a), Some(b)) = (a.as_fraction(), b.as_fraction()) {
        return match operator {
            Operator::Plus => a.plus(b),
            Operator::Minus => a.minus(b),
            Operator::Times => a.times(b),
            Operator::Over => a.over(b),
            _ => None,
        };
    }
    let (is_float, a, b) = (matches!(a, Value::Float(_)), a.as_float()?, b.as_float()?);
    let float = match operator {
        Operator::Plus => a + b,
        Operator::Minus => a - b,
        Operator::Times => a * b,
        Operator::Over => a / b,
        Operator::Power if is_float => number::float_power(a, b),
        _ => return None,
    };
    float.is_finite().then_some(Number::Float(float))
}

/// The squares of the first list that are in the second, or those that are not.
#[inline(always)]
pub fn squares(operator: Operator, a: &Value, b: &Value) -> Option<Bitboard> {
    let (Value::List(List::Squares(a)), Value::List(b)) = (a, b) else { return None };
    let add = |all: Bitboard, item: &Value| {
        if let Value::Square(square) = item { Some(all.with(*square)) } else { None }
    };
    let b = || match b {
        List::Squares(squares) => Some(*squares),
        _ => b.as_values().filter(|all| all.len() <= 64)?.iter().try_fold(Bitboard::EMPTY, add),
    };
    match operator {
        Operator::Intersect => Some(*a & b()?),
        Operator::Minus => Some(a.without(b()?)),
        _ => None,
    }
}
