//! How a game ended: `1-0`, `0-1`, `1/2-1/2` or `*`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, tag_no_case};
use nom::character::complete::space1;
use nom::combinator::{all_consuming, map_opt, not, opt, value};
use nom::sequence::{separated_pair, terminated};

use super::lex::{Parsed, dash, skip_space, word_end};
use crate::chess::{Color, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Color),
    Draw,
    /// Also a score that is neither a win nor a draw, such as `0-0` or `0-1/2`.
    Unknown,
}

impl Outcome {
    /// The value of a Result tag.
    #[inline]
    pub fn parse(text: &str) -> Option<Outcome> {
        match text {
            "1-0" => Some(Outcome::Win(Color::White)),
            "0-1" => Some(Outcome::Win(Color::Black)),
            "1/2-1/2" => Some(Outcome::Draw),
            _ => Outcome::parse_unusual(text),
        }
    }

    fn parse_unusual(text: &str) -> Option<Outcome> {
        let draw = alt(["draw", "remis", "=", "0,5:0,5", "0,5-0,5"].map(tag_no_case));
        let forms =
            alt((outcome, value(Outcome::Unknown, double_forfeit), value(Outcome::Draw, draw)));
        let bare = text.trim().trim_start_matches('(').trim_end_matches(')');
        all_consuming(forms).parse(bare.as_bytes()).ok().map(|(_, outcome)| outcome)
    }

    /// Whether this result, written after the moves, takes the place of the Result tag's.
    pub fn overrules(self, tag: Option<&str>) -> bool {
        let is_decided = |outcome| outcome != Outcome::Unknown;
        tag.is_none_or(|tag| is_decided(self) && !Outcome::parse(tag).is_some_and(is_decided))
    }

    /// What the board itself says.
    pub fn of(position: &Position) -> Outcome {
        if position.is_checkmate() {
            Outcome::Win(!position.turn())
        } else if position.is_stalemate() {
            Outcome::Draw
        } else {
            Outcome::Unknown
        }
    }

    pub const fn as_str(self) -> &'static str {
        match self {
            Outcome::Win(Color::White) => "1-0",
            Outcome::Win(Color::Black) => "0-1",
            Outcome::Draw => "1/2-1/2",
            Outcome::Unknown => "*",
        }
    }
}

/// A result that PGN has no form for: a forfeit, or points that do not add up to one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct OddResult {
    /// White's, then Black's.
    pub half_points: [u32; 2],
    pub is_forfeit: bool,
}

impl OddResult {
    /// As pairing programs and arbiters write it.
    pub fn parse(text: &str) -> Option<OddResult> {
        if matches!(text, "1-0" | "0-1" | "1/2-1/2" | "*") {
            return None;
        }
        let text = text.to_lowercase().replace([' ', '(', ')'], "").replace("forfeit", "ff");
        let (half_points, is_forfeit) = match &*text.replace('½', "1/2").replace([':', '–'], "-")
        {
            "+/-" | "+-" | "+--" | "1-0ff" | "1f-0f" => ([2, 0], true),
            "-/+" | "-+" | "--+" | "0-1ff" | "0f-1f" => ([0, 2], true),
            "-/-" | "--" | "---" | "0-0" | "0-0ff" | "0f-0f" => ([0, 0], true),
            "1/2-0" | "0.5-0" => ([1, 0], false),
            "0-1/2" | "0-0.5" => ([0, 1], false),
            _ => return None,
        };
        Some(OddResult { half_points, is_forfeit })
    }
}

#[inline]
pub(crate) fn outcome(input: &[u8]) -> Parsed<'_, Outcome> {
    match input {
        [b'*', rest @ ..] => Ok((rest, Outcome::Unknown)),
        [b'1', b'-', b'0', rest @ ..] if score_end(rest).is_ok() => {
            Ok((rest, Outcome::Win(Color::White)))
        }
        [b'0', b'-', b'1', rest @ ..] if score_end(rest).is_ok() => {
            Ok((rest, Outcome::Win(Color::Black)))
        }
        [b'1', b'/', b'2', b'-', b'1', b'/', b'2', rest @ ..] => Ok((rest, Outcome::Draw)),
        _ => typeset(input),
    }
}

/// Succeeds where a score cannot go on.
fn score_end(input: &[u8]) -> Parsed<'_, ()> {
    value((), (word_end, not(dash), not(tag("/2")))).parse(input)
}

/// What stands between the two players' points.
fn versus(input: &[u8]) -> Parsed<'_, ()> {
    let space = || opt(tag(" "));
    value((), (space(), alt((dash, value((), tag(":")))), space())).parse(input)
}

/// The forms of books, web pages and scoresheets: `1–0`, `1:0`, `1 - 0`, `½-½`, `1/2`, `0-½`.
fn typeset(input: &[u8]) -> Parsed<'_, Outcome> {
    let half = || alt((tag("1/2"), tag("½")));
    let halves = || alt((value(1, half()), value(2, tag("1")), value(0, tag("0"))));
    let score = map_opt(separated_pair(halves(), versus, halves()), |score| match score {
        (2, 0) => Some(Outcome::Win(Color::White)),
        (0, 2) => Some(Outcome::Win(Color::Black)),
        (1, 1) => Some(Outcome::Draw),
        (0, 0) => None,
        _ => Some(Outcome::Unknown),
    });
    let draw = alt((half(), terminated(tag("0.5"), (versus, tag("0.5")))));
    terminated(alt((score, value(Outcome::Draw, draw))), score_end).parse(input)
}

/// `Black resigns`, `White wins` or `Draw agreed`, as the last words of a game.
pub(super) fn in_words(input: &[u8]) -> Option<Outcome> {
    let side = |name, colour| value(colour, (tag_no_case(name), space1));
    let side = alt((side("white", Color::White), side("black", Color::Black)));
    let wins = value(true, alt((tag_no_case("wins"), tag_no_case("won"))));
    let loses = value(false, alt((tag_no_case("resigns"), tag_no_case("resigned"))));
    let win = (side, alt((wins, loses))).map(|(side, wins)| Outcome::Win(side ^ !wins));
    let draw = (tag_no_case("draw"), opt(tag_no_case("n")), opt(tag_no_case(" agreed")));
    let words: Parsed<_> =
        terminated(alt((win, value(Outcome::Draw, draw))), opt(tag("."))).parse(input);
    words.ok().filter(|(rest, _)| skip_space(rest).is_empty()).map(|(_, outcome)| outcome)
}

/// `0-0`. Among moves it is castling, unless the Result tag says the same.
pub(super) fn double_forfeit(input: &[u8]) -> Parsed<'_, ()> {
    value((), (tag("0"), versus, tag("0"), score_end)).parse(input)
}
