//! One tag of all the games of a block: its distinct values, and which of them each game has.

use std::borrow::Cow;

use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use super::set::{GameNumber, GameSet};
use crate::base::{encoding, text};
use crate::game::{TagTest, is_known};

/// A value's place among the values, from 1. A game that lacks the tag has 0.
type Id = u16;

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

/// A column in the making.
#[derive(Default)]
pub struct ColumnWriter<'a> {
    known: FxHashMap<RawValue<'a>, Id>,
    pub text: String,
    pub ends: Vec<[u8; 4]>,
    pub ids: Vec<[u8; 2]>,
}

impl<'a> ColumnWriter<'a> {
    /// Of two tags of one name, the first counts.
    #[inline]
    pub fn set(&mut self, game: usize, written: &'a [u8], value: impl FnOnce() -> Cow<'a, str>) {
        if game >= self.ids.len() {
            let written = RawValue::of(written);
            let id =
                self.known.get(&written).copied().unwrap_or_else(|| self.add(written, &value()));
            self.ids.resize(game, [0; 2]);
            self.ids.push(id.to_le_bytes());
        }
    }

    fn add(&mut self, written: RawValue<'a>, value: &str) -> Id {
        let mut id = 0;
        if is_known(value) {
            self.text.push_str(value);
            self.ends.push((self.text.len() as u32).to_le_bytes());
            id = self.ends.len() as Id;
        }
        self.known.insert(written, id);
        id
    }
}

/// Which value each game has, up to the last that has any.
#[derive(Debug)]
pub struct Ids(pub Vec<u8>);

impl Ids {
    #[inline]
    pub fn of(&self, game: GameNumber) -> usize {
        self.0.as_chunks().0.get(usize::from(game)).map_or(0, |&id| Id::from_le_bytes(id).into())
    }

    /// The games that have one of these values.
    pub fn having(&self, wanted: &[Id]) -> GameSet {
        /// So many are quicker compared with a run of games than looked up for each.
        const FEW: usize = 8;
        let mut marks = vec![false; wanted.iter().max().map_or(0, |&last| usize::from(last) + 1)];
        wanted.iter().for_each(|&id| marks[usize::from(id)] = true);
        let word = |run: &[[u8; 2]]| {
            let ids = || run.iter().map(|&id| Id::from_le_bytes(id));
            let is_there = |&id: &Id| ids().fold(false, |is_there, own| is_there | (own == id));
            if wanted.len() <= FEW && !wanted.iter().any(is_there) {
                return 0;
            }
            let is_marked =
                |id: Id| marks[usize::from(id) * usize::from(usize::from(id) < marks.len())];
            ids().rev().fold(0, |word, id| word << 1 | u64::from(is_marked(id)))
        };
        GameSet::of_words(self.0.as_chunks().0.chunks(64).map(word))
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
        let mut ids = match test {
            TagTest::Like(part) => self.perhaps_holding(&text::folded(part)),
            _ => (1..=self.ends().len() as Id).collect(),
        };
        ids.retain(|&id| self.get(id.into()).is_some_and(|value| test.admits(value)));
        ids
    }

    /// Searches all the values at one go. A byte that folding may change in any way is a hit too.
    fn perhaps_holding(&self, part: &str) -> Vec<Id> {
        const ODD: u8 = 0x80;
        let fold = |byte: u8| match byte {
            b' '..=b'~' => byte.to_ascii_lowercase(),
            _ => ODD,
        };
        let (folded, finder) = (Vec::from_iter(self.text.bytes().map(fold)), Finder::new(part));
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
