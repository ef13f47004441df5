//! Lists: of any values, of a range or a few numbers, or of squares. A script cannot tell them apart.

use std::fmt;
use std::ops::Range;

use triomphe::Arc;

use super::cells::Cells;
use super::{Few, Items, SizeBudget, TextKind, Value, equal};
use crate::base::{Number, Result, interrupt};
use crate::chess::Bitboard;
use crate::notation::tag_value::{Date, Round};

#[derive(Clone, Debug)]
pub enum List {
    Items(Arc<Items>),
    Span(Range<i64>),
    /// The first and the last of any other range. The last may be the lower.
    Range(Arc<(Number, Number)>),
    Squares(Bitboard),
    /// Such as a point, which is so often made only to be looked up.
    Few(Few),
}

const ONE: Number = Number::Small(1);

impl Default for List {
    fn default() -> List {
        List::Squares(Bitboard::EMPTY)
    }
}

impl From<Items> for List {
    #[inline(always)]
    fn from(items: Items) -> List {
        if items.is_empty() { List::default() } else { List::Items(Arc::new(items)) }
    }
}

impl List {
    /// So few items are sooner copied than streamed.
    pub const SHORT: usize = 64;

    pub fn gather(values: impl IntoIterator<Item = Result<Value>>) -> Result<List> {
        let mut values = values.into_iter();
        let room = values.size_hint().0.clamp(4, 1 << 16);
        let Some(mut first) = values.next().transpose()? else { return Ok(List::default()) };
        let mut items = Items::fit_for([&first].into_iter(), room);
        items.push_moved(&mut first)?;
        values.try_for_each(|value| items.push_moved(&mut value?)).map(|()| items.into())
    }

