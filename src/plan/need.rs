//! Necessary conditions, and their algebra.

use crate::chess::{Move, MoveMask, Position};
use crate::game::{GameFilter, Goal};
use crate::runtime::Condition;

/// What a game must be like, and the position in view.
#[derive(Clone)]
pub struct Need {
    game: GameFilter,
    /// One of these admits the position. `None` if any position will do.
    goals: Option<Vec<Goal>>,
    /// It admits the move that led there, if one did.
    last: MoveMask,
}

/// What a search looks for, as far as that is quick to test.
pub struct Target {
    /// If there are any, one of them admits the position.
    goals: Vec<Goal>,
    last: MoveMask,
}

impl Target {
    /// A walk can give up on a single goal once it is out of reach.
    pub fn only_goal(&self) -> Option<&Goal> {
        if let [goal] = &self.goals[..] { Some(goal) } else { None }
    }

    /// Whether it says more than that.
    pub fn says_more(&self) -> bool {
        self.goals.len() > 1 || self.last != MoveMask::ANY
    }

    #[inline(always)]
    pub fn admits(&self, position: &Position, last: Move) -> bool {
        self.last.admits(last, !position.turn())
            && (self.goals.len() < 2 || self.goals.iter().any(|goal| goal.admits(position.board())))
    }
}

/// More would cost more to test than they save.
const MOST_GOALS: usize = 16;

impl From<Condition> for Need {
    fn from(condition: Condition) -> Need {
        match condition {
            Condition::Game(game) => Need { game, ..Need::nothing() },
            Condition::LastMove(last) => Need { last, ..Need::nothing() },
            Condition::Position(goals) => Need::nothing().with(Some(goals)),
        }
    }
}

impl Need {
    pub fn nothing() -> Need {
        Need { game: GameFilter::All, goals: None, last: MoveMask::ANY }
    }

    pub fn impossible() -> Need {
        Need { goals: Some(Vec::new()), ..Need::nothing() }
    }

    fn is_impossible(&self) -> bool {
        self.goals.as_ref().is_some_and(Vec::is_empty)
    }

    fn with(self, goals: Option<Vec<Goal>>) -> Need {
        let is_useful =
            |goals: &Vec<Goal>| goals.len() <= MOST_GOALS && !goals.contains(&Goal::ANY);
        Need { goals: goals.filter(is_useful), ..self }
    }

    pub fn and(&self, other: &Need) -> Need {
        let game = match (&self.game, &other.game) {
            (GameFilter::All, only) | (only, GameFilter::All) => only.clone(),
            (a, b) => GameFilter::And(vec![a.clone(), b.clone()]),
        };
        let goals = match (&self.goals, &other.goals) {
            (Some(a), Some(b)) if a.len() * b.len() <= MOST_GOALS => {
                Some(a.iter().flat_map(|a| b.iter().map(|b| a.clone().and(b))).collect())
            }
            (a, b) => a.as_ref().or(b.as_ref()).cloned(),
        };
        Need { game, goals, last: self.last.combined(other.last, |a, b| a & b) }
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
        let goals = self.goals.as_ref().zip(other.goals.as_ref());
        let goals = goals.map(|(a, b)| {
            a.iter().chain(b.iter().filter(|goal| !a.contains(goal))).cloned().collect()
        });
        Need { game, goals: None, last: self.last.combined(other.last, |a, b| a | b) }.with(goals)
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
        let goals = self.goals.as_ref().map(|goals| goals.iter().map(Goal::mirrored).collect());
        Need { game: self.game.mirrored(), goals, last: self.last.mirrored() }
    }

    /// What it takes for this to be met at some position of the main line.
    pub fn somewhere(&self) -> Need {
        Need { game: self.filter(), ..Need::nothing() }
    }

    pub fn filter(&self) -> GameFilter {
        let reaches = |goal: &Goal| GameFilter::Reaches(goal.clone().into());
        let game = match self.goals.as_deref() {
            None | Some([]) => GameFilter::All,
            Some([goal]) => reaches(goal),
            Some(goals) => GameFilter::Or(goals.iter().map(reaches).collect()),
        };
        self.and(&Need { game, ..Need::nothing() }).game
    }

    pub fn target(&self) -> Option<Target> {
        let goals = self.goals.clone().filter(|goals| goals.len() <= 4).unwrap_or_default();
        (!goals.is_empty() || self.last != MoveMask::ANY)
            .then_some(Target { goals, last: self.last })
    }
}
