//! Scenes as lines of text, for terminals, pipes and files.

mod board;
mod canvas;
mod chart;
mod drawing;
mod frieze;
mod graph;
mod graphics;
mod letters;
mod painter;
mod reach;
mod sprite;
mod surface;
mod table;

use std::iter::repeat_n;

pub use drawing::{Drawing, HitMap, painted_width};
pub use frieze::frieze;
pub use graphics::{Graphics, Image, Protocol};
pub use surface::Surface;
use unicode_width::UnicodeWidthStr;

use super::{Look, Scene};

/// No column is padded past this, so that one huge text does not swell a million lines.
const WIDEST_COLUMN: usize = 120;

impl Scene {
    /// The scene's lines, with no newline after the last.
    pub fn to_text(&self, look: Look, surface: Surface) -> String {
        self.to_drawing(look, surface).lines.join("\n")
    }

    pub fn to_drawing(&self, look: Look, surface: Surface) -> Drawing {
        Drawing::of(&match self {
            Scene::Board(diagram) => return board::draw(diagram, look, surface),
            Scene::Reach(grid) => reach::draw(grid, surface),
            Scene::Table(table) => table::draw(table, surface),
            Scene::Chart(chart) => chart::draw(chart, look, surface),
            Scene::Graph(points) => graph::draw(points, look, surface),
        })
    }
}

/// Text that is written a line at a time, and has no trailing spaces.
trait WriteLines {
    fn spaces(&mut self, count: usize);
    /// Adds `text`, padded to `width` columns of a terminal.
    fn aligned(&mut self, text: &str, width: usize, to_right: bool);
    fn end_line(&mut self);
}

impl WriteLines for String {
    fn spaces(&mut self, count: usize) {
        self.extend(repeat_n(' ', count));
    }

    fn aligned(&mut self, text: &str, width: usize, to_right: bool) {
        let padding = width.saturating_sub(text.width());
        self.spaces(if to_right { padding } else { 0 });
        self.push_str(text);
        self.spaces(if to_right { 0 } else { padding });
    }

    fn end_line(&mut self) {
        self.truncate(self.trim_end_matches(' ').len());
        self.push('\n');
    }
}
