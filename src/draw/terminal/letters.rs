//! A diagram without colour. The men are letters, since a figurine's side would depend on whether
//! the background is dark or light.

use super::drawing::HitMap;
use super::{Drawing, WriteLines};
use crate::chess::Square;
use crate::draw::Diagram;
use crate::draw::geometry::square_at;

/// The labelled board that `load` reads.
pub fn plain(diagram: &Diagram) -> Drawing {
    let signs = Square::ALL.map(|square| sign(diagram, square).unwrap_or_else(|| ".".into()));
    let width = signs.iter().map(String::len).max().unwrap_or(1) + 1;
    let mut text = String::new();
    for row in 0..8 {
        text += &format!("{} ", square_at(0, row, diagram.below).rank());
        for column in 0..8 {
            text.aligned(&signs[square_at(column, row, diagram.below).to_usize()], width, true);
        }
        text.end_line();
    }
    text.spaces(2);
    for column in 0..8 {
        text.aligned(&square_at(column, 0, diagram.below).file().to_string(), width, true);
    }
    with_squares(&text, diagram, (2.0, 0.0), (width as f32, 1.0))
}

/// The board in a frame of squares that are `side` columns wide and half as many lines high.
pub fn framed(diagram: &Diagram, side: usize) -> Drawing {
    let (width, height) = (side - 1, side / 2 - 1);
    let rule = |[left, inner, right]: [&str; 3]| {
        format!("   {left}{}{right}\n", vec!["─".repeat(width); 8].join(inner))
    };
    let mut text = String::new();
    for row in 0..8 {
        text += &rule(if row == 0 { ["┌", "┬", "┐"] } else { ["├", "┼", "┤"] });
        for is_middle in (0..height).map(|line| line == height / 2) {
            let rank = if is_middle { square_at(0, row, diagram.below).rank().char() } else { ' ' };
            text += &format!(" {rank} │");
            for square in (0..8).map(|column| square_at(column, row, diagram.below)) {
                let shade = if square.is_dark() { "·" } else { "" };
                let sign = sign(diagram, square).unwrap_or_else(|| shade.into());
                text += &format!("{:^width$}│", if is_middle { &sign } else { "" });
            }
            text.end_line();
        }
    }
    text += &rule(["└", "┴", "┘"]);
    text.spaces(4);
    for column in 0..8 {
        text += &format!("{:^width$} ", square_at(column, 0, diagram.below).file().char());
    }
    text.end_line();
    with_squares(&text, diagram, (3.5, 0.5), (side as f32, side as f32 / 2.0))
}

fn with_squares(text: &str, diagram: &Diagram, corner: (f32, f32), size: (f32, f32)) -> Drawing {
    Drawing { squares: Some(HitMap { corner, size, below: diagram.below }), ..Drawing::of(text) }
}

/// The man on a square and its number of moves, or else its dot.
fn sign(diagram: &Diagram, square: Square) -> Option<String> {
    let man = diagram.position.board().at(square).map(|man| man.char());
    let moves = diagram.moves_to(square).filter(|&moves| moves > 0 || man.is_none());
    let sign = String::from_iter(man) + &moves.map(|moves| moves.to_string()).unwrap_or_default();
    let dot = || diagram.dots().contains(square).then(|| "*".to_owned());
    (!sign.is_empty()).then_some(sign).or_else(dot)
}
