//! The smallest pieces of the grammars: spaces, dashes, lines and word ends.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, u8x32};
use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_a, tag, tag_no_case, take_while_m_n};
use nom::character::complete::one_of;
use nom::combinator::{eof, opt, peek, value};
use nom::sequence::{delimited, terminated};

/// A parser only says no. The cause is worked out afterwards, off the fast path.
pub type Parsed<'a, T> = nom::IResult<&'a [u8], T, ()>;

pub const NO: nom::Err<()> = nom::Err::Error(());

/// The offset of the first of `needles`. Unlike `memchr` this is inlined and takes any number of
/// them, which counts when the next one is only a few bytes away.
#[inline(always)]
pub fn find_any<const N: usize>(bytes: &[u8], needles: [u8; N]) -> Option<usize> {
    let (blocks, tail) = bytes.as_chunks::<32>();
    dispatch!(Level::baseline(), simd => {
        for (index, block) in blocks.iter().enumerate() {
            let (block, mut hits) = (u8x32::load_array(simd, *block), 0);
            for needle in needles {
                hits |= block.simd_eq(needle).to_bitmask();
            }
            if hits != 0 {
                return Some(32 * index + hits.trailing_zeros() as usize);
            }
        }
        Some(32 * blocks.len() + tail.iter().position(|byte| needles.contains(byte))?)
    })
}

/// Splits at the first line end, which stays with the second part.
pub fn line(input: &[u8]) -> (&[u8], &[u8]) {
    input.split_at(find_any(input, [b'\n', b'\r']).unwrap_or(input.len()))
}

/// Whether `rest`, a tail of `text`, begins a line.
pub fn starts_line(text: &[u8], rest: &[u8]) -> bool {
    matches!(text[..text.len() - rest.len()].last(), None | Some(b'\n' | b'\r'))
}

/// Whether only spaces stand before `rest`, a tail of `text`, on its line.
pub fn leads_line(text: &[u8], rest: &[u8]) -> bool {
    // No line is indented further, and a whole collection may stand on one.
    const WIDEST: usize = 256;
    let before = &text[..text.len() - rest.len()];
    let line = before[before.len().saturating_sub(WIDEST)..].rsplit(|&byte| is_line_end(byte));
    line.take(1).all(|lead| skip_space(lead).is_empty())
}

#[inline(always)]
pub fn is_line_end(byte: u8) -> bool {
    matches!(byte, b'\n' | b'\r')
}

/// Whether this run of white space holds an empty line.
pub fn has_empty_line(space: &[u8]) -> bool {
    [b'\n', b'\r'].iter().any(|end| space.iter().filter(|&byte| byte == end).nth(1).is_some())
}

/// One character of UTF-8.
#[inline]
pub fn character(input: &[u8]) -> Parsed<'_, char> {
    if let [byte @ ..0x80, rest @ ..] = input {
        return Ok((rest, char::from(*byte)));
    }
    let head = input[..input.len().min(4)].utf8_chunks().next().ok_or(NO)?;
    let c = head.valid().chars().next().ok_or(NO)?;
    Ok((&input[c.len_utf8()..], c))
}

/// White space, with the invisible marks that web pages, joined files and DOS leave behind.
pub fn is_space(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{feff}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{1a}')
}

/// Skips [`is_space`], line ends included.
#[inline]
pub fn skip_space(mut input: &[u8]) -> &[u8] {
    loop {
        input = input.trim_ascii_start();
        if input.first().is_some_and(u8::is_ascii_graphic) {
            return input;
        }
        match character(input) {
            Ok((rest, c)) if is_space(c) => input = rest,
            Ok((_, '\0')) if let Ok((rest, ())) = padding(input) => input = rest,
            _ => return input,
        }
    }
}

/// Zeros that end a line or the text, as C programs and disks leave them. Any others are damage.
pub fn padding(input: &[u8]) -> Parsed<'_, ()> {
    value((), (is_a("\0"), peek(alt((eof, tag("\n"), tag("\r")))))).parse(input)
}

/// The `[pgn]` or `[/pgn]` around a game on a forum. Gives whether it is the first.
pub fn forum_mark(input: &[u8]) -> Parsed<'_, bool> {
    let options = (one_of(" ="), take_while_m_n(0, 200, |byte| !b"]\"\n\r".contains(&byte)));
    let name = terminated(opt(tag("/")), (tag_no_case("pgn"), opt(options)));
    delimited(tag("["), name, tag("]")).map(|slash| slash.is_none()).parse(input)
}

pub fn is_dash(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '−')
}

/// A hyphen, or whatever a word processor has made of it.
pub fn dash(input: &[u8]) -> Parsed<'_, ()> {
    character(input).and_then(|(rest, c)| if is_dash(c) { Ok((rest, ())) } else { Err(NO) })
}

/// Succeeds where no letter or digit follows.
#[inline(always)]
pub fn word_end(input: &[u8]) -> Parsed<'_, ()> {
    if input.first().is_some_and(u8::is_ascii_alphanumeric) { Err(NO) } else { Ok((input, ())) }
}

/// A full stop, or three of them in one character; gives how many.
pub fn dot(input: &[u8]) -> Parsed<'_, usize> {
    alt((value(1, tag(".")), value(3, tag("…")))).parse(input)
}

/// The text up to the next space or bracket, and at least one character of it.
pub fn word(input: &[u8]) -> &[u8] {
    let ends = |byte: &u8| byte.is_ascii_whitespace() || b"(){};".contains(byte);
    &input[..input.iter().skip(1).position(ends).map_or(input.len(), |at| at + 1)]
}
