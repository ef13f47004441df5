//! A quick look at a game's tags, which tells whether a question can want it at all.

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

/// What a wanted game must show: one clue out of each group. It lets some others through too, so it
/// saves time and never decides an answer.
#[derive(Clone, Debug, Default)]
pub struct Prefilter(pub Vec<Vec<TagFilter>>);

impl Prefilter {
    #[inline]
    pub fn admits(&self, text: &[u8], range: &GameRange) -> bool {
        let is_shown = |&TagFilter { name, part }: &TagFilter| {
            simd::may_hold(
                *simd::WIDEST,
                &text[range.start..],
                range.moves - range.start,
                name,
                part,
            )
        };
        range.layout != Layout::Export || self.0.iter().all(|group| group.iter().any(is_shown))
    }
}
