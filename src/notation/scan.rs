//! The smallest pieces of the grammars: spaces, dashes, word ends, and a quick search for bytes.

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::combinator::value;
use wide::u8x16;

use super::{NO, Parsed};

/// Sixteen bytes, or what a test made of each: all ones where it holds.
pub type Lanes = u8x16;

#[inline(always)]
pub fn are(lanes: Lanes, byte: u8) -> Lanes {
    lanes.simd_eq(Lanes::splat(byte))
}

/// The offset of the first byte for which `test` holds of it and the byte after it. Unlike
/// `memchr` this is inlined and takes any test, which counts when a hit is only a few bytes away.
#[inline(always)]
pub fn find_pair(bytes: &[u8], test: impl Fn(Lanes, Lanes) -> Lanes) -> Option<usize> {
    let hits = |window: &[u8; 33]| {
        let lanes =
            |at: usize| Lanes::from(window[at..].first_chunk::<16>().copied().unwrap_or_default());
        test(lanes(0), lanes(1)).to_bitmask() | test(lanes(16), lanes(17)).to_bitmask() << 16
    };
    let mut rest = bytes;
    while let Some(window) = rest.first_chunk() {
        match hits(window) {
            0 => rest = &rest[32..],
            found => return Some(bytes.len() - rest.len() + found.trailing_zeros() as usize),
        }
    }
    let mut padded = [0; 33];
    padded[..rest.len()].copy_from_slice(rest);
    let at = hits(&padded).trailing_zeros() as usize;
    (at < rest.len()).then(|| bytes.len() - rest.len() + at)
}

/// The offset of the first of `needles`.
#[inline(always)]
pub fn find_any<const N: usize>(bytes: &[u8], needles: [u8; N]) -> Option<usize> {
    find_pair(bytes, |lanes, _| {
        needles.iter().fold(Lanes::ZERO, |hits, &needle| hits | are(lanes, needle))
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

/// One character of UTF-8.
pub fn character(input: &[u8]) -> Parsed<'_, char> {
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
            _ => return input,
        }
    }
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
