//! Changes to a list, which are made in place unless someone else holds it.

use std::ops::Range;

use triomphe::Arc;

use super::cells::Cells;
use super::{Items, List, Value};
use crate::base::{Result, interrupt, limit};

impl Value {
    /// Makes it a list of a map's key and value, in the room of the last such pair if that is free.
    #[inline(always)]
    pub fn set_pair(&mut self, key: &Value, value: &Value) -> Result<()> {
        if let Value::List(List::Items(items)) = self
            && let Some(()) = Arc::get_mut(items).and_then(|items| items.refill([key, value]))
        {
            return Ok(());
        }
        List::pair(key, value).map(|mut pair| self.set_moved(&mut pair))
    }
}

impl List {
    /// The items, to be changed or to have `spare` added. They are copied only if someone else
    /// holds them.
    #[inline(always)]
    fn items_mut(&mut self, spare: usize) -> Result<&mut Items> {
        let is_own = matches!(self, List::Items(items) if items.is_unique());
        match (is_own, self) {
            (true, List::Items(items)) => Ok(Arc::make_mut(items)),
            (_, list) => list.own_copy(spare),
        }
    }

    #[inline(never)]
    fn own_copy(&mut self, spare: usize) -> Result<&mut Items> {
        let items = match &*self {
            List::Items(items) => Items::of(items.cells.copy(0..items.len(), spare), items.size),
            _ if let Some(first) = self.nth(0) => {
                List::ensure_joinable([&*self])?;
                let mut items = Items::fit_for([&first].into_iter(), (self.count() + spare).max(8));
                self.try_each(|item| interrupt::check().and_then(|()| items.push(item)))?;
                items
            }
            _ => Items::default(),
        };
        *self = List::Items(Arc::new(items));
        self.items_mut(0)
    }

    #[inline(always)]
    pub fn push(&mut self, value: &Value) -> Result<()> {
        if let Value::Int(n) = *value { self.push_int(n) } else { self.items_mut(1)?.push(value) }
    }

    #[inline(always)]
    pub fn push_int(&mut self, n: i64) -> Result<()> {
        #[inline(never)]
        fn anyhow(list: &mut List, n: i64) -> Result<()> {
            list.items_mut(1)?.push(&Value::Int(n))
        }
        let is_done = match self {
            List::Items(items) => {
                Arc::get_mut(items).is_some_and(|own| own.push_packed(n, limit::HELD_BYTES))
            }
            List::Few(few) => few.push(n),
            _ => false,
        };
        if is_done { Ok(()) } else { anyhow(self, n) }
    }

    /// The same, for a value that gives up what it owns.
    #[inline(always)]
    pub fn push_moved(&mut self, value: &mut Value) -> Result<()> {
        if value.owns_nothing() { self.push(value) } else { self.items_mut(1)?.push_moved(value) }
    }

    /// Adds another list's items at the back.
    pub fn extend(&mut self, back: &List) -> Result<()> {
        self.size().merge(back.size())?;
        match back {
            _ if back.is_empty() => Ok(()),
            List::Items(more) => self.items_mut(more.len())?.append(more),
            _ => self.items_mut(back.count()).and_then(|own| back.try_each(|item| own.push(item))),
        }
    }

    /// Adds another list's items at the front.
    pub fn prepend(&mut self, front: &List) -> Result<()> {
        self.extend(front)?;
        self.items_mut(0).map(|items| items.cells.rotate_right(front.count()))
    }

    /// Keeps a slice, which for a list that nobody else holds costs only what is cut off.
    #[inline]
    pub fn keep(&mut self, places: Range<usize>) -> Result<()> {
        match self {
            List::Items(items) if items.is_unique() => Arc::make_mut(items).cut(places),
            _ => *self = self.slice(places)?,
        }
        Ok(())
    }

    #[inline(always)]
    fn own_cells(&mut self) -> Option<&mut Cells> {
        if let List::Items(items) = self { Arc::get_mut(items)?.unindexed() } else { None }
    }

    /// Overwrites a small item with another, if there is no more to do than that.
    #[inline(always)]
    pub fn overwrite(&mut self, place: usize, value: &Value) -> bool {
        self.own_cells().is_some_and(|cells| cells.overwrite(place, value))
    }

    /// The value at this place, if nobody else holds the list. It must keep its size.
    #[inline(always)]
    pub fn own_value(&mut self, place: usize) -> Option<&mut Value> {
        if let Cells::Values(values) = self.own_cells()? { values.get_mut(place) } else { None }
    }

    /// Adds a small value to the list at this place, if there is no more to do than that.
    #[inline(always)]
    pub fn push_to_row(&mut self, place: usize, value: &Value) -> bool {
        let List::Items(rows) = self else { return false };
        value.owns_nothing()
            && Arc::get_mut(rows).is_some_and(|rows| rows.push_to_row(place, value).is_some())
    }

    #[inline(always)]
    pub fn own_row(&mut self, place: usize) -> Option<&mut List> {
        if let Value::List(row) = self.own_value(place)? { Some(row) } else { None }
    }

    /// The packed number at this place, if nobody else holds the list.
    #[inline(always)]
    pub fn own_int(&mut self, place: usize) -> Option<&mut i64> {
        if let Cells::Ints(ints) = self.own_cells()? { ints.get_mut(place) } else { None }
    }

    #[inline(always)]
    pub fn own_truth(&mut self, place: usize) -> Option<&mut bool> {
        if let Cells::Truths(truths) = self.own_cells()? { truths.get_mut(place) } else { None }
    }

    /// Changes the item at a place that the list has.
    #[inline(always)]
    pub fn update(
        &mut self,
        place: usize,
        change: impl FnOnce(&mut Value) -> Result<()>,
    ) -> Result<()> {
        self.items_mut(0)?.update(place, change)
    }
}
