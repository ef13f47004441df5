//! The piece letters of a text. They go by its own words, so that a script means the same for all.

use super::Checker;
use crate::base::{Source, Span};
use crate::notation::Letters;
use crate::notation::move_pattern::MovePattern;
use crate::notation::movetext::{Dialect, Reader};
use crate::runtime::{TextKind, Value};

/// The letters of a text, from each offset on.
#[derive(Default)]
pub struct LetterChanges {
    first: Letters,
    later: Vec<(usize, Letters)>,
}

impl LetterChanges {
    /// A text that is typed begins in the session's letters, and any other in English.
    pub fn new(source: &Source, of_session: Letters) -> LetterChanges {
        let first = if source.is_typed() { of_session } else { Letters::ENGLISH };
        LetterChanges { first, later: Vec::new() }
    }

    /// Takes note of a prepared argument, if it names a language.
    pub fn note(&mut self, argument: &Value, offset: usize) {
        if let Some(&letters) = argument.as_opaque() {
            self.later.insert(self.count_up_to(offset), (offset, letters));
        }
    }

    pub fn at(&self, offset: usize) -> Letters {
        self.later[..self.count_up_to(offset)].last().map_or(self.first, |&(_, letters)| letters)
    }

    fn count_up_to(&self, offset: usize) -> usize {
        self.later.partition_point(|&(from, _)| from <= offset)
    }
}

impl Checker<'_> {
    pub(super) fn letters_at(&self, span: Span) -> Letters {
        self.letters.at(span.range().start)
    }

    /// The letters of some movetext, all of whose moves must be in them.
    pub(super) fn movetext(&mut self, span: Span) -> Letters {
        let (letters, source) = (self.letters_at(span), self.source.clone());
        let text = &source.text().as_bytes()[..span.range().end];
        let mut reader =
            Reader::new(text, span.range().start, 0, Dialect::Typed).in_letters(letters);
        if let Some(fault) =
            std::iter::from_fn(|| reader.next_token().transpose()).find_map(Result::err)
        {
            self.fault(fault, span);
        }
        letters
    }

    /// A literal, which remembers its letters if it is moves that read otherwise in English.
    pub(super) fn literal(&self, value: Value, span: Span) -> Value {
        let letters = self.letters_at(span);
        let Some((_, text)) = value.as_string().filter(|_| letters != Letters::ENGLISH) else {
            return value;
        };
        let english = letters.all_to_english(text);
        let is_moves = text != english
            && english.split_whitespace().all(|word| MovePattern::parse(word).is_some());
        if is_moves { Value::Text(TextKind::Moves(letters), text.into()) } else { value }
    }
}
