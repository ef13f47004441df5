//! Going along the line of a view. In a streamed game a step allocates nothing.

use triomphe::Arc as Shared;

use super::cursor::Cursor;
use super::replay::Spot;
use super::{Goal, View};
use crate::base::{Error, Result, interrupt};
use crate::chess::{Move, Position, Step};

/// Where a view stood, for [`View::go_back`].
pub struct Waypoint(Marked);

enum Marked {
    Spot(Spot),
    View(View),
}

impl View {
    /// The next step of the line, if it has one and that is a move by the rules.
    #[inline(always)]
    pub fn next_move(&self) -> Result<Option<Move>> {
        match self {
            View::Cursor(cursor) => cursor.next_move(),
            _ => self.after_next()?.map_or(Ok(None), |next| next.last_move()),
        }
    }

    /// The same game at its first position. One that has none, such as a game of another variant,
    /// fails as a faulty game.
    #[inline]
    pub fn at_start(&self) -> Result<View> {
        Ok(match self {
            View::Game(game) => View::Game(game.clone().at_start()),
            View::Record(record) => View::Cursor(Cursor::at_start(record)?),
            View::Cursor(cursor) => View::Cursor(cursor.rewound()?.into()),
            View::Detour(detour) => View::Game(detour.tree()?.clone().at_start()),
            View::Mirror(mirror) => mirror.of.at_start()?.mirrored(),
        })
    }

    /// Drops it, but keeps what it has read for the next [`View::at_start`] of that game.
    #[inline]
    pub fn put_by(self) {
        if let View::Cursor(cursor) = self {
            Cursor::put_by(cursor);
        }
    }

    /// Goes a step further along the line. False if it ends here, be that at a [`View::fault`].
    #[inline(always)]
    pub fn step_forward(&mut self) -> Result<bool> {
        match self {
            View::Cursor(cursor) => Shared::make_mut(cursor).step_forward(),
            _ => self.other_step_forward(),
        }
    }

    fn other_step_forward(&mut self) -> Result<bool> {
        match self {
            View::Cursor(cursor) => Shared::make_mut(cursor).step_forward(),
            View::Record(_) => Ok(false),
            View::Mirror(_) => {
                self.mirror();
                let has_moved = self.other_step_forward();
                self.mirror();
                has_moved
            }
            View::Game(_) | View::Detour(_) => {
                interrupt::check()?;
                Ok(self.game_mut()?.enter(0))
            }
        }
    }

    /// The fault that keeps a streamed game from going on, once a walk has come to it.
    pub fn fault(&self) -> Option<&Error> {
        if let View::Cursor(cursor) = self { cursor.fault() } else { None }
    }

    /// Goes on to the next position that the goal admits. False if there is none: the view then
    /// stands at the end of the line, or where the goal went out of reach.
    #[inline]
    pub fn seek(&mut self, goal: &Goal) -> Result<bool> {
        if let View::Cursor(cursor) = self {
            return Shared::make_mut(cursor).seek(goal);
        }
        while self.step_forward()? {
            if goal.admits(self.position()?.board()) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Goes on until a move makes `stop` true, or a step is no move. False if the line ends first.
    #[inline(always)]
    pub fn advance_until(&mut self, mut stop: impl FnMut(&Position, Move) -> bool) -> Result<bool> {
        match self {
            View::Cursor(cursor) if !cursor.is_mirrored => {
                return Shared::make_mut(cursor).run(stop);
            }
            View::Cursor(cursor) => return Shared::make_mut(cursor).run_mirrored(&mut stop),
            _ => {}
        }
        while self.step_forward()? {
            if self
                .last_move()?
                .is_none_or(|m| self.position().is_ok_and(|position| stop(position, m)))
            {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// The same game at the first position that the goal admits, sooner than by [`View::at_start`]
    /// and [`View::seek`]. A fault that ends the search is an error.
    #[inline]
    pub fn at_first(&self, goal: &Goal) -> Result<Option<View>> {
        if let View::Record(record) = self {
            return Ok(Cursor::at_first(record, goal)?.map(View::Cursor));
        }
        let mut view = self.at_start()?;
        if goal.admits(view.position()?.board()) || view.seek(goal)? {
            return Ok(Some(view));
        }
        view.fault().cloned().map_or(Ok(None), Err)
    }

    /// Goes on along the line until a step makes `stop` true. False if the line ends first; if it
    /// ends at a fault, that is an error.
    #[inline(always)]
    pub fn advance(&mut self, mut stop: impl FnMut(&Position, &Step) -> bool) -> Result<bool> {
        while self.step_forward()? {
            if let Some(step) = self.step()?
                && stop(self.position()?, &step)
            {
                return Ok(true);
            }
        }
        self.fault().cloned().map_or(Ok(false), Err)
    }

    /// The same game a step further on, if the line has one.
    pub fn after_next(&self) -> Result<Option<View>> {
        let mut next = self.clone();
        Ok(next.step_forward()?.then_some(next))
    }

    /// Notes where the view stands. In a streamed game that allocates nothing.
    #[inline]
    pub fn mark(&self) -> Waypoint {
        Waypoint(match self {
            View::Cursor(cursor) => Marked::Spot(cursor.here),
            _ => Marked::View(self.clone()),
        })
    }

    /// Returns to a mark of this view, which may only have walked on since.
    #[inline]
    pub fn go_back(&mut self, Waypoint(mark): Waypoint) {
        match (mark, self) {
            (Marked::Spot(spot), View::Cursor(cursor)) => Shared::make_mut(cursor).here = spot,
            (Marked::Spot(_), _) => {}
            (Marked::View(marked), view) => *view = marked,
        }
    }

    /// Visits the positions from the start to here, each with the step that led to it, for as
    /// long as `visit` answers true.
    #[inline]
    pub fn walk(&self, mut visit: impl FnMut(&Position, Option<&Step>) -> bool) -> Result<()> {
        match self {
            View::Record(record) if let Some(text) = record.text_at_hand() => {
                let mut replay = text.replay()?;
                if visit(&replay.spot.position, None) {
                    text.advance(&mut replay, |position, m| {
                        !visit(position, Some(&Step::Move(m)))
                    })?;
                }
                Ok(())
            }
            _ => self.other_walk(&mut visit).map(drop),
        }
    }

    /// Gives whether it came all the way.
    fn other_walk(&self, visit: &mut dyn FnMut(&Position, Option<&Step>) -> bool) -> Result<bool> {
        match self {
            View::Game(game) => Ok(game.line().all(|(position, step)| visit(position, step))),
            View::Record(_) => {
                let mut view = self.at_start()?;
                Ok(visit(view.position()?, None)
                    && !view.advance(|position, step| !visit(position, Some(step)))?)
            }
            View::Cursor(cursor) => {
                let start = cursor.start()?;
                Ok(visit(&start.position, None) && cursor.walk_from(start, visit))
            }
            View::Detour(detour) => Ok(detour.from.other_walk(visit)?
                && visit(&detour.position, Some(&Step::Move(detour.played)))),
            View::Mirror(mirror) => mirror.of.other_walk(&mut |position, step| {
                visit(&position.mirrored(), step.map(Step::mirrored).as_ref())
            }),
        }
    }
}
