//! A diagram as pixels that fill a given space, for terminals that show pictures.

use tiny_skia::Pixmap;

use super::board;
use super::figure::{BOARD_VIEW, SQUARE};
use super::outline::Rect;
use super::raster::{Raster, blank};
use crate::base::Result;
use crate::draw::{Diagram, Theme};

/// A white card with a board in its middle, measured in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BoardBitmap {
    pub width: usize,
    pub height: usize,
    pub square: usize,
}

impl BoardBitmap {
    /// The largest in so many cells of this size. It covers whole cells.
    pub fn fitting((columns, rows): (usize, usize), cell: (usize, usize)) -> BoardBitmap {
        let [unit, width, height] =
            [SQUARE, BOARD_VIEW.width, BOARD_VIEW.height].map(|n| n as usize);
        let square = (columns * cell.0 * unit / width).min(rows * cell.1 * unit / height);
        let cover = |units: usize, cell| (units * square / unit).next_multiple_of(cell);
        BoardBitmap { width: cover(width, cell.0), height: cover(height, cell.1), square }
    }

    /// Where the top left square begins.
    pub fn corner(self) -> (f32, f32) {
        let offset = |pixels: usize, start: i32, length: i32| {
            (pixels as f32 - (length + 2 * start) as f32 * self.zoom()) / 2.0
        };
        let Rect { x, y, width, height } = BOARD_VIEW;
        (offset(self.width, x, width), offset(self.height, y, height))
    }

    fn zoom(self) -> f32 {
        self.square as f32 / SQUARE as f32
    }

    pub fn paint(self, diagram: &Diagram, theme: Theme) -> Result<Pixmap> {
        let mut pixmap = blank(Rect::new((0, 0), self.width as i32, self.height as i32), 1.0)?;
        Raster::new(theme).draw(&board::draw(diagram), self.zoom(), &mut pixmap)?;
        Ok(pixmap)
    }
}
