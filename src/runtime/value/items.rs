//! Items that are stored one by one, with their size and the index that makes `in` quick.

use std::ops::Range;

use super::cells::Cells;
use super::key::LazyIndex;
use super::{List, SizeBudget, Value};
use crate::base::Result;

#[derive(Clone, Debug)]
pub struct Items {
    pub(super) cells: Cells,
    pub(super) size: SizeBudget,
    index: LazyIndex,
}

impl Default for Items {
    #[inline]
    fn default() -> Items {
        Items::of(Cells::Values(Default::default()), SizeBudget::default())
    }
}

impl Items {
    #[inline(always)]
    pub(super) fn of(cells: Cells, size: SizeBudget) -> Items {
        Items { cells, size, index: LazyIndex::default() }
    }

    /// Cells that hold no more than a list did.
    #[inline]
    pub(super) fn measured(cells: Cells) -> Items {
        let size = match &cells {
            Cells::Values(values) => SizeBudget::of_all(values.iter()),
            packed => SizeBudget::of_small(packed.len()),
        };
        Items::of(cells, size)
    }

    /// Empty, with room for so many that are like these.
    #[inline(always)]
    pub fn fit_for<'v>(values: impl Iterator<Item = &'v Value>, capacity: usize) -> Items {
        Items::of(Cells::fit_for(values, capacity), SizeBudget::default())
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.cells.len()
    }

    #[inline(always)]
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// What they would count for against the limit, with one more.
    #[inline(always)]
    pub fn bytes_with(&self, value: &Value) -> usize {
        self.size.bytes.saturating_add(SizeBudget::of(value).bytes)
    }

    #[inline(always)]
    pub fn push(&mut self, value: &Value) -> Result<()> {
        if value.as_view().is_some() {
            return self.push_owner(&mut value.clone());
        }
        self.size.add(value)?;
        self.index.add(value);
        self.cells.push(value);
        Ok(())
    }

    /// Adds a number to packed ones, if that is all there is to do and they then hold no more than this.
    #[inline(always)]
    pub fn push_packed(&mut self, n: i64, most_bytes: usize) -> bool {
        let bytes = self.size.bytes + size_of::<Value>();
        let (Cells::Ints(ints), true) =
            (&mut self.cells, self.index.is_unused() && bytes <= most_bytes)
        else {
            return false;
        };
        ints.back().push(n);
        self.size.bytes = bytes;
        true
    }

    /// The same as [`Items::push`], for a value that gives up what it owns.
    #[inline(always)]
    pub fn push_moved(&mut self, value: &mut Value) -> Result<()> {
        if value.owns_nothing() { self.push(value) } else { self.push_owner(value) }
    }

    #[inline(never)]
    fn push_owner(&mut self, value: &mut Value) -> Result<()> {
        if value.as_view().is_some() {
            *value = std::mem::take(value).held();
        }
        self.size.add(value)?;
        self.index.add(value);
        self.cells.unpacked().back().push_mut(Value::None).set_moved(value);
        Ok(())
    }

    pub(super) fn append(&mut self, back: &Items) -> Result<()> {
        if !self.index.is_unused() {
            return back.cells.try_each(|value| self.push(value));
        }
        self.size.merge(back.size).map(|()| self.cells.append(&back.cells))
    }

    /// Makes a pair of other values, which are fit to be kept, in the room of this one.
    #[inline(always)]
    pub(super) fn refill(&mut self, pair: [&Value; 2]) -> Option<()> {
        let mut size = SizeBudget::default();
        pair.into_iter().try_for_each(|value| size.add(value)).ok()?;
        let Cells::Values(values) = self.unindexed()? else { return None };
        let [first, second] = &mut **values else { return None };
        first.set_copy(pair[0]);
        second.set_copy(pair[1]);
        self.size = size;
        Some(())
    }

    #[inline]
    pub(super) fn contains(&self, wanted: &Value) -> bool {
        self.index.contains(&self.cells, wanted)
    }

    #[inline]
    pub(super) fn cut(&mut self, places: Range<usize>) {
        self.index.clear();
        self.cells.cut(places, |gone| self.size.remove(gone));
    }

    /// The cells, for a change that leaves each item as large as it was.
    #[inline(always)]
    pub(super) fn unindexed(&mut self) -> Option<&mut Cells> {
        self.index.is_unused().then_some(&mut self.cells)
    }

    /// Of a value that owns nothing, to a row that is stored and has no other owner.
    #[inline(always)]
    pub(super) fn push_to_row(&mut self, place: usize, value: &Value) -> Option<()> {
        let mut size = self.size;
        size.add(value).ok()?;
        let Cells::Values(rows) = self.unindexed()? else { return None };
        let Value::List(List::Items(row)) = rows.get_mut(place)? else { return None };
        triomphe::Arc::get_mut(row)?.push(value).ok().map(|()| self.size = size)
    }

    /// Changes the item at a place that there is.
    #[inline(always)]
    pub(super) fn update(
        &mut self,
        place: usize,
        change: impl FnOnce(&mut Value) -> Result<()>,
    ) -> Result<()> {
        self.index.clear();
        let mut unpacked = None;
        let item = match &mut self.cells {
            Cells::Values(values) => &mut values[place],
            packed => unpacked.insert(packed.with(place, Value::clone).unwrap_or_default()),
        };
        let old = SizeBudget::of(item);
        change(item)?;
        let new = SizeBudget::of(item);
        match unpacked {
            Some(item) if self.cells.overwrite(place, &item) => return Ok(()),
            Some(item) => self.cells.unpacked()[place] = item,
            None => {}
        }
        let values = self.cells.unpacked();
        self.size.exchange(old, new, || values.iter()).inspect_err(|_| values[place].clear())
    }
}
