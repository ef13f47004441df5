//! What a learner is told after a try.

use colored::Colorize;

use crate::base::{ColorMode, prose};
use crate::chess::{Move, Role, Square, words};
use crate::game::Game;

/// What the learner is told, with Markdown emphasis.
#[derive(Clone, Debug)]
pub struct Feedback {
    pub tone: Tone,
    pub words: String,
    /// The boards that the words tell of: a right move and its reply, or a wrong one and its
    /// refutation.
    pub line: Vec<Game>,
    /// What the try may have meant, if it left that open.
    pub choices: Vec<Choice>,
}

/// Feedback as an answer key holds it.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Reply {
    pub tone: Tone,
    pub words: String,
    /// Nodes of the key. After a right move, play goes on from the last.
    pub line: Vec<usize>,
    pub choices: Vec<Choice>,
}

/// One way to finish a try. It tells nothing of what the move would do.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Choice {
    pub label: String,
    /// What may be typed for it besides its label, in small letters.
    pub shortcut: String,
    /// The whole try.
    pub typed: String,
}

impl Choice {
    pub(super) fn of_promotion(from: Square, to: Square, role: Role) -> Choice {
        let shortcut = role.char().to_string();
        Choice { label: capitalised(role), typed: format!("{from}{to}{shortcut}"), shortcut }
    }

    pub(super) fn of_man(&Move { role, from, to, .. }: &Move) -> Choice {
        let label = format!("{} on {from}", capitalised(role));
        Choice { label, shortcut: from.to_string(), typed: format!("{from}{to}") }
    }

    pub(super) fn is_named(&self, typed: &str) -> bool {
        [&self.label, &self.shortcut].iter().any(|name| name.eq_ignore_ascii_case(typed))
    }
}

fn capitalised(role: Role) -> String {
    let (initial, rest) = words::role(role).split_at(1);
    initial.to_uppercase() + rest
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Tone {
    Right,
    Wrong,
    Neutral,
}

impl Tone {
    pub fn says(self, words: impl Into<String>) -> Feedback {
        Feedback { tone: self, words: words.into(), line: Vec::new(), choices: Vec::new() }
    }

    pub(super) fn replies(self, words: impl Into<String>) -> Reply {
        Reply { tone: self, words: words.into(), line: Vec::new(), choices: Vec::new() }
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
