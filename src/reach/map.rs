//! The least moves to each square near the start, for drawing.

use std::collections::VecDeque;
use std::ops::RangeInclusive;

use super::leap::Leap;
use crate::base::{Error, Result, interrupt, limit};

/// The smallest rectangle that holds every square reached. The piece starts at (0, 0).
#[derive(Clone, Debug)]
pub struct ReachMap {
    files: RangeInclusive<i64>,
    ranks: RangeInclusive<i64>,
    /// Rank by rank.
    moves: Vec<Option<usize>>,
}

impl ReachMap {
    /// Plays the moves out breadth first: a picture has to visit each square anyway.
    pub(super) fn explore(steps: &[Leap], moves: usize) -> Result<ReachMap> {
        let (files, ranks) =
            (AxisReach::of(steps, |step| step.x), AxisReach::of(steps, |step| step.y));
        let most = files.most_moves().min(ranks.most_moves());
        if moves > most {
            let side = limit::PICTURE_SIDE;
            let error =
                Error::new(format!("this picture would be more than {side} squares across"));
            return Err(error.hint(format!("the largest N that fits is {most}")));
        }
        let (files, ranks) = (files.after(moves), ranks.after(moves));
        let area = files.clone().count() * ranks.clone().count();
        let mut map = ReachMap { files, ranks, moves: vec![None; area] };
        map.claim(0, 0, 0);
        let mut waiting = VecDeque::from([(0, 0, 0)]);
        while let Some((x, y, made)) = waiting.pop_front_if(|(.., made)| *made < moves) {
            interrupt::check()?;
            let next = steps.iter().map(|step| (x + step.x, y + step.y, made + 1));
            waiting.extend(next.filter(|&(x, y, made)| map.claim(x, y, made)));
        }
        Ok(map)
    }

    /// Left to right.
    pub fn files(&self) -> RangeInclusive<i64> {
        self.files.clone()
    }

    /// Back to front.
    pub fn ranks(&self) -> RangeInclusive<i64> {
        self.ranks.clone()
    }

    /// `None` if the square is not reached in the moves allowed.
    pub fn moves_to(&self, x: i64, y: i64) -> Option<usize> {
        let on_map = self.files.contains(&x) && self.ranks.contains(&y);
        on_map.then(|| self.moves[self.index(x, y)])?
    }

    /// Records the first visit to a square, and says whether this was it.
    fn claim(&mut self, x: i64, y: i64, moves: usize) -> bool {
        let index = self.index(x, y);
        let is_first = self.moves[index].is_none();
        self.moves[index].get_or_insert(moves);
        is_first
    }

    fn index(&self, x: i64, y: i64) -> usize {
        let width = self.files.end() - self.files.start() + 1;
        ((y - self.ranks.start()) * width + x - self.files.start()) as usize
    }
}

/// How far one move can go each way along an axis.
struct AxisReach {
    least: i64,
    most: i64,
}

impl AxisReach {
    fn of(steps: &[Leap], axis: fn(&Leap) -> i64) -> AxisReach {
        let along = || steps.iter().map(axis);
        AxisReach { least: along().fold(0, i64::min), most: along().fold(0, i64::max) }
    }

    /// The most moves that fit in a picture.
    fn most_moves(&self) -> usize {
        let growth = (self.most - self.least) as usize;
        (limit::PICTURE_SIDE - 1).checked_div(growth).unwrap_or(usize::MAX)
    }

    fn after(&self, moves: usize) -> RangeInclusive<i64> {
        self.least * moves as i64..=self.most * moves as i64
    }
}
