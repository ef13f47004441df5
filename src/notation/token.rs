//! The tokens of movetext, the same for files and typed lines. Reading one allocates nothing.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::combinator::{value, verify};
use nom::sequence::terminated;

use super::braces::brace_comment;
use super::glyph::{Glyph, glyph};
use super::lex::{self, Parsed, dot, skip_space, word_end};
use super::move_number::{WrittenNumber, dotted_number, move_number};
use super::moves::written_move;
use super::outcome::{Outcome, outcome};
use super::tag::{self as tags, Tag};
use crate::chess::Intent;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Move(Intent),
    Number(WrittenNumber),
    Comment(&'a [u8]),
    Glyph(Glyph),
    /// The bracket that opens a variation.
    Open,
    Close,
    Result(Outcome),
    Tag(Tag<'a>),
    /// Something that says nothing new, such as `e.p.` or `mate`.
    Filler,
}

/// The token at the very start of `input`.
#[inline(always)]
pub(crate) fn token(input: &[u8]) -> Parsed<'_, Token<'_>> {
    let usual = match input {
        [b'0', b'-', b'1', ..] | [b'1', b'-' | b'/', ..] => outcome.map(Token::Result).parse(input),
        [b'1'..=b'9', ..] => dotted_number.map(Token::Number).parse(input),
        [b'{', ..] => return brace_comment.map(Token::Comment).parse(input),
        _ => written_move(input).map(|(rest, intent)| (rest, Token::Move(intent))),
    };
    usual.or_else(|_| rare_token(input))
}

#[inline(never)]
fn rare_token(input: &[u8]) -> Parsed<'_, Token<'_>> {
    match input {
        [b'(', rest @ ..] if !rest.starts_with(b"=)") => Ok((rest, Token::Open)),
        [b')', rest @ ..] => Ok((rest, Token::Close)),
        [b'[', ..] => alt((value(Token::Filler, lex::forum_mark), tags::tag_pair.map(Token::Tag)))
            .parse(input),
        _ => alt((
            outcome.map(Token::Result),
            move_number.map(Token::Number),
            glyph.map(Token::Glyph),
            filler,
        ))
        .parse(input),
    }
}

fn filler(input: &[u8]) -> Parsed<'_, Token<'_>> {
    #[rustfmt::skip]
    const WORDS: [&str; 15] = [
        "ep", "ch", "check", "mate", "checkmate", "stalemate", "white", "black",
        "resigns", "resigned", "wins", "won", "draw", "drawn", "agreed",
    ];
    let is_known =
        |word: &[u8]| WORDS.iter().any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
    let word =
        verify(terminated(take_while1(|byte: u8| byte.is_ascii_alphabetic()), word_end), is_known);
    let marks = alt((tag("e.p"), tag("+"), tag("#"), tag("†"), tag("‡"), tag(","), tag("|")));
    value(Token::Filler, alt((value((), marks), value((), word), value((), dot)))).parse(input)
}

/// Whether a move number and a move stand here.
pub(crate) fn is_numbered_move(input: &[u8]) -> bool {
    move_number(skip_space(input)).is_ok_and(|(rest, _)| written_move(skip_space(rest)).is_ok())
}

/// A comment that runs from `;` to the end of the line.
pub(crate) fn line_comment(input: &[u8]) -> (&[u8], &[u8]) {
    let (line, rest) = lex::line(input);
    (rest, &line[1..])
}
