//! How a game stands, in words: mate, check, and each way of being drawn.

use std::fmt;

use rustc_hash::FxHashMap;

use super::{Fold, Running, View};
use crate::base::Result;
use crate::chess::{DrawRule, Position, PositionKey, Step, words};

pub struct Status {
    position: Position,
    /// How often the position has stood on the board, this time included, if thrice or more.
    occurrences: usize,
}

/// How often each position has stood since the last capture or pawn move.
#[derive(Default)]
struct Repetitions {
    counts: FxHashMap<PositionKey, usize>,
    of_last: usize,
}

impl Fold for Repetitions {
    fn add(&mut self, position: &Position, step: Option<&Step>) -> bool {
        if position.quiet_plies == 0 && matches!(step, Some(Step::Move(_))) {
            self.counts.clear();
        }
        let count = self.counts.entry(position.key()).or_default();
        *count += 1;
        self.of_last = *count;
        true
    }
}

impl Status {
    pub fn of(view: &View) -> Result<Status> {
        thread_local!(static RUNNING: Running<Repetitions> = Running::default());
        let position = *view.position()?;
        // Two passes are the shortest way back to a position, and only edits leave no count.
        let is_too_soon = position.quiet_plies < 4 && view.is_by_the_rules();
        let occurrences = if is_too_soon { 1 } else { view.fold(&RUNNING, |seen| seen.of_last)? };
        Ok(Status { position, occurrences })
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Status { position, occurrences } = self;
        let (mover, quiet_plies) = (words::player(position.turn()), position.quiet_plies);
        if position.is_checkmate() {
            return write!(f, "checkmate: {} wins", words::player(!position.turn()));
        }
        if position.is_stalemate() {
            return write!(f, "stalemate: {mover} has no move, so the game is drawn");
        }
        let drawn = [
            (position.board().is_dead(), "insufficient material: neither side can mate"),
            (*occurrences >= DrawRule::AUTOMATIC.occurrences, "fivefold repetition"),
            (quiet_plies >= DrawRule::AUTOMATIC.quiet_plies, "the seventy-five-move rule"),
        ];
        if let Some((_, cause)) = drawn.iter().find(|draw| draw.0) {
            return write!(f, "drawn by {cause}");
        }
        write!(f, "{mover} to move{}", if position.is_check() { ", in check" } else { "" })?;
        let claims = [
            (*occurrences >= DrawRule::CLAIMED.occurrences, "threefold repetition"),
            (quiet_plies >= DrawRule::CLAIMED.quiet_plies, "the fifty-move rule"),
        ];
        let mut claims = claims.iter().filter(|claim| claim.0);
        claims.try_for_each(|(_, cause)| write!(f, "; a draw can be claimed by {cause}"))
    }
}
