//! From where each man could get to a square, and whether the way is clear.
//!
//! shakmaty's tables answer these too, but they are so large that replaying a collection would
//! spend a third of its time waiting for them. These stay in the processor's first cache.

use shakmaty::attacks;

use super::{Bitboard, Color, Piece, Rank, Role, Square};

/// For one square, where men come from, by role. White pawns come first, in the place of no role.
#[repr(align(64))]
#[derive(Clone, Copy)]
struct Origins([Bitboard; 7]);

impl Origins {
    #[inline(always)]
    fn of(&self, man: Piece) -> Bitboard {
        let is_white_pawn = (man.role == Role::Pawn) & man.color.is_white();
        self.0[man.role as usize - usize::from(is_white_pawn)]
    }
}

static ATTACKS: [Origins; 64] = {
    let (mut table, mut index) = ([Origins([Bitboard::EMPTY; 7]); 64], 0);
    while index < 64 * 7 {
        let (to, role) = (Square::ALL[index / 7], index % 7);
        table[index / 7].0[role] = match role {
            0 => attacks::pawn_attacks(Color::Black, to),
            _ => attacks::attacks(to, Role::ALL[role - 1].of(Color::White), Bitboard::EMPTY),
        };
        index += 1;
    }
    table
};

/// Only pawns go otherwise than they take.
static WALKS: [Origins; 64] = {
    let (mut table, mut to) = (ATTACKS, 0);
    while to < 64 {
        let square = 1u64 << to;
        table[to].0[0] = Bitboard(square >> 8 | square >> 16 & Bitboard::from_rank(Rank::Second).0);
        table[to].0[1] =
            Bitboard(square << 8 | square << 16 & Bitboard::from_rank(Rank::Seventh).0);
        to += 1;
    }
    table
};

/// The squares from which `man` would attack `to` on an empty board.
#[inline(always)]
pub(super) fn attacking(man: Piece, to: Square) -> Bitboard {
    ATTACKS[to.to_usize()].of(man)
}

/// The squares from which `man` could go to `to` on an empty board.
#[inline(always)]
pub(super) fn walking(man: Piece, to: Square) -> Bitboard {
    WALKS[to.to_usize()].of(man)
}

/// A square's number on a board twice as wide, where a difference tells a direction.
const fn spaced(square: Square) -> usize {
    square.to_usize() + (square.to_usize() & 56)
}

/// The squares between two that are so far apart, counted from the lower.
static GAPS: [u64; 128] = {
    let (mut table, mut index) = ([0; 128], 0);
    while index < 64 * 64 {
        let (low, high) = (Square::ALL[index / 64], Square::ALL[index % 64]);
        if index / 64 < index % 64 {
            table[spaced(high) - spaced(low)] = attacks::between(low, high).0 >> low.to_usize();
        }
        index += 1;
    }
    table
};

/// For two squares on one line.
#[inline(always)]
pub(super) fn between(from: Square, to: Square) -> Bitboard {
    Bitboard(GAPS[spaced(from).abs_diff(spaced(to)) % 128] << from.to_u32().min(to.to_u32()))
}

#[inline(always)]
pub(super) fn is_clear(from: Square, to: Square, occupied: Bitboard) -> bool {
    between(from, to).is_disjoint(occupied)
}

/// Those of `men` that have nothing between them and `to`.
#[inline(always)]
pub(super) fn unobstructed(men: Bitboard, to: Square, occupied: Bitboard) -> Bitboard {
    men.into_iter()
        .filter(|&from| is_clear(from, to, occupied))
        .fold(Bitboard::EMPTY, Bitboard::with)
}
