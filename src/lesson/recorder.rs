//! Cuts events into slides.

use std::mem::take;
use std::ops::Range;

use super::secret::Secret;
use super::{Deck, Passage, Slide, SlideBody};
use crate::base::Result;
use crate::chess::{Color, Position, Step};
use crate::draw::Look;
use crate::event::Event;
use crate::game::{FlatTree, Game};

#[derive(Default)]
pub struct Recorder {
    deck: Deck,
    /// The slide in the making.
    slide: Slide,
    /// The game where it was last seen.
    seen: Option<Game>,
    /// The position of the slide's latest `say`, and the first of the passages said there.
    said_at: Option<(Position, usize)>,
    questions: usize,
    /// That of the last quiz and of the last `ask` since, until the lesson goes on to something else.
    secrets: [Option<Secret>; 2],
    /// The passages of the slide from the first to the last that tell an answer, and its question.
    spoilers: Option<(Range<usize>, usize)>,
}

impl Recorder {
    /// Takes this game as known, so that only later moves are stepped through.
    pub fn start_from(&mut self, game: Game) {
        self.seen = Some(game);
    }

    /// Hands over the slides that are complete.
    pub fn take_slides(&mut self) -> Vec<Slide> {
        take(&mut self.deck.slides)
    }

    /// Drops the text of the slide in the making, which has been told in another way.
    pub fn forget_passages(&mut self) {
        (self.slide.passages, self.said_at, self.spoilers) = Default::default();
    }

    /// Whether moves have led to this game since the board was last seen.
    pub fn has_unseen_moves(&self, game: &Game) -> Result<bool> {
        let mut trial = Recorder { seen: self.seen.clone(), ..Recorder::default() };
        Ok(trial.tree_to(game.clone())?.has_moves())
    }

    /// The slides, given the game as the script left it. Moves that were never shown, or a board
    /// set up by a script that shows nothing, get a last one.
    pub fn finish(mut self, game: Game, below: Color, look: Look) -> Result<Deck> {
        let is_unseen = self.deck.slides.is_empty() && *game.position() != Position::START;
        let tree = self.tree_to(game)?;
        if tree.has_moves() || is_unseen {
            self.end_slide(SlideBody::Board(tree, below))?;
        }
        self.end_slide(SlideBody::Nothing)?;
        self.deck.look = look;
        Ok(self.deck)
    }

    fn end_slide(&mut self, body: SlideBody) -> Result<()> {
        let reveals = if let SlideBody::Board(tree, _) = &body { self.reveals(tree) } else { None };
        let set_apart = match self.spoilers.take().filter(|_| reveals.is_none()) {
            Some((passages, question)) => self.set_apart(passages, question)?,
            None => 0,
        };
        if let (SlideBody::Board(tree, _), Some((position, first))) = (&body, self.said_at.take())
            && let first = first.saturating_sub(set_apart)
            && tree.has_moves()
            && *tree[tree.home].position() == position
            // Text that has pauses of its own is not held back by the moves as well.
            && !self.slide.passages[first..].iter().any(|said| matches!(said, Passage::Pause))
        {
            self.slide.afterword = self.slide.passages.split_off(first);
        }
        if matches!(body, SlideBody::Nothing) && !self.slide.has_text() {
            return Ok(());
        }
        self.deck.push(Slide { body, reveals, ..take(&mut self.slide) })
    }

    /// Makes a slide of passages that tell an answer, and one of any before them. Gives how many
    /// those were in all.
    fn set_apart(&mut self, told: Range<usize>, question: usize) -> Result<usize> {
        for (count, reveals) in [(told.start, None), (told.len(), Some(question))] {
            if count > 0 {
                let passages = self.slide.passages.drain(..count).collect();
                let title = self.slide.title.take();
                self.deck.push(Slide { title, passages, reveals, ..Slide::default() })?;
            }
        }
        Ok(told.end)
    }

