//! One tag of all the games of a block: its distinct values, and which of them each game has.

use ecow::EcoString;
use memchr::memmem::Finder;
use rustc_hash::FxHashMap;

use super::sections::{compress, decompress};
use super::set::{Slot, SlotSet};
use crate::base::bytes::{self, Bytes};
use crate::base::text;
use crate::game::TagTest;

/// A value's place among the values, from 1. A game that lacks the tag has 0.
type Id = u16;

/// The first byte of stored ids.
const NARROW: u8 = 1;
const WIDE: u8 = 2;
const COMPRESSED: u8 = 3;

/// Whether folding it changes nothing but capitals.
fn is_plain(value: &str) -> bool {
    value.bytes().all(|byte| matches!(byte, b' '..=b'~'))
}

/// A column in the making.
#[derive(Default)]
pub struct ColumnWriter {
    ids: FxHashMap<EcoString, Id>,
    /// In the order that the games came.
    games: Vec<Id>,
}

impl ColumnWriter {
    /// Of two tags of one name, the first counts.
    pub fn set(&mut self, game: usize, value: Option<&str>) {
        if game >= self.games.len() {
            let id = value.map_or(0, |value| self.id(value));
            self.games.resize(game, 0);
            self.games.push(id);
        }
    }

    fn id(&mut self, value: &str) -> Id {
        let (known, fresh) = (self.ids.get(value).copied(), self.ids.len() as Id + 1);
        known.unwrap_or_else(|| *self.ids.entry(value.into()).or_insert(fresh))
    }

    /// The stored values, and the stored ids of these games.
    pub fn finish(self, games: impl Iterator<Item = usize>) -> [Vec<u8>; 2] {
        let mut values = Vec::from_iter(self.ids);
        values.sort_unstable_by_key(|(value, id)| (!is_plain(value), *id));
        let (mut stored, mut renamed, mut end) = (Vec::new(), vec![0; values.len() + 1], 0);
        bytes::put_number(&mut stored, values.len() as u64);
        bytes::put_number(&mut stored, values.partition_point(|(value, _)| is_plain(value)) as u64);
        for ((value, old), new) in values.iter().zip(1..) {
            renamed[usize::from(*old)] = new;
            end += value.len() as u32;
            stored.extend(end.to_le_bytes());
        }
        values.iter().for_each(|(value, _)| stored.extend(value.as_bytes()));
        let id = |game| renamed[usize::from(self.games.get(game).copied().unwrap_or(0))];
        [stored, encode_ids(&games.map(id).collect::<Vec<Id>>())]
    }
}

fn encode_ids(ids: &[Id]) -> Vec<u8> {
    let wide = || ids.iter().flat_map(|id| id.to_le_bytes());
    if ids.windows(2).filter(|pair| pair[0] != pair[1]).count() < ids.len() / 8 {
        let mut stored = vec![COMPRESSED];
        compress(&Vec::from_iter(wide()), &mut stored);
        stored
    } else if ids.iter().all(|&id| id <= u8::MAX.into()) {
        [NARROW].into_iter().chain(ids.iter().map(|&id| id as u8)).collect()
    } else {
        [WIDE].into_iter().chain(wide()).collect()
    }
}

/// Which value each slot has.
#[derive(Debug)]
pub struct Ids(Vec<Id>);

impl Ids {
    pub fn decode(stored: &[u8], games: usize) -> Option<Ids> {
        let ids: Vec<_> = match stored.split_first()? {
            (&NARROW, ids) => ids.iter().map(|&id| id.into()).collect(),
            (&WIDE, ids) => bytes::pairs(ids).collect(),
            (&COMPRESSED, ids) => bytes::pairs(&decompress(ids)?).collect(),
            _ => return None,
        };
        (ids.len() == games).then_some(Ids(ids))
    }

    /// The slots whose values are marked.
    pub fn having(&self, marks: &[bool]) -> SlotSet {
        SlotSet::among(&self.0, |&id| marks.get(usize::from(id)) == Some(&true))
    }
}

/// The distinct values, one after another, the plain ones first.
#[derive(Debug)]
pub struct Values {
    text: String,
    ends: Vec<u32>,
    plain: usize,
}

impl Values {
    pub fn decode(stored: &[u8]) -> Option<Values> {
        let mut input = Bytes(stored);
        let [count, plain] = input.sizes()?;
        let ends = input.take(count.checked_mul(4)?)?.as_chunks().0;
        let ends: Vec<_> = ends.iter().copied().map(u32::from_le_bytes).collect();
        let text = str::from_utf8(input.0).ok()?.to_owned();
        (plain <= count).then_some(Values { text, ends, plain })
    }

    /// Where the value with this id ends.
    #[inline]
    fn end(&self, id: usize) -> Option<usize> {
        id.checked_sub(1).map_or(Some(0), |index| self.ends.get(index).map(|&end| end as usize))
    }

    #[inline]
    fn get(&self, id: usize) -> Option<&str> {
        self.text.get(self.end(id.checked_sub(1)?)?..self.end(id)?)
    }

    #[inline]
    pub fn of(&self, ids: &Ids, slot: Slot) -> Option<&str> {
        self.get((*ids.0.get(usize::from(slot))?).into())
    }

    /// For each id, whether its value may pass the test.
    pub fn passing(&self, test: &TagTest) -> Vec<bool> {
        let mut marks = vec![false; self.ends.len() + 1];
        let searched = match test {
            TagTest::Like(part) => self.mark_plain(part, &mut marks),
            _ => None,
        };
        for (id, mark) in marks.iter_mut().enumerate().skip(searched.unwrap_or(0) + 1) {
            *mark = self.get(id).is_some_and(|value| test.admits(value));
        }
        marks
    }

    /// Searches all the plain values at one go, and gives how many they are.
    fn mark_plain(&self, part: &str, marks: &mut [bool]) -> Option<usize> {
        let folded = self.text.get(..self.end(self.plain)?)?.to_ascii_lowercase();
        let part = Some(text::folded(part)).filter(|folded| !folded.is_empty())?;
        let (finder, mut from) = (Finder::new(&part), 0);
        while let Some(found) = finder.find(folded.as_bytes().get(from..)?) {
            let id = self.ends.partition_point(|&end| end as usize <= from + found) + 1;
            *marks.get_mut(id)? = true;
            from = self.end(id).filter(|&end| end > from)?;
        }
        Some(self.plain)
    }
}
