//! Events as text: results on standard output, and all else on standard error.

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::Arc;

use colored::Colorize;

use super::answers::Answers;
use super::progress::Bar;
use crate::base::text::printable;
use crate::base::{ColorMode, Error, Progress, Result, prose};
use crate::draw::{Diagram, Look, Scene, Surface};
use crate::event::{Event, Frontend};
use crate::quiz::Scorecard;
use crate::stream::Stdin;

pub struct Console {
    out: BufWriter<Stdout>,
    answers: Answers,
    pub colors: ColorMode,
    pub error_colors: ColorMode,
    is_terminal: bool,
    bar: Option<Bar>,
    /// The questions answered since the console last settled.
    pub(super) tally: Scorecard,
}

impl Console {
    /// Without a choice, each stream gets colour if it is a terminal.
    pub fn new(colors: Option<ColorMode>) -> Console {
        let is_terminal = io::stdout().is_terminal();
        let error_colors =
            colors.unwrap_or_else(|| ColorMode::for_stream(io::stderr().is_terminal()));
        let colors = colors.unwrap_or_else(|| ColorMode::for_stream(is_terminal));
        Console {
            out: BufWriter::with_capacity(64 << 10, io::stdout()),
            answers: Answers::default(),
            colors,
            error_colors,
            is_terminal,
            bar: None,
            tally: Scorecard::default(),
        }
    }

    /// Writes text that is known to be safe for a terminal, and a line end.
    pub fn line(&mut self, text: &str) -> Result<()> {
        if self.is_terminal {
            self.hide_bar();
        }
        self.out
            .write_all(text.as_bytes())
            .and_then(|()| self.out.write_all(b"\n"))
            .map_err(unwritable)?;
        if self.is_terminal { self.flush() } else { Ok(()) }
    }

    /// The same with no line end, and at once.
    pub fn prompt(&mut self, text: &str) -> Result<()> {
        self.out.write_all(text.as_bytes()).map_err(unwritable)?;
        self.flush()
    }

    pub fn flush(&mut self) -> Result<()> {
        self.out.flush().map_err(unwritable)
    }

    /// Ends a run: nothing is left waiting, no bar is on the screen, and a lesson has its tally.
    pub fn settle(&mut self) -> Result<()> {
        self.bar = None;
        self.answers = Answers::default();
        if !self.tally.is_empty() {
            let tally = std::mem::take(&mut self.tally).to_string();
            self.line(&self.colors.paint(&tally, |tally| tally.bold()))?;
        }
        self.flush()
    }

    /// Whether someone both sees a question and can answer it.
    pub(super) fn has_learner(&self) -> bool {
        self.is_live() && self.is_terminal
    }

    fn hide_bar(&self) {
        self.bar.iter().for_each(Bar::hide);
    }

    /// Writes to standard error, after the results so far. There is nowhere to report a failure.
    fn remark(&mut self, text: &str) {
        self.hide_bar();
        self.flush().ok();
        io::stderr().write_all(text.as_bytes()).ok();
    }

    pub fn note(&mut self, note: &str) {
        let label = self.error_colors.paint("note:", |label| label.cyan());
        self.remark(&format!("{label} {}\n", printable(note)));
    }

    pub fn report(&mut self, error: &Error) {
        self.remark(&error.render(self.error_colors));
    }

    pub fn draw(&mut self, scene: &Scene, look: Look) -> Result<()> {
        let mut surface = Surface::new(self.colors, self.is_terminal);
        if self.is_terminal
            && let Ok((columns, rows)) = crossterm::terminal::size()
        {
            surface = surface.sized(columns.into(), rows.into());
        }
        match scene.to_text(look, surface) {
            text if text.is_empty() => Ok(()),
            text => self.line(&text),
        }
    }
}

fn unwritable(error: io::Error) -> Error {
    Error::from(error).about("cannot write the output")
}

impl Frontend for Console {
    fn emit(&mut self, event: Event, look: Look) -> Result<()> {
        match event {
            Event::Output(text) => self.line(&printable(&text))?,
            Event::Say(text, _) => self.line(&prose::painted(&text, self.colors))?,
            Event::Title(title) => {
                self.line(&self.colors.paint(&printable(&title), |title| title.bold()))?
            }
            Event::Note(note) => self.note(&note),
            Event::Fault(fault) => self.report(&fault),
            Event::Board { game, below } => {
                self.draw(&Scene::Board(Diagram::of_game(&game, below)), look)?
            }
            Event::Picture(scene) => self.draw(&scene, look)?,
            Event::Quiz(quiz) => self.quiz(&quiz, look)?,
            Event::Ask(ask) => self.ask(&ask)?,
            Event::Pause => self.pause()?,
        }
        Ok(())
    }

    fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        let prompt = printable(prompt);
        self.bar = None;
        self.flush()?;
        if self.is_live() {
            return self.answers.next(&prompt);
        }
        self.prompt(&prompt)?;
        Stdin::line()
    }

    fn is_live(&self) -> bool {
        io::stdin().is_terminal()
    }

    fn follow(&mut self, progress: &Arc<Progress>) {
        if io::stderr().is_terminal() && !self.bar.as_ref().is_some_and(Bar::is_busy) {
            self.bar = Some(Bar::follow(progress));
        }
    }
}
