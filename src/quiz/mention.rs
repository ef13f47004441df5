//! Finding an answer in a lesson's text, in the spellings that are accepted for it.

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::LazyLock;

use regex::Regex;

use super::Answer;
use super::ask::plain_words;
use super::rewrite::{RewriteRule, rewrite};
use crate::chess::{MoveKind, Role, Square, words};
use crate::notation::Letters;

/// They drop move numbers, and part a move from the signs around it.
static PROSE_RULES: LazyLock<[RewriteRule; 2]> = LazyLock::new(|| {
    [
        RewriteRule::new(r"[0-9]+\.+ ?([^ 0-9]{0,3}[a-h][1-8]|[O0]-)", " ${1}"),
        RewriteRule::new("[(){}*_`:+#—]", " "),
    ]
});

pub struct Mention {
    answer: Answer,
    /// For each way to tell it, what must all be found. They are slow to make, and seldom needed.
    patterns: OnceCell<Vec<Vec<Regex>>>,
    /// What every spelling has in it.
    clue: String,
}

impl Mention {
    pub fn of(answer: Answer) -> Mention {
        let clue = match &answer {
            Answer::Move(san) if !matches!(san.played.kind, MoveKind::Castle(_)) => {
                san.played.to.to_string()
            }
            _ => String::new(),
        };
        Mention { answer, patterns: OnceCell::new(), clue }
    }

    /// Both named, in any order.
    pub fn of_man_and_square(role: Role, square: Square) -> Mention {
        let names = [words::role(role).to_owned(), square.to_string()];
        let answer = Answer::All(names.map(Answer::Text).into());
        Mention { clue: square.to_string(), ..Mention::of(answer) }
    }

    pub fn is_in(&self, text: &str) -> bool {
        let compiled = |answer: Answer| {
            answer.patterns().iter().map(|pattern| Regex::new(pattern).ok()).collect()
        };
        let ways = || ways_to_tell(&self.answer).into_iter().filter_map(compiled).collect();
        text.contains(&self.clue) && {
            let words = plain_words(&rewrite(text, &*PROSE_RULES));
            let is_told = |way: &Vec<Regex>| way.iter().all(|part| part.is_match(&words));
            self.patterns.get_or_init(ways).iter().any(is_told)
        }
    }
}

/// Words such as `no`, `one`, `a`, `white` and `knight` are too common to give anything away.
fn ways_to_tell(answer: &Answer) -> Vec<Answer> {
    let is_common = |text: &str| {
        text.len() < 2 || words::parse_colour(text).is_some() || words::parse_role(text).is_some()
    };
    match answer {
        Answer::Truth(_) | Answer::Man(_) => Vec::new(),
        Answer::Text(text) if is_common(text) => Vec::new(),
        Answer::All(parts) if parts.is_empty() => Vec::new(),
        Answer::Number(number) if matches!(&*number.to_string(), "0" | "1") => {
            vec![Answer::Text(number.to_string())]
        }
        Answer::Move(san) => {
            let written = san.to_string();
            let bare = written.trim_end_matches(['+', '#']);
            let foreign = BTreeSet::from_iter(Letters::foreign().map(|own| own.show(bare)));
            foreign.into_iter().map(Answer::Text).chain([answer.clone()]).collect()
        }
        _ => vec![answer.clone()],
    }
}
