//! The material score of a board, from one dictionary of values.

use std::cmp::Ordering;
use std::fmt;

use shakmaty::ByRole;

use super::{Board, Color, Role};
use crate::base::{Number, Result};

/// What each kind of man is worth.
#[derive(Clone, Debug, PartialEq)]
pub struct PieceValues(pub ByRole<Number>);

impl Default for PieceValues {
    fn default() -> PieceValues {
        let values = ByRole { king: 0, queen: 10, rook: 5, bishop: 3, knight: 3, pawn: 1 };
        PieceValues(values.map(Number::Small))
    }
}

impl PieceValues {
    pub fn total(&self, board: &Board, colour: Color) -> Result<Number> {
        let whole = |total: i64, role: Role| match self.0.get(role) {
            Number::Small(value) => {
                total.checked_add(value.checked_mul(board.squares(role.of(colour)).count() as i64)?)
            }
            _ => None,
        };
        if let Some(total) = Role::ALL.into_iter().try_fold(0, whole) {
            return Ok(Number::Small(total));
        }
        Role::ALL.into_iter().try_fold(Number::Small(0), |total, role| {
            let count = Number::from(board.squares(role.of(colour)).count());
            total.plus(&count.times(self.0.get(role))?)
        })
    }

    pub fn score(&self, board: &Board) -> Result<Score> {
        Ok(Score {
            white: self.total(board, Color::White)?,
            black: self.total(board, Color::Black)?,
        })
    }
}

/// Both sides' totals. It displays as the sentence of the classic exercise.
pub struct Score {
    pub white: Number,
    pub black: Number,
}

impl Score {
    /// How the sentence begins, so that a reader of board files can tell it from a row.
    pub const OPENING: &str = "White has a score of";
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Score { white, black } = self;
        let verdict = match white.cmp(black) {
            Ordering::Greater => "White is winning",
            Ordering::Less => "Black is winning",
            Ordering::Equal => "this game is a tie",
        };
        write!(f, "{} {white} and Black has a score of {black}, so {verdict}", Score::OPENING)
    }
}
