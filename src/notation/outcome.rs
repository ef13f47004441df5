//! How a game ended: `1-0`, `0-1`, `1/2-1/2` or `*`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::{all_consuming, not, opt, value};
use nom::sequence::terminated;

use super::Parsed;
use super::lex::{dash, word_end};
use crate::chess::{Color, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Outcome {
    Win(Color),
    Draw,
    Unknown,
}

impl Outcome {
    /// The value of a Result tag.
    #[inline]
    pub fn parse(text: &str) -> Option<Outcome> {
        all_consuming(outcome).parse(text.trim().as_bytes()).ok().map(|(_, outcome)| outcome)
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

    pub fn as_str(self) -> &'static str {
        match self {
            Outcome::Win(winner) => winner.fold_wb("1-0", "0-1"),
            Outcome::Draw => "1/2-1/2",
            Outcome::Unknown => "*",
        }
    }
}

#[inline]
pub(crate) fn outcome(input: &[u8]) -> Parsed<'_, Outcome> {
    match input {
        [b'*', rest @ ..] => Ok((rest, Outcome::Unknown)),
        [b'1', b'-', b'0', rest @ ..] if ends(rest) => Ok((rest, Outcome::Win(Color::White))),
        [b'0', b'-', b'1', rest @ ..] if ends(rest) => Ok((rest, Outcome::Win(Color::Black))),
        [b'1', b'/', b'2', b'-', b'1', b'/', b'2', rest @ ..] => Ok((rest, Outcome::Draw)),
        _ => typeset(input),
    }
}

fn ends(rest: &[u8]) -> bool {
    (word_end, not(dash)).parse(rest).is_ok()
}

/// The forms of books, web pages and scoresheets: `1–0`, `1:0`, `1 - 0`, `½-½`, `1/2`.
fn typeset(input: &[u8]) -> Parsed<'_, Outcome> {
    let space = || opt(tag(" "));
    let to = || (space(), alt((dash, value((), tag(":")))), space());
    let half = || alt((tag("1/2"), tag("½")));
    let forms = alt((
        value(Outcome::Win(Color::White), (tag("1"), to(), tag("0"))),
        value(Outcome::Win(Color::Black), (tag("0"), to(), tag("1"))),
        value(Outcome::Draw, (half(), opt((to(), half())))),
        value(Outcome::Draw, (tag("0.5"), to(), tag("0.5"))),
    ));
    terminated(forms, (word_end, not(dash))).parse(input)
}
