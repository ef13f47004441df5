//! What a drill asks, and in which order.

use std::collections::BTreeMap;

use super::cards::{self, Card, Cards};
use super::progress::{MoveKey, ProgressFile, Seconds};
use crate::chess::Step;
use crate::game::Game;

/// The most urgent first.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Urgency {
    Missed,
    Due,
    New,
    /// Missed in this run, and asked at its end until the answer is right.
    Again,
}

/// The numbers of the cards that are still to be asked, each with its place in the queue.
pub(super) struct Agenda {
    waiting: BTreeMap<usize, (Urgency, usize)>,
    slips: usize,
}

pub(super) struct DueCard {
    pub card: usize,
    pub urgency: Urgency,
    /// The line that was being played, if a move of the other side carries it on to this card.
    pub reply: Option<Game>,
}

/// What is remembered of a card. If a repertoire changes its move, the new one has to be learnt.
pub(super) fn keys(card: &Card) -> Vec<MoveKey> {
    let position = cards::key(card.game.position());
    let moves = card.answers.iter().filter_map(Game::san);
    moves.map(|san| (position.clone(), san.to_string())).collect()
}

impl Agenda {
    pub fn new(cards: &Cards, progress: &ProgressFile, now: Seconds) -> Agenda {
        let urgency = |card| match progress.recall(&keys(card)) {
            None => Some(Urgency::New),
            Some((_, memory)) if memory.streak == 0 => Some(Urgency::Missed),
            Some((_, memory)) => (memory.due() <= now).then_some(Urgency::Due),
        };
        let cards = cards.0.values().enumerate();
        let waiting = cards.filter_map(|(number, card)| Some((number, (urgency(card)?, number))));
        Agenda { waiting: waiting.collect(), slips: 0 }
    }

    pub fn count(&self, wanted: Urgency) -> usize {
        self.waiting.values().filter(|(urgency, _)| *urgency == wanted).count()
    }

    pub fn ask_again(&mut self, card: usize) {
        self.slips += 1;
        self.waiting.insert(card, (Urgency::Again, self.slips));
    }

    /// One of the most urgent cards: where it can be, one that goes on from what was just `played`.
    pub fn next(&mut self, cards: &Cards, played: Option<&Game>) -> Option<DueCard> {
        let (&first, &(urgency, _)) = self.waiting.iter().min_by_key(|(_, place)| **place)?;
        let replies = played.into_iter().flat_map(|game| {
            game.position().moves().into_iter().map(|m| game.after(Step::Move(m)))
        });
        let onward = replies.filter_map(|game| {
            let card = cards.0.get_index_of(&cards::key(game.position()))?;
            (self.waiting.get(&card)?.0 == urgency).then_some((card, Some(game)))
        });
        let (card, reply) = onward.min_by_key(|(card, _)| *card).unwrap_or((first, None));
        self.waiting.remove(&card);
        Some(DueCard { card, urgency, reply })
    }
}
