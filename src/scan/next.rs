//! The next game of a text, by the fast path where that can tell.

use super::export;
use super::range::GameRange;
use super::split::Splitter;
use crate::base::vector::WIDEST;
use crate::notation::Format;

/// Nearly every game is shorter than this.
const TAIL_BYTES: usize = 8 << 10;

/// The next game from `offset` on. `None` if there is none, or if it is for more text to settle.
#[inline(always)]
pub fn next_game(
    text: &[u8],
    offset: usize,
    format: Format,
    is_complete: bool,
) -> Option<GameRange> {
    let splitter = Splitter { text, is_complete };
    match format {
        Format::Fen => splitter.position(&text[offset..]),
        _ => export::game(*WIDEST, text, offset).or_else(|| {
            // What a long text ends with is most likely half a game, not worth reading slowly.
            let can_wait = !is_complete && offset > TAIL_BYTES && text.len() - offset < TAIL_BYTES;
            let shortcut = |moves| export::end_of_moves(*WIDEST, text, moves);
            if can_wait { None } else { splitter.game(&text[offset..], shortcut) }
        }),
    }
}
