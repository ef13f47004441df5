//! A learner at work on a question, at the console or on a slide, and the score of a lesson.

use std::fmt;

use super::{Answer, AnswerKey, Ask, Feedback, Quiz, Tone};
use crate::base::{Result, text};
use crate::game::FlatNode;
use crate::notation::moves;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// With no wrong try and no hint.
    AtOnce,
    Solved,
    GivenUp,
}

pub struct Attempt {
    task: Task,
    has_slipped: bool,
    /// `None` while the question is open.
    pub grade: Option<Grade>,
}

enum Task {
    Moves { key: AnswerKey, node: usize, solution: Feedback },
    Words(Answer),
}

impl Attempt {
    pub fn at_quiz(quiz: &Quiz) -> Result<Attempt> {
        Ok(Attempt::at(Task::Moves {
            key: quiz.key()?,
            node: 0,
            solution: quiz.solution_in_words()?,
        }))
    }

    pub fn at_ask(ask: &Ask) -> Attempt {
        Attempt::at(Task::Words(ask.answer.clone()))
    }

    fn at(task: Task) -> Attempt {
        Attempt { task, has_slipped: false, grade: None }
    }

    /// Where the board of a quiz stands now.
    pub fn node(&self) -> Option<&FlatNode> {
        match &self.task {
            Task::Moves { key, node, .. } => Some(&key.tree[*node]),
            Task::Words(_) => None,
        }
    }

    /// What may be typed.
    pub fn instructions(&self) -> &'static str {
        match self.task {
            Task::Moves { .. } => "Type a move, `hint`, `give up` or `quit`.",
            Task::Words(_) => "Type your answer, `give up` or `quit`.",
        }
    }

    fn accepts(&self, typed: &str) -> bool {
        matches!(&self.task, Task::Words(answer) if answer.accepts(typed))
    }

    /// Whether the learner is asking to leave the lesson.
    pub fn is_farewell(&self, typed: &str) -> bool {
        matches!(typed.trim(), "q" | "quit" | "exit") && !self.accepts(typed)
    }

    /// Takes an answer, or a plea for help.
    pub fn respond(&mut self, typed: &str) -> Feedback {
        let typed = typed.trim();
        // An answer that happens to be `skip` is still the answer.
        let is_answer = self.accepts(typed);
        let feedback = match (typed.to_lowercase().as_str(), &mut self.task) {
            _ if is_answer => Tone::Right.says("Right!"),
            ("give up" | "giveup" | "skip" | "solution", _) => return self.give_up(),
            ("hint" | "?", Task::Moves { key, node, .. }) => {
                self.has_slipped = true;
                Tone::Neutral.says(key.hint(*node))
            }
            ("hint" | "?", _) => Tone::Neutral.says("This question has no hint."),
            ("" | "help", _) => Tone::Neutral.says(self.instructions()),
            (_, Task::Words(_)) => Tone::Wrong.says("Not quite. Try again."),
            (_, Task::Moves { key, node, .. }) => try_move(key, node, typed).unwrap_or_else(|| {
                let typed = text::abridged(typed, 40);
                Tone::Neutral.says(format!("“{typed}” is no move. {}", self.instructions()))
            }),
        };
        self.has_slipped |= feedback.tone == Tone::Wrong;
        if is_answer || self.node().is_some_and(|node| node.next.is_empty()) {
            self.grade = Some(if self.has_slipped { Grade::Solved } else { Grade::AtOnce });
        }
        feedback
    }

    pub fn give_up(&mut self) -> Feedback {
        self.grade.get_or_insert(Grade::GivenUp);
        match &self.task {
            Task::Moves { solution, .. } => solution.clone(),
            Task::Words(answer) => answer.revealed(),
        }
    }
}

/// Moves `node` on if the move is right. `None` if what was typed spells no move.
fn try_move(key: &AnswerKey, node: &mut usize, typed: &str) -> Option<Feedback> {
    let unnumbered = typed.split_once('.').filter(|_| typed.starts_with(char::is_numeric));
    let written = unnumbered.map_or(typed, |(_, written)| written.trim_start_matches(['.', ' ']));
    // `g1 f3` is one move, and `Nf3 Nc6` is two.
    let Some(intent) = moves::parse(written).or_else(|| moves::parse(&written.replace(' ', "")))
    else {
        let is_line = moves::parse(written.split(' ').next()?).is_some();
        return is_line
            .then(|| Tone::Neutral.says("One move at a time: the reply is played for you."));
    };
    let position = key.tree[*node].position();
    let m = match position.find(intent, written) {
        Ok(m) => m,
        Err(refusal) => return Some(Tone::Wrong.says(format!("{}.", refusal.message()))),
    };
    let Some(ruling) = key.rule(*node, m) else {
        return Some(
            Tone::Wrong.says(format!("{} is not the answer. Try again.", position.san(m))),
        );
    };
    *node = ruling.node;
    Some(ruling.feedback)
}

/// The grades of a lesson so far.
#[derive(Clone, Debug, Default)]
pub struct Scorecard(Vec<Grade>);

impl Scorecard {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn extend(&mut self, grades: impl IntoIterator<Item = Grade>) {
        self.0.extend(grades);
    }
}

impl FromIterator<Grade> for Scorecard {
    fn from_iter<I: IntoIterator<Item = Grade>>(grades: I) -> Scorecard {
        Scorecard(grades.into_iter().collect())
    }
}

impl fmt::Display for Scorecard {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let count = |wanted| self.0.iter().filter(|&&grade| grade == wanted).count();
        let (asked, at_once) = (self.0.len(), count(Grade::AtOnce));
        write!(f, "You solved {} of {asked}", asked - count(Grade::GivenUp))?;
        if at_once > 0 { write!(f, ", {at_once} at the first try.") } else { f.write_str(".") }
    }
}
