//! A terminal as square pixels, two to a cell, with characters written over them.

use super::WriteLines;
use super::surface::{CellStyle, Surface};
use crate::draw::colour::Rgb;

#[derive(Clone, Copy, Default)]
struct CanvasCell {
    /// The upper and the lower pixel.
    pixels: [Option<Rgb>; 2],
    writing: Option<(char, Rgb)>,
}

impl CanvasCell {
    fn appearance(self) -> (char, CellStyle) {
        let pen = |colour, ground| CellStyle { colour, ground, ..CellStyle::default() };
        match (self.writing, self.pixels) {
            (Some((sign, colour)), [ground, _]) => (
                sign,
                CellStyle {
                    is_bold: sign.is_ascii() && ground.is_some(),
                    ..pen(Some(colour), ground)
                },
            ),
            (None, [upper, lower]) if upper == lower => (' ', pen(None, upper)),
            // In many fonts `▀` stops short of the top of its cell.
            (None, [upper, None]) => ('▄', CellStyle { is_reversed: true, ..pen(upper, None) }),
            (None, [upper, lower]) => ('▄', pen(lower, upper)),
        }
    }
}

/// Whatever is drawn past its edges is lost.
pub struct Canvas(Vec<Vec<CanvasCell>>);

impl Canvas {
    pub fn new(width: usize, height: usize) -> Canvas {
        Canvas(vec![vec![CanvasCell::default(); width]; height.div_ceil(2)])
    }

    fn cell(&mut self, x: usize, y: usize) -> Option<&mut CanvasCell> {
        self.0.get_mut(y / 2)?.get_mut(x)
    }

    pub fn fill(
        &mut self,
        (left, top): (usize, usize),
        (width, height): (usize, usize),
        colour: Rgb,
    ) {
        for y in top..top + height {
            for x in left..left + width {
                if let Some(cell) = self.cell(x, y) {
                    cell.pixels[y % 2] = Some(colour);
                }
            }
        }
    }

    /// Fills the pixels whose centres lie inside the corners.
    pub fn polygon(&mut self, corners: &[(f32, f32)], colour: Rgb) {
        for row in 0..self.0.len() * 2 {
            let y = row as f32 + 0.5;
            let sides = corners.iter().zip(corners.iter().cycle().skip(1));
            let mut crossings: Vec<_> = sides
                .filter(|(a, b)| (a.1 < y) != (b.1 < y))
                .map(|(a, b)| (a.0 + (y - a.1) / (b.1 - a.1) * (b.0 - a.0)).round() as usize)
                .collect();
            crossings.sort_unstable();
            for &[left, right] in crossings.as_chunks().0 {
                self.fill((left, row), (right - left, 1), colour);
            }
        }
    }

    /// Writes characters that are each one column wide, starting in the cell of this pixel.
    pub fn write(&mut self, (left, y): (usize, usize), text: &str, colour: Rgb) {
        for (x, sign) in (left..).zip(text.chars()) {
            if let Some(cell) = self.cell(x, y) {
                cell.writing = Some((sign, colour));
            }
        }
    }

    pub fn to_text(&self, surface: Surface) -> String {
        let mut text = String::new();
        for row in &self.0 {
            let cells: Vec<_> = row.iter().map(|cell| cell.appearance()).collect();
            // A blank joins the run before it, so a wide figurine has room to spill into.
            let mut rest = &cells[..];
            while let Some(&(_, pen)) = rest.first() {
                let joins = |&&(sign, own): &&(char, CellStyle)| {
                    own == pen || sign == ' ' && own.ground == pen.ground && pen.ground.is_some()
                };
                let run;
                (run, rest) = rest.split_at(rest.iter().take_while(joins).count());
                let run: String = run.iter().map(|&(sign, _)| sign).collect();
                // The variation selector asks for the pawn as text, not as an emoji.
                text += &surface.paint(&run.replace('♟', "♟\u{fe0e}"), pen);
            }
            text.end_line();
        }
        text
    }
}

/// Squares of one size on a canvas.
#[derive(Clone, Copy)]
pub struct CellGrid {
    pub left: usize,
    pub top: usize,
    pub square: (usize, usize),
}

impl CellGrid {
    /// Squares `side` pixels wide and high. They are lowered by half a cell where that puts a
    /// line of text through their middle.
    pub fn of(side: usize, left: usize) -> CellGrid {
        CellGrid { left, top: usize::from(side.is_multiple_of(4)), square: (side, side) }
    }

    pub fn corner(self, (column, row): (usize, usize)) -> (usize, usize) {
        (self.left + column * self.square.0, self.top + row * self.square.1)
    }

    /// Where to write so many characters in the middle of a square.
    pub fn middle(self, place: (usize, usize), length: usize) -> (usize, usize) {
        let (x, y) = self.corner(place);
        (x + self.square.0.saturating_sub(length) / 2, y + self.square.1 / 2)
    }
}
