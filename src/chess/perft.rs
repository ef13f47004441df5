//! Counting the lines of play to a given depth.

use dashu_int::UBig;
use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use super::{Move, Position, PositionKey};
use crate::base::{Result, bail, interrupt, limit};

/// Counts already made. The key is the whole position, so a count is never wrong.
type Known = FxHashMap<(PositionKey, usize), UBig>;

/// Keeps the table near 200 MB.
const MOST_KNOWN: usize = 1_800_000;

impl Position {
    /// The number of lines of exactly `depth` half-moves.
    pub fn perft(&self, depth: usize) -> Result<UBig> {
        if depth > limit::NESTING {
            bail!("`perft` goes at most {} half-moves deep", limit::NESTING);
        }
        self.lines(depth, &mut Known::default())
    }

    /// Nearly all the time goes here, so it is compiled for processors that can count bits.
    fn count_replies(&self, moves: &[Move]) -> usize {
        dispatch!(Level::new(), _ => {
            let mut count = 0;
            for &m in moves {
                let mut next = *self;
                next.play(m);
                count += next.count_moves();
            }
            count
        })
    }

    fn lines(&self, depth: usize, known: &mut Known) -> Result<UBig> {
        match depth {
            0 => return Ok(UBig::ONE),
            1 => return Ok(self.count_moves().into()),
            _ => interrupt::check()?,
        }
        let key = (self.key(), depth);
        if let Some(count) = known.get(&key) {
            return Ok(count.clone());
        }
        let moves = self.moves();
        let count = match depth {
            2 => self.count_replies(&moves).into(),
            _ => moves.iter().try_fold(UBig::ZERO, |sum, &m| {
                self.after(m).lines(depth - 1, known).map(|count| sum + count)
            })?,
        };
        if known.len() >= MOST_KNOWN {
            known.clear();
        }
        known.insert(key, count.clone());
        Ok(count)
    }
}
