//! A position with the moves that led to it, by which an engine sees repetitions.

use shakmaty::{CastlingMode, Chess};

use crate::base::Result;
use crate::chess::{DrawRule, Move, Position, Step};
use crate::game::View;
use crate::notation::fen;

/// Engines keep a game's moves in arrays of about twice this size.
const LONGEST: usize = 500;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct History {
    start: Position,
    moves: Vec<Move>,
    position: Position,
}

impl History {
    pub fn new(start: Position) -> History {
        History { start, moves: Vec::new(), position: start }
    }

    /// The game up to where the view stands.
    pub fn of(view: &View) -> Result<History> {
        let mut history = History::new(Position::START);
        view.walk(|position, step| {
            history.follow(position, step);
            true
        })?;
        Ok(history)
    }

    /// Goes on to `position`. What came before an edit or a pass cannot be told to an engine.
    pub fn follow(&mut self, position: &Position, step: Option<&Step>) {
        match step {
            Some(&Step::Move(m)) if m != Move::PASS => self.play(m),
            _ => *self = History::new(*position),
        }
    }

    pub fn play(&mut self, m: Move) {
        if self.moves.len() == LONGEST {
            self.moves.drain(..LONGEST / 2).for_each(|m| self.start.play(m));
        }
        self.moves.push(m);
        self.position.play(m);
    }

    pub fn start(&self) -> &Position {
        &self.start
    }

    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    /// The position before each of the moves.
    pub fn earlier(&self) -> impl Iterator<Item = Position> {
        self.start.along(&self.moves).map(|(position, _)| position)
    }

    /// How often the position has stood on the board before.
    pub fn repetitions(&self) -> usize {
        let key = self.position.key();
        self.earlier().filter(|earlier| earlier.key() == key).count()
    }

    /// Whether the game has ended, with every draw claimed as soon as it can be.
    pub fn is_over(&self) -> bool {
        self.position.count_moves() == 0
            || self.position.board().is_dead()
            || self.position.quiet_plies >= DrawRule::CLAIMED.quiet_plies
            || self.repetitions() + 1 >= DrawRule::CLAIMED.occurrences
    }

    /// The part of it that a UCI engine can take: they crash on boards that no game leads to.
    pub(super) fn ordinary_part(&self) -> Option<History> {
        ordinary(&self.position)?;
        let mut earlier = self.earlier().enumerate();
        Some(match earlier.find(|(_, position)| ordinary(position).is_some()) {
            Some((ply, start)) => History { start, moves: self.moves[ply..].to_vec(), ..*self },
            None => History::new(self.position),
        })
    }
}

/// The position as shakmaty has it, if a game of chess could lead to it.
pub(super) fn ordinary(position: &Position) -> Option<Chess> {
    let fen: shakmaty::fen::Fen = fen::write(position).parse().ok()?;
    fen.into_position(CastlingMode::Chess960).ok()
}
