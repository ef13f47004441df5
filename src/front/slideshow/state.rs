//! Where a slideshow stands, and how it moves on.

use std::collections::{BTreeMap, VecDeque};
use std::time::Duration;

use crate::base::Result;
use crate::chess::{Color, Square, Step};
use crate::draw::Look;
use crate::game::{FlatTree, Game};
use crate::lesson::{Passage, Slide, SlideBody};
use crate::quiz::{Attempt, Feedback, Grade, Tone};

/// How long each board of a reply stays before the next.
const BEAT: Duration = Duration::from_millis(700);

#[derive(Default)]
pub struct Slideshow {
    /// One is open, unless there are none yet.
    pub slides: Vec<Slide>,
    pub look: Look,
    pub number: usize,
    pub is_flipped: bool,
    /// By slide. Only a question that someone tried has one, and the first stands.
    pub grades: BTreeMap<usize, Grade>,
    pub visit: Visit,
}

/// All that is forgotten when another slide is opened.
#[derive(Default)]
pub struct Visit {
    /// The moves being stepped through: the slide's own, or a solution once it is revealed.
    pub tree: Option<FlatTree>,
    pub node: usize,
    /// How many of the slide's pauses are past.
    pub pauses: usize,
    /// The lines of text that have scrolled away, and how far the next scroll would go.
    pub scrolled: usize,
    pub unseen: usize,
    pub attempt: Option<Attempt>,
    pub feedback: Option<Feedback>,
    /// The boards of the feedback that are still to pass, the one on the screen first.
    pub replay: VecDeque<Game>,
    /// The man that the mouse has picked up.
    pub selected: Option<Square>,
    /// Whether someone has tried to go on from the very end.
    pub is_over: bool,
}

/// What a line of the text does when it is clicked.
#[derive(Clone)]
pub enum Link {
    /// One of the ways on, counted from 0.
    Way(usize),
    Answer(String),
}

impl Slideshow {
    pub fn open(&mut self, number: usize) -> Result<()> {
        let letters = self.look.letters;
        let (tree, attempt) = match &self.slides[number].body {
            SlideBody::Board(tree, _) | SlideBody::Game(tree, _) => {
                (Some(tree.clone().in_letters(letters)), None)
            }
            SlideBody::Quiz(_, quiz) => (None, Some(Attempt::at_quiz(quiz, letters)?)),
            SlideBody::Ask(ask) => (None, Some(Attempt::at_ask(ask, letters))),
            SlideBody::Nothing | SlideBody::Picture(_) => (None, None),
        };
        // A quiz faces the side to move, however the slide before it was turned.
        self.is_flipped &= attempt.is_none();
        (self.number, self.visit) = (number, Visit { tree, attempt, ..Visit::default() });
        Ok(())
    }

    pub fn slide(&self) -> &Slide {
        &self.slides[self.number]
    }

    /// The slides from this one back to its title.
    pub fn chapter(&self) -> impl Iterator<Item = &Slide> {
        let slides = &self.slides[..=self.number];
        let start = slides.iter().rposition(|slide| slide.title.is_some()).unwrap_or(0);
        slides[start..].iter().rev()
    }

    /// The slide whose picture is drawn. A question or text without one is about the one before.
    pub fn pictured(&self) -> Option<&Slide> {
        self.chapter().find(|slide| !matches!(slide.body, SlideBody::Nothing | SlideBody::Ask(_)))
    }

    /// The game on the screen, and the side below.
    pub fn board(&self) -> Option<(Game, Color)> {
        let Visit { tree, node, attempt, replay, .. } = &self.visit;
        let own = match tree {
            Some(tree) => Some(&tree[*node]),
            None => attempt.as_ref().and_then(Attempt::node),
        };
        let own = replay.front().or(own.map(|node| &node.game)).cloned();
        let (game, below) = match &self.pictured()?.body {
            SlideBody::Board(tree, below) | SlideBody::Game(tree, below) => {
                (own.unwrap_or_else(|| tree[tree.home].game.clone()), *below)
            }
            SlideBody::Quiz(_, quiz) => {
                (own.unwrap_or_else(|| quiz.solution.clone().at_end()), quiz.side())
            }
            _ => return None,
        };
        Some((game, below ^ self.is_flipped))
    }

