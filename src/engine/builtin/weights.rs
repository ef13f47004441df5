//! What each feature of a position is worth, in centipawns.
//!
//! The numbers are a least-squares fit to Stockfish's scores of quiet positions from real games.

use std::ops::{Add, AddAssign, Mul, Sub};

/// A value in the middlegame, and in the endgame.
#[derive(Clone, Copy, Default)]
pub struct Phased(pub i32, pub i32);

/// Tables by role run pawn, knight, bishop, rook, queen, king.
pub const MATERIAL: [Phased; 6] =
    phased([81, 296, 322, 372, 753, 0], [105, 322, 343, 580, 1049, 0]);

/// By role, and then by file, from the edge to the centre.
pub const FILE: [[Phased; 4]; 6] = [
    phased([-7, -2, -2, 1], [7, 8, 7, 1]),
    phased([-7, -4, 0, 3], [-8, -3, 5, 12]),
    phased([4, 8, -6, -6], [-8, -7, 6, 9]),
    phased([-5, 1, 5, 15], [0, 2, 1, -7]),
    phased([7, -5, -10, -6], [-4, 3, 4, -5]),
    phased([-3, 16, 8, 8], [-24, -7, 0, 0]),
];

/// By role, and then by rank, from the man's own side.
pub const RANK: [[Phased; 8]; 6] = [
    phased([0, -18, -24, -9, 7, 32, 46, 0], [0, 5, -4, -5, -3, 17, 52, 0]),
    phased([-7, 2, 4, 11, 20, 32, 4, -91], [-20, -16, -4, 8, 19, 0, 6, -3]),
    phased([21, 18, 19, 11, 14, 19, -12, -91], [-23, -20, 2, 6, 12, 3, -1, 22]),
    phased([7, -11, -9, -16, -2, 11, 23, 26], [-16, -14, -7, 8, 17, 15, 11, 9]),
    phased([31, 27, 2, -14, -21, -16, -22, -15], [-21, -31, -1, 11, 24, 23, 22, 3]),
    phased([-1, 8, -11, -44, -80, -51, -56, -55], [-44, -36, -24, -9, 21, 40, 53, -2]),
];

/// By role: for each safe square that a piece can go to, and for each that it is short of four.
pub const MOBILITY: [Phased; 6] = phased([0, 6, 4, 3, 2, 0], [0, 1, 2, 3, 3, 0]);
pub const CRAMPED: [Phased; 6] = phased([0, -2, -6, 0, -4, 0], [0, -13, -12, -14, -15, 0]);
/// By role: for each step nearer to the enemy king.
pub const NEAR_KING: [Phased; 6] = phased([0, 4, 8, 7, 12, 0], [0, 0, -4, -4, 12, 0]);

/// A knight or bishop with a pawn right in front of it.
pub const BEHIND_PAWN: Phased = Phased(5, 19);
pub const BISHOP_PAIR: Phased = Phased(33, 54);
/// For each pawn on the squares of its own bishop.
pub const BAD_BISHOP: Phased = Phased(-3, -6);
pub const OUTPOST: Phased = Phased(19, 9);
pub const OPEN_FILE: Phased = Phased(30, 9);
pub const HALF_OPEN_FILE: Phased = Phased(12, 21);

pub const ISOLATED: Phased = Phased(-1, -7);
pub const DOUBLED: Phased = Phased(-6, -26);
/// A pawn with no enemy pawn ahead of it, and no neighbour that can come to guard it.
pub const EXPOSED: Phased = Phased(-15, -5);
/// By rank: a pawn that another guards or stands beside.
pub const CONNECTED: [Phased; 8] =
    phased([0, 6, 19, 10, 16, 38, 68, 0], [0, -4, 1, 8, 17, 40, 69, 0]);
/// By rank: a passed pawn, and what it gains if its next square is free and safe.
pub const PASSED: [Phased; 8] =
    phased([0, -2, -18, -7, 0, 6, 87, 0], [0, 3, 14, 34, 67, 110, 135, 0]);
pub const FREE_PASSER: [Phased; 8] =
    phased([0, -5, 9, -9, -11, -2, 39, 0], [0, 2, -3, 7, 27, 66, 133, 0]);
/// By rank: for each step by which the enemy king is further from a passed pawn than its own.
pub const ESCORT: [Phased; 8] = phased([0, 0, -2, -4, -6, -6, 7, 0], [0, 0, 4, 8, 16, 20, 24, 0]);
/// A passed pawn that a lone king cannot catch.
pub const UNSTOPPABLE: Phased = Phased(-18, 192);

/// A piece that is attacked by a pawn, by another cheaper man, or with no defender.
pub const PAWN_THREAT: Phased = Phased(65, 40);
pub const PIECE_THREAT: Phased = Phased(55, 15);
pub const HANGING: Phased = Phased(15, 41);
/// A piece that a pawn can attack by stepping forward.
pub const PUSH_THREAT: Phased = Phased(16, 12);

/// For each file by the king: how far ahead its nearest pawn is, with the last for none.
pub const SHELTER: [Phased; 5] = phased([2, -1, -9, -15, -33], [3, -7, -7, -19, -5]);
/// The same for the nearest enemy pawn.
pub const STORM: [Phased; 5] = phased([-1, 26, -29, -11, 7], [2, -6, -22, -12, -20]);
/// By role: the danger of each attack on a square by the king, and of having a safe check.
pub const KING_ATTACK: [i32; 6] = [0, 17, 13, 16, 12, 0];
pub const SAFE_CHECK: [i32; 6] = [0, 77, 15, 76, 60, 0];
/// The danger of an attacked square that only the king defends.
pub const WEAK_SQUARE: i32 = 13;

pub const TEMPO: i32 = 20;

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
