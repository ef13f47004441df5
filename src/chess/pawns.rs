//! Pawn structures, worked out for all of a side's pawns at once.

use super::fill::beside;
use super::{Bitboard, Board, Color};

/// The squares in front of these, as `colour` goes.
#[inline(always)]
pub fn ahead(squares: Bitboard, colour: Color) -> Bitboard {
    let advance = |set: u64, by: u32| colour.fold_wb(set << by, set >> by);
    Bitboard([8, 16, 32].into_iter().fold(advance(squares.0, 8), |set, by| set | advance(set, by)))
}

/// The other squares of their files.
#[inline(always)]
fn along(squares: Bitboard) -> Bitboard {
    ahead(squares, Color::White) | ahead(squares, Color::Black)
}

impl Board {
    /// Those with no enemy pawn ahead, on their own file or the next.
    #[inline(always)]
    pub fn passed_pawns(&self, colour: Color) -> Bitboard {
        let barred = ahead(self.squares((!colour).pawn()), !colour);
        self.squares(colour.pawn()).without(barred | beside::<1>(barred))
    }

    /// Those with no pawn of their own side on a next file.
    #[inline(always)]
    pub fn isolated_pawns(&self, colour: Color) -> Bitboard {
        let pawns = self.squares(colour.pawn());
        pawns.without(beside::<1>(pawns | along(pawns)))
    }

    /// Those that share a file with another of their side.
    #[inline(always)]
    pub fn doubled_pawns(&self, colour: Color) -> Bitboard {
        let pawns = self.squares(colour.pawn());
        pawns & along(pawns)
    }
}
