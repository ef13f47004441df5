//! A place in a game's main line and in its text: the loop that every streamed move goes through.

use crate::base::Result;
use crate::chess::{Intent, Move, Position};
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::{MoveCache, Outcome, Token};

#[derive(Clone, Copy, Debug)]
pub(super) struct Cursor {
    pub position: Position,
    pub ply: u32,
    pub last_move: Option<Move>,
    offset: usize,
    /// The result that was written after the moves.
    pub marker: Option<Outcome>,
    pub has_passed_variations: bool,
}

impl Cursor {
    /// Before the first move, which comes after `offset`.
    #[inline]
    pub fn new(position: Position, offset: usize) -> Cursor {
        Cursor {
            position,
            ply: 0,
            last_move: None,
            offset,
            marker: None,
            has_passed_variations: false,
        }
    }

    /// Plays the main line of a game's `text`, until a move makes `stop` true or none is left.
    #[inline(always)]
    pub fn advance(
        &mut self,
        text: &[u8],
        mut stop: impl FnMut(&Position, Move) -> bool,
    ) -> Result<bool> {
        let mut reader = Reader::new(text, self.offset.min(text.len()), self.ply, Dialect::File);
        let stopped = MoveCache::with(|cache| {
            loop {
                let play = |intent: &Intent| {
                    let m = self.position.follow(intent)?;
                    (self.ply, self.last_move) = (self.ply + 1, Some(m));
                    Some(stop(&self.position, m))
                };
                if reader.usual_moves(cache, play) {
                    return Ok(true);
                }
                let Some(m) = self.play_any(&mut reader)? else { return Ok(false) };
                if stop(&self.position, m) {
                    return Ok(true);
                }
            }
        });
        self.offset = reader.offset();
        stopped
    }

    /// Plays the next move of the main line, whatever lies in the way, or says why it cannot be.
    #[inline(never)]
    fn play_any(&mut self, reader: &mut Reader) -> Result<Option<Move>> {
        while let Some(token) = reader.next_token()? {
            match token {
                Token::Move(intent) if reader.depth() == 0 => {
                    let written = || String::from_utf8_lossy(reader.written());
                    let m = self.position.follow(&intent).ok_or_else(|| {
                        self.position.refusal(intent, &written()).at(reader.span())
                    })?;
                    (self.ply, self.last_move) = (self.ply + 1, Some(m));
                    return Ok(Some(m));
                }
                Token::Result(outcome) if reader.depth() == 0 => {
                    let decided = self.marker.filter(|&marker| marker != Outcome::Unknown);
                    self.marker = decided.or(Some(outcome));
                }
                Token::Open => self.has_passed_variations = true,
                _ => {}
            }
        }
        Ok(None)
    }
}
