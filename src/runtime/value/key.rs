//! Values as keys: what makes two of them one for a map, `unique` and `tally`.

use std::fmt::Write;
use std::hash::{Hash, Hasher};
use std::mem::{Discriminant, discriminant};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use ecow::EcoString;
use rustc_hash::{FxHashSet, FxHasher};

use super::cells::Cells;
use super::equal::{equal, is_strict};
use super::{Columns, List, SizeBudget, Value, Word};
use crate::base::{Number, Result, interrupt};
use crate::game::fingerprint;
use crate::notation::fen;

/// Stricter than `==`, so that it can be hashed: `"7"` is 7, but rounds `1.1` and `1.10` are two.
#[derive(Clone, Debug)]
pub struct Key(pub Value);

/// A key to look for, which need not be owned.
pub(super) struct KeyRef<'a>(pub &'a Value);

impl Key {
    #[inline]
    pub fn identity(value: &Value) -> Result<Key> {
        SizeBudget::default().add(value)?;
        Key::fingerprint(value).map(Key)
    }

    /// A value with the same identity that is quick to compare, for a thread to make of a game.
    #[inline]
    pub fn fingerprint(value: &Value) -> Result<Value> {
        Ok(match value {
            Value::Game(view) => fingerprint::of(view)?.into(),
            Value::Position(view) => fen::write_without_counters(view.position()?).into(),
            _ => value.clone(),
        })
    }
}

/// The number that a value is, or that it spells just as the number is shown.
#[inline]
fn number(value: &Value) -> Option<Number> {
    let number = value.as_number()?.ok()?;
    let is_spelt = |text: &str| match number {
        Number::Small(small) => itoa::Buffer::new().format(small) == text,
        _ => number.to_string() == text,
    };
    value.as_text().is_none_or(is_spelt).then_some(number)
}

/// The text that stands for a move, a game or a picture.
fn spelling(value: &Value) -> EcoString {
    let mut text = EcoString::new();
    let _ = match value {
        Value::Move(san) => san.spell(&mut text),
        _ => write!(text, "{}", Key::fingerprint(value).unwrap_or_default()),
    };
    text
}

#[inline(always)]
fn hash_of(thing: impl Hash) -> u64 {
    let mut state = FxHasher::default();
    thing.hash(&mut state);
    state.finish()
}

#[inline(always)]
fn hash_text(text: &str) -> u64 {
    Word::of(text.as_bytes()).map_or_else(|| hash_of(text.as_bytes()), Word::mixed)
}

impl Hash for KeyRef<'_> {
    #[inline(always)]
    fn hash<H: Hasher>(&self, state: &mut H) {
        state.write_u64(self.hashed());
    }
}

impl KeyRef<'_> {
    #[inline(always)]
    pub fn hashed(&self) -> u64 {
        match self.0 {
            Value::Word(word) if !word.is_numeric() => word.mixed(),
            Value::Int(small) => hash_of(small),
            _ => self.hashed_in_full(),
        }
    }

    #[inline(never)]
    fn hashed_in_full(&self) -> u64 {
        /// So that a huge range is no harm to look for.
        const MOST_HASHED: usize = 1024;
        let mut state = FxHasher::default();
        match self.0 {
            Value::List(List::Few(few)) => few.iter().for_each(|n| state.write_u64(hash_of(n))),
            Value::List(list) => {
                let mut left = 0..MOST_HASHED;
                _ = list
                    .try_each(|item| left.next().map(|_| KeyRef(item).hash(&mut state)).ok_or(()));
            }
            Value::Map(map) => {
                let of_pair = |(key, value)| hash_of((KeyRef(key), KeyRef(value)));
                state.write_u64(map.iter().map(of_pair).fold(0, u64::wrapping_add));
            }
            Value::None | Value::Missing => state.write_u64(u64::MAX / 3),
            Value::Bool(truth) => truth.hash(&mut state),
            value if let Some(number) = number(value) => return hash_of(number),
            value if let Some(text) = value.as_text() => return hash_text(text),
            value => return hash_text(&spelling(value)),
        }
        state.finish()
    }
}

#[inline(always)]
pub(super) fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Int(a), Value::Int(b)) => a == b,
        (Value::Word(a), Value::Word(b)) => a == b,
        (Value::List(List::Few(a)), Value::List(List::Few(b))) => a == b,
        _ => is_same_in_full(a, b),
    }
}

