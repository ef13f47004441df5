//! The steps of a game: moves by the rules, and edits that need none.

use std::sync::Arc;

use super::{Bitboard, Board, CastlingSide, Color, Role, Square};

/// One whole word, because copying six bytes takes overlapping stores, which stall the next load.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(align(8))]
pub struct Move {
    pub role: Role,
    pub from: Square,
    /// For castling, the rook's square: in Chess960 the king's own may not change.
    pub to: Square,
    pub captured: Option<Role>,
    pub promotion: Option<Role>,
    pub kind: MoveKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum MoveKind {
    Ordinary,
    EnPassant,
    Castle(CastlingSide),
    Pass,
}

impl Move {
    /// Goes from a square to itself, and so changes nothing on the board.
    pub const PASS: Move = Move::quiet(Role::Knight, Square::E4, Square::E4, MoveKind::Pass);

    pub(super) const fn quiet(role: Role, from: Square, to: Square, kind: MoveKind) -> Move {
        Move { role, from, to, captured: None, promotion: None, kind }
    }

    /// Where the man starts and where it lands. A pass has neither.
    pub fn squares(self) -> Option<(Square, Square)> {
        match self.kind {
            MoveKind::Pass => None,
            MoveKind::Castle(side) => {
                Some((self.from, Square::from_coords(side.king_to_file(), self.from.rank())))
            }
            _ => Some((self.from, self.to)),
        }
    }

    /// Where the captured man stood, if there was one.
    #[inline(always)]
    pub(super) fn victim_square(&self) -> Square {
        match self.kind {
            MoveKind::EnPassant => Square::from_coords(self.to.file(), self.from.rank()),
            _ => self.to,
        }
    }

    pub fn changes_material(self) -> bool {
        self.captured.is_some() || self.promotion.is_some()
    }
}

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
