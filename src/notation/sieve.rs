//! A quick look at a game's tags, which tells whether a question can want it at all.

use super::skim::{self, Letter};
use super::split::{Cut, Layout};

/// That the tag of this name has this text somewhere in its value, in any letter case.
#[derive(Clone, Debug)]
pub struct Clue {
    name: [Letter; 2],
    part: [Letter; 4],
}

impl Clue {
    /// `None` beyond ASCII, where one text has several spellings.
    pub fn new(name: &str, part: &str) -> Option<Clue> {
        let clue = Clue { name: Letter::spelling(name), part: Letter::spelling(part) };
        (name.is_ascii() && part.is_ascii()).then_some(clue)
    }
}

/// What a wanted game must show: one clue out of each group. It lets some others through too, so it
/// saves time and never decides an answer.
#[derive(Clone, Debug, Default)]
pub struct Sieve(pub Vec<Vec<Clue>>);

impl Sieve {
    #[inline]
    pub fn admits(&self, text: &[u8], cut: &Cut) -> bool {
        let is_shown = |&Clue { name, part }: &Clue| {
            skim::may_hold(&text[cut.start..], cut.moves - cut.start, name, part)
        };
        cut.layout != Layout::Plain || self.0.iter().all(|group| group.iter().any(is_shown))
    }
}
