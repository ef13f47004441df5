//! What each feature of a position is worth, in centipawns.
//!
//! The numbers are a least-squares fit to Stockfish's scores of quiet positions from real games.

use std::ops::{Add, AddAssign, Mul, Sub};

/// A value in the middlegame, and in the endgame.
#[derive(Clone, Copy, Default)]
pub struct Phased(pub i32, pub i32);

/// Tables by role run pawn, knight, bishop, rook, queen, king.
pub const MATERIAL: [Phased; 6] =
    phased([75, 311, 320, 442, 976, 0], [100, 296, 305, 546, 1012, 0]);

/// By role, and then by file, from the edge to the centre.
pub const FILE: [[Phased; 4]; 6] = [
    phased([-10, -2, 2, 10], [2, 2, -2, -4]),
    phased([-22, -4, 4, 10], [-20, -6, 6, 12]),
    phased([-6, 5, 2, 2], [-8, -2, 2, 5]),
    phased([-6, -4, 3, 8], [0, 0, 0, 0]),
    phased([-4, 0, 2, 2], [-14, -2, 6, 10]),
    phased([20, 36, 0, -16], [-26, -2, 10, 14]),
];

/// By role, and then by rank, from the man's own side.
pub const RANK: [[Phased; 8]; 6] = [
    phased([0, -4, -3, 2, 6, 14, 30, 0], [0, 0, -4, -2, 4, 16, 30, 0]),
    phased([-16, -6, 2, 10, 18, 24, 6, -50], [-20, -8, 0, 12, 14, 6, -6, -20]),
    phased([-10, 4, 7, 6, 6, 10, -8, -24], [-8, -5, 2, 4, 6, 4, 0, -2]),
    phased([0, -8, -8, -6, 4, 14, 20, 18], [-4, -6, -4, 3, 8, 8, 14, 10]),
    phased([2, 6, 2, -2, -4, 2, -8, 0], [-26, -20, -2, 12, 20, 20, 22, 12]),
    phased([10, -4, -28, -44, -50, -50, -50, -50], [-32, -8, 2, 12, 22, 28, 18, -14]),
];

/// By role: for each safe square that a piece can go to, and for each that it is short of four.
pub const MOBILITY: [Phased; 6] = phased([0, 6, 5, 3, 2, 0], [0, 6, 5, 4, 4, 0]);
pub const CRAMPED: [Phased; 6] = phased([0; 6], [0; 6]);
/// By role: for each step nearer to the enemy king.
pub const NEAR_KING: [Phased; 6] = phased([0; 6], [0; 6]);

/// A knight or bishop with a pawn right in front of it.
pub const BEHIND_PAWN: Phased = Phased(6, 4);
pub const BISHOP_PAIR: Phased = Phased(25, 55);
/// For each pawn on the squares of its own bishop.
pub const BAD_BISHOP: Phased = Phased(-2, -6);
pub const OUTPOST: Phased = Phased(24, 14);
pub const OPEN_FILE: Phased = Phased(32, 8);
pub const HALF_OPEN_FILE: Phased = Phased(13, 8);

pub const ISOLATED: Phased = Phased(-8, -10);
pub const DOUBLED: Phased = Phased(-8, -20);
/// A pawn with no enemy pawn ahead of it, and no neighbour that can come to guard it.
pub const EXPOSED: Phased = Phased(-8, -6);
/// By rank: a pawn that another guards or stands beside.
pub const CONNECTED: [Phased; 8] = phased([0, 3, 9, 9, 14, 32, 70, 0], [0, 0, 6, 6, 14, 34, 55, 0]);
/// By rank: a passed pawn, and what it gains if its next square is free and safe.
pub const PASSED: [Phased; 8] = phased([0, 0, 0, 0, 14, 36, 70, 0], [0, 6, 10, 26, 46, 80, 115, 0]);
pub const FREE_PASSER: [Phased; 8] =
    phased([0, 0, 0, 3, 8, 20, 45, 0], [0, 0, 2, 10, 26, 60, 120, 0]);
/// By rank: for each step by which the enemy king is further from a passed pawn than its own.
pub const ESCORT: [Phased; 8] = phased([0; 8], [0, 0, 1, 5, 10, 15, 18, 0]);
/// A passed pawn that a lone king cannot catch.
pub const UNSTOPPABLE: Phased = Phased(0, 400);

/// A piece that is attacked by a pawn, by another cheaper man, or with no defender.
pub const PAWN_THREAT: Phased = Phased(55, 35);
pub const PIECE_THREAT: Phased = Phased(40, 25);
pub const HANGING: Phased = Phased(20, 18);
/// A piece that a pawn can attack by stepping forward.
pub const PUSH_THREAT: Phased = Phased(12, 10);

/// For each file by the king: how far ahead its nearest pawn is, with the last for none.
pub const SHELTER: [Phased; 5] = phased([4, 4, -8, -18, -28], [0; 5]);
/// The same for the nearest enemy pawn.
pub const STORM: [Phased; 5] = phased([0; 5], [0; 5]);
/// By role: the danger of each attack on a square by the king, and of having a safe check.
pub const KING_ATTACK: [i32; 6] = [0, 14, 11, 12, 12, 0];
pub const SAFE_CHECK: [i32; 6] = [0, 48, 26, 48, 36, 0];
/// The danger of an attacked square that only the king defends.
pub const WEAK_SQUARE: i32 = 14;

pub const TEMPO: i32 = 16;

const fn phased<const N: usize>(middlegame: [i32; N], endgame: [i32; N]) -> [Phased; N] {
    let (mut pairs, mut index) = ([Phased(0, 0); N], 0);
    while index < N {
        pairs[index] = Phased(middlegame[index], endgame[index]);
        index += 1;
    }
    pairs
}

impl Add for Phased {
    type Output = Phased;

    fn add(self, other: Phased) -> Phased {
        Phased(self.0 + other.0, self.1 + other.1)
    }
}

impl AddAssign for Phased {
    fn add_assign(&mut self, other: Phased) {
        *self = *self + other;
    }
}

impl Sub for Phased {
    type Output = Phased;

    fn sub(self, other: Phased) -> Phased {
        self + other * -1
    }
}

impl Mul<i32> for Phased {
    type Output = Phased;

    fn mul(self, times: i32) -> Phased {
        Phased(self.0 * times, self.1 * times)
    }
}
