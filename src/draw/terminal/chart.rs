//! A chart as one bar a line.

use unicode_width::UnicodeWidthStr;

use super::surface::Pen;
use super::{Lines, Surface};
use crate::base::text::{abridged, one_line};
use crate::draw::colour::Rgb;
use crate::draw::{Bar, Chart, Look};
use crate::notation::Tint;

/// The bounds on the columns that the bars share.
const NARROWEST: usize = 8;
const WIDEST: usize = 60;

pub fn draw(chart: &Chart, look: Look, surface: Surface) -> String {
    let label = |bar: &Bar| abridged(&one_line(&bar.label), surface.columns / 2);
    let labels = chart.bars.iter().map(|bar| label(bar).width()).max().unwrap_or(0);
    let margin = if labels == 0 { 0 } else { labels + 2 };
    let values = chart.bars.iter().map(|bar| one_line(&bar.shown).width()).max().unwrap_or(0);
    let room = surface.columns.saturating_sub(margin + values + 3).clamp(NARROWEST, WIDEST) as f64;
    let (zero, bars) = chart.scaled();
    let left = (zero * room).ceil() as usize;
    let (block, axis) = if surface.is_terminal { ("█", "│") } else { ("#", "|") };
    let (gain, loss) = (look.theme.on_screen()[1], Rgb::of_tint(Tint::Red));

    let mut text = String::new();
    for (bar, share) in bars {
        text.aligned(&label(bar), margin, false);
        let length = share.abs() * room;
        let blocks = if share == 0.0 { 0 } else { (length.round() as usize).max(1) };
        if left > 0 {
            let blocks = if share < 0.0 { blocks.min(left) } else { 0 };
            text.spaces(left - blocks);
            text += &surface.paint(&block.repeat(blocks), Pen::of(loss));
            text += axis;
        }
        if share > 0.0 {
            let bar = if surface.is_terminal { in_eighths(length) } else { block.repeat(blocks) };
            text += &surface.paint(&bar, Pen::of(gain));
        }
        text.spaces(usize::from(left > 0 || share > 0.0));
        text += &one_line(&bar.shown);
        text.end_line();
    }
    text
}

/// A bar of this many columns, to the nearest eighth.
fn in_eighths(length: f64) -> String {
    let eighths = ((length * 8.0).round() as usize).max(1);
    "█".repeat(eighths / 8) + ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"][eighths % 8]
}
