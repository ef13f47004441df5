//! A file's game in another language's piece letters, written again in English ones.

use rustc_hash::FxHashMap;

use super::reading::Reading;
use super::replay::Replay;
use crate::base::Span;
use crate::chess::Position;
use crate::notation::braces::brace_comment;
use crate::notation::movetext::{Dialect, Reader};
use crate::notation::{Letters, Token, lex};
use crate::scan::{GameRange, Layout};

/// Far more different words than a collection has moves.
const MOST_WORDS: usize = 1 << 16;

/// It remembers what it has made of each word, since a collection repeats a few thousand.
#[derive(Default)]
pub struct Translator(Option<Vec<Dictionary>>);

/// What one language's words are in English, if it can read them.
struct Dictionary {
    letters: Letters,
    words: FxHashMap<Box<str>, Option<Box<str>>>,
}

impl Translator {
    /// The game in English and the language that it was in, if it has a letter that English lacks
    /// and one reading is better than all others: the only legal one, or else the one whose fault
    /// is last.
    pub fn in_english(&mut self, text: &str, range: &GameRange) -> Option<(String, Letters)> {
        let languages =
            self.0.get_or_insert_with(|| Letters::foreign().map(Dictionary::of).collect());
        let words = Vec::from_iter(words(text, range.moves));
        let mut readings = Vec::from_iter(
            languages
                .iter_mut()
                .filter_map(|own| Some((own.respelled(text, &words)?, own.letters))),
        );
        if readings.is_empty() {
            // Some words make sense only among their neighbours.
            readings.extend(
                languages
                    .iter()
                    .filter_map(|own| Some((respelled(text, own.letters)?, own.letters))),
            );
        }
        if readings.is_empty() || is_english(text) {
            return None;
        }
        let (mut best, mut furthest) = (None, 0);
        for (at, (english, _)) in readings.iter().enumerate() {
            if readings[..at].iter().all(|(earlier, _)| earlier != english)
                && let words = words_before_fault(english, range)
                && words >= furthest
            {
                (best, furthest) = ((words > furthest).then_some(at), words);
            }
        }
        let is_better = furthest == usize::MAX || furthest > words_before_fault(text, range);
        readings.into_iter().nth(best.filter(|_| is_better)?)
    }
}

impl Dictionary {
    fn of(letters: Letters) -> Dictionary {
        Dictionary { letters, words: FxHashMap::default() }
    }

    /// [`respelled`], one of the text's words at a time.
    fn respelled(&mut self, text: &str, words: &[&str]) -> Option<String> {
        if self.words.len() > MOST_WORDS {
            self.words.clear();
        }
        let (mut english, mut copied) = (String::with_capacity(text.len()), 0);
        for &word in words {
            let meaning = match self.words.get(word) {
                Some(known) => known,
                None => self
                    .words
                    .entry(word.into())
                    .or_insert(respelled(word, self.letters).map(Box::from)),
            };
            let (meaning, span) = (meaning.as_deref()?, Span::of(word, text).range());
            english.extend([&text[copied..span.start], meaning]);
            copied = span.end;
        }
        Some(english + &text[copied..])
    }
}

/// The words from an offset on that may name a piece, without any number or bracket around them.
fn words(text: &str, offset: usize) -> impl Iterator<Item = &str> {
    let mut rest = text.as_bytes().get(offset..).unwrap_or_default();
    let names_no_piece = |word: &&str| matches!(word.as_bytes(), [b'a'..=b'h', b'2'..=b'7']);
    let all = std::iter::from_fn(move || {
        loop {
            rest = match *rest.first()? {
                b'{' => brace_comment(rest).ok()?.0,
                b';' => lex::line(rest).1,
                b'%' if lex::starts_line(text.as_bytes(), rest) => lex::line(rest).1,
                ..b'A' => &rest[1..],
                _ => {
                    let end = lex::find_any(rest, *b" \n\r){;").unwrap_or(rest.len());
                    return text.get(Span::of(rest.split_off(..end)?, text).range());
                }
            };
        }
    });
    all.filter(move |word| !names_no_piece(word))
}

/// Whether every word is one of English movetext, legal or not.
fn is_english(text: &str) -> bool {
    let mut reader = Reader::new(text.as_bytes(), 0, 0, Dialect::File);
    std::iter::from_fn(|| reader.next_token().transpose()).all(|token| token.is_ok())
}

/// `None` unless every move can be read in these letters.
fn respelled(text: &str, letters: Letters) -> Option<String> {
    let mut reader = Reader::new(text.as_bytes(), 0, 0, Dialect::File).in_letters(letters);
    let (mut english, mut copied) = (String::new(), 0);
    while let Some(token) = reader.next_token().ok()? {
        if let Token::Move(_) = token {
            let span = reader.span().range();
            let written = text.get(span.clone()).filter(|written| letters.owns(written))?;
            english.extend([&text[copied..span.start], &letters.to_english(written)]);
            copied = span.end;
        }
    }
    Some(english + &text[copied..])
}

/// Words are counted, since letters differ in their bytes.
fn words_before_fault(text: &str, range: &GameRange) -> usize {
    // Most games are sound, and that takes no tree to tell.
    let mut replay = Replay::new(Position::START, range.moves);
    let is_usual = !range.may_be_set_up && range.layout != Layout::Broken;
    if is_usual
        && replay.advance(text.as_bytes(), |_, _| false).is_ok()
        && !replay.has_passed_variations
    {
        return usize::MAX;
    }
    let Err(fault) = Reading::file(text) else { return usize::MAX };
    let before = fault.span().and_then(|span| text.get(..span.range().start));
    before.map_or(0, |before| before.split_whitespace().count())
}
