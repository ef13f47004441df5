//! The tokens of movetext, the same for files and typed lines. Reading one allocates nothing.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{tag, take_while1};
use nom::combinator::{opt, peek, value, verify};
use nom::multi::fold_many0;
use nom::sequence::{preceded, terminated};

use super::glyph::glyph;
use super::lex::find_any;
use super::lex::{self, dot, skip_space, word_end};
use super::moves::written_move;
use super::outcome::outcome;
use super::tag::{self as tags, Tag};
use super::{Glyph, NO, Outcome, Parsed};
use crate::chess::Intent;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Token<'a> {
    Move(Intent),
    /// A move number. Only `1.` means anything: that a game begins.
    Number {
        is_first: bool,
    },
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
        [b'1', b'.', b'A'..=b'z', ..] | [b'1', b'.', b' ', b'A'..=b'z', ..] => {
            Ok((&input[2..], Token::Number { is_first: true }))
        }
        [b'1'..=b'9', ..] => plain_number(input),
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
        [b'[', ..] => tags::tag_pair.map(Token::Tag).parse(input),
        _ => {
            alt((outcome.map(Token::Result), number, glyph.map(Token::Glyph), filler)).parse(input)
        }
    }
}

/// `12.` or `12...`, as programs write them.
#[inline(always)]
pub(crate) fn plain_number(input: &[u8]) -> Parsed<'_, Token<'_>> {
    match input {
        [b'1'..=b'9', b'0'..=b'9', b'.', rest @ ..] | [b'2'..=b'9', b'.', rest @ ..] => {
            Ok((rest.strip_prefix(b"..").unwrap_or(rest), Token::Number { is_first: false }))
        }
        [b'1', b'.', b'.', b'.', rest @ ..] => Ok((rest, Token::Number { is_first: false })),
        _ => Err(NO),
    }
}

/// Any move number. One without a dot must be followed by a move, or it might be a move itself.
fn number(input: &[u8]) -> Parsed<'_, Token<'_>> {
    let (rest, digits) = take_while1(|byte: u8| byte.is_ascii_digit()).parse(input)?;
    let spaced_dot = preceded(opt(tag(" ")), dot);
    let (rest, dots) = fold_many0(spaced_dot, || 0, |total, dots| total + dots).parse(rest)?;
    let rest = if dots > 0 { rest } else { rest.strip_prefix(b":").unwrap_or(rest) };
    let beyond = skip_separators(rest.strip_prefix(b")").unwrap_or(rest));
    if dots == 0 {
        peek(written_move).parse(beyond)?;
    }
    Ok((
        if dots == 0 { beyond } else { rest },
        Token::Number { is_first: digits == b"1" && dots <= 1 },
    ))
}

fn skip_separators(input: &[u8]) -> &[u8] {
    let rest = skip_space(input);
    if let [b'|' | b',', rest @ ..] = rest { skip_space(rest) } else { rest }
}

fn filler(input: &[u8]) -> Parsed<'_, Token<'_>> {
    const WORDS: &str = "ep ch check mate checkmate stalemate white black \
                         resigns resigned wins won draw drawn agreed";
    let is_known =
        |word: &[u8]| WORDS.split(' ').any(|known| word.eq_ignore_ascii_case(known.as_bytes()));
    let word =
        terminated(verify(take_while1(|byte: u8| byte.is_ascii_alphabetic()), is_known), word_end);
    let marks = alt((tag("e.p"), tag("+"), tag("#"), tag("†"), tag("‡"), tag(","), tag("|")));
    value(Token::Filler, alt((value((), marks), value((), word), value((), dot)))).parse(input)
}

/// A `{comment}`, without its braces. If the input ends inside it, the error is `Incomplete`.
///
/// A comment may hold anything but `}`. Yet when a `}` has been forgotten, the next comment's
/// would silently close it, so a `{` that follows a move or a tag line is taken as proof of that.
#[inline(always)]
pub(crate) fn brace_comment(input: &[u8]) -> Parsed<'_, &[u8]> {
    // Most are no longer than a clock time and an evaluation.
    let end = match input[1..].first_chunk::<32>().and_then(|head| find_any(head, [b'}', b'{'])) {
        Some(at) if input[at + 1] == b'}' => at + 1,
        _ => closing_brace(input)?,
    };
    Ok((&input[end + 1..], &input[1..end]))
}

#[cold]
#[inline(never)]
fn closing_brace(input: &[u8]) -> Result<usize, nom::Err<()>> {
    // Without a bound, a long run of `{` would be searched again from each of them.
    const MOST_BRACES: usize = 16;
    let mut scanned = 1;
    for _ in 0..MOST_BRACES {
        let unfinished = nom::Err::Incomplete(nom::Needed::Unknown);
        let brace = scanned + find_any(&input[scanned..], [b'}', b'{']).ok_or(unfinished)?;
        if input[brace] == b'}' {
            return Ok(brace);
        }
        if has_run_on(&input[scanned..brace]) {
            return Err(NO);
        }
        scanned = brace + 1;
    }
    Err(NO)
}

#[cold]
fn has_run_on(comment: &[u8]) -> bool {
    let mut words = comment.split(|byte| byte.is_ascii_whitespace() || b".()".contains(byte));
    let last_word = words.rfind(|word| !word.is_empty() && glyph(word).is_err());
    last_word.is_some_and(|word| written_move(word).is_ok())
        || comment
            .split(|byte| b"\n\r".contains(byte))
            .any(|line| tags::is_certain(skip_space(line)))
}

/// Whether a move number and a move stand here.
pub(crate) fn is_numbered_move(input: &[u8]) -> bool {
    number(skip_space(input)).is_ok_and(|(rest, _)| written_move(skip_space(rest)).is_ok())
}

/// A comment that runs from `;` to the end of the line.
pub(crate) fn line_comment(input: &[u8]) -> (&[u8], &[u8]) {
    let (line, rest) = lex::line(input);
    (rest, &line[1..])
}
