//! Reach pictures, tables and charts as outlines.

use super::font;
use super::outline::{Anchor, Outline, Picture, Primitive, Rect};
use crate::base::text::{abridged, one_line};
use crate::draw::colour::Rgb;
use crate::draw::{Bar, Chart, ReachGrid, Table, Theme};
use crate::notation::Tint;

pub const TEXT: i32 = 30;
const ROW: i32 = 54;
pub const GAP: i32 = 20;

/// The outlines on a white sheet, with a margin around this size.
pub fn sheet(width: i32, height: i32, mut outlines: Vec<Outline>) -> Picture {
    let view = Rect::new((0, 0), width, height).grown(GAP);
    outlines.insert(0, Primitive::Rect(view).filled(Rgb::WHITE));
    Picture { view, outlines }
}

/// The length of `count` things of one size. Past a bound that no picture nears, they pile up.
fn span(count: usize, size: i32) -> i32 {
    count.saturating_mul(size as usize).min(1 << 30) as i32
}

/// A user's text as a picture shows it.
fn shown(text: &str) -> String {
    one_line(&abridged(text, 80)).into_owned()
}

pub fn width(text: &str) -> i32 {
    font::width(&shown(text), TEXT)
}

pub fn reach(grid: &ReachGrid, theme: Theme) -> Picture {
    let digits = grid.digits() as i32;
    // About as large as a board, until the numbers would be too small to read.
    let side =
        (800 / span(grid.width.max(1), 1) / 10 * 10).clamp(if digits > 1 { 50 } else { 40 }, 100);
    let size = (side * 55 / 100).min(side * 130 / 100 / digits);
    let (width, height) = (span(grid.width, side), span(grid.rows().len(), side));
    let mut outlines = Vec::new();
    for (column, row, moves) in grid.squares() {
        let (x, y) = (span(column, side), span(row, side));
        let tile = Primitive::Rect(Rect::new((x, y), side, side).grown(-2));
        let bare = Rgb::WHITE.under(theme.on_paper()[1], [10, 22][(column + row) % 2]);
        outlines.push(tile.filled(moves.map_or(bare, Rgb::of_ring)));
        outlines.extend((moves == Some(0)).then(|| tile.stroked(Rgb::CHARCOAL, 4)));
        let middle = (x + side / 2, y + side / 2);
        outlines.extend(moves.map(|moves| Anchor::Middle.text(moves, middle, size)));
    }
    sheet(width, height, outlines)
}

pub fn table(table: &Table, theme: Theme) -> Picture {
    let mut edges = vec![0];
    for text_width in table.widths(|text| width(text) as usize) {
        edges.push(span(edges[edges.len() - 1] as usize + text_width + 2 * GAP as usize, 1));
    }
    let full_width = edges[edges.len() - 1];
    let heading = table.heading();
    let mut outlines = Vec::new();
    for (line, row) in heading.iter().chain(&table.rows).enumerate() {
        let y = span(line, ROW);
        if line % 2 == 0 {
            let depth = if line == 0 && heading.is_some() { 60 } else { 15 };
            let stripe = Rgb::WHITE.under(theme.on_paper()[1], depth);
            outlines.push(Primitive::Rect(Rect::new((0, y), full_width, ROW)).filled(stripe));
        }
        for (cell, &[left, right]) in row.iter().zip(edges.array_windows()) {
            let (anchor, x) = if cell.is_number {
                (Anchor::End, right - GAP)
            } else {
                (Anchor::Start, left + GAP)
            };
            outlines.push(anchor.text(shown(&cell.text), (x, y + ROW / 2), TEXT));
        }
    }
    sheet(full_width, span(table.rows.len() + usize::from(heading.is_some()), ROW), outlines)
}

pub fn chart(chart: &Chart, theme: Theme) -> Picture {
    const BARS: i32 = 640;
    let in_units = |share: f64| (share * f64::from(BARS)).round() as i32;
    let widest = |text: fn(&Bar) -> &str| chart.bars.iter().map(|bar| width(text(bar))).max();
    let labels = widest(|bar| &bar.label).unwrap_or(0);
    let (zero, bars) = chart.scaled();
    let axis = labels + GAP + in_units(zero);
    let (gain, loss) = (theme.on_screen()[1], Rgb::of_tint(Tint::Red));
    let mut outlines = Vec::new();
    for (line, (bar, share)) in bars.enumerate() {
        let (y, length) = (span(line, ROW), in_units(share));
        let block = Rect::new((axis + length.min(0), y + 8), length.abs(), ROW - 16);
        outlines.push(Anchor::End.text(shown(&bar.label), (labels, y + ROW / 2), TEXT));
        outlines.push(Primitive::Rect(block).filled(if length < 0 { loss } else { gain }));
        let past_bar = (axis + length.max(0) + GAP / 2, y + ROW / 2);
        outlines.push(Anchor::Start.text(shown(&bar.shown), past_bar, TEXT));
    }
    let height = span(chart.bars.len(), ROW);
    outlines.push(Primitive::Rect(Rect::new((axis - 1, 0), 2, height)).filled(Rgb::CHARCOAL));
    sheet(labels + 2 * GAP + BARS + widest(|bar| &bar.shown).unwrap_or(0), height, outlines)
}
