//! Sorting by keys. Most of the work is done on numbers that abbreviate them.

use super::SortKey;
use crate::base::{Result, interrupt};

/// Lists that are alike so far are compared in full.
const MOST_COLUMNS: usize = 8;

/// The places of these keys, from the least up. Equal ones keep their order.
pub fn sorted_places(keys: &[SortKey]) -> Result<Vec<u32>> {
    let mut entries = Vec::from_iter((0..keys.len() as u32).map(|place| SortEntry(place.into())));
    let are_lists = keys.iter().all(|key| matches!(key, SortKey::List(_)));
    refine(&mut entries, keys, are_lists.then_some(0))?;
    Ok(entries.into_iter().map(SortEntry::place).collect())
}

/// From the highest bit down: an abbreviation, whether that leaves anything out, and a key's place.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct SortEntry(u128);

impl SortEntry {
    const ROUGH: u128 = 1 << 32;

    #[inline(always)]
    fn place(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    fn abbreviation(self) -> u128 {
        self.0 >> 33
    }

    /// Of two keys with different abbreviations, the lesser has the lesser. That of no key is 0.
    #[inline(always)]
    fn of(key: Option<&SortKey>, place: u32) -> Option<SortEntry> {
        let (bits, is_exact) = match key {
            Some(SortKey::Number(number)) => {
                let (float, is_exact) = number.nearest_float()?;
                let bits = (float + 0.0).to_bits();
                (u128::from(if float < 0.0 { !bits } else { bits | 1 << 63 }), is_exact)
            }
            Some(SortKey::Text(text)) => {
                let (mut bytes, length) = ([0; 16], text.len().min(11));
                bytes[5..][..length].copy_from_slice(&text.as_bytes()[..length]);
                (u128::from_be_bytes(bytes), text.len() <= 11 && !text.ends_with('\0'))
            }
            Some(SortKey::Dotted([year, month, day, _])) if (month | day) >> 24 == 0 => {
                (u128::from(*year) << 48 | u128::from(*month) << 24 | u128::from(*day), false)
            }
            Some(SortKey::Dotted(_)) => return None,
            Some(SortKey::List(_)) => (0, false),
            _ => (0, true),
        };
        let kind = key.map_or(0, |key| 1 + u128::from(key.kind()));
        let rough = if is_exact { 0 } else { SortEntry::ROUGH };
        Some(SortEntry((kind << 88 | bits) << 33 | rough | u128::from(place)))
    }
}

/// Orders keys by an item of each list, if they are alike up to that `column`, or else as wholes.
fn refine(entries: &mut [SortEntry], keys: &[SortKey], column: Option<usize>) -> Result<()> {
    let abbreviate = |entry: &mut SortEntry| {
        let part = match (&keys[entry.place() as usize], column) {
            (SortKey::List(items), Some(column)) => items.get(column),
            (whole, _) => Some(whole),
        };
        SortEntry::of(part, entry.place()).map(|new| *entry = new)
    };
    if column == Some(MOST_COLUMNS) || entries.iter_mut().try_for_each(abbreviate).is_none() {
        return in_full(entries, keys);
    }
    entries.sort_unstable();
    let ties = entries.chunk_by_mut(|a, b| a.abbreviation() == b.abbreviation());
    for tie in ties.filter(|tie| tie.len() > 1) {
        match (tie[tie.len() - 1], column) {
            (last, _) if last.0 & SortEntry::ROUGH != 0 => in_full(tie, keys)?,
            (last, Some(column)) if last.abbreviation() != 0 => {
                refine(tie, keys, Some(column + 1))?
            }
            _ => {}
        }
    }
    interrupt::check()
}

/// Short runs first and then ever longer ones, which merge quickly: Ctrl-C is heard in between.
fn in_full(entries: &mut [SortEntry], keys: &[SortKey]) -> Result<()> {
    let mut run = 1 << 15;
    loop {
        for part in entries.chunks_mut(run) {
            interrupt::check()?;
            part.sort_by_key(|entry| (&keys[entry.place() as usize], entry.place()));
        }
        if run >= entries.len() {
            return Ok(());
        }
        run *= 8;
    }
}
