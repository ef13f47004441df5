//! A filter, made ready for the columns of every block.

use super::lines::Line;
use super::set::SlotSet;
use super::summary::{self, Feature};
use crate::chess::{PackedMove, Position};
use crate::game::{GameFilter, Goal, TagTest};

/// Half-moves that are played here to rule a game out. The rest is left to the question's threads.
const OPENING: usize = 30;

/// What a block can tell. `None` is damage.
pub trait Columns {
    fn with_feature(&self, feature: Feature) -> Option<SlotSet>;
    fn with_tag(&self, name: &str, test: &TagTest) -> Option<SlotSet>;
}

pub enum Query {
    And(Vec<Query>),
    Or(Vec<Query>),
    Tag(String, TagTest),
    Feature(Feature),
    /// A goal that a game's first moves can put out of reach.
    Opening(Box<Goal>),
}

impl From<&GameFilter> for Query {
    fn from(filter: &GameFilter) -> Query {
        let each = |parts: &[GameFilter]| parts.iter().map(Query::from).collect();
        match filter {
            GameFilter::All => Query::And(Vec::new()),
            GameFilter::And(parts) => Query::And(each(parts)),
            GameFilter::Or(parts) => Query::Or(each(parts)),
            GameFilter::Tag(name, test) => Query::Tag(name.clone(), test.clone()),
            GameFilter::Reaches(goal) => {
                let opening = goal.needs_pawn_at_home().then(|| Query::Opening(goal.clone()));
                Query::And(
                    summary::needed(goal).into_iter().map(Query::Feature).chain(opening).collect(),
                )
            }
            // Faulty games have no slot, and are never ruled out.
            GameFilter::OrFaulty(inner) => Query::from(&**inner),
        }
    }
}

impl Query {
    /// Leaves the slots that the columns do not rule out.
    pub fn narrow(&self, slots: &mut SlotSet, columns: &impl Columns) -> Option<()> {
        match self {
            _ if slots.is_empty() => {}
            Query::And(parts) => parts.iter().try_for_each(|part| part.narrow(slots, columns))?,
            Query::Or(parts) => {
                let all = slots.clone();
                slots.clear();
                for part in parts {
                    let mut own = all.clone();
                    part.narrow(&mut own, columns)?;
                    slots.add(&own);
                }
            }
            Query::Tag(name, test) => slots.keep(&columns.with_tag(name, test)?),
            Query::Feature(feature) => slots.keep(&columns.with_feature(*feature)?),
            Query::Opening(_) => {}
        }
        Some(())
    }

    /// Whether [`Query::judge`] can rule out any game.
    pub fn reads_openings(&self) -> bool {
        match self {
            Query::And(parts) => parts.iter().any(Query::reads_openings),
            Query::Or(parts) => parts.iter().all(Query::reads_openings),
            Query::Opening(_) => true,
            Query::Tag(..) | Query::Feature(_) => false,
        }
    }

    /// Tells whether each line may be wanted. One that begins with the moves that settled the
    /// last need not be played.
    pub fn judge<'a>(&self) -> impl FnMut(Line<'a>) -> bool {
        let mut last: Option<(&[PackedMove], bool)> = None;
        move |(moves, is_set_up)| match last {
            _ if is_set_up => true,
            Some((settling, verdict)) if moves.starts_with(settling) => verdict,
            _ => {
                let mut played = 0;
                let verdict = self.admits_opening(moves, &mut played);
                last = moves.get(..played).map(|settling| (settling, verdict));
                verdict
            }
        }
    }

    /// Raises `played` to the half-moves that the answer rests on, or past the end if that matters.
    fn admits_opening(&self, moves: &[PackedMove], played: &mut usize) -> bool {
        match self {
            Query::And(parts) => parts.iter().all(|part| part.admits_opening(moves, played)),
            Query::Or(parts) => parts.iter().any(|part| part.admits_opening(moves, played)),
            Query::Tag(..) | Query::Feature(_) => true,
            Query::Opening(goal) => {
                let mut position = Position::START;
                if goal.admits(position.board()) {
                    return true;
                }
                let mut chase = goal.chase(position.board());
                let stop = moves.iter().take(OPENING).position(|&packed| {
                    let m = position.play_packed(packed);
                    chase.ends_at(&position, m)
                });
                *played = stop.map_or(OPENING, |index| index + 1).max(*played);
                stop.map_or(moves.len() >= OPENING, |_| goal.admits(position.board()))
            }
        }
    }
}
