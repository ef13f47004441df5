//! One tag of all the games of a block: its distinct values, and which of them each game has.

use std::borrow::Cow;

use ecow::EcoString;
use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u8x64, u16x32};
use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use crate::base::vector::{WIDEST, vectorized};
use crate::base::{encoding, text};
use crate::game::{TagTest, is_known};
use crate::notation::Outcome;

/// A value's place among the values, from 1. A game that lacks the tag has 0.
pub type Id = u16;

/// How a value is written. Most are short, and are compared without going back to their game.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct RawValue<'a> {
    length: usize,
    /// Its first and last bytes, which may overlap.
    ends: [u64; 2],
    middle: Option<&'a [u8]>,
}

impl RawValue<'_> {
    #[inline(always)]
    fn of(bytes: &[u8]) -> RawValue<'_> {
        let ends = match bytes.first_chunk().zip(bytes.last_chunk()) {
            Some((&first, &last)) => [first, last].map(u64::from_le_bytes),
            None => [0, bytes.iter().fold(0, |word, &byte| word << 8 | u64::from(byte))],
        };
        let middle = (bytes.len() > 16).then(|| &bytes[8..bytes.len() - 8]);
        RawValue { length: bytes.len(), ends, middle }
    }
}

/// The values of a tag in some games, and which of them each has.
#[derive(Default)]
pub struct StoredColumn {
    pub text: String,
    pub ends: Vec<u32>,
    /// Up to the last game that has any.
    pub ids: Vec<Id>,
}

impl StoredColumn {
    fn add(&mut self, value: &str) -> Id {
        self.text.push_str(value);
        self.ends.push(self.text.len() as u32);
        self.ends.len() as Id
    }
}

/// A column in the making, from the texts of games.
#[derive(Default)]
pub struct ColumnWriter<'a> {
    known: FxHashMap<RawValue<'a>, Id>,
    pub column: StoredColumn,
}

impl<'a> ColumnWriter<'a> {
    /// Of two tags of one name, the first counts.
    #[inline]
    pub fn set(&mut self, game: usize, written: &'a [u8], value: impl FnOnce() -> Cow<'a, str>) {
        let ColumnWriter { known, column } = self;
        if game >= column.ids.len() {
            let id = *known.entry(RawValue::of(written)).or_insert_with(|| {
                Some(value()).filter(|value| is_known(value)).map_or(0, |value| column.add(&value))
            });
            column.ids.resize(game, 0);
            column.ids.push(id);
        }
    }
}

/// The same from other columns.
#[derive(Default)]
pub struct ColumnMerger {
    known: FxHashMap<EcoString, Id>,
    pub column: StoredColumn,
}

impl ColumnMerger {
    /// Adds the games of another, which come after so many.
    pub fn append(&mut self, before: usize, more: &StoredColumn) {
        let (ColumnMerger { known, column }, mut start) = (self, 0);
        let own = |&end: &u32| {
            let value = &more.text[std::mem::replace(&mut start, end as usize)..end as usize];
            known
                .get(value)
                .copied()
                .unwrap_or_else(|| *known.entry(value.into()).or_insert(column.add(value)))
        };
        let ids = Vec::from_iter([0].into_iter().chain(more.ends.iter().map(own)));
        column.ids.resize(before, 0);
        column.ids.extend(more.ids.iter().map(|&id| ids[usize::from(id)]));
    }
}

/// Some of the values of a column.
pub struct IdSet {
    ids: Vec<Id>,
    marks: Vec<bool>,
}

impl IdSet {
    /// So many are quicker compared with a run of games than looked up for each.
    const FEW: usize = 16;

    pub fn of(ids: Vec<Id>) -> IdSet {
        let mut marks = vec![false; if ids.len() > IdSet::FEW { 1 << Id::BITS } else { 0 }];
        ids.iter()
            .for_each(|&id| marks.get_mut(usize::from(id)).into_iter().for_each(|own| *own = true));
        IdSet { ids, marks }
    }

