//! A question with a typed answer, and the ways of typing it.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::LazyLock;
use std::{fmt, iter};

use regex::Regex;

use super::rewrite::{RewriteRule, literal, rewrite};
use super::{Feedback, Tone};
use crate::base::{Number, text};
use crate::chess::{File, Piece, Position, Role, San, words};
use crate::game::Game;
use crate::notation::moves;

/// What small letters, signs and figurines become before answers are compared.
pub static PLAIN_LETTERS: LazyLock<BTreeMap<char, String>> = LazyLock::new(|| {
    let european =
        ['\u{a0}'..='\u{45f}', '\u{1e00}'..='\u{1eff}', '\u{2000}'..='\u{2026}', '−'..='−'];
    let small = european.into_iter().flatten().filter(|sign| !sign.is_uppercase());
    let plain = |sign| Some((sign, deunicode::deunicode_char(sign)?.to_lowercase()));
    let letter = |figurine| {
        let role = words::parse_man(figurine)?.role;
        Some((figurine, String::from_iter((role != Role::Pawn).then_some(role.char()))))
    };
    small.filter_map(plain).chain(('♔'..='♟').filter_map(letter)).collect()
});

/// They leave each word between single spaces, without its punctuation.
pub static WORD_RULES: LazyLock<[RewriteRule; 3]> = LazyLock::new(|| {
    [
        RewriteRule::new("[\t\r\n,;\\[\\]\"\u{fe0e}\u{fe0f}]|^|$", " "),
        RewriteRule::new("([^ .!?])[.!?]+ ", "${1} "),
        RewriteRule::new(" +", " "),
    ]
});

#[derive(Clone, Debug)]
pub struct Ask {
    pub question: String,
    pub answer: Answer,
    /// Patterns of the wrong answers that only a capital or a comma sets apart from the right one.
    pub lookalikes: Vec<String>,
    /// If the answer is a move that can be played: the game where it was asked, and that move.
    pub key_move: Option<(Game, San)>,
}

impl Ask {
    pub fn new(question: String, answer: Answer, game: Game) -> Ask {
        let position = *game.position();
        let written = answer.to_string();
        let key = moves::parse(&written).and_then(|meant| position.resolve(meant));
        // `g4` may be meant as a square, for which no move will do.
        let is_square =
            matches!(answer, Answer::Text(_)) && moves::parse_square(&written).is_some();
        let answer = match key.filter(|_| !is_square) {
            Some(key) => {
                let moves = iter::once(key).chain(position.mates_like(key));
                let moves = moves.map(|m| Answer::Move(position.san(m)));
                Answer::OneOf(iter::once(answer).chain(moves).collect())
            }
            None => answer,
        };
        let lookalikes = answer.capture_lookalikes(&position).chain(answer.decimal_lookalike());
        let lookalikes = lookalikes.collect();
        Ask { question, answer, lookalikes, key_move: key.map(|m| (game, position.san(m))) }
    }

    pub fn accepts(&self, typed: &str) -> bool {
        let is_typed = |pattern: &String| Regex::new(pattern).is_ok_and(|own| own.is_match(typed));
        !self.lookalikes.iter().any(is_typed) && self.answer.accepts(typed)
    }
}

#[derive(Clone, Debug)]
pub enum Answer {
    Number(Number),
    Truth(bool),
    Move(San),
    Man(Piece),
    Text(String),
    /// Every one of these, in any order.
    All(Vec<Answer>),
    /// A move, with or without its number, in any of these ways. The first is the one that is shown.
    OneOf(Vec<Answer>),
}

impl Answer {
    pub const RIGHT: &str = "Right!";
    pub const WRONG: &str = "Not quite. Try again.";
    /// What may be left of a try once each thing that it must name is taken out.
    pub const FILLER: &str = "^( and| &| [.!?]+)* $";

    pub fn revealed(&self) -> Feedback {
        Tone::Neutral.says(format!("Answer: {self}"))
    }

    /// `bxc4` where the answer is `Bxc4`, and the other way round.
    fn capture_lookalikes(&self, position: &Position) -> impl Iterator<Item = String> {
        let names = match self {
            Answer::All(parts) | Answer::OneOf(parts) => {
                parts.iter().map(Answer::to_string).collect()
            }
            _ => vec![self.to_string()],
        };
        position.moves().into_iter().filter_map(move |m| {
            let (own, other, pattern) = match m.role {
                Role::Pawn if m.from.file() == File::B => ('b', 'B', r"\bb"),
                Role::Bishop => ('B', 'b', "[B♗♝]"),
                _ => return None,
            };
            let is_named =
                |man| names.iter().any(|name| name.starts_with(&format!("{man}x{}", m.to)));
            (is_named(other) && !is_named(own)).then(|| format!("{pattern}[x:]?{}", m.to))
        })
    }

    /// `12 5` where the answer is 12.5, which `12,5` is too.
    fn decimal_lookalike(&self) -> Option<String> {
        let Answer::Number(number) = self else { return None };
        Some(format!("[0-9] +{}0*$", literal(number.to_string().split_once('.')?.1)))
    }

    /// Whether `typed` names each thing once and nothing else.
    fn accepts(&self, typed: &str) -> bool {
        let take_out = |left: String, pattern: &str| {
            let pattern = Regex::new(pattern).ok().filter(|pattern| pattern.is_match(&left))?;
            Some(pattern.replace(&left, " ").into_owned())
        };
        let patterns = self.patterns();
        let mut patterns = patterns.iter().map(String::as_str).chain([Answer::FILLER]);
        patterns.try_fold(plain_words(typed), take_out).is_some()
    }

