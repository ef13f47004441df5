//! The parser's input, which knows where in the script it stands, and the parser's error.

use std::cell::RefCell;
use std::str::{CharIndices, Chars};

use nom::error::{ContextError, ErrorKind as NomKind, ParseError};

use super::lexicon::{Form, Lexicon};
use super::trace::{Expected, Mark, Trace};
use super::{hints, word};
use crate::base::{Error, ErrorKind, Span, limit, text};

pub(super) type Parsed<'a, T> = nom::IResult<Input<'a>, T, SyntaxError>;

#[derive(Debug)]
pub(super) enum SyntaxError {
    /// The rule does not apply here. The innermost `context` says what was expected.
    Mismatch,
    Explained(Error),
}

pub(super) const MISMATCH: nom::Err<SyntaxError> = nom::Err::Error(SyntaxError::Mismatch);

/// Stops the statement with this error.
pub(super) fn failure(error: Error) -> nom::Err<SyntaxError> {
    nom::Err::Failure(SyntaxError::Explained(error))
}

impl ParseError<Input<'_>> for SyntaxError {
    fn from_error_kind(_: Input, _: NomKind) -> SyntaxError {
        SyntaxError::Mismatch
    }

    fn append(_: Input, _: NomKind, other: SyntaxError) -> SyntaxError {
        other
    }
}

impl ContextError<Input<'_>> for SyntaxError {
    fn add_context(input: Input, what: &'static str, other: SyntaxError) -> SyntaxError {
        match other {
            SyntaxError::Mismatch => SyntaxError::Explained(input.expected(what)),
            explained => explained,
        }
    }
}

/// Each of the brackets that may be nested has room for a sum and a product inside it.
pub(super) const MOST_LEVELS: usize = 2 * limit::NESTING;

pub(super) fn too_deep(span: Span) -> nom::Err<SyntaxError> {
    failure(Error::new(format!("this is nested more than {} deep", limit::NESTING)).at(span))
}

/// What stays the same all through one parse.
pub(super) struct Script<'a> {
    pub text: &'a str,
    pub lexicon: &'a dyn Lexicon,
    /// The names that would have a form of their own, if this script did not define them.
    pub redefined: &'a [&'a str],
    pub trace: Option<RefCell<Trace>>,
}

/// What most closely surrounds a place.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Enclosure {
    Statement,
    /// What comes before a block, as after `if`. A `{` is likely to open that block.
    Header,
    Brackets,
    Map,
}

#[derive(Clone, Copy)]
pub(super) struct Nesting {
    /// How many blocks, brackets, stages and selectors are open.
    depth: u16,
    /// How many operators are waiting for their right sides.
    pending: u16,
    pub enclosure: Enclosure,
}

/// The text that is still to be read.
#[derive(Clone, Copy)]
pub(super) struct Input<'a> {
    pub text: &'a str,
    pub script: &'a Script<'a>,
    pub nesting: Nesting,
}

