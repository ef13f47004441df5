//! A lesson with all left out that gives an answer away.

use rustc_hash::FxHashMap;

use super::secret::Secret;
use super::{Deck, Passage, SlideBody};
use crate::chess::{Position, PositionKey};
use crate::game::{FlatTree, Game};

/// The questions that are yet to come, by the game and the position where they are set.
#[derive(Default)]
struct Upcoming(FxHashMap<(usize, PositionKey), Vec<Secret>>);

impl Upcoming {
    fn add(&mut self, secret: Secret) {
        if let Some(solution) = &secret.solution {
            self.0
                .entry((solution.game.id(), solution.game.position().key()))
                .or_default()
                .push(secret);
        }
    }

    fn at(&self, game: &Game, position: &Position) -> &[Secret] {
        self.0.get(&(game.id(), position.key())).map_or(&[], Vec::as_slice)
    }

    fn is_answered_in(&self, tree: &FlatTree) -> bool {
        tree.played().any(|game| {
            let secrets = game.previous().map_or(&[][..], |before| self.at(game, before));
            let mut solutions = secrets.iter().filter_map(|secret| secret.solution.as_ref());
            solutions.any(|own| own.is_begun_in(game))
        })
    }

    fn erase_from(&self, game: &mut Game) {
        self.at(game, game.position()).iter().for_each(|secret| secret.erase_from(game));
    }

    fn erase_from_all(&self, tree: &mut FlatTree) {
        for node in &mut tree.nodes {
            self.erase_from(&mut node.game);
            if node.game.notes().words().is_none() {
                node.comment.clear();
            }
        }
    }
}

impl Deck {
    /// Leaves out what reveals an answer afterwards, and what would show it beforehand. Gives
    /// the titles and paragraphs that went with that.
    pub fn withhold_reveals(&mut self) -> Vec<String> {
        let (mut upcoming, mut gone) = (Upcoming::default(), Vec::new());
        for slide in self.slides.iter_mut().rev() {
            match &mut slide.body {
                _ if slide.reveals.is_some() => {
                    slide.body = SlideBody::Nothing;
                    gone.extend(slide.passages.drain(..).chain(slide.afterword.drain(..)).rev());
                }
                SlideBody::Board(tree, _) if upcoming.is_answered_in(tree) => {
                    slide.body = SlideBody::Nothing;
                    gone.extend(slide.afterword.drain(..).rev());
                }
                SlideBody::Board(tree, _) => upcoming.erase_from_all(tree),
                SlideBody::Quiz(lead, quiz) => {
                    if upcoming.is_answered_in(lead) {
                        *lead = FlatTree::at(quiz.game.clone());
                    }
                    Secret::of_quiz(quiz).into_iter().for_each(|secret| upcoming.add(secret));
                    upcoming.erase_from_all(lead);
                    upcoming.erase_from(&mut quiz.game);
                }
                SlideBody::Ask(ask) => upcoming.add(Secret::of_ask(ask)),
                _ => {}
            }
            gone.extend(slide.title.take_if(|_| slide.title_reveals).map(Passage::Said));
        }
        gone.into_iter().rev().filter_map(Passage::into_text).collect()
    }
}
