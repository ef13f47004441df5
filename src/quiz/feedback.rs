//! What a learner is told after a try.

use colored::Colorize;

use crate::base::{ColorMode, prose};
use crate::game::Game;

/// What the learner is told, with Markdown emphasis.
#[derive(Clone, Debug)]
pub struct Feedback {
    pub tone: Tone,
    pub words: String,
    /// The boards that the words tell of: a right move and its reply, or a wrong one and its
    /// refutation.
    pub line: Vec<Game>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tone {
    Right,
    Wrong,
    Neutral,
}

impl Tone {
    pub(super) fn says(self, words: impl Into<String>) -> Feedback {
        Feedback { tone: self, words: words.into(), line: Vec::new() }
    }

    pub fn paint(self, text: &str, colors: ColorMode) -> String {
        colors.paint(text, |text| match self {
            Tone::Right => text.green(),
            Tone::Wrong => text.red(),
            Tone::Neutral => text,
        })
    }
}

impl Feedback {
    pub fn painted(&self, colors: ColorMode) -> String {
        self.tone.paint(&prose::painted(&self.words, colors), colors)
    }
}
