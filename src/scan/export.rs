//! The fast path, for games in export format.

use std::ops::Range;

use super::simd;
use crate::notation::lex::find_any;
use crate::notation::tag::{Tag, find};

/// As [`find`], where the game's `text` has nothing but plain tags, one to a line, up to `moves`. A value that is
/// just what stands between its quotes is given by its place.
#[inline(always)]
pub fn find_export_tag<'a>(
    text: &'a [u8],
    moves: usize,
    name: &str,
) -> Option<Result<Range<usize>, Tag<'a>>> {
    let is_named = |at: usize| match text[at + 1..].split_at_checked(name.len()) {
        Some((own, [after, ..]))
            if !after.is_ascii_alphanumeric() && (at == 0 || text[at - 1] == b'\n') =>
        {
            own.iter()
                .zip(name.bytes())
                .all(|(&own, wanted)| own == wanted || own.eq_ignore_ascii_case(&wanted))
        }
        _ => false,
    };
    let at = simd::find_tag(text, moves, name.bytes().next()?, is_named)?;
    let (value, end) = (at + 1 + name.len(), at + find_any(&text[at..], [b']', b'\\'])?);
    match text.get(value..=end) {
        Some([b' ', b'"', .., b'"', b']']) => Some(Ok(value + 2..end - 1)),
        _ => find(&text[at..moves], name).map(Err),
    }
}
