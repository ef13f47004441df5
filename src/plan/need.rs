//! Necessary conditions, and their algebra.

use crate::game::{GameFilter, Goal};
use crate::runtime::Condition;

/// What a game must be like, and the position in view.
#[derive(Clone)]
pub struct Need {
    game: GameFilter,
    /// One of these admits the position. `None` if any position will do.
    pub goals: Option<Vec<Goal>>,
    /// Whether to meet it [clearly](GameFilter) is all that it takes.
    pub is_enough: bool,
}

/// More would cost more to test than they save.
const MOST_GOALS: usize = 16;

impl From<Condition> for Need {
    fn from(condition: Condition) -> Need {
        match condition {
            Condition::Game(game) => Need::of(game),
            Condition::Position(goals) => Need::nothing().with(Some(goals)),
            Condition::Enough(condition) => {
                let need = Need::from(*condition);
                Need { is_enough: need.goals.is_some() || need.game != GameFilter::All, ..need }
            }
        }
    }
}

impl Need {
    pub fn nothing() -> Need {
        Need::of(GameFilter::All)
    }

    /// It takes nothing at all.
    pub fn met() -> Need {
        Need { is_enough: true, ..Need::nothing() }
    }

    fn of(game: GameFilter) -> Need {
        Need { game, goals: None, is_enough: false }
    }

    /// The same, where there may be more to it.
    pub fn loose(self) -> Need {
        Need { is_enough: false, ..self }
    }

    pub fn impossible() -> Need {
        Need { goals: Some(Vec::new()), ..Need::nothing() }
    }

    pub fn only_goal(&self) -> Option<Goal> {
        if let [only] = self.goals.as_deref()? { Some(only.clone()) } else { None }
    }

    fn is_impossible(&self) -> bool {
        self.goals.as_ref().is_some_and(Vec::is_empty)
    }

    fn with(self, goals: Option<Vec<Goal>>) -> Need {
        let is_useful = |all: &Vec<Goal>| all.len() <= MOST_GOALS && !all.contains(&Goal::ANY);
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
        let has_one_position = self.goals.is_none() || other.goals.is_none();
        Need { game, goals, is_enough: self.is_enough && other.is_enough && has_one_position }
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
        let both = |(a, b): (&Vec<Goal>, &Vec<Goal>)| {
            a.iter().chain(b.iter().filter(|goal| !a.contains(goal))).cloned().collect()
        };
        Need::of(game).with(self.goals.as_ref().zip(other.goals.as_ref()).map(both))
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
        Need { goals, ..Need::of(self.game.mirrored()) }
    }

    /// What it takes for this to be met at some position of the main line.
    pub fn somewhere(&self) -> Need {
        Need { is_enough: self.is_enough && !self.is_impossible(), ..Need::of(self.filter()) }
    }

    /// The same for one position of that line, which the filter cannot name.
    pub fn at_some_place(&self) -> Need {
        Need { is_enough: self.is_enough && self.goals.is_none(), ..self.somewhere() }
    }

    pub fn filter(&self) -> GameFilter {
        let reaches = |goal: &Goal| GameFilter::Reaches(goal.clone().into());
        let game = match self.goals.as_deref() {
            None | Some([]) => GameFilter::All,
            Some([goal]) => reaches(goal),
            Some(goals) => GameFilter::Or(goals.iter().map(reaches).collect()),
        };
        self.and(&Need::of(game)).game
    }
}
