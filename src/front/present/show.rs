//! Where a presentation stands, and how it moves on.

use std::borrow::Cow;
use std::collections::BTreeMap;

use crate::base::Result;
use crate::chess::Color;
use crate::game::{FlatTree, Game};
use crate::lesson::{Deck, Passage, Slide, SlideBody};
use crate::quiz::{Attempt, Feedback, Grade};

pub struct Show<'a> {
    pub deck: &'a Deck,
    pub number: usize,
    /// The moves being stepped through: the slide's own, or a solution once it is revealed.
    pub tour: Option<Cow<'a, FlatTree>>,
    pub stop: usize,
    /// How many of the slide's pauses are past.
    pub pauses: usize,
    /// The lines of text that have scrolled away, and how far the next scroll would go.
    pub scrolled: usize,
    pub unseen: usize,
    pub is_flipped: bool,
    pub attempt: Option<Attempt>,
    /// The answer so far, while one is being typed.
    pub typed: Option<String>,
    pub feedback: Option<Feedback>,
    /// By slide. Only a question that someone tried has one, and the first stands.
    pub grades: BTreeMap<usize, Grade>,
    pub is_over: bool,
    /// The answer to a question was `quit`.
    pub is_left: bool,
}

impl<'a> Show<'a> {
    /// The deck has a slide.
    pub fn new(deck: &'a Deck) -> Result<Show<'a>> {
        Show::at(deck, 0)
    }

    fn at(deck: &'a Deck, number: usize) -> Result<Show<'a>> {
        let (tour, attempt) = match &deck.slides[number].body {
            SlideBody::Board(tour, _) | SlideBody::Game(tour, _) => {
                (Some(Cow::Borrowed(tour)), None)
            }
            SlideBody::Quiz(_, quiz) => (None, Some(Attempt::at_quiz(quiz)?)),
            SlideBody::Ask(ask) => (None, Some(Attempt::at_ask(ask))),
            SlideBody::Nothing | SlideBody::Picture(_) => (None, None),
        };
        Ok(Show {
            deck,
            number,
            tour,
            stop: 0,
            pauses: 0,
            scrolled: 0,
            unseen: 0,
            is_flipped: false,
            attempt,
            typed: None,
            feedback: None,
            grades: BTreeMap::new(),
            is_over: false,
            is_left: false,
        })
    }

    fn turn_to(&mut self, number: usize) -> Result<()> {
        let fresh = Show::at(self.deck, number)?;
        // A quiz faces the side to move, however the slide before it was turned.
        let is_flipped = self.is_flipped && fresh.attempt.is_none();
        *self = Show { is_flipped, grades: std::mem::take(&mut self.grades), ..fresh };
        Ok(())
    }

    pub fn slide(&self) -> &'a Slide {
        &self.deck.slides[self.number]
    }

    /// The slides from this one back to its title.
    pub fn chapter(&self) -> impl Iterator<Item = &'a Slide> + use<'a> {
        let slides = &self.deck.slides[..=self.number];
        let start = slides.iter().rposition(|slide| slide.title.is_some()).unwrap_or(0);
        slides[start..].iter().rev()
    }

    /// What is drawn. A question or text without a picture is about the one before it.
    pub fn exhibit(&self) -> Option<&'a SlideBody> {
        let mut exhibits = self.chapter().map(|slide| &slide.body);
        exhibits.find(|exhibit| !matches!(exhibit, SlideBody::Nothing | SlideBody::Ask(_)))
    }

    /// The game on the screen, and the side below.
    pub fn board(&self) -> Option<(Game, Color)> {
        let own = match &self.tour {
            Some(tour) => Some(&tour[self.stop]),
            None => self.attempt.as_ref().and_then(Attempt::node),
        };
        let (left, below) = match self.exhibit()? {
            SlideBody::Board(tour, below) | SlideBody::Game(tour, below) => {
                (tour[tour.home].game.clone(), *below)
            }
            SlideBody::Quiz(_, quiz) if own.is_none() => {
                (quiz.solution.clone().at_end(), quiz.side())
            }
            SlideBody::Quiz(_, quiz) => (quiz.game.clone(), quiz.side()),
            _ => return None,
        };
        Some((own.map_or(left, |stop| stop.game.clone()), below ^ self.is_flipped))
    }

