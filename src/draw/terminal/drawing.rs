//! A scene as it lies on a terminal.

use unicode_width::UnicodeWidthStr;

use super::Image;
use crate::chess::{Color, Square};
use crate::draw::geometry::square_at;

#[derive(Clone, Debug, Default)]
pub struct Drawing {
    pub lines: Vec<String>,
    /// It goes over the first lines, which are empty.
    pub image: Option<Image>,
    pub squares: Option<HitMap>,
}

/// Where a board's squares are, in columns and rows from the drawing's top left.
#[derive(Clone, Copy, Debug)]
pub struct HitMap {
    pub(super) corner: (f32, f32),
    pub(super) size: (f32, f32),
    pub(super) below: Color,
}

impl Drawing {
    pub(super) fn of(text: &str) -> Drawing {
        Drawing { lines: text.lines().map(str::to_owned).collect(), ..Drawing::default() }
    }

    /// In columns.
    pub fn width(&self) -> usize {
        let image = self.image.as_ref().map(|image| image.columns);
        self.lines.iter().map(|line| painted_width(line)).chain(image).max().unwrap_or(0)
    }
}

impl HitMap {
    /// The square under the middle of a cell.
    pub fn at(self, (column, row): (usize, usize)) -> Option<Square> {
        let line = |cell: usize, start: f32, size: f32| {
            let line = (cell as f32 + 0.5 - start) / size;
            (0.0..8.0).contains(&line).then_some(line as usize)
        };
        let column = line(column, self.corner.0, self.size.0)?;
        Some(square_at(column, line(row, self.corner.1, self.size.1)?, self.below))
    }
}

/// The columns that a line takes, which may hold the codes of colours.
pub fn painted_width(line: &str) -> usize {
    let mut pieces = line.split('\x1b');
    let first = pieces.next().map_or(0, str::width);
    let texts = pieces.filter_map(|piece| piece.split_once('m'));
    first + texts.map(|(_, text)| text.width()).sum::<usize>()
}
