//! The English names of colours and men, both ways.

use super::{Color, Piece, Role};

/// `white`, as a value.
pub fn colour(colour: Color) -> &'static str {
    colour.fold_wb("white", "black")
}

/// `White`, as a player.
pub fn player(colour: Color) -> &'static str {
    colour.fold_wb("White", "Black")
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
