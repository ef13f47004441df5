//! The search for the few labels that cover every walk into a sector.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::label::{Label, Residue, SectorPoint};
use super::staircase::Staircase;
use crate::base::{Error, Result, interrupt};

/// How many times a step may be tried on a kept label, over all the sectors of one piece.
const TRIES: usize = 5_000_000;

/// The tries made so far.
#[derive(Default)]
pub struct Effort(usize);

impl Effort {
    fn spend(&mut self, tries: usize) -> Result<()> {
        self.0 += tries;
        if self.0 > TRIES {
            let error = Error::new("this piece has too many different walks to solve exactly");
            return Err(error.hint("try shorter steps, or fewer of them"));
        }
        interrupt::check()
    }
}

/// The kept labels of each class, by rising waste.
pub type Kept = FxHashMap<Residue, Vec<Label>>;

/// Searches the sector in which a piece's steps have these labels.
pub fn kept_labels(steps: &[Label], d: i64, effort: &mut Effort) -> Result<Kept> {
    let mut search = ReachSearch::new(steps, d);
    let start = |&step| Reverse(QueuedStep { offer: Label::default(), step, tried: 0 });
    let mut offering: BinaryHeap<_> = steps.iter().map(start).collect();
    let mut idle = Vec::new();
    while let Some(Reverse(cursor)) = offering.pop() {
        let is_kept = search.keep(cursor.offer);
        if is_kept {
            effort.spend(steps.len())?;
        }
        // This cursor moves on in any case; the idle ones only if there is a new label to try.
        let first_to_move = if is_kept { 0 } else { idle.len() };
        idle.push(cursor);
        for cursor in idle.extract_if(first_to_move.., |cursor| search.advance(cursor)) {
            offering.push(Reverse(cursor));
        }
    }
    let mut kept = Kept::default();
    for label in search.kept {
        kept.entry(label.end.class(d)).or_default().push(label);
    }
    Ok(kept)
}

/// One step, on its way down the list of kept labels.
///
/// Waste rises down that list, so a step's next offer is the least wasteful that it has left, and
/// the queue needs only one entry for each step.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct QueuedStep {
    offer: Label,
    step: Label,
    /// How many kept labels the step has been added to.
    tried: usize,
}

struct ReachSearch {
    d: i64,
    /// Any walk into the sector can be reordered so that it never goes below this.
    floor: SectorPoint,
    kept: Vec<Label>,
    /// No offer wastes less than a kept label, so these need not know the waste of their corners.
    staircases: FxHashMap<Residue, Staircase>,
}

impl ReachSearch {
    fn new(steps: &[Label], d: i64) -> ReachSearch {
        let floor = steps.iter().fold(SectorPoint::default(), |floor, step| SectorPoint {
            a: floor.a.min(2 * step.end.a),
            b: floor.b.min(2 * step.end.b),
        });
        ReachSearch { d, floor, kept: Vec::new(), staircases: FxHashMap::default() }
    }

    /// Keeps `label` unless a kept one covers it, and says whether it did.
    fn keep(&mut self, label: Label) -> bool {
        let is_new = self.staircases.entry(label.end.class(self.d)).or_default().insert(label.end);
        if is_new {
            self.kept.push(label);
        }
        is_new
    }

    /// Moves `cursor` on to its next offer that is not yet covered, and says whether it has one.
    fn advance(&self, cursor: &mut QueuedStep) -> bool {
        self.kept[cursor.tried..].iter().any(|&label| {
            cursor.tried += 1;
            cursor.offer = (label + cursor.step).lifted(self.floor, self.d);
            !self.covers(cursor.offer.end)
        })
    }

    fn covers(&self, point: SectorPoint) -> bool {
        self.staircases.get(&point.class(self.d)).is_some_and(|staircase| staircase.covers(point))
    }
}
