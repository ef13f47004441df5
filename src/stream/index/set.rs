//! Some of the games of a block, as one bit for each.

use crate::base::bytes::{Bytes, bits};

/// A game's place among those of its block.
pub type GameNumber = u16;

#[derive(Clone)]
pub struct GameSet(Vec<u64>);

/// A stored set has a word for each run of so many, with a bit for each byte that is not zero.
/// Only those bytes follow it.
const RUN_WORDS: usize = 8;

impl GameSet {
    pub fn none(games: usize) -> GameSet {
        GameSet(vec![0; games.div_ceil(64)])
    }

    pub fn all(games: usize) -> GameSet {
        let word = |start: usize| u64::MAX >> (start + 64).saturating_sub(games);
        GameSet((0..games).step_by(64).map(word).collect())
    }

    /// From a word for each 64 games.
    pub fn of_words(words: impl Iterator<Item = u64>) -> GameSet {
        GameSet(words.collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn keep(&mut self, other: &GameSet) {
        let words = other.0.iter().chain(std::iter::repeat(&0));
        self.0.iter_mut().zip(words).for_each(|(own, other)| *own &= other);
    }

    pub fn add(&mut self, other: &GameSet) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }

    /// `None` if the block has no such game.
    #[inline]
    pub fn set(&mut self, number: usize, is_member: bool) -> Option<()> {
        let (word, bit) = (self.0.get_mut(number / 64)?, number % 64);
        *word = *word & !(1 << bit) | u64::from(is_member) << bit;
        Some(())
    }

    pub fn members(&self) -> Vec<GameNumber> {
        let mut members = Vec::new();
        for (index, &word) in self.0.iter().enumerate() {
            bits(word).for_each(|bit| members.push((64 * index + bit) as GameNumber));
        }
        members
    }

    /// An empty set takes no bytes at all.
    pub fn encode(&self, out: &mut Vec<u8>) {
        if self.is_empty() {
            return;
        }
        for run in self.0.chunks(RUN_WORDS) {
            let (mut filled, mut count, mut mask) = ([0; 8 * RUN_WORDS], 0, 0u64);
            for (index, &word) in run.iter().enumerate() {
                for (place, byte) in word.to_le_bytes().into_iter().enumerate() {
                    filled[count % filled.len()] = byte;
                    count += usize::from(byte != 0);
                    mask |= u64::from(byte != 0) << (8 * index + place);
                }
            }
            out.extend(mask.to_le_bytes());
            out.extend(&filled[..count]);
        }
    }

    pub fn decode(stored: &[u8]) -> Option<GameSet> {
        let (mut input, mut bytes) = (Bytes(stored), Vec::new());
        while !input.0.is_empty() {
            let mask = u64::from_le_bytes(*input.take(8)?.first_chunk()?);
            let run = bytes.push_mut([0; 8 * RUN_WORDS]);
            for (place, &byte) in bits(mask).zip(input.take(mask.count_ones() as usize)?) {
                run[place % run.len()] = byte;
            }
        }
        let words = bytes.as_flattened().as_chunks().0.iter().copied().map(u64::from_le_bytes);
        Some(GameSet::of_words(words))
    }
}
