//! Keeping the secrets of a lesson's latest questions, until it has gone on to something else.

use super::SlideBody;
use super::secret::{Secret, SecretLine};
use crate::chess::Position;
use crate::game::FlatTree;

/// A quiz and the questions about it.
const MOST_SECRETS: usize = 4;

/// Each of its tests gives the number, from 1, of the latest question that is given away.
#[derive(Default)]
pub(super) struct Guard {
    questions: usize,
    secrets: Vec<(usize, Secret)>,
    /// Since the last question.
    titles: usize,
}

impl Guard {
    pub fn note_title(&mut self) {
        self.titles += 1;
    }

    /// For what ends a slide.
    pub fn test_body(&mut self, body: &SlideBody) -> Option<usize> {
        self.forget_plain_answers();
        let secret = match body {
            SlideBody::Board(tree, _) => return self.test_board(tree),
            SlideBody::Ask(ask) => Some(Secret::of_ask(ask)),
            SlideBody::Quiz(_, quiz) => {
                self.secrets.clear();
                Secret::of_quiz(quiz)
            }
            _ => return None,
        };
        (self.questions, self.titles) = (self.questions + 1, 0);
        let in_words = secret.as_ref().and_then(Secret::in_plain_words);
        self.secrets.extend(secret.into_iter().chain(in_words).map(|own| (self.questions, own)));
        self.secrets.drain(..self.secrets.len().saturating_sub(MOST_SECRETS));
        None
    }

    fn test_board(&mut self, tree: &FlatTree) -> Option<usize> {
        let shown = &tree[tree.home].game;
        let is_live = |own: &SecretLine| own.game.is_same_game(shown) || own.is_shown_by(tree);
        self.secrets.retain(|(_, secret)| secret.solution.as_ref().is_some_and(is_live));
        self.latest(|secret| secret.solution.as_ref().is_some_and(|own| own.is_shown_by(tree)))
    }

    /// Output has no position to tell what it is about, so it is tested only up to the second title.
    pub fn test_passage(&mut self, words: &str, said_at: Option<&Position>) -> Option<usize> {
        let is_near = said_at.is_some() || self.titles < 2;
        let told = self.latest(|secret| is_near && secret.is_told_by(words, said_at));
        self.forget_plain_answers();
        told
    }

    pub fn test_title(&self, title: &str) -> Option<usize> {
        self.latest(|secret| secret.is_told_by_title(title))
    }

    fn latest(&self, is_out: impl Fn(&Secret) -> bool) -> Option<usize> {
        self.secrets.iter().rfind(|(_, secret)| is_out(secret)).map(|(question, _)| *question)
    }

    /// A number or a word comes up again by chance, so it counts only straight after its question.
    fn forget_plain_answers(&mut self) {
        self.secrets.retain(|(_, secret)| secret.solution.is_some());
    }
}
