//! A parsed text, which the other files of this folder put their questions to.

use std::sync::Arc;

use super::definitions::{DefinitionSite, Definitions};
use crate::base::{Error, ErrorKind, Place, Source, Span};
use crate::check::loaded_script;
use crate::eval::Interpreter;
use crate::syntax;
use crate::syntax::ast::{Block, StatementKind};
use crate::syntax::trace::{Mark, Trace};

/// A text, as it would be read by an interpreter that has got as far as `context`.
pub struct Analysis<'a> {
    pub(super) source: Arc<Source>,
    pub(super) context: &'a Interpreter,
    pub(super) statements: Block,
    pub(super) trace: Trace,
    pub(super) definitions: Definitions,
}

impl<'a> Analysis<'a> {
    pub fn new(source: Source, context: &'a Interpreter) -> Analysis<'a> {
        let source = Arc::new(source);
        let (statements, trace) = syntax::parse_traced(source.text(), context.lexicon());
        let definitions = Definitions::of(&source, &statements, &trace, context.lexicon());
        Analysis { source, context, statements, trace, definitions }
    }

    pub fn text(&self) -> &str {
        self.source.text()
    }

    /// Whether the place is in this text, and not in a script that it loads.
    pub fn is_at_home(&self, place: &Place) -> bool {
        place.source.name() == self.source.name()
    }

    /// Where a fault is, if that is in this text.
    pub(super) fn span_of(&self, fault: &Error) -> Option<Span> {
        fault.place().filter(|place| self.is_at_home(place)).map(|place| place.span)
    }

    /// The `load` that names the script of this place, or else the first that might lead to it.
    pub fn load_of(&self, place: &Place) -> Option<Span> {
        let loads = self
            .statements
            .iter()
            .filter_map(|it| Some((loaded_script(it, self.context.lexicon())?.0, it.span)));
        let names_it = |path| place.source.path().is_some_and(|own| own.ends_with(path));
        loads.min_by_key(|&(path, _)| !names_it(path)).map(|(_, span)| span)
    }

    /// The functions that the text defines, and those of the scripts that it loads.
    pub fn functions(&self) -> impl Iterator<Item = &DefinitionSite> {
        self.definitions.functions()
    }

    /// The fault at the end of the text, if more lines could mend it.
    pub fn unfinished(&self) -> Option<&Error> {
        let StatementKind::Faulty(fault) = &self.statements.last()?.kind else { return None };
        let (before, open) = self.text().split_at_checked(fault.span()?.range().start)?;
        // Whoever types `say it's mate` is not about to close that quote.
        let is_apostrophe = open.starts_with(['\'', '’']) && before.ends_with(char::is_alphabetic);
        (fault.kind() == ErrorKind::Unfinished && !is_apostrophe).then_some(fault)
    }

    pub(super) fn is_function(&self, name: &str) -> bool {
        self.definitions.function(name).is_some() || self.context.lexicon().is_function(name)
    }

    /// The marks that start within `span`.
    pub(super) fn marks_in(&self, span: Span) -> &[(Span, Mark)] {
        let index = |at| self.trace.marks.partition_point(|(span, _)| span.range().start < at);
        &self.trace.marks[index(span.range().start)..index(span.range().end)]
    }

    /// The mark that a cursor at `offset` is on, or else just after.
    pub(super) fn mark_at(&self, offset: usize) -> Option<(Span, Mark)> {
        let last = self.marks_in(Span::new(0, offset + 1)).last();
        last.copied().filter(|(span, _)| offset <= span.range().end)
    }
}
