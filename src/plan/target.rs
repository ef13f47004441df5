//! What a search looks for, as far as that is quick to test as each move is played.

use std::ops::Range;
use std::sync::Arc;

use crate::base::Result;
use crate::chess::{Move, MoveMask, PackedMove, Position};
use crate::game::{Goal, View};
use crate::notation::move_pattern::MovePattern;
use crate::runtime::{PositionTest, Watch};

/// One way for a position to be of interest.
#[derive(Clone, Default)]
pub struct Way {
    pub goal: Goal,
    pub test: Option<PositionTest>,
    /// What admits the moves to come, and whether that is with the colours swapped.
    pub next: Option<(Arc<[MovePattern]>, bool)>,
}

impl Way {
    pub fn is_trivial(&self) -> bool {
        self.test.is_none() && self.next.is_none() && self.goal == Goal::ANY
    }

    pub fn is(&self, other: &Way) -> bool {
        let address = |way: &Way| way.test.as_ref().map(|test| Arc::as_ptr(test).addr());
        self.goal == other.goal
            && address(self) == address(other)
            && self.next.is_none()
            && other.next.is_none()
    }

    pub fn and(&self, other: &Way) -> Way {
        let test = match (self.test.clone(), other.test.clone()) {
            (Some(a), Some(b)) => Some(Arc::new(move |at: &Position| a(at) && b(at)) as _),
            (a, b) => a.or(b),
        };
        Way {
            goal: self.goal.clone().and(&other.goal),
            test,
            next: self.next.clone().or(other.next.clone()),
        }
    }

    pub fn mirrored(&self) -> Way {
        let mirrored =
            |test: PositionTest| Arc::new(move |at: &Position| test(&at.mirrored())) as _;
        Way {
            goal: self.goal.mirrored(),
            test: self.test.clone().map(mirrored),
            next: self.next.clone().map(|(moves, is_mirrored)| (moves, !is_mirrored)),
        }
    }

    /// The first of these places in a line from which it goes on as it must.
    #[inline]
    fn first_start(
        &self,
        line: &[PackedMove],
        mut places: Range<usize>,
        is_line_mirrored: bool,
    ) -> Option<usize> {
        let Some((patterns, is_mirrored)) = &self.next else { return places.next() };
        let Some(&first) = patterns.first() else { return places.next() };
        let fits = |pattern: &MovePattern, m: Move| {
            pattern.admits(if *is_mirrored != is_line_mirrored { m.mirrored() } else { m })
        };
        let glance = first.glance();
        for place in places {
            if glance.passes(Move::from(*line.get(place)?))
                && line
                    .get(place..place + patterns.len())?
                    .iter()
                    .zip(&**patterns)
                    .all(|(&m, pattern)| fits(pattern, m.into()))
            {
                return Some(place);
            }
        }
        None
    }

    #[inline(always)]
    fn passes(&self, position: &Position) -> bool {
        self.test.as_ref().is_none_or(|test| test(position))
    }
}

pub struct Target {
    /// One of them admits the position. There is at least one.
    ways: Vec<Way>,
    /// It admits the move that led there, if one did.
    last: Option<MoveMask>,
    /// Whether the first of the ways asks anything of the men.
    has_goal: bool,
}

impl Target {
    const MOST_WAYS: usize = 4;

    /// `None` if it would say nothing.
    pub fn new(ways: Option<&[Way]>, last: MoveMask) -> Option<Target> {
        let ways = ways.filter(|ways| (1..=Target::MOST_WAYS).contains(&ways.len()));
        let last = (last != MoveMask::ANY).then_some(last);
        let has_goal = ways.is_some_and(|ways| ways[0].goal != Goal::ANY);
        (ways.is_some() || last.is_some()).then(|| Target {
            ways: ways.map_or(vec![Way::default()], Vec::from),
            last,
            has_goal,
        })
    }

    /// A walk can give up on a single goal once it is out of reach.
    pub fn only_goal(&self) -> Option<&Goal> {
        if let ([way], true) = (&self.ways[..], self.has_goal) { Some(&way.goal) } else { None }
    }

    /// Whether it knows what the next move must be.
    pub fn looks_ahead(&self) -> bool {
        self.ways.iter().all(|way| way.next.is_some())
    }

    #[inline]
    pub fn admits(&self, view: &View) -> Result<bool> {
        let position = view.position()?;
        let last = self.last.zip(view.last_move()?);
        Ok(last.is_none_or(|(mask, m)| mask.admits(m, !position.turn()))
            && self
                .ways
                .iter()
                .any(|way| way.goal.admits(position.board()) && way.passes(position)))
    }

    /// Goes on to the next position that it admits, but no sooner than a move that `watch` notices.
    /// It also stops after an edit. False if there is no such position.
    pub fn seek(&self, view: &mut View, watch: Watch) -> Result<bool> {
        if self.last.is_some_and(|last| !view.may_play(&last)) {
            return Ok(false);
        }
        if self.looks_ahead() {
            return self.seek_ahead(view);
        }
        let board = *view.position()?.board();
        let (mut is_stale, may_give_up) = (watch.is_any_move(), view.is_by_the_rules());
        let mut is_due = |position: &Position, m: Move| {
            is_stale = is_stale || watch.notices(m, !position.turn());
            is_stale && self.last.as_ref().is_none_or(|last| last.admits(m, !position.turn()))
        };
        let (mut chases, mut is_lost) =
            (self.ways.iter().map(|way| (way, way.goal.chase(&board))), false);
        let has_stopped = match (chases.next(), chases.next()) {
            (Some((way, mut chase)), None) if self.has_goal => view.advance_until(
                #[inline(always)]
                |position, m| {
                    let (is_due, is_there) = (is_due(position, m), chase.admits(position, m));
                    is_lost = may_give_up && chase.is_lost(position);
                    is_lost || is_there && is_due && way.passes(position)
                },
            ),
            (Some(first), Some(second)) => {
                let mut chases = Vec::from_iter([first, second].into_iter().chain(chases));
                view.advance_until(
                    #[inline(always)]
                    |position, m| {
                        let is_due = is_due(position, m);
                        chases.iter_mut().any(|(way, chase)| {
                            chase.admits(position, m) && is_due && way.passes(position)
                        })
                    },
                )
            }
            _ => view.advance_until(
                #[inline(always)]
                |position, m| is_due(position, m) && self.ways[0].passes(position),
            ),
        }?;
        Ok(has_stopped && !is_lost)
    }

    /// The same by the moves to come, which tell more than positions do and need not be played.
    fn seek_ahead(&self, view: &mut View) -> Result<bool> {
        // A stretch at a time, so that a way that is never taken is not followed to the end each time.
        const STRETCH: usize = 256;
        let first_start = |line: &[PackedMove], is_mirrored| {
            (0..=line.len()).step_by(STRETCH).find_map(|from| {
                let places = from..(from + STRETCH).min(line.len() + 1);
                self.ways
                    .iter()
                    .filter_map(|way| way.first_start(line, places.clone(), is_mirrored))
                    .min()
            })
        };
        while view.skip_to(first_start)? {
            if self.admits(view)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
