//! Arrows and marked squares, which PGN keeps inside comments: `[%cal Ge2e4]`, `[%csl Rd5]`.

use super::moves::parse_square;
use crate::chess::Square;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Tint {
    #[default]
    Green,
    Red,
    Blue,
    Yellow,
}

impl Tint {
    pub const ALL: [Tint; 4] = [Tint::Green, Tint::Red, Tint::Blue, Tint::Yellow];

    pub fn name(self) -> &'static str {
        ["green", "red", "blue", "yellow"][self as usize]
    }

    pub fn parse(name: &str) -> Option<Tint> {
        Tint::ALL.into_iter().find(|tint| name.eq_ignore_ascii_case(tint.name()))
    }

    fn letter(self) -> char {
        char::from(self.name().as_bytes()[0].to_ascii_uppercase())
    }
}

/// Something drawn on a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Shape {
    Arrow { from: Square, to: Square, tint: Tint },
    Mark { square: Square, tint: Tint },
}

impl Shape {
    /// An arrow, or a mark if it would go nowhere.
    pub fn between(from: Square, to: Square, tint: Tint) -> Shape {
        if from == to { Shape::Mark { square: to, tint } } else { Shape::Arrow { from, to, tint } }
    }

    /// One item of a `%cal` or `%csl` list.
    fn parse(item: &str) -> Option<Shape> {
        let tint = Tint::ALL.into_iter().find(|tint| item.starts_with(tint.letter()));
        let (from, to) = (item.get(1..3)?, item.get(item.len() - 2..)?);
        Some(Shape::between(parse_square(from)?, parse_square(to)?, tint.unwrap_or_default()))
    }
}

/// The commands that draw these shapes.
pub fn write(shapes: &[Shape]) -> String {
    let (mut marks, mut arrows) = (Vec::new(), Vec::new());
    for shape in shapes {
        match shape {
            Shape::Mark { square, tint } => marks.push(format!("{}{square}", tint.letter())),
            Shape::Arrow { from, to, tint } => arrows.push(format!("{}{from}{to}", tint.letter())),
        }
    }
    let lists =
        [("csl", marks), ("cal", arrows)].into_iter().filter(|(_, items)| !items.is_empty());
    lists.map(|(command, items)| format!("[%{command} {}]", items.join(","))).collect()
}

/// Cuts a comment into its words for people, each followed by the `[%command]` for programs.
fn pieces(comment: &str) -> impl Iterator<Item = (&str, &str)> {
    comment.split_inclusive(']').map(|piece| match piece.rsplit_once("[%") {
        Some((words, command)) if command.ends_with(']') => (words, command.trim_end_matches(']')),
        _ => (piece, ""),
    })
}

/// The shapes that a comment draws.
pub fn all(comment: &str) -> impl Iterator<Item = Shape> {
    let lists =
        pieces(comment).filter_map(|(_, c)| c.strip_prefix("cal").or(c.strip_prefix("csl")));
    lists.flat_map(|list| list.split(',')).filter_map(|item| Shape::parse(item.trim()))
}

/// A comment without its shapes, clock times and other commands.
pub fn words(comment: &str) -> String {
    let words: String = pieces(comment).map(|(words, _)| words).collect();
    words.split_whitespace().collect::<Vec<_>>().join(" ")
}
