//! Cuts events into slides.

use std::mem::take;
use std::ops::Range;

use super::guard::Guard;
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
    /// Only for a handout, whose reader may look ahead.
    guard: Option<Guard>,
    /// The passages of the slide from the first to the last that tell an answer, and its question.
    spoilers: Option<(Range<usize>, usize)>,
}

impl Recorder {
    /// One that marks what gives an answer away, and makes slides of its own of such text.
    pub fn guarding_answers() -> Recorder {
        Recorder { guard: Some(Guard::default()), ..Recorder::default() }
    }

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
        let reveals = self.guard.as_mut().and_then(|guard| guard.test_body(&body));
        let titled = self.guard.as_ref().zip(self.slide.title.as_ref());
        self.slide.title_reveals = titled.and_then(|(guard, it)| guard.test_title(it)).is_some();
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
                let (title, title_reveals) = (self.slide.title.take(), self.slide.title_reveals);
                let text = Slide { title, title_reveals, passages, reveals, ..Slide::default() };
                self.deck.push(text)?;
            }
        }
        Ok(told.end)
    }

    /// Notes whether words that go into the passage at this place tell an answer.
    fn test(&mut self, place: usize, words: &str, said_at: Option<&Position>) {
        if let Some(question) = self.guard.as_mut().and_then(|it| it.test_passage(words, said_at)) {
            let (told, latest) = self.spoilers.get_or_insert((place..place, question));
            (told.end, *latest) = (place + 1, question.max(*latest));
        }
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
                self.guard.iter_mut().for_each(Guard::note_title);
                self.deck.weigh(self.slide.title.insert(title).len())
            }
            Event::Say(words, position) => {
                self.said_at.take_if(|(earlier, _)| *earlier != *position);
                self.said_at.get_or_insert((*position, self.slide.passages.len()));
                self.test(self.slide.passages.len(), &words, Some(&position));
                self.add(words.len(), Passage::Said(words))
            }
            Event::Output(lines) => {
                let goes_on = matches!(self.slide.passages.last(), Some(Passage::Printed(_)));
                self.test(self.slide.passages.len() - usize::from(goes_on), &lines, None);
                match self.slide.passages.last_mut() {
                    Some(Passage::Printed(earlier)) => {
                        earlier.extend(["\n", &lines]);
                        self.deck.weigh(lines.len() + 100)
                    }
                    _ => self.add(lines.len(), Passage::Printed(lines)),
                }
            }
            // The end of a slide is a pause already.
            Event::Pause if self.slide.passages.is_empty() => Ok(()),
            Event::Pause => self.add(0, Passage::Pause),
            Event::Board { game, below } => {
                let tree = self.tree_to(game)?;
                self.end_slide(SlideBody::Board(tree, below))
            }
            Event::Picture(scene) => self.end_slide(SlideBody::Picture(scene)),
            Event::Ask(ask) => self.end_slide(SlideBody::Ask(ask)),
            Event::Quiz(quiz) => {
                let lead = self.tree_to(quiz.game.clone())?;
                let solved = self.seen.get_or_insert_default();
                solved.merge(&quiz.solution)?;
                quiz.solution.steps_ahead().for_each(|step| solved.play(step));
                self.end_slide(SlideBody::Quiz(lead, quiz))
            }
        }
    }
}
