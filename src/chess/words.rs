//! The English names of colours and men, both ways.

use super::{Color, Piece, Role, Square};

/// `white`, as a value.
pub fn colour(colour: Color) -> &'static str {
    colour.fold_wb("white", "black")
}

/// `White`, as a player.
pub fn player(colour: Color) -> &'static str {
    colour.fold_wb("White", "Black")
}

#[inline]
pub fn square(square: Square) -> &'static str {
    const NAMES: &str = "\
        a1b1c1d1e1f1g1h1a2b2c2d2e2f2g2h2a3b3c3d3e3f3g3h3a4b4c4d4e4f4g4h4\
        a5b5c5d5e5f5g5h5a6b6c6d6e6f6g6h6a7b7c7d7e7f7g7h7a8b8c8d8e8f8g8h8";
    &NAMES[2 * square.to_usize()..][..2]
}

/// `P` for a white pawn, and `p` for a black one.
#[inline]
pub fn letter(man: Piece) -> &'static str {
    &man.color.fold_wb("PNBRQK", "pnbrqk")[man.role as usize - 1..][..1]
}

pub fn role(role: Role) -> &'static str {
    ["pawn", "knight", "bishop", "rook", "queen", "king"][role as usize - 1]
}

pub fn parse_colour(word: &str) -> Option<Color> {
    Color::ALL.into_iter().find(|&c| word.eq_ignore_ascii_case(colour(c)))
}

/// A role by its name, singular or plural.
pub fn parse_role(word: &str) -> Option<Role> {
    let word = word.strip_suffix('s').unwrap_or(word);
    Role::ALL.into_iter().find(|&r| word.eq_ignore_ascii_case(role(r)))
}

/// A man by its letter (`P` is white, `p` black) or its figurine.
pub fn parse_man(letter: char) -> Option<Piece> {
    let men = Color::ALL.map(|colour| Role::ALL.map(|role| role.of(colour)));
    let by_figurine = || men.into_iter().flatten().find(|man| man.unicode_char() == letter);
    Piece::from_char(letter).or_else(by_figurine)
}
