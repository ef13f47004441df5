//! The size and depth of what is being gathered, which keeps it within the limits.

use super::{List, Value};
use crate::base::{Error, Result, limit};

#[derive(Clone, Copy, Debug, Default)]
pub struct SizeBudget {
    pub(super) bytes: usize,
    pub(super) depth: usize,
}

/// What the allocator and a count of owners add to a block.
pub(super) const BLOCK: usize = 32;

impl SizeBudget {
    /// A value as the item of a list.
    #[inline(always)]
    pub(super) fn of(value: &Value) -> SizeBudget {
        match value {
            Value::List(List::Few(_)) => SizeBudget { depth: 2, ..SizeBudget::flat(0) },
            _ if value.owns_nothing() => SizeBudget::flat(0),
            Value::List(List::Items(items)) => SizeBudget::around(items.size),
            Value::Map(map) => SizeBudget::around(map.size()),
            _ => SizeBudget::of_owner(value),
        }
    }

    pub(super) const fn flat(bytes: usize) -> SizeBudget {
        SizeBudget { bytes: bytes.saturating_add(size_of::<Value>()), depth: 1 }
    }

    /// So many items that own nothing.
    #[inline(always)]
    pub(super) const fn of_small(count: usize) -> SizeBudget {
        SizeBudget { bytes: count.saturating_mul(size_of::<Value>()), depth: 1 }
    }

    /// Items that are known to be within the limits.
    pub(super) fn of_all<'v>(values: impl Iterator<Item = &'v Value>) -> SizeBudget {
        values.map(SizeBudget::of).fold(SizeBudget::default(), |all, one| SizeBudget {
            bytes: all.bytes.saturating_add(one.bytes),
            depth: all.depth.max(one.depth),
        })
    }

    #[inline(always)]
    pub(super) fn remove(&mut self, value: &Value) {
        self.bytes = self.bytes.saturating_sub(SizeBudget::of(value).bytes);
    }

    /// A list or a map that holds so much.
    #[inline(always)]
    fn around(inner: SizeBudget) -> SizeBudget {
        SizeBudget {
            depth: inner.depth + 1,
            ..SizeBudget::flat(inner.bytes.saturating_add(3 * BLOCK))
        }
    }

    fn of_owner(value: &Value) -> SizeBudget {
        match value {
            Value::List(list) => SizeBudget::around(list.size()),
            Value::Text(_, text) => SizeBudget::flat(text.len() + BLOCK),
            Value::Game(view) | Value::Position(view) => SizeBudget::flat(view.weight()),
            Value::Picture(scene) => SizeBudget::flat(scene.weight()),
            _ => {
                SizeBudget::flat(BLOCK + value.to_number().map_or(0, |number| number.heap_bytes()))
            }
        }
    }

    /// Counts one more value, and fails past a limit.
    #[inline(always)]
    pub fn add(&mut self, value: &Value) -> Result<()> {
        self.merge(SizeBudget::of(value))
    }

    /// The same for a value whose keeping costs about this many times its own size.
    pub fn add_times(&mut self, value: &Value, times: usize) -> Result<()> {
        (0..times).try_for_each(|_| self.add(value))
    }

    /// Counts what keeping a value costs beside the value itself.
    #[inline]
    pub fn add_bytes(&mut self, bytes: usize) -> Result<()> {
        self.merge(SizeBudget { bytes, depth: 0 })
    }

    /// Nothing is counted if it fails.
    #[inline(always)]
    pub(super) fn merge(&mut self, other: SizeBudget) -> Result<()> {
        let (bytes, depth) = (self.bytes.saturating_add(other.bytes), self.depth.max(other.depth));
        if bytes > limit::HELD_BYTES || depth > limit::NESTING {
            return refuse(depth);
        }
        *self = SizeBudget { bytes, depth };
        Ok(())
    }

    /// Counts one of `all` anew after a change. Only a great depth is worth a search to lower it.
    #[inline(always)]
    pub(super) fn exchange<'v, I: Iterator<Item = &'v Value>>(
        &mut self,
        old: SizeBudget,
        new: SizeBudget,
        all: impl FnOnce() -> I,
    ) -> Result<()> {
        if old.depth > limit::NESTING / 8 && new.depth < old.depth {
            self.depth = all().map(|value| SizeBudget::of(value).depth).max().unwrap_or(0);
        }
        self.bytes = self.bytes.saturating_sub(old.bytes);
        self.merge(new)
    }
}

#[cold]
fn refuse(depth: usize) -> Result<()> {
    if depth > limit::NESTING {
        return Err(Error::limit(format!(
            "lists would be nested more than {} deep",
            limit::NESTING
        )));
    }
    Err(Error::limit(format!(
        "this would hold more than the limit of {} GB",
        limit::HELD_BYTES >> 30
    )))
}
