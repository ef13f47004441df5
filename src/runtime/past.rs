//! The games that `undo` and `redo` can return to.

use crate::base::{Result, bail, limit};
use crate::game::Game;

#[derive(Clone, Debug, Default)]
pub(super) struct Past {
    undo: Pile,
    redo: Pile,
}

#[derive(Clone, Debug, Default)]
struct Pile {
    moments: Vec<Moment>,
    /// The moments below this belong to what an `aside` has put by.
    floor: usize,
}

#[derive(Clone, Debug)]
struct Moment {
    game: Game,
    /// Whether another game took its place, rather than a step being taken in it.
    was_replaced: bool,
}

/// The floors as they were before [`Past::cover`].
pub(super) struct Floors([usize; 2]);

impl Past {
    #[inline(always)]
    pub fn remember(&mut self, game: Game, was_replaced: bool) {
        let Pile { moments, floor } = &mut self.undo;
        if moments.len() - *floor == 2 * limit::UNDO {
            moments.drain(*floor..*floor + limit::UNDO);
        }
        moments.push(Moment { game, was_replaced });
        self.redo.clear();
    }

    pub fn undo(&mut self, game: &mut Game, count: usize) -> Result<()> {
        self.undo.travel(game, count, &mut self.redo, "undo")
    }

    pub fn redo(&mut self, game: &mut Game, count: usize) -> Result<()> {
        self.redo.travel(game, count, &mut self.undo, "redo")
    }

    /// Puts all that has happened so far out of reach.
    #[inline]
    pub fn cover(&mut self) -> Floors {
        let raise = |pile: &mut Pile| std::mem::replace(&mut pile.floor, pile.moments.len());
        Floors([raise(&mut self.undo), raise(&mut self.redo)])
    }

    /// Forgets all that has happened since, and brings the rest back.
    #[inline]
    pub fn uncover(&mut self, Floors([undo, redo]): Floors) {
        self.undo.clear();
        self.redo.clear();
        (self.undo.floor, self.redo.floor) = (undo, redo);
    }
}

impl Pile {
    #[inline]
    fn clear(&mut self) {
        if self.moments.len() > self.floor {
            self.moments.truncate(self.floor);
        }
    }

    /// Goes through the last `count` moments, and leaves those that it passes `behind`.
    fn travel(
        &mut self,
        game: &mut Game,
        count: usize,
        behind: &mut Pile,
        verb: &str,
    ) -> Result<()> {
        let kept = match self.moments.len() - self.floor {
            available if count <= available => self.moments.len() - count,
            0 => bail!("there is nothing to {verb}"),
            available => bail!("cannot {verb} {count} changes, only {available}"),
        };
        for Moment { game: mut other, was_replaced } in self.moments.drain(kept..).rev() {
            if !was_replaced {
                // Tags set since a move are not its doing, but a result is.
                let mut tags = game.tags.clone();
                tags.set("Result", other.tags.get("Result"));
                other.tags = tags;
            }
            behind.moments.push(Moment { game: std::mem::replace(game, other), was_replaced });
        }
        Ok(())
    }
}
