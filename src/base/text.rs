//! Users' text: compared loosely, joined within the limit, and quoted.

use std::borrow::Cow;

use ecow::EcoString;
use unicode_normalization::UnicodeNormalization;

pub use super::printing::{abridged, count_line_ends, lines, one_line, printable};
pub use super::wording::{closest, did_you_mean, listed, plural};
use super::{Error, Result, limit};

/// `text` in lower case and without accents, for loose comparison.
pub fn folded(text: &str) -> String {
    deunicode::deunicode(text).to_ascii_lowercase()
}

/// `text` with each accent joined to its letter, as most programs store it.
pub fn composed(text: &str) -> Cow<'_, str> {
    if text.is_ascii() { text.into() } else { text.nfc().collect() }
}

/// Whether `part` is within `text`, ignoring case and accents.
pub fn is_like(text: &str, part: &str) -> bool {
    // Short names are what collections are searched for, and need no copy.
    if text.len() <= 64 && !part.is_empty() && text.is_ascii() && part.is_ascii() {
        return ascii_matches(text, part).next().is_some();
    }
    folded(text).contains(&folded(part))
}

/// The offsets at which `part`, which is not empty, stands in `text`, ignoring ASCII's case.
#[inline(always)]
pub fn ascii_matches(text: &str, part: &str) -> impl Iterator<Item = usize> {
    let (part, last) = (part.as_bytes(), part.len() - 1);
    let is_it = move |own: &[u8]| {
        let ends_differ = (own[0] ^ part[0]) | (own[last] ^ part[last]);
        ends_differ & !0x20 == 0 && (own == part || own.eq_ignore_ascii_case(part))
    };
    let windows = text.as_bytes().windows(part.len()).enumerate();
    windows.filter_map(move |(at, own)| is_it(own).then_some(at))
}

/// Adds to a text, unless it would grow past the limit.
#[inline]
pub fn append(text: &mut String, more: &str) -> Result<()> {
    ensure_fits(text.len() + more.len())?;
    text.push_str(more);
    Ok(())
}

/// The parts as one text, which is measured before any of it is copied.
pub fn joined<'a>(parts: impl Iterator<Item = Result<Cow<'a, str>>>) -> Result<EcoString> {
    let (mut measured, mut length) = (Vec::new(), 0);
    for part in parts {
        let part = part?;
        length += part.len();
        ensure_fits(length)?;
        measured.push(part);
    }
    let mut whole = EcoString::with_capacity(length);
    whole.extend(measured.iter().map(Cow::as_ref));
    Ok(whole)
}

/// Fails if a text of this many bytes would be past the limit.
#[inline]
pub fn ensure_fits(length: usize) -> Result<()> {
    if length > limit::HELD_BYTES {
        let most = limit::HELD_BYTES >> 30;
        return Err(Error::limit(format!("this text would be longer than the limit of {most} GB")));
    }
    Ok(())
}

/// `text` as a script would write it, in double quotes.
pub fn quoted(text: &str) -> String {
    let escapes = [("\\", r"\\"), ("\"", "\\\""), ("$", r"\$"), ("\n", r"\n"), ("\t", r"\t")];
    let text =
        escapes.iter().fold(text.to_owned(), |text, (raw, escape)| text.replace(raw, escape));
    format!("\"{text}\"")
}
