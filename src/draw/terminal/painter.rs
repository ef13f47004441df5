//! A diagram in coloured cells.

use shakmaty::attacks;

use super::canvas::{Canvas, CellGrid};
use super::drawing::HitMap;
use super::sprite::{self, Sprites};
use super::{Drawing, Surface};
use crate::chess::{Bitboard, Color, Piece, Square};
use crate::draw::colour::Rgb;
use crate::draw::geometry::{self, place, square_at};
use crate::draw::{Diagram, Look, Pieces};
use crate::notation::Tint;

/// The columns taken by the rank labels.
pub const MARGIN: usize = 3;
/// A narrower arrowhead is a blob in pixels.
const BARB: f32 = 0.38;

/// Whether there is room to draw an arrow's shaft and head.
fn has_arrows(grid: CellGrid) -> bool {
    grid.square.1 >= 8
}

/// Whether every arrow can be followed. On a small board, only a straight one leaves a trail.
pub fn shows_arrows(diagram: &Diagram, grid: CellGrid) -> bool {
    has_arrows(grid) || diagram.arrows().all(|(from, to, _)| attacks::between(from, to).any())
}

pub fn draw(diagram: &Diagram, look: Look, grid: CellGrid, surface: Surface) -> Drawing {
    let (right, bottom) = grid.corner((8, 8));
    let sprites = Sprites::fitting(grid.square.1).filter(|_| look.pieces == Pieces::Unicode);
    let (dots, canvas) = (diagram.dots(), Canvas::new(right, bottom + 2));
    let canvas = Painter { diagram, dots, look, grid, sprites, canvas }.paint();
    let in_cells = |(x, y): (usize, usize)| (x as f32, y as f32 / 2.0);
    let (corner, size) = (in_cells(grid.corner((0, 0))), in_cells(grid.square));
    let squares = Some(HitMap { corner, size, below: diagram.below });
    Drawing { squares, ..Drawing::of(&canvas.to_text(surface)) }
}

struct Painter<'a> {
    diagram: &'a Diagram,
    dots: Bitboard,
    look: Look,
    grid: CellGrid,
    sprites: Option<Sprites>,
    canvas: Canvas,
}

