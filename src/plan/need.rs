//! Necessary conditions, and their algebra.

use super::target::{Target, Way};
use crate::chess::MoveMask;
use crate::game::{GameFilter, Goal};
use crate::runtime::Condition;

/// What a game must be like, and the position in view.
#[derive(Clone)]
pub struct Need {
    game: GameFilter,
    /// One of these admits the position. `None` if any position will do.
    ways: Option<Vec<Way>>,
    /// It admits the move that led there, if one did.
    last: MoveMask,
}

/// More would cost more to test than they save.
const MOST_WAYS: usize = 16;

impl From<Condition> for Need {
    fn from(condition: Condition) -> Need {
        match condition {
            Condition::Game(game) => Need { game, ..Need::nothing() },
            Condition::LastMove(last) => Need { last, ..Need::nothing() },
            Condition::Position(goals) => Need::nothing()
                .with(Some(goals.into_iter().map(|goal| Way { goal, ..Way::default() }).collect())),
            Condition::Test(test) => {
                Need::nothing().with(Some(vec![Way { test: Some(test), ..Way::default() }]))
            }
            Condition::NextMoves(moves) => Need::nothing()
                .with(Some(vec![Way { next: Some((moves.into(), false)), ..Way::default() }])),
            Condition::All(all) => {
                all.into_iter().fold(Need::nothing(), |all, one| all.and(&one.into()))
            }
        }
    }
}

impl Need {
    pub fn nothing() -> Need {
        Need { game: GameFilter::All, ways: None, last: MoveMask::ANY }
    }

    pub fn impossible() -> Need {
        Need { ways: Some(Vec::new()), ..Need::nothing() }
    }

    fn is_impossible(&self) -> bool {
        self.ways.as_ref().is_some_and(Vec::is_empty)
    }

    fn with(self, ways: Option<Vec<Way>>) -> Need {
        let is_useful =
            |ways: &Vec<Way>| ways.len() <= MOST_WAYS && !ways.iter().any(Way::is_trivial);
        Need { ways: ways.filter(is_useful), ..self }
    }

    pub fn and(&self, other: &Need) -> Need {
        let game = match (&self.game, &other.game) {
            (GameFilter::All, only) | (only, GameFilter::All) => only.clone(),
            (a, b) => GameFilter::And(vec![a.clone(), b.clone()]),
        };
        let ways = match (&self.ways, &other.ways) {
            (Some(a), Some(b)) if a.len() * b.len() <= MOST_WAYS => {
                Some(a.iter().flat_map(|a| b.iter().map(|b| a.and(b))).collect())
            }
            (a, b) => a.as_ref().or(b.as_ref()).cloned(),
        };
        Need { game, ways, last: self.last.combined(other.last, |a, b| a & b) }
    }

    pub fn or(&self, other: &Need) -> Need {
        let game = match (&self.game, &other.game) {
            _ if self.is_impossible() => return other.clone(),
            _ if other.is_impossible() => return self.clone(),
            (a, b) if a == b => a.clone(),
            _ => match (self.filter(), other.filter()) {
                (GameFilter::All, _) | (_, GameFilter::All) => GameFilter::All,
                (a, b) => GameFilter::Or(vec![a, b]),
            },
        };
        let ways = self.ways.as_ref().zip(other.ways.as_ref());
        let ways = ways.map(|(a, b)| {
            a.iter()
                .chain(b.iter().filter(|way| !a.iter().any(|own| own.is(way))))
                .cloned()
                .collect()
        });
        Need { game, ways: None, last: self.last.combined(other.last, |a, b| a | b) }.with(ways)
    }

    /// The same, when a faulty game has been reported before it is put.
    pub fn or_faulty(&self) -> Need {
        let game = match &self.game {
            GameFilter::All => GameFilter::All,
            game => GameFilter::OrFaulty(game.clone().into()),
        };
        Need { game, ..self.clone() }
    }

    pub fn mirrored(&self) -> Need {
        let ways = self.ways.as_ref().map(|ways| ways.iter().map(Way::mirrored).collect());
        Need { game: self.game.mirrored(), ways, last: self.last.mirrored() }
    }

    /// What it takes for this to be met at some position of the main line.
    pub fn somewhere(&self) -> Need {
        Need { game: self.filter(), ..Need::nothing() }
    }

    pub fn filter(&self) -> GameFilter {
        let reaches = |way: &Way| GameFilter::Reaches(way.goal.clone().into());
        let game = match self.ways.as_deref() {
            None | Some([]) => GameFilter::All,
            Some(ways) if ways.iter().any(|way| way.goal == Goal::ANY) => GameFilter::All,
            Some([way]) => reaches(way),
            Some(ways) => GameFilter::Or(ways.iter().map(reaches).collect()),
        };
        self.and(&Need { game, ..Need::nothing() }).game
    }

    pub fn target(&self) -> Option<Target> {
        Target::new(self.ways.as_deref(), self.last)
    }
}
