//! Annotation glyphs, by number (`$14`) or by sign (`!?`, `+=`, `⩲`).

use std::fmt;

use nom::Parser;
use nom::character::complete::u8 as byte;

use super::lex::{character, is_dash, word_end};
use super::{NO, Parsed};

/// A numeric annotation glyph of the PGN standard.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Glyph(pub u8);

/// The signs of each glyph. The first is the one shown.
const SIGNS: [(u8, &str); 23] = [
    (1, "!"),
    (2, "?"),
    (3, "!! ‼"),
    (4, "?? ⁇"),
    (5, "!? ⁉"),
    (6, "?! ⁈"),
    (7, "□"),
    (10, "= (=)"),
    (13, "∞ ~"),
    (14, "⩲ += +/="),
    (15, "⩱ =+ =/+"),
    (16, "± +/-"),
    (17, "∓ -/+"),
    (18, "+- +--"),
    (19, "-+ --+"),
    (22, "⨀ ⊙"),
    (32, "⟳"),
    (36, "↑"),
    (40, "→"),
    (44, "=/∞ =∞"),
    (132, "⇆"),
    (140, "∆ Δ"),
    (146, "N TN"),
];

impl Glyph {
    /// The glyph that all of `text` spells.
    pub fn parse(text: &str) -> Option<Glyph> {
        glyph(text.trim().as_bytes()).ok().filter(|(rest, _)| rest.is_empty()).map(|found| found.1)
    }

    /// Whether both are verdicts on the move, or both on the position, so that only one can hold.
    pub fn excludes(self, other: Glyph) -> bool {
        let classes = [1..=6, 10..=21];
        self == other
            || classes.iter().any(|class| class.contains(&self.0) && class.contains(&other.0))
    }

    /// `?`, `??` or `?!`.
    pub fn is_mistake(self) -> bool {
        matches!(self.0, 2 | 4 | 6)
    }

    /// `!`, `?` and their pairs, which are written onto the move.
    pub fn judges_move(self) -> bool {
        (1..=6).contains(&self.0)
    }

    /// The sign that a chess book would print, if there is one.
    pub fn sign(self) -> Option<&'static str> {
        SIGNS.iter().find(|(number, _)| *number == self.0)?.1.split(' ').next()
    }
}

impl fmt::Display for Glyph {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "${}", self.0)
    }
}

pub(super) fn glyph(input: &[u8]) -> Parsed<'_, Glyph> {
    match input {
        [b'$', number @ ..] => byte.map(Glyph).parse(number),
        // A command's name is tried as movetext first, and no sign is a word.
        [b'a'..=b'z', ..] => Err(NO),
        _ => sign(input),
    }
}

/// The longest sign that the input starts with.
fn sign(input: &[u8]) -> Parsed<'_, Glyph> {
    let after = |sign: &str| {
        let rest = sign.chars().try_fold(input, |rest, wanted| {
            let (rest, found) = character(rest).ok()?;
            (found == wanted || wanted == '-' && is_dash(found)).then_some(rest)
        })?;
        // `N f3` is more likely a knight's move than a novelty.
        let may_be_knight = sign == "N"
            && matches!(
                rest,
                [b' ', b'a'..=b'h' | b'x', ..] | [b' ', b'A'..=b'H', b'1'..=b'8', ..]
            );
        (!sign.ends_with('N') || word_end(rest).is_ok() && !may_be_knight).then_some(rest)
    };
    let signs =
        SIGNS.iter().flat_map(|&(number, signs)| signs.split(' ').map(move |sign| (sign, number)));
    // A dash of any kind may stand for a hyphen.
    let signs =
        signs.filter(|(sign, _)| sign.starts_with('-') || sign.as_bytes().first() == input.first());
    let found = signs.filter_map(|(sign, number)| Some((after(sign)?, Glyph(number))));
    found.min_by_key(|(rest, _)| rest.len()).ok_or(NO)
}
