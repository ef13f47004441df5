//! A diagram at a terminal: the best kind of board that there is room for, and its caption.

use super::canvas::CellGrid;
use super::drawing::HitMap;
use super::painter::{self, MARGIN};
use super::sprite::Sprites;
use super::surface::Fit;
use super::{Drawing, Image, Surface, letters};
use crate::draw::{Diagram, Look, Pieces};

/// The side of the smallest square, in pixels: one line of two characters.
const SMALLEST: usize = 2;
const LARGEST: usize = 48;

pub fn draw(diagram: &Diagram, look: Look, surface: Surface) -> Drawing {
    let mut notes = Vec::from_iter((surface.fit == Fit::Fill).then(|| diagram.turn_in_words()));
    let mut drawing = if let Some(drawing) = pictured(diagram, look, surface) {
        drawing
    } else if let Some(grid) = grid(diagram, look, surface) {
        if surface.has_colour() {
            notes.extend(
                diagram.arrows_in_words().filter(|_| !painter::shows_arrows(diagram, grid)),
            );
            painter::draw(diagram, look, grid, surface)
        } else {
            if surface.is_terminal {
                notes.extend(diagram.check_in_words());
                notes.extend(diagram.last_move_in_words());
            }
            notes.extend(diagram.shapes_in_words());
            match grid.square.1 {
                side if side > SMALLEST && surface.fit == Fit::Fill => {
                    letters::framed(diagram, side)
                }
                _ => letters::plain(diagram),
            }
        }
    } else {
        notes = diagram.sentences();
        Drawing::default()
    };
    // On a slide the caption is no wider than the board, and is cut to the rows that are left.
    let columns = match surface.fit {
        Fit::Fill if !drawing.lines.is_empty() => drawing.width(),
        _ if surface.is_terminal => surface.columns,
        _ => usize::MAX,
    };
    if columns > 0 && !notes.is_empty() {
        drawing
            .lines
            .extend(textwrap::wrap(&notes.join(". "), columns).into_iter().map(Into::into));
    }
    if surface.fit == Fit::Fill {
        drawing.lines.truncate(surface.rows);
    }
    drawing
}

/// The real picture, where the terminal shows one.
fn pictured(diagram: &Diagram, look: Look, surface: Surface) -> Option<Drawing> {
    let is_wanted = surface.has_colour() && look.pieces == Pieces::Unicode;
    let graphics = surface.graphics.filter(|_| is_wanted)?;
    // A picture is clear at any size, so among other text it need not take the whole window.
    let rows = match surface.fit {
        Fit::Fill => surface.rows.saturating_sub(1),
        _ => surface.rows_for_board().min(16.max(surface.rows * 3 / 5)),
    };
    let image = Image::fitting((surface.columns, rows), graphics, diagram, look.theme)?;
    let in_cells = |(x, y): (f32, f32)| (x / graphics.cell.0 as f32, y / graphics.cell.1 as f32);
    let side = image.bitmap.square as f32;
    let (corner, size) = (in_cells(image.bitmap.corner()), in_cells((side, side)));
    Some(Drawing {
        lines: vec![String::new(); image.rows],
        image: Some(image),
        squares: Some(HitMap { corner, size, below: diagram.below }),
    })
}

/// The largest squares that fit, or `None` if a slide has no room for any.
fn grid(diagram: &Diagram, look: Look, surface: Surface) -> Option<CellGrid> {
    // A ring's number may have to stand beside a man.
    let least = if diagram.rings.is_empty() { SMALLEST } else { 2 * SMALLEST };
    let has_colour = surface.has_colour();
    let grids = |side: usize| {
        let grid = CellGrid::of(side, MARGIN);
        let has_sprites = look.pieces == Pieces::Unicode && Sprites::fitting(side).is_some();
        // A character has a middle to stand in only in an odd width and an even height.
        let centred = CellGrid { square: (side + 1, side), ..grid };
        match (has_colour && has_sprites, side.is_multiple_of(2)) {
            (true, _) => vec![grid],
            (false, true) if has_colour => vec![centred, grid],
            (false, true) => vec![grid],
            (false, false) => Vec::new(),
        }
    };
    // Under the board come the file labels and a caption, which the smallest can do without.
    let fits = |grid: &CellGrid| {
        let (width, side) = grid.square;
        let is_framed = side > SMALLEST && !has_colour;
        let edge = usize::from(is_framed || grid.top > 0);
        let rows = 4 * side + if side > SMALLEST { edge + 2 } else { 0 };
        MARGIN + 8 * width + usize::from(is_framed) <= surface.columns
            && rows <= surface.rows_for_board()
    };
    let sides = (least..=LARGEST).rev().filter(|_| surface.fit != Fit::Least);
    let smallest = (surface.fit != Fit::Fill).then(|| CellGrid::of(least, MARGIN));
    sides.flat_map(grids).find(fits).or(smallest)
}
