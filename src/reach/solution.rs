//! All that the method finds out about one set of steps.

use dashu_int::IBig;

use super::formula::Formula;
use super::leap::Leap;
use super::series::Series;
use super::survey::Survey;
use crate::base::Result;

/// The part of the board that some steps stay within.
#[derive(Clone, Copy)]
enum Room {
    Square,
    Line(Leap),
    Plane,
}

impl Room {
    fn of(steps: &[Leap]) -> Room {
        match steps.first() {
            None => Room::Square,
            Some(&first) if steps.iter().all(|&step| first.det(step) == 0) => Room::Line(first),
            Some(_) => Room::Plane,
        }
    }

    /// Steps that lead out of the room, lent to the piece so that it has a sector.
    fn lent_steps(self) -> &'static [Leap] {
        match self {
            Room::Square => &[Leap::RIGHT, Leap::FORWARD],
            Room::Line(Leap { x: 0, .. }) => &[Leap::RIGHT],
            Room::Line(_) => &[Leap::FORWARD],
            Room::Plane => &[],
        }
    }

    fn holds(self, x: &IBig, y: &IBig) -> bool {
        match self {
            Room::Square => x.is_zero() && y.is_zero(),
            Room::Line(step) => x * step.y == y * step.x,
            Room::Plane => true,
        }
    }
}

pub struct Solution {
    room: Room,
    surveys: Vec<Survey>,
    /// Each takes over from the one before. The first holds from 0.
    formulas: Vec<Formula>,
}

impl Solution {
    /// Solves `steps`, none of which is [`Leap::NONE`].
    pub fn find(steps: &[Leap]) -> Result<Solution> {
        let room = Room::of(steps);
        let steps = [steps, room.lent_steps()].concat();
        let surveys = Survey::all(&steps)?;
        // A lent step turns the counts into their running totals; differences turn them back.
        let lent = room.lent_steps().iter();
        let series = lent.fold(Series::of(&surveys), |series, _| series.differences());
        Ok(Solution { room, surveys, formulas: series.formulas() })
    }

    /// The formula that is right for `moves`, which is not negative.
    pub fn formula_for(&self, moves: i64) -> Formula {
        self.formulas[self.formulas.partition_point(|formula| formula.holds_from() <= moves) - 1]
    }

    pub fn distance(&self, x: &IBig, y: &IBig) -> Option<IBig> {
        let distance = || self.surveys.iter().find_map(|survey| survey.distance(x, y));
        self.room.holds(x, y).then(distance)?
    }

    /// The labels and formulas held, as a measure of memory.
    pub fn size(&self) -> usize {
        let classes = self.surveys.iter().flat_map(|survey| survey.kept.values());
        classes.map(Vec::len).sum::<usize>() + self.formulas.len()
    }
}
