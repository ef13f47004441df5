//! Move numbers: `12.`, `12...`, `12. …`, `12)` and a bare `12`.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::{opt, peek, value};
use nom::multi::fold_many1;
use nom::sequence::preceded;

use super::letters::Letters;
use super::lex::{NO, Parsed, dot, skip_space};
use super::moves::written_move;
use crate::chess::{Color, Position};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct WrittenNumber {
    pub value: u32,
    /// White after one dot, and Black after more.
    pub side: Option<Color>,
}

impl WrittenNumber {
    /// The number that the next move should have.
    pub fn due(position: &Position) -> WrittenNumber {
        WrittenNumber { value: position.move_number, side: Some(position.turn()) }
    }

    /// Whether a game may begin with it.
    pub fn is_first(self) -> bool {
        self.value == 1 && self.side != Some(Color::Black)
    }

    /// Its place among the half-moves.
    pub fn ply(self) -> i64 {
        2 * i64::from(self.value) + i64::from(self.side == Some(Color::Black))
    }
}

pub(super) fn move_number(input: &[u8]) -> Parsed<'_, WrittenNumber> {
    alt((dotted_number, bare_number)).parse(input)
}

#[inline]
pub(super) fn dotted_number(input: &[u8]) -> Parsed<'_, WrittenNumber> {
    let (rest, value) = digits(input)?;
    let (rest, dots) = match rest {
        [b'.', b'A'..=b'z', ..] | [b'.', b' ', b'A'..=b'z', ..] => (&rest[1..], 1),
        _ => fold_many1(preceded(opt(tag(" ")), dot), || 0, |sum, dots| sum + dots).parse(rest)?,
    };
    Ok((rest, WrittenNumber { value, side: Some(Color::from_white(dots == 1)) }))
}

/// A number without a dot must be followed by a move, or it might be a move itself.
fn bare_number(input: &[u8]) -> Parsed<'_, WrittenNumber> {
    let (rest, (number, ..)) = (digits, opt(tag(":")), opt(tag(")"))).parse(input)?;
    let (rest, _) = opt(alt((tag("|"), tag(",")))).parse(skip_space(rest))?;
    let foreign = |input| Letters::ANY.read_move(input).ok_or(NO);
    let number = WrittenNumber { value: number, side: None };
    value(number, peek(alt((written_move, foreign)))).parse(skip_space(rest))
}

/// A number too large to hold is as wrong as the largest.
#[inline]
fn digits(input: &[u8]) -> Parsed<'_, u32> {
    let (digits, rest) = input.split_at(input.iter().take_while(|b| b.is_ascii_digit()).count());
    let append =
        |sum: u32, digit: &u8| sum.saturating_mul(10).saturating_add((digit - b'0').into());
    if digits.is_empty() { Err(NO) } else { Ok((rest, digits.iter().fold(0, append))) }
}
