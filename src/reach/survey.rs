//! A sector once it has been searched, and the distances that can then be read off.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::sync::Arc;

use dashu_int::IBig;

use super::label::{Label, SectorPoint};
use super::leap::Leap;
use super::search::{self, Effort, Kept};
use super::sector::Sector;
use crate::base::Result;

pub struct Survey {
    pub sector: Sector,
    pub kept: Arc<Kept>,
}

impl Survey {
    /// Searches every sector of `steps`.
    pub fn all(steps: &[Leap]) -> Result<Vec<Survey>> {
        let mut effort = Effort::default();
        // Sectors that differ by a symmetry of the piece see the same labels, and share a search.
        let mut searched = BTreeMap::<Vec<Label>, Arc<Kept>>::new();
        let survey = |sector: Sector| {
            let mut labels: Vec<_> = steps.iter().map(|&step| sector.label(step)).collect();
            labels.sort_unstable();
            let kept = match searched.entry(labels) {
                Entry::Occupied(known) => known.get().clone(),
                Entry::Vacant(new) => {
                    let kept = search::kept_labels(new.key(), sector.d, &mut effort)?;
                    new.insert(Arc::new(kept)).clone()
                }
            };
            Ok(Survey { sector, kept })
        };
        Sector::all(steps).into_iter().map(survey).collect()
    }

    /// The least moves to a square, if it lies in this sector and can be reached.
    pub fn distance(&self, x: &IBig, y: &IBig) -> Option<IBig> {
        let (a, b) = self.sector.locate(x, y)?;
        let d = self.sector.d;
        let class = self.kept.get(&(&a % d, &b % d))?;
        // No label comes near `i64::MAX`, so it serves for anything larger.
        let clamped = |n: &IBig| i64::try_from(n).unwrap_or(i64::MAX);
        let target = SectorPoint { a: clamped(&a), b: clamped(&b) };
        let label = class.iter().find(|label| label.end.covers(target))?;
        Some((a + b + label.waste) / d)
    }
}
