//! Telling a player by some words of the name.

use unicode_normalization::char::is_combining_mark;

use crate::base::{Span, text};

#[inline(always)]
fn parts_words(c: char) -> bool {
    !c.is_alphanumeric() && c != '_' && (c.is_ascii() || !is_combining_mark(c))
}

#[inline]
pub fn words_of(name: &str) -> impl Iterator<Item = &str> {
    name.split(parts_words).filter(|word| !word.is_empty())
}

/// Case and accents aside.
fn is_same(a: &str, b: &str) -> bool {
    text::is_like(a, b) && text::is_like(b, a)
}

#[inline]
fn has_word(name: &str, word: &str) -> bool {
    if !(name.is_ascii() && word.is_ascii()) {
        return words_of(name).any(|own| is_same(own, word));
    }
    let is_end = |at: usize| name.as_bytes().get(at).is_none_or(|&byte| parts_words(byte.into()));
    text::ascii_matches(name, word).any(|at| is_end(at.wrapping_sub(1)) && is_end(at + word.len()))
}

/// Whether `wanted` has any words, and the name has each, or has it as an initial.
#[inline]
pub fn is_named(name: &str, wanted: &str) -> bool {
    let mut words = words_of(wanted).peekable();
    words.peek().is_some()
        && words
            .all(|word| has_word(name, word) || word.len() <= 2 && spells_out(name, wanted, word))
}

/// How well a name that [`is_named`] fits: as a whole, else with no initial spelt out, else not so.
pub fn closeness(name: &str, wanted: &str) -> (bool, bool) {
    (is_same(name.trim(), wanted.trim()), words_of(wanted).all(|word| has_word(name, word)))
}

/// Whether this word of `wanted` is an initial, as in `Adams, M` and `M. Adams`, and begins a word
/// of the name that is not wanted in full.
#[cold]
fn spells_out(name: &str, wanted: &str, word: &str) -> bool {
    let place = Span::of(word, wanted).range();
    let is_initial = word.chars().all(char::is_alphabetic)
        && word.chars().count() == 1
        && (wanted[..place.start].contains(',') || wanted[place.end..].starts_with('.'));
    let initial = text::folded(word);
    is_initial
        && words_of(name)
            .any(|own| text::folded(own).starts_with(&initial) && !has_word(wanted, own))
}
