//! A script at a terminal, which from its first `title`, `say` or question is a live lesson.
//!
//! Text is written as it comes, since a script may take long over the rest of its slide. When the
//! slide is complete, that draft is erased and the slide is drawn as a page.

mod pages;

use std::sync::Arc;

use self::pages::{GO_ON, Pages, Written};
use super::{Console, tty};
use crate::base::{ErrorKind, Progress, Result, Source};
use crate::draw::{Look, Scene};
use crate::eval::Interpreter;
use crate::event::{Event, Frontend};
use crate::game::Game;
use crate::lesson::{Deck, Passage, Recorder, Slide, SlideBody};
use crate::runtime::Session;

pub struct Tutor<'a> {
    pub console: &'a mut Console,
    has_learner: bool,
    is_teaching: bool,
    recorder: Recorder,
    pages: Pages,
    draft: Written,
    /// Whether the slide in the making has had text that stays as it was written.
    has_spilled: bool,
}

impl<'a> Tutor<'a> {
    /// Where no one both sees a question and can answer it, events go straight to the console.
    pub fn new(console: &'a mut Console) -> Tutor<'a> {
        Tutor {
            has_learner: console.has_learner(),
            console,
            is_teaching: false,
            recorder: Recorder::default(),
            pages: Pages::default(),
            draft: Written::default(),
            has_spilled: false,
        }
    }

    /// The moves of this game need not be gone through again.
    pub fn start_from(&mut self, game: Game) {
        self.recorder.start_from(game);
    }

    /// Runs a whole script. Moves that a lesson never showed get a last page.
    pub fn run(mut self, script: Source, interpreter: &mut Interpreter) -> Result<()> {
        interpreter.run(script, &mut self)?;
        let (view, settings) = (&interpreter.session().view, &interpreter.session().settings);
        if self.is_teaching && !self.has_spilled {
            let game = view.to_game()?;
            if self.recorder.has_unseen_moves(&game)? {
                self.emit(Event::Board { game, below: settings.below }, settings.look)?;
            }
        }
        Ok(())
    }

    /// Gives slides that are already made.
    pub fn go_through(&mut self, deck: Deck) -> Result<()> {
        self.pages.show.look = deck.look;
        deck.slides.into_iter().try_for_each(|slide| {
            self.pages.finish_page(self.console)?;
            self.pages.add(slide, self.console)
        })
    }

    /// Lets the draft stand, so that its page does not repeat it.
    fn spill(&mut self) {
        self.has_spilled |= self.draft.rows > 0;
        self.draft = Written::default();
        self.recorder.forget_passages();
    }

    fn record(&mut self, event: Event) -> Result<()> {
        if !self.draft.is_erasable() {
            self.spill();
        }
        self.recorder.record(event)?;
        for slide in self.recorder.take_slides() {
            self.turn_to(slide)?;
        }
        Ok(())
    }

    /// A heading over results is no page to wait at.
    fn turn_to(&mut self, slide: Slide) -> Result<()> {
        let has_words = slide.passages.iter().any(|passage| matches!(passage, Passage::Said(_)));
        self.has_spilled = false;
        if matches!(slide.body, SlideBody::Nothing) && !has_words {
            self.draft = Written::default();
            self.pages.show.slides.push(slide);
            return Ok(());
        }
        self.draft.erase(self.console)?;
        self.pages.add(slide, self.console)
    }

    fn write(&mut self, event: Event) -> Result<()> {
        if let Event::Title(_) = event {
            // It may end a slide of text, which must be read first.
            self.record(event.clone())?;
            self.pages.finish_page(self.console)?;
            self.has_spilled = false;
        } else if !self.has_spilled {
            self.recorder.record(event.clone())?;
        }
        let text = self.console.text_of(&event).unwrap_or_default();
        self.console.line(&text)?;
        self.draft.add(&text);
        if self.has_spilled || self.draft.rows >= tty::size().1 || text.contains('\t') {
            self.spill();
        }
        Ok(())
    }

    /// Whether this is a table or chart that is better scrolled through than paged.
    fn is_long(scene: &Scene) -> bool {
        let rows = match scene {
            Scene::Table(table) => table.rows.len(),
            Scene::Chart(chart) => chart.bars.len(),
            _ => 0,
        };
        rows > 2 * tty::size().1
    }
}

impl Frontend for Tutor<'_> {
    fn emit(&mut self, event: Event, look: Look) -> Result<()> {
        if !self.has_learner {
            return self.console.emit(event, look);
        }
        if let Event::Note(_) | Event::Fault(_) = event {
            self.spill();
            self.pages.lose_place();
            return self.console.emit(event, look);
        }
        let has_waited = self.pages.finish_page(self.console)?;
        self.pages.show.look = look;
        self.is_teaching |=
            matches!(event, Event::Title(_) | Event::Say(..) | Event::Quiz(_) | Event::Ask(_));
        match &event {
            Event::Pause if has_waited => Ok(()),
            Event::Pause => self.draft.read_line(GO_ON, self.console).map(drop),
            _ if !self.is_teaching => {
                if let Event::Board { game, .. } = &event {
                    self.start_from(game.clone());
                }
                self.draft = Written::default();
                self.console.emit(event, look)
            }
            Event::Picture(scene) if Tutor::is_long(scene) => {
                self.spill();
                self.console.emit(event, look)
            }
            Event::Title(_) | Event::Say(..) | Event::Output(_) => self.write(event),
            _ => self.record(event),
        }
    }

    fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        // The question is itself a wait, and may be about the picture.
        self.pages.close();
        self.spill();
        self.console.read_line(prompt)
    }

    /// It has a game and names of its own, and to quit it is to come back.
    fn give_lesson(&mut self, script: Source, look: Look) -> Result<()> {
        self.pages.finish_page(self.console)?;
        self.spill();
        let mut session = Session::default();
        session.settings.look = look;
        match Tutor::new(self.console).run(script, &mut Interpreter::new(session, &[])) {
            Err(error) if error.kind() == ErrorKind::Quit(0) && self.has_learner => Ok(()),
            ran => ran,
        }
    }

    fn is_live(&self) -> bool {
        self.console.is_live()
    }

    fn follow(&mut self, progress: &Arc<Progress>) {
        self.console.follow(progress);
    }
}

impl Drop for Tutor<'_> {
    fn drop(&mut self) {
        self.console.tally.extend(self.pages.show.grades.values().copied());
    }
}
