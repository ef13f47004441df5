//! The room for a list's items. Whole numbers, truths or letters that keep to themselves are packed.

use std::mem::ManuallyDrop;
use std::ops::Range;

use super::queue::Queue;
use super::slot::{copies, drop_all};
use super::{Value, Word, equal};

#[derive(Clone, Debug)]
pub enum Cells {
    Ints(Queue<i64>),
    Truths(Queue<bool>),
    Letters(Queue<u8>),
    Values(Queue<Value>),
}

/// The same code for each kind of cell. With `same`, it gives a queue of that kind.
macro_rules! each {
    (same $cells:expr, $queue:ident => $body:expr) => {
        match $cells {
            Cells::Ints($queue) => Cells::Ints($body),
            Cells::Truths($queue) => Cells::Truths($body),
            Cells::Letters($queue) => Cells::Letters($body),
            Cells::Values($queue) => Cells::Values($body),
        }
    };
    ($cells:expr, $queue:ident => $body:expr) => {
        match $cells {
            Cells::Ints($queue) => $body,
            Cells::Truths($queue) => $body,
            Cells::Letters($queue) => $body,
            Cells::Values($queue) => $body,
        }
    };
}

trait Packable: Clone {
    /// Shows it as the value that it stands for.
    fn with<T>(&self, look: impl FnOnce(&Value) -> T) -> T;

    #[inline(always)]
    fn copies<'c>(cells: impl Iterator<Item = &'c Self>, room: usize) -> Vec<Self>
    where
        Self: 'c,
    {
        let mut copies = Vec::with_capacity(room);
        copies.extend(cells.cloned());
        copies
    }
}

impl Packable for i64 {
    #[inline(always)]
    fn with<T>(&self, look: impl FnOnce(&Value) -> T) -> T {
        look(&ManuallyDrop::new(Value::Int(*self)))
    }
}

impl Packable for bool {
    #[inline(always)]
    fn with<T>(&self, look: impl FnOnce(&Value) -> T) -> T {
        look(&ManuallyDrop::new(Value::Bool(*self)))
    }
}

impl Packable for u8 {
    #[inline(always)]
    fn with<T>(&self, look: impl FnOnce(&Value) -> T) -> T {
        look(&ManuallyDrop::new(Value::Word(Word::letter(*self))))
    }
}

impl Packable for Value {
    #[inline(always)]
    fn with<T>(&self, look: impl FnOnce(&Value) -> T) -> T {
        look(self)
    }

    #[inline(always)]
    fn copies<'c>(values: impl Iterator<Item = &'c Value>, room: usize) -> Vec<Value> {
        copies(values, room)
    }
}

#[inline(always)]
fn letter(value: &Value) -> Option<u8> {
    match value {
        Value::Word(word) if word.len() == 1 => Some(word.initial()),
        _ => None,
    }
}

impl Drop for Cells {
    #[inline]
    fn drop(&mut self) {
        if let Cells::Values(values) = self {
            drop_all(values.back());
        }
    }
}

