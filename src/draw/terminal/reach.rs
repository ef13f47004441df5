//! A reach picture as rows of numbers.

use super::canvas::{Canvas, CellGrid};
use super::surface::Fit;
use super::{Surface, WriteLines, sprite};
use crate::draw::ReachGrid;
use crate::draw::colour::Rgb;

pub fn draw(reach: &ReachGrid, surface: Surface) -> String {
    if surface.has_colour() {
        painted(reach, grid(reach, surface)).to_text(surface)
    } else {
        plain(reach)
    }
}

fn plain(reach: &ReachGrid) -> String {
    let (mut text, digits) = (String::new(), reach.digits());
    for row in reach.rows() {
        for moves in row {
            text.aligned(&moves.map_or(".".into(), |moves| moves.to_string()), digits, true);
            text.spaces(1);
        }
        text.end_line();
    }
    text
}

/// The largest squares that fit the window. At worst they are single pixels, without numbers.
fn grid(reach: &ReachGrid, surface: Surface) -> CellGrid {
    let (width, height, digits) = (reach.width, reach.rows().len(), reach.digits());
    let grown = [8, 6, 4].into_iter().filter(|&side| surface.fit == Fit::Fill && side > digits);
    let one_line = CellGrid { left: 0, top: 0, square: (digits + 1, 2) };
    let pixels = [2, 1].map(|side| CellGrid::of(side, 0));
    let fits = |grid: &CellGrid| {
        let (right, bottom) = grid.corner((width, height));
        !surface.is_terminal
            || right <= surface.columns && (surface.fit != Fit::Fill || bottom <= 2 * surface.rows)
    };
    let mut grids = grown.map(|side| CellGrid::of(side, 0)).chain([one_line]).chain(pixels);
    grids.find(fits).unwrap_or(pixels[1])
}

fn painted(reach: &ReachGrid, grid: CellGrid) -> Canvas {
    let (width, height) = grid.corner((reach.width, reach.rows().len()));
    let mut canvas = Canvas::new(width, height);
    let has_numbers = grid.square.0 > reach.digits();
    for (x, y, moves) in reach.squares() {
        match moves {
            Some(moves) => {
                canvas.fill(grid.corner((x, y)), grid.square, Rgb::of_ring(moves));
                if has_numbers {
                    sprite::number(&mut canvas, grid, (x, y), &moves.to_string());
                }
            }
            None if has_numbers => canvas.write(grid.middle((x, y), 1), "·", Rgb::GREY),
            None => {}
        }
    }
    canvas
}
