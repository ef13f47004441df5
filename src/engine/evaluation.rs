//! What a position is worth to one side.

use std::cmp::Reverse;
use std::ops::Neg;

use crate::chess::Color;

/// A better evaluation is a greater one. Mates are counted in moves of the mating side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evaluation {
    Mated(u32),
    Centipawns(i32),
    Mates(Reverse<u32>),
}

impl Evaluation {
    pub const DRAW: Evaluation = Evaluation::Centipawns(0);

    /// From a count of moves as UCI and PGN sign it: positive for the side that mates.
    pub fn mate(moves: i32) -> Evaluation {
        match moves {
            1.. => Evaluation::Mates(Reverse(moves.unsigned_abs())),
            _ => Evaluation::Mated(moves.unsigned_abs()),
        }
    }

    /// The moves to mate, negative if this side is mated.
    pub fn moves_to_mate(self) -> Option<i32> {
        match self {
            Evaluation::Mated(moves) => Some(0i32.saturating_sub_unsigned(moves)),
            Evaluation::Centipawns(_) => None,
            Evaluation::Mates(Reverse(moves)) => Some(0i32.saturating_add_unsigned(moves)),
        }
    }

    pub fn centipawns(self) -> Option<i32> {
        if let Evaluation::Centipawns(centipawns) = self { Some(centipawns) } else { None }
    }

    /// In centipawns, with `mate` standing for any mate.
    pub fn centipawns_or(self, mate: i32) -> i32 {
        self.centipawns().unwrap_or(if self > Evaluation::DRAW { mate } else { -mate })
    }

    /// Turns White's view into `colour`'s, and `colour`'s into White's.
    pub fn relative_to(self, colour: Color) -> Evaluation {
        colour.fold_wb(self, -self)
    }

    /// From -1 for a sure loss to 1 for a sure win, by Lichess's fit to its players' games.
    pub fn winning_chances(self) -> f64 {
        let centipawns = f64::from(self.centipawns_or(i32::MAX));
        2.0 / (1.0 + (-0.003_682_08 * centipawns).exp()) - 1.0
    }
}

impl Neg for Evaluation {
    type Output = Evaluation;

    fn neg(self) -> Evaluation {
        match self {
            Evaluation::Mated(moves) => Evaluation::Mates(Reverse(moves)),
            Evaluation::Centipawns(centipawns) => {
                Evaluation::Centipawns(centipawns.saturating_neg())
            }
            Evaluation::Mates(Reverse(moves)) => Evaluation::Mated(moves),
        }
    }
}
