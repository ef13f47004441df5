//! Annotation glyphs, by number (`$14`) or by sign (`!?`, `+=`, `⩲`).

use std::borrow::Cow;
use std::fmt;
use std::ops::RangeInclusive;

use nom::Parser;
use nom::character::complete::u8 as byte;

use super::lex::{NO, Parsed, character, is_dash, word_end};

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

/// Signs that books use for glyphs which have none of their own above.
const SHARED_SIGNS: [(RangeInclusive<u8>, &str); 18] = [
    (8..=8, "□"),
    (9..=9, "??"),
    (11..=12, "="),
    (20..=20, "+-"),
    (21..=21, "-+"),
    (23..=23, "⨀"),
    (24..=29, "○"),
    (30..=35, "⟳"),
    (37..=39, "↑"),
    (41..=41, "→"),
    (45..=47, "=/∞"),
    (130..=135, "⇆"),
    (136..=139, "⊕"),
    (141..=141, "∇"),
    (142..=142, "⌓"),
    (143..=143, "≤"),
    (144..=144, "="),
    (145..=145, "RR"),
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

    /// `?` or `??`.
    pub fn is_bad(self) -> bool {
        matches!(self.0, 2 | 4)
    }

    /// `!`, `?` and their pairs, which are written onto the move.
    pub fn judges_move(self) -> bool {
        (1..=6).contains(&self.0)
    }

    /// The sign that is read as just this glyph, if there is one.
    pub fn sign(self) -> Option<&'static str> {
        SIGNS.iter().find(|(number, _)| *number == self.0)?.1.split(' ').next()
    }

    /// `∆`, "with the idea", and its kin.
    pub fn precedes_move(self) -> bool {
        (140..=145).contains(&self.0)
    }

    /// As ChessBase, Scid and ChessPad number it.
    pub fn asks_for_diagram(self) -> bool {
        matches!(self.0, 201 | 220 | 221)
    }

    /// As a book prints it: a sign, which may serve several glyphs, or else words, or its number.
    pub fn printed(self) -> Cow<'static, str> {
        let shared = SHARED_SIGNS.iter().find(|(numbers, _)| numbers.contains(&self.0));
        match self.sign().or(shared.map(|(_, sign)| *sign)) {
            Some(sign) => sign.into(),
            None => self.in_words().unwrap_or_else(|| self.to_string()).into(),
        }
    }

    /// These glyphs come in pairs, White's and then Black's, and each subject has several degrees.
    fn in_words(self) -> Option<String> {
        const LEAD: &[&str] = &["slightly better", "better", "far better"];
        const WORTH: &[&str] = &["poor", "good"];
        const GRADE: &[&str] = &["very poor", "poor", "good", "very good"];
        const SUBJECTS: [(u8, &[&str], &str); 16] = [
            (42, &["too little"], "compensation"),
            (48, LEAD, "centre"),
            (54, LEAD, "kingside"),
            (60, LEAD, "queenside"),
            (66, &["weak", "safe"], "back rank"),
            (70, &["exposed", "safe"], "king"),
            (74, &["badly placed", "well placed"], "king"),
            (78, GRADE, "pawns"),
            (86, WORTH, "knight"),
            (90, WORTH, "bishop"),
            (94, WORTH, "rook"),
            (98, WORTH, "queen"),
            (102, WORTH, "coordination"),
            (106, GRADE, "opening"),
            (114, GRADE, "middlegame"),
            (122, GRADE, "ending"),
        ];
        let (first, degrees, subject) = SUBJECTS.iter().rfind(|(first, ..)| *first <= self.0)?;
        let degree = degrees.get(usize::from(self.0 - first) / 2)?;
        let side = if self.0.is_multiple_of(2) { "White" } else { "Black" };
        Some(format!("({side}: {degree} {subject})"))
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
        [b'a'..=b'z', ..] | [b'A'..=b'Z', b'a'..=b'z', ..] => Err(NO),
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
