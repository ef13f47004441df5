//! Writing a value over another, which is most of what the machine does.
//!
//! A value is made where it is to lie. To make it elsewhere and move it would read at one go what
//! was just written in pieces, which stalls the processor.

use std::mem::take;

use super::{List, Value};
use crate::base::Number;

/// `slot = value.clone()`, piece by piece. The value is read before the slot is named, so both may
/// be in one place.
macro_rules! copy_value {
    ($slot:expr, $value:expr) => {
        match $value {
            &Value::Int(n) => $slot.set_int(n),
            Value::Word(word) => {
                let word = word.copy();
                $slot.set_with(|| Value::Word(word))
            }
            &Value::Bool(truth) => $slot.set_with(|| Value::Bool(truth)),
            &Value::Float(float) => $slot.set_with(|| Value::Float(float)),
            &Value::Fraction(fraction) => $slot.set_with(|| Value::Fraction(fraction)),
            &Value::Square(square) => $slot.set_with(|| Value::Square(square)),
            &Value::Man(man) => $slot.set_with(|| Value::Man(man)),
            &Value::Colour(colour) => $slot.set_with(|| Value::Colour(colour)),
            Value::None => $slot.set_with(|| Value::None),
            Value::List(List::Items(items)) => {
                let items = items.clone();
                $slot.set_with(|| Value::List(List::Items(items)))
            }
            &Value::List(List::Few(few)) => $slot.set_with(|| Value::List(List::Few(few))),
            &Value::List(List::Squares(squares)) => $slot.set_with(|| squares.into()),
            &Value::List(List::Span(std::ops::Range { start, end })) => {
                $slot.set_with(|| Value::List(List::Span(start..end)))
            }
            Value::Map(map) => {
                let map = map.clone();
                $slot.set_with(|| Value::Map(map))
            }
            Value::Text(kind, text) => {
                let (kind, text) = (*kind, text.clone());
                $slot.set_with(|| Value::Text(kind, text))
            }
            other => {
                let other = other.clone();
                $slot.set(other)
            }
        }
    };
}
pub(crate) use copy_value;

/// In a vector with room for so many.
#[inline(always)]
pub(super) fn copies<'v>(values: impl Iterator<Item = &'v Value>, room: usize) -> Vec<Value> {
    let mut copies = Vec::with_capacity(room);
    for value in values {
        copies.push_mut(Value::None).set_copy(value);
    }
    copies
}

/// Most values own nothing, and are spared a call each.
#[inline(always)]
pub(super) fn drop_all(values: &mut Vec<Value>) {
    values.iter_mut().for_each(Value::release);
    (0..values.len()).for_each(|_| std::mem::forget(values.pop()));
}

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
                | Word(_)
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

    #[inline(always)]
    pub fn set_with(&mut self, make: impl FnOnce() -> Value) {
        self.release();
        std::mem::forget(std::mem::replace(self, make()));
    }

    /// The same, unless there is something to drop first.
    #[inline(always)]
    pub fn try_set(&mut self, make: impl FnOnce() -> Value) -> Option<()> {
        self.owns_nothing().then(|| std::mem::forget(std::mem::replace(self, make())))
    }

    #[inline(always)]
    pub fn set_int(&mut self, n: i64) {
        self.set_with(|| Value::Int(n));
    }

    #[inline(always)]
    pub fn set_number(&mut self, number: Number) {
        match number {
            Number::Small(n) => self.set_int(n),
            Number::Fraction(fraction) => self.set_with(|| Value::Fraction(fraction)),
            Number::Float(float) => self.set_with(|| Value::Float(float)),
            Number::Big(ratio) => self.set_with(|| Value::Big(ratio)),
        }
    }

    #[inline(always)]
    pub fn set_copy(&mut self, value: &Value) {
        #[inline(never)]
        fn any(slot: &mut Value, value: &Value) {
            copy_value!(slot, value)
        }
        match *value {
            Value::Int(n) => self.set_int(n),
            Value::Bool(truth) => self.set_with(|| Value::Bool(truth)),
            Value::Word(ref word) => self.set_with(|| Value::Word(word.copy())),
            _ => any(self, value),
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

    /// What `from` gives up, which spares counting its owners up and down.
    #[inline(always)]
    pub fn set_moved(&mut self, from: &mut Value) {
        #[inline(never)]
        fn owner(slot: &mut Value, from: &mut Value) {
            slot.release();
            macro_rules! moved {
                ($pattern:pat => $value:expr) => {
                    match take(from) {
                        $pattern => slot.set_with(|| $value),
                        other => std::mem::forget(other),
                    }
                };
            }
            match from {
                Value::List(List::Items(_)) => {
                    moved!(Value::List(List::Items(items)) => List::Items(items).into())
                }
                Value::Map(_) => moved!(Value::Map(map) => map.into()),
                Value::Text(..) => moved!(Value::Text(kind, text) => Value::Text(kind, text)),
                Value::List(List::Squares(_) | List::Few(_) | List::Span(_)) => {
                    slot.set_copy(from);
                    std::mem::forget(take(from));
                }
                _ => slot.set(take(from)),
            }
        }
        if from.owns_nothing() { self.set_copy(from) } else { owner(self, from) }
    }

    /// The same for a slot that is to keep the value for long.
    #[inline(always)]
    pub fn keep_moved(&mut self, from: &mut Value) {
        if from.as_view().is_some() { self.set(take(from).held()) } else { self.set_moved(from) }
    }

    /// The same for a list.
    #[inline(always)]
    pub fn set_list(&mut self, list: &mut List) {
        match take(list) {
            List::Items(items) => self.set_with(|| List::Items(items).into()),
            List::Squares(squares) => self.set_with(|| squares.into()),
            other => self.set(other.into()),
        }
    }

    /// Whether both hold the very same list, map or text.
    pub fn shares(&self, other: &Value) -> bool {
        match (self, other) {
            (Value::List(List::Items(a)), Value::List(List::Items(b))) => {
                triomphe::Arc::ptr_eq(a, b)
            }
            (Value::Map(a), Value::Map(b)) => a.shares(b),
            (Value::Text(own, a), Value::Text(other, b)) => {
                own == other && std::ptr::eq(a.as_str(), b.as_str())
            }
            _ => false,
        }
    }

    /// Lets go of what it owns, if anything.
    #[inline(always)]
    pub fn release(&mut self) {
        if !self.owns_nothing() {
            std::hint::cold_path();
            self.clear();
        }
    }

    /// The last owner of a list or a map frees it without the cost of an atomic count.
    #[inline(never)]
    pub fn clear(&mut self) {
        macro_rules! taken {
            ($pattern:pat => $drop:expr) => {
                match take(self) {
                    $pattern => $drop,
                    other => std::mem::forget(other),
                }
            };
        }
        match self {
            Value::List(List::Squares(_) | List::Few(_) | List::Span(_)) => {
                std::mem::forget(take(self))
            }
            Value::List(List::Items(_)) => {
                taken!(Value::List(List::Items(items)) => drop(triomphe::Arc::try_unique(items)))
            }
            Value::Map(_) => taken!(Value::Map(map) => map.release()),
            _ => *self = Value::None,
        }
    }
}
