//! Cuts events into slides.

use super::{Deck, Passage, Slide, SlideBody};
use crate::base::Result;
use crate::chess::{Color, Position, Step};
use crate::draw::Look;
use crate::event::Event;
use crate::game::{FlatTree, Game};
use crate::quiz::Quiz;

#[derive(Default)]
pub struct Recorder {
    deck: Deck,
    /// The slide in the making.
    slide: Slide,
    /// The game where it was last seen.
    seen: Option<Game>,
    /// The position of the slide's latest `say`, and the first of the passages said there.
    said_at: Option<(Position, usize)>,
    /// The last quiz, until the lesson has gone on to something else.
    quiz: Option<Quiz>,
}

impl Recorder {
    /// Takes this game as known, so that only later moves are stepped through.
    pub fn start_from(&mut self, game: Game) {
        self.seen = Some(game);
    }

    /// Hands over the slides that are complete.
    pub fn take_slides(&mut self) -> Vec<Slide> {
        std::mem::take(&mut self.deck.slides)
    }

    /// Drops the text of the slide in the making, which has been told in another way.
    pub fn forget_passages(&mut self) {
        (self.slide.passages, self.said_at) = (Vec::new(), None);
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
        self.end_text()?;
        self.deck.look = look;
        Ok(self.deck)
    }

    fn end_slide(&mut self, body: SlideBody) -> Result<()> {
        if let (SlideBody::Board(tree, _), Some((position, first))) = (&body, self.said_at.take())
            && tree.has_moves()
            && *tree[tree.home].position() == position
            // Text that has pauses of its own is not held back by the moves as well.
            && !self.slide.passages[first..].iter().any(|said| matches!(said, Passage::Pause))
        {
            self.slide.afterword = self.slide.passages.split_off(first);
        }
        let reveals_solution =
            matches!(&body, SlideBody::Board(tree, _) if self.reveals(&tree[tree.home].game));
        self.deck.push(Slide { body, reveals_solution, ..std::mem::take(&mut self.slide) })
    }

    /// Whether a board stands within the solution of the last quiz.
    fn reveals(&mut self, game: &Game) -> bool {
        let is_within = self.quiz.as_ref().is_some_and(|quiz| {
            quiz.solution
                .clone()
                .onward()
                .skip(1)
                .any(|solved| solved.position() == game.position())
        });
        self.quiz.take_if(|quiz| !is_within && !quiz.game.is_same_game(game));
        is_within
    }

    fn end_text(&mut self) -> Result<()> {
        if self.slide.has_text() { self.end_slide(SlideBody::Nothing) } else { Ok(()) }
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
                self.end_text()?;
                self.deck.weigh(self.slide.title.insert(title).len())
            }
            Event::Say(words, position) => {
                self.said_at.take_if(|(earlier, _)| *earlier != *position);
                self.said_at.get_or_insert((*position, self.slide.passages.len()));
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
            Event::Ask(ask) => self.end_slide(SlideBody::Ask(ask)),
            Event::Quiz(quiz) => {
                let lead = self.tree_to(quiz.game.clone())?;
                let solved = self.seen.get_or_insert_default();
                solved.merge(&quiz.solution)?;
                quiz.solution.steps_ahead().for_each(|step| solved.play(step));
                self.quiz = Some(Quiz::clone(&quiz));
                self.end_slide(SlideBody::Quiz(lead, quiz))
            }
        }
    }
}