impl Painter<'_> {
    /// Arrows go under the men, so that they hide none.
    fn paint(mut self) -> Canvas {
        self.labels();
        for square in Square::ALL {
            let (corner, ground) = (self.grid.corner(self.place(square)), self.ground(square));
            self.canvas.fill(corner, self.grid.square, ground);
        }
        for (from, to, tint) in self.diagram.arrows() {
            if has_arrows(self.grid) {
                self.arrow(from, to, Rgb::of_tint(tint));
            } else {
                self.trail(from, to, tint);
            }
        }
        Square::ALL.into_iter().for_each(|square| self.contents(square));
        self.canvas
    }

    fn place(&self, square: Square) -> (usize, usize) {
        place(square, self.diagram.below)
    }

    fn man(&self, square: Square) -> Option<Piece> {
        self.diagram.position.board().at(square)
    }

    fn labels(&mut self) {
        let bottom = self.grid.corner((0, 8)).1 + 1;
        for line in 0..8 {
            let square = square_at(line, line, self.diagram.below);
            let (x, y) = self.grid.middle((line, line), 1);
            self.canvas.write((1, y), &square.rank().to_string(), Rgb::GREY);
            self.canvas.write((x, bottom), &square.file().to_string(), Rgb::GREY);
        }
    }

    fn ground(&self, square: Square) -> Rgb {
        let diagram = self.diagram;
        let bare = self.look.theme.on_screen()[usize::from(square.is_dark())];
        let pointed_at = diagram.arrows().filter(|_| !has_arrows(self.grid));
        let ends = pointed_at.flat_map(|(from, to, tint)| [(from, tint), (to, tint)]);
        if diagram.selected == Some(square) {
            Rgb::of_marked_square(Tint::Green)
        } else if self.dots.contains(square) && self.man(square).is_some() {
            Rgb::of_marked_square(Tint::Red)
        } else if let Some((_, tint)) =
            ends.chain(diagram.marks()).filter(|&(at, _)| at == square).last()
        {
            Rgb::of_marked_square(tint)
        } else if let Some(moves) = diagram.moves_to(square).filter(|&moves| moves > 0) {
            Rgb::of_ring(moves)
        } else if diagram.checked_kings().contains(square) {
            Rgb::CHECK
        } else if diagram.last_squares().contains(square) || diagram.moves_to(square).is_some() {
            bare.under(Rgb::LAST_MOVE, 70)
        } else {
            bare
        }
    }

    /// The man or the dot on a square, and its number of moves.
    fn contents(&mut self, square: Square) {
        let place = self.place(square);
        let ((left, top), middle) = (self.grid.corner(place), self.grid.middle(place, 1));
        let moves = self.diagram.moves_to(square).filter(|&moves| moves > 0);
        let number = moves.map(|moves| moves.to_string()).unwrap_or_default();
        let beside_man = left + self.grid.square.0.saturating_sub(number.len());
        match (self.man(square), self.sprites) {
            (None, _) if self.dots.contains(square) => self.dot(place),
            (None, _) => sprite::number(&mut self.canvas, self.grid, place, &number),
            (Some(man), Some(sprites)) => {
                sprites.draw(&mut self.canvas, (left, top), man);
                self.canvas.write((beside_man, top + 1), &number, Rgb::BLACK);
            }
            (Some(man), None) => {
                self.character(middle, man);
                self.canvas.write((beside_man, middle.1), &number, Rgb::BLACK);
            }
        }
    }

    /// Where there is room a white man is an outline on a white ground, as in print. Elsewhere he
    /// is solid: a hollow one would take the colour of his square.
    fn character(&mut self, (x, y): (usize, usize), man: Piece) {
        let (width, height) = self.grid.square;
        let is_outlined = man.color.is_white() && width >= 5;
        if is_outlined {
            let rim = usize::from(height >= 6);
            self.canvas.fill((x - 1, y / 2 * 2 - rim), (3, 2 + 2 * rim), Rgb::WHITE);
        }
        let sign = match self.look.pieces {
            Pieces::Unicode => man.role.of(Color::from_white(is_outlined)).unicode_char(),
            Pieces::Letters => man.char(),
        };
        let colour = if man.color.is_white() && !is_outlined { Rgb::WHITE } else { Rgb::BLACK };
        self.canvas.write((x, y), &sign.to_string(), colour);
    }

    fn dot(&mut self, place: (usize, usize)) {
        let green = Rgb::of_tint(Tint::Green).under(Rgb::BLACK, 30);
        if self.sprites.is_none() {
            return self.canvas.write(self.grid.middle(place, 1), "●", green);
        }
        let ((left, top), side) = (self.grid.corner(place), self.grid.square.1);
        let margin = side * 3 / 8;
        let width = side - 2 * margin;
        self.canvas.fill((left + margin, top + margin), (width, width), green);
    }

    fn arrow(&mut self, from: Square, to: Square, colour: Rgb) {
        let CellGrid { left, top, square: (width, height) } = self.grid;
        let gap = if self.man(to).is_some() { 0.42 } else { 0.0 };
        let corners = geometry::arrow(from, to, self.diagram.below, BARB, gap);
        let in_pixels =
            corners.map(|(x, y)| (left as f32 + x * width as f32, top as f32 + y * height as f32));
        self.canvas.polygon(&in_pixels, colour);
    }

    /// A small arrow on each free square along a straight way.
    fn trail(&mut self, from: Square, to: Square, tint: Tint) {
        // The single diagonal arrows are emoji in some terminals.
        const SIGNS: [[&str; 3]; 3] = [["⇖", "↑", "⇗"], ["←", "", "→"], ["⇙", "↓", "⇘"]];
        let ((from_x, from_y), (to_x, to_y)) = (self.place(from), self.place(to));
        let heading = |to: usize, from: usize| (to.cmp(&from) as isize + 1) as usize;
        let sign = SIGNS[heading(to_y, from_y)][heading(to_x, from_x)];
        let taken = self.diagram.position.board().occupied();
        for square in
            attacks::between(from, to).with(to).without(taken).intersect(attacks::ray(from, to))
        {
            if self.diagram.moves_to(square).is_none() {
                let (place, wash) = (self.place(square), Rgb::of_marked_square(tint));
                let ground = self.ground(square).under(wash, 55);
                self.canvas.fill(self.grid.corner(place), self.grid.square, ground);
                self.canvas.write(self.grid.middle(place, 1), sign, Rgb::BLACK);
            }
        }
    }
}
