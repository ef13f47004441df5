//! Some of the games of a block, as one bit for each.

use crate::base::bytes::{Bytes, bits};
use crate::base::vector::vectorized;

/// A game's place in the order that a block stores them in.
pub type GameSlot = u16;

#[derive(Clone)]
pub struct GameSet(pub Vec<u64>);

/// A stored set has a word for each run of so many, with a bit for each byte that is not zero.
/// Only those bytes follow it.
pub const RUN_WORDS: usize = 8;

impl GameSet {
    pub fn none(games: usize) -> GameSet {
        GameSet(vec![0; games.div_ceil(64)])
    }

    pub fn all(games: usize) -> GameSet {
        let word = |start: usize| u64::MAX >> (start + 64).saturating_sub(games);
        GameSet((0..games).step_by(64).map(word).collect())
    }

    /// An empty one for the same block.
    pub fn emptied(&self) -> GameSet {
        GameSet(vec![0; self.0.len()])
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn len(&self) -> usize {
        self.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    /// Changes each word by that of another set of the same block.
    #[inline(always)]
    pub fn combine(&mut self, other: &GameSet, combine: impl Fn(u64, u64) -> u64) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own = combine(*own, *other));
    }

    /// `None` if the block has no such game.
    #[inline]
    pub fn set(&mut self, number: usize, is_member: bool) -> Option<()> {
        let (word, bit) = (self.0.get_mut(number / 64)?, number % 64);
        *word = *word & !(1 << bit) | u64::from(is_member) << bit;
        Some(())
    }

    pub fn members(&self) -> Vec<u16> {
        let mut members = Vec::new();
        for (index, &word) in self.0.iter().enumerate() {
            members.extend(bits(word).map(|bit| (64 * index + bit) as u16));
        }
        members
    }

    #[inline(always)]
    pub fn encode_run(run: [u64; RUN_WORDS], out: &mut Vec<u8>) {
        let (mut filled, mut count, mut mask) = ([0; 8 * RUN_WORDS], 0, 0u64);
        if run != [0; RUN_WORDS] {
            for (place, &byte) in run.map(u64::to_le_bytes).as_flattened().iter().enumerate() {
                filled[count % filled.len()] = byte;
                count += usize::from(byte != 0);
                mask |= u64::from(byte != 0) << place;
            }
        }
        let end = out.len() + size_of::<u64>() + count;
        out.extend(mask.to_le_bytes());
        out.extend(filled);
        out.truncate(end);
    }

    /// Leaves those that a stored set has too. That may lack its last runs, if they are empty.
    pub fn keep_stored(&mut self, stored: &[u8]) -> Option<()> {
        let mut input = Bytes(stored);
        vectorized(
            #[inline(always)]
            || {
                for own in self.0.chunks_mut(RUN_WORDS) {
                    let mask =
                        input.take(8).map_or(0, |mask| u64::from_le_bytes(mask.as_chunks().0[0]));
                    let filled = input.take(mask.count_ones() as usize)?;
                    if own.iter().fold(0, |all, word| all | word) != 0 {
                        let mut run = [[0; 8]; RUN_WORDS];
                        for (place, &byte) in bits(mask).zip(filled) {
                            run[place / 8][place % 8] = byte;
                        }
                        own.iter_mut()
                            .zip(run)
                            .for_each(|(own, word)| *own &= u64::from_le_bytes(word));
                    }
                }
                Some(())
            },
        )
    }
}
