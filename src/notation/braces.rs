//! Comments in braces. One may hold anything but `}`, so when a `}` has been forgotten, the next
//! would silently close it, games later.

use super::lex::{self, NO, Parsed, find_any, has_empty_line, is_line_end, skip_space};
use super::outcome::outcome;
use super::tag;

/// A `{comment}`, without its braces. It fails if it has run on into another game. If the input
/// ends inside it, the error is `Incomplete`.
pub(crate) fn brace_comment(input: &[u8]) -> Parsed<'_, &[u8]> {
    // Without a bound, a long run of `{` would be searched again from each of them.
    const MOST_BRACES: usize = 16;
    let (mut scanned, mut last_brace, mut braces) = (1, 0, 1);
    loop {
        let unfinished = nom::Err::Incomplete(nom::Needed::Unknown);
        let at = scanned + find_any(&input[scanned..], [b'}', b'{', b'"']).ok_or(unfinished)?;
        match input[at] {
            b'}' => return Ok((&input[at + 1..], &input[1..at])),
            b'"' if is_tag_after_result(&input[..at]) => return Err(NO),
            b'"' => {}
            _ if braces == MOST_BRACES || holds_new_game(&input[last_brace..at]) => return Err(NO),
            _ => (last_brace, braces) = (at, braces + 1),
        }
        scanned = at + 1;
    }
}

/// Whether the text before a quote ends with a result, and a bracket and a name on a new line.
#[cold]
fn is_tag_after_result(before: &[u8]) -> bool {
    let before = before.trim_ascii_end();
    let name = before.iter().rev().take_while(|byte| byte.is_ascii_alphabetic()).count();
    matches!(&before[..before.len() - name], [game @ .., b'\n' | b'\r', b'['] if ends_with_result(game))
}

fn ends_with_result(text: &[u8]) -> bool {
    let mut words = text.trim_ascii_end().rsplit(u8::is_ascii_whitespace);
    words.next().is_some_and(|word| matches!(outcome(word), Ok(([], _))))
}

/// Whether a line is a tag pair, or a `1.` after a result and an empty line. That is evidence
/// enough where another comment opens after it.
#[cold]
fn holds_new_game(text: &[u8]) -> bool {
    let starts = (1..text.len()).filter(|&at| is_line_end(text[at - 1]) && !is_line_end(text[at]));
    starts.map(|at| text.split_at(at)).any(|(before, rest)| {
        let line = skip_space(lex::line(rest).0);
        let is_set_off = || has_empty_line(&before[before.trim_ascii_end().len()..]);
        tag::is_certain(line) || line.starts_with(b"1.") && is_set_off() && ends_with_result(before)
    })
}
