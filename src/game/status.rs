//! How a game stands, in words: mate, check, and each way of being drawn.

use std::fmt;

use super::View;
use crate::base::Result;
use crate::chess::{Position, words};

pub struct Status {
    position: Position,
    /// How often the position has stood on the board, this time included.
    occurrences: usize,
}

impl Status {
    pub fn of(view: &View) -> Result<Status> {
        let position = *view.position()?;
        let (arrangement, mut occurrences) = (position.arrangement(), 0);
        view.walk(|earlier, _| {
            occurrences += usize::from(earlier.arrangement() == arrangement);
            true
        })?;
        Ok(Status { position, occurrences })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Status { position, occurrences } = self;
        let (mover, quiet_moves) = (words::player(position.turn()), position.quiet_plies / 2);
        if position.is_checkmate() {
            return write!(f, "checkmate: {} wins", words::player(!position.turn()));
        }
        if position.is_stalemate() {
            return write!(f, "stalemate: {mover} has no move, so the game is drawn");
        }
        let drawn = [
            (position.board().is_dead(), "insufficient material: neither side can mate"),
            (*occurrences >= 5, "fivefold repetition"),
            (quiet_moves >= 75, "the seventy-five-move rule"),
        ];
        if let Some((_, cause)) = drawn.iter().find(|draw| draw.0) {
            return write!(f, "drawn by {cause}");
        }
        write!(f, "{mover} to move{}", if position.is_check() { ", in check" } else { "" })?;
        let claims = [
            (*occurrences >= 3, "threefold repetition"),
            (quiet_moves >= 50, "the fifty-move rule"),
        ];
        let mut claims = claims.iter().filter(|claim| claim.0);
        claims.try_for_each(|(_, cause)| write!(f, "; a draw can be claimed by {cause}"))
    }
}
