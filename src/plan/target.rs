//! What a search looks for, and the scan of one game for the positions that may be it.

use std::cell::RefCell;
use std::ops::Range;

use super::judge::{Judge, NodeValues, Traced};
use crate::base::{Result, interrupt};
use crate::game::{Goal, LANES, Lookahead, Stretch};
use crate::runtime::Session;

/// Each of its parts admits all the positions where a test holds or fails with an error.
pub struct Target {
    /// A walk can give up on it once it is out of reach.
    pub goal: Option<Goal>,
    pub(super) formula: Option<Traced>,
}

pub struct Scan<'t> {
    goal: Option<&'t Goal>,
    /// Until it proves to be of no use for this game.
    formula: Option<&'t Traced>,
    /// Taken when the first stretch is.
    room: Option<Box<Scratch>>,
    /// The half-moves before the positions that were last judged, and a bit for each that passed.
    plies: Range<usize>,
    passed: u64,
    /// If given, positions where the test surely holds are not gone to, but counted here.
    pub count: Option<usize>,
}

#[derive(Default)]
struct Scratch {
    stretch: Stretch,
    results: NodeValues,
}

thread_local! {
    /// A game's scan is too short to pay for room of its own.
    static SPARE: RefCell<Vec<Box<Scratch>>> = const { RefCell::new(Vec::new()) };
}

impl Drop for Scan<'_> {
    #[inline]
    fn drop(&mut self) {
        if let Some(room) = self.room.take() {
            SPARE.with_borrow_mut(|spare| spare.push(room));
        }
    }
}

impl Target {
    #[inline]
    pub fn scan(&self) -> Scan<'_> {
        Scan {
            goal: self.goal.as_ref(),
            formula: self.formula.as_ref(),
            room: None,
            plies: 0..0,
            passed: 0,
            count: None,
        }
    }
}

impl Scan<'_> {
    /// Goes to the first position from here on that the target admits. False if there is none: the
    /// view then stands anywhere on the way, or at the fault that has ended the line.
    pub fn seek(&mut self, session: &mut Session) -> Result<bool> {
        loop {
            let view = &mut session.view;
            if let Some(goal) = self.goal
                && !self.plies.contains(&view.ply()?)
                && !goal.admits(view.position()?.board())
                && !view.seek(goal)?
            {
                return Ok(false);
            }
            let Some(traced) = self.formula else { return Ok(true) };
            if let Some(is_found) = self.sift(traced, session)? {
                return Ok(is_found);
            }
        }
    }

    /// The same by the formula. `None` if it has stopped for the goal to be looked at.
    #[inline(always)]
    fn sift(
        &mut self,
        traced @ &Traced { root, unsure, .. }: &Traced,
        session: &mut Session,
    ) -> Result<Option<bool>> {
        let is_new = self.room.is_none();
        let spare = || SPARE.with_borrow_mut(Vec::pop).unwrap_or_default();
        let Scratch { stretch, results } = &mut **self.room.get_or_insert_with(spare);
        if is_new && results.begin(traced, session).is_none() {
            self.formula = None;
            return Ok(Some(true));
        }
        let ply = session.view.ply()?;
        let Some(mut ahead) = session.view.lookahead(stretch) else { return Ok(Some(true)) };
        let count = &mut self.count;
        let mut judge = |ahead: &mut Lookahead| {
            let (plies, mut judge) = (ahead.plies(), Judge::new(traced, ahead, results));
            let mut passed = judge.mask(root, (1 << plies.len()) - 1);
            // Only up to the first that the test may fail at.
            if let Some(count) = count {
                let unsure = judge.mask(unsure, passed);
                let sure = passed & !unsure & unsure.wrapping_sub(1);
                (*count, passed) = (*count + sure.count_ones() as usize, passed ^ sure);
            }
            (passed, plies)
        };
        if !self.plies.contains(&ply) {
            ahead.start()?;
            (self.passed, self.plies) = judge(&mut ahead);
        }
        self.passed &= u64::MAX << (ply - self.plies.start);
        while self.passed == 0 {
            interrupt::check()?;
            if !ahead.goes_on() {
                ahead.finish();
                return Ok(Some(false));
            }
            if let Some(goal) = self.goal
                && !goal.admits(&ahead.boards(false).get(LANES - 1))
            {
                ahead.go_to(self.plies.len());
                return Ok(None);
            }
            ahead.advance()?;
            (self.passed, self.plies) = judge(&mut ahead);
        }
        ahead.go_to(self.passed.trailing_zeros() as usize);
        Ok(Some(true))
    }
}
