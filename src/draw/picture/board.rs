//! A diagram as outlines.

use std::iter;

use super::figure::{BOARD_VIEW, SQUARE, corner};
use super::outline::{Anchor, Figure, Outline, Paint, Picture, Primitive, Rect};
use crate::chess::{Color, Square};
use crate::draw::colour::Rgb;
use crate::draw::{BoardPart, Diagram, geometry};
use crate::notation::Tint;

const BARB: f32 = 0.27;
/// So much of the way is left undrawn, for the head not to hide the man that it points at.
const GAP: f32 = 0.24;

pub fn draw(diagram: &Diagram) -> Picture {
    let below = diagram.below;
    let reached = || Square::ALL.into_iter().filter_map(|at| Some((at, diagram.moves_to(at)?)));
    let mut parts = diagram.parts().peekable();
    let mut outlines = Vec::with_capacity(40);
    let mut draw_while = |outlines: &mut Vec<Outline>, is_behind: fn(&BoardPart) -> bool| {
        outlines
            .extend(iter::from_fn(|| parts.next_if(is_behind)).map(|part| outline(part, below)));
    };
    draw_while(&mut outlines, |part| {
        matches!(part, BoardPart::EmptyBoard | BoardPart::Turn(_) | BoardPart::LastMove(_))
    });
    outlines.extend(reached().map(|(square, moves)| {
        let tile = Rect::new(corner(square, below), SQUARE, SQUARE).grown(-6);
        Primitive::Rect(tile).filled(Rgb::of_ring(moves))
    }));
    outlines.extend(diagram.selected.map(|square| {
        let tile = Primitive::Rect(Rect::new(corner(square, below), SQUARE, SQUARE));
        Outline::Painted(tile, Paint::wash(Rgb::of_tint(Tint::Green), 45))
    }));
    draw_while(&mut outlines, |part| !matches!(part, BoardPart::Arrow(..)));
    outlines.extend(diagram.dots().into_iter().map(|square| dot(diagram, square)));
    for (square, moves) in reached().filter(|&(_, moves)| moves > 0) {
        outlines.extend(number(diagram, square, moves));
    }
    draw_while(&mut outlines, |_| true);
    Picture { view: BOARD_VIEW, outlines }
}

pub fn outline(part: BoardPart, below: Color) -> Outline {
    let on = |square, figure| Outline::Figure(figure, corner(square, below));
    match part {
        BoardPart::EmptyBoard => Outline::Figure(Figure::Board(below), (0, 0)),
        BoardPart::Turn(side) => {
            let beside_home_rank = (8 * SQUARE, if side == below { 7 * SQUARE } else { 0 });
            Outline::Figure(Figure::Turn(side), beside_home_rank)
        }
        BoardPart::LastMove(square) => on(square, Figure::LastMove),
        BoardPart::Check(square) => on(square, Figure::Check),
        BoardPart::Mark(square, tint) => on(square, Figure::Mark(tint)),
        BoardPart::Man(square, man) => on(square, Figure::Man(man)),
        BoardPart::Arrow(from, to, tint) => {
            let in_units = |squares: f32| (squares * SQUARE as f32).round() as i32;
            let corners = geometry::arrow(from, to, below, BARB, GAP)
                .map(|(x, y)| (in_units(x), in_units(y)));
            Outline::Painted(
                Primitive::Polyline(corners.into()),
                Paint::wash(Rgb::of_tint(tint), 85),
            )
        }
    }
}

/// Round a man that can be captured, it is a ring.
fn dot(diagram: &Diagram, square: Square) -> Outline {
    let ((x, y), green) = (corner(square, diagram.below), Rgb::of_tint(Tint::Green));
    let centre = (x + SQUARE / 2, y + SQUARE / 2);
    match diagram.position.board().at(square) {
        Some(_) => Primitive::Circle(centre, 45).stroked(green, 8),
        None => Primitive::Circle(centre, 15).filled(green),
    }
}

/// In the middle of a free square, and on a badge in the corner of one that is taken.
fn number(diagram: &Diagram, square: Square, moves: usize) -> Vec<Outline> {
    let (x, y) = corner(square, diagram.below);
    if diagram.position.board().at(square).is_none() {
        return vec![Anchor::Middle.text(moves, (x + SQUARE / 2, y + SQUARE / 2), 48)];
    }
    let centre = (x + SQUARE - 21, y + 21);
    let badge = Paint::fill(Rgb::WHITE).edged(Rgb::CHARCOAL, 2);
    vec![
        Outline::Painted(Primitive::Circle(centre, 19), badge),
        Anchor::Middle.text(moves, centre, 26),
    ]
}
