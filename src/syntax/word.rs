//! The words of the language: names, keywords, numbers, operators and bare arguments.

use nom::Parser;
use nom::bytes::complete::{tag, take_while};
use nom::character::complete::{char, digit1, satisfy};
use nom::combinator::{opt, recognize, verify};

use super::ast::Operator;
use super::grammar::{NO, Parsed, Stop};
pub(super) use crate::notation::is_space;

/// The words that start a statement of their own, or stand inside an expression.
pub const KEYWORDS: [&str; 22] = [
    "let", "if", "else", "while", "for", "def", "aside", "break", "continue", "return", "assert",
    "quiz", "and", "or", "not", "ever", "in", "contains", "like", "true", "false", "none",
];

/// The stages that take expressions, not arguments.
pub const KEYWORD_STAGES: [&str; 5] = ["where", "map", "tally", "sort", "unique"];

pub fn is_keyword(name: &str) -> bool {
    KEYWORDS.iter().any(|keyword| name.eq_ignore_ascii_case(keyword))
}

pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

pub(super) fn is_line_end(c: char) -> bool {
    matches!(c, '\n' | '\r')
}

pub(super) fn name(input: &str) -> Parsed<'_, &str> {
    recognize((satisfy(|c| c.is_alphabetic() || c == '_'), take_while(is_name_char))).parse(input)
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
pub(super) fn keyword<'a>(wanted: &str) -> impl Parser<&'a str, Output = &'a str, Error = Stop> {
    verify(name, move |name: &str| name.eq_ignore_ascii_case(wanted))
}

pub(super) fn number(input: &str) -> Parsed<'_, &str> {
    recognize((digit1, opt((char('.'), digit1)))).parse(input)
}

pub(super) fn operator(input: &str) -> Parsed<'_, Operator> {
    let read = |&(operator, sign, _): &(Operator, &str, _)| {
        let is_word = sign.starts_with(char::is_alphabetic);
        let read = if is_word { keyword(sign).parse(input) } else { tag(sign).parse(input) };
        Some((read.ok()?.0, operator))
    };
    if input.starts_with(|c| is_line_end(c) || ";,)]{}|".contains(c)) {
        return Err(NO);
    }
    let initial = input.bytes().next().map(|byte| byte.to_ascii_lowercase());
    Operator::TABLE
        .iter()
        .filter(|(_, sign, _)| sign.bytes().next() == initial)
        .find_map(read)
        .ok_or(NO)
}

/// A bare argument: everything up to a space, a closing bracket, a separator or a comparison.
pub(super) fn bare(input: &str) -> Parsed<'_, &str> {
    let ends = |&(at, c): &(usize, char)| {
        is_space(c)
            || "|,;()]{}<>\"".contains(c)
            || "=!".contains(c) && input[at + 1..].starts_with('=')
    };
    match input.char_indices().find(ends).map_or(input.len(), |(at, _)| at) {
        0 => Err(NO),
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
