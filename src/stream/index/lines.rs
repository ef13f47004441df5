//! The main lines of a block, in pages of a few games. Games that open alike are neighbours, so
//! that those with one opening are read together.

use std::fs::File;
use std::ops::Range;
use std::sync::Arc;

use super::sections::{Section, SectionWriter, Sections};
use super::set::Slot;
use crate::base::bytes::{self, Bytes};
use crate::chess::PackedMove;
use crate::game::Moves;

const PAGE_GAMES: usize = 16;
/// Pages in one read, which then stays in the processor's cache.
const MOST_PAGES: usize = 24;

/// A main line, and whether it starts from a position of its own.
pub type Line<'a> = (&'a [PackedMove], bool);

pub fn write(lines: &[Line], sections: &mut SectionWriter) {
    for (page, lines) in lines.chunks(PAGE_GAMES).enumerate() {
        sections.add(Section::Page(page), |out| {
            for &(moves, is_set_up) in lines {
                bytes::put_number(out, 2 * moves.len() as u64 + u64::from(is_set_up));
                out.extend(moves.iter().flat_map(|packed| packed.0.to_le_bytes()));
            }
        });
    }
}

/// The main lines of some slots, in their order.
#[derive(Debug)]
pub struct Lines {
    moves: Arc<Vec<PackedMove>>,
    games: Vec<(Range<u32>, bool)>,
}

impl Lines {
    /// The slots must rise.
    pub fn read(file: &File, sections: &Sections, slots: &[Slot]) -> Option<Lines> {
        let page = |slot: &Slot| usize::from(*slot) / PAGE_GAMES;
        let share: usize =
            slots.iter().map(|slot| sections.length(Section::Page(page(slot)))).sum();
        let mut moves = Vec::with_capacity(share / PAGE_GAMES / 2 * 9 / 8);
        let (mut games, mut buffer) = (Vec::with_capacity(slots.len()), Vec::new());
        let is_near = |a: &Slot, b: &Slot| {
            page(b) - page(a) <= 1 && page(a) / MOST_PAGES == page(b) / MOST_PAGES
        };
        for run in slots.chunk_by(is_near) {
            let (first, last) = (page(run.first()?), page(run.last()?));
            let mut wanted = run.iter().map(|&slot| usize::from(slot)).peekable();
            let mut slot = first * PAGE_GAMES;
            sections.each(file, (Section::Page(first), last - first + 1), &mut buffer, |page| {
                let mut input = Bytes(page);
                while !input.0.is_empty() {
                    let head = input.size()?;
                    let (line, start) = (input.take(head & !1)?, moves.len() as u32);
                    if wanted.next_if_eq(&slot).is_some() {
                        moves.extend(bytes::pairs(line).map(PackedMove));
                        games.push((start..moves.len() as u32, head & 1 == 1));
                    }
                    slot += 1;
                }
                Some(())
            })?;
        }
        (games.len() == slots.len()).then(|| Lines { moves: moves.into(), games })
    }

    #[inline]
    fn range(&self, index: usize) -> (Range<usize>, bool) {
        let (moves, is_set_up) = &self.games[index];
        (moves.start as usize..moves.end as usize, *is_set_up)
    }

    pub fn get(&self, index: usize) -> Line<'_> {
        let (range, is_set_up) = self.range(index);
        (&self.moves[range], is_set_up)
    }

    #[inline]
    pub fn shared(&self, index: usize) -> (Moves, bool) {
        let (range, is_set_up) = self.range(index);
        (Moves::within(&self.moves, range), is_set_up)
    }
}
