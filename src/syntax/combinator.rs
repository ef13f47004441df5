//! The few combinators that the grammar adds to nom's: spaces, spans, keywords and brackets.

use nom::Parser;
use nom::character::complete::char;
use nom::combinator::{cut, not, opt};
use nom::error::context;
use nom::multi::separated_list1;
use nom::sequence::{delimited, preceded, terminated};

use super::ast::{Expr, ExprKind, Name};
use super::input::{Enclosure, Input, MISMATCH, Parsed, SyntaxError, failure};
use super::trace::{Expected, Mark};
use super::word;

/// A parser of scripts that gives a `T`.
pub(super) trait Rule<'a, T>: Parser<Input<'a>, Output = T, Error = SyntaxError> {}

impl<'a, T, P: Parser<Input<'a>, Output = T, Error = SyntaxError>> Rule<'a, T> for P {}

/// Spaces and comments, as far as the statement may run.
pub(super) fn space(input: Input) -> Parsed<()> {
    Ok((input.skip_space(), ()))
}

/// Spaces, comments and line ends.
pub(super) fn lines(input: Input) -> Parsed<()> {
    Ok((input.skip_lines(), ()))
}

/// A sign after any space.
pub(super) fn sign<'a>(sign: char) -> impl Rule<'a, char> {
    preceded(space, char(sign))
}

/// Commits to `rule`: where it does not apply, `what` was expected.
pub(super) fn expect<'a, T>(what: &'static str, rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    preceded(space, context(what, cut(rule)))
}

/// One of the parsers of [`word`], which need to know nothing of their place.
pub(super) fn lexeme<'a, T>(
    mut lexer: impl Parser<&'a str, Output = T, Error = ()>,
) -> impl Rule<'a, T> {
    move |input: Input<'a>| match lexer.parse(input.text) {
        Ok((rest, made)) => Ok((input.at(rest), made)),
        Err(_) => Err(MISMATCH),
    }
}

/// Puts what `rule` reads into the trace.
pub(super) fn marked<'a, T>(mark: Mark, mut rule: impl Rule<'a, T>) -> impl Rule<'a, T> {
    move |input: Input<'a>| {
        let (rest, made) = rule.parse(input)?;
        input.mark(input.span_to(rest), mark);
        Ok((rest, made))
    }
}

/// The expression that spans all that `rule` reads.
pub(super) fn spanned<'a>(mut rule: impl Rule<'a, ExprKind>) -> impl Rule<'a, Expr> {
    move |input: Input<'a>| {
        let (rest, kind) = rule.parse(input)?;
        Ok((rest, Expr { kind, span: input.span_to(rest) }))
    }
}

pub(super) fn name(input: Input) -> Parsed<Name> {
    let (rest, text) = lexeme(word::name).parse(input)?;
    Ok((rest, Name { text: text.into(), span: input.span_to(rest) }))
}

pub(super) fn keyword<'a>(wanted: &'static str) -> impl Rule<'a, &'a str> {
    move |input: Input<'a>| {
        input.expecting(|| Expected::Keyword(wanted));
        marked(Mark::Keyword, lexeme(word::keyword(wanted))).parse(input)
    }
}

/// Applies `rule` to the input as `enter` changes it, and then comes back out.
pub(super) fn nested<'a, T>(
    enter: impl Fn(Input<'a>) -> Result<Input<'a>, nom::Err<SyntaxError>>,
    mut rule: impl Rule<'a, T>,
) -> impl Rule<'a, T> {
    move |input: Input<'a>| {
        let (rest, made) = rule.parse(enter(input)?)?;
        Ok((input.at(rest.text), made))
    }
}

/// `inner` between a pair of brackets, or the braces of a map.
pub(super) fn bracketed<'a, T>(
    [open, close]: [char; 2],
    mut inner: impl Rule<'a, T>,
) -> impl Rule<'a, T> {
    let enclosure = if open == '{' { Enclosure::Map } else { Enclosure::Brackets };
    move |input: Input<'a>| {
        char(open).parse(input)?;
        let closing = |rest| closing(input, close, rest);
        let (rest, made) = delimited((char(open), space), |rest| inner.parse(rest), closing)
            .parse(input.deeper()?.inside(enclosure))?;
        Ok((input.at(rest.text), made))
    }
}

/// The `close` that matches the bracket at `opening`.
fn closing<'a>(opening: Input<'a>, close: char, input: Input<'a>) -> Parsed<'a, char> {
    sign(close).parse(input).map_err(|_| {
        let next = input.skip_space();
        if next.text.is_empty() {
            return opening.unclosed();
        }
        let wanted = if close == ')' { "`)`".to_owned() } else { format!("`,` or `{close}`") };
        let starts_line = input.slice(input.span_to(next)).contains(word::is_line_end);
        let (_, open) = word::first_char(opening.text);
        let hint = starts_line.then(|| format!("a `{open}` on an earlier line is still open"));
        failure(next.expected(&wanted).maybe_hint(hint))
    })
}

/// Any number of items with commas between them, and perhaps one after the last.
pub(super) fn comma_list<'a, T>(item: impl Rule<'a, T>) -> impl Rule<'a, Vec<T>> {
    let item = preceded((space, not(Input::end_of_values)), item);
    opt(terminated(separated_list1(sign(','), item), opt(sign(',')))).map(Option::unwrap_or_default)
}
