//! A graph from left to right, and the scale that every drawing of it shares.

use crate::base::text::plural;

#[derive(Clone, Debug)]
pub struct Graph {
    /// Each with its label. One with no height leaves a gap.
    pub points: Vec<(String, Option<f64>)>,
}

/// The least and the greatest height of a graph, with zero between them.
#[derive(Clone, Copy)]
pub(super) struct Extent {
    pub least: f64,
    pub greatest: f64,
}

impl Extent {
    /// A height as a share of the way from the least to the greatest.
    pub fn share(self, height: f64) -> f64 {
        // Halved, so that the whole way cannot overflow.
        height / 2.0 / (self.greatest / 2.0 - self.least / 2.0).max(f64::MIN_POSITIVE)
    }
}

/// A height as a scale shows it.
pub(super) fn figure(height: f64) -> String {
    match height.abs() {
        0.0 => "0".to_owned(),
        0.01..1e9 => ((height * 100.0).round() / 100.0).to_string(),
        _ => format!("{height:.1e}"),
    }
}

impl Graph {
    fn heights(&self) -> impl Iterator<Item = f64> {
        self.points.iter().filter_map(|point| finite(point.1))
    }

    pub(super) fn extent(&self) -> Extent {
        Extent {
            least: self.heights().fold(0.0, f64::min),
            greatest: self.heights().fold(0.0, f64::max),
        }
    }

    /// At most `most` points. Of those that must share a place, the furthest from zero is kept.
    pub(super) fn thinned(&self, most: usize) -> Vec<(&str, Option<f64>)> {
        let (all, kept) = (self.points.len(), self.points.len().min(most));
        let runs =
            (0..kept).map(|place| &self.points[place * all / kept..(place + 1) * all / kept]);
        let furthest = |run: &[(String, Option<f64>)]| {
            run.iter()
                .filter_map(|point| finite(point.1))
                .max_by(|a, b| a.abs().total_cmp(&b.abs()))
        };
        runs.map(|run| (run[0].0.as_str(), furthest(run))).collect()
    }

    pub(super) fn sentences(&self) -> Vec<String> {
        let course = self.thinned(20).into_iter().filter_map(|(_, height)| height.map(figure));
        let course = Vec::from_iter(course).join(", ");
        let size = format!("A graph of {}", plural(self.points.len(), "point"));
        [size]
            .into_iter()
            .chain((!course.is_empty()).then(|| format!("It runs: {course}")))
            .collect()
    }
}

fn finite(height: Option<f64>) -> Option<f64> {
    height.filter(|height| !height.is_nan()).map(|height| height.clamp(f64::MIN, f64::MAX))
}
