//! One leap across the board.

use std::ops::Sub;

/// The most files or ranks that one step may cross.
pub const LONGEST: i64 = 100;

/// `x` files to the right and `y` ranks forward.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Leap {
    pub x: i64,
    pub y: i64,
}

impl Leap {
    pub const NONE: Leap = Leap { x: 0, y: 0 };
    pub const RIGHT: Leap = Leap { x: 1, y: 0 };
    pub const FORWARD: Leap = Leap { x: 0, y: 1 };

    /// Positive if `other` points to the left of this step, and 0 if they share a line.
    pub fn det(self, other: Leap) -> i64 {
        self.x * other.y - self.y * other.x
    }

    pub fn times(self, factor: i64) -> Leap {
        Leap { x: self.x * factor, y: self.y * factor }
    }

    /// The step in all eight of the board's symmetries, some of which may coincide.
    pub fn reflections(self) -> impl Iterator<Item = Leap> {
        [(self.x, self.y), (self.y, self.x)]
            .into_iter()
            .flat_map(|(x, y)| [(x, y), (-x, y), (x, -y), (-x, -y)])
            .map(|(x, y)| Leap { x, y })
    }
}

impl Sub for Leap {
    type Output = Leap;

    fn sub(self, other: Leap) -> Leap {
        Leap { x: self.x - other.x, y: self.y - other.y }
    }
}
