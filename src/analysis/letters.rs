//! The piece letters along a text that may be half typed, and so cannot be checked.

use super::document::Analysis;
use crate::base::Span;
use crate::check::LetterChanges;
use crate::commands;
use crate::runtime::{Command, Value};
use crate::syntax::trace::Mark;

impl Analysis<'_> {
    pub(super) fn letters(&self) -> LetterChanges {
        let mut changes =
            LetterChanges::new(&self.source, self.context.session().settings.look.letters);
        for marks in self.trace.marks.windows(3) {
            if let [(call, Mark::Call), (word, Mark::Word), (argument, _)] = *marks
                && let Some(value) = self.prepared(call, word, argument)
            {
                changes.note(&value, call.range().end);
            }
        }
        changes
    }

    /// The argument after a command and its word, as the check would prepare it.
    fn prepared(&self, call: Span, word: Span, argument: Span) -> Option<Value> {
        let has_word = |usage: &&Command| {
            let own = usage.params.first().and_then(|first| first.literal());
            own.is_some_and(|own| own.eq_ignore_ascii_case(self.source.slice(word)))
        };
        let usage = commands::called(self.source.slice(call)).find(has_word)?;
        let written = self.source.slice(argument).trim_matches(['"', '\'']);
        usage.params.get(1)?.prepare(&written.into(), argument).ok()
    }
}