    fn pause_count(&self) -> usize {
        self.slide().passages.iter().filter(|passage| matches!(passage, Passage::Pause)).count()
    }

    pub fn is_paused(&self) -> bool {
        self.visit.pauses < self.pause_count()
    }

    pub fn is_asking(&self) -> bool {
        let is_open = |attempt: &Attempt| attempt.grade.is_none();
        !self.is_paused() && self.visit.attempt.as_ref().is_some_and(is_open)
    }

    pub fn is_quiz(&self) -> bool {
        matches!(self.slide().body, SlideBody::Quiz(..))
    }

    /// The next move of the line, or from the end of a variation the place where it branched off.
    pub fn next_node(&self) -> Option<usize> {
        let (tree, node) = (self.visit.tree.as_ref()?, self.visit.node);
        let opening = || tree.way_back(node).find(|&at| tree[at].opens_variation);
        let fork = || opening().filter(|_| tree[node].depth > 0).map(|at| tree[at].parent);
        tree[node].next.first().copied().or_else(fork)
    }

    /// Whether there is nothing more to see or do.
    pub fn is_at_end(&self) -> bool {
        let has_more = self.visit.unseen > 0 || self.is_paused() || self.is_asking();
        !has_more && self.next_node().is_none() && self.number + 1 == self.slides.len()
    }

    pub fn go(&mut self, node: usize) {
        let visit = &mut self.visit;
        (visit.node, visit.scrolled, visit.selected, visit.is_over) = (node, 0, None, false);
        visit.feedback = None;
    }

    pub fn forward(&mut self) -> Result<()> {
        if self.is_at_end() {
            self.visit.is_over = true;
        } else if self.visit.unseen > 0 {
            self.visit.scrolled += std::mem::take(&mut self.visit.unseen);
        } else if self.is_paused() {
            self.visit.pauses += 1;
        } else if self.is_asking() {
            if self.visit.feedback.is_some() {
                self.grades.entry(self.number).or_insert(Grade::GivenUp);
            }
            self.reveal()?;
        } else if let Some(node) = self.next_node() {
            self.go(node);
        } else {
            self.open(self.number + 1)?;
        }
        Ok(())
    }

    /// Shows the answer, or the first move of the solution.
    fn reveal(&mut self) -> Result<()> {
        if let SlideBody::Quiz(_, quiz) = &self.slides[self.number].body {
            (self.visit.tree, self.visit.attempt) =
                (Some(quiz.tree()?.in_letters(self.look.letters)), None);
            self.go(1);
        } else {
            self.visit.feedback = self.visit.attempt.as_mut().map(Attempt::give_up);
        }
        Ok(())
    }

    pub fn back(&mut self) -> Result<()> {
        let Visit { ref tree, node, scrolled, pauses, .. } = self.visit;
        let parent = tree.as_ref().filter(|_| node > 0).map(|tree| tree[node].parent);
        let is_answered = self.visit.attempt.as_ref().is_some_and(|own| own.grade.is_some());
        self.visit.is_over = false;
        match parent {
            _ if scrolled > 0 => self.visit.scrolled = 0,
            Some(parent) if parent > 0 || !self.is_quiz() => self.go(parent),
            _ if parent.is_some() || is_answered => {
                self.open(self.number)?;
                self.visit.pauses = self.pause_count();
            }
            _ if pauses > 0 => self.visit.pauses -= 1,
            _ if self.number > 0 => {
                self.open(self.number - 1)?;
                self.run_out();
            }
            _ => {}
        }
        Ok(())
    }

