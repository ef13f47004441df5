//! What every rule of the grammar shares: its context, its error, and brackets.

use nom::Parser;
use nom::character::complete::char;
use nom::error::{ErrorKind as NomKind, ParseError};

use super::{slip, word};
use crate::base::{Error, ErrorKind, Span, limit, text};

pub(super) type Parsed<'a, T> = nom::IResult<&'a str, T, Stop>;

/// A rule that does not apply has no error to give; one that has committed always has.
#[derive(Debug)]
pub(super) struct Stop(pub Option<Error>);

pub(super) const NO: nom::Err<Stop> = nom::Err::Error(Stop(None));

impl ParseError<&str> for Stop {
    fn from_error_kind(_: &str, _: NomKind) -> Stop {
        Stop(None)
    }

    fn append(_: &str, _: NomKind, other: Stop) -> Stop {
        other
    }
}

pub(super) fn fail(error: Error) -> nom::Err<Stop> {
    nom::Err::Failure(Stop(Some(error)))
}

/// Each of the brackets that may be nested has room for a sum and a product inside it.
pub(super) const MOST_LEVELS: usize = 2 * limit::NESTING;

pub(super) fn too_deep(span: Span) -> nom::Err<Stop> {
    fail(Error::new(format!("this is nested more than {} deep", limit::NESTING)).at(span))
}

/// Where in a script a rule is applied.
#[derive(Clone, Copy)]
pub(super) struct Grammar<'a> {
    pub script: &'a str,
    /// How many blocks and brackets are open.
    pub depth: usize,
    /// How many operators are waiting for their right sides.
    pending: usize,
    /// Inside round or square brackets a line end is only a space.
    pub is_bracketed: bool,
}

impl<'a> Grammar<'a> {
    pub fn new(script: &'a str) -> Grammar<'a> {
        Grammar { script, depth: 0, pending: 0, is_bracketed: false }
    }

    pub fn offset(self, input: &str) -> usize {
        self.script.len() - input.len()
    }

    /// What was read of `input` to leave `rest`.
    pub fn span(self, input: &str, rest: &str) -> Span {
        Span::new(self.offset(input), self.offset(rest))
    }

    pub fn slice(self, span: Span) -> &'a str {
        &self.script[span.range()]
    }

    /// A level further in, unless that is too deep.
    pub fn deeper(self, input: &str) -> Result<Grammar<'a>, nom::Err<Stop>> {
        match self.depth {
            limit::NESTING.. => Err(too_deep(self.span(input, input))),
            depth => Ok(Grammar { depth: depth + 1, ..self }),
        }
    }

    /// The same for the right side of an operator.
    pub fn after_operator(self, input: &str) -> Result<Grammar<'a>, nom::Err<Stop>> {
        match self.pending {
            MOST_LEVELS.. => Err(too_deep(self.span(input, input))),
            pending => Ok(Grammar { pending: pending + 1, ..self }),
        }
    }

    /// Skips spaces and comments, as far as the statement may run.
    pub fn space(self, input: &'a str) -> &'a str {
        self.skip(input, self.is_bracketed)
    }

    /// Skips spaces, comments and line ends.
    pub fn blank(self, input: &'a str) -> &'a str {
        self.skip(input, true)
    }

    fn skip(self, mut input: &'a str, over_lines: bool) -> &'a str {
        loop {
            input = input
                .trim_start_matches(|c| word::is_space(c) && (over_lines || !word::is_line_end(c)));
            let before = &self.script[..self.offset(input)];
            if !input.starts_with('#') || before.ends_with(|c| !word::is_space(c) && c != ';') {
                return input;
            }
            input = input.trim_start_matches(|c| !word::is_line_end(c));
        }
    }

    /// The error for finding something other than `what` at `input`.
    pub fn expected(self, what: &str, input: &'a str) -> Error {
        let found = word::glimpse(input);
        let described = match found {
            "" if input.is_empty() => "but the text ends here".to_owned(),
            "" => "but the line ends here".to_owned(),
            _ => format!("not `{}`", text::abridged(found, 30)),
        };
        let hint = slip::at(&self.script[..self.offset(input)], input);
        let error =
            Error::new(format!("expected {what}, {described}")).maybe_hint(hint.map(String::from));
        let error = error.at(Span::of(found, self.script));
        if input.is_empty() && self.is_bracketed {
            error.of_kind(ErrorKind::Unfinished)
        } else {
            error
        }
    }

    /// Skips space and commits to `rule`: where it does not apply, `what` was expected.
    pub fn demand<T>(
        self,
        what: &str,
        input: &'a str,
        mut rule: impl Parser<&'a str, Output = T, Error = Stop>,
    ) -> Parsed<'a, T> {
        let input = self.space(input);
        rule.parse(input).map_err(|stop| match stop {
            nom::Err::Failure(_) => stop,
            _ => fail(self.expected(what, input)),
        })
    }

    /// The error for a bracket or quote at `opening` that the text ends inside.
    pub fn unclosed(self, opening: &'a str) -> nom::Err<Stop> {
        let opening = &opening[..opening.ceil_char_boundary(1)];
        let error = Error::new(format!("this `{opening}` is never closed"));
        fail(error.at(Span::of(opening, self.script)).of_kind(ErrorKind::Unfinished))
    }

    /// `inner` between a pair of round or square brackets.
    pub fn bracketed<T>(
        self,
        [open, close]: [char; 2],
        input: &'a str,
        inner: impl FnOnce(Grammar<'a>, &'a str) -> Parsed<'a, T>,
    ) -> Parsed<'a, T> {
        let (rest, _) = char(open).parse(input)?;
        let inside = Grammar { is_bracketed: true, ..self.deeper(input)? };
        let (rest, made) = inner(inside, inside.space(rest))?;
        let next = inside.space(rest);
        let starts_line = rest[..rest.len() - next.len()].contains(word::is_line_end);
        match next.strip_prefix(close) {
            Some(rest) => Ok((rest, made)),
            None if next.is_empty() => Err(self.unclosed(input)),
            None => {
                let wanted = if open == '[' { "`,` or `]`" } else { "`)`" };
                let hint =
                    starts_line.then(|| format!("a `{open}` on an earlier line is still open"));
                Err(fail(inside.expected(wanted, next).maybe_hint(hint)))
            }
        }
    }

    /// Items with commas between them, and perhaps one after the last.
    pub fn listed<T>(
        self,
        mut input: &'a str,
        item: impl Fn(&'a str) -> Parsed<'a, T>,
    ) -> Parsed<'a, Vec<T>> {
        let mut items = Vec::new();
        while !self.is_at_end(input) {
            let (rest, made) = item(self.space(input))?;
            items.push(made);
            match self.space(rest).strip_prefix(',') {
                Some(rest) => input = rest,
                None => return Ok((rest, items)),
            }
        }
        Ok((input, items))
    }

    /// Whether the statement, stage or bracket ends here.
    pub fn is_at_end(self, input: &'a str) -> bool {
        self.space(input)
            .chars()
            .next()
            .is_none_or(|c| word::is_line_end(c) || "|;)]{}".contains(c))
    }
}
