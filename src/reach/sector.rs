//! The wedges into which a piece's outermost steps cut the board.

use dashu_int::IBig;

use super::label::{Label, SectorPoint};
use super::leap::Leap;

/// The wedge from the step `u` anticlockwise to the step `v`, neighbours on the hull.
#[derive(Clone, Copy, Debug)]
pub struct Sector {
    pub u: Leap,
    pub v: Leap,
    /// `det(u, v)`: what one move adds to `a + b + waste`.
    pub d: i64,
}

impl Sector {
    /// The sectors of `steps`. No square outside them can be reached.
    pub fn all(steps: &[Leap]) -> Vec<Sector> {
        let corners = hull([steps, &[Leap::NONE]].concat());
        let edges = corners.iter().zip(corners.iter().cycle().skip(1));
        edges.map(|(&u, &v)| Sector { u, v, d: u.det(v) }).filter(|sector| sector.d > 0).collect()
    }

    /// The label of a walk of this one step.
    pub fn label(self, step: Leap) -> Label {
        let (a, b) = (step.det(self.v), self.u.det(step));
        Label { waste: self.d - a - b, end: SectorPoint { a, b } }
    }

    /// The `a` and `b` of a square however far away, if it lies in this sector.
    pub fn locate(self, x: &IBig, y: &IBig) -> Option<(IBig, IBig)> {
        let (a, b) = (x * self.v.y - y * self.v.x, y * self.u.x - x * self.u.y);
        (a >= IBig::ZERO && b >= IBig::ZERO).then_some((a, b))
    }
}

/// The corners of the convex hull, anticlockwise, by Andrew's monotone chain.
fn hull(mut points: Vec<Leap>) -> Vec<Leap> {
    points.sort_unstable();
    [half_hull(points.iter()), half_hull(points.iter().rev())].concat()
}

/// The path round `points` that only turns left, without its last corner.
fn half_hull<'a>(points: impl Iterator<Item = &'a Leap>) -> Vec<Leap> {
    let mut path: Vec<Leap> = Vec::new();
    for &point in points {
        while let [.., before, last] = path[..]
            && (last - before).det(point - last) <= 0
        {
            path.pop();
        }
        path.push(point);
    }
    path.pop();
    path
}