    /// To a neighbouring slide, with all its text and at the position that it shows.
    pub fn skip(&mut self, way: isize) -> Result<()> {
        let number = self.number.checked_add_signed(way).filter(|&n| n < self.slides.len());
        if let Some(number) = number {
            self.open(number)?;
            self.visit.pauses = self.pause_count();
            self.go(self.visit.tree.as_ref().map_or(0, |tree| tree.home));
        }
        Ok(())
    }

    /// To the end of the line.
    pub fn run_out(&mut self) {
        self.visit.pauses = self.pause_count();
        if let Some(tree) = &self.visit.tree {
            self.go(tree.end_of(self.visit.node));
        }
    }

    pub fn follow(&mut self, link: &Link) -> Result<()> {
        match (link, &self.visit.tree) {
            (Link::Answer(typed), _) => self.answer(typed)?,
            (&Link::Way(way), Some(tree))
                if let Some(&node) = tree[self.visit.node].next.get(way) =>
            {
                self.go(node)
            }
            (Link::Way(_), _) => {}
        }
        Ok(())
    }

    /// Whether this is no answer, but a wish to leave.
    pub fn is_farewell(&self, typed: &str) -> bool {
        self.visit.attempt.as_ref().is_some_and(|attempt| attempt.is_farewell(typed))
    }

    pub fn answer(&mut self, typed: &str) -> Result<()> {
        let visit = &mut self.visit;
        let Some(attempt) = &mut visit.attempt else { return Ok(()) };
        let (feedback, grade) = (attempt.respond(typed), attempt.grade);
        visit.replay = feedback.line.iter().cloned().collect();
        // The board stays where a right move and its reply leave it.
        if feedback.tone == Tone::Right {
            visit.replay.pop_back();
        }
        (visit.feedback, visit.scrolled, visit.selected) = (Some(feedback), 0, None);
        if let Some(grade) = grade {
            self.grades.entry(self.number).or_insert(grade);
        }
        if grade == Some(Grade::GivenUp) { self.reveal() } else { Ok(()) }
    }

    /// How long the board on the screen stays, if it is only passing. The end of a refutation
    /// stays longer, to be understood.
    pub fn beat(&self) -> Option<Duration> {
        let feedback = self.visit.feedback.as_ref()?;
        match self.visit.replay.len() {
            0 => None,
            1 if feedback.tone == Tone::Wrong && feedback.line.len() > 1 => Some(3 * BEAT),
            _ => Some(BEAT),
        }
    }

    /// The mouse is pressed on a square: it puts down the man that it holds, or picks one up.
    pub fn touch(&mut self, square: Square) -> Result<()> {
        let Some((game, _)) = self.board() else { return Ok(()) };
        let position = game.position();
        let is_own = position.board().at(square).is_some_and(|man| man.color == position.turn());
        let can_move = self.is_quiz() && self.is_asking() || self.next_node().is_some();
        // The king may be put on his rook, to castle.
        let is_way = |from| position.moves().iter().any(|m| (m.from, m.to) == (from, square));
        match self.visit.selected.take() {
            Some(from) if from == square => {}
            Some(from) if !is_own || is_way(from) => return self.play(from, square),
            _ => self.visit.selected = (is_own && can_move).then_some(square),
        }
        Ok(())
    }

    /// A move by mouse is an answer, or else chooses among the ways on.
    fn play(&mut self, from: Square, to: Square) -> Result<()> {
        let Some(tree) = &self.visit.tree else { return self.answer(&format!("{from}{to}")) };
        let is_meant = |&node: &usize| match tree[node].game.step() {
            Some(Step::Move(m)) if (m.from, m.to) == (from, to) => true,
            step => step.and_then(Step::squares) == Some((from, to)),
        };
        match tree[self.visit.node].next.iter().copied().find(is_meant) {
            Some(node) => self.go(node),
            None => {
                let words = "The lesson has no such move here. Press `:` to try your own.";
                self.visit.feedback = Some(Tone::Neutral.says(words));
            }
        }
        Ok(())
    }
}