    /// Leaves those of some games whose ids, in `page`, are among these.
    pub fn keep(&self, games: &mut [u64], page: &[[u8; 2]]) {
        let (runs, rest) = page.as_chunks::<64>();
        let last = [std::array::from_fn(|game| rest.get(game).copied().unwrap_or_default())];
        dispatch!(*WIDEST, simd => {
            for (word, run) in games.iter_mut().zip(runs.iter().chain(&last)) {
                let mut has = 0;
                if self.marks.is_empty() {
                    for (half, ids) in run.as_flattened().chunks(64).enumerate() {
                        let ids: u16x32<_> = u8x64::from_slice(simd, ids).bitcast();
                        for wanted in &self.ids {
                            has |= ids.simd_eq(wanted.to_le()).to_bitmask() << (32 * half);
                        }
                    }
                } else {
                    for &id in run.iter().rev() {
                        has = has << 1 | u64::from(self.marks[usize::from(Id::from_le_bytes(id))]);
                    }
                }
                *word &= has;
            }
        })
    }
}

/// The distinct values, one after another.
#[derive(Debug)]
pub struct Values {
    text: String,
    /// Four bytes for each.
    ends: Vec<u8>,
}

impl Values {
    pub fn new(text: Vec<u8>, ends: Vec<u8>) -> Option<Values> {
        let (text, damaged) = encoding::replace_invalid_utf8(text);
        (damaged.is_none() && ends.len() / 4 <= Id::MAX.into()).then_some(Values { text, ends })
    }

    #[inline(always)]
    fn ends(&self) -> &[[u8; 4]] {
        self.ends.as_chunks().0
    }

    /// Where the value with this id ends.
    #[inline(always)]
    fn end(&self, id: usize) -> Option<usize> {
        let Some(index) = id.checked_sub(1) else { return Some(0) };
        self.ends().get(index).map(|&end| u32::from_le_bytes(end) as usize)
    }

    #[inline]
    pub fn get(&self, id: usize) -> Option<&str> {
        self.text.get(self.end(id.checked_sub(1)?)?..self.end(id)?)
    }

    /// The values that pass the test.
    pub fn passing(&self, test: &TagTest) -> Vec<Id> {
        let mut ids = match test.part() {
            Some(part) => self.perhaps_holding(&text::folded(part)),
            None => (1..=self.ends().len() as Id).collect(),
        };
        ids.retain(|&id| self.get(id.into()).is_some_and(|value| test.admits(value)));
        ids
    }

    /// Those that are results, other than `*`.
    pub fn decided_results(&self) -> Vec<Id> {
        let decides = |value| Outcome::parse(value).is_some_and(|own| own != Outcome::Unknown);
        (1..=self.ends().len() as Id)
            .filter(|&id| self.get(id.into()).is_some_and(decides))
            .collect()
    }

    /// Searches all the values at one go. A byte that folding may change in any way is a hit too.
    fn perhaps_holding(&self, part: &str) -> Vec<Id> {
        const ODD: u8 = 0x80;
        let fold = |byte: u8| match byte {
            b' '..=b'~' => byte.to_ascii_lowercase(),
            _ => ODD,
        };
        let (mut folded, finder) = (Vec::from(self.text.as_bytes()), Finder::new(part));
        vectorized(
            #[inline(always)]
            || {
                for byte in &mut folded {
                    *byte = fold(*byte);
                }
            },
        );
        let plain = self.hits(&folded, |rest| finder.find(rest));
        plain.chain(self.hits(&folded, |rest| memchr::memchr(ODD, rest))).collect()
    }

    /// The values in which something starts that `find` finds.
    fn hits(&self, text: &[u8], find: impl Fn(&[u8]) -> Option<usize>) -> impl Iterator<Item = Id> {
        let mut id = 0;
        std::iter::from_fn(move || {
            let from = self.end(id)?;
            let at = from + find(text.get(from..)?)?;
            let later = self.ends().get(id..)?;
            id += later.partition_point(|&end| u32::from_le_bytes(end) as usize <= at) + 1;
            self.end(id).map(|_| id as Id)
        })
    }
}
