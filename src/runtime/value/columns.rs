//! The keys of a map or the columns of a table, in the order that they came.

use hashbrown::HashTable;
use triomphe::Arc;

use super::Value;
use super::key::{Key, KeyRef, is_same};
use crate::base::Error;

#[derive(Clone, Debug, Default)]
pub struct Columns(Arc<Keys>);

#[derive(Clone, Debug, Default)]
struct Keys {
    /// One that is removed leaves a gap, so that those after it need not move.
    places: Vec<Option<Value>>,
    table: HashTable<Bucket>,
}

/// With its hash, so that the table can grow without a look at any key.
#[derive(Clone, Copy, Debug)]
struct Bucket {
    hash: KeyHash,
    place: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct KeyHash(u32);

impl KeyHash {
    #[inline(always)]
    fn of(key: &Value) -> KeyHash {
        let hash = KeyRef(key).hashed();
        KeyHash((hash ^ hash >> 32) as u32)
    }

    /// The table looks at both ends of a hash.
    #[inline(always)]
    fn wide(self) -> u64 {
        u64::from(self.0) << 32 | u64::from(self.0)
    }
}

impl Columns {
    pub fn of(names: impl IntoIterator<Item = impl Into<Value>>) -> Columns {
        let mut columns = Columns::default();
        names.into_iter().for_each(|name| _ = columns.place_for(&name.into()));
        columns
    }

    pub(super) fn with_room(room: usize) -> Columns {
        Columns(Arc::new(Keys {
            places: Vec::with_capacity(room),
            table: HashTable::with_capacity(room),
        }))
    }

    /// The place of a key, which is added if it is new. Of a game it keeps only what tells that from others.
    #[inline(always)]
    pub fn place_of_identity(&mut self, key: &Value) -> Result<usize, Error> {
        Ok(match key.as_view() {
            Some(_) => self.place_for(&Key::fingerprint(key)?),
            None => self.place_for(key),
        })
    }

    #[inline]
    fn place_for(&mut self, key: &Value) -> usize {
        self.search(key).unwrap_or_else(|hash| {
            self.push(hash).set_copy(key);
            self.places().len() - 1
        })
    }

    pub fn iter(&self) -> impl ExactSizeIterator<Item = &Value> + Clone {
        self.counted(self.0.places.iter().flatten())
    }

    /// Of values that have a place each, those that are not at a gap.
    pub(super) fn beside<'v>(
        &'v self,
        values: &'v [Value],
    ) -> impl ExactSizeIterator<Item = &'v Value> + Clone {
        self.counted(
            self.0
                .places
                .iter()
                .zip(values)
                .filter_map(|(key, value)| key.as_ref().and(Some(value))),
        )
    }

    fn counted<'v>(
        &self,
        mut values: impl Iterator<Item = &'v Value> + Clone,
    ) -> impl ExactSizeIterator<Item = &'v Value> + Clone {
        (0..self.len()).map(move |_| values.next().unwrap_or(&Value::None))
    }

    #[inline(always)]
    pub fn len(&self) -> usize {
        self.0.table.len()
    }

    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    #[inline(always)]
    pub(super) fn places(&self) -> &[Option<Value>] {
        &self.0.places
    }

    /// The place of a key, or else what it takes to add it.
    #[inline(always)]
    pub(super) fn search(&self, key: &Value) -> Result<usize, KeyHash> {
        let hash = KeyHash::of(key);
        // The first bucket with the whole hash is nearly always the one.
        match self.first_with(hash) {
            Some(place) if self.has_at(place, key) => Ok(place as usize),
            Some(_) => self.search_past_collision(hash, key).ok_or(hash),
            None => Err(hash),
        }
    }

    #[inline(never)]
    fn first_with(&self, hash: KeyHash) -> Option<u32> {
        self.0.table.find(hash.wide(), |bucket| bucket.hash == hash).map(|bucket| bucket.place)
    }

    #[cold]
    fn search_past_collision(&self, hash: KeyHash, key: &Value) -> Option<usize> {
        let is_it = |bucket: &Bucket| bucket.hash == hash && self.has_at(bucket.place, key);
        self.0.table.find(hash.wide(), is_it).map(|bucket| bucket.place as usize)
    }

    #[inline(always)]
    fn has_at(&self, place: u32, key: &Value) -> bool {
        matches!(self.0.places.get(place as usize), Some(Some(own)) if is_same(own, key))
    }

    /// Gives the next place to a key that [`Columns::search`] has not found.
    #[inline(always)]
    pub(super) fn push(&mut self, hash: KeyHash) -> &mut Value {
        let Keys { places, table } = Arc::make_mut(&mut self.0);
        let bucket = Bucket { hash, place: places.len() as u32 };
        table.insert_unique(hash.wide(), bucket, |bucket| bucket.hash.wide());
        places.push_mut(None).insert(Value::None)
    }

    /// Once most places are gaps they are closed, among the `values` too.
    pub(super) fn remove(&mut self, place: usize, values: &mut Vec<Value>) {
        let Keys { places, table } = Arc::make_mut(&mut self.0);
        if let Some(key) = places[place].take()
            && let Ok(bucket) =
                table.find_entry(KeyHash::of(&key).wide(), |own| own.place as usize == place)
        {
            bucket.remove();
        }
        values[place].clear();
        if places.len() > 2 * table.len() + 8 {
            let mut kept = 0;
            let new_place = |key: &Option<Value>| {
                kept += u32::from(key.is_some());
                kept.wrapping_sub(1)
            };
            let new_places = Vec::from_iter(places.iter().map(new_place));
            table.shrink_to(2 * table.len(), |bucket| bucket.hash.wide());
            table.iter_mut().for_each(|bucket| bucket.place = new_places[bucket.place as usize]);
            let mut keys = places.iter();
            values.retain(|_| keys.next().is_some_and(Option::is_some));
            places.retain(Option::is_some);
        }
    }
}

/// In the same order.
impl PartialEq for Columns {
    fn eq(&self, other: &Columns) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
            || self.len() == other.len()
                && self.iter().zip(other.iter()).all(|(a, b)| is_same(a, b))
    }
}
