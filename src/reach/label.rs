//! A walk as its sector sees it: how far it has come along each side, and what it has wasted.

use std::ops::Add;

/// The remainders of `a` and `b` on division by the sector's `d`.
pub type Residue = (i64, i64);

/// A square in a sector's coordinates: `a / d` times the step `u`, plus `b / d` times `v`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct SectorPoint {
    pub a: i64,
    pub b: i64,
}

impl SectorPoint {
    pub fn class(self, d: i64) -> Residue {
        (self.a.rem_euclid(d), self.b.rem_euclid(d))
    }

    /// Whether `other`, of the same class, is this point plus some steps `u` and `v`.
    pub fn covers(self, other: SectorPoint) -> bool {
        self.a <= other.a && self.b <= other.b
    }

    /// The point after the fewest steps `u` and `v` that bring it up to `floor`.
    pub fn lifted(self, floor: SectorPoint, d: i64) -> SectorPoint {
        let lift = |n: i64, floor| if n < floor { floor + (n - floor).rem_euclid(d) } else { n };
        SectorPoint { a: lift(self.a, floor.a), b: lift(self.b, floor.b) }
    }
}

/// Where a walk ends, and its waste. The order of the fields is the order of the search.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Label {
    pub waste: i64,
    pub end: SectorPoint,
}

impl Label {
    /// The length of the walk.
    pub fn moves(self, d: i64) -> i64 {
        (self.end.a + self.end.b + self.waste) / d
    }

    pub fn lifted(self, floor: SectorPoint, d: i64) -> Label {
        Label { end: self.end.lifted(floor, d), ..self }
    }
}

/// One walk after another.
impl Add for Label {
    type Output = Label;

    fn add(self, other: Label) -> Label {
        let end = SectorPoint { a: self.end.a + other.end.a, b: self.end.b + other.end.b };
        Label { waste: self.waste + other.waste, end }
    }
}
