//! A hint for a word that is no move.

use super::move_like::is_descriptive;
use super::moves;
use crate::chess::words;

pub(super) fn hint(word: &str, is_typed: bool) -> &'static str {
    let mut letters = word.chars();
    let is_foreign_piece = letters.next().is_some_and(char::is_uppercase)
        && moves::parse(&format!("N{}", letters.as_str())).is_some();
    let is_short_capture =
        matches!(word.as_bytes(), [b'a'..=b'h', b'a'..=b'h'] | [b'a'..=b'h', b'x', b'a'..=b'h']);
    if is_foreign_piece && !is_typed {
        "pieces take their English letters, K, Q, R, B and N, unless the whole game has just one \
         reading in another language"
    } else if is_foreign_piece {
        "pieces take their English letters, K, Q, R, B and N, unless `set letters` names others"
    } else if is_descriptive(word.as_bytes()) {
        "moves are read in algebraic notation, where P-K4 is e4"
    } else if word.parse().ok().and_then(words::parse_man).is_some() {
        "a move has no space in it: Nf3"
    } else if is_typed && word == "to" {
        "a move from one square to another is written g1-f3"
    } else if is_short_capture {
        "a capture names its square: exd5"
    } else if word.contains(|c: char| c.is_ascii_digit()) {
        "squares run from a1 to h8, and moves look like Nf3, exd5, O-O or e2-e4"
    } else if is_typed {
        "put `;` between moves and a command, and a comment in {braces}"
    } else {
        "a comment goes in {braces}"
    }
}
