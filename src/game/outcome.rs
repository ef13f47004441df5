//! How a game ended, from all that can tell, and the tags that must stay true to it.

use std::cell::Cell;
use std::convert::Infallible;

use super::tree::Game;
use crate::base::{Result, bail};
use crate::chess::{Color, Position};
use crate::notation::{Outcome, fen};

/// A decided Result tag, else a decided result after the moves, else what the board shows.
/// Reading a game puts that result in its tag, so `end` need give only the last position.
#[inline]
pub(super) fn decide<E>(
    tag: Option<&str>,
    end: impl FnOnce() -> std::result::Result<Position, E>,
) -> std::result::Result<Outcome, E> {
    let is_decided = |outcome: &Outcome| *outcome != Outcome::Unknown;
    if let Some(stated) = tag.and_then(Outcome::parse).filter(is_decided) {
        return Ok(stated);
    }
    Ok(Outcome::of(&end()?))
}

/// Whether a tag tells how the game ended, so that playing on may change it.
pub(super) fn is_about_ending(name: &str) -> bool {
    let names = ["Result", "PlyCount", "CurrentPosition", "Termination"];
    names.iter().any(|own| own.eq_ignore_ascii_case(name))
}

impl Outcome {
    /// What a side scores, in halves of a point, once the game is finished.
    pub fn half_points(self, side: Color) -> Option<u32> {
        match self {
            Outcome::Win(winner) => Some(if winner == side { 2 } else { 0 }),
            Outcome::Draw => Some(1),
            Outcome::Unknown => None,
        }
    }
}

impl Game {
    pub fn outcome(&self) -> Outcome {
        let end = || Ok::<_, Infallible>(self.last_position());
        let Ok(outcome) = decide(self.tags.get("Result"), end);
        outcome
    }

    /// At the end of the main line. It is remembered, since a walk asks at every position.
    fn last_position(&self) -> Position {
        thread_local!(static LAST: Cell<Option<(Game, Position)>> = const { Cell::new(None) });
        let known = LAST.take().filter(|(game, _)| self.is(game) || self.is_next_of(game));
        let end =
            known.map_or_else(|| *self.clone().at_end_of_main_line().position(), |(_, end)| end);
        LAST.set(Some((self.clone(), end)));
        end
    }

    /// Fails if the Result tag has been changed, since `earlier`, to one that the board denies.
    pub fn ensure_true_result(&self, earlier: &Game) -> Result<()> {
        let stated = self.tags.result();
        if stated == Outcome::Unknown || stated == earlier.tags.result() {
            return Ok(());
        }
        let shown = Outcome::of(self.clone().at_end_of_main_line().position());
        if shown != Outcome::Unknown && shown != stated {
            let end = if shown == Outcome::Draw { "stalemate" } else { "checkmate" };
            bail!("the game ends in {end}, so its result is {}", shown.as_str());
        }
        Ok(())
    }

    /// Mends the tags that tell how the game ended, now that its main line ends elsewhere.
    pub(super) fn mend_ending(&mut self) {
        if self.tags.is_empty() {
            return;
        }
        let end = self.clone().at_end_of_main_line();
        self.tags.update("PlyCount", || end.ply().to_string());
        self.tags.update("CurrentPosition", || fen::write(end.position()));
        if let shown @ (Outcome::Win(_) | Outcome::Draw) = Outcome::of(end.position()) {
            self.tags.update("Result", || shown.as_str().to_owned());
        }
    }

    /// Mends those tags if this game is `earlier` played on beyond its end.
    #[inline]
    pub fn mend_after(&mut self, earlier: &Game) {
        if !self.tags.is_empty() && earlier.is_at_end_of_main_line() {
            self.mend_ending();
            if earlier.ply() > 0 {
                self.tags.set("Termination", None);
            }
        }
    }
}
