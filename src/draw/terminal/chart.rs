//! A chart as one bar a line.

use unicode_width::UnicodeWidthStr;

use super::surface::CellStyle;
use super::{Surface, WIDEST_COLUMN, WriteLines};
use crate::base::text::{abridged, one_line};
use crate::draw::colour::Rgb;
use crate::draw::{Bar, Chart, Look};
use crate::notation::Tint;

/// The bounds on the columns that the bars share.
const NARROWEST: usize = 8;
const WIDEST: usize = 60;

pub fn draw(chart: &Chart, look: Look, surface: Surface) -> String {
    let longest = if surface.is_terminal { surface.columns / 2 } else { WIDEST_COLUMN };
    let label = |bar: &Bar| abridged(&one_line(&bar.label), longest);
    let labels = chart.bars.iter().map(|bar| label(bar).width()).max().unwrap_or(0);
    let margin = if labels == 0 { 0 } else { labels + 2 };
    let values = chart.bars.iter().map(|bar| one_line(&bar.shown).width()).max().unwrap_or(0);
    let room = surface.columns.saturating_sub(margin + values + 3).clamp(NARROWEST, WIDEST) as f64;
    let (zero, bars) = chart.scaled();
    let left = (zero * room).ceil() as usize;
    let (block, axis) = if surface.is_terminal { ("▇", "│") } else { ("#", "|") };
    let (gain, loss) = (look.theme.on_screen()[1], Rgb::of_tint(Tint::Red));

    let mut text = String::new();
    for (bar, share) in bars {
        text.aligned(&label(bar), margin, false);
        let blocks = if share == 0.0 { 0 } else { ((share.abs() * room).round() as usize).max(1) };
        if left > 0 {
            let blocks = if share < 0.0 { blocks.min(left) } else { 0 };
            text.spaces(left - blocks);
            text += &surface.paint(&block.repeat(blocks), CellStyle::of(loss));
            text += axis;
        }
        if share > 0.0 {
            text += &surface.paint(&block.repeat(blocks), CellStyle::of(gain));
        }
        text.spaces(usize::from(left > 0 || share > 0.0));
        text += &one_line(&bar.shown);
        text.end_line();
    }
    text
}
