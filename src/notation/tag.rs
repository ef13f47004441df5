//! Tag pairs: `[White "Morphy, Paul"]`.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take_till, take_while_m_n, take_while1};
use nom::character::complete::{multispace0, space0};
use nom::combinator::{not, opt, recognize, verify};
use nom::multi::{many_m_n, many0_count};
use nom::sequence::{delimited, preceded, terminated};

use super::lex::{self, NO, Parsed, is_line_end, skip_space};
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
            Ok(plain) if !plain.contains(['\\', '\n', '\r']) => plain.into(),
            _ => {
                let raw = String::from_utf8_lossy(self.raw_value);
                let join = |whole: String, line: &str| match whole.trim_end() {
                    "" => line.to_owned(),
                    whole => format!("{whole} {}", line.trim_start()),
                };
                unescaped(&text::lines(&raw).fold(String::new(), join)).into()
            }
        }
    }
}

/// A quoted text without the backslashes that protect its quotes and backslashes.
pub(super) fn unescaped(raw: &str) -> String {
    let parts: Vec<_> = raw.split(r"\\").map(|part| part.replace("\\\"", "\"")).collect();
    parts.join("\\")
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
    opening(input).is_ok() && lex::forum_mark(input).is_err()
}

/// The most lines that the value of a tag pair may be wrapped over.
pub(crate) const MOST_LINES: usize = 4;

pub(crate) fn tag_pair(input: &[u8]) -> Parsed<'_, Tag<'_>> {
    let value = alt((quoted_value, wrapped_value, loose_value));
    (opening, value).map(|(name, raw_value)| Tag { name, raw_value }).parse(input)
}

/// What [`tag_pair`] gives, but sooner, and only for a pair as programs write it.
#[inline(always)]
pub(crate) fn plain_pair(input: &[u8]) -> Option<(&[u8], Tag<'_>)> {
    let (pair, rest) = input.split_at(lex::find_any(input, [b']', b'\\', b'\n', b'\r'])? + 1);
    let [b'[', inside @ .., b'"', b']'] = pair else { return None };
    match inside.split_at(inside.iter().position(|byte| !byte.is_ascii_alphabetic())?) {
        (name @ [_, ..], [b' ', b'"', raw_value @ ..]) => Some((rest, Tag { name, raw_value })),
        _ => None,
    }
}

/// The bracket and the name. People also write `White: "…"` and `White="…"`.
pub(crate) fn opening(input: &[u8]) -> Parsed<'_, &[u8]> {
    let name = verify(take_while1(|byte| is_name_byte(&byte)), |name: &[u8]| {
        name[0].is_ascii_alphabetic()
    });
    let (rest, [name @ .., b':' | b'='] | name) =
        preceded((tag("["), multispace0), name).parse(input)?;
    Ok((rest, name))
}

/// Up to the first quote that the bracket follows. Any quote before it should have been escaped.
fn quoted_value(input: &[u8]) -> Parsed<'_, &[u8]> {
    let closing = || (tag("\""), space0, tag("]"));
    let escape = recognize((tag("\\"), take_while_m_n(1, 1, |byte| !is_line_end(byte))));
    let piece = alt((is_not("\"\\\n\r"), escape, preceded(not(closing()), tag("\""))));
    delimited((space0, tag("\"")), recognize(many0_count(piece)), closing()).parse(input)
}

/// A value that mail or an editor has wrapped. It has no quote or bracket of its own, so that it
/// cannot take in the tag after one that is broken.
fn wrapped_value(input: &[u8]) -> Parsed<'_, &[u8]> {
    let line_end = || alt((tag("\r\n"), tag("\n"), tag("\r")));
    let gap = || (space0, opt(line_end()), space0);
    let line = || take_till(|byte| b"\"[]\n\r".contains(&byte));
    let next_line = (line_end(), not((space0, line_end())), line());
    let lines = recognize((line(), many_m_n(0, MOST_LINES - 1, next_line)));
    delimited((gap(), tag("\"")), lines, (tag("\""), gap(), tag("]"))).parse(input)
}

/// A value whose quotes are single, curly or forgotten. After an open quote, it runs to the last
/// bracket of its line.
fn loose_value(input: &[u8]) -> Parsed<'_, &[u8]> {
    let is_open = input.trim_ascii_start().starts_with(b"\"");
    let (rest, inside) = match is_open {
        true => lex::line(input)
            .0
            .iter()
            .rposition(|&byte| byte == b']')
            .map(|end| (&input[end + 1..], &input[..end]))
            .ok_or(NO)?,
        false => terminated(take_till(|byte| byte == b']' || is_line_end(byte)), tag("]"))
            .parse(input)?,
    };
    let value = match skip_space(inside).trim_ascii_end() {
        [b'"', value @ .., b'"'] | [b'\'', value @ .., b'\''] => value,
        [0xe2, 0x80, 0x98..=0x9e, value @ .., 0xe2, 0x80, 0x98..=0x9e] => value,
        [b'"', value @ ..] | value => value,
    };
    Ok((rest, value))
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
