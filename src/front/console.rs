//! Events as text: results on standard output, and all else on standard error. Nothing waits
//! here, and a question comes with its answer: asking it is the job of [`super::Tutor`].

use std::io::{self, BufWriter, IsTerminal, Stdout, Write};
use std::sync::Arc;

use colored::Colorize;
use crossterm::cursor::{MoveDown, MoveToColumn, MoveUp};

use super::answers::AnswerReader;
use super::column::wrapped;
use super::{progress, tty};
use crate::base::text::printable;
use crate::base::{ColorMode, Error, Progress, Result, prose};
use crate::draw::{Diagram, Image, Look, Scene, Surface};
use crate::engine::Observer;
use crate::event::{Event, Frontend};
use crate::quiz::Scorecard;
use crate::stream::Stdin;

pub struct Console {
    out: BufWriter<Stdout>,
    answers: AnswerReader,
    pub colors: ColorMode,
    pub error_colors: ColorMode,
    is_terminal: bool,
    pictures: tty::Support,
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
            answers: AnswerReader::default(),
            colors,
            error_colors,
            is_terminal,
            pictures: tty::Support::default(),
            tally: Scorecard::default(),
        }
    }

    /// Writes text that is known to be safe for a terminal, and a line end.
    pub fn line(&mut self, text: &str) -> Result<()> {
        if self.is_terminal {
            progress::hide();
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
        progress::dismiss();
        self.answers = AnswerReader::default();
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

    /// Whether the next line to be read came with the last, and so will show no prompt.
    pub(super) fn has_pasted_lines(&self) -> bool {
        self.answers.has_pasted_lines()
    }

    /// What is written for an event that is only text.
    pub(super) fn text_of(&self, event: &Event) -> Option<String> {
        Some(match event {
            Event::Output(text) => printable(text).into_owned(),
            Event::Say(words, _) => self.paragraphs(words),
            Event::Title(title) => {
                self.fitted(self.colors.paint(&printable(title), |own| own.bold()))
            }
            _ => return None,
        })
    }

    /// Writes paragraphs with Markdown emphasis.
    pub fn say(&mut self, words: &str) -> Result<()> {
        self.line(&self.paragraphs(words))
    }

    /// At a terminal, the lines of the script give way to those of the window.
    fn paragraphs(&self, words: &str) -> String {
        let joined = self.is_terminal.then(|| prose::paragraphs(words).join("\n\n"));
        self.fitted(prose::painted(joined.as_deref().unwrap_or(words), self.colors))
    }

    fn fitted(&self, painted: String) -> String {
        const WIDEST: usize = 100;
        match self.is_terminal {
            true => {
                Vec::from_iter(wrapped(&painted, tty::size().0.clamp(2, WIDEST) - 1)).join("\n")
            }
            false => painted,
        }
    }

    /// Writes to standard error, after the results so far. There is nowhere to report a failure.
    fn remark(&mut self, text: &str) {
        progress::hide();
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

    /// What scenes are drawn on. The first board is the occasion to ask about pictures.
    pub(super) fn surface(&mut self, is_for_board: bool) -> Surface {
        let surface = Surface::new(self.colors, self.is_terminal);
        if !self.is_terminal {
            return surface;
        }
        let may_picture = is_for_board && self.colors == ColorMode::Colour;
        let (columns, rows) = tty::size();
        surface
            .sized(columns, rows)
            .with_graphics(may_picture.then(|| self.pictures.graphics()).flatten())
    }

    pub fn draw(&mut self, scene: &Scene, look: Look) -> Result<()> {
        let drawing = scene.to_drawing(look, self.surface(matches!(scene, Scene::Board(_))));
        self.block(&drawing.lines, drawing.image.as_ref().map(|image| (image, (0, 0))))
    }

    /// Writes lines, and then a picture over them at a column and row. So any scrolling is done
    /// first, which terminals would each do in their own way.
    pub(super) fn block(
        &mut self,
        lines: &[String],
        image: Option<(&Image, (usize, usize))>,
    ) -> Result<()> {
        if !lines.is_empty() {
            self.line(&lines.join("\n"))?;
        }
        let Some((image, (column, row))) = image else { return Ok(()) };
        let height = (lines.len() - row) as u16;
        let (up, right) = (MoveUp(height), MoveToColumn(column as u16));
        self.prompt(&format!("{up}{right}{}{}\r", image.codes()?, MoveDown(height)))
    }
}

fn unwritable(error: io::Error) -> Error {
    Error::from(error).about("cannot write the output")
}

impl Frontend for Console {
    fn emit(&mut self, event: Event, look: Look) -> Result<()> {
        match event {
            Event::Output(_) | Event::Say(..) | Event::Title(_) => {
                self.line(&self.text_of(&event).unwrap_or_default())?
            }
            Event::Note(note) => self.note(&note),
            Event::Fault(fault) => self.report(&fault),
            Event::Board { game, below } => {
                self.draw(&Scene::Board(Diagram::of_game(&game, below)), look)?
            }
            Event::Picture(scene) => self.draw(&scene, look)?,
            Event::Quiz(quiz) => {
                let turn = self.colors.paint(&quiz.turn_in_words(), |turn| turn.bold());
                let question = prose::painted(&quiz.question, self.colors);
                self.line(&self.fitted(format!("{turn} {question}")))?;
                self.draw(&Scene::Board(Diagram::of_game(&quiz.game, quiz.side())), look)?;
                self.say(&quiz.solution_in_words(look.letters)?.words)?
            }
            Event::Ask(ask) => {
                self.say(&ask.question)?;
                self.say(&ask.answer.revealed().words)?
            }
            Event::Pause => {}
        }
        Ok(())
    }

    fn read_line(&mut self, prompt: &str) -> Result<Option<String>> {
        let prompt = printable(prompt);
        progress::dismiss();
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

    fn follow(&mut self, job: &Arc<Progress>) {
        progress::follow(job);
    }
}

/// The console as an engine reaches it, from any thread. It holds the user's choice of colours.
pub struct Sidelines(pub Option<ColorMode>);

impl Observer for Sidelines {
    fn note(&self, note: &str) {
        Console::new(self.0).note(note);
    }

    fn follow(&self, job: &Arc<Progress>) {
        progress::follow(job);
    }
}
