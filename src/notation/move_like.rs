//! Words that look like moves, in any language and with slips, and so are never passed over.

use super::moves::written_move;

/// Whether a line has a run of moves, or is numbered and ends in one, as `1. Pawn to e4` does.
pub(crate) fn has_moves(line: &[u8]) -> bool {
    let is_numbered = line.first().is_some_and(u8::is_ascii_digit);
    has_run_of_moves(line) || is_numbered && words(line).next_back().is_some_and(may_be_move)
}

/// Whether a move stands at the start, or after a number or another move: `e4 e5` or
/// `Try 1. Sf3`, but not `The e4 openings`.
pub(crate) fn has_run_of_moves(line: &[u8]) -> bool {
    let mut is_expected = true;
    words(line).any(|word| {
        let is_move = may_be_move(word);
        let is_number = word[0].is_ascii_digit() && word.len() <= 4;
        std::mem::replace(&mut is_expected, is_move || is_number || word == b"--") && is_move
    })
}

fn words(line: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    // 0xa0 ends a no-break space in UTF-8, and is one in Latin-1.
    let is_gap = |byte: &u8| byte.is_ascii_whitespace() || b".,(|\xa0".contains(byte);
    line.split(is_gap).filter(|word| !word.is_empty())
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
pub(crate) fn is_descriptive(word: &[u8]) -> bool {
    matches!(word, [b'P' | b'N' | b'K', .., b'1'..=b'8'])
        && word.windows(2).any(|pair| matches!(pair, [b'-', b'K' | b'Q' | b'R' | b'B' | b'N']))
}