    fn pause_count(&self) -> usize {
        self.slide().passages.iter().filter(|passage| matches!(passage, Passage::Pause)).count()
    }

    pub fn is_paused(&self) -> bool {
        self.pauses < self.pause_count()
    }

    pub fn is_asking(&self) -> bool {
        !self.is_paused() && self.attempt.as_ref().is_some_and(|attempt| attempt.grade.is_none())
    }

    fn go(&mut self, stop: usize) {
        (self.stop, self.scrolled, self.is_over) = (stop, 0, false);
    }

    pub fn forward(&mut self) -> Result<()> {
        self.typed = None;
        if self.unseen > 0 {
            self.scrolled += std::mem::take(&mut self.unseen);
        } else if self.is_paused() {
            self.pauses += 1;
        } else if self.is_asking() {
            self.reveal()?;
        } else if let Some(stop) = self.tour.as_deref().and_then(|tour| after(tour, self.stop)) {
            self.go(stop);
        } else if self.number + 1 < self.deck.slides.len() {
            self.turn_to(self.number + 1)?;
        } else {
            self.is_over = true;
        }
        Ok(())
    }

    /// Shows the answer, or the first move of the solution.
    fn reveal(&mut self) -> Result<()> {
        if self.feedback.take().is_some() {
            self.grades.entry(self.number).or_insert(Grade::GivenUp);
        }
        if let SlideBody::Quiz(_, quiz) = &self.slide().body {
            (self.tour, self.attempt) = (Some(Cow::Owned(quiz.tree()?)), None);
            self.go(1);
        } else {
            self.feedback = self.attempt.as_mut().map(Attempt::give_up);
        }
        Ok(())
    }

    pub fn back(&mut self) -> Result<()> {
        let is_quiz = matches!(self.slide().body, SlideBody::Quiz(..));
        let parent =
            self.tour.as_ref().filter(|_| self.stop > 0).map(|tour| tour[self.stop].parent);
        match parent {
            _ if self.scrolled > 0 => self.go(self.stop),
            Some(parent) if parent > 0 || !is_quiz => self.go(parent),
            _ if parent.is_some() || self.feedback.is_some() => {
                self.turn_to(self.number)?;
                self.pauses = self.pause_count();
            }
            _ if self.pauses > 0 => (self.pauses, self.is_over) = (self.pauses - 1, false),
            _ if self.number > 0 => {
                self.turn_to(self.number - 1)?;
                self.run_out();
            }
            _ => self.is_over = false,
        }
        Ok(())
    }

    /// To a neighbouring slide, with all its text and at the position that it shows.
    pub fn skip(&mut self, way: isize) -> Result<()> {
        if let Some(number) =
            self.number.checked_add_signed(way).filter(|&n| n < self.deck.slides.len())
        {
            self.turn_to(number)?;
            (self.pauses, self.stop) =
                (self.pause_count(), self.tour.as_ref().map_or(0, |tour| tour.home));
        }
        Ok(())
    }

    pub fn rewind(&mut self) {
        self.go(0);
    }

    /// To the end of the line.
    pub fn run_out(&mut self) {
        self.pauses = self.pause_count();
        self.go(self.tour.as_ref().map_or(0, |tour| tour.end_of(self.stop)));
    }

    /// Takes one of the ways on, counted from 0.
    pub fn enter(&mut self, way: usize) {
        if let Some(&stop) = self.tour.as_ref().and_then(|tour| tour[self.stop].next.get(way)) {
            self.go(stop);
        }
    }

    pub fn answer(&mut self) {
        let (Some(attempt), Some(typed)) = (&mut self.attempt, self.typed.take()) else { return };
        self.is_left = attempt.is_farewell(&typed);
        (self.feedback, self.scrolled) = (Some(attempt.respond(&typed)), 0);
        if let Some(grade) = attempt.grade {
            self.grades.entry(self.number).or_insert(grade);
        }
    }
}

/// The next move of the line, or from the end of a variation the place where it branched off.
fn after(tour: &FlatTree, stop: usize) -> Option<usize> {
    let opening = || tour.way_back(stop).find(|&at| tour[at].opens_variation);
    let fork = || opening().filter(|_| tour[stop].depth > 0).map(|at| tour[at].parent);
    tour[stop].next.first().copied().or_else(fork)
}
