//! The operations of EPD: `bm Nf3; id "x";`.

use std::borrow::Cow;

use nom::Parser;
use nom::branch::alt;
use nom::bytes::complete::{is_not, tag, take};
use nom::combinator::{not, opt, recognize};
use nom::multi::{many0_count, many1_count};
use nom::sequence::terminated;

use super::fields::Parsed;
use crate::notation::tag::{is_name, unescaped};

/// The name and value of each operation that has both.
pub(super) fn operations(mut input: &str) -> impl Iterator<Item = (&str, Cow<'_, str>)> {
    let written = std::iter::from_fn(move || {
        let (rest, operation) = operation(input.trim_start_matches(';')).ok()?;
        input = rest;
        Some(operation)
    });
    written
        .filter_map(|operation| operation.trim().split_once(char::is_whitespace))
        .filter(|(name, _)| is_name(name))
        .map(|(name, value)| (name, unquoted(value.trim())))
}

/// Up to the next `;` outside quotes.
fn operation(input: &str) -> Parsed<'_, &str> {
    terminated(recognize(many1_count(alt((is_not("\";"), string)))), opt(tag(";"))).parse(input)
}

/// A quoted text, which need not be closed. A path may end in a backslash, as in `"C:\";`.
fn string(input: &str) -> Parsed<'_, &str> {
    let escape = recognize((tag("\\"), not(tag("\";")), opt(take(1u8))));
    let inside = many0_count(alt((is_not("\"\\"), escape, tag("\\"))));
    recognize((tag("\""), inside, opt(tag("\"")))).parse(input)
}

fn unquoted(value: &str) -> Cow<'_, str> {
    let Some(open) = value.strip_prefix('"') else { return value.into() };
    let inside = open.strip_suffix('"').unwrap_or(open);
    if inside.contains('\\') { unescaped(inside).into() } else { inside.into() }
}
