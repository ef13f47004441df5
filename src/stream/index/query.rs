//! A filter, made ready for the columns of every block.

use super::set::GameSet;
use super::summary::{self, Feature};
use crate::chess::{PackedMove, Position};
use crate::game::{GameFilter, Goal, Spot, TagTest};

/// Half-moves that are played here to rule a game out. The rest is left to the question's threads.
const OPENING: usize = 30;

/// Of the features that a goal needs, only so many of the rarest are worth reading.
const MOST_FEATURES: usize = 6;

/// What a block can tell. `None` is damage.
pub trait Columns {
    /// The more games have the feature, the more this is.
    fn commonness(&self, feature: Feature) -> usize;
    fn with_feature(&self, feature: Feature) -> Option<GameSet>;
    fn with_tag(&self, name: &str, test: &TagTest) -> Option<GameSet>;
}

pub enum Query {
    And(Vec<Query>),
    Or(Vec<Query>),
    Tag(String, TagTest),
    Features(Vec<Feature>),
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
                    [Query::Features(summary::needed(goal))].into_iter().chain(opening).collect(),
                )
            }
            // Faulty games are kept as text, and are never ruled out.
            GameFilter::OrFaulty(inner) => Query::from(&**inner),
        }
    }
}

impl Query {
    /// Leaves the games that the columns do not rule out.
    pub fn narrow(&self, games: &mut GameSet, columns: &impl Columns) -> Option<()> {
        match self {
            _ if games.is_empty() => {}
            Query::And(parts) => parts.iter().try_for_each(|part| part.narrow(games, columns))?,
            Query::Or(parts) => {
                let all = games.clone();
                games.clear();
                for part in parts {
                    let mut own = all.clone();
                    part.narrow(&mut own, columns)?;
                    games.add(&own);
                }
            }
            Query::Tag(name, test) => games.keep(&columns.with_tag(name, test)?),
            Query::Features(features) => {
                let mut features = features.clone();
                features.sort_by_key(|&feature| columns.commonness(feature));
                for &feature in features.iter().take(MOST_FEATURES) {
                    if !games.is_empty() {
                        games.keep(&columns.with_feature(feature)?);
                    }
                }
            }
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
            Query::Tag(..) | Query::Features(_) => false,
        }
    }

    /// Tells whether each line may be wanted. One that begins with the moves that settled the
    /// last need not be played.
    pub fn judge(&self) -> impl FnMut(&[PackedMove]) -> bool {
        let (mut settling, mut last) = (Vec::new(), None);
        move |moves| match last {
            Some(verdict) if moves.starts_with(&settling) => verdict,
            _ => {
                let mut played = 0;
                let verdict = self.admits_opening(moves, &mut played);
                last =
                    moves.get(..played).map(|own| own.clone_into(&mut settling)).map(|()| verdict);
                verdict
            }
        }
    }

    /// Raises `played` to the half-moves that the answer rests on, or past the end if that matters.
    fn admits_opening(&self, moves: &[PackedMove], played: &mut usize) -> bool {
        match self {
            Query::And(parts) => parts.iter().all(|part| part.admits_opening(moves, played)),
            Query::Or(parts) => parts.iter().any(|part| part.admits_opening(moves, played)),
            Query::Tag(..) | Query::Features(_) => true,
            Query::Opening(goal) => {
                let mut spot = Spot::start(Position::START);
                let is_found = spot.go_to_first(goal, &moves[..moves.len().min(OPENING)]);
                // A line that ran out might have got there, had it been longer.
                let ply = spot.ply as usize;
                let has_run_out = !is_found && ply == moves.len();
                *played = (ply + usize::from(has_run_out)).max(*played);
                is_found || ply == OPENING
            }
        }
    }
}