fn is_same_in_full(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::List(a), Value::List(b)) => a.is_like(b, is_same),
        (Value::Text(_, a), Value::Text(_, b)) => a == b,
        (Value::Move(a), Value::Move(b)) if a == b => true,
        (Value::Map(a), Value::Map(b)) => a.is_like(b, is_same),
        (Value::Bool(a), Value::Bool(b)) => a == b,
        (Value::List(_) | Value::Map(_) | Value::Bool(_), _)
        | (_, Value::List(_) | Value::Map(_) | Value::Bool(_)) => false,
        _ if a.is_none() || b.is_none() => a.is_none() && b.is_none(),
        _ if a.is_number() || b.is_number() => number(a) == number(b),
        _ if let (Some(a), Some(b)) = (a.as_text(), b.as_text()) => a == b,
        _ => spelling(a) == spelling(b),
    }
}

impl Hash for Key {
    #[inline]
    fn hash<H: Hasher>(&self, state: &mut H) {
        KeyRef(&self.0).hash(state);
    }
}

impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Key) -> bool {
        is_same(&self.0, &other.0)
    }
}

impl Eq for Key {}

impl List {
    /// The place of the first of each of its items, as keys tell them apart.
    pub fn firsts(&self) -> Result<Vec<usize>> {
        let room = self.count().min(1 << 12);
        if let Some(ints) = self.as_ints() {
            let mut seen = FxHashSet::with_capacity_and_hasher(room, Default::default());
            return Ok((0..ints.len()).filter(|&at| seen.insert(ints[at])).collect());
        }
        let (mut seen, mut firsts, mut places) =
            (Columns::with_room(room), Vec::with_capacity(room), 0..);
        self.try_each(|item| {
            SizeBudget::default().add(item)?;
            let is_new = seen.place_of_identity(item)? == firsts.len();
            firsts.extend(places.next().filter(|_| is_new));
            interrupt::check()
        })?;
        Ok(firsts)
    }
}

/// What makes `in` quick on a long list, once that has been searched a few times.
#[derive(Debug, Default)]
pub(super) struct LazyIndex {
    searches: AtomicU32,
    index: OnceLock<Box<HashIndex>>,
}

#[derive(Debug, Default)]
struct HashIndex {
    strict: FxHashSet<Key>,
    /// Games and positions equal only their own kind, and take long to compare.
    views: FxHashSet<(Discriminant<Value>, Key)>,
    /// Items that can equal a value with another hash, as a move does its text.
    loose: Vec<Value>,
}

impl HashIndex {
    fn add(&mut self, item: &Value) {
        if is_strict(item) {
            self.strict.insert(Key(item.clone()));
        } else if item.as_view().is_some() {
            self.views.extend(view_key(item));
        } else {
            self.loose.push(item.clone());
        }
    }
}

fn view_key(view: &Value) -> Option<(Discriminant<Value>, Key)> {
    Some((discriminant(view), Key::identity(view).ok()?))
}

impl LazyIndex {
    const SHORTEST: usize = 24;
    const SHORTEST_PACKED: usize = 128;
    const FEWEST_SEARCHES: u32 = 8;

    #[inline(always)]
    pub fn contains(&self, items: &Cells, wanted: &Value) -> bool {
        let is_worth_it = || {
            self.index.get().is_some()
                || self.searches.fetch_add(1, Relaxed) >= Self::FEWEST_SEARCHES
        };
        let shortest = match (items, wanted) {
            (Cells::Ints(_), Value::Int(_)) | (Cells::Letters(_), Value::Word(_)) => {
                Self::SHORTEST_PACKED
            }
            _ => Self::SHORTEST,
        };
        let has_key = || is_strict(wanted) || wanted.as_view().is_some();
        if items.len() < shortest || !has_key() || !is_worth_it() {
            return items.contains(wanted);
        }
        self.look_up(items, wanted)
    }

    #[inline(never)]
    fn look_up(&self, items: &Cells, wanted: &Value) -> bool {
        let index = self.index.get_or_init(|| {
            let mut index = Box::<HashIndex>::default();
            items.each(|item| index.add(item));
            index
        });
        if wanted.as_view().is_some() {
            return view_key(wanted).is_some_and(|key| index.views.contains(&key));
        }
        index.strict.contains(&Key(wanted.clone()))
            || index.loose.iter().any(|item| equal(item, wanted))
    }

    #[inline(always)]
    pub fn add(&mut self, item: &Value) {
        if !self.is_unused()
            && let Some(index) = self.index.get_mut()
        {
            index.add(item);
        }
    }

    #[inline(always)]
    pub fn is_unused(&self) -> bool {
        self.searches.load(Relaxed) == 0
    }

    #[inline(always)]
    pub fn clear(&mut self) {
        if !self.is_unused() {
            *self = LazyIndex::default();
        }
    }
}

/// A list is copied in order to be changed, so the copy starts without.
impl Clone for LazyIndex {
    fn clone(&self) -> LazyIndex {
        LazyIndex::default()
    }
}
