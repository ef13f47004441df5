//! A diagram at a terminal, as large as it may be.

use super::canvas::{Canvas, Grid};
use super::sprite::{self, Sprites};
use super::{Lines, Surface, letters};
use crate::chess::{Color, Piece, Square};
use crate::draw::colour::Rgb;
use crate::draw::geometry::{self, place, square_at};
use crate::draw::{Diagram, Look, Pieces};

/// The columns taken by the rank labels.
const MARGIN: usize = 3;
/// The side of the smallest square, in pixels: one line of two characters.
const SMALLEST: usize = 2;
/// From this side up there is room to draw an arrow's shaft and head.
const ROOM_FOR_ARROWS: usize = 8;
/// A narrower arrowhead is a blob in pixels.
const BARB: f32 = 0.45;

pub fn draw(diagram: &Diagram, look: Look, surface: Surface) -> String {
    let Some(side) = side(diagram, surface) else {
        return caption(String::new(), diagram.sentences(), surface);
    };
    let mut notes = Vec::from_iter(surface.fills.then(|| diagram.turn_in_words()));
    let board = if surface.has_colour() {
        notes.extend(diagram.arrows_in_words().filter(|_| side < ROOM_FOR_ARROWS));
        Painter::new(diagram, look, side).paint().to_text(surface)
    } else {
        if surface.is_terminal {
            notes.extend(diagram.check_in_words().into_iter().chain(diagram.last_move_in_words()));
        }
        notes.extend(diagram.shapes_in_words());
        if side > SMALLEST && surface.fills {
            letters::framed(diagram, side)
        } else {
            letters::plain(diagram)
        }
    };
    caption(board, notes, surface)
}

/// The side of a square in pixels, or `None` if no board fits.
fn side(diagram: &Diagram, surface: Surface) -> Option<usize> {
    const LARGEST: usize = 48;
    // A ring's number may have to stand beside a man.
    let least = if diagram.rings.is_empty() { SMALLEST } else { 2 * SMALLEST };
    if !surface.fills {
        return Some(least);
    }
    // Under the board come the file labels and a caption, which the smallest can do without.
    let fits = |&side: &usize| {
        let is_framed = side > SMALLEST && !surface.has_colour();
        let edge = usize::from(is_framed || side.is_multiple_of(4));
        let rows = 4 * side + if side > SMALLEST { edge + 2 } else { 0 };
        MARGIN + 8 * side + usize::from(is_framed) <= surface.columns && rows <= surface.rows
    };
    // A character cannot stand in the middle of an odd square.
    let suits = |side: &usize| {
        side.is_multiple_of(2) || surface.has_colour() && Sprites::fitting(*side).is_some()
    };
    (least..=LARGEST).rev().filter(suits).find(fits)
}

/// The board and a line of notes, which on a slide is wrapped and cut to the room that is left.
fn caption(mut text: String, notes: Vec<String>, surface: Surface) -> String {
    let columns = if surface.fills { surface.columns } else { usize::MAX };
    let mut line = String::new();
    for word in notes.join(". ").split_whitespace() {
        if !line.is_empty() && line.len() + word.len() > columns {
            text += &std::mem::take(&mut line);
            text.end_line();
        }
        line.extend(word.chars().take(columns).chain([' ']));
    }
    if !line.is_empty() {
        text += &line;
        text.end_line();
    }
    if surface.fills { text.split_inclusive('\n').take(surface.rows).collect() } else { text }
}

struct Painter<'a> {
    diagram: &'a Diagram,
    look: Look,
    side: usize,
    grid: Grid,
    sprites: Option<Sprites>,
    canvas: Canvas,
}

impl Painter<'_> {
    fn new(diagram: &Diagram, look: Look, side: usize) -> Painter<'_> {
        let grid = Grid::of(side, MARGIN);
        let (right, bottom) = grid.corner((8, 8));
        let sprites = Sprites::fitting(side).filter(|_| look.pieces == Pieces::Unicode);
        Painter { diagram, look, side, grid, sprites, canvas: Canvas::new(right, bottom + 2) }
    }

    fn paint(mut self) -> Canvas {
        self.labels();
        for square in Square::ALL {
            let (corner, ground) = (self.grid.corner(self.place(square)), self.ground(square));
            self.canvas.fill(corner, self.grid.square, ground);
            self.contents(square);
        }
        for (from, to, tint) in self.diagram.arrows() {
            if self.side >= ROOM_FOR_ARROWS {
                self.arrow(from, to, Rgb::of_tint(tint));
            } else {
                self.trail(from, to, Rgb::of_tint(tint));
            }
        }
        self.canvas
    }

    fn place(&self, square: Square) -> (usize, usize) {
        place(square, self.diagram.below)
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
        let pointed_at = diagram.arrows().filter(|_| self.side < ROOM_FOR_ARROWS);
        let ends = pointed_at.flat_map(|(from, to, tint)| [(from, tint), (to, tint)]);
        if let Some((_, tint)) = ends.chain(diagram.marks()).filter(|&(at, _)| at == square).last()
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

    /// The man on a square and its number of moves.
    fn contents(&mut self, square: Square) {
        let place = self.place(square);
        let ((left, top), middle) = (self.grid.corner(place), self.grid.middle(place, 1));
        let moves = self.diagram.moves_to(square).filter(|&moves| moves > 0);
        let number = moves.map(|moves| moves.to_string()).unwrap_or_default();
        let Some(man) = self.diagram.position.board().at(square) else {
            return sprite::number(&mut self.canvas, self.grid, place, &number);
        };
        let colour = man.color.fold_wb(Rgb::WHITE, Rgb::BLACK);
        let beside_man = left + self.side.saturating_sub(number.len());
        if let Some(sprites) = self.sprites {
            sprites.draw(&mut self.canvas, (left, top), man.role, colour);
            self.canvas.write((beside_man, top + 1), &number, Rgb::BLACK);
        } else {
            self.canvas.write(middle, &self.sign(man).to_string(), colour);
            self.canvas.write((beside_man, middle.1), &number, Rgb::BLACK);
        }
    }

    /// Both sides get solid figurines: a hollow one would take its colour from the square.
    fn sign(&self, man: Piece) -> char {
        match self.look.pieces {
            Pieces::Unicode => man.role.of(Color::Black).unicode_char(),
            Pieces::Letters => man.char(),
        }
    }

    fn arrow(&mut self, from: Square, to: Square, colour: Rgb) {
        let (Grid { left, top, .. }, side) = (self.grid, self.side as f32);
        let corners = geometry::arrow(from, to, self.diagram.below, BARB);
        let in_pixels = corners.map(|(x, y)| (left as f32 + x * side, top as f32 + y * side));
        self.canvas.polygon(&in_pixels, colour);
    }

    /// A small arrow on each free square along a straight way.
    fn trail(&mut self, from: Square, to: Square, colour: Rgb) {
        // The single diagonal arrows are emoji in some terminals.
        const SIGNS: [[&str; 3]; 3] = [["⇖", "↑", "⇗"], ["←", "", "→"], ["⇙", "↓", "⇘"]];
        let ((from_x, from_y), (to_x, to_y)) = (self.place(from), self.place(to));
        let heading = |to: usize, from: usize| (to.cmp(&from) as isize + 1) as usize;
        let sign = SIGNS[heading(to_y, from_y)][heading(to_x, from_x)];
        let taken = self.diagram.position.board().occupied();
        for square in shakmaty::attacks::between(from, to).without(taken) {
            if self.diagram.moves_to(square).is_none() {
                self.canvas.write(self.grid.middle(self.place(square), 1), sign, colour);
            }
        }
    }
}
