//! Arrows and marked squares, which PGN keeps inside comments: `[%cal Ge2e4]`, `[%csl Rd5]`.

use std::fmt;

use super::moves::parse_square;
use crate::chess::Square;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tint {
    #[default]
    Green,
    Red,
    Blue,
    Yellow,
}

impl Tint {
    pub const ALL: [Tint; 4] = [Tint::Green, Tint::Red, Tint::Blue, Tint::Yellow];

    pub fn name(self) -> &'static str {
        ["green", "red", "blue", "yellow"][self as usize]
    }

    pub fn parse(name: &str) -> Option<Tint> {
        Tint::ALL.into_iter().find(|tint| name.eq_ignore_ascii_case(tint.name()))
    }

    fn letter(self) -> char {
        char::from(self.name().as_bytes()[0].to_ascii_uppercase())
    }
}

/// Something drawn on a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Arrow { from: Square, to: Square, tint: Tint },
    Mark { square: Square, tint: Tint },
}

impl Shape {
    /// An arrow, or a mark if it would go nowhere.
    pub fn between(from: Square, to: Square, tint: Tint) -> Shape {
        if from == to { Shape::Mark { square: to, tint } } else { Shape::Arrow { from, to, tint } }
    }

    pub(super) fn mirrored(self) -> Shape {
        match self {
            Shape::Arrow { from, to, tint } => {
                Shape::between(from.flip_vertical(), to.flip_vertical(), tint)
            }
            Shape::Mark { square, tint } => Shape::Mark { square: square.flip_vertical(), tint },
        }
    }

    /// One item of a `%cal` or `%csl` list.
    pub(super) fn parse(item: &str) -> Option<Shape> {
        let tint = Tint::ALL.into_iter().find(|tint| item.starts_with(tint.letter()));
        let (from, to) = (item.get(1..3)?, item.get(item.len() - 2..)?);
        Some(Shape::between(parse_square(from)?, parse_square(to)?, tint.unwrap_or_default()))
    }
}

/// As an item of those lists.
impl fmt::Display for Shape {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Shape::Mark { square, tint } => write!(f, "{}{square}", tint.letter()),
            Shape::Arrow { from, to, tint } => write!(f, "{}{from}{to}", tint.letter()),
        }
    }
}
