//! The arguments after a name, and the ways of writing them that could be read twice.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::peek;
use nom::sequence::preceded;

use super::ast::{Binding, Expr, ExprKind, Name, Operator};
use super::combinator::{bracketed, expect, lexeme, marked};
use super::input::{Input, MISMATCH, Parsed, failure};
use super::lexicon::Form;
use super::trace::{Expected, Mark};
use super::word;
use crate::base::{Error, Number};
use crate::notation::fen;

/// Whether it could as well be part of an argument as follow the call.
fn is_arithmetic(operator: Operator) -> bool {
    operator.binding() > Binding::Coalesce && operator != Operator::Intersect
}

impl<'a> Input<'a> {
    /// `(a, b)` with no space before it, or `a b`.
    pub(super) fn arguments(mut self, name: &Name) -> Parsed<'a, Vec<Expr>> {
        if self.text.starts_with('(') {
            return bracketed(['(', ')'], Self::pipelines).parse(self);
        }
        let mut arguments = Vec::<Expr>::new();
        loop {
            if let Some(last) = arguments.last() {
                self.refuse_loose_arithmetic(name, last)?;
            }
            let next = self.skip_space();
            // A double quote needs no space before it. An apostrophe does, for the sake of `it's`.
            if next.text.len() == self.text.len() && !next.text.starts_with(['"', '“']) {
                return Ok((self, arguments));
            }
            let earlier = || arguments.iter().map(|argument| argument.span).collect();
            next.expecting(|| Expected::Argument { name: name.span, earlier: earlier() });
            if let Some((rest, topic)) = next.operator_as_topic(name) {
                arguments.push(topic);
                return Ok((rest, arguments));
            }
            if next.is_end_of_arguments() {
                return Ok((self, arguments));
            }
            let argument;
            (self, argument) = expect("an argument", Self::argument).parse(next)?;
            arguments.reserve_exact(usize::from(arguments.is_empty()));
            arguments.push(argument);
        }
    }

    /// The `like` of `help like`, which nothing follows.
    fn operator_as_topic(self, name: &Name) -> Option<(Self, Expr)> {
        let (after, _) = self.operator()?;
        let sign = self.slice(self.span_to(after));
        let form = || self.form_of(&name.text, self.script.lexicon.form(&name.text));
        (after.is_end_of_values() && form() == Form::Topic)
            .then(|| (after, Expr { kind: ExprKind::Word(sign.into()), span: self.span_of(sign) }))
    }

    /// Whether the statement, stage or bracket ends here, or its block begins.
    pub(super) fn is_end_of_values(self) -> bool {
        let next = self.skip_space();
        match next.text.as_bytes().first() {
            None | Some(b'\n' | b'\r' | b'|' | b';' | b')' | b']' | b'}') => true,
            Some(b'{') => !next.is_map(),
            Some(_) => false,
        }
    }

    pub(super) fn end_of_values(self) -> Parsed<'a, ()> {
        if self.is_end_of_values() { Ok((self, ())) } else { Err(MISMATCH) }
    }

    fn is_end_of_arguments(self) -> bool {
        match word::operator(self.text) {
            Ok((_, Operator::Intersect)) => true,
            // `glyph ??` and `games - | count` have a sign as their argument.
            Ok((_, operator)) if operator.binding() > Binding::Comparison => {
                self.spaced_operator().is_some()
            }
            // `in.pgn` is a word.
            Ok((rest, _)) => {
                !self.text.starts_with(char::is_alphabetic) || !rest.starts_with(['.', '/', '-'])
            }
            Err(_) => {
                let is_lone_equals = self
                    .text
                    .strip_prefix('=')
                    .is_some_and(|rest| rest.starts_with(word::is_space));
                self.is_end_of_values() || self.text.starts_with([',', '&']) || is_lone_equals
            }
        }
    }

    /// An operator with a space and an operand after it.
    fn spaced_operator(self) -> Option<(Self, Operator)> {
        self.operator().filter(|(rest, _)| {
            rest.text.starts_with(word::is_space)
                && !rest.is_end_of_values()
                && !rest.skip_space().text.starts_with(',')
        })
    }

    pub(super) fn argument(self) -> Parsed<'a, Expr> {
        alt((Self::text, Self::fen, Self::enclosed_argument, Self::word)).parse(self)
    }

    fn enclosed_argument(self) -> Parsed<'a, Expr> {
        let call = preceded(peek((lexeme(word::name), char('('))), Self::call);
        let (rest, value) =
            alt((Self::variable, Self::group, Self::list, Self::map, call)).parse(self)?;
        rest.selectors(value)
    }

    pub(super) fn fen(self) -> Parsed<'a, Expr> {
        let (fen, rest) = self.text.split_at(fen::length(self.text).ok_or(MISMATCH)?);
        let span = self.span_of(fen);
        self.mark(span, Mark::Fen);
        Ok((self.at(rest), Expr { kind: ExprKind::Text(fen.into()), span }))
    }

    fn word(self) -> Parsed<'a, Expr> {
        let (rest, word) = marked(Mark::Word, lexeme(word::bare)).parse(self)?;
        let span = self.span_to(rest);
        if word.contains('$') {
            let hint = match word.starts_with("-$") {
                true => format!("write `({word})` for its negative, or '{word}' for the letters"),
                false => format!("write \"{word}\" for the variable, or '{word}' for the letter"),
            };
            let error = Error::new("a `$` inside a bare word could be a variable or only a letter");
            return Err(failure(error.hint(hint).at(span)));
        }
        Ok((rest, Expr { kind: ExprKind::Word(word.into()), span }))
    }

    /// `reach k $n + 1` and `reach k $n-1`: is the sum the argument, or is the command in the sum?
    fn refuse_loose_arithmetic(self, name: &Name, last: &Expr) -> Parsed<'a, ()> {
        let touches = !self.text.starts_with(word::is_space);
        let found = if touches { self.operator() } else { self.spaced_operator() };
        let written = self.slice(last.span);
        let is_number =
            || matches!(last.kind, ExprKind::Word(_)) && Number::parse(written).is_some();
        let is_loose = |&(_, operator): &(Self, Operator)| {
            is_arithmetic(operator) && (written.starts_with('$') || is_number())
        };
        let Some((rest, operator)) = found.filter(is_loose) else { return Ok((self, ())) };

        let operand = rest.deeper()?.skip_space().operation(Binding::Sign);
        let (after, operand) =
            operand.map_or((rest, "…"), |(after, operand)| (after, self.slice(operand.span)));
        let (script, start) = (self.script.text, last.span.range().start);
        let (before, head) = script[..start].split_at(name.span.range().start);
        let piped = if before.trim_end().ends_with('|') { "… | " } else { "" };
        let sign = operator.sign();
        let hint = match word::bare(&script[start..]) {
            Ok((_, path)) if operator == Operator::Over && touches && operand.contains('.') => {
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
        Err(failure(error.hint(hint).at(last.span.to(after.span_to(after)))))
    }
}
