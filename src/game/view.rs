//! All that a reading command sees: a game's tags, its steps to here, and the position.

use std::sync::Arc;

use ecow::EcoString;

use super::{Game, Quote, Record, tags};
use crate::base::Result;
use crate::chess::{Board, Position, Step};
use crate::notation::Outcome;

/// A game standing at one of its positions. Reading a record may find it faulty.
#[derive(Clone, Debug)]
pub enum View {
    Game(Game),
    Record(Arc<Record>),
}

pub enum TagValue {
    Text(EcoString),
    Quote(Quote),
}

impl TagValue {
    #[inline]
    pub fn as_str(&self) -> &str {
        match self {
            TagValue::Text(text) => text,
            TagValue::Quote(quote) => quote.as_str(),
        }
    }
}

impl View {
    #[inline]
    pub fn position(&self) -> Result<&Position> {
        match self {
            View::Game(game) => Ok(game.position()),
            View::Record(record) => Ok(&record.cursor()?.position),
        }
    }

    pub fn ply(&self) -> Result<usize> {
        match self {
            View::Game(game) => Ok(game.ply()),
            View::Record(record) => Ok(record.cursor()?.ply as usize),
        }
    }

    /// The step that led here.
    pub fn step(&self) -> Result<Option<Step>> {
        match self {
            View::Game(game) => Ok(game.step().cloned()),
            View::Record(record) => Ok(record.cursor()?.last_move.map(Step::Move)),
        }
    }

    /// A tag's value, unless it is missing or says nothing.
    #[inline(always)]
    pub fn tag(&self, name: &str) -> Result<Option<TagValue>> {
        Ok(match self {
            View::Game(game) => {
                let known = game.tags.get(name).filter(|value| tags::is_known(value));
                known.map(|value| TagValue::Text(value.into()))
            }
            View::Record(record) => {
                let known = record.written_tag(name)?.filter(|(_, value)| tags::is_known(value));
                known.map(|(written, value)| TagValue::Quote(Quote::new(record, written, value)))
            }
        })
    }

    pub fn outcome(&self) -> Result<Outcome> {
        match self {
            View::Game(game) => Ok(game.outcome()),
            View::Record(record) => record.outcome(),
        }
    }

    /// The same game at its first position.
    #[inline]
    pub fn at_start(&self) -> Result<View> {
        Ok(match self {
            View::Game(game) => View::Game(game.clone().at_start()),
            View::Record(record) => View::Record(Arc::new(record.standing_at(record.start()?))),
        })
    }

    /// Goes on along the line until a step makes `stop` true. False if the line ends first.
    #[inline(always)]
    pub fn advance(&mut self, mut stop: impl FnMut(&Position, &Step) -> bool) -> Result<bool> {
        match self {
            View::Game(game) => {
                while game.enter(0) {
                    if game.step().is_some_and(|step| stop(game.position(), step)) {
                        return Ok(true);
                    }
                }
                Ok(false)
            }
            View::Record(record) => {
                Arc::make_mut(record).move_on(|position, m| stop(position, &Step::Move(m)))
            }
        }
    }

    /// Goes on to where the men next stand as in `goal`. A record, having no edits, is left as
    /// soon as they never can.
    pub fn advance_to(&mut self, goal: &Board) -> Result<bool> {
        let is_by_the_rules = matches!(self, View::Record(_));
        let is_settled = |position: &Position| {
            position.board() == goal || is_by_the_rules && position.has_passed(goal)
        };
        Ok(self.advance(|position, _| is_settled(position))? && self.position()?.board() == goal)
    }

    /// The same game where its men first stand as in `goal`, if they ever do.
    pub fn at_first(&self, goal: &Board) -> Result<Option<View>> {
        let View::Record(record) = self else {
            let mut view = self.at_start()?;
            return Ok((view.position()?.board() == goal || view.advance_to(goal)?).then_some(view));
        };
        // Most games never do, and for those nothing is allocated.
        let mut cursor = record.start()?;
        if cursor.position.board() != goal {
            record.advance(&mut cursor, |position, _| {
                position.board() == goal || position.has_passed(goal)
            })?;
        }
        Ok((cursor.position.board() == goal)
            .then(|| View::Record(record.standing_at(cursor).into())))
    }

    /// The same game a step further on, if the line has one.
    pub fn after_next(&self) -> Result<Option<View>> {
        let mut next = self.clone();
        Ok(next.advance(|_, _| true)?.then_some(next))
    }

    /// Visits the positions from the start to here, each with the step that led to it, for as
    /// long as `visit` answers true.
    #[inline]
    pub fn walk(&self, mut visit: impl FnMut(&Position, Option<&Step>) -> bool) -> Result<()> {
        match self {
            View::Game(game) => drop(game.line().all(|(position, step)| visit(position, step))),
            View::Record(record) => {
                let (mut cursor, mut left) =
                    (record.start()?, record.known_ply().unwrap_or(u32::MAX));
                if visit(&cursor.position, None) && left > 0 {
                    record.advance(&mut cursor, |position, m| {
                        left -= 1;
                        !visit(position, Some(&Step::Move(m))) || left == 0
                    })?;
                }
            }
        }
        Ok(())
    }

    pub fn to_game(&self) -> Result<Game> {
        match self {
            View::Game(game) => Ok(game.clone()),
            View::Record(record) => record.to_game(),
        }
    }

    /// The game, to be played on. A record becomes a tree for that.
    #[inline]
    pub fn game_mut(&mut self) -> Result<&mut Game> {
        match self {
            View::Game(game) => Ok(game),
            View::Record(record) => {
                *self = View::Game(record.to_game()?);
                self.game_mut()
            }
        }
    }

    /// Fit to be kept for long: it shares no page with games that are not.
    pub fn held(self) -> View {
        match &self {
            View::Record(record) => record.detached().map(Arc::new).map_or(self, View::Record),
            View::Game(_) => self,
        }
    }

    /// Roughly the bytes that keeping it costs.
    pub fn weight(&self) -> usize {
        size_of::<Record>() + if let View::Record(record) = self { record.text().len() } else { 0 }
    }
}
