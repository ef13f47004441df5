//! A move by the rules.

use super::{Bitboard, CastlingSide, Role, Square};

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

/// With a byte of its own for the variant, which then takes no arithmetic to tell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[repr(u8)]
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

    /// Whether the man starts on one of the first squares, and lands on one of the second.
    pub(super) fn is_between(self, [origins, targets]: [Bitboard; 2]) -> bool {
        self.squares().is_some_and(|(from, to)| origins.contains(from) && targets.contains(to))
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
    pub fn victim_square(&self) -> Square {
        match self.kind {
            MoveKind::EnPassant => Square::from_coords(self.to.file(), self.from.rank()),
            _ => self.to,
        }
    }

    /// Whether a man goes to a square, takes what is there, and nothing else happens.
    #[inline(always)]
    pub fn is_plain(self) -> bool {
        matches!(self.kind, MoveKind::Ordinary) & self.promotion.is_none()
    }

    /// Whether it is no capture and no move of a pawn.
    #[inline(always)]
    pub fn is_quiet(self) -> bool {
        (self.role != Role::Pawn) & self.captured.is_none()
    }

    pub fn changes_material(self) -> bool {
        self.captured.is_some() | self.promotion.is_some()
    }
}
