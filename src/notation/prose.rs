//! Telling the titles and remarks between games from anything that may hold a move.

use super::moves::written_move;
use super::scan::skip_space;
use super::tag;

/// Whether a line can be passed over. `The e4 openings` can; `e4 e5`, `Try 1. e4` and
/// `1. Sf3` cannot.
pub(super) fn is_prose(line: &[u8]) -> bool {
    let line = skip_space(line);
    if line.starts_with(b"{")
        || tag::opens(line) && line.iter().any(|&byte| byte == b'"' || byte == 0xe2)
    {
        return false;
    }
    let words =
        line.split(|byte| byte.is_ascii_whitespace() || b".,(|".contains(byte) || *byte == 0xa0);
    let mut expects_move = true;
    for (index, word) in words.filter(|word| !word.is_empty()).enumerate() {
        let is_move = may_be_move(word)
            || index == 0
                && word == b"--"
                && word.len() < line.len()
                && !is_prose(&line[2..line.len().min(16)]);
        if is_move && expects_move {
            return false;
        }
        expects_move = is_move || word[0].is_ascii_digit() && word.len() <= 4;
    }
    true
}

/// A move, or a short word that ends like one in another language or with a slip in it.
fn may_be_move(word: &[u8]) -> bool {
    let has_square = word.windows(2).any(|pair| matches!(pair, [b'a'..=b'h', b'1'..=b'8']));
    let is_spelled = word.iter().any(|byte| b"12345678-".contains(byte))
        && word.iter().any(u8::is_ascii_alphanumeric);
    has_square && word.len() <= 7 || is_spelled && written_move(word).is_ok()
}
