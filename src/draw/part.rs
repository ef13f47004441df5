//! The things that a diagram is made of, so that a page can step by adding and removing them.

use super::Diagram;
use crate::chess::{Color, Piece, Square, words};
use crate::notation::Tint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BoardPart {
    EmptyBoard,
    Turn(Color),
    LastMove(Square),
    Check(Square),
    Mark(Square, Tint),
    Man(Square, Piece),
    Arrow(Square, Square, Tint),
}

impl BoardPart {
    /// Higher layers are drawn over lower ones.
    pub fn layer(self) -> u8 {
        match self {
            BoardPart::EmptyBoard => 0,
            BoardPart::Turn(_) | BoardPart::LastMove(_) => 1,
            BoardPart::Check(_) => 2,
            BoardPart::Mark(..) => 3,
            BoardPart::Man(_, man) => 4 + u8::from(man.color.is_black()),
            BoardPart::Arrow(..) => 6,
        }
    }

    /// In words, for a screen reader that hears of the move itself elsewhere.
    pub fn describe(self) -> Option<String> {
        Some(match self {
            BoardPart::EmptyBoard | BoardPart::LastMove(_) => return None,
            BoardPart::Turn(side) => format!("{} to move", words::player(side)),
            BoardPart::Check(square) => format!("Check on {square}"),
            BoardPart::Mark(square, tint) => format!("Mark on {square} ({})", tint.name()),
            BoardPart::Man(square, man) => {
                format!("{} {} {square}", words::player(man.color), words::role(man.role))
            }
            BoardPart::Arrow(from, to, tint) => {
                format!("Arrow from {from} to {to} ({})", tint.name())
            }
        })
    }
}

impl Diagram {
    /// All but its rings, from the back to the front.
    pub fn parts(&self) -> impl Iterator<Item = BoardPart> {
        [BoardPart::EmptyBoard, BoardPart::Turn(self.position.turn())]
            .into_iter()
            .chain(self.last_squares().into_iter().map(BoardPart::LastMove))
            .chain(self.checked_kings().into_iter().map(BoardPart::Check))
            .chain(self.marks().map(|(square, tint)| BoardPart::Mark(square, tint)))
            .chain(self.position.board().men().map(|(square, man)| BoardPart::Man(square, man)))
            .chain(self.arrows().map(|(from, to, tint)| BoardPart::Arrow(from, to, tint)))
    }
}
