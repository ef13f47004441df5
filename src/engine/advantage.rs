//! What a position is worth to one side.

use std::cmp::Reverse;
use std::ops::Neg;

use crate::chess::{Color, Position};
use crate::game::Game;
use crate::notation::Evaluation;

/// Unlike an `Evaluation` it is one side's, and a better one is greater.
/// Mates are counted in moves of the mating side.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Advantage {
    Mated(u32),
    Centipawns(i32),
    Mates(Reverse<u32>),
}

impl Advantage {
    pub const DRAW: Advantage = Advantage::Centipawns(0);

    /// From a count of moves as UCI and PGN sign it: positive for the side that mates.
    pub fn mate(moves: i32) -> Advantage {
        match moves {
            1.. => Advantage::Mates(Reverse(moves.unsigned_abs())),
            _ => Advantage::Mated(moves.unsigned_abs()),
        }
    }

    /// For the side to move, if it has no move.
    pub fn at_end(position: &Position) -> Option<Advantage> {
        let end = if position.is_check() { Advantage::Mated(0) } else { Advantage::DRAW };
        (position.count_moves() == 0).then_some(end)
    }

    /// For the side to move, as the board shows it or else the game's comments say.
    pub fn noted(game: &Game) -> Option<Advantage> {
        let for_mover = |written: Evaluation| match written.for_side(game.position().turn()) {
            Evaluation::Centipawns(centipawns) => Advantage::Centipawns(centipawns),
            Evaluation::Mate(moves) => Advantage::mate(moves),
        };
        Advantage::at_end(game.position()).or_else(|| game.eval().map(for_mover))
    }

    /// `side`'s advantage, as a comment has it.
    pub fn written(self, side: Color) -> Evaluation {
        let centipawns = Evaluation::Centipawns(self.centipawns_or(0));
        self.moves_to_mate().map_or(centipawns, Evaluation::Mate).for_side(side)
    }

    /// What the side that has this after its move had before it.
    pub fn a_move_earlier(self) -> Advantage {
        match self {
            Advantage::Mates(Reverse(moves)) => Advantage::Mates(Reverse(moves.saturating_add(1))),
            _ => self,
        }
    }

    /// In centipawns up to a thousand, past which a game is decided.
    pub fn capped(self) -> i32 {
        self.centipawns_or(1_000).clamp(-1_000, 1_000)
    }

    /// The moves to mate, negative if this side is mated.
    pub fn moves_to_mate(self) -> Option<i32> {
        match self {
            Advantage::Mated(moves) => Some(0i32.saturating_sub_unsigned(moves)),
            Advantage::Centipawns(_) => None,
            Advantage::Mates(Reverse(moves)) => Some(0i32.saturating_add_unsigned(moves)),
        }
    }

    pub fn centipawns(self) -> Option<i32> {
        if let Advantage::Centipawns(centipawns) = self { Some(centipawns) } else { None }
    }

    /// In centipawns, with `mate` standing for any mate.
    pub fn centipawns_or(self, mate: i32) -> i32 {
        self.centipawns().unwrap_or(if self > Advantage::DRAW { mate } else { -mate })
    }

    /// Turns White's view into `colour`'s, and `colour`'s into White's.
    pub fn relative_to(self, colour: Color) -> Advantage {
        colour.fold_wb(self, -self)
    }

    /// From -1 for a sure loss to 1 for a sure win, by Lichess's fit to its players' games.
    pub fn winning_chances(self) -> f64 {
        let centipawns = f64::from(self.centipawns_or(i32::MAX));
        2.0 / (1.0 + (-0.003_682_08 * centipawns).exp()) - 1.0
    }
}

impl Neg for Advantage {
    type Output = Advantage;

    fn neg(self) -> Advantage {
        match self {
            Advantage::Mated(moves) => Advantage::Mates(Reverse(moves)),
            Advantage::Centipawns(centipawns) => Advantage::Centipawns(centipawns.saturating_neg()),
            Advantage::Mates(Reverse(moves)) => Advantage::Mated(moves),
        }
    }
}
