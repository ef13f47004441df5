//! The search for the few labels that cover every walk into a sector.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use dashu_int::IBig;
use rustc_hash::FxHashMap;

use super::label::{Class, Label, Point};
use super::sector::Sector;
use super::staircase::Staircase;
use super::step::Step;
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
            let hint = "try shorter steps, or fewer of them";
            return Err(Error::new("this piece is too intricate to solve exactly").hint(hint));
        }
        interrupt::check()
    }
}

/// A sector with its kept labels, those of each class by rising waste.
pub struct Survey {
    pub sector: Sector,
    pub kept: FxHashMap<Class, Vec<Label>>,
}

impl Survey {
    pub fn search(sector: Sector, steps: &[Step], effort: &mut Effort) -> Result<Survey> {
        let d = sector.d;
        let steps: Vec<Label> = steps.iter().map(|&step| sector.label(step)).collect();
        let floor = floor(&steps);
        let mut kept = FxHashMap::<Class, Vec<Label>>::default();
        // Waste never falls, so a staircase need not know the waste of its corners.
        let mut staircases = FxHashMap::<Class, Staircase>::default();
        let mut waiting = BinaryHeap::from([Reverse(Label::default())]);
        while let Some(Reverse(label)) = waiting.pop() {
            let class = label.end.class(d);
            if !staircases.entry(class).or_default().insert(label.end) {
                continue;
            }
            kept.entry(class).or_default().push(label);
            effort.spend(steps.len())?;
            for next in steps.iter().map(|&step| (label + step).lifted(floor, d)) {
                let staircase = staircases.get(&next.end.class(d));
                if !staircase.is_some_and(|staircase| staircase.covers(next.end)) {
                    waiting.push(Reverse(next));
                }
            }
        }
        Ok(Survey { sector, kept })
    }

    /// The least moves to a square, if it lies in this sector and can be reached.
    pub fn distance(&self, x: &IBig, y: &IBig) -> Option<IBig> {
        let (a, b) = self.sector.locate(x, y)?;
        let d = self.sector.d;
        let class = (&a % d, &b % d);
        // No label comes near `i64::MAX`, so it serves for anything larger.
        let clamped = |n: &IBig| i64::try_from(n).unwrap_or(i64::MAX);
        let target = Point { a: clamped(&a), b: clamped(&b) };
        let label = self.kept.get(&class)?.iter().find(|label| label.end.covers(target))?;
        Some((a + b + label.waste) / d)
    }
}

/// Any walk into the sector can be reordered so that it never goes below this.
fn floor(steps: &[Label]) -> Point {
    steps.iter().fold(Point::default(), |floor, step| Point {
        a: floor.a.min(2 * step.end.a),
        b: floor.b.min(2 * step.end.b),
    })
}
