//! What would give away the answer to a question that a lesson has asked.

use crate::chess::{Position, San};
use crate::game::{FlatTree, Game};
use crate::quiz::{Ask, Quiz};

pub(super) struct Secret {
    start: Position,
    /// The first move of the solution, and the position after each of its moves.
    key: San,
    line: Vec<Position>,
    /// Where a quiz was set.
    game: Option<Game>,
}

impl Secret {
    pub fn of_quiz(quiz: &Quiz) -> Option<Secret> {
        let solved = || quiz.solution.clone().onward().skip(1);
        Some(Secret {
            start: *quiz.game.position(),
            key: solved().next()?.san()?,
            line: solved().map(|game| *game.position()).collect(),
            game: Some(quiz.game.clone()),
        })
    }

    pub fn of_ask(ask: &Ask) -> Option<Secret> {
        let (start, key) = ask.key_move?;
        Some(Secret { start, key, line: vec![start.after(key.played)], game: None })
    }

    /// Whether later boards of this game may still give it away.
    pub fn is_about(&self, game: &Game) -> bool {
        self.game.as_ref().is_some_and(|own| own.is_same_game(game))
    }

    /// Whether a board stands within the solution, plays its first move, or has new marks on its start.
    pub fn is_shown_by(&self, tree: &FlatTree) -> bool {
        let shown = &tree[tree.home].game;
        let is_marked = |own: &Game| {
            own.is_same_game(shown)
                && own.position() == shown.position()
                && own.notes() != shown.notes()
        };
        self.line.contains(shown.position())
            || tree.played().any(|game| self.line.first() == Some(game.position()))
            || self.game.as_ref().is_some_and(is_marked)
    }

    /// Whether words that are said at this position name the first move.
    pub fn is_told_by(&self, words: &str, position: &Position) -> bool {
        let key = self.key.to_string();
        let mut words = words.split(|sign: char| !sign.is_alphanumeric() && !"-=".contains(sign));
        (*position == self.start || self.line.contains(position))
            && words.any(|word| word == key.trim_end_matches(['+', '#']))
    }
}
