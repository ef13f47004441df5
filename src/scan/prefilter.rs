//! A quick look at a game's tags, which tells whether a question can want it at all.

use super::export::find_export_tag;
use super::range::{GameRange, Layout};
use super::simd::{self, Letter};
use crate::base::vector::WIDEST;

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
    #[inline]
    pub fn admits(&self, text: &[u8], range: &GameRange) -> bool {
        let (game, moves) = (&text[range.start..], range.moves - range.start);
        let is_shown = |&TagFilter { name, part }: &TagFilter| {
            simd::may_hold(*WIDEST, game, moves, name, part)
        };
        let has_unwanted_result = || match find_export_tag(game, moves, "Result") {
            Some(Ok(value)) => {
                self.unwanted_results.iter().any(|own| own.as_bytes() == &game[value.clone()])
            }
            _ => false,
        };
        range.layout != Layout::Export
            || self.tags.iter().all(|group| group.iter().any(is_shown))
                && (self.unwanted_results.is_empty() || !has_unwanted_result())
    }
}
