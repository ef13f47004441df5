//! A learner at work on a question, at the console or on a slide, and the score of a lesson.

use std::fmt;

use super::{Answer, AnswerKey, Ask, Choice, Feedback, Quiz, Reply, Tone, Turn};
use crate::base::Result;
use crate::game::FlatNode;
use crate::notation::Letters;

/// What may be typed for a hint, in small letters.
pub const HINT_PLEAS: [&str; 2] = ["hint", "?"];
/// What may be typed to give up.
pub const GIVE_UP_PLEAS: [&str; 4] = ["give up", "giveup", "skip", "solution"];
pub const NO_HINT: &str = "This question has no hint.";

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grade {
    /// With no wrong try and no hint.
    AtOnce,
    Solved,
    GivenUp,
}

pub struct Attempt {
    task: Posed,
    letters: Letters,
    /// Whether there has been a wrong move or answer, or a hint.
    pub has_erred: bool,
    /// The choices of the last reply.
    offered: Vec<Choice>,
    /// `None` while the question is open.
    pub grade: Option<Grade>,
}

enum Posed {
    Moves { key: AnswerKey, node: usize, solution: Feedback },
    Words(Box<Ask>),
}

impl Attempt {
    /// What a learner types to leave.
    pub const FAREWELLS: [&str; 3] = ["q", "quit", "exit"];

    pub fn at_quiz(quiz: &Quiz, letters: Letters) -> Result<Attempt> {
        let mut key = quiz.key()?;
        key.tree = key.tree.in_letters(letters);
        Ok(Attempt::at(
            letters,
            Posed::Moves { key, node: 0, solution: quiz.solution_in_words(letters)? },
        ))
    }

    pub fn at_ask(ask: &Ask, letters: Letters) -> Attempt {
        let first =
            if let Answer::OneOf(ways) = &ask.answer { ways.first() } else { Some(&ask.answer) };
        let is_move = matches!(first, Some(Answer::Move(_)));
        Attempt::at(
            if is_move { letters } else { Letters::ENGLISH },
            Posed::Words(ask.clone().into()),
        )
    }

    fn at(letters: Letters, task: Posed) -> Attempt {
        Attempt { task, letters, has_erred: false, offered: Vec::new(), grade: None }
    }

    /// Where the board of a quiz stands now.
    pub fn node(&self) -> Option<&FlatNode> {
        match &self.task {
            Posed::Moves { key, node, .. } => Some(&key.tree[*node]),
            Posed::Words(_) => None,
        }
    }

    /// What may be typed.
    pub fn instructions(&self) -> &'static str {
        match self.task {
            Posed::Moves { .. } => "Type a move, `hint`, `give up` or `quit`.",
            Posed::Words(_) => "Type your answer, `give up` or `quit`.",
        }
    }

    pub fn accepts(&self, typed: &str) -> bool {
        matches!(&self.task, Posed::Words(ask) if ask.accepts(&self.letters.to_english(typed)))
    }

    fn chosen(&self, typed: &str) -> Option<&Choice> {
        self.offered.iter().find(|choice| choice.is_named(typed))
    }

    /// Whether the learner is asking to leave the lesson, and not for a queen.
    pub fn is_farewell(&self, typed: &str) -> bool {
        let typed = typed.trim();
        Attempt::FAREWELLS.contains(&typed) && !self.accepts(typed) && self.chosen(typed).is_none()
    }

    /// Takes an answer, or a plea for help.
    pub fn respond(&mut self, typed: &str) -> Feedback {
        let is_chosen = self.chosen(typed.trim()).is_some();
        let typed =
            self.chosen(typed.trim()).map_or(typed.trim(), |choice| &choice.typed).to_owned();
        // An answer that happens to be `skip` is still the answer.
        let (is_answer, plea) = (self.accepts(&typed), typed.to_lowercase());
        let feedback = match (plea.as_str(), &mut self.task) {
            _ if is_answer => Tone::Right.says(Answer::RIGHT),
            (plea, _) if GIVE_UP_PLEAS.contains(&plea) => return self.give_up(),
            (plea, Posed::Moves { key, node, .. }) if HINT_PLEAS.contains(&plea) => {
                self.has_erred = true;
                Tone::Neutral.says(key.hint(*node))
            }
            (plea, _) if HINT_PLEAS.contains(&plea) => Tone::Neutral.says(NO_HINT),
            ("" | "help", _) => Tone::Neutral.says(self.instructions()),
            (_, Posed::Words(_)) => {
                self.has_erred = true;
                Tone::Wrong.says(Answer::WRONG)
            }
            (_, Posed::Moves { key, node, .. }) => {
                let (Reply { tone, words, line, choices }, is_move) = Turn::new(key, *node)
                    .judge(&typed, if is_chosen { Letters::ENGLISH } else { self.letters });
                self.has_erred |= is_move && tone == Tone::Wrong;
                *node = line.last().copied().filter(|_| tone == Tone::Right).unwrap_or(*node);
                let line = line.iter().map(|&node| key.tree[node].game.clone()).collect();
                Feedback { tone, words, line, choices }
            }
        };
        self.offered.clone_from(&feedback.choices);
        if is_answer || self.node().is_some_and(|node| node.next.is_empty()) {
            self.grade = Some(if self.has_erred { Grade::Solved } else { Grade::AtOnce });
        }
        feedback
    }

    pub fn give_up(&mut self) -> Feedback {
        self.grade.get_or_insert(Grade::GivenUp);
        match &self.task {
            Posed::Moves { solution, .. } => solution.clone(),
            Posed::Words(ask) => {
                let revealed = ask.answer.revealed();
                Feedback { words: self.letters.show_all(&revealed.words), ..revealed }
            }
        }
    }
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
