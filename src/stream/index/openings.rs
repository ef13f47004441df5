//! The first moves of a block's games, each stored as what it adds to those of the slot before.

use std::fs::File;

use super::sections::{Section, SectionWriter, Sections};
use super::set::GameSlot;
use crate::base::bytes;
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

/// A line is `None` if it has another start than the usual one. A page ends in zeros, so that as
/// many bytes can be copied from every entry.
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
                last = &[];
                continue;
            };
            let shared = own.iter().zip(last).take_while(|(a, b)| a == b).count();
            out.extend([shared as u8, own.len() as u8]);
            bytes::put_pairs(out, own[shared..].iter().map(|packed| packed.0));
            last = own;
        }
        out.extend([0; 2 * PLIES]);
    });
}

/// Visits each of the rising slots with what `judge` makes of its line. That also says how many of
/// the moves it went by, and is not asked about the next lines that begin with those.
#[inline]
pub fn each<T: Copy>(
    (file, sections): (&File, &Sections),
    slots: &[GameSlot],
    mut judge: impl FnMut(Option<&[PackedMove]>) -> (T, usize),
    mut visit: impl FnMut(GameSlot, T),
) -> Option<()> {
    let mut judge = |line: Option<&[u8]>| {
        let mut moves = [PackedMove(0); PLIES];
        let stored = bytes::pairs(line.unwrap_or_default());
        moves.iter_mut().zip(stored).for_each(|(own, bits)| own.0 = bits);
        judge(line.map(|line| &moves[..PLIES.min(line.len() / 2)]))
    };
    sections.pages(file, SECTIONS)?.each_page(file, (slots, PAGE_SLOTS), |mut page, slots| {
        let (mut line, mut verdict) = ([0; 4 * PLIES], None);
        let mut next = usize::from(*slots.first()?) / PAGE_SLOTS * PAGE_SLOTS;
        for &slot in slots {
            let (mut agreed, mut length) = (PLIES, 0);
            while next <= slot.into() {
                let (&[shared, own], rest) = page.split_first_chunk()?;
                let shared = Some(usize::from(shared)).filter(|&shared| shared <= PLIES)?;
                (agreed, length, next) = (agreed.min(shared), own, next + 1);
                line[2 * shared..][..2 * PLIES].copy_from_slice(rest.get(..2 * PLIES)?);
                page = rest.get(2 * usize::from(own % SET_UP).saturating_sub(shared)..)?;
            }
            let own = match verdict {
                Some((own, went_by)) if agreed >= went_by && length != SET_UP => own,
                _ => verdict.insert(judge(line.get(..2 * usize::from(length)))).0,
            };
            visit(slot, own);
        }
        Some(())
    })
}
