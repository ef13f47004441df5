//! The steps of a game: moves by the rules, and edits that need none.

use std::sync::Arc;

use super::{Bitboard, Board, Color, Move, Square};

/// A change to the board that is no chess move.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Edit {
    Hand { from: Square, to: Square },
    Put(Arc<Board>),
    Remove(Bitboard),
    Turn(Color),
}

/// What leads from one position of a game to the next.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Step {
    Move(Move),
    Edit(Edit),
}

impl Step {
    #[inline]
    pub fn as_move(&self) -> Option<Move> {
        if let Step::Move(m) = self { Some(*m) } else { None }
    }

    /// Whether this counts as a half-move, as a move by hand does.
    pub fn is_ply(&self) -> bool {
        matches!(self, Step::Move(_) | Step::Edit(Edit::Hand { .. }))
    }

    /// The squares to mark as the last move.
    pub fn squares(&self) -> Option<(Square, Square)> {
        match *self {
            Step::Move(m) => m.squares(),
            Step::Edit(Edit::Hand { from, to }) => Some((from, to)),
            Step::Edit(_) => None,
        }
    }
}
