//! What text is written on: its colours and its size.

use std::env;

use colored::{Color, ColoredString};

use super::Graphics;
use crate::base::ColorMode;
use crate::draw::colour::Rgb;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Surface {
    pub(super) colors: ColorMode,
    pub(super) is_terminal: bool,
    has_true_colour: bool,
    pub(super) columns: usize,
    pub(super) rows: usize,
    pub(super) fit: Fit,
    pub(super) graphics: Option<Graphics>,
}

/// How much room a board takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fit {
    Least,
    /// What the window has to spare beside the lines before and after it.
    Spare,
    /// All that there is, and no more.
    Fill,
}

impl Surface {
    /// A pipe or a file.
    pub const PLAIN: Surface = Surface {
        colors: ColorMode::Plain,
        is_terminal: false,
        has_true_colour: false,
        columns: 80,
        rows: 24,
        fit: Fit::Least,
        graphics: None,
    };

    /// It has 256 colours unless `COLORTERM` promises more.
    pub fn new(colors: ColorMode, is_terminal: bool) -> Surface {
        let has_true_colour =
            env::var_os("COLORTERM").is_some_and(|depth| depth == "truecolor" || depth == "24bit");
        Surface { colors, is_terminal, has_true_colour, ..Surface::PLAIN }
    }

    /// In a window of this size. One that reports no size is taken to be 80 by 24.
    pub fn sized(self, columns: usize, rows: usize) -> Surface {
        if columns == 0 || rows == 0 {
            self
        } else {
            Surface { columns, rows, fit: Fit::Spare, ..self }
        }
    }

    /// In a space of this size, which a board grows to fill and never oversteps.
    pub fn filling(self, columns: usize, rows: usize) -> Surface {
        Surface { columns, rows, fit: Fit::Fill, ..self }
    }

    pub fn with_graphics(self, graphics: Option<Graphics>) -> Surface {
        Surface { graphics, ..self }
    }

    pub(super) fn rows_for_board(self) -> usize {
        const KEPT_FOR_TEXT: usize = 4;
        const MOST: usize = 40;
        match self.fit {
            Fit::Fill => self.rows,
            Fit::Least | Fit::Spare => self.rows.saturating_sub(KEPT_FOR_TEXT).min(MOST),
        }
    }

    pub(super) fn has_colour(self) -> bool {
        self.colors == ColorMode::Colour
    }

    pub(super) fn paint(self, text: &str, pen: CellStyle) -> String {
        self.colors.paint(text, |mut text: ColoredString| {
            text.fgcolor = pen.colour.map(|rgb| self.nearest(rgb));
            text.bgcolor = pen.ground.map(|rgb| self.nearest(rgb));
            if pen.is_bold {
                text.style = text.style.bold();
            }
            if pen.is_reversed {
                text.style = text.style.reversed();
            }
            text
        })
    }

    /// The first 16 colours are never used: each user's settings make them something else.
    fn nearest(self, rgb: Rgb) -> Color {
        const CUBE: [u8; 6] = [0, 95, 135, 175, 215, 255];
        let Rgb([r, g, b]) = rgb;
        if self.has_true_colour {
            return Color::TrueColor { r, g, b };
        }
        let steps = rgb.0.map(|level| if level < 48 { 0 } else { (level.max(75) - 35) / 40 });
        let in_cube = Rgb(steps.map(|step| CUBE[usize::from(step)]));
        let grey_step = (g.saturating_sub(3) / 10).min(23);
        let grey = Rgb([8 + 10 * grey_step; 3]);
        Color::AnsiColor(if rgb.distance(grey) < rgb.distance(in_cube) {
            232 + grey_step
        } else {
            16 + 36 * steps[0] + 6 * steps[1] + steps[2]
        })
    }
}

/// A style of text. Where it has no colour, the terminal's own shows.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub struct CellStyle {
    pub colour: Option<Rgb>,
    pub ground: Option<Rgb>,
    pub is_bold: bool,
    pub is_reversed: bool,
}

impl CellStyle {
    pub fn of(colour: Rgb) -> CellStyle {
        CellStyle { colour: Some(colour), ..CellStyle::default() }
    }
}
