//! The moves that a thread has lately read. A collection repeats a few thousand words, and
//! looking one up has none of the branches that make parsing it hard to predict.

use std::cell::Cell;
use std::num::NonZero;

use super::moves::written_move;
use crate::chess::Intent;

const SLOTS: usize = 1 << 12;

/// Each slot has the bytes of a word, and what it means.
pub struct Vocabulary(Box<[(u64, Intent); SLOTS]>);

impl Vocabulary {
    /// Lends the thread's own vocabulary to `read`.
    #[inline(always)]
    pub fn with<T>(read: impl FnOnce(&mut Vocabulary) -> T) -> T {
        thread_local!(static OWN: Cell<Option<Vocabulary>> = const { Cell::new(None) });
        let mut own = OWN.take().unwrap_or_else(Vocabulary::empty);
        let made = read(&mut own);
        OWN.set(Some(own));
        made
    }

    #[cold]
    fn empty() -> Vocabulary {
        Vocabulary(Box::new([(u64::MAX, Intent::Pass); SLOTS]))
    }

    /// If `input` starts with a short word that is a move and no more: the move, and what follows
    /// the space or line end after it.
    #[inline(always)]
    pub(super) fn read<'a>(&mut self, input: &'a [u8]) -> Option<(&Intent, &'a [u8])> {
        const ONES: u64 = u64::MAX / 0xff;
        let bytes = u64::from_le_bytes(*input.first_chunk()?);
        // The lowest bit of these is the top bit of the first byte that is a space, or less.
        let ends = NonZero::new(bytes.wrapping_sub(ONES * 0x21) & !bytes & (ONES * 0x80))?;
        let word = bytes & (ends.get() ^ (ends.get() - 1)) >> 8;
        let (written, [b' ' | b'\n' | b'\r', rest @ ..]) =
            input.split_at(ends.trailing_zeros() as usize / 8)
        else {
            return None;
        };
        let slot = &mut self.0
            [(word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2())) as usize];
        if slot.0 != word {
            *slot = (word, learn(written)?);
        }
        Some((&slot.1, rest))
    }
}

#[cold]
fn learn(word: &[u8]) -> Option<Intent> {
    written_move(word).ok().filter(|(rest, _)| rest.is_empty()).map(|(_, intent)| intent)
}
