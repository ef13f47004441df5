//! Finding a FEN in a line, and cutting it into its fields by their shapes alone.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::take_while;
use nom::combinator::{cond, rest, success, verify};
use nom::sequence::preceded;

use crate::base::Span;
use crate::notation::lex::{is_dash, is_space};
use crate::notation::move_like::has_moves;
use crate::notation::moves::parse_square;

/// A field that was left out is empty.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Fields<'a> {
    pub men: &'a str,
    pub turn: &'a str,
    pub rights: &'a str,
    pub passed: &'a str,
    pub quiet_plies: &'a str,
    pub move_number: &'a str,
    /// The text after the last field.
    pub rest: &'a str,
}

pub(super) type Parsed<'a, T> = nom::IResult<&'a str, T, ()>;

impl<'a> Fields<'a> {
    /// The fields that `text` starts with.
    pub fn of(text: &'a str) -> Fields<'a> {
        fields(text).map_or(Fields { rest: text, ..Fields::default() }, |(_, fields)| fields)
    }
}

/// The men, and then, if the turn follows, whichever of the other fields do.
fn fields(input: &str) -> Parsed<'_, Fields<'_>> {
    let optional = |fits| alt((field(fits), success("")));
    let (input, (men, turn)) = (word, optional(is_turn)).parse(input)?;
    let others = [is_rights, is_passed, is_counter, is_counter].map(optional);
    let (input, (others, rest)) =
        (cond(!turn.is_empty(), <(_, _, _, _)>::from(others)), rest).parse(input)?;
    let (rights, passed, quiet_plies, move_number) = others.unwrap_or_default();
    Ok((input, Fields { men, turn, rights, passed, quiet_plies, move_number, rest }))
}

fn field<'a>(fits: fn(&str) -> bool) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    verify(word, move |word: &str| !word.is_empty() && fits(word))
}

/// The next word on this line, if any. Web addresses have `_` for a space.
fn word(input: &str) -> Parsed<'_, &str> {
    let gap = take_while(|c| c == '_' || is_space(c) && c != '\n' && c != '\r');
    preceded(gap, take_while(|c: char| c.is_alphanumeric() || c == '/' || is_dash(c))).parse(input)
}

fn is_turn(field: &str) -> bool {
    matches!(field, "w" | "b" | "W" | "B")
}

pub(super) fn is_rights(field: &str) -> bool {
    field.chars().all(is_dash)
        || field.len() <= 4 && field.chars().all(|c| "KQkqABCDEFGHabcdefgh".contains(c))
}

fn is_passed(field: &str) -> bool {
    field.chars().all(is_dash) || parse_square(field).is_some() && field.ends_with(['3', '6'])
}

fn is_counter(field: &str) -> bool {
    field.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_man_or_gap(byte: &u8) -> bool {
    b"12345678KQRBNPkqrbnp".contains(byte)
}

/// Whether a word is meant as the men of a FEN, even if some ranks or letters are wrong.
fn is_placement(word: &[u8]) -> bool {
    let slashes = word.iter().filter(|&&byte| byte == b'/').count();
    let sound = word.iter().copied().filter(is_man_or_gap).count();
    let strays = word.len() - slashes - sound;
    slashes >= 5 && word[0] != b'/' && (strays <= 2 || slashes == 7 && strays < sound)
}

/// The offset of a FEN in a line, which may have a label or a web address before it.
pub fn find(line: &[u8]) -> Option<usize> {
    let words = line.split(|&byte| !byte.is_ascii_alphanumeric() && byte != b'/');
    let men = words.map(without_folders).find(|word| is_placement(word))?;
    Some(Span::of(men, line).range().start)
}

/// The last eight parts of `org/analysis/4k3/…`.
fn without_folders(word: &[u8]) -> &[u8] {
    let first_rank = word.rsplit(|&byte| byte == b'/').nth(7).unwrap_or(word);
    let (folders, men) = word.split_at(Span::of(first_rank, word).range().start);
    if folders.iter().all(|byte| *byte == b'/' || is_man_or_gap(byte)) { word } else { men }
}

/// The length of the FEN that `text` starts with, if it starts with one.
pub fn length(text: &str) -> Option<usize> {
    let starts = text.starts_with(char::is_alphanumeric)
        && word(text).is_ok_and(|(_, men)| is_placement(men.as_bytes()));
    starts.then(|| text.len() - Fields::of(text).rest.len())
}

/// Whether a line is a piece of a FEN: a few of its ranks, most of them parted in another way, or
/// the fields that follow them.
pub fn is_fragment(line: &[u8]) -> bool {
    let mut words = line.split(u8::is_ascii_whitespace);
    let ranks = words.next().unwrap_or_default().split(|&byte| byte == b'/');
    let is_rank = |rank: &[u8]| {
        rank == b"8" || rank.iter().all(is_man_or_gap) && rank.iter().any(u8::is_ascii_alphabetic)
    };
    let loose_ranks = line.split(|byte| b"/\\".contains(byte)).map(<[u8]>::trim_ascii);
    ranks.filter(|rank| is_rank(rank)).count() >= 3
        || loose_ranks.filter(|rank| is_rank(rank)).count() >= 6
        || is_tail(line)
}

/// Whether a line goes on from the FEN before it, with its last fields or with moves.
pub fn is_sequel(line: &[u8]) -> bool {
    find(line).is_none() && !line.starts_with(b"#") && (is_tail(line) || has_moves(line))
}

/// Whether a line holds only the end of a FEN, which was wrapped.
fn is_tail(line: &[u8]) -> bool {
    let Ok(line) = str::from_utf8(line) else { return false };
    let mut words = line.split_ascii_whitespace().peekable();
    let has_turn = words.next_if(|word| is_turn(word)).is_some();
    let has_rights = words.next_if(|word| is_rights(word)).is_some();
    let has_passed = words.next_if(|word| is_passed(word)).is_some();
    (has_turn || has_rights && has_passed) && words.all(is_counter)
}
