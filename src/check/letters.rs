//! The piece letters of a text. They go by its own words, so that a script means the same for all.

use super::Checker;
use crate::base::Span;
use crate::notation::Letters;
use crate::notation::move_pattern::MovePattern;
use crate::notation::movetext::{Dialect, Reader};
use crate::runtime::{TextKind, Value};

impl Checker<'_> {
    /// Those last named before this place; else the session's if the text is typed, else English.
    pub(super) fn letters_at(&self, span: Span) -> Letters {
        let earlier = self.letters.iter().filter(|(from, _)| *from <= span.range().start);
        let first = if self.source.is_typed() { self.names.letters } else { Letters::ENGLISH };
        earlier.max_by_key(|(from, _)| from).map_or(first, |&(_, letters)| letters)
    }

    /// Takes note of a prepared argument, if it names a language.
    pub(super) fn note_letters(&mut self, argument: &Value, span: Span) {
        self.letters.extend(argument.as_opaque().map(|&letters| (span.range().end, letters)));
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
