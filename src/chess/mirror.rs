//! The same chess with the colours swapped and the ranks mirrored.

use super::{Edit, Move, MoveKind, Position, Step};

impl Position {
    #[inline]
    pub fn mirrored(&self) -> Position {
        Position {
            board: self.board.mirrored(),
            turn: !self.turn,
            castling: self.castling.flip_vertical(),
            passed: self.passed.flip_vertical(),
            ..*self
        }
    }
}

impl Move {
    #[inline]
    pub fn mirrored(self) -> Move {
        match self.kind {
            MoveKind::Pass => self,
            _ => Move { from: self.from.flip_vertical(), to: self.to.flip_vertical(), ..self },
        }
    }
}

impl Step {
    pub fn mirrored(&self) -> Step {
        Step::Edit(match self {
            Step::Move(m) => return Step::Move(m.mirrored()),
            Step::Edit(Edit::Hand { from, to }) => {
                Edit::Hand { from: from.flip_vertical(), to: to.flip_vertical() }
            }
            Step::Edit(Edit::Put(men)) => Edit::Put(men.mirrored().into()),
            Step::Edit(Edit::Remove(squares)) => Edit::Remove(squares.flip_vertical()),
            Step::Edit(Edit::Turn(colour)) => Edit::Turn(!*colour),
        })
    }
}
