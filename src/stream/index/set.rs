//! Some of the games of a block, as one bit for each.

use crate::base::bytes::{self, Bytes};

/// Where a game is in its block, whose games are sorted by their moves.
pub type Slot = u16;

#[derive(Clone)]
pub struct SlotSet(Vec<u64>);

/// The first byte of a stored set.
const AS_BITS: u8 = 0;
const AS_GAPS: u8 = 1;

impl SlotSet {
    pub fn none(games: usize) -> SlotSet {
        SlotSet(vec![0; games.div_ceil(64)])
    }

    pub fn all(games: usize) -> SlotSet {
        let word = |start: usize| u64::MAX >> (start + 64).saturating_sub(games);
        SlotSet((0..games).step_by(64).map(word).collect())
    }

    /// The slots whose items pass the test.
    #[inline]
    pub fn among<T>(items: &[T], test: impl Fn(&T) -> bool) -> SlotSet {
        let word =
            |run: &[T]| run.iter().rev().fold(0, |word, item| word << 1 | u64::from(test(item)));
        SlotSet(items.chunks(64).map(word).collect())
    }

    pub fn is_empty(&self) -> bool {
        self.0.iter().all(|&word| word == 0)
    }

    pub fn clear(&mut self) {
        self.0.fill(0);
    }

    pub fn keep(&mut self, other: &SlotSet) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own &= other);
    }

    pub fn add(&mut self, other: &SlotSet) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }

    #[inline]
    fn insert(&mut self, slot: usize) -> Option<()> {
        self.0.get_mut(slot / 64).map(|word| *word |= 1 << (slot % 64))
    }

    pub fn slots(&self) -> Vec<Slot> {
        let mut slots = Vec::new();
        for (index, mut word) in self.0.iter().copied().enumerate() {
            while word != 0 {
                slots.push((64 * index) as Slot + word.trailing_zeros() as Slot);
                word &= word - 1;
            }
        }
        slots
    }

    /// Writes rising slots as bits, or as the gaps between them if they are few.
    pub fn encode(slots: &[Slot], games: usize, out: &mut Vec<u8>) {
        if slots.len() >= games / 8 {
            let mut set = SlotSet::none(games);
            slots.iter().for_each(|&slot| _ = set.insert(slot.into()));
            out.push(AS_BITS);
            return out.extend(set.0.iter().flat_map(|word| word.to_le_bytes()));
        }
        out.push(AS_GAPS);
        let earlier = [0].iter().chain(slots);
        slots
            .iter()
            .zip(earlier)
            .for_each(|(slot, last)| bytes::put_number(out, (slot - last).into()));
    }

    /// No bytes at all are the empty set.
    pub fn decode(stored: &[u8], games: usize) -> Option<SlotSet> {
        match stored {
            [] => Some(SlotSet::none(games)),
            [AS_BITS, words @ ..] if words.len() == 8 * games.div_ceil(64) => {
                Some(SlotSet(words.as_chunks().0.iter().copied().map(u64::from_le_bytes).collect()))
            }
            [AS_GAPS, gaps @ ..] => {
                let (mut set, mut gaps, mut slot) = (SlotSet::none(games), Bytes(gaps), 0usize);
                while !gaps.0.is_empty() {
                    slot = slot.checked_add(gaps.size()?)?;
                    set.insert(slot)?;
                }
                Some(set)
            }
            _ => None,
        }
    }
}
