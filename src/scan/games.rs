//! The games of a text, each found by the fast path where that can tell.

use fearless_simd::{Simd, dispatch};

use super::export;
use super::prefilter::Prefilter;
use super::range::GameRange;
use super::split::Splitter;
use crate::base::vector::WIDEST;
use crate::notation::Format;

/// Nearly every game is shorter than this.
const TAIL_BYTES: usize = 8 << 10;

/// A file, or as much of it as has been read.
#[derive(Clone, Copy)]
pub struct Scanner<'a> {
    pub text: &'a [u8],
    pub format: Format,
    pub is_complete: bool,
}

/// The whole games at the start of a text.
#[derive(Default)]
pub struct Games {
    /// Those that are wanted, with their numbers among all, from 1.
    pub wanted: Vec<(GameRange, usize)>,
    pub count: usize,
    pub end: usize,
}

impl Scanner<'_> {
    /// The next game from `offset` on. `None` if there is none, or if it is for more text to settle.
    pub fn next_game(self, offset: usize) -> Option<GameRange> {
        dispatch!(*WIDEST, simd => self.exported(simd, offset)).or_else(|| self.any(offset))
    }

    /// The first always passes the prefilter, so that whoever waits for a game can give up.
    pub fn games(self, prefilter: &Prefilter, most: usize) -> Games {
        let mut games = Games { wanted: Vec::with_capacity(256), ..Games::default() };
        dispatch!(*WIDEST, simd => {
            while games.count < most {
                let range = match self.exported(simd, games.end) {
                    Some(range) => range,
                    None => match self.any(games.end) {
                        Some(range) if range.end > games.end => range,
                        _ => break,
                    },
                };
                (games.count, games.end) = (games.count + 1, range.end);
                if games.count == 1 || prefilter.admits(simd, self.text, &range) {
                    games.wanted.push((range, games.count));
                }
            }
        });
        games
    }

    #[inline(always)]
    fn exported(self, simd: impl Simd, offset: usize) -> Option<GameRange> {
        if self.format == Format::Fen { None } else { export::game(simd, self.text, offset) }
    }

    #[inline(never)]
    fn any(self, offset: usize) -> Option<GameRange> {
        let Scanner { text, format, is_complete } = self;
        let splitter = Splitter { text, is_complete };
        // What a long text ends with is most likely half a game, not worth reading slowly.
        let can_wait = !is_complete && offset > TAIL_BYTES && text.len() - offset < TAIL_BYTES;
        let shortcut = |moves| dispatch!(*WIDEST, simd => export::end_of_moves(simd, text, moves));
        match format {
            Format::Fen => splitter.position(&text[offset..]),
            _ if can_wait => None,
            _ => splitter.game(&text[offset..], shortcut),
        }
    }
}