impl<'a> Input<'a> {
    pub fn new(script: &'a Script<'a>) -> Input<'a> {
        let nesting = Nesting { depth: 0, pending: 0, enclosure: Enclosure::Statement };
        Input { text: script.text, script, nesting }
    }

    pub fn at(self, text: &'a str) -> Input<'a> {
        Input { text, ..self }
    }

    pub fn offset(self) -> usize {
        self.span_of(self.text).range().start
    }

    pub fn span_of(self, part: &str) -> Span {
        Span::of(part, self.script.text)
    }

    /// What was read to leave `rest`.
    pub fn span_to(self, rest: Input) -> Span {
        Span::new(self.offset(), rest.offset())
    }

    pub fn slice(self, span: Span) -> &'a str {
        &self.script.text[span.range()]
    }

    /// All of the script up to here.
    pub fn before(self) -> &'a str {
        &self.script.text[..self.offset()]
    }

    pub fn is_top_level(self) -> bool {
        self.nesting.depth == 0
    }

    /// Inside brackets a line end is only a space.
    pub fn is_bracketed(self) -> bool {
        matches!(self.nesting.enclosure, Enclosure::Brackets | Enclosure::Map)
    }

    pub fn inside(self, enclosure: Enclosure) -> Input<'a> {
        Input { nesting: Nesting { enclosure, ..self.nesting }, ..self }
    }

    /// A level further in, unless that is too deep.
    pub fn deeper(mut self) -> Result<Input<'a>, nom::Err<SyntaxError>> {
        self.nesting.depth += 1;
        self.unless(usize::from(self.nesting.depth) > limit::NESTING)
    }

    /// The same for the right side of an operator.
    pub fn after_operator(mut self) -> Result<Input<'a>, nom::Err<SyntaxError>> {
        self.nesting.pending += 1;
        self.unless(usize::from(self.nesting.pending) > MOST_LEVELS)
    }

    fn unless(self, is_too_deep: bool) -> Result<Input<'a>, nom::Err<SyntaxError>> {
        if is_too_deep { Err(too_deep(self.span_to(self))) } else { Ok(self) }
    }

    /// Skips spaces and comments, as far as the statement may run.
    #[inline]
    pub fn skip_space(self) -> Input<'a> {
        self.skip(self.is_bracketed())
    }

    /// Skips spaces, comments and line ends.
    #[inline]
    pub fn skip_lines(self) -> Input<'a> {
        self.skip(true)
    }

    #[inline]
    fn skip(self, over_lines: bool) -> Input<'a> {
        match self.text.as_bytes() {
            [b'"' | b'$'..=b'~', ..] => self,
            [b' ', b'"' | b'$'..=b'~', ..] => self.at(&self.text[1..]),
            [b'\n', ..] if !over_lines => self,
            _ => self.at(self.past_blanks(over_lines)),
        }
    }

    fn past_blanks(mut self, over_lines: bool) -> &'a str {
        loop {
            let is_blank = |c| word::is_space(c) && (over_lines || !word::is_line_end(c));
            self.text = self.text.trim_start_matches(is_blank);
            let touches = |c| !word::is_space(c) && c != ';';
            if !self.text.starts_with('#') || self.before().ends_with(touches) {
                return self.text;
            }
            let rest = self.at(self.text.trim_start_matches(|c| !word::is_line_end(c)));
            self.mark(self.span_to(rest), Mark::Comment);
            self = rest;
        }
    }

    pub fn is_function(self, name: &str) -> bool {
        word::is_among(name, self.script.redefined) || self.script.lexicon.is_function(name)
    }

    /// What follows a name, given what would if it were a command's.
    pub fn form_of(self, name: &str, as_command: Form) -> Form {
        let is_plain = as_command == Form::Arguments || self.is_function(name);
        if is_plain { Form::Arguments } else { as_command }
    }

    /// The error for finding something other than `what` here.
    #[cold]
    pub fn expected(self, what: &str) -> Error {
        let found = word::glimpse(self.text);
        let described = match found {
            "" if self.text.is_empty() => "but the text ends here".to_owned(),
            "" => "but the line ends here".to_owned(),
            _ => format!("not `{}`", text::abridged(found, 30)),
        };
        let error = Error::new(format!("expected {what}, {described}"))
            .maybe_hint(hints::at(self.before(), self.text))
            .at(self.span_of(found));
        let could_go_on = self.text.is_empty() && self.is_bracketed();
        if could_go_on { error.of_kind(ErrorKind::Unfinished) } else { error }
    }

    /// The error for a bracket or quote that opens here, and that the text ends inside.
    pub fn unclosed(self) -> nom::Err<SyntaxError> {
        let (_, opening) = word::first_char(self.text);
        let error = Error::new(format!("this `{opening}` is never closed"));
        failure(error.at(self.span_of(opening)).of_kind(ErrorKind::Unfinished))
    }

    #[inline]
    pub fn record(self, entry: impl FnOnce(&mut Trace)) {
        if let Some(trace) = &self.script.trace {
            entry(&mut trace.borrow_mut());
        }
    }

    #[inline]
    pub fn mark(self, span: Span, mark: Mark) {
        self.record(|trace| trace.marks.push((span, mark)));
    }

    /// Notes what could stand here, if this is the end of the text.
    #[inline]
    pub fn expecting(self, what: impl FnOnce() -> Expected) {
        if self.text.is_empty() {
            self.record(|trace| trace.expected.push(what()));
        }
    }
}

impl<'a> nom::Input for Input<'a> {
    type Item = char;
    type Iter = Chars<'a>;
    type IterIndices = CharIndices<'a>;

    fn input_len(&self) -> usize {
        self.text.len()
    }

    fn take(&self, index: usize) -> Self {
        self.at(&self.text[..index])
    }

    fn take_from(&self, index: usize) -> Self {
        self.at(&self.text[index..])
    }

    fn take_split(&self, index: usize) -> (Self, Self) {
        (self.take_from(index), self.take(index))
    }

    fn position<P: Fn(char) -> bool>(&self, predicate: P) -> Option<usize> {
        self.text.find(predicate)
    }

    fn iter_elements(&self) -> Chars<'a> {
        self.text.chars()
    }

    fn iter_indices(&self) -> CharIndices<'a> {
        self.text.char_indices()
    }

    fn slice_index(&self, count: usize) -> Result<usize, nom::Needed> {
        self.text.slice_index(count)
    }
}
