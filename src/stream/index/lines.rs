//! The main lines of a block, in pages of a few games. Games that open alike are neighbours, so
//! that those with one opening are read together.

use std::fs::File;

use triomphe::Arc;

use super::sections::{Section, SectionWriter, Sections};
use super::set::{GameNumber, GameSet};
use crate::base::bytes::{self, Bytes};
use crate::base::prefetch;
use crate::chess::PackedMove;
use crate::game::StoredLine;

const PAGE_GAMES: usize = 16;
/// Pages in one read, which then stays in the processor's cache.
const MOST_PAGES: usize = 24;

/// Where a game's moves lie among those of others.
#[derive(Clone, Copy, Debug)]
struct LineRange {
    start: u32,
    end: u32,
    is_set_up: bool,
}

/// The lines of all the games, in the order that they came.
pub struct LinesWriter {
    moves: Vec<[u8; 2]>,
    games: Vec<LineRange>,
}

impl LinesWriter {
    pub fn with_capacity(games: usize, moves: usize) -> LinesWriter {
        LinesWriter { moves: Vec::with_capacity(moves), games: Vec::with_capacity(games) }
    }

    pub fn add(&mut self, line: &[PackedMove], is_set_up: bool) {
        let start = self.moves.len() as u32;
        self.moves.extend(line.iter().map(|packed| packed.0.to_le_bytes()));
        self.games.push(LineRange { start, end: self.moves.len() as u32, is_set_up });
    }

    fn moves(&self, game: LineRange) -> &[[u8; 2]] {
        &self.moves[game.start as usize..game.end as usize]
    }

    /// Three bits for each of its first moves, from a hash of the line so far, and its number.
    fn sort_key(&self, number: usize) -> u64 {
        let (mut key, mut hash) = (0, 0u32);
        for (&bytes, ply) in self.moves(self.games[number]).iter().zip(1..=16) {
            hash = (hash ^ u32::from(u16::from_le_bytes(bytes))).wrapping_mul(0x9e37_79b9);
            key |= u64::from(hash >> 29) << (64 - 3 * ply);
        }
        key | number as u64
    }

    pub fn write(&self, sections: &mut SectionWriter) {
        let mut keys = Vec::from_iter((0..self.games.len()).map(|number| self.sort_key(number)));
        keys.sort_unstable();
        let number = |key: &u64| usize::from(*key as GameNumber);
        let mut slots = vec![[0; 2]; keys.len()];
        keys.iter().zip(0u16..).for_each(|(key, slot)| slots[number(key)] = slot.to_le_bytes());
        sections.add(Section::Slots, |out| out.extend(slots.as_flattened()));
        let all = Vec::from_iter(keys.iter().map(|key| self.games[number(key)]));
        for (page, games) in all.chunks(PAGE_GAMES).enumerate() {
            let later =
                all.get((page + 1) * PAGE_GAMES..).unwrap_or_default().iter().take(PAGE_GAMES);
            later.for_each(|&game| prefetch(self.moves(game)));
            sections.add(Section::Page(page), |out| {
                for &game in games {
                    let line = self.moves(game).as_flattened();
                    bytes::put_number(out, line.len() as u64 | u64::from(game.is_set_up));
                    out.extend(line);
                }
            });
        }
    }
}

/// The main lines of some games, in their order.
#[derive(Debug)]
pub struct Lines {
    moves: Arc<Vec<PackedMove>>,
    games: Vec<Option<LineRange>>,
}

impl Lines {
    /// Leaves out those from the usual start that `admits` refuses. It sees like lines in a row.
    pub fn read(
        file: &File,
        sections: &Sections,
        wanted: &[GameNumber],
        mut admits: impl FnMut(&[PackedMove]) -> bool,
    ) -> Option<Lines> {
        let (slots, places) = slots_of(wanted, &sections.get(file, Section::Slots)?)?;
        let page = |slot: &u16| usize::from(*slot) / PAGE_GAMES;
        let share: usize =
            slots.iter().map(|slot| sections.length(Section::Page(page(slot)))).sum();
        let mut moves = Vec::with_capacity(share / PAGE_GAMES / 2 * 9 / 8);
        let (mut games, mut buffer) = (vec![None; wanted.len()], Vec::new());
        let is_near = |a: &u16, b: &u16| {
            page(b) - page(a) <= 1 && page(a) / MOST_PAGES == page(b) / MOST_PAGES
        };
        for mut run in slots.chunk_by(is_near) {
            let (first, last) = (page(run.first()?), page(run.last()?));
            let mut slot = first * PAGE_GAMES;
            sections.each(file, (Section::Page(first), last - first + 1), &mut buffer, |page| {
                let mut input = Bytes(page);
                while let Some(&next) = run.first().filter(|_| !input.0.is_empty()) {
                    let head = input.size()?;
                    let (line, is_set_up, start) =
                        (input.take(head & !1)?, head & 1 == 1, moves.len());
                    if slot == usize::from(next) {
                        moves.extend(bytes::pairs(line).map(PackedMove));
                        let extent =
                            LineRange { start: start as u32, end: moves.len() as u32, is_set_up };
                        let is_wanted = is_set_up || admits(&moves[start..]);
                        games[usize::from(places[slot])] = is_wanted.then_some(extent);
                        moves.truncate(if is_wanted { moves.len() } else { start });
                        run = &run[1..];
                    }
                    slot += 1;
                }
                Some(())
            })?;
            run.is_empty().then_some(())?;
        }
        Some(Lines { moves: moves.into(), games })
    }

    #[inline(always)]
    pub fn get(&self, index: usize) -> Option<StoredLine<'_>> {
        // Games are asked for in the order of their file, in which their moves do not lie.
        if let Some(Some(next)) = self.games.get(index + 1) {
            prefetch(&self.moves[next.start as usize..]);
        }
        let LineRange { start, end, is_set_up } = self.games[index]?;
        Some(StoredLine { all: &self.moves, own: start as usize..end as usize, is_set_up })
    }
}

/// The rising places of these games in the order of the pages, and by each its place among them.
fn slots_of(games: &[GameNumber], stored: &[u8]) -> Option<(Vec<u16>, Vec<u16>)> {
    let all = stored.as_chunks().0;
    let (mut slots, mut places) = (GameSet::none(all.len()), vec![0; all.len()]);
    for (place, &game) in games.iter().enumerate() {
        let slot = usize::from(u16::from_le_bytes(*all.get(usize::from(game))?));
        *places.get_mut(slot)? = place as u16;
        slots.set(slot, true)?;
    }
    Some((slots.members(), places)).filter(|(slots, _)| slots.len() == games.len())
}
