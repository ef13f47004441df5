//! Writing a value over another, which is most of what the machine does.

use std::mem::take;

use super::{List, Value};
use crate::base::Number;

impl Value {
    #[inline(always)]
    pub fn owns_nothing(&self) -> bool {
        use Value::*;
        matches!(
            self,
            None | Missing
                | Bool(_)
                | Int(_)
                | Fraction(_)
                | Float(_)
                | Square(_)
                | Man(_)
                | Colour(_)
                | Move(_)
        )
    }

    /// Assignment, without a call to drop what has nothing to drop.
    #[inline(always)]
    pub fn set(&mut self, value: Value) {
        self.set_with(|| value);
    }

    /// The same for a value that is made where it is to lie. To make it elsewhere and move it
    /// would read at one go what was just written in pieces, which stalls the processor.
    #[inline(always)]
    pub fn set_with(&mut self, make: impl FnOnce() -> Value) {
        self.release();
        std::mem::forget(std::mem::replace(self, make()));
    }

    #[inline(always)]
    pub fn set_int(&mut self, n: i64) {
        match self {
            Value::Int(old) => *old = n,
            _ => self.set_with(|| Value::Int(n)),
        }
    }

    /// The same with a copy, which for that reason is made piece by piece.
    #[inline(always)]
    pub fn set_copy(&mut self, value: &Value) {
        match *value {
            Value::Int(n) => self.set_with(|| Value::Int(n)),
            Value::Bool(truth) => self.set_with(|| Value::Bool(truth)),
            Value::Float(float) => self.set_with(|| Value::Float(float)),
            Value::Text(kind, ref text) => self.set_with(|| Value::Text(kind, text.clone())),
            _ => self.set_other_copy(value),
        }
    }

    #[inline(never)]
    fn set_other_copy(&mut self, value: &Value) {
        match value {
            Value::None => self.set_with(|| Value::None),
            &Value::Fraction(fraction) => self.set_with(|| Value::Fraction(fraction)),
            &Value::Square(square) => self.set_with(|| Value::Square(square)),
            &Value::Man(man) => self.set_with(|| Value::Man(man)),
            &Value::List(List::Squares(squares)) => self.set_with(|| squares.into()),
            &Value::List(List::Few(few)) => self.set_with(|| List::Few(few).into()),
            Value::List(List::Items(items)) => self.set_with(|| List::Items(items.clone()).into()),
            Value::Map(map) => self.set_with(|| map.clone().into()),
            _ => self.set(value.clone()),
        }
    }

    /// A copy that is fit to be kept for long.
    #[inline(always)]
    pub fn set_held(&mut self, value: &Value) {
        if value.as_view().is_some() {
            self.set(value.clone().held())
        } else {
            self.set_copy(value)
        }
    }

    /// The same with what `from` gives up, which spares counting its owners up and down.
    #[inline(always)]
    pub fn set_moved(&mut self, from: &mut Value) {
        if !matches!(
            from,
            Value::List(List::Items(_)) | Value::Map(_) | Value::Game(_) | Value::Position(_)
        ) {
            self.set_copy(from);
            return from.release();
        }
        match take(from) {
            Value::List(List::Items(items)) => self.set_with(|| List::Items(items).into()),
            Value::Map(map) => self.set_with(|| map.into()),
            game => self.set(game),
        }
    }

    #[inline(always)]
    pub fn set_number(&mut self, number: Number) {
        match number {
            Number::Small(n) => self.set_with(|| Value::Int(n)),
            Number::Fraction(fraction) => self.set_with(|| Value::Fraction(fraction)),
            Number::Float(float) => self.set_with(|| Value::Float(float)),
            Number::Big(ratio) => self.set_with(|| Value::Big(ratio)),
        }
    }

    /// Lets go of what it owns, if anything.
    #[inline(always)]
    pub fn release(&mut self) {
        if !self.owns_nothing() {
            self.clear();
        }
    }

    #[inline(never)]
    pub fn clear(&mut self) {
        match self {
            Value::Text(_, text) => drop(take(text)),
            Value::List(List::Squares(_) | List::Few(_)) => {}
            _ => *self = Value::None,
        }
        std::mem::forget(take(self));
    }
}
