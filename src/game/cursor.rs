//! A place in a game's main line and in its text: the loop that every streamed move goes through.

use crate::base::{Error, Result};
use crate::chess::{Intent, Move, Position};
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::{Outcome, Token, Vocabulary};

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
        let stopped = Vocabulary::with(|vocabulary| {
            loop {
                let unusual;
                let intent = match reader.next_usual_move(vocabulary) {
                    Some(usual) => usual,
                    None => {
                        unusual = self.next_move(&mut reader)?;
                        let Some(intent) = &unusual else { return Ok(false) };
                        intent
                    }
                };
                let Some(m) = self.position.follow(intent) else {
                    return Err(self.refusal(*intent, &reader));
                };
                (self.ply, self.last_move) = (self.ply + 1, Some(m));
                if stop(&self.position, m) {
                    return Ok(true);
                }
            }
        });
        self.offset = reader.offset();
        stopped
    }

    /// Reads on to the next move of the main line, whatever lies in the way.
    #[inline(never)]
    fn next_move(&mut self, reader: &mut Reader) -> Result<Option<Intent>> {
        while let Some(token) = reader.next_token()? {
            match token {
                Token::Move(intent) if reader.depth() == 0 => return Ok(Some(intent)),
                Token::Result(outcome) if reader.depth() == 0 => {
                    self.marker = self.marker.or(Some(outcome))
                }
                Token::Open => self.has_passed_variations = true,
                _ => {}
            }
        }
        Ok(None)
    }

    /// Why the move just read cannot be played.
    #[cold]
    fn refusal(&self, intent: Intent, reader: &Reader) -> Error {
        let written = String::from_utf8_lossy(reader.written());
        self.position.refusal(intent, &written).at(reader.span())
    }
}
