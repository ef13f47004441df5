//! The few kinds of outline that every picture is made of. A square of a board is 100 units wide.

use crate::chess::{Color, Piece};
use crate::draw::colour::Rgb;
use crate::notation::Tint;

pub type Point = (i32, i32);

#[derive(Clone, Copy)]
pub struct Rect {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Rect {
    pub const fn new((x, y): Point, width: i32, height: i32) -> Rect {
        Rect { x, y, width, height }
    }

    /// With a margin on every side.
    pub const fn grown(self, margin: i32) -> Rect {
        Rect::new(
            (self.x - margin, self.y - margin),
            self.width + 2 * margin,
            self.height + 2 * margin,
        )
    }
}

pub struct Picture {
    pub view: Rect,
    /// From the back to the front.
    pub outlines: Vec<Outline>,
}

pub enum Outline {
    Painted(Primitive, Paint),
    Text(Text),
    /// A drawing that recurs, moved to this point.
    Figure(Figure, Point),
}

/// A drawing that recurs on boards.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Figure {
    /// The empty board, with this side below.
    Board(Color),
    Man(Piece),
    /// The mark of the side to move, for the right margin.
    Turn(Color),
    LastMove,
    Check,
    Mark(Tint),
}

#[derive(Clone)]
pub enum Primitive {
    Rect(Rect),
    Circle(Point, i32),
    /// Straight lines through these points. A fill closes them.
    Polyline(Vec<Point>),
    /// SVG path data with only the commands `M`, `L`, `C` and `Z`, each before its own numbers.
    Path(&'static str),
}

impl Primitive {
    pub fn filled(&self, colour: Rgb) -> Outline {
        Outline::Painted(self.clone(), Paint::fill(colour))
    }

    pub fn stroked(&self, colour: Rgb, width: i32) -> Outline {
        Outline::Painted(
            self.clone(),
            Paint { fill: None, ..Paint::fill(colour).edged(colour, width) },
        )
    }
}

#[derive(Clone, Copy)]
pub struct Paint {
    pub fill: Option<Rgb>,
    /// Of the fill, in percent.
    pub opacity: u8,
    /// A colour and a width. Its ends and corners are round.
    pub stroke: Option<(Rgb, i32)>,
}

impl Paint {
    pub fn fill(colour: Rgb) -> Paint {
        Paint::wash(colour, 100)
    }

    pub fn wash(colour: Rgb, opacity: u8) -> Paint {
        Paint { fill: Some(colour), opacity, stroke: None }
    }

    pub fn edged(self, colour: Rgb, width: i32) -> Paint {
        Paint { stroke: Some((colour, width)), ..self }
    }
}

/// One line of dark text.
pub struct Text {
    pub words: String,
    /// A point on the baseline.
    pub at: Point,
    pub size: i32,
    pub anchor: Anchor,
}

/// The part of a text that lies at its point.
#[derive(Clone, Copy)]
pub enum Anchor {
    Start,
    Middle,
    End,
}

impl Anchor {
    /// Text whose digits and capitals are centred on the height `y`.
    pub fn text(self, words: impl ToString, (x, y): Point, size: i32) -> Outline {
        let at = (x, y + size * 36 / 100);
        Outline::Text(Text { words: words.to_string(), at, size, anchor: self })
    }
}
