//! The main lines of a block, in pages of a few slots.

use std::fs::File;

use triomphe::Arc;

use super::sections::{Section, SectionWriter, Sections};
use super::set::GameSlot;
use crate::base::bytes::{self, Bytes};
use crate::base::prefetch;
use crate::chess::PackedMove;
use crate::game::StoredLine;

const PAGE_SLOTS: usize = 16;
const SECTIONS: [Section; 2] = [Section::Lines, Section::LinesTable];

/// Where a game's moves lie among those of others.
#[derive(Clone, Copy, Debug)]
struct LineRange {
    start: u32,
    end: u32,
    is_set_up: bool,
}

/// Some main lines, one after another.
#[derive(Debug, Default)]
pub struct Lines {
    moves: Arc<Vec<PackedMove>>,
    games: Vec<LineRange>,
}

impl Lines {
    pub fn len(&self) -> usize {
        self.games.len()
    }

    pub fn clear(&mut self) {
        Arc::make_mut(&mut self.moves).clear();
        self.games.clear();
    }

    pub fn add(&mut self, line: &[PackedMove], is_set_up: bool) {
        let start = self.moves.len() as u32;
        Arc::make_mut(&mut self.moves).extend(line);
        self.games.push(LineRange { start, end: self.moves.len() as u32, is_set_up });
    }

    pub fn append(&mut self, more: &Lines) {
        let before = self.moves.len() as u32;
        let moved = |own: &LineRange| LineRange {
            start: before + own.start,
            end: before + own.end,
            ..*own
        };
        self.games.extend(more.games.iter().map(moved));
        Arc::make_mut(&mut self.moves).extend(&*more.moves);
    }

    /// Of an index that there is.
    #[inline(always)]
    pub fn get(&self, index: usize) -> StoredLine<'_> {
        let LineRange { start, end, is_set_up } = self.games[index];
        StoredLine { all: &self.moves, own: start as usize..end as usize, is_set_up }
    }

    /// Lines are asked for in the order of their file or of their slots, and lie in the other.
    #[inline(always)]
    pub fn prefetch(&self, index: usize) {
        if let Some(game) = self.games.get(index) {
            prefetch(&self.moves[game.start as usize..]);
        }
    }

    pub fn reordered(self, indexes: impl Iterator<Item = usize>) -> Lines {
        Lines { games: indexes.map(|index| self.games[index]).collect(), ..self }
    }

    /// Writes them with the index that each slot has.
    pub fn write(&self, sections: &mut SectionWriter, order: &[u16]) {
        let mut later = order.iter().skip(PAGE_SLOTS);
        sections.add_pages(SECTIONS, order.chunks(PAGE_SLOTS), |page, out| {
            for &index in page {
                later.next().into_iter().for_each(|&index| self.prefetch(index.into()));
                let line = self.get(index.into());
                bytes::put_number(out, 2 * line.own.len() as u64 + u64::from(line.is_set_up));
                bytes::put_pairs(out, line.moves().iter().map(|packed| packed.0));
            }
        });
    }

    /// Those of the rising slots.
    pub fn read(file: &File, sections: &Sections, slots: &[GameSlot]) -> Option<Lines> {
        let pages = sections.pages(file, SECTIONS)?;
        let share: usize =
            slots.iter().map(|&slot| pages.length(usize::from(slot) / PAGE_SLOTS)).sum();
        let mut moves = Vec::with_capacity(share / PAGE_SLOTS / 2 * 9 / 8);
        let mut games = Vec::with_capacity(slots.len());
        pages.each_page(file, (slots, PAGE_SLOTS), |page, mut slots| {
            let (mut input, mut place) = (Bytes(page), 0);
            while let Some(&next) = slots.first() {
                let head = input.size()?;
                let (line, is_set_up) = (input.take(head & !1)?, head & 1 == 1);
                if place == usize::from(next) % PAGE_SLOTS {
                    let start = moves.len() as u32;
                    moves.extend(bytes::pairs(line).map(PackedMove));
                    games.push(LineRange { start, end: moves.len() as u32, is_set_up });
                    slots = &slots[1..];
                }
                place += 1;
            }
            Some(())
        })?;
        Some(Lines { moves: moves.into(), games })
    }
}
