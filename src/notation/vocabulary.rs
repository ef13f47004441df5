//! The words that a thread has lately read. A collection repeats a few thousand moves and a few
//! hundred numbers, and looking one up has none of the branches that make parsing it slow.

use std::cell::Cell;
use std::num::NonZero;

use super::moves::judged_move;
use super::token::{brace_comment, plain_number};
use crate::chess::Intent;

const MOVES: usize = 1 << 12;
const GAPS: usize = 1 << 11;
/// No word has these bytes.
const VACANT: u64 = 0;
const ONES: u64 = u64::MAX / 0xff;

pub struct Vocabulary {
    /// The bytes of a move, and what it means.
    moves: Box<[(u64, Intent); MOVES]>,
    /// Runs of spaces, line ends and plain move numbers.
    gaps: [u64; GAPS],
}

/// The bytes before the first that `ends` marks by its top bit, how many they are, and their slot.
#[inline(always)]
fn word(bytes: u64, ends: u64, slots: usize) -> Option<(u64, usize, usize)> {
    let ends = NonZero::new(ends & (ONES * 0x80))?;
    // Ones fill the rest, where zeros could be taken for bytes.
    let word = bytes | !((ends.get() ^ (ends.get() - 1)) >> 8);
    let slot = word.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - slots.ilog2());
    Some((word, ends.trailing_zeros() as usize / 8, slot as usize))
}

impl Vocabulary {
    /// Lends the thread's own vocabulary to `read`.
    #[inline(always)]
    pub fn with<T>(read: impl FnOnce(&mut Vocabulary) -> T) -> T {
        thread_local!(static OWN: Cell<Option<Box<Vocabulary>>> = const { Cell::new(None) });
        let mut own = OWN.take().unwrap_or_else(Vocabulary::empty);
        let made = read(&mut own);
        OWN.set(Some(own));
        made
    }

    #[cold]
    fn empty() -> Box<Vocabulary> {
        // Filled where it lies: an array this large would first be paged in on the stack.
        let moves = vec![(VACANT, Intent::Pass); MOVES].try_into().expect("it has that length");
        Box::new(Vocabulary { moves, gaps: [VACANT; GAPS] })
    }

    /// The next move and what follows it, if only gaps and comments come before it.
    #[inline(always)]
    pub(super) fn next_move<'a>(&mut self, input: &'a [u8]) -> Option<(Intent, &'a [u8])> {
        let mut input = match input {
            [b' ', comment @ ..] if comment.starts_with(b"{") => comment,
            _ => self.after_gap(input)?,
        };
        while let [b'{', ..] = input {
            input = self.after_gap(brace_comment(input).ok()?.0)?;
        }
        self.read(input)
    }

    /// What follows a short gap, up to a letter or a brace. The gap may be no bytes at all.
    #[inline(always)]
    fn after_gap<'a>(&mut self, input: &'a [u8]) -> Option<&'a [u8]> {
        let bytes = u64::from_le_bytes(*input.first_chunk()?);
        let (word, length, slot) = word(bytes, bytes | bytes << 1, GAPS)?;
        if self.gaps[slot] != word {
            self.gaps[slot] = is_gap(&input[..length]).then_some(word)?;
        }
        Some(&input[length..])
    }

    /// If `input` starts with a short word that is a move, with any `!` and `?`: the move, and the rest.
    #[inline(always)]
    fn read<'a>(&mut self, input: &'a [u8]) -> Option<(Intent, &'a [u8])> {
        let bytes = u64::from_le_bytes(*input.first_chunk()?);
        // The first byte to borrow is the first that is a space, or less.
        let (word, length, slot) = word(bytes, bytes.wrapping_sub(ONES * 0x21) & !bytes, MOVES)?;
        if self.moves[slot].0 != word {
            self.moves[slot] = (word, judged_move(&input[..length])?);
        }
        Some((self.moves[slot].1, &input[length..]))
    }
}

#[cold]
fn is_gap(mut input: &[u8]) -> bool {
    while let Ok((rest, _)) = plain_number(input.trim_ascii_start()) {
        input = rest;
    }
    input.trim_ascii_start().is_empty()
}
