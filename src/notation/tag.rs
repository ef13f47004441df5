//! Tag pairs: `[White "Morphy, Paul"]`.

use std::borrow::Cow;

use super::lex::find_any;
use super::lex::{self, skip_space};
use super::{NO, Parsed};
use crate::base::{Span, text};

/// A tag pair as written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Tag<'a> {
    pub name: &'a [u8],
    /// Without its quotes, but with its backslashes.
    pub raw_value: &'a [u8],
}

impl<'a> Tag<'a> {
    #[inline]
    pub fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name.as_bytes())
    }

    pub fn name(&self) -> Cow<'a, str> {
        String::from_utf8_lossy(self.name)
    }

    #[inline]
    pub fn value(&self) -> Cow<'a, str> {
        match str::from_utf8(self.raw_value) {
            Ok(plain) if !self.raw_value.contains(&b'\\') => plain.into(),
            _ => {
                let raw = String::from_utf8_lossy(self.raw_value);
                let parts: Vec<_> =
                    raw.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect();
                parts.join("\\").into()
            }
        }
    }
}

#[inline(always)]
fn is_name_byte(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || b"_-+#=:.".contains(byte)
}

/// Whether a tag may be called this.
pub fn is_name(name: &str) -> bool {
    name.starts_with(|c: char| c.is_ascii_alphabetic())
        && !name.ends_with([':', '='])
        && name.bytes().all(|byte| is_name_byte(&byte))
}

/// Adds the line of one tag pair in export format.
pub fn write(name: &str, value: &str, out: &mut String) {
    let is_plain =
        value.bytes().all(|byte| matches!(byte, b' '..=b'~') && !b"\\\"".contains(&byte));
    let escaped =
        (!is_plain).then(|| text::one_line(value).replace('\\', r"\\").replace('"', "\\\""));
    out.extend(["[", name, " \"", escaped.as_deref().unwrap_or(value), "\"]\n"]);
}

/// Whether a tag pair, sound or not, opens here.
#[inline(always)]
pub(crate) fn opens(input: &[u8]) -> bool {
    let [b'[', inside @ ..] = input else { return false };
    inside.trim_ascii_start().first().is_some_and(u8::is_ascii_alphabetic)
}

/// The text between a tag's brackets. Finding that much is all it takes to pass over the tag.
#[inline(always)]
pub(crate) fn bracketed(input: &[u8]) -> Parsed<'_, &[u8]> {
    let is_closed = |inside: &[u8]| matches!(inside, [.., last, b'"'] if !b"\\ ".contains(last));
    match find_any(input, [b']', b'\n', b'\r']).map(|end| input.split_at(end)) {
        _ if !opens(input) => Err(NO),
        Some(([_, inside @ ..], [b']', rest @ ..])) if is_closed(inside) => Ok((rest, inside)),
        _ => oddly_bracketed(input),
    }
}

/// The tag ends at the first `]` that follows the closing quote; failing that, at the line's last.
#[cold]
fn oddly_bracketed(input: &[u8]) -> Parsed<'_, &[u8]> {
    let (mut quotes, mut after_quote, mut escaped, mut last) = (0, false, false, None);
    for (at, &byte) in input.iter().enumerate().take_while(|(_, byte)| !b"\n\r".contains(byte)) {
        if byte == b']' {
            last = Some(at);
            if quotes == 0 || quotes >= 2 && after_quote {
                break;
            }
        }
        let is_quote = byte == b'"' && !escaped;
        quotes += usize::from(is_quote);
        after_quote = is_quote || after_quote && byte.is_ascii_whitespace();
        escaped = byte == b'\\' && !escaped;
    }
    last.map(|end| (&input[end + 1..], &input[1..end])).ok_or(NO)
}

/// Whether [`bracketed`] text has a quote, but does not end with one.
pub(crate) fn has_open_quote(inside: &[u8]) -> bool {
    inside.contains(&b'"') && !inside.trim_ascii_end().ends_with(b"\"")
}

/// The tag whose [`bracketed`] text this is. Quotes may be straight, curly or forgotten.
#[inline]
pub(crate) fn unpack(inside: &[u8]) -> Tag<'_> {
    let inside = inside.trim_ascii();
    let (name, value) =
        inside.split_at(inside.iter().take_while(|byte| is_name_byte(byte)).count());
    let raw_value = match skip_space(value) {
        [b'"', value @ .., b'"'] | [b'\'', value @ .., b'\''] => value,
        [0xe2, 0x80, 0x98..=0x9e, value @ .., 0xe2, 0x80, 0x98..=0x9e] => value,
        [b'"', value @ ..] | value => value,
    };
    // People also write `White: "…"` and `White="…"`.
    let ([name @ .., b':' | b'='] | name) = name;
    Tag { name, raw_value }
}

pub(crate) fn tag_pair(input: &[u8]) -> Parsed<'_, Tag<'_>> {
    bracketed(input).map(|(rest, inside)| (rest, unpack(inside)))
}

/// Whether a tag pair with its quotes stands here, which could be nothing else.
pub(crate) fn is_certain(input: &[u8]) -> bool {
    tag_pair(input).is_ok_and(|(_, tag)| {
        let span = Span::of(tag.raw_value, input).range();
        let lead = &input[..span.start];
        (lead.ends_with(b"\"") || lead.ends_with("“".as_bytes()))
            && !input[span.end..].starts_with(b",")
    })
}

/// Whether a line is meant as a tag pair, though it may lack its quotes or a bracket.
pub(crate) fn is_meant(line: &[u8]) -> bool {
    const USUAL: [&str; 8] =
        ["Event", "Site", "Date", "White", "Black", "Result", "FEN", "Variant"];
    let is_usual = |tag: Tag| USUAL.iter().any(|name| tag.is(name)) && !tag.raw_value.is_empty();
    let has_quotes = line.iter().any(|&byte| byte == b'"' || byte == 0xe2);
    opens(line) && (has_quotes || tag_pair(line).is_ok_and(|(_, tag)| is_usual(tag)))
        || line.trim_ascii_end().ends_with(b"\"]")
}

/// The [`bracketed`] tags at the head of a game, passing over comments among them.
#[inline]
fn head(mut text: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::from_fn(move || {
        loop {
            text = skip_space(text);
            if let Ok((rest, inside)) = bracketed(text) {
                text = rest;
                return Some(inside);
            }
            text = match text.first()? {
                b'{' => super::token::brace_comment(text).ok()?.0,
                _ => lex::line(text).1,
            };
        }
    })
}

/// The first tag of this name, in any letter case.
#[inline]
pub fn find<'a>(section: &'a [u8], name: &str) -> Option<Tag<'a>> {
    let initial = name.bytes().next()? | 0x20;
    let likely = |inside: &&[u8]| {
        inside.trim_ascii_start().first().is_some_and(|byte| byte | 0x20 == initial)
    };
    head(section).filter(likely).map(unpack).find(|tag| tag.is(name))
}