impl Cells {
    /// Empty, and of the tightest kind that these values fit.
    #[inline(always)]
    pub fn fit_for<'v>(mut values: impl Iterator<Item = &'v Value>, capacity: usize) -> Cells {
        match values.next() {
            Some(Value::Int(_)) if values.all(|value| matches!(value, Value::Int(_))) => {
                Cells::Ints(Vec::with_capacity(capacity).into())
            }
            Some(Value::Bool(_)) if values.all(|value| matches!(value, Value::Bool(_))) => {
                Cells::Truths(Vec::with_capacity(capacity).into())
            }
            Some(first)
                if letter(first).is_some() && values.all(|value| letter(value).is_some()) =>
            {
                Cells::Letters(Vec::with_capacity(capacity).into())
            }
            _ => Cells::Values(Vec::with_capacity(capacity).into()),
        }
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        each!(self, cells => cells.len())
    }

    /// What `look` makes of the item at this place, if there is one.
    #[inline(always)]
    pub fn with<T>(&self, place: usize, look: impl FnOnce(&Value) -> T) -> Option<T> {
        each!(self, cells => cells.get(place).map(#[inline(always)] |cell| cell.with(look)))
    }

    #[inline(always)]
    pub fn try_each<E>(&self, mut look: impl FnMut(&Value) -> Result<(), E>) -> Result<(), E> {
        each!(self, cells => cells.iter().try_for_each(#[inline(always)] |cell| cell.with(#[inline(always)] |item| look(item))))
    }

    pub fn each(&self, mut look: impl FnMut(&Value)) {
        each!(self, cells => cells.iter().for_each(|cell| cell.with(&mut look)))
    }

    /// Whether an item equals `wanted`.
    #[inline(always)]
    pub fn contains(&self, wanted: &Value) -> bool {
        match (self, wanted) {
            (Cells::Ints(ints), &Value::Int(n)) => has(ints, n),
            (Cells::Letters(letters), _) if let Some(wanted) = letter(wanted) => {
                has(letters, wanted)
            }
            _ => self
                .try_each(
                    #[inline(always)]
                    |item| if equal(item, wanted) { Err(()) } else { Ok(()) },
                )
                .is_err(),
        }
    }

    /// Whether both are packed alike, and then whether they hold the same.
    #[inline]
    pub fn packed_eq(&self, other: &Cells) -> Option<bool> {
        match (self, other) {
            (Cells::Ints(a), Cells::Ints(b)) => Some(**a == **b),
            (Cells::Truths(a), Cells::Truths(b)) => Some(**a == **b),
            (Cells::Letters(a), Cells::Letters(b)) => Some(**a == **b),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn push(&mut self, value: &Value) {
        match (&mut *self, value) {
            (Cells::Ints(ints), &Value::Int(n)) => ints.back().push(n),
            (Cells::Truths(truths), &Value::Bool(truth)) => truths.back().push(truth),
            (Cells::Letters(letters), _) if let Some(new) = letter(value) => {
                letters.back().push(new)
            }
            (Cells::Values(values), _) if values.has_room() => {
                values.back().push_mut(Value::None).set_copy(value)
            }
            _ => self.push_other_kind(value),
        }
    }

    #[inline(never)]
    fn push_other_kind(&mut self, value: &Value) {
        match self.len() {
            0 => *self = Cells::fit_for([value].into_iter(), 4),
            _ => _ = self.unpacked(),
        }
        self.push(value);
    }

    /// Overwrites an item with one of just the same size. False if there is more to it than that.
    #[inline(always)]
    pub fn overwrite(&mut self, place: usize, value: &Value) -> bool {
        match (self, value) {
            (Cells::Ints(ints), &Value::Int(n)) => ints.get_mut(place).map(|old| *old = n),
            (Cells::Truths(truths), &Value::Bool(new)) => {
                truths.get_mut(place).map(|old| *old = new)
            }
            (Cells::Values(values), _) if value.owns_nothing() => values
                .get_mut(place)
                .filter(|old| old.owns_nothing())
                .map(|old| old.set_copy(value)),
            (Cells::Letters(letters), _) => {
                letters.get_mut(place).zip(letter(value)).map(|(old, new)| *old = new)
            }
            _ => None,
        }
        .is_some()
    }

    pub fn append(&mut self, back: &Cells) {
        match (&mut *self, back) {
            (Cells::Ints(ints), Cells::Ints(more)) => ints.back().extend_from_slice(more),
            (Cells::Truths(truths), Cells::Truths(more)) => truths.back().extend_from_slice(more),
            (Cells::Letters(letters), Cells::Letters(more)) => {
                letters.back().extend_from_slice(more)
            }
            _ => back.each(|value| self.push(value)),
        }
    }

    /// A copy of some of them, with room for more.
    #[inline]
    pub fn copy(&self, places: Range<usize>, spare: usize) -> Cells {
        let room = places.len() + spare;
        each!(same self, cells => Packable::copies(cells[places].iter(), room).into())
    }

    /// Copies of those at these places.
    pub fn pick(&self, places: impl Iterator<Item = usize>) -> Cells {
        each!(same self, cells => {
            let (cells, room) = (&**cells, places.size_hint().0);
            Packable::copies(places.map(|place| &cells[place]), room).into()
        })
    }

    /// Drops all but these, after showing each that goes to `gone`.
    #[inline]
    pub fn cut(&mut self, places: Range<usize>, mut gone: impl FnMut(&Value)) {
        each!(self, cells => {
            cells[..places.start].iter().chain(&cells[places.end..]).for_each(|cell| cell.with(&mut gone));
            cells.keep(places)
        })
    }

    pub fn rotate_right(&mut self, count: usize) {
        each!(self, cells => cells.rotate_right(count))
    }

    /// Makes them values, one and all.
    #[inline]
    pub fn unpacked(&mut self) -> &mut Queue<Value> {
        match self {
            Cells::Values(values) => values,
            _ => self.unpack(),
        }
    }

    #[cold]
    fn unpack(&mut self) -> &mut Queue<Value> {
        let mut values = Vec::with_capacity(each!(&mut *self, cells => cells.back().capacity()));
        self.each(|item| values.push_mut(Value::None).set_copy(item));
        *self = Cells::Values(values.into());
        self.unpacked()
    }
}

/// A run at a time, since where a search would stop cannot be foreseen.
#[inline(always)]
fn has<T: Copy + Eq>(cells: &[T], wanted: T) -> bool {
    let is_in = |run: &[T]| run.iter().fold(false, |any, &cell| any | (cell == wanted));
    let (runs, rest) = cells.as_chunks::<8>();
    runs.iter().any(|run| is_in(run)) || is_in(rest)
}
