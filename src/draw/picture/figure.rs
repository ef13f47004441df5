//! The drawings that recur on boards. SVG defines each once, and the rasteriser paints each once.

use super::men;
use super::outline::{Anchor, Figure, Outline, Paint, Point, Primitive, Rect};
use crate::chess::{Color, Role, Square};
use crate::draw::Theme;
use crate::draw::colour::Rgb;
use crate::draw::geometry::{place, square_at};
use crate::notation::Tint;

/// The side of a square in an SVG board's own units. The top left square starts at 0, 0.
pub const SQUARE: i32 = 100;

/// The board with its margins, which hold the coordinates and the mark of the side to move.
pub const BOARD_VIEW: Rect = Rect::new((-50, -20), 8 * SQUARE + 100, 8 * SQUARE + 70);
const ONE_SQUARE: Rect = Rect::new((0, 0), SQUARE, SQUARE);
const CENTRE: Point = (SQUARE / 2, SQUARE / 2);

impl Figure {
    pub fn all() -> impl Iterator<Item = Figure> {
        let of_side = |side| {
            let men = Role::ALL.map(|role| Figure::Man(role.of(side)));
            [Figure::Board(side), Figure::Turn(side)].into_iter().chain(men)
        };
        let sides = Color::ALL.into_iter().flat_map(of_side);
        sides.chain([Figure::LastMove, Figure::Check]).chain(Tint::ALL.map(Figure::Mark))
    }

    /// Its name in SVG, which is short because every board repeats it.
    pub fn id(self) -> (&'static str, char) {
        match self {
            Figure::Man(man) => ("", man.char()),
            Figure::Board(below) => ("_b", below.char()),
            Figure::Turn(side) => ("_t", side.char()),
            Figure::LastMove => ("_", 'l'),
            Figure::Check => ("_", 'c'),
            Figure::Mark(tint) => ("_m", char::from(b'0' + tint as u8)),
        }
    }

    pub fn bounds(self) -> Rect {
        if let Figure::Board(_) = self { BOARD_VIEW } else { ONE_SQUARE }
    }

    /// Nothing is told by colour alone, so that all of it survives a black and white printer.
    pub fn outlines(self, theme: Theme) -> Vec<Outline> {
        match self {
            Figure::Board(below) => empty_board(below, theme),
            Figure::Man(man) => men::outlines(man),
            Figure::Turn(side) => {
                let paint =
                    Paint::fill(side.fold_wb(Rgb::WHITE, Rgb::CHARCOAL)).edged(Rgb::BLACK, 3);
                vec![Outline::Painted(Primitive::Circle((26, SQUARE / 2), 14), paint)]
            }
            Figure::LastMove => vec![
                Outline::Painted(Primitive::Rect(ONE_SQUARE), Paint::wash(Rgb::LAST_MOVE, 45)),
                Primitive::Rect(ONE_SQUARE.grown(-1))
                    .stroked(Rgb::LAST_MOVE.under(Rgb::BLACK, 35), 2),
            ],
            Figure::Check => {
                let glow = |radius| {
                    Outline::Painted(Primitive::Circle(CENTRE, radius), Paint::wash(Rgb::CHECK, 30))
                };
                [49, 46, 43, 40].map(glow).into()
            }
            Figure::Mark(tint) => {
                vec![Primitive::Circle(CENTRE, 46).stroked(Rgb::of_tint(tint), 7)]
            }
        }
    }
}

pub fn corner(square: Square, below: Color) -> Point {
    let (column, row) = place(square, below);
    (column as i32 * SQUARE, row as i32 * SQUARE)
}

fn empty_board(below: Color, theme: Theme) -> Vec<Outline> {
    const LABEL: i32 = 30;
    let [light, dark] = theme.on_paper();
    let squares = Primitive::Rect(Rect::new((0, 0), 8 * SQUARE, 8 * SQUARE));
    let frame = Primitive::Rect(Rect::new((0, 0), 8 * SQUARE, 8 * SQUARE).grown(4));
    let mut outlines = vec![
        Primitive::Rect(BOARD_VIEW).filled(Rgb::WHITE),
        frame.filled(Rgb::CHARCOAL),
        squares.filled(light),
    ];
    for square in Square::ALL.into_iter().filter(|square| square.is_dark()) {
        outlines
            .push(Primitive::Rect(Rect::new(corner(square, below), SQUARE, SQUARE)).filled(dark));
    }
    for line in 0..8 {
        let square = square_at(line, line, below);
        let middle = corner(square, below).0 + SQUARE / 2;
        outlines.push(Anchor::Middle.text(square.rank(), (-26, middle), LABEL));
        outlines.push(Anchor::Middle.text(square.file(), (middle, 8 * SQUARE + 24), LABEL));
    }
    outlines
}
