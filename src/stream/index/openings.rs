//! The first moves of a block's games, each stored as what it adds to those of the slot before.

use std::fs::File;

use super::sections::{Section, SectionWriter, Sections};
use super::set::Slot;
use crate::base::bytes::{self, Bytes};
use crate::chess::PackedMove;

/// The half-moves that are stored.
pub const PLIES: usize = 20;
const PAGE_SLOTS: usize = 256;
const SECTIONS: [Section; 2] = [Section::Openings, Section::OpeningsTable];
/// In place of the number of moves, for a game that is set up.
const SET_UP: u8 = u8::MAX;

/// Three bits for each of its first moves, from a hash of the line so far. The rest are zeros.
pub fn sort_key(line: &[PackedMove]) -> u64 {
    let (mut key, mut hash) = (0, 0u32);
    for (packed, ply) in line.iter().zip(1..=16) {
        hash = (hash ^ u32::from(packed.0)).wrapping_mul(0x9e37_79b9);
        key |= u64::from(hash >> 29) << (64 - 3 * ply);
    }
    key
}

/// A line is `None` if it has another start than the usual one.
pub fn write<'l>(
    sections: &mut SectionWriter,
    slots: usize,
    line: impl Fn(usize) -> Option<&'l [PackedMove]>,
) {
    sections.add_pages(SECTIONS, (0..slots).step_by(PAGE_SLOTS), |first, out| {
        let mut last: &[PackedMove] = &[];
        for slot in first..slots.min(first + PAGE_SLOTS) {
            let Some(own) = line(slot).map(|all| &all[..all.len().min(PLIES)]) else {
                out.extend([0, SET_UP]);
                continue;
            };
            let shared = own.iter().zip(last).take_while(|(a, b)| a == b).count();
            out.extend([shared as u8, own.len() as u8]);
            bytes::put_pairs(out, own[shared..].iter().map(|packed| packed.0));
            last = own;
        }
    });
}

/// Visits the line of each of the rising slots, with how many of its moves were in the last too.
pub fn each(
    (file, sections): (&File, &Sections),
    slots: &[Slot],
    mut visit: impl FnMut(Slot, Option<&[PackedMove]>, usize),
) -> Option<()> {
    sections.pages(file, SECTIONS)?.each_page(file, (slots, PAGE_SLOTS), |page, slots, _| {
        let (mut input, mut moves) = (Bytes(page), [PackedMove(0); PLIES]);
        let (mut next, mut agreed) = (usize::from(*slots.first()?) / PAGE_SLOTS * PAGE_SLOTS, 0);
        for &slot in slots {
            let mut length = None;
            for _ in next..=slot.into() {
                let &[shared, own] = input.take(2)?.first_chunk()?;
                length = (own != SET_UP).then_some(usize::from(own));
                let Some(length) = length else { continue };
                let fresh = moves.get_mut(shared.into()..length)?;
                let stored = bytes::pairs(input.take(2 * fresh.len())?);
                fresh.iter_mut().zip(stored).for_each(|(own, bits)| own.0 = bits);
                agreed = agreed.min(shared.into());
            }
            visit(slot, length.map(|length| &moves[..length]), agreed);
            (next, agreed) = (usize::from(slot) + 1, length.unwrap_or(0));
        }
        Some(())
    })
}
