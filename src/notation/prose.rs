//! Telling the titles and remarks between games from anything that a game may depend on.

use super::moves::written_move;
use super::scan::skip_space;
use super::{fen, tag};

/// Whether a line can be passed over: it holds no comment, tag, FEN or run of moves.
pub(super) fn is_prose(line: &[u8]) -> bool {
    let line = skip_space(line);
    !(line.starts_with(b"{") || tag::is_meant(line) || fen::find(line).is_some() || has_moves(line))
}

/// A move counts at the start, or after a number or another move. So `e4 e5`, `Try 1. e4` and
/// `1. Sf3` have moves, and `The e4 openings` has none.
pub(super) fn has_moves(line: &[u8]) -> bool {
    // 0xa0 ends a no-break space in UTF-8, and is one in Latin-1.
    let words = line.split(|byte| byte.is_ascii_whitespace() || b".,(|\xa0".contains(byte));
    let mut is_expected = true;
    for word in words.filter(|word| !word.is_empty()) {
        let is_move = may_be_move(word);
        if is_move && is_expected {
            return true;
        }
        is_expected = is_move || word == b"--" || word[0].is_ascii_digit() && word.len() <= 4;
    }
    false
}

/// A move, or a short word that ends like one in another language or notation, or with a slip.
fn may_be_move(word: &[u8]) -> bool {
    let has_square = word.windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    let is_cyrillic = matches!(word, [.., 0xd0 | 0xd1, _, b'1'..=b'8']);
    // The grammar also takes `oo` and `--`, which are more often words and ornaments.
    let is_plain = word.iter().any(|byte| b"12345678-".contains(byte))
        && word.iter().any(u8::is_ascii_alphanumeric);
    word.len() <= 7 && (has_square || is_cyrillic || is_descriptive(word))
        || is_plain && written_move(word).is_ok()
}

/// `P-K4` or `N-KB3`.
pub(super) fn is_descriptive(word: &[u8]) -> bool {
    matches!(word, [b'P' | b'N' | b'K', .., b'1'..=b'8'])
        && word.windows(2).any(|pair| matches!(pair, [b'-', b'K' | b'Q' | b'R' | b'B' | b'N']))
}
