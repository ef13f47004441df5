//! A graph as a line, with the ground between it and the zero line shaded.

use super::layout::{GAP, TEXT, sheet, width};
use super::outline::{Anchor, Outline, Paint, Picture, Point, Primitive, Rect};
use crate::base::text::{abridged, one_line};
use crate::draw::colour::Rgb;
use crate::draw::graph::figure;
use crate::draw::{Graph, Theme};

const WIDTH: i32 = 1_000;
const HEIGHT: i32 = 400;
const LABELS: usize = 6;

pub fn draw(graph: &Graph, theme: Theme) -> Picture {
    let (extent, points) = (graph.extent(), graph.thinned(WIDTH as usize / 2));
    let in_units = |height| (extent.share(height) * f64::from(HEIGHT)).round() as i32;
    let zero = if extent.least == 0.0 { HEIGHT } else { in_units(extent.greatest) };
    let left = width(&figure(extent.least)).max(width(&figure(extent.greatest))) + GAP;
    let x = |place: usize| left + WIDTH * place as i32 / (points.len() as i32 - 1).max(1);
    let spot = |(place, (_, height)): (usize, &(&str, Option<f64>))| {
        Some((x(place), zero - in_units((*height)?)))
    };
    let spots: Vec<Option<Point>> = points.iter().enumerate().map(spot).collect();

    let mut outlines = Vec::new();
    for run in spots.split(Option::is_none) {
        let run: Vec<Point> = run.iter().flatten().copied().collect();
        let Some((&first, &last)) = run.first().zip(run.last()) else { continue };
        let ground = run.iter().copied().chain([(last.0, zero), (first.0, zero)]).collect();
        outlines.push(Outline::Painted(
            Primitive::Polyline(ground),
            Paint::wash(theme.on_paper()[1], 60),
        ));
        outlines.push(match run.len() {
            1 => Primitive::Circle(first, 5).filled(Rgb::CHARCOAL),
            _ => Primitive::Polyline(run).stroked(Rgb::CHARCOAL, 4),
        });
    }
    outlines.push(Primitive::Rect(Rect::new((left, zero - 1), WIDTH, 2)).filled(Rgb::GREY));
    for height in [extent.greatest, 0.0, extent.least] {
        let y = zero - in_units(height);
        let is_apart = (y - zero).abs() >= TEXT || height == 0.0;
        outlines.extend(is_apart.then(|| Anchor::End.text(figure(height), (left - GAP, y), TEXT)));
    }
    let labelled = points.iter().enumerate().step_by(points.len().div_ceil(LABELS).max(1));
    for (place, (label, _)) in labelled {
        let label = abridged(&one_line(label), 8);
        outlines.push(Anchor::Middle.text(label, (x(place), HEIGHT + GAP + TEXT / 2), TEXT));
    }
    sheet(left + WIDTH + 2 * GAP, HEIGHT + GAP + TEXT, outlines)
}
