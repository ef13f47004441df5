//! A diagram as outlines.

use super::figure::{BOARD_VIEW, Figure, SQUARE, corner};
use super::outline::{Anchor, Form, Outline, Paint, Picture, Rect};
use crate::chess::Square;
use crate::draw::colour::Rgb;
use crate::draw::{Diagram, geometry};

const BARB: f32 = 0.27;

pub fn draw(diagram: &Diagram) -> Picture {
    let (below, turn) = (diagram.below, diagram.position.turn());
    let on = |square, figure| Outline::Figure(figure, corner(square, below));
    let reached = || Square::ALL.into_iter().filter_map(|at| Some((at, diagram.moves_to(at)?)));

    let mut outlines = Vec::with_capacity(40);
    outlines.push(Outline::Figure(Figure::Board(below), (0, 0)));
    let beside_home_rank = (8 * SQUARE, if turn == below { 7 * SQUARE } else { 0 });
    outlines.push(Outline::Figure(Figure::Turn(turn), beside_home_rank));
    outlines.extend(diagram.last_squares().into_iter().map(|square| on(square, Figure::LastMove)));
    outlines.extend(reached().map(|(square, moves)| {
        let tile = Rect::new(corner(square, below), SQUARE, SQUARE).grown(-6);
        Form::Rect(tile).filled(Rgb::of_ring(moves))
    }));
    outlines.extend(diagram.checked_kings().into_iter().map(|square| on(square, Figure::Check)));
    outlines.extend(diagram.marks().map(|(square, tint)| on(square, Figure::Mark(tint))));
    outlines
        .extend(diagram.position.board().men().map(|(square, man)| on(square, Figure::Man(man))));
    for (square, moves) in reached().filter(|&(_, moves)| moves > 0) {
        outlines.extend(number(diagram, square, moves));
    }
    outlines.extend(diagram.arrows().map(|(from, to, tint)| {
        let in_units = |squares: f32| (squares * SQUARE as f32).round() as i32;
        let corners =
            geometry::arrow(from, to, below, BARB).map(|(x, y)| (in_units(x), in_units(y)));
        Outline::Painted(Form::Arrow(corners), Paint::wash(Rgb::of_tint(tint), 85))
    }));
    Picture { view: BOARD_VIEW, outlines }
}

/// In the middle of a free square, and on a badge in the corner of one that is taken.
fn number(diagram: &Diagram, square: Square, moves: usize) -> Vec<Outline> {
    let (x, y) = corner(square, diagram.below);
    if diagram.position.board().at(square).is_none() {
        return vec![Anchor::Middle.text(moves, (x + SQUARE / 2, y + SQUARE / 2), 48)];
    }
    let centre = (x + SQUARE - 21, y + 21);
    let badge = Paint::fill(Rgb::WHITE).edged(Rgb::CHARCOAL, 2);
    vec![Outline::Painted(Form::Circle(centre, 19), badge), Anchor::Middle.text(moves, centre, 26)]
}
