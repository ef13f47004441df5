//! A quick look at a game's tags, which tells whether a question can want it at all.

use fearless_simd::Simd;

use super::export;
use super::range::{GameRange, Layout};
use super::simd::{self, Letter};

/// That the tag of this name has this text somewhere in its value, in any letter case.
#[derive(Clone, Debug)]
pub struct TagFilter {
    name: [Letter; 2],
    part: [Letter; 4],
}

impl TagFilter {
    /// `None` beyond ASCII, where one text has several spellings.
    pub fn new(name: &str, part: &str) -> Option<TagFilter> {
        let clue = TagFilter { name: Letter::spelling(name), part: Letter::spelling(part) };
        (name.is_ascii() && part.is_ascii()).then_some(clue)
    }
}

/// What a wanted game must show. It lets some others through too, so it saves time and never
/// decides an answer.
#[derive(Clone, Debug, Default)]
pub struct Prefilter {
    /// One out of each group.
    pub tags: Vec<Vec<TagFilter>>,
    /// What its Result tag must not be. It may have none, with its result after the moves.
    pub unwanted_results: Vec<&'static str>,
}

impl Prefilter {
    #[inline(always)]
    pub(super) fn admits(&self, simd: impl Simd, text: &[u8], range: &GameRange) -> bool {
        if range.layout != Layout::Export {
            return true;
        }
        let (game, moves) = (&text[range.start..], range.moves - range.start);
        // Vector code in a closure of `all` or `any` would be compiled for no vectors.
        'groups: for group in &self.tags {
            for &TagFilter { name, part } in group {
                if simd::may_hold(simd, game, moves, name, part) {
                    continue 'groups;
                }
            }
            return false;
        }
        if !self.unwanted_results.is_empty()
            && let Some(Ok(value)) = export::find_tag(simd, game, moves, "Result")
        {
            return self.unwanted_results.iter().all(|own| own.as_bytes() != &game[value.clone()]);
        }
        true
    }
}
