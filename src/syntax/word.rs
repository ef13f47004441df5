//! The words of the language: names, keywords, numbers, operators and bare arguments.

use nom::Parser;
use nom::bytes::complete::take_while;
use nom::character::complete::{char, digit1, satisfy, space1};
use nom::combinator::{not, opt, recognize, value, verify};

use super::ast::Operator;
pub use crate::notation::is_space;

/// A word is either there or not, so there is nothing for an error to say.
pub(super) type Lexed<'a, T> = nom::IResult<&'a str, T, ()>;

const ABSENT: nom::Err<()> = nom::Err::Error(());

/// The control forms, operators and constants, whose names no function can take.
pub const KEYWORDS: [&str; 18] = [
    "let", "if", "else", "while", "for", "def", "break", "continue", "return", "and", "or", "not",
    "in", "contains", "like", "true", "false", "none",
];

/// These start a statement of their own, unless a function has the name.
pub const SOFT_KEYWORDS: [&str; 5] = ["aside", "assert", "quiz", "try", "test"];

pub fn is_keyword(name: &str) -> bool {
    is_among(name, &KEYWORDS)
}

pub fn is_among(name: &str, words: &[&str]) -> bool {
    words.iter().any(|word| name.eq_ignore_ascii_case(word))
}

pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

pub fn name(input: &str) -> Lexed<'_, &str> {
    recognize((satisfy(|c| c.is_alphabetic() || c == '_'), take_while(is_name_char))).parse(input)
}

pub fn is_name(text: &str) -> bool {
    name(text).is_ok_and(|(rest, _)| rest.is_empty())
}

/// What follows the first character, and that character.
pub(super) fn first_char(input: &str) -> (&str, &str) {
    let (first, rest) = input.split_at(input.ceil_char_boundary(1));
    (rest, first)
}

/// The characters of faulty text with their offsets, less those that seem to be in quotes or
/// comments. Both end with their line, since the fault may be a missing quote.
pub(super) fn signs(input: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut in_quotes, mut in_comment, mut before) = (false, false, ' ');
    input.char_indices().filter(move |&(_, c)| {
        in_quotes = (in_quotes != (c == '"' && before != '\\')) && !is_line_end(c);
        in_comment = (in_comment || c == '#' && is_space(before) && !in_quotes) && !is_line_end(c);
        before = c;
        !in_quotes && !in_comment
    })
}

/// A whole name that is this keyword, in any letter case.
pub(super) fn keyword<'a>(wanted: &str) -> impl Parser<&'a str, Output = &'a str, Error = ()> {
    verify(name, move |name: &str| name.eq_ignore_ascii_case(wanted))
}

pub(super) fn number(input: &str) -> Lexed<'_, &str> {
    recognize((digit1, opt((char('.'), digit1)))).parse(input)
}

/// Such as `1972-07-11`.
pub(super) fn dashed_date(input: &str) -> Option<&str> {
    let digits = |length| verify(digit1::<_, ()>, move |digits: &str| digits.len() == length);
    let mut date = recognize((digits(4), char('-'), digits(2), char('-'), digits(2)));
    date.parse(input).ok().map(|(_, date)| date)
}

/// Asked after every operand, so the first byte picks the few that it could be.
pub fn operator(input: &str) -> Lexed<'_, Operator> {
    use Operator::*;
    let candidates: &[Operator] = match input.bytes().next().ok_or(ABSENT)?.to_ascii_lowercase() {
        b'o' => &[Or],
        b'a' => &[And],
        b'i' => &[In],
        b'c' => &[Contains],
        b'l' => &[Like],
        b'n' => return value(NotIn, (keyword("not"), space1, keyword("in"))).parse(input),
        b'&' => return value(Intersect, (char('&'), not(char('&')))).parse(input),
        b'=' | b'!' | b'<' | b'>' => &[Equal, Unequal, AtMost, AtLeast, Less, Greater],
        b'?' | b'.' | b'^' | b'%' => &[Coalesce, Range, Power, Modulo],
        b'+' | b'-' | b'*' | b'/' => &[Plus, Minus, Times, FloorOver, Over],
        _ => return Err(ABSENT),
    };
    let read = |&operator: &Operator| {
        let (head, rest) = input.split_at_checked(operator.sign().len())?;
        let is_whole = || !head.starts_with(char::is_alphabetic) || !rest.starts_with(is_name_char);
        (head.eq_ignore_ascii_case(operator.sign()) && is_whole()).then_some((rest, operator))
    };
    candidates.iter().find_map(read).ok_or(ABSENT)
}

pub fn ends_bare(c: char) -> bool {
    matches!(c, '|' | ',' | ';' | '(' | ')' | ']' | '{' | '}' | '<' | '>' | '"') || is_space(c)
}

/// A bare argument: everything up to a space, a closing bracket, a separator or a comparison.
pub(super) fn bare(input: &str) -> Lexed<'_, &str> {
    let ends = |&(at, c): &(usize, char)| {
        ends_bare(c) || "=!".contains(c) && input[at + 1..].starts_with('=')
    };
    match input.char_indices().find(ends).map_or(input.len(), |(at, _)| at) {
        0 => Err(ABSENT),
        end => Ok((&input[end..], &input[..end])),
    }
}

/// What an error should show of the text at `input`: a word, a sign, or nothing at a line's end.
pub(super) fn glimpse(input: &str) -> &str {
    match bare(input) {
        Ok((_, word)) => word,
        Err(_) if input.starts_with(is_line_end) => &input[..0],
        Err(_) => first_char(input).1,
    }
}

/// The marks that close the text which this mark opens, and whether `$` and `\` work in it.
pub fn quote(opening: char) -> Option<(&'static [char], bool)> {
    match opening {
        '"' => Some((&['"'], true)),
        '\'' => Some((&['\''], false)),
        '“' | '”' | '„' => Some((&['”', '“'], true)),
        '‘' | '’' => Some((&['’'], false)),
        _ => None,
    }
}
