//! Lists: of any values, of a range or a few numbers, or of squares. A script cannot tell them apart.

use std::collections::VecDeque;
use std::fmt;
use std::ops::Range;

use triomphe::Arc;

use super::key::LazyIndex;
use super::{Few, SizeBudget, Value, equal};
use crate::base::{Number, Result, interrupt};
use crate::chess::Bitboard;

#[derive(Clone, Debug)]
pub enum List {
    Items(Arc<Items>),
    /// The first and the last, which may be the lower.
    Range(Arc<(Number, Number)>),
    Squares(Bitboard),
    /// Such as a point, which is so often made only to be looked up.
    Few(Few),
}

#[derive(Clone, Debug, Default)]
pub struct Items {
    values: VecDeque<Value>,
    size: SizeBudget,
    index: LazyIndex,
}

const ONE: Number = Number::Small(1);

impl Items {
    #[inline(always)]
    fn push_copy(&mut self, value: &Value) -> Result<()> {
        let held;
        let value = if value.as_view().is_some() {
            held = value.clone().held();
            &held
        } else {
            value
        };
        self.size.add(value)?;
        self.index.add(value);
        self.values.push_back_mut(Value::None).set_copy(value);
        Ok(())
    }
}

/// Most items own nothing, and are spared a call each.
impl Drop for Items {
    fn drop(&mut self) {
        self.values.iter_mut().filter(|item| !item.owns_nothing()).for_each(Value::clear);
        self.values.drain(..).for_each(std::mem::forget);
    }
}

impl Default for List {
    fn default() -> List {
        List::Squares(Bitboard::EMPTY)
    }
}

impl List {
    pub fn gather(values: impl IntoIterator<Item = Result<Value>>) -> Result<List> {
        let values = values.into_iter();
        let room = Vec::with_capacity(values.size_hint().0.min(1 << 16));
        let (mut kept, mut size) = (room, SizeBudget::default());
        for value in values {
            let value = value?.held();
            size.add(&value)?;
            kept.push(value);
        }
        Ok(List::Items(Arc::new(Items { values: kept.into(), size, index: LazyIndex::default() })))
    }

