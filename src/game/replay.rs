//! A main line played from its text: the loop that every streamed move goes through.

use crate::base::Result;
use crate::chess::{Intent, Move, PackedMove, Position};
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::{MoveCache, Outcome, Token, numbering};

/// A position of a main line, and how it was come to.
#[derive(Clone, Copy, Debug)]
pub struct Spot {
    pub position: Position,
    pub last_move: Option<Move>,
    pub ply: u32,
}

impl Spot {
    #[inline]
    pub fn start(position: Position) -> Spot {
        Spot { position, last_move: None, ply: 0 }
    }

    #[inline(always)]
    pub fn play(&mut self, m: Move) {
        self.position.play(m);
        self.position.mend();
        (self.ply, self.last_move) = (self.ply + 1, Some(m));
    }

    /// Plays on until a move makes `stop` true, and gives whether one did.
    #[inline(always)]
    pub fn run(
        &mut self,
        moves: &[PackedMove],
        mut stop: impl FnMut(&Position, Move) -> bool,
    ) -> bool {
        let (mut played, mut has_stopped) = (0, false);
        while !has_stopped && let Some(&packed) = moves.get(played) {
            self.position.play(packed.into());
            (played, has_stopped) = (played + 1, stop(&self.position, packed.into()));
        }
        self.arrive_by(&moves[..played]);
        has_stopped
    }

    #[inline]
    pub fn play_all(&mut self, moves: &[PackedMove]) {
        self.position.play_all(moves);
        self.arrive_by(moves);
    }

    #[inline(always)]
    fn arrive_by(&mut self, played: &[PackedMove]) {
        if let Some(&last) = played.last() {
            self.position.mend();
            (self.ply, self.last_move) = (self.ply + played.len() as u32, Some(last.into()));
        }
    }

    #[inline(always)]
    fn follow<T>(&mut self, intent: &Intent, then: impl FnOnce(&Position, Move) -> T) -> Option<T> {
        self.position.follow_then(
            intent,
            #[inline(always)]
            |position, m| {
                (self.ply, self.last_move) = (self.ply + 1, Some(m));
                then(position, m)
            },
        )
    }

    #[inline(always)]
    pub fn mirror(&mut self) {
        (self.position, self.last_move) =
            (self.position.mirrored(), self.last_move.map(Move::mirrored));
    }
}

/// How far a game's text has been read and played.
#[derive(Clone, Copy, Debug)]
pub(super) struct Replay {
    pub spot: Spot,
    offset: usize,
    /// The result that was written after the moves.
    pub marker: Option<Outcome>,
    pub has_passed_variations: bool,
}

impl Replay {
    /// Before the first move, which comes after `offset`.
    #[inline]
    pub fn new(position: Position, offset: usize) -> Replay {
        Replay { spot: Spot::start(position), offset, marker: None, has_passed_variations: false }
    }

    /// Plays the main line of a game's `text`, until a move makes `stop` true or none is left.
    #[inline(always)]
    pub fn advance(
        &mut self,
        text: &[u8],
        mut stop: impl FnMut(&Position, Move) -> bool,
    ) -> Result<bool> {
        let mut reader =
            Reader::new(text, self.offset.min(text.len()), self.spot.ply, Dialect::File);
        let stopped = MoveCache::with(|cache| {
            loop {
                let turn = self.spot.position.turn();
                let play = |intent: &Intent| {
                    self.spot.follow(
                        intent,
                        #[inline(always)]
                        |position, m| stop(position, m),
                    )
                };
                if reader.usual_moves(cache, turn, play) {
                    return Ok(true);
                }
                let Some(m) = self.play_any(&mut reader)? else { return Ok(false) };
                if stop(&self.spot.position, m) {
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
            if reader.depth() == 0 {
                numbering::ensure_in_turn(reader, token, &self.spot.position)?;
            }
            match token {
                Token::Move(intent) if reader.depth() == 0 => {
                    let written = || String::from_utf8_lossy(reader.written());
                    let m = self.spot.follow(&intent, |_, m| m).ok_or_else(|| {
                        self.spot.position.refusal(intent, &written()).at(reader.span())
                    })?;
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
