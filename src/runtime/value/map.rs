//! Maps, in the order that their keys came. The rows of one table share their keys.

use std::fmt;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use triomphe::Arc;

use super::columns::KeyHash;
use super::size::BLOCK;
use super::slot::{copies, drop_all};
use super::{Columns, SizeBudget, Value, Word};
use crate::base::{Result, interrupt};
use crate::chess::words;

#[derive(Clone, Debug, Default)]
pub struct Map(Arc<Entries>);

#[derive(Debug, Default)]
struct Entries {
    keys: Columns,
    /// One for each place among the keys.
    values: Vec<Value>,
    size: SizeBudget,
    /// Made by a command or a stage, whose columns may be asked for in any letter case.
    is_row: bool,
}

impl Clone for Entries {
    fn clone(&self) -> Entries {
        Entries {
            keys: self.keys.clone(),
            values: copies(self.values.iter(), self.values.len()),
            ..*self
        }
    }
}

impl Drop for Entries {
    fn drop(&mut self) {
        drop_all(&mut self.values);
    }
}

/// A short name that is asked of many maps, with where it was last found. Records that are made alike all
/// have it there.
#[derive(Debug)]
pub struct CachedName {
    word: Word,
    last_place: AtomicUsize,
}

impl From<Word> for CachedName {
    fn from(word: Word) -> CachedName {
        CachedName { word, last_place: AtomicUsize::new(0) }
    }
}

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
        let (mut values, mut size) =
            (Vec::with_capacity(keys.places().len()), SizeBudget::default());
        let mut cells = cells.into_iter();
        for key in keys.places() {
            let slot = values.push_mut(Value::None);
            match &mut key.as_ref().and_then(|_| cells.next()) {
                Some(Ok(cell)) => slot.keep_moved(cell),
                Some(Err(error)) => return Err(error.clone()),
                None => {}
            }
            size.add(slot)?;
        }
        Ok(Map(Arc::new(Entries { keys, values, size, is_row })))
    }

    /// The same for values that are fit to be kept, one for each key of keys that have no gap.
    #[inline(always)]
    pub fn of_values(keys: Columns, values: Vec<Value>, is_row: bool) -> Result<Map> {
        let mut size = SizeBudget::default();
        values.iter().try_for_each(|value| size.add(value))?;
        Ok(Map(Arc::new(Entries { keys, values, size, is_row })))
    }

    /// Drops it. Its last owner is spared an atomic count.
    #[inline(always)]
    pub(super) fn release(self) {
        drop(Arc::try_unique(self.0));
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

    pub fn is_row(&self) -> bool {
        self.0.is_row
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.0.keys.len()
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.keys.is_empty()
    }

    pub fn columns(&self) -> &Columns {
        &self.0.keys
    }

    pub fn values(&self) -> impl ExactSizeIterator<Item = &Value> + Clone {
        self.0.keys.beside(&self.0.values)
    }

    pub fn iter(&self) -> impl Iterator<Item = (&Value, &Value)> {
        self.0.keys.iter().zip(self.values())
    }

    /// The first key from this place on, and its value. The place is moved past it.
    #[inline(always)]
    pub fn next_entry(&self, place: &mut usize) -> Option<(&Value, &Value)> {
        loop {
            let (key, value) = (self.0.keys.places().get(*place)?, self.0.values.get(*place)?);
            *place += 1;
            if let Some(key) = key {
                return Some((key, value));
            }
        }
    }

    /// What `make` makes of each key and its value.
    pub fn into_entries<T>(self, make: impl Fn(&Value, &Value) -> T) -> impl Iterator<Item = T> {
        let mut place = 0;
        std::iter::from_fn(move || self.next_entry(&mut place).map(|(key, value)| make(key, value)))
    }

    #[inline(always)]
    fn place(&self, key: &Value) -> Option<usize> {
        let found = self.0.keys.search(key).ok();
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
        self.0
            .keys
            .places()
            .iter()
            .position(|key| key.as_ref().and_then(Value::as_text).is_some_and(is_like))
    }

    #[inline(always)]
    pub fn get(&self, key: &Value) -> Option<&Value> {
        self.0.values.get(self.place(key)?)
    }

    #[inline(always)]
    pub fn named(&self, name: &CachedName) -> Option<&Value> {
        self.named_as_before(name).or_else(|| self.named_anew(name))
    }

    /// The same, if it is where it was last found.
    #[inline(always)]
    pub fn named_as_before(&self, name: &CachedName) -> Option<&Value> {
        let place = name.last_place.load(Relaxed);
        match self.0.keys.places().get(place)? {
            Some(Value::Word(own)) if *own == name.word => self.0.values.get(place),
            _ => None,
        }
    }

    #[cold]
    fn named_anew(&self, name: &CachedName) -> Option<&Value> {
        let place = self.place(&Value::Word(name.word))?;
        name.last_place.store(place, Relaxed);
        self.0.values.get(place)
    }

    /// Whether both have the very same keys, and values that are `alike` under each.
    pub fn is_like(&self, other: &Map, alike: impl Fn(&Value, &Value) -> bool) -> bool {
        let Entries { keys, values, .. } = &*other.0;
        self.len() == other.len()
            && self
                .iter()
                .all(|(key, own)| keys.search(key).is_ok_and(|place| alike(own, &values[place])))
    }

    pub(super) fn shares(&self, other: &Map) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }

    pub(super) fn is_identical(&self, other: &Map) -> bool {
        let is_twin = |(a, b): ((&Value, &Value), (&Value, &Value))| {
            a.0.is_identical(b.0) && a.1.is_identical(b.1)
        };
        self.shares(other)
            || (self.len(), self.is_row()) == (other.len(), other.is_row())
                && self.iter().zip(other.iter()).all(is_twin)
    }

    pub fn insert(&mut self, key: &Value, value: &Value) -> Result<()> {
        let hash = match self.0.keys.search(key) {
            Ok(place) => {
                return self.update_at(
                    place,
                    #[inline(always)]
                    |old| {
                        old.set_held(value);
                        Ok(())
                    },
                );
            }
            Err(hash) => hash,
        };
        match key.as_view().or(value.as_view()) {
            Some(_) => self.add(hash, &key.clone().held(), &value.clone().held()),
            None => self.add(hash, key, value),
        }
    }

    #[inline(always)]
    fn add(&mut self, hash: KeyHash, key: &Value, value: &Value) -> Result<()> {
        let entries = Arc::make_mut(&mut self.0);
        let mut size = entries.size;
        size.add(key).and_then(|()| size.add(value)).and_then(|()| size.add_bytes(BLOCK))?;
        entries.keys.push(hash).set_copy(key);
        entries.values.push_mut(Value::None).set_copy(value);
        (entries.size, entries.is_row) = (size, false);
        Ok(())
    }

    /// The value of just this key, if nobody else holds the map. It must keep its size.
    #[inline(always)]
    pub fn own_value(&mut self, key: &Value) -> Option<&mut Value> {
        let Entries { keys, values, .. } = Arc::get_mut(&mut self.0)?;
        values.get_mut(keys.search(key).ok()?)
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

    /// The same for just this key, if nobody else holds the map, and for a change that cannot fail.
    #[inline(always)]
    pub fn update_own(&mut self, key: &Value, change: impl FnOnce(&mut Value) -> Result<()>) {
        if let (true, Ok(place)) = (self.0.is_unique(), self.0.keys.search(key)) {
            _ = self.update_at(place, change);
        }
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
        let freed = SizeBudget::of(&values[place]).bytes + SizeBudget::of(key).bytes + BLOCK;
        keys.remove(place, values);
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
