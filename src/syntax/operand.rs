//! The values that operators work on: numbers, variables, lists, maps and calls.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::not;
use nom::sequence::{preceded, separated_pair};

use super::ast::{Binding, Expr, ExprKind, Name};
use super::combinator::{bracketed, comma_list, expect, lexeme, marked, name, spanned};
use super::input::{Enclosure, Input, MISMATCH, Parsed, failure};
use super::trace::{Expected, Mark};
use super::word;
use crate::base::{Error, Number};
use crate::notation::movetext;

impl<'a> Input<'a> {
    pub(super) fn operand(self) -> Parsed<'a, Expr> {
        self.expecting(|| Expected::Value);
        let (rest, operand) = match self.text.chars().next().ok_or(MISMATCH)? {
            '$' => self.variable(),
            '(' => self.group(),
            '[' => self.list(),
            '{' if self.nesting.enclosure != Enclosure::Header || self.could_be_map() => self.map(),
            '0'..='9' => self.number(),
            mark if word::quote(mark).is_some() => self.text(),
            _ => self.call(),
        }?;
        rest.selectors(operand)
    }

    fn number(self) -> Parsed<'a, Expr> {
        let (rest, digits) = marked(Mark::Number, lexeme(word::number)).parse(self)?;
        if rest.text.starts_with(word::is_name_char) {
            return Err(failure(self.expected("a number")));
        }
        if rest.text.starts_with('-')
            && let Some(date) = word::dashed_date(self.text)
        {
            let (error, spaced) =
                (Error::new("this could be a date or a sum"), date.replace('-', " - "));
            let hint = format!("write \"{}\" or `{spaced}`", date.replace('-', "."));
            return Err(failure(error.hint(hint).at(self.span_of(date))));
        }
        let span = self.span_to(rest);
        let number = Number::parse(digits).ok_or(MISMATCH)?.map_err(|e| failure(e.at(span)))?;
        Ok((rest, Expr { kind: ExprKind::Number(number), span }))
    }

    pub(super) fn variable(self) -> Parsed<'a, Expr> {
        let variable = marked(Mark::Variable, preceded(char('$'), lexeme(word::name)));
        spanned(variable.map(|name| ExprKind::Variable(name.into()))).parse(self)
    }

    pub(super) fn group(self) -> Parsed<'a, Expr> {
        spanned(bracketed(['(', ')'], Self::pipeline).map(|inner| inner.kind)).parse(self)
    }

    pub(super) fn list(self) -> Parsed<'a, Expr> {
        spanned(bracketed(['[', ']'], Self::pipelines).map(ExprKind::List)).parse(self)
    }

    pub(super) fn map(self) -> Parsed<'a, Expr> {
        let entry =
            separated_pair(expect("a key", Self::key), expect("`:`", char(':')), Self::pipeline);
        spanned(bracketed(['{', '}'], comma_list(entry)).map(ExprKind::Map)).parse(self)
    }

    fn key(self) -> Parsed<'a, Expr> {
        let bare = marked(Mark::Field, name).map(|name| ExprKind::Text(name.text));
        alt((spanned(bare), |input: Self| input.operation(Binding::Sign))).parse(self)
    }

    /// Whether a `{` stands here that is followed by a key and a colon, as no block is.
    fn is_surely_map(self) -> bool {
        let Some(inside) = self.text.strip_prefix('{') else { return false };
        let inside = self.at(inside).skip_lines().text;
        let (rest, first) = word::first_char(inside);
        let after_key = match first.chars().next().and_then(word::quote) {
            Some((closers, _)) => rest.split_once(closers).map_or("", |(_, after)| after),
            None => inside.trim_start_matches(|c| word::is_name_char(c) || c == '$'),
        };
        // `e4:d5` is a capture.
        let is_move = || !after_key.starts_with(": ") && movetext::starts(inside.as_bytes());
        after_key.len() < inside.len()
            && after_key.trim_start_matches(' ').starts_with(':')
            && (self.nesting.enclosure != Enclosure::Header || !is_move())
    }

    /// The same, or one that is empty or whose first key is worked out.
    fn could_be_map(self) -> bool {
        let opens = |inside: &'a str| {
            let first = self.at(inside).skip_lines().text;
            inside.starts_with('}') || first.is_empty() || first.starts_with(['(', '[', '-'])
        };
        self.text.strip_prefix('{').is_some_and(opens) || self.is_surely_map()
    }

    /// Whether a map starts here, where a block or a `{comment}` might as well.
    pub(super) fn is_map(self) -> bool {
        match self.nesting.enclosure {
            Enclosure::Header => self.is_surely_map(),
            _ => self.could_be_map(),
        }
    }

    pub(super) fn call(self) -> Parsed<'a, Expr> {
        let (rest, name) = preceded(not(lexeme(word::operator)), name).parse(self)?;
        let is_constant = word::is_among(&name.text, &["true", "false", "none"]);
        self.mark(name.span, if is_constant { Mark::Keyword } else { Mark::Call });
        let (rest, arguments) =
            if is_constant { (rest, Vec::new()) } else { rest.arguments(&name)? };
        Ok(rest.called(name, arguments))
    }

    /// The call that has been read up to here.
    pub(super) fn called(self, name: Name, arguments: Vec<Expr>) -> (Self, Expr) {
        let span = name.span.to(self.span_to(self));
        (self, Expr { kind: ExprKind::Call(name, arguments), span })
    }

    /// Any `.field` and `[index]` that touch the value.
    pub(super) fn selectors(self, mut value: Expr) -> Parsed<'a, Expr> {
        let mut input = self;
        loop {
            let start = value.span;
            let (rest, kind) = if input.text.starts_with('[') {
                let (rest, index) = bracketed(['[', ']'], Self::pipeline).parse(input)?;
                (rest, ExprKind::Index(value.into(), index.into()))
            } else if let Ok((rest, field)) = preceded(char('.'), name).parse(input) {
                self.mark(field.span, Mark::Field);
                (rest, ExprKind::Field(value.into(), field))
            } else {
                if let Some(rest) = input.text.strip_prefix('.') {
                    input.at(rest).expecting(|| Expected::Field);
                }
                return Ok((self.at(input.text), value));
            };
            value = Expr { kind, span: start.to(input.span_to(rest)) };
            input = input.deeper()?.at(rest.text);
        }
    }
}