    /// For each thing that must be named, a pattern of the ways to write it. Longer names come
    /// first, so that `rook` is not taken out of `king's rook`.
    pub fn patterns(&self) -> Vec<String> {
        let spellings = match self {
            Answer::Number(number) => number_spellings(number),
            Answer::Truth(true) => vec!["yes|y|true".to_owned()],
            Answer::Truth(false) => vec!["no|n|false".to_owned()],
            Answer::Move(san) => move_spellings(san),
            Answer::Man(man) => {
                let (colour, role) = (words::colour(man.color), words::role(man.role));
                vec![man.role.char().to_string(), format!("(?:(?:a|the) )?(?:{colour} )?{role}")]
            }
            Answer::Text(text) if moves::parse(text).is_some() => vec![with_optional_signs(text)],
            Answer::Text(text) => {
                let spelt = |text: &str| {
                    literal(plain_words(text).trim()).replace('\'', "'?").replace('-', "[- ]")
                };
                let role = words::parse_role(text).filter(|_| text.len() > 1);
                let man = role.map(|role| format!("{}|a {}", role.char(), spelt(text)));
                let either = format!("(?:the )?(?:{}|{})", spelt(text), spelt(&text::folded(text)));
                iter::once(either).chain(man).collect()
            }
            Answer::OneOf(ways) => {
                let ways = Vec::from_iter(ways.iter().flat_map(Answer::patterns));
                let ways = Vec::from_iter(ways.iter().map(|way| way.trim())).join("|");
                vec![format!(r"(?:[0-9]+(?:\.+| ))?(?:{ways})")]
            }
            Answer::All(parts) if parts.is_empty() => number_spellings(&Number::from(0_usize)),
            Answer::All(parts) => {
                let mut parts: Vec<_> = parts.iter().collect();
                parts.sort_by_cached_key(|part| Reverse(part.to_string().len()));
                return parts.into_iter().flat_map(Answer::patterns).collect();
            }
        };
        vec![format!(" (?:{}) ", spellings.join("|"))]
    }
}

pub(super) fn plain_words(text: &str) -> String {
    let mut plain = String::new();
    for sign in text.to_lowercase().chars() {
        match PLAIN_LETTERS.get(&sign) {
            Some(letters) => plain += letters,
            None => plain.push(sign),
        }
    }
    rewrite(&plain, &*WORD_RULES)
}

/// `1201`, `1,201` and `1201.0`; `0.50`, `0,5`, `.5` and `1/2`; `two`. A comma is a space by now.
fn number_spellings(number: &Number) -> Vec<String> {
    const NAMES: &str = "zero|none|nothing one two three four five six seven eight nine ten eleven \
                         twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen twenty";
    let (shown, ratio) = (number.to_string(), number.to_ratio());
    let (sign, size) = shown.strip_prefix('-').map_or((r"\+?", &*shown), |size| ("-", size));
    let (whole, places) = size.split_once('.').unwrap_or((size, ""));
    let thousands = whole.trim_start_matches('0').as_bytes().rchunks(3).rev();
    let whole = Vec::from_iter(thousands.map(String::from_utf8_lossy)).join(" ?");
    let decimal = match (whole.as_str(), places) {
        ("", "") => format!(r"{sign}0+(?:\.0+)?"),
        (_, "") => format!(r"{sign}0*{whole}(?:\.0+)?"),
        ("", _) => format!(r"{sign}(?:0*\.|0 ){}0*", literal(places)),
        _ => format!(r"{sign}0*{whole}[. ]{}0*", literal(places)),
    };
    let name = shown.parse().ok().and_then(|count| NAMES.split(' ').nth(count));
    let fraction = format!("{}/{}", ratio.numerator(), ratio.denominator());
    [decimal, fraction].into_iter().chain(name.map(str::to_owned)).collect()
}

fn move_spellings(san: &San) -> Vec<String> {
    let (short, m) = (san.to_string(), san.played);
    let mut spellings = vec![with_optional_signs(&short)];
    if let Some((from, to)) = m.squares() {
        let (man, joint) = (m.role.char(), if m.captured.is_some() { "[x:-]?" } else { "-?" });
        let check = short.trim_start_matches(|sign| !"+#".contains(sign));
        let promotion = m.promotion.map(|role| format!("={}", role.char())).unwrap_or_default();
        let arrival = with_optional_signs(&format!("{to}{promotion}{check}"));
        let (file, rank) = (from.file(), from.rank());
        spellings.push(format!("(?:{man}{file}?{rank}?|{from}){joint}{arrival}"));
    }
    spellings
}

/// A pattern for a written move, whose signs may be left out.
fn with_optional_signs(written: &str) -> String {
    let part = |sign: char| match sign {
        'x' | ':' => "[x:]?".to_owned(),
        '#' => "[#+]?".to_owned(),
        '+' | '=' | '-' => literal(&sign.to_string()) + "?",
        'o' | '0' => "[o0]".to_owned(),
        _ => literal(&sign.to_string()),
    };
    plain_words(written).trim().chars().map(part).collect::<String>() + r"(?: ?e\.?p)?"
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Answer::Number(number) => number.fmt(f),
            Answer::Truth(truth) => f.write_str(if *truth { "yes" } else { "no" }),
            Answer::Move(san) => san.fmt(f),
            Answer::Man(man) => man.char().fmt(f),
            Answer::Text(text) => f.write_str(text),
            Answer::OneOf(ways) => ways.iter().take(1).try_for_each(|first| first.fmt(f)),
            Answer::All(parts) if parts.is_empty() => f.write_str("none"),
            Answer::All(parts) => f.write_str(&text::listed(parts, "and")),
        }
    }
}
