//! A move in sixteen bits, which the position that it is played in makes whole again.

use super::rules::PROMOTIONS;
use super::{CastlingSide, Move, MoveKind, Position, Role, Square};

/// Six bits for each square, and four for the man and what it does. Indexes store these bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct PackedMove(pub u16);

/// The first code of a man that does more than walk. Castling and passing count as captures.
const CAPTURES: usize = 6;
/// The first code of a promotion.
const PROMOTES: usize = 12;

impl From<Move> for PackedMove {
    #[inline(always)]
    fn from(m: Move) -> PackedMove {
        let does_more = m.captured.is_some() | (m.kind != MoveKind::Ordinary);
        let code = match m.promotion {
            None => m.role as usize - 1 + CAPTURES * usize::from(does_more),
            Some(new) => PROMOTES + PROMOTIONS.iter().take_while(|&&role| role != new).count(),
        };
        PackedMove((code as u16) << 12 | (m.to as u16) << 6 | m.from as u16)
    }
}

impl PackedMove {
    /// The same move with the ranks mirrored.
    #[inline(always)]
    pub fn mirrored(self) -> PackedMove {
        PackedMove(self.0 ^ 0o7070)
    }

    #[inline(always)]
    fn parts(self) -> (usize, Square, Square) {
        let bits = u32::from(self.0);
        (bits as usize >> 12, Square::new(bits & 63), Square::new(bits >> 6 & 63))
    }
}

impl Position {
    /// The move that was packed, which must have been legal here.
    #[inline(always)]
    pub fn unpack(&self, packed: PackedMove) -> Move {
        match packed.parts() {
            (code @ ..CAPTURES, from, to) => {
                Move::quiet(Role::ALL[code], from, to, MoveKind::Ordinary)
            }
            (_, from, to) if from == to => Move::PASS,
            (code @ ..PROMOTES, from, to) if !self.board.side(self.turn).contains(to) => {
                self.journey(Role::ALL[code - CAPTURES], from, to)
            }
            (..PROMOTES, from, to) => {
                let side = CastlingSide::from_king_side(from < to);
                Move::quiet(Role::King, from, to, MoveKind::Castle(side))
            }
            (code, from, to) => Move {
                promotion: Some(PROMOTIONS[(code - PROMOTES) % PROMOTIONS.len()]),
                ..self.journey(Role::Pawn, from, to)
            },
        }
    }

    /// Plays a packed move, and gives it whole.
    #[inline(always)]
    pub fn play_packed(&mut self, packed: PackedMove) -> Move {
        // Kept apart, a quiet move is played with no further branch.
        if let (code @ ..CAPTURES, from, to) = packed.parts() {
            let m = Move::quiet(Role::ALL[code], from, to, MoveKind::Ordinary);
            self.play(m);
            return m;
        }
        let m = self.unpack(packed);
        self.play(m);
        m
    }
}
