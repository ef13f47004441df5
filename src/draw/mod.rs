//! One [`Scene`], drawn to terminal cells or to outlines for SVG, PNG and GIF.

mod colour;
mod describe;
mod geometry;
mod graph;
mod look;
mod part;
mod picture;
mod scene;
mod terminal;

pub use graph::Graph;
pub use look::{Look, Pieces, Theme};
pub use part::BoardPart;
pub use picture::{SQUARE, svg_defs, write_gif};
pub use scene::{Bar, Cell, Chart, Diagram, ReachGrid, Scene, Table};
pub use terminal::{Drawing, Graphics, HitMap, Image, Protocol, Surface, frieze, painted_width};
