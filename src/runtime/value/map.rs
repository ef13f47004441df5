//! Maps, in the order that their keys came. The rows of one table share their keys.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use indexmap::IndexSet;
use rustc_hash::FxBuildHasher;
use triomphe::Arc;

use super::key::{KeyRef, is_same};
use super::size::BLOCK;
use super::{Key, List, SizeBudget, Value};
use crate::base::{Result, interrupt};
use crate::chess::words;

/// The keys of a map, or the columns of a table.
#[derive(Clone, Debug, Default)]
pub struct Columns(Arc<IndexSet<Key, FxBuildHasher>>);

impl Columns {
    pub fn of(names: impl IntoIterator<Item = impl Into<Value>>) -> Columns {
        Columns(Arc::new(names.into_iter().map(|name| Key(name.into())).collect()))
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Value> + Clone {
        self.0.iter().map(|key| &key.0)
    }

    /// The few names of a record are sooner compared than hashed.
    #[inline(always)]
    fn place(&self, key: &Value) -> Option<usize> {
        const FEW: usize = 6;
        let is_it = |own: &Key| matches!((&own.0, key), (Value::Word(a), Value::Word(b)) if a == b);
        let found = if self.len() <= FEW { self.0.iter().position(is_it) } else { None };
        found.or_else(|| self.0.get_index_of(&KeyRef(key)))
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }
}

/// In the same order.
impl PartialEq for Columns {
    fn eq(&self, other: &Columns) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.0.iter().eq(other.0.iter())
    }
}

#[derive(Clone, Debug, Default)]
pub struct Map(Arc<Entries>);

#[derive(Clone, Debug, Default)]
struct Entries {
    keys: Columns,
    values: Vec<Value>,
    size: SizeBudget,
    /// Made by a command or a stage, whose columns may be asked for in any letter case.
    is_row: bool,
}

/// Most values own nothing, and are spared a call each.
impl Drop for Entries {
    fn drop(&mut self) {
        self.values.iter_mut().for_each(Value::release);
        self.values.drain(..).for_each(std::mem::forget);
    }
}

/// Where one key was last found. Records that are made alike all have it there.
#[derive(Debug, Default)]
pub struct LastPlace(AtomicUsize);

impl Map {
    /// One cell for each column.
    pub fn row(columns: Columns, cells: impl IntoIterator<Item = Result<Value>>) -> Result<Map> {
        Map::with_keys(columns, cells, true)
    }

    pub fn with_keys(
        keys: Columns,
        cells: impl IntoIterator<Item = Result<Value>>,
        is_row: bool,
    ) -> Result<Map> {
        let (mut values, mut size) = (Vec::with_capacity(keys.len()), SizeBudget::default());
        for cell in cells.into_iter().take(keys.len()) {
            let cell = cell?.held();
            size.add(&cell)?;
            values.push(cell);
        }
        values.resize(keys.len(), Value::None);
        Ok(Map(Arc::new(Entries { keys, values, size, is_row })))
    }

    /// The same for values that are fit to be kept, one for each key.
    #[inline(always)]
    pub fn of_values(keys: Columns, values: Vec<Value>, is_row: bool) -> Result<Map> {
        let mut size = SizeBudget::default();
        values.iter().try_for_each(|value| size.add(value))?;
        Ok(Map(Arc::new(Entries { keys, values, size, is_row })))
    }

    /// Drops it. Its last owner is spared an atomic count.
    #[inline(always)]
    pub(super) fn release(self) {
        drop(Arc::try_unwrap(self.0));
    }

    /// Of two pairs with one key, the later gives the value.
    pub fn gather(pairs: impl IntoIterator<Item = Result<(Value, Value)>>) -> Result<Map> {
        let mut map = Map::default();
        for pair in pairs {
            let (key, value) = pair?;
            map.insert(&key, &value)?;
        }
        Ok(map)
    }

    /// Whether nobody else holds it, and no other column would be taken for this key.
    #[inline(always)]
    pub fn may_overwrite(&self, key: &Value) -> bool {
        self.0.is_unique() && (!self.0.is_row || self.0.keys.place(key).is_some())
    }

    pub fn is_row(&self) -> bool {
        self.0.is_row
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.values.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.values.is_empty()
    }

    pub fn columns(&self) -> &Columns {
        &self.0.keys
    }

    pub fn values(&self) -> &[Value] {
        &self.0.values
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Value, &Value)> {
        self.0.keys.iter().zip(&self.0.values)
    }

    /// The key and the value that came at this place, as a list.
    pub fn pair(&self, place: usize) -> Option<Result<Value>> {
        self.entry(place).map(|(key, value)| List::pair(key, value))
    }

    #[inline(always)]
    pub fn entry(&self, place: usize) -> Option<(&Value, &Value)> {
        Some((&self.0.keys.0.get_index(place)?.0, self.0.values.get(place)?))
    }

