//! The fast path, for games in export format. It gives the plain splitter's answer, or none.

use std::ops::Range;

use fearless_simd::{Simd, dispatch};

use super::range::{GameRange, Layout};
use super::simd;
use crate::base::vector::WIDEST;
use crate::notation::lex::find_any;
use crate::notation::tag::{self, Tag};
use crate::notation::tag_section;

/// The game that follows `offset`, if it has a tag to each line, then only comments and the bytes
/// of English moves, then a standard result, and if the next game's bracket comes after that.
#[inline(always)]
pub(super) fn game(simd: impl Simd, text: &[u8], offset: usize) -> Option<GameRange> {
    let game = text[offset..].trim_ascii_start();
    let start = text.len() - game.len();
    let [b'[', b'A'..=b'Z', b'A'..=b'Z' | b'a'..=b'z', ..] = game else { return None };
    let name = |tag| tag::opening(tag).ok().map(|(_, name)| name);
    let tags = simd::export_tags(simd, game, |other| name(other) == name(game))?;
    let moves = start + game[..tags.offset].trim_ascii_end().len();
    let end = end_of_moves(simd, text, moves)?;
    let may_be_set_up = tags.may_be_set_up;
    Some(GameRange {
        start,
        moves,
        end,
        may_be_set_up,
        may_be_foreign: false,
        layout: Layout::Export,
    })
}

/// Where the game ends whose tags end at `moves`, if the rest of it is such.
#[inline(always)]
pub(super) fn end_of_moves(simd: impl Simd, text: &[u8], moves: usize) -> Option<usize> {
    let is_harmless = |at| is_harmless_dash(&text[moves + at - 1..]);
    after_result(text, moves + simd::first_oddity(simd, &text[moves..], is_harmless)?)
}

/// Whether the second of these bytes is a hyphen that can be no part of a result.
#[inline(always)]
fn is_harmless_dash(around: &[u8]) -> bool {
    let &[before, b'-', after, ..] = around else { return false };
    let may_be_score =
        matches!(before, b'0' | b'1' | b'5' | b' ') & matches!(after, b'0' | b'1' | b' ');
    !may_be_score | (before == b'0') & (after == b'0')
}

/// The end of the result whose star, dash or slash is at `at`, if a bracket follows it.
#[inline(always)]
fn after_result(text: &[u8], at: usize) -> Option<usize> {
    let start = at - usize::from(text[at] != b'*');
    let word: &[u8; 7] = text[start..].first_chunk()?;
    // The processor cannot guess the result, so there is no branch for each.
    let is_win = (word[1] == b'-') & (word[0] | 1 == b'1') & (word[0] ^ word[2] == 1);
    let length = usize::from(word[0] == b'*')
        + 3 * usize::from(is_win)
        + 7 * usize::from(word == b"1/2-1/2");
    let rest = &text[start + length..];
    let is_word = length > 0 && text[start - 1].is_ascii_whitespace();
    (is_word && matches!(rest.trim_ascii_start(), [b'[', ..])).then_some(start + length)
}

/// As [`tag_section::find`], in a game of [`Layout::Export`] whose tags end at `moves`. A value that
/// is just what stands between its quotes is given by its place.
#[inline(always)]
pub fn find_export_tag<'a>(
    text: &'a [u8],
    moves: usize,
    name: &str,
) -> Option<Result<Range<usize>, Tag<'a>>> {
    dispatch!(*WIDEST, simd => find_tag(simd, text, moves, name))
}

#[inline(always)]
pub(super) fn find_tag<'a>(
    simd: impl Simd,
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
    let at = simd::find_tag(simd, text, moves, name.bytes().next()?, is_named)?;
    let (value, end) = (at + 1 + name.len(), at + find_any(&text[at..], [b']', b'\\'])?);
    match text.get(value..=end) {
        Some([b' ', b'"', .., b'"', b']']) => Some(Ok(value + 2..end - 1)),
        _ => tag_section::find(&text[..moves], name).map(Err),
    }
}
