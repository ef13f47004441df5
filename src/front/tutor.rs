//! Questions at the console: asked until they are answered, or printed with their solutions.

use colored::Colorize;

use super::Console;
use crate::base::{Error, Result, prose};
use crate::draw::{Diagram, Look, Scene};
use crate::event::Frontend;
use crate::quiz::{Ask, Attempt, Quiz, Tone};

impl Console {
    pub(super) fn quiz(&mut self, quiz: &Quiz, look: Look) -> Result<()> {
        let turn = self.colors.paint(&quiz.turn_in_words(), |turn| turn.bold());
        self.line(&format!("{turn} {}", prose::painted(&quiz.question, self.colors)))?;
        self.draw(&Scene::Board(Diagram::of_game(&quiz.game, quiz.side())), look)?;
        if !self.has_learner() {
            return self.line(&quiz.solution_in_words()?.painted(self.colors));
        }
        self.examine(Attempt::at_quiz(quiz)?, "move> ", |console, attempt| {
            let board =
                attempt.node().map(|stop| Scene::Board(Diagram::of_game(&stop.game, quiz.side())));
            board.map_or(Ok(()), |board| console.draw(&board, look))
        })
    }

    pub(super) fn ask(&mut self, ask: &Ask) -> Result<()> {
        self.line(&prose::painted(&ask.question, self.colors))?;
        if !self.has_learner() {
            return self.line(&ask.answer.revealed().painted(self.colors));
        }
        self.examine(Attempt::at_ask(ask), "answer> ", |_, _| Ok(()))
    }

    pub(super) fn pause(&mut self) -> Result<()> {
        if self.has_learner() {
            self.read_line("Press Enter to go on. ")?;
        }
        Ok(())
    }

    /// Takes answers until the question is closed. Ctrl-D gives up.
    fn examine(
        &mut self,
        mut attempt: Attempt,
        prompt: &str,
        show_progress: impl Fn(&mut Console, &Attempt) -> Result<()>,
    ) -> Result<()> {
        if self.tally.is_empty() {
            let instructions = prose::painted(attempt.instructions(), self.colors);
            self.line(&instructions)?;
        }
        while attempt.grade.is_none() {
            let feedback = match self.read_line(prompt)? {
                Some(typed) if attempt.is_farewell(&typed) => return Err(Error::quit(0)),
                Some(typed) => attempt.respond(&typed),
                None => attempt.give_up(),
            };
            if feedback.tone == Tone::Right {
                show_progress(self, &attempt)?;
            }
            self.line(&feedback.painted(self.colors))?;
        }
        self.tally.extend(attempt.grade);
        self.line("")
    }
}
