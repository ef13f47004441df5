//! A row of men, to adorn a title.

use super::canvas::{Canvas, CellGrid};
use super::sprite::Sprites;
use super::{Drawing, Surface};
use crate::chess::{Color, Role};
use crate::draw::{Look, Pieces};

/// As large as fits, or empty.
pub fn frieze(look: Look, surface: Surface) -> Drawing {
    const MEN: [Role; 6] =
        [Role::Rook, Role::Queen, Role::Knight, Role::King, Role::Pawn, Role::Bishop];
    let fits = |&side: &usize| MEN.len() * side < surface.columns && side <= 2 * surface.rows;
    let is_wanted = surface.has_colour() && look.pieces == Pieces::Unicode;
    let side = [16, 14, 12, 10].into_iter().find(fits).filter(|_| is_wanted);
    let Some((side, sprites)) = side.zip(side.and_then(Sprites::fitting)) else {
        return Drawing::default();
    };
    let grid = CellGrid { left: 0, top: 0, square: (side, side) };
    let mut canvas = Canvas::new(MEN.len() * side, side);
    for (column, role) in MEN.into_iter().enumerate() {
        let (corner, is_dark) = (grid.corner((column, 0)), column % 2 == 0);
        canvas.fill(corner, grid.square, look.theme.on_screen()[usize::from(is_dark)]);
        sprites.draw(&mut canvas, corner, role.of(Color::from_white(is_dark)));
    }
    Drawing::of(&canvas.to_text(surface))
}