    /// The latest question whose answer a board gives away.
    fn reveals(&mut self, tree: &FlatTree) -> Option<usize> {
        for secret in &mut self.secrets {
            secret.take_if(|own| !own.is_about(&tree[tree.home].game) && !own.is_shown_by(tree));
        }
        self.given_away(|secret| secret.is_shown_by(tree))
    }

    fn given_away(&self, is_out: impl Fn(&Secret) -> bool) -> Option<usize> {
        self.secrets.iter().flatten().rfind(|own| is_out(own)).map(|secret| secret.question)
    }

    fn add(&mut self, bytes: usize, passage: Passage) -> Result<()> {
        self.slide.passages.push(passage);
        self.deck.weigh(bytes + 100)
    }

    /// The moves that lead to `game` from the last position that it shares with the game seen
    /// before, or from the last edit. The work is in proportion to how far apart the two are.
    fn tree_to(&mut self, game: Game) -> Result<FlatTree> {
        let mut seen = self.seen.replace(game.clone()).filter(|seen| seen.is_same_game(&game));
        let (mut start, mut path) = (game, Vec::new());
        let said = loop {
            if let Some(seen) = &mut seen {
                while seen.ply() > start.ply() && seen.back() {}
                if seen.ply() == start.ply() && seen.position() == start.position() {
                    break seen.notes().after.words();
                }
            }
            if !start.step().is_some_and(Step::is_ply) {
                break String::new();
            }
            path.push(start.clone());
            start.back();
        };
        let mut tree = FlatTree::along(start, path.into_iter().rev())?;
        let comment = &mut tree.nodes[0].comment;
        *comment = comment.strip_prefix(&said).unwrap_or(comment).trim_start().to_owned();
        Ok(tree)
    }

    /// Notes and faults are no part of a lesson.
    pub fn record(&mut self, event: Event) -> Result<()> {
        match event {
            Event::Note(_) | Event::Fault(_) => Ok(()),
            Event::Title(title) => {
                self.end_slide(SlideBody::Nothing)?;
                self.deck.weigh(self.slide.title.insert(title).len())
            }
            Event::Say(words, position) => {
                self.said_at.take_if(|(earlier, _)| *earlier != *position);
                self.said_at.get_or_insert((*position, self.slide.passages.len()));
                if let Some(question) = self.given_away(|own| own.is_told_by(&words, &position)) {
                    let place = self.slide.passages.len();
                    let (told, latest) = self.spoilers.get_or_insert((place..place, question));
                    (told.end, *latest) = (place + 1, question.max(*latest));
                }
                self.add(words.len(), Passage::Said(words))
            }
            Event::Output(lines) => match self.slide.passages.last_mut() {
                Some(Passage::Printed(earlier)) => {
                    earlier.extend(["\n", &lines]);
                    self.deck.weigh(lines.len() + 100)
                }
                _ => self.add(lines.len(), Passage::Printed(lines)),
            },
            // The end of a slide is a pause already.
            Event::Pause if self.slide.passages.is_empty() => Ok(()),
            Event::Pause => self.add(0, Passage::Pause),
            Event::Board { game, below } => {
                let tree = self.tree_to(game)?;
                self.end_slide(SlideBody::Board(tree, below))
            }
            Event::Picture(scene) => self.end_slide(SlideBody::Picture(scene)),
            Event::Ask(ask) => {
                self.questions += 1;
                self.secrets[1] = Secret::of_ask(&ask, self.questions).or(self.secrets[1].take());
                self.end_slide(SlideBody::Ask(ask))
            }
            Event::Quiz(quiz) => {
                let lead = self.tree_to(quiz.game.clone())?;
                let solved = self.seen.get_or_insert_default();
                solved.merge(&quiz.solution)?;
                quiz.solution.steps_ahead().for_each(|step| solved.play(step));
                self.questions += 1;
                self.secrets = [Secret::of_quiz(&quiz, self.questions), None];
                self.end_slide(SlideBody::Quiz(lead, quiz))
            }
        }
    }
}
