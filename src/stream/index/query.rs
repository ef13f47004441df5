//! A filter, made ready for the columns of every block.

use std::fs::File;

use super::openings::{self, PLIES};
use super::sections::Sections;
use super::set::GameSet;
use super::summary::{self, Feature};
use crate::chess::{PackedMove, Position};
use crate::game::{GameFilter, Goal, Spot, TagTest};

/// Of the features that a goal needs, only so many of the rarest are worth reading.
const MOST_FEATURES: usize = 6;

/// What a block can tell. `None` is damage.
pub trait BlockColumns {
    /// The more games have the feature, the more this is.
    fn commonness(&self, feature: Feature) -> usize;
    fn keep_feature(&self, games: &mut GameSet, feature: Feature) -> Option<()>;
    fn keep_tag(&self, games: &mut GameSet, name: &str, test: &TagTest) -> Option<()>;
    fn openings(&self) -> (&File, &Sections);
}

pub enum Query {
    And(Vec<Query>),
    Or(Vec<Query>),
    Tag(String, TagTest),
    Reaches(Box<Goal>, Vec<Feature>),
}

/// What a game's first moves tell of its reaching a goal.
#[derive(Clone, Copy, PartialEq)]
pub enum Prospect {
    Never,
    Perhaps,
    Surely,
}

impl From<&GameFilter> for Query {
    fn from(filter: &GameFilter) -> Query {
        let each = |parts: &[GameFilter]| Vec::from_iter(parts.iter().map(Query::from));
        match filter {
            GameFilter::All => Query::And(Vec::new()),
            GameFilter::And(parts) => Query::And(each(parts)),
            GameFilter::Or(parts) => Query::Or(each(parts)),
            GameFilter::Tag(name, test) => Query::Tag(name.clone(), test.clone()),
            GameFilter::Reaches(goal) => Query::Reaches(goal.clone(), summary::needed(goal)),
            // Faulty games are kept as text, and are never ruled out.
            GameFilter::OrFaulty(inner) => Query::from(&**inner),
        }
    }
}

impl Query {
    /// Leaves the games that the columns do not rule out, and gives those that clearly pass.
    pub fn narrow(&self, games: &mut GameSet, columns: &impl BlockColumns) -> Option<GameSet> {
        let mut clear = games.emptied();
        match self {
            _ if games.is_empty() => {}
            Query::And(parts) => {
                clear.clone_from(games);
                for part in parts {
                    clear.combine(&part.narrow(games, columns)?, |all, own| all & own);
                }
            }
            Query::Or(parts) => {
                let all = std::mem::replace(games, clear.clone());
                for part in parts {
                    let mut own = all.clone();
                    let mut own_clear = part.narrow(&mut own, columns)?;
                    own_clear.combine(games, |own, earlier| own & !earlier);
                    clear.combine(&own, |earlier, own| earlier & !own);
                    clear.combine(&own_clear, |earlier, own| earlier | own);
                    games.combine(&own, |earlier, own| earlier | own);
                }
            }
            Query::Tag(name, test) => {
                columns.keep_tag(games, name, test)?;
                clear.clone_from(games);
            }
            Query::Reaches(goal, features) => {
                let mut features = features.clone();
                features.sort_by_key(|&feature| columns.commonness(feature));
                for &feature in features.iter().take(MOST_FEATURES) {
                    if !games.is_empty() {
                        columns.keep_feature(games, feature)?;
                    }
                }
                if goal.needs_pawn_at_home() && !games.is_empty() {
                    let judge = |line: Option<&[PackedMove]>| judge(goal, line);
                    openings::each(
                        columns.openings(),
                        &games.members(),
                        judge,
                        |slot, verdict| {
                            games.set(slot.into(), verdict != Prospect::Never);
                            clear.set(slot.into(), verdict == Prospect::Surely);
                        },
                    )?;
                }
            }
        }
        Some(clear)
    }
}

/// With the half-moves that the verdict rests on, which are more than there are if their end does.
pub fn judge(goal: &Goal, line: Option<&[PackedMove]>) -> (Prospect, usize) {
    let Some(line) = line else { return (Prospect::Perhaps, usize::MAX) };
    let mut spot = Spot::start(Position::START);
    let (is_found, ply) = (spot.go_to_first(goal, line), spot.ply as usize);
    match is_found {
        true if !goal.has_rights(&spot.position) => (Prospect::Perhaps, ply),
        true => (Prospect::Surely, ply),
        _ if ply == PLIES => (Prospect::Perhaps, ply),
        _ => (Prospect::Never, ply + usize::from(ply == line.len())),
    }
}
