//! Scenes as one list of outlines, from which SVG, PNG and GIF are all made.

mod bitmap;
mod board;
mod figure;
mod font;
mod gif;
mod graph;
mod layout;
mod men;
mod outline;
mod raster;
mod svg;

pub(super) use bitmap::BoardBitmap;
pub use figure::SQUARE;
pub use gif::write_gif;
use outline::Picture;
pub use svg::svg_defs;

use super::{Look, Scene};
use crate::base::{Result, bail, limit};

/// Rows of a table, or bars of a chart, in one picture.
const MOST_ROWS: usize = 1_000;
const MOST_COLUMNS: usize = 50;

impl Scene {
    /// Refuses a scene that is too large to be a picture. PNG and GIF ask this themselves; SVG
    /// can hold any scene, so there it is the caller's choice.
    pub fn check_picture_size(&self) -> Result<()> {
        let at_most = |count: usize, most: usize, what: &str| -> Result<()> {
            if count > most {
                bail!("a picture holds at most {most} {what}, and this has {count}");
            }
            Ok(())
        };
        let rows = |count, what| {
            at_most(count, MOST_ROWS, what).map_err(|error| error.hint("keep fewer with `first`"))
        };
        match self {
            Scene::Board(_) | Scene::Graph(_) => Ok(()),
            Scene::Reach(grid) => {
                at_most(grid.width.max(grid.rows().len()), limit::PICTURE_SIDE, "squares a side")
            }
            Scene::Table(table) => {
                rows(table.rows.len(), "rows")?;
                at_most(table.widths(|_| 0).len(), MOST_COLUMNS, "columns")
            }
            Scene::Chart(chart) => rows(chart.bars.len(), "bars"),
        }
    }

    fn picture(&self, look: Look) -> Picture {
        match self {
            Scene::Board(diagram) => board::draw(diagram),
            Scene::Reach(grid) => layout::reach(grid, look.theme),
            Scene::Table(table) => layout::table(table, look.theme),
            Scene::Chart(chart) => layout::chart(chart, look.theme),
            Scene::Graph(points) => graph::draw(points, look.theme),
        }
    }
}
