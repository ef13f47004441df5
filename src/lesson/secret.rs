//! What would give away the answer to a question that a lesson has asked.

use crate::chess::{Position, San};
use crate::game::{FlatTree, Game};
use crate::notation::Letters;
use crate::quiz::{Ask, Quiz};

pub(super) struct Secret {
    /// The number of the question, from 1, and where it was set.
    pub question: usize,
    game: Game,
    /// The first move of the solution, and the position after each of its moves.
    key: San,
    line: Vec<Position>,
}

impl Secret {
    pub fn of_quiz(quiz: &Quiz, question: usize) -> Option<Secret> {
        let solved = || quiz.solution.clone().onward().skip(1);
        Some(Secret {
            question,
            game: quiz.game.clone(),
            key: solved().next()?.san()?,
            line: solved().map(|game| *game.position()).collect(),
        })
    }

    pub fn of_ask(ask: &Ask, question: usize) -> Option<Secret> {
        let (game, key) = ask.key_move.clone()?;
        Some(Secret { question, line: vec![game.position().after(key.played)], game, key })
    }

    /// Whether later boards of this game may still give it away.
    pub fn is_about(&self, game: &Game) -> bool {
        self.game.is_same_game(game)
    }

    /// Whether a board stands within the solution, plays its first move, or has new marks on its start.
    pub fn is_shown_by(&self, tree: &FlatTree) -> bool {
        let shown = &tree[tree.home].game;
        let is_marked = self.is_about(shown)
            && self.game.position() == shown.position()
            && self.game.notes() != shown.notes();
        is_marked
            || self.line.contains(shown.position())
            || tree.played().any(|game| self.line.first() == Some(game.position()))
    }

    /// Whether words that are said at this position name the first move, in any language.
    pub fn is_told_by(&self, words: &str, position: &Position) -> bool {
        let key = self.key.to_string();
        let words = words.split(|sign: char| !sign.is_alphanumeric() && !"-=".contains(sign));
        let mut spellings = Letters::all().map(|own| own.show(key.trim_end_matches(['+', '#'])));
        (position == self.game.position() || self.line.contains(position))
            && spellings.any(|spelling| words.clone().any(|word| word == spelling))
    }
}
