//! Finding an answer in a lesson's text, in the spellings that are accepted for it.

use std::collections::BTreeSet;

use regex::Regex;

use super::Answer;
use super::ask::plain_words;
use crate::notation::Letters;

/// For each way to give the answer away, what must all be found.
pub struct Mentions(Vec<Vec<Regex>>);

impl Mentions {
    pub fn of(answers: &[Answer]) -> Mentions {
        let compiled = |answer: Answer| {
            answer.patterns().iter().map(|pattern| Regex::new(pattern).ok()).collect()
        };
        Mentions(answers.iter().flat_map(ways_to_tell).filter_map(compiled).collect())
    }

    pub fn are_in(&self, text: &str) -> bool {
        let next = text.chars().skip(1).chain([' ']);
        let parted = text.chars().zip(next).map(|pair| match pair {
            ('.', next) if !next.is_ascii_digit() => ' ',
            ('(' | ')' | '{' | '}' | '*' | '_' | '`' | ':' | '+' | '#' | '—', _) => ' ',
            (sign, _) => sign,
        });
        let words = plain_words(&String::from_iter(parted));
        self.0.iter().any(|way| way.iter().all(|part| part.is_match(&words)))
    }
}

/// Words such as `no` and `one` are too common to give anything away.
fn ways_to_tell(answer: &Answer) -> Vec<Answer> {
    match answer {
        Answer::Truth(_) => Vec::new(),
        Answer::All(parts) if parts.is_empty() => Vec::new(),
        Answer::Number(number) => vec![Answer::Text(number.to_string())],
        Answer::Move(san) => {
            let written = san.to_string();
            let bare = written.trim_end_matches(['+', '#']);
            let foreign = BTreeSet::from_iter(Letters::foreign().map(|own| own.show(bare)));
            foreign.into_iter().map(Answer::Text).chain([answer.clone()]).collect()
        }
        _ => vec![answer.clone()],
    }
}