    #[inline(always)]
    fn place(&self, key: &Value) -> Option<usize> {
        let found = self.0.keys.place(key);
        if found.is_some() || !self.0.is_row { found } else { self.column_like(key.as_text()?) }
    }

    /// A column that differs only by letter case, or has the letter of the man that is named.
    #[cold]
    fn column_like(&self, name: &str) -> Option<usize> {
        let letter = words::parse_role(name).map(|role| role.char().to_string());
        let is_like = |own: &str| {
            own.eq_ignore_ascii_case(name)
                || letter.as_ref().is_some_and(|l| own.eq_ignore_ascii_case(l))
        };
        self.0.keys.iter().position(|key| key.as_text().is_some_and(is_like))
    }

    #[inline]
    pub fn get(&self, key: &Value) -> Option<&Value> {
        self.0.values.get(self.place(key)?)
    }

    /// The same for a key that is asked of many maps.
    #[inline(always)]
    pub fn get_again(&self, key: &Value, last: &LastPlace) -> Option<&Value> {
        match self.entry(last.0.load(Relaxed)) {
            Some((own, value)) if is_same(own, key) => Some(value),
            _ => self.get_anew(key, last),
        }
    }

    #[inline(never)]
    fn get_anew(&self, key: &Value, last: &LastPlace) -> Option<&Value> {
        self.0.values.get(self.place(key).inspect(|&place| last.0.store(place, Relaxed))?)
    }

    /// Whether both have the very same keys, and values that are `alike` under each.
    pub fn is_like(&self, other: &Map, alike: impl Fn(&Value, &Value) -> bool) -> bool {
        let Entries { keys, values, .. } = &*other.0;
        self.len() == other.len()
            && self.iter().all(|(key, own)| {
                keys.0.get_index_of(&KeyRef(key)).is_some_and(|place| alike(own, &values[place]))
            })
    }

    pub(super) fn is_identical(&self, other: &Map) -> bool {
        let is_twin = |(a, b): ((&Value, &Value), (&Value, &Value))| {
            a.0.is_identical(b.0) && a.1.is_identical(b.1)
        };
        Arc::ptr_eq(&self.0, &other.0)
            || (self.len(), self.is_row()) == (other.len(), other.is_row())
                && self.iter().zip(other.iter()).all(is_twin)
    }

    pub fn insert(&mut self, key: &Value, value: &Value) -> Result<()> {
        if let Some(place) = self.0.keys.place(key) {
            return self.update_at(place, |old| {
                old.set_held(value);
                Ok(())
            });
        }
        let (entries, mut own) = (Arc::make_mut(&mut self.0), [Value::None, Value::None]);
        let mut size = entries.size;
        for (own, given) in own.iter_mut().zip([key, value]) {
            own.set_held(given);
            size.add(own)?;
        }
        size.add_bytes(BLOCK)?;
        let [key, value] = own;
        Arc::make_mut(&mut entries.keys.0).insert(Key(key));
        entries.values.push(value);
        (entries.size, entries.is_row) = (size, false);
        Ok(())
    }

    /// Changes the value of a key, if the map has it.
    #[inline]
    pub fn update(
        &mut self,
        key: &Value,
        change: impl FnOnce(&mut Value) -> Result<()>,
    ) -> Option<Result<()>> {
        Some(self.update_at(self.place(key)?, change))
    }

    #[inline(always)]
    fn update_at(
        &mut self,
        place: usize,
        change: impl FnOnce(&mut Value) -> Result<()>,
    ) -> Result<()> {
        let Entries { keys, values, size, .. } = Arc::make_mut(&mut self.0);
        let value = &mut values[place];
        let (old, was_small) = (SizeBudget::of(value), value.owns_nothing());
        change(value)?;
        if was_small && value.owns_nothing() {
            return Ok(());
        }
        let new = SizeBudget::of(value);
        size.exchange(old, new, || keys.iter().chain(&*values))
            .inspect_err(|_| values[place].clear())
    }

    pub fn remove(&mut self, key: &Value) {
        let Some(place) = self.place(key) else { return };
        let Entries { keys, values, size, .. } = Arc::make_mut(&mut self.0);
        Arc::make_mut(&mut keys.0).shift_remove_index(place);
        let freed = SizeBudget::of(&values.remove(place)).bytes + SizeBudget::of(key).bytes + BLOCK;
        size.bytes = size.bytes.saturating_sub(freed);
    }

    #[inline(always)]
    pub(super) fn size(&self) -> SizeBudget {
        self.0.size
    }
}

impl fmt::Display for Map {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("{")?;
        let pairs = self.iter().take_while(|_| interrupt::check().is_ok());
        for (index, (key, value)) in pairs.enumerate() {
            write!(f, "{}{key}: {value}", if index == 0 { "" } else { ", " })?;
        }
        f.write_str("}")
    }
}
