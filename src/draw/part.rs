//! The things that a diagram is made of, so that a page can step by adding and removing them.

use super::Diagram;
use crate::chess::{Color, Piece, Square, words};
use crate::notation::Tint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    EmptyBoard,
    Turn(Color),
    LastMove(Square),
    Check(Square),
    Mark(Square, Tint),
    Man(Square, Piece),
    Arrow(Square, Square, Tint),
}

impl Part {
    /// Higher layers are drawn over lower ones.
    pub fn layer(self) -> u8 {
        match self {
            Part::EmptyBoard => 0,
            Part::Turn(_) | Part::LastMove(_) => 1,
            Part::Check(_) => 2,
            Part::Mark(..) => 3,
            Part::Man(_, man) => 4 + u8::from(man.color.is_black()),
            Part::Arrow(..) => 6,
        }
    }

    /// In words, for a screen reader that hears of the move itself elsewhere.
    pub fn describe(self) -> Option<String> {
        Some(match self {
            Part::EmptyBoard | Part::LastMove(_) => return None,
            Part::Turn(side) => format!("{} to move", words::player(side)),
            Part::Check(square) => format!("Check on {square}"),
            Part::Mark(square, tint) => format!("Mark on {square} ({})", tint.name()),
            Part::Man(square, man) => {
                format!("{} {} {square}", words::player(man.color), words::role(man.role))
            }
            Part::Arrow(from, to, tint) => format!("Arrow from {from} to {to} ({})", tint.name()),
        })
    }
}

impl Diagram {
    /// All but its rings, from the back to the front.
    pub fn parts(&self) -> impl Iterator<Item = Part> {
        [Part::EmptyBoard, Part::Turn(self.position.turn())]
            .into_iter()
            .chain(self.last_squares().into_iter().map(Part::LastMove))
            .chain(self.checked_kings().into_iter().map(Part::Check))
            .chain(self.marks().map(|(square, tint)| Part::Mark(square, tint)))
            .chain(self.position.board().men().map(|(square, man)| Part::Man(square, man)))
            .chain(self.arrows().map(|(from, to, tint)| Part::Arrow(from, to, tint)))
    }
}