    /// The same for values that stay where they are.
    #[inline(always)]
    pub fn copied<'v>(values: impl ExactSizeIterator<Item = &'v Value> + Clone) -> Result<List> {
        if let Some(few) = Few::of(values.clone()) {
            return Ok(List::Few(few));
        }
        let mut items = Items::fit_for(values.clone(), values.len());
        for value in values {
            items.push(value)?;
        }
        Ok(items.into())
    }

    /// Of values that are fit to be kept.
    #[inline(always)]
    pub fn of_values(values: Vec<Value>) -> Result<List> {
        let mut size = SizeBudget::default();
        values.iter().try_for_each(|value| size.add(value))?;
        Ok(Items::of(Cells::Values(values.into()), size).into())
    }

    /// A list of moves, words or the like, which can come near no limit.
    pub fn of_small(values: impl IntoIterator<Item = impl Into<Value>>) -> List {
        let values = Vec::from_iter(values.into_iter().map(Into::into));
        let size = SizeBudget::of_small(values.len());
        Items::of(Cells::Values(values.into()), size).into()
    }

    /// The characters of a text that is all ASCII.
    pub fn of_ascii(text: &[u8]) -> Result<List> {
        let mut size = SizeBudget::default();
        size.merge(SizeBudget::of_small(text.len()))?;
        Ok(Items::of(Cells::Letters(Vec::from(text).into()), size).into())
    }

    pub fn pair(first: &Value, second: &Value) -> Result<Value> {
        List::copied([first, second].into_iter()).map(Value::from)
    }

    /// Of whole numbers, which can come near no limit.
    pub fn of_ints(ints: Vec<i64>) -> List {
        Items::measured(Cells::Ints(ints.into())).into()
    }

    /// The whole numbers from `first` to `last`, none of which is made before it is needed.
    pub fn range(first: Number, last: Number) -> List {
        match (&first, &last) {
            (&Number::Small(first), &Number::Small(last))
                if let Some(span) = List::span(first, last) =>
            {
                List::Span(span)
            }
            _ => List::Range(Arc::new((first, last))),
        }
    }

    /// The same, if its ends and its length are all small.
    #[inline(always)]
    pub fn span(first: i64, last: i64) -> Option<Range<i64>> {
        let end = last.checked_add(1)?;
        end.checked_sub(first).map(|_| first..end)
    }

    #[inline(always)]
    pub(super) fn cells(&self) -> Option<&Cells> {
        if let List::Items(items) = self { Some(&items.cells) } else { None }
    }

    /// The items, if they are stored as values.
    #[inline(always)]
    pub fn as_values(&self) -> Option<&[Value]> {
        if let Cells::Values(values) = self.cells()? { Some(values) } else { None }
    }

    /// The items, if they are packed whole numbers.
    #[inline(always)]
    pub fn as_ints(&self) -> Option<&[i64]> {
        if let Cells::Ints(ints) = self.cells()? { Some(ints) } else { None }
    }

    /// The item at this place, if it is known without a look at it to be a small whole number.
    #[inline(always)]
    pub fn small_int(&self, place: usize) -> Option<i64> {
        if let List::Few(few) = self { few.get(place) } else { self.as_ints()?.get(place).copied() }
    }

    /// The items, if they are packed truths.
    #[inline(always)]
    pub fn as_truths(&self) -> Option<&[bool]> {
        if let Cells::Truths(truths) = self.cells()? { Some(truths) } else { None }
    }

    /// The items, if they are packed letters.
    #[inline(always)]
    pub fn as_letters(&self) -> Option<&[u8]> {
        if let Cells::Letters(letters) = self.cells()? { Some(letters) } else { None }
    }

    /// The first and last of a range, as they were written.
    #[inline]
    pub fn ends(&self) -> Option<(Number, Number)> {
        match self {
            List::Span(span) => Some((Number::Small(span.start), Number::Small(span.end - 1))),
            List::Range(range) => Some((range.0.clone(), range.1.clone())),
            _ => None,
        }
    }

    /// The same, if it is not empty.
    pub fn bounds(&self) -> Option<(Number, Number)> {
        self.ends().filter(|(first, last)| first <= last)
    }

    #[inline]
    pub fn len(&self) -> Number {
        let List::Range(range) = self else { return self.count().into() };
        let length = range.1.minus(&range.0).and_then(|span| span.plus(&ONE));
        length.unwrap_or_else(|_| range.1.clone()).max(Number::Small(0))
    }

    /// The same as a value.
    #[inline(always)]
    pub fn length(&self) -> Value {
        if let List::Range(_) = self { self.len().into() } else { Value::Int(self.count() as i64) }
    }

    /// The length, or as much as can be counted.
    #[inline(always)]
    pub fn count(&self) -> usize {
        #[inline(never)]
        fn of_range(range: &List) -> usize {
            if let Number::Small(length) = range.len() { length as usize } else { usize::MAX }
        }
        match self {
            List::Items(items) => items.len(),
            List::Squares(squares) => squares.count(),
            List::Few(few) => few.count(),
            List::Span(span) => (span.end - span.start).max(0) as usize,
            List::Range(_) => of_range(self),
        }
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        if let List::Squares(squares) = self { squares.is_empty() } else { self.count() == 0 }
    }

    /// The item at a whole `index`, counted from 0.
    #[inline]
    pub fn get(&self, index: &Number) -> Option<Value> {
        match (self, index) {
            (List::Range(range), _) if !index.is_negative() => {
                range.0.plus(index).ok().filter(|item| *item <= range.1).map(Value::from)
            }
            (_, Number::Small(index)) => self.nth(usize::try_from(*index).ok()?),
            _ => None,
        }
    }

    #[inline(always)]
    pub fn nth(&self, place: usize) -> Option<Value> {
        match self {
            List::Items(items) => items.cells.with(place, Value::clone),
            List::Few(few) => few.get(place).map(Value::Int),
            List::Squares(squares) => squares.into_iter().nth(place).map(Value::Square),
            List::Span(span) => span.clone().nth(place).map(Value::Int),
            List::Range(range) => {
                range.0.plus(&place.into()).ok().filter(|item| *item <= range.1).map(Value::from)
            }
        }
    }

    /// Copies the item at this place into `slot`. False if there is none.
    #[inline(always)]
    pub fn copy_to(&self, place: usize, slot: &mut Value) -> bool {
        #[inline(never)]
        fn unstored(list: &List, place: usize, slot: &mut Value) -> Option<()> {
            list.nth(place).map(|item| slot.set_copy(&item))
        }
        match self {
            List::Items(items) => items.cells.with(
                place,
                #[inline(always)]
                |item| slot.set_copy(item),
            ),
            List::Few(few) => few.get(place).map(|n| slot.set_int(n)),
            _ => unstored(self, place, slot),
        }
        .is_some()
    }

    #[inline]
    pub fn iter(&self) -> ListIter {
        self.clone().into_iter()
    }

    /// Shows each item where it lies, up to the first that `look` refuses.
    #[inline]
    pub fn try_each<E>(&self, mut look: impl FnMut(&Value) -> Result<(), E>) -> Result<(), E> {
        match self {
            List::Items(items) => items.cells.try_each(look),
            List::Few(few) => few.iter().try_for_each(|n| look(&Value::Int(n))),
            _ => self.iter().try_for_each(|item| look(&item)),
        }
    }

    /// Whether both are as long, and the items at each place `alike`, as packed ones that are
    /// the same must be and others not.
    pub fn is_like(&self, other: &List, alike: impl Fn(&Value, &Value) -> bool) -> bool {
        match (self, other) {
            (List::Few(a), List::Few(b)) => a == b,
            (List::Items(a), List::Items(b)) if let Some(same) = a.cells.packed_eq(&b.cells) => {
                same
            }
            _ if let (Some(a), Some(b)) = (self.as_values(), other.as_values()) => {
                a.len() == b.len() && a.iter().zip(b).all(|(a, b)| alike(a, b))
            }
            _ if let (Some(a), Some(b)) = (self.bounds(), other.bounds()) => a == b,
            _ if self.len() != other.len() => false,
            _ => self.iter().zip(other.iter()).all(|(a, b)| alike(&a, &b)),
        }
    }

    /// Whether an item equals `wanted`. A long list that is asked often is hashed.
    #[inline]
    pub fn contains(&self, wanted: &Value) -> bool {
        match (self, wanted) {
            (List::Squares(squares), Value::Square(square)) => squares.contains(*square),
            (List::Few(few), Value::Int(n)) => few.contains(*n),
            (List::Items(items), _) => items.contains(wanted),
            (List::Span(span), Value::Int(n)) => span.contains(n),
            _ if let Some((first, last)) = self.ends() => {
                let whole = match wanted {
                    Value::Text(TextKind::Date, date) => {
                        Date::parse(date).map(|date| Number::Small(date.year.into()))
                    }
                    Value::Text(TextKind::Round, round) => {
                        Round::parse(round).map(|round| Number::Small(round.0[0].into()))
                    }
                    _ => wanted.to_whole().ok(),
                };
                whole.is_some_and(|n| first <= n && n <= last)
            }
            _ => self.iter().any(|item| equal(&item, wanted)),
        }
    }

    /// The items that are in the other list, or else those that are not.
    pub fn sifted(&self, other: &List, is_kept: bool) -> Result<List> {
        if let (Some(ints), List::Few(few), false) = (self.as_ints(), other, is_kept) {
            return Ok(List::of_ints(few.taken_from(ints)));
        }
        List::ensure_joinable([self])?;
        let mut kept = Items::default();
        self.try_each(|item| match interrupt::check() {
            Ok(()) if other.contains(item) == is_kept => kept.push(item),
            checked => checked,
        })?;
        Ok(kept.into())
    }

    #[inline]
    pub(super) fn size(&self) -> SizeBudget {
        match self {
            List::Items(items) => items.size,
            List::Squares(_) | List::Few(_) => SizeBudget { bytes: 0, depth: 1 },
            // A range takes no room, but whatever walks all of one makes something as large.
            List::Span(_) => SizeBudget::of_small(self.count()),
            List::Range(range) => {
                let each = SizeBudget::flat(range.1.heap_bytes());
                SizeBudget { bytes: self.count().saturating_mul(each.bytes), ..each }
            }
        }
    }

    /// Fails if these lists, joined, could not be held item by item.
    #[inline]
    pub fn ensure_joinable<'a>(lists: impl IntoIterator<Item = &'a List>) -> Result<()> {
        let mut size = SizeBudget::default();
        lists.into_iter().try_for_each(|list| size.merge(list.size()))
    }

    /// The items at these places, which the list has.
    #[inline]
    pub fn slice(&self, places: Range<usize>) -> Result<List> {
        Ok(match self {
            _ if let Some((first, _)) = self.ends() => List::range(
                first.plus(&places.start.into())?,
                first.plus(&places.end.into())?.minus(&ONE)?,
            ),
            _ if places.len() == self.count() => self.clone(),
            List::Items(items) => Items::measured(items.cells.copy(places, 0)).into(),
            _ => List::gather(places.filter_map(|place| self.nth(place)).map(Ok))?,
        })
    }

    /// The items at these places, each of which the list has and none of which comes twice.
    pub fn reordered(&self, places: impl Iterator<Item = usize>) -> Result<List> {
        match self {
            List::Items(items) => Ok(Items::measured(items.cells.pick(places)).into()),
            _ => List::gather(places.filter_map(|place| self.nth(place)).map(Ok)),
        }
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
