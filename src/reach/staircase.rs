//! The points of one class that some labels cover, held as the corners of their outline.

use super::label::SectorPoint;

/// Corners with `a` rising and `b` falling, so that none covers another.
#[derive(Default)]
pub struct Staircase(Vec<SectorPoint>);

impl Staircase {
    pub fn covers(&self, point: SectorPoint) -> bool {
        let left = self.0.partition_point(|corner| corner.a <= point.a);
        self.0[..left].last().is_some_and(|corner| corner.covers(point))
    }

    /// Adds a corner, unless it is covered already, and says whether it did.
    pub fn insert(&mut self, corner: SectorPoint) -> bool {
        self.insert_and_report(corner, |_, _| {})
    }

    /// Like [`Staircase::insert`], and reports each signed point that is created, with its sign,
    /// and each that is destroyed, with the opposite sign.
    pub fn insert_and_report(
        &mut self,
        corner: SectorPoint,
        mut report: impl FnMut(SectorPoint, i64),
    ) -> bool {
        if self.covers(corner) {
            return false;
        }
        let start = self.0.partition_point(|old| old.a < corner.a);
        let buried = self.0[start..].partition_point(|&old| corner.covers(old));
        self.around(start, buried).for_each(|(point, sign)| report(point, -sign));
        self.0.splice(start..start + buried, [corner]);
        self.around(start, 1).for_each(|(point, sign)| report(point, sign));
        true
    }

    /// The signed points of `length` corners from `start`: each corner is +1, and each notch
    /// beside one, where the quadrants of two neighbours begin to overlap, is −1.
    fn around(&self, start: usize, length: usize) -> impl Iterator<Item = (SectorPoint, i64)> {
        let corners = self.0[start..][..length].iter().map(|&corner| (corner, 1));
        let with_neighbours =
            &self.0[start.saturating_sub(1)..self.0.len().min(start + length + 1)];
        let notches = with_neighbours
            .array_windows()
            .map(|[left, right]| SectorPoint { a: right.a, b: left.b });
        corners.chain(notches.map(|notch| (notch, -1)))
    }
}
