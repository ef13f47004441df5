//! What a game must be like for a question to want it: all that the planner tells the storage.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;

use super::{Goal, player};
use crate::base::text;
use crate::chess::{Color, words};
use crate::notation::Outcome;
use crate::notation::tag_value::{self, Date};
use crate::scan::{Prefilter, TagFilter};

/// A necessary condition. Storage may pass over the games that fail it, and may let any through.
///
/// A sound game passes *clearly* if it passes just one part of each `Or`, and comes to each goal
/// with the rights that the goal names.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum GameFilter {
    #[default]
    All,
    And(Vec<GameFilter>),
    Or(Vec<GameFilter>),
    /// The tag of this name says something, and passes the test.
    Tag(String, TagTest),
    /// The goal admits some position of the main line. A faulty game always passes.
    Reaches(Box<Goal>),
    /// A faulty game passes too. It is for the tests that a question puts only after it has read
    /// the moves, and so has reported their fault.
    OrFaulty(Box<GameFilter>),
}

pub type Counter = Arc<AtomicUsize>;

/// All that a question wants to know of the games that clearly pass its filter.
#[derive(Clone, Debug)]
pub enum Interest {
    Everything,
    /// Storage may add them to this instead of giving them.
    Number(Counter),
    /// The result, and the move from where they first come to this goal. Of games that agree in
    /// that, the first may [stand for](super::Record::stands_for) the rest.
    Continuation(Box<Goal>),
}

#[derive(Clone, Debug, PartialEq)]
pub enum TagTest {
    Present,
    /// The value holds this text, case and accents aside.
    Like(String),
    /// It has each word or initial of this name, case and accents aside.
    Names(String),
    /// The value is a rating from the first to the second, or no rating at all.
    Between(f64, f64),
    /// The value is a date in a year from the first to the second, or no date at all.
    Year(f64, f64),
}

impl TagTest {
    /// A text that is in each value that passes, case and accents aside.
    pub fn part(&self) -> Option<&str> {
        match self {
            TagTest::Like(part) => Some(part),
            TagTest::Names(name) => player::words_of(name).max_by_key(|word| word.len()),
            _ => None,
        }
    }

    /// Whether a tag that says something passes with this value.
    pub fn admits(&self, value: &str) -> bool {
        match self {
            TagTest::Present => true,
            TagTest::Like(part) => text::is_like(value, part),
            TagTest::Names(name) => player::is_named(value, name),
            TagTest::Year(first, last) => {
                Date::parse(value).is_none_or(|date| (*first..=*last).contains(&date.year.into()))
            }
            TagTest::Between(least, most) => {
                tag_value::rating(value).is_none_or(|own| (*least..=*most).contains(&(own as f64)))
            }
        }
    }
}

impl GameFilter {
    /// The same condition on the game with its colours swapped and its ranks mirrored.
    pub fn mirrored(&self) -> GameFilter {
        let each = |parts: &[GameFilter]| parts.iter().map(GameFilter::mirrored).collect();
        match self {
            GameFilter::All => GameFilter::All,
            GameFilter::And(parts) => GameFilter::And(each(parts)),
            GameFilter::Or(parts) => GameFilter::Or(each(parts)),
            GameFilter::Tag(name, _) if is_result(name) => GameFilter::All,
            GameFilter::Tag(name, test) => {
                GameFilter::Tag(counterpart(name).unwrap_or_else(|| name.clone()), test.clone())
            }
            GameFilter::Reaches(goal) => GameFilter::Reaches(goal.mirrored().into()),
            GameFilter::OrFaulty(inner) => GameFilter::OrFaulty(inner.mirrored().into()),
        }
    }

    /// As much of it as a glance at the tags of a game's text can tell.
    pub fn prefilter(&self) -> Prefilter {
        let decided = [Outcome::Win(Color::White), Outcome::Win(Color::Black), Outcome::Draw];
        let unwanted =
            decided.map(Outcome::as_str).into_iter().filter(|result| !self.admits_result(result));
        Prefilter { tags: self.tag_filters(), unwanted_results: unwanted.collect() }
    }

    /// Whether a game may pass whose Result tag decides it so.
    fn admits_result(&self, result: &str) -> bool {
        match self {
            GameFilter::And(parts) => parts.iter().all(|part| part.admits_result(result)),
            GameFilter::Or(parts) => parts.iter().any(|part| part.admits_result(result)),
            GameFilter::Tag(name, test) if is_result(name) => test.admits(result),
            _ => true,
        }
    }

    /// Groups, of each of which a game that passes meets one.
    fn tag_filters(&self) -> Vec<Vec<TagFilter>> {
        let one_group = match self {
            GameFilter::And(parts) => {
                return parts.iter().flat_map(GameFilter::tag_filters).collect();
            }
            GameFilter::Or(parts) => {
                let groups = parts.iter().map(|part| part.tag_filters().into_iter().next());
                groups.collect::<Option<Vec<_>>>().map(|groups| groups.concat())
            }
            // The result may be written only after the moves.
            GameFilter::Tag(name, test) if !is_result(name) => {
                TagFilter::new(name, test.part().unwrap_or_default()).map(|filter| vec![filter])
            }
            _ => None,
        };
        one_group.into_iter().collect()
    }
}

#[inline(always)]
pub(super) fn is_result(name: &str) -> bool {
    name.eq_ignore_ascii_case("Result")
}

/// `BlackElo` for `WhiteElo`, and the like.
pub(super) fn counterpart(name: &str) -> Option<String> {
    Color::ALL.into_iter().find_map(|colour| {
        let (side, rest) = name.split_at_checked(words::player(colour).len())?;
        side.eq_ignore_ascii_case(words::player(colour))
            .then(|| [words::player(!colour), rest].concat())
    })
}
