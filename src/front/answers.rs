//! Lines typed at the terminal in answer to a question.

use std::collections::VecDeque;

use rustyline::error::ReadlineError;
use rustyline::{Behavior, Config, DefaultEditor};

use crate::base::{Error, Result, interrupt};

#[derive(Default)]
pub(super) struct AnswerReader {
    /// Kept between questions, because it holds whatever has been typed ahead.
    editor: Option<DefaultEditor>,
    /// The later lines of a paste, which answer the next questions.
    pasted: VecDeque<String>,
}

impl AnswerReader {
    pub fn has_pasted_lines(&self) -> bool {
        !self.pasted.is_empty()
    }

    /// `None` at Ctrl-D.
    pub fn next(&mut self, question: &str) -> Result<Option<String>> {
        if let Some(line) = self.pasted.pop_front() {
            return Ok(Some(line));
        }
        let config = || Config::builder().behavior(Behavior::PreferTerm).build();
        let editor = self.editor.take().map_or_else(|| DefaultEditor::with_config(config()), Ok);
        match editor.and_then(|editor| self.editor.insert(editor).readline(question)) {
            Ok(typed) => {
                self.pasted.extend(typed.lines().map(String::from));
                Ok(Some(self.pasted.pop_front().unwrap_or_default()))
            }
            Err(ReadlineError::Eof) => Ok(None),
            Err(ReadlineError::Interrupted) => Err(interrupt::error()),
            Err(error) => Err(unreadable(error)),
        }
    }
}

pub(super) fn unreadable(error: ReadlineError) -> Error {
    Error::new(format!("cannot read the terminal: {error}"))
}
