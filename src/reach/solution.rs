//! All that the method finds out about one set of steps.

use dashu_int::IBig;

use super::formula::ReachFormula;
use super::leap::Leap;
use super::series::Series;
use super::survey::Survey;
use crate::base::Result;

/// The part of the board that some steps stay within.
#[derive(Clone, Copy)]
enum Region {
    Square,
    Line(Leap),
    Plane,
}

impl Region {
    fn of(steps: &[Leap]) -> Region {
        match steps.first() {
            None => Region::Square,
            Some(&first) if steps.iter().all(|&step| first.det(step) == 0) => Region::Line(first),
            Some(_) => Region::Plane,
        }
    }

    /// Steps that lead out of the room, lent to the piece so that it has a sector.
    fn lent_steps(self) -> &'static [Leap] {
        match self {
            Region::Square => &[Leap::RIGHT, Leap::FORWARD],
            Region::Line(Leap { x: 0, .. }) => &[Leap::RIGHT],
            Region::Line(_) => &[Leap::FORWARD],
            Region::Plane => &[],
        }
    }

    fn holds(self, x: &IBig, y: &IBig) -> bool {
        match self {
            Region::Square => x.is_zero() && y.is_zero(),
            Region::Line(step) => x * step.y == y * step.x,
            Region::Plane => true,
        }
    }
}

pub struct ReachSolution {
    room: Region,
    surveys: Vec<Survey>,
    /// Each takes over from the one before. The first holds from 0.
    formulas: Vec<ReachFormula>,
}

impl ReachSolution {
    /// Solves `steps`, none of which is [`Leap::NONE`].
    pub fn find(steps: &[Leap]) -> Result<ReachSolution> {
        let room = Region::of(steps);
        let steps = [steps, room.lent_steps()].concat();
        let surveys = Survey::all(&steps)?;
        // A lent step turns the counts into their running totals; differences turn them back.
        let lent = room.lent_steps().iter();
        let series = lent.fold(Series::of(&surveys), |series, _| series.differences());
        Ok(ReachSolution { room, surveys, formulas: series.formulas() })
    }

    /// The formula that is right for `moves`, which is not negative.
    pub fn formula_for(&self, moves: i64) -> ReachFormula {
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
