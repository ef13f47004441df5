//! A graph as columns that rise and fall from a zero line.

use unicode_width::UnicodeWidthStr;

use super::surface::CellStyle;
use super::{Surface, WriteLines};
use crate::base::text::{abridged, one_line};
use crate::draw::colour::Rgb;
use crate::draw::graph::figure;
use crate::draw::{Graph, Look};
use crate::notation::Tint;

/// The lines above and below the zero line, together.
const HEIGHT: f64 = 10.0;
const WIDEST_POINT: usize = 4;
/// The columns from one label to the next.
const LABEL_ROOM: usize = 10;

pub fn draw(graph: &Graph, look: Look, surface: Surface) -> String {
    let extent = graph.extent();
    let lines = |height: f64| extent.share(height).abs() * HEIGHT;
    let (above, below) = (lines(extent.greatest).ceil() as i32, lines(extent.least).ceil() as i32);
    let (top, bottom) = (figure(extent.greatest), figure(extent.least));
    let margin = top.len().max(bottom.len());
    let room = surface.columns.saturating_sub(margin + 3).max(LABEL_ROOM);
    let points = graph.thinned(room);
    let width = (room / points.len().max(1)).min(WIDEST_POINT);
    let (gain, loss) = (look.theme.on_screen()[1], Rgb::of_tint(Tint::Red));
    let (axis, zero) = if surface.is_terminal { (" │", "─") } else { (" |", "-") };

    let mut text = String::new();
    for line in (-below..=above).rev() {
        let scale =
            [(0, "0"), (above, &top), (-below, &bottom)].into_iter().find(|it| it.0 == line);
        text.aligned(scale.map_or("", |it| it.1), margin, true);
        text += axis;
        let cell = |&(_, height): &(&str, Option<f64>)| match height {
            _ if line == 0 => zero,
            Some(height) if (height > 0.0) == (line > 0) => {
                block(lines(height) - f64::from(line.abs() - 1), line > 0, surface)
            }
            _ => " ",
        };
        let cells: String = points.iter().map(|point| cell(point).repeat(width)).collect();
        let colour = (line != 0).then_some(if line > 0 { gain } else { loss });
        text +=
            &surface.paint(cells.trim_end(), colour.map_or(CellStyle::default(), CellStyle::of));
        text.end_line();
    }
    text.spaces(margin + axis.width());
    let stride = LABEL_ROOM.div_ceil(width);
    for (place, (label, _)) in points.iter().enumerate().step_by(stride) {
        let label = abridged(&one_line(label), LABEL_ROOM - 2);
        if place * width + label.width() <= room {
            text.aligned(&label, stride * width, false);
        }
    }
    text.end_line();
    text
}

/// A cell that is so far filled, from below or from above.
fn block(filled: f64, rises: bool, surface: Surface) -> &'static str {
    let steps: &[&str] = match (surface.is_terminal, rises) {
        (true, true) => &[" ", "▁", "▂", "▃", "▄", "▅", "▆", "▇", "█"],
        (true, false) => &[" ", "▔", "▔", "▀", "▀", "▀", "▀", "█", "█"],
        (false, true) => &[" ", ".", "#"],
        (false, false) => &[" ", "'", "#"],
    };
    steps[(filled.clamp(0.0, 1.0) * (steps.len() - 1) as f64).round() as usize]
}
