//! A question with a typed answer, and the ways of typing it.

use std::cmp::Reverse;
use std::fmt;

use super::{Feedback, Tone};
use crate::base::{Number, text};
use crate::chess::San;
use crate::notation::moves;

#[derive(Clone, Debug)]
pub struct Ask {
    pub question: String,
    pub answer: Answer,
}

#[derive(Clone, Debug)]
pub enum Answer {
    Number(Number),
    Truth(bool),
    Move(San),
    Text(String),
    /// Every one of these, in any order.
    All(Vec<Answer>),
}

impl Answer {
    pub fn revealed(&self) -> Feedback {
        Tone::Neutral.says(format!("Answer: {self}"))
    }

    pub fn accepts(&self, typed: &str) -> bool {
        let is_equal = match self {
            Answer::Number(number) => {
                Number::parse(typed).and_then(Result::ok).as_ref() == Some(number)
            }
            Answer::Move(san) => moves::parse(typed).is_some_and(|intent| san.answers(intent)),
            _ => false,
        };
        is_equal || is_spelled(typed, &self.spellings())
    }

    /// For each thing that must be named, the ways to write it. Longer names come first, so that
    /// `king` is not taken out of `king's rook`.
    pub fn spellings(&self) -> Vec<Vec<String>> {
        let any_of = |words: &[&str]| words.iter().map(|&word| word.to_owned()).collect();
        let spellings = match self {
            Answer::Number(number) => {
                let (plain, ratio) = (number.to_string(), number.to_ratio());
                let fraction = format!("{}/{}", ratio.numerator(), ratio.denominator());
                vec![in_thousands(&plain), plain, fraction]
            }
            Answer::Truth(true) => any_of(&["yes", "y", "true"]),
            Answer::Truth(false) => any_of(&["no", "n", "false"]),
            Answer::Move(san) => {
                let (short, long) = (san.to_string(), san.long());
                let without = |signs: &[char]| short.replace(signs, "");
                let brief = [without(&['+', '#']), without(&['+', '#', 'x', '='])];
                [short.replace('O', "0"), long.replace(['-', '='], ""), long, short]
                    .into_iter()
                    .chain(brief)
                    .collect()
            }
            Answer::Text(text) => vec![text.clone()],
            Answer::All(parts) if parts.is_empty() => any_of(&["none", "nothing"]),
            Answer::All(parts) => {
                let mut all: Vec<_> = parts.iter().flat_map(Answer::spellings).collect();
                all.sort_by_key(|spellings| Reverse(spellings[0].len()));
                return all;
            }
        };
        vec![spellings]
    }
}

/// `1,201`.
fn in_thousands(number: &str) -> String {
    let digits = number.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy);
    let is_whole = number.bytes().all(|byte| byte.is_ascii_digit());
    if is_whole { digits.collect::<Vec<_>>().join(",") } else { number.to_owned() }
}

/// Whether `typed` names each thing once and nothing else. The page's script compares alike.
fn is_spelled(typed: &str, things: &[Vec<String>]) -> bool {
    let mut left = spaced(typed);
    let is_complete = things.iter().all(|spellings| {
        let found = spellings.iter().map(|name| spaced(name)).find(|name| left.contains(name));
        found.map(|name| left = left.replacen(&name, " ", 1)).is_some()
    });
    is_complete && left.split_whitespace().all(|word| word == "and")
}

/// The words, without case, accents or punctuation, and each between spaces.
fn spaced(text: &str) -> String {
    let text = text::folded(text).replace([',', ';', '[', ']', '"'], " ");
    let words = text.split_whitespace().map(|word| word.trim_end_matches(['.', '!', '?']));
    words.fold(" ".to_owned(), |spaced, word| spaced + word + " ")
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Answer::Number(number) => number.fmt(f),
            Answer::Truth(truth) => f.write_str(if *truth { "yes" } else { "no" }),
            Answer::Move(san) => san.fmt(f),
            Answer::Text(text) => f.write_str(text),
            Answer::All(parts) if parts.is_empty() => f.write_str("none"),
            Answer::All(parts) => f.write_str(&text::listed(parts, "and")),
        }
    }
}
