//! A file's game in another language's piece letters, written again in English ones.

use super::reading::Reading;
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::{Letters, Token};

/// The game in English and the language that it was in, if it has a letter that English lacks and
/// one reading is better than all others: the only legal one, or else the one whose fault is last.
pub fn in_english(text: &str) -> Option<(String, Letters)> {
    let mut readings: Vec<(String, Letters)> = Vec::new();
    for letters in Letters::all().skip(1) {
        let english = respelled(text, letters);
        let is_new = |english: &String| readings.iter().all(|(known, _)| known != english);
        readings.extend(english.filter(is_new).map(|english| (english, letters)));
    }
    if readings.is_empty() || is_english(text) {
        return None;
    }
    let (mut best, mut furthest) = (None, words_before_fault(text));
    for reading in readings {
        let words = words_before_fault(&reading.0);
        if words >= furthest {
            (best, furthest) = ((words > furthest).then_some(reading), words);
        }
    }
    best
}

/// Whether every word is one of English movetext, legal or not.
fn is_english(text: &str) -> bool {
    let mut reader = Reader::new(text.as_bytes(), 0, 0, Dialect::File);
    std::iter::from_fn(|| reader.next_token().transpose()).all(|token| token.is_ok())
}

/// `None` unless every move can be read in these letters.
fn respelled(text: &str, letters: Letters) -> Option<String> {
    let mut reader = Reader::new(text.as_bytes(), 0, 0, Dialect::File).in_letters(letters);
    let (mut english, mut copied) = (String::new(), 0);
    while let Some(token) = reader.next_token().ok()? {
        if let Token::Move(_) = token {
            let span = reader.span().range();
            let written = text.get(span.clone()).filter(|written| letters.owns(written))?;
            english.extend([&text[copied..span.start], &letters.to_english(written)]);
            copied = span.end;
        }
    }
    Some(english + &text[copied..])
}

/// Words are counted, since letters differ in their bytes.
fn words_before_fault(text: &str) -> usize {
    let Err(fault) = Reading::file(text) else { return usize::MAX };
    let before = fault.span().and_then(|span| text.get(..span.range().start));
    before.map_or(0, |before| before.split_whitespace().count())
}
