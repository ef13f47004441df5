//! The words that a thread has lately read. A collection repeats a few thousand moves and a few
//! hundred numbers, and looking one up has none of the branches that make parsing it slow.

use std::cell::Cell;
use std::num::NonZero;

use super::lex::find_any;
use super::move_number::dotted_number;
use super::moves::judged_move;
use crate::chess::{Color, Intent};

const SLOTS: usize = 1 << 14;
const GAPS: usize = 1 << 12;
/// Of many random multipliers, one that gave the fewest usual moves and numbers the same slot.
const SCATTER: u64 = 0x00fc_42bc_09b9_463b;
/// No word has these bytes.
const VACANT: u64 = 0;
const ONES: u64 = u64::MAX / 0xff;

pub struct MoveCache {
    /// Places in `moves`, by a word's slot.
    slots: Box<[u16; SLOTS]>,
    /// The bytes of a move, and what it means. The usual ones come early, and so lie together in
    /// the processor's first cache.
    moves: Vec<(u64, Intent)>,
    /// Runs of spaces, line ends and move numbers that may come before a move of each side.
    gaps: Box<[[u64; GAPS]; 2]>,
}

/// Up to seven bytes of text, as a number.
#[derive(Clone, Copy)]
struct ShortText<'a> {
    bytes: &'a [u8],
    key: u64,
}

impl<'a> ShortText<'a> {
    /// The bytes before the first that `ends` marks by its top bit, and the rest.
    #[inline(always)]
    fn until(
        input: &'a [u8],
        ends: impl Fn(u64) -> u64,
    ) -> Result<(ShortText<'a>, &'a [u8]), Unknown<'a>> {
        let eight = u64::from_le_bytes(*input.first_chunk().ok_or(Unknown::Other)?);
        let ends = NonZero::new(ends(eight) & (ONES * 0x80)).ok_or(Unknown::Other)?;
        // Ones fill the rest, where zeros could be taken for bytes.
        let key = eight | !((ends.get() ^ (ends.get() - 1)) >> 8);
        let (bytes, rest) = input.split_at(ends.trailing_zeros() as usize / 8);
        Ok((ShortText { bytes, key }, rest))
    }

    #[inline(always)]
    fn slot(self, slots: usize) -> usize {
        (self.key.wrapping_mul(SCATTER) >> (64 - slots.ilog2())) as usize
    }
}

/// What a look-up stopped at.
enum Unknown<'a> {
    Gap(ShortText<'a>),
    Move(ShortText<'a>),
    Other,
}

impl MoveCache {
    /// Lends the thread's own cache to `read`.
    #[inline(always)]
    pub fn with<T>(read: impl FnOnce(&mut MoveCache) -> T) -> T {
        thread_local!(static OWN: Cell<Option<Box<MoveCache>>> = const { Cell::new(None) });
        let mut own = OWN.take().unwrap_or_else(MoveCache::empty);
        let made = read(&mut own);
        OWN.set(Some(own));
        made
    }

    #[cold]
    fn empty() -> Box<MoveCache> {
        // Filled where it lies: an array this large would first be paged in on the stack.
        let slots = vec![0; SLOTS].try_into().expect("it has that length");
        let gaps = vec![[VACANT; GAPS]; 2].try_into().expect("it has that length");
        Box::new(MoveCache { slots, moves: vec![(VACANT, Intent::Pass)], gaps })
    }

    /// The next move and what follows it, if it is known and only gaps and comments come before it.
    #[inline(always)]
    pub(super) fn next_move<'a>(
        &self,
        input: &'a [u8],
        turn: Color,
    ) -> Option<(&Intent, &'a [u8])> {
        self.look_up(input, turn).ok()
    }

    /// Takes in the words up to the next move. Gives whether [`MoveCache::next_move`] has it now.
    #[inline(never)]
    pub(super) fn learn(&mut self, input: &[u8], turn: Color) -> bool {
        // Two gaps may want the same slot.
        for _ in 0..4 {
            match self.look_up(input, turn) {
                Ok(_) => return true,
                Err(Unknown::Gap(gap)) if is_gap(gap.bytes, turn) => {
                    self.gaps[turn as usize][gap.slot(GAPS)] = gap.key;
                }
                Err(Unknown::Move(word)) if let Some(intent) = judged_move(word.bytes) => {
                    let slot = &mut self.slots[word.slot(SLOTS)];
                    if *slot == 0 {
                        *slot = self.moves.len() as u16;
                        self.moves.push((VACANT, intent));
                    }
                    self.moves[usize::from(*slot)] = (word.key, intent);
                }
                Err(_) => break,
            }
        }
        false
    }

    #[inline(always)]
    fn look_up<'a>(
        &self,
        input: &'a [u8],
        turn: Color,
    ) -> Result<(&Intent, &'a [u8]), Unknown<'a>> {
        let mut input = match input {
            [b' ', comment @ ..] if comment.starts_with(b"{") => comment,
            _ => self.after_gap(input, turn)?,
        };
        while let [b'{', comment @ ..] = input {
            input = match find_any(comment, [b'}', b'{']).map(|end| &comment[end..]) {
                Some([b'}', rest @ ..]) => self.after_gap(rest, turn)?,
                _ => return Err(Unknown::Other),
            };
        }
        // The first byte to borrow is the first that is a space, or less.
        let (word, rest) =
            ShortText::until(input, |bytes| bytes.wrapping_sub(ONES * 0x21) & !bytes)?;
        match self.moves.get(usize::from(self.slots[word.slot(SLOTS)])) {
            Some((key, intent)) if *key == word.key => Ok((intent, rest)),
            _ => Err(Unknown::Move(word)),
        }
    }

    /// What follows a short gap, up to a letter or a brace. The gap may be no bytes at all.
    #[inline(always)]
    fn after_gap<'a>(&self, input: &'a [u8], turn: Color) -> Result<&'a [u8], Unknown<'a>> {
        let (gap, rest) = ShortText::until(input, |bytes| bytes | bytes << 1)?;
        if self.gaps[turn as usize][gap.slot(GAPS)] == gap.key {
            Ok(rest)
        } else {
            Err(Unknown::Gap(gap))
        }
    }
}

/// A number that names the other side, or may begin a new game, needs a closer look.
#[cold]
fn is_gap(mut input: &[u8], turn: Color) -> bool {
    while let Ok((rest, number)) = dotted_number(input.trim_ascii_start())
        && number.side == Some(turn)
        && !number.is_first()
    {
        input = rest;
    }
    input.trim_ascii_start().is_empty()
}