    /// The same for values that stay where they are.
    #[inline]
    pub fn copied<'v>(values: impl ExactSizeIterator<Item = &'v Value> + Clone) -> Result<List> {
        if let Some(few) = Few::of(values.clone()) {
            return Ok(List::Few(few));
        }
        if values.clone().any(|value| value.as_view().is_some()) {
            return List::gather(values.cloned().map(Ok));
        }
        let mut size = SizeBudget::default();
        values.clone().try_for_each(|value| size.add(value))?;
        let mut copies = Vec::from_iter(std::iter::repeat_with(|| Value::None).take(values.len()));
        copies.iter_mut().zip(values).for_each(|(copy, value)| copy.set_copy(value));
        Ok(List::Items(Arc::new(Items {
            values: copies.into(),
            size,
            index: LazyIndex::default(),
        })))
    }

    pub fn with_capacity(capacity: usize) -> List {
        List::Items(Arc::new(Items {
            values: VecDeque::with_capacity(capacity),
            size: SizeBudget::default(),
            index: LazyIndex::default(),
        }))
    }

    /// A list of moves, words or the like, which can come near no limit.
    pub fn of_small(values: impl IntoIterator<Item = impl Into<Value>>) -> List {
        let values = VecDeque::from(Vec::from_iter(values.into_iter().map(Into::into)));
        let size = SizeBudget { bytes: values.len() * size_of::<Value>(), depth: 1 };
        List::Items(Arc::new(Items { values, size, index: LazyIndex::default() }))
    }

    pub fn pair(first: &Value, second: &Value) -> Result<Value> {
        List::copied([first, second].into_iter()).map(Value::from)
    }

    /// The whole numbers from `first` to `last`, none of which is made before it is needed.
    pub fn range(first: Number, last: Number) -> List {
        List::Range(Arc::new((first, last)))
    }

    /// The items, if they are stored one by one.
    #[inline(always)]
    pub fn as_items(&self) -> Option<&VecDeque<Value>> {
        if let List::Items(items) = self { Some(&items.values) } else { None }
    }

    /// The first and last of a range that is not empty.
    pub fn bounds(&self) -> Option<(Number, Number)> {
        let List::Range(range) = self else { return None };
        (range.0 <= range.1).then(|| (range.0.clone(), range.1.clone()))
    }

    #[inline]
    pub fn len(&self) -> Number {
        match self {
            List::Items(items) => items.values.len().into(),
            List::Squares(squares) => squares.count().into(),
            List::Few(few) => few.count().into(),
            List::Range(range) => {
                let length = range.1.minus(&range.0).and_then(|span| span.plus(&ONE));
                length.unwrap_or_else(|_| range.1.clone()).max(Number::Small(0))
            }
        }
    }

    /// The same as a value.
    #[inline(always)]
    pub fn length(&self) -> Value {
        match self {
            List::Items(items) => items.values.len().into(),
            List::Squares(squares) => squares.count().into(),
            List::Few(few) => few.count().into(),
            List::Range(_) => self.len().into(),
        }
    }

    /// The length, or as much as can be counted.
    #[inline(always)]
    pub fn count(&self) -> usize {
        if let List::Items(items) = self {
            return items.values.len();
        }
        if let Number::Small(length) = self.len() { length as usize } else { usize::MAX }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        match self {
            List::Items(items) => items.values.is_empty(),
            List::Squares(squares) => squares.is_empty(),
            List::Few(_) => false,
            List::Range(range) => range.0 > range.1,
        }
    }

    /// The item at a whole `index`, counted from 0.
    #[inline]
    pub fn get(&self, index: &Number) -> Option<Value> {
        match (self, index) {
            (_, Number::Small(index)) => self.nth(usize::try_from(*index).ok()?),
            (List::Range(range), _) if !index.is_negative() => {
                range.0.plus(index).ok().filter(|item| *item <= range.1).map(Value::from)
            }
            _ => None,
        }
    }

    #[inline(always)]
    pub fn nth(&self, index: usize) -> Option<Value> {
        match self {
            List::Items(items) => items.values.get(index).cloned(),
            List::Few(few) => few.get(index).map(Value::Int),
            List::Squares(squares) => squares.into_iter().nth(index).map(Value::Square),
            List::Range(range) => {
                range.0.plus(&index.into()).ok().filter(|item| *item <= range.1).map(Value::from)
            }
        }
    }

    #[inline]
    pub fn iter(&self) -> ListIter {
        self.clone().into_iter()
    }

    /// Whether an item equals `wanted`. A long list that is asked often is hashed.
    pub fn contains(&self, wanted: &Value) -> bool {
        match (self, wanted) {
            (List::Squares(squares), Value::Square(square)) => squares.contains(*square),
            (List::Items(items), _) => items.index.contains(&items.values, wanted),
            (List::Range(range), _) => {
                wanted.to_whole().is_ok_and(|n| range.0 <= n && n <= range.1)
            }
            (List::Squares(_) | List::Few(_), _) => self.iter().any(|item| equal(&item, wanted)),
        }
    }

    pub(super) fn size(&self) -> SizeBudget {
        match self {
            List::Items(items) => items.size,
            List::Squares(_) | List::Few(_) => SizeBudget { bytes: 0, depth: 1 },
            // A range takes no room, but whatever walks all of one makes something as large.
            List::Range(range) => {
                let each = SizeBudget::flat(range.1.heap_bytes());
                SizeBudget { bytes: self.count().saturating_mul(each.bytes), ..each }
            }
        }
    }

    /// Fails if these lists, joined, could not be held item by item.
    pub fn ensure_joinable<'a>(lists: impl IntoIterator<Item = &'a List>) -> Result<()> {
        let mut size = SizeBudget::default();
        lists.into_iter().try_for_each(|list| size.merge(list.size()))
    }

    /// The items, to be changed. They are copied only if someone else holds them.
    #[inline(always)]
    fn items_mut(&mut self) -> Result<&mut Items> {
        match self {
            List::Items(items) => Ok(Arc::make_mut(items)),
            _ => self.spell_out(),
        }
    }

    #[cold]
    fn spell_out(&mut self) -> Result<&mut Items> {
        List::ensure_joinable([&*self])?;
        *self = List::gather(self.iter().map(|item| interrupt::check().map(|()| item)))?;
        self.items_mut()
    }

    #[inline(always)]
    pub fn push(&mut self, value: &Value) -> Result<()> {
        self.items_mut()?.push_copy(value)
    }

    /// Adds another list's items at the back.
    pub fn extend(&mut self, back: &List) -> Result<()> {
        self.size().merge(back.size())?;
        self.items_mut()?.values.reserve(back.count());
        match back.as_items() {
            Some(items) => items.iter().try_for_each(|item| self.push(item)),
            None => back.iter().try_for_each(|item| self.push(&item)),
        }
    }

    /// Adds another list's items at the front.
    pub fn prepend(&mut self, front: &List) -> Result<()> {
        self.extend(front)?;
        self.items_mut().map(|items| items.values.rotate_right(front.count()))
    }

    /// The items at these places, which the list has. One that nobody else holds is cut in place.
    pub fn keep(&mut self, places: Range<usize>) -> Result<()> {
        if let List::Items(items) = self
            && let Some(Items { values, size, index }) = Arc::get_mut(items)
        {
            let mut forget =
                |gone: Value| size.bytes = size.bytes.saturating_sub(SizeBudget::of(&gone).bytes);
            values.drain(places.end..).for_each(&mut forget);
            values.drain(..places.start).for_each(forget);
            index.clear();
            return Ok(());
        }
        *self = match &*self {
            List::Range(range) => {
                let last = range.0.plus(&places.end.into())?.minus(&ONE)?;
                List::range(range.0.plus(&places.start.into())?, last)
            }
            List::Items(items) => List::copied(items.values.range(places))?,
            _ => List::gather(places.filter_map(|place| self.nth(place)).map(Ok))?,
        };
        Ok(())
    }

    /// The item at `index`, if it can be overwritten with one as small and nothing else done.
    #[inline(always)]
    pub fn plain_item_mut(&mut self, index: i64) -> Option<&mut Value> {
        let List::Items(items) = self else { return None };
        let items = Arc::get_mut(items).filter(|items| items.index.is_unused())?;
        items.values.get_mut(usize::try_from(index).ok()?)
    }

    /// Changes the item at a place that the list has.
    #[inline]
    pub fn update(
        &mut self,
        place: usize,
        change: impl FnOnce(&mut Value) -> Result<()>,
    ) -> Result<()> {
        let items = self.items_mut()?;
        items.index.clear();
        let Some(item) = items.values.get_mut(place) else { return Ok(()) };
        let old = SizeBudget::of(item);
        change(item)?;
        let new = SizeBudget::of(item);
        items
            .size
            .exchange(old, new, items.values.iter())
            .inspect_err(|_| items.values[place].clear())
    }
}

pub struct ListIter {
    list: List,
    next: usize,
}

impl IntoIterator for List {
    type Item = Value;
    type IntoIter = ListIter;

    #[inline]
    fn into_iter(self) -> ListIter {
        ListIter { list: self, next: 0 }
    }
}

impl ListIter {
    /// The list, if none of it has been taken.
    pub fn whole(&self) -> Option<&List> {
        (self.next == 0).then_some(&self.list)
    }
}

impl Iterator for ListIter {
    type Item = Value;

    #[inline(always)]
    fn next(&mut self) -> Option<Value> {
        self.next += 1;
        match &mut self.list {
            List::Squares(squares) => squares.pop_front().map(Value::Square),
            list => list.nth(self.next - 1),
        }
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let taken = if let List::Squares(_) = self.list { 0 } else { self.next };
        (self.list.count().saturating_sub(taken), None)
    }
}

impl fmt::Display for List {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("[")?;
        // Ctrl-C cuts a long list short, and `Value::to_text` then throws the text away.
        for (index, item) in self.iter().take_while(|_| interrupt::check().is_ok()).enumerate() {
            write!(f, "{}{item}", if index == 0 { "" } else { ", " })?;
        }
        f.write_str("]")
    }
}
