//! A name and the arguments after it, and the ways of writing them that could be read twice.

use nom::Parser;
use nom::branch::alt;

use super::ast::{Binding, Expr, ExprKind, Name, Operator};
use super::grammar::{Grammar, NO, Parsed, fail};
use super::word;
use crate::base::{Error, Number, Span};
use crate::notation::fen;

impl<'a> Grammar<'a> {
    pub(super) fn name(self, input: &'a str) -> Parsed<'a, Name> {
        let (rest, name) = word::name(input)?;
        Ok((rest, Name { text: name.into(), span: self.span(input, rest) }))
    }

    /// The arguments after a name: `(a, b)` with no space, or `a b`.
    pub(super) fn arguments(self, name: &Name, mut input: &'a str) -> Parsed<'a, Vec<Expr>> {
        if input.starts_with('(') {
            return self.bracketed(['(', ')'], input, Grammar::pipelines);
        }
        let mut arguments = Vec::new();
        loop {
            let next = self.space(input);
            // A double quote needs no space before it. An apostrophe does, for the sake of `it's`.
            let is_spaced = next.len() < input.len() || next.starts_with(['"', '“']);
            if let Some(last) = arguments.last() {
                self.refuse_loose_arithmetic(name, last, input)?;
            }
            if !is_spaced || self.ends_arguments(next) {
                return Ok((input, arguments));
            }
            let (rest, argument) =
                self.demand("an argument", next, |input| self.argument(input))?;
            arguments.reserve_exact(usize::from(arguments.is_empty()));
            arguments.push(argument);
            input = rest;
        }
    }

    fn ends_arguments(self, input: &'a str) -> bool {
        let is_lone_equals =
            input.strip_prefix('=').is_some_and(|rest| rest.starts_with(word::is_space));
        match word::operator(input) {
            Ok((_, operator)) if operator.binding() > Binding::Comparison => {
                self.spaced_operator(input).is_some()
            }
            // `in.pgn` is a word.
            Ok((rest, _)) => {
                input.starts_with(|c: char| !c.is_alphabetic())
                    || !rest.starts_with(['.', '/', '-'])
            }
            Err(_) => self.is_at_end(input) || input.starts_with([',', '&']) || is_lone_equals,
        }
    }

    /// An operator with a space and an operand after it; `games - | count` has none.
    fn spaced_operator(self, input: &'a str) -> Option<(&'a str, Operator)> {
        let (rest, operator) = word::operator(input).ok()?;
        let has_operand = rest.starts_with(word::is_space)
            && !self.is_at_end(rest)
            && !self.space(rest).starts_with(',');
        has_operand.then_some((rest, operator))
    }

    pub(super) fn argument(self, input: &'a str) -> Parsed<'a, Expr> {
        let enclosed = |input| {
            let (rest, value) = alt((
                |i| self.variable(i),
                |i| self.group(i),
                |i| self.list(i),
                |i| self.call_in_brackets(i),
            ))
            .parse(input)?;
            self.selectors(value, rest)
        };
        alt((|input| self.text(input), |input| self.fen(input), enclosed, |input| self.word(input)))
            .parse(input)
    }

    fn call_in_brackets(self, input: &'a str) -> Parsed<'a, Expr> {
        match word::name(input)? {
            (rest, _) if rest.starts_with('(') => self.call(input),
            _ => Err(NO),
        }
    }

    pub(super) fn fen(self, input: &'a str) -> Parsed<'a, Expr> {
        let (fen, rest) = input.split_at(fen::length(input).ok_or(NO)?);
        Ok((rest, Expr { kind: ExprKind::Text(fen.into()), span: self.span(input, rest) }))
    }

    fn word(self, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, word) = word::bare(input)?;
        let span = self.span(input, rest);
        if word.contains('$') {
            let error = Error::new("a `$` inside a bare word could be a variable or only a letter");
            return Err(fail(
                error
                    .hint(format!("write \"{word}\" for the variable, or '{word}' for the letter"))
                    .at(span),
            ));
        }
        Ok((rest, Expr { kind: ExprKind::Word(word.into()), span }))
    }

    /// `reach k $n + 1` and `reach k $n-1`: is the sum the argument, or is the command in the sum?
    fn refuse_loose_arithmetic(self, name: &Name, last: &Expr, input: &'a str) -> Parsed<'a, ()> {
        let written = self.slice(last.span);
        let is_variable = written.starts_with('$');
        let is_number = matches!(last.kind, ExprKind::Word(_)) && Number::parse(written).is_some();
        let next = self.space(input);
        let found = if next.len() == input.len() {
            word::operator(next).ok()
        } else {
            self.spaced_operator(next)
        };
        let arithmetic = found.filter(|(_, operator)| operator.binding() > Binding::Comparison);
        let Some((rest, operator)) = arithmetic.filter(|_| is_variable || is_number) else {
            return Ok((input, ()));
        };
        let operand = self.deeper(rest)?.operation(self.space(rest), Binding::Sign);
        let (after, operand) =
            operand.map_or((rest, "…"), |(after, operand)| (after, self.slice(operand.span)));
        let (head, sign) =
            (&self.script[name.span.range().start..last.span.range().start], operator.sign());
        let before = self.script[..name.span.range().start].trim_end();
        let piped = if before.ends_with('|') { "… | " } else { "" };
        let is_path = operator == Operator::Over && next.len() == input.len();
        let hint = match word::bare(&self.script[last.span.range().start..]) {
            Ok((_, path)) if is_path && operand.contains('.') => {
                format!("for a path, write \"{path}\"")
            }
            _ => format!(
                "write `{head}({written} {sign} {operand})` \
                 or `({piped}{head}{written}) {sign} {operand}`"
            ),
        };
        let error = Error::new(format!(
            "this `{sign}` could belong to the argument or to the result of `{}`",
            name.text
        ));
        Err(fail(error.hint(hint).at(Span::new(last.span.range().start, self.offset(after)))))
    }
}
