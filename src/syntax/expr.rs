//! Expressions and pipelines, by precedence climbing: each operand is read once.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::{opt, value, verify};
use nom::sequence::{preceded, terminated};

use super::ast::{Binding, Expr, ExprKind, Name, Operator, Prefix, Stage};
use super::grammar::{Grammar, MOST_LEVELS, NO, Parsed, Stop, fail, too_deep};
use super::word::{self, keyword};
use crate::base::{Error, ErrorKind, Number, Span};

impl<'a> Grammar<'a> {
    /// A whole pipeline, which must be there.
    pub(super) fn pipeline(mut self, input: &'a str) -> Parsed<'a, Expr> {
        let (mut rest, mut source) = self.expression(input)?;
        loop {
            let mut stages = Vec::new();
            while let Some(after) =
                self.blank(rest).strip_prefix('|').filter(|after| !after.starts_with('|'))
            {
                let stage;
                self = self.deeper(after)?;
                (rest, stage) = self.stage(self.blank(after))?;
                stages.push(stage);
            }
            let Some(last) = stages.last() else {
                // Fields, stages and operators pile up to the right of a bracket too.
                let is_too_high = source.height() > MOST_LEVELS;
                return if is_too_high { Err(too_deep(source.span)) } else { Ok((rest, source)) };
            };
            let span = source.span.to(last.span);
            // An operator after a plain stage applies to the pipeline so far.
            let piped = Expr { kind: ExprKind::Pipeline(source.into(), stages), span };
            (rest, source) = self.operators(piped, rest, Binding::Or)?;
        }
    }

    pub(super) fn pipelines(self, input: &'a str) -> Parsed<'a, Vec<Expr>> {
        self.listed(input, |input| self.pipeline(input))
    }

    fn stage(self, input: &'a str) -> Parsed<'a, Stage> {
        if input.is_empty() {
            return Err(fail(
                self.expected("a stage after `|`", input).of_kind(ErrorKind::Unfinished),
            ));
        }
        let (rest, name) = self.demand("a stage after `|`", input, |input| self.name(input))?;
        let is = |keyword| name.is(keyword);
        let (rest, arguments) = if is("map") {
            self.listed(rest, |input| self.column(input))?
        } else {
            let (rest, arguments) = match word::KEYWORD_STAGES.into_iter().any(is) {
                true if self.is_at_end(rest) || self.space(rest).starts_with(',') => {
                    (rest, Vec::new())
                }
                true => self.expression(rest).map(|(rest, key)| (rest, vec![key]))?,
                false => self.arguments(&name, rest)?,
            };
            (rest, arguments.into_iter().map(|argument| (None, argument)).collect())
        };
        Ok((rest, Stage { name, arguments, span: self.span(input, rest) }))
    }

    fn column(self, input: &'a str) -> Parsed<'a, (Option<Name>, Expr)> {
        let named = opt(terminated(|input| self.name(input), char(':')));
        let (rest, (label, value)) = (named, |input| self.expression(input)).parse(input)?;
        match (&label, value.literal(), rest.strip_prefix(':')) {
            // What was read as the value turns out to be a label in quotes.
            (None, Some(text), Some(rest)) => {
                let label = Name { text: text.into(), span: value.span };
                self.expression(rest).map(|(rest, value)| (rest, (Some(label), value)))
            }
            _ => Ok((rest, (label, value))),
        }
    }

    /// Everything up to the next `|`, which must be something.
    fn expression(self, input: &'a str) -> Parsed<'a, Expr> {
        self.demand("a value", input, |input| self.operation(input, Binding::Or))
    }

    /// An operand with all the operators after it that bind at least as tightly as `loosest`.
    pub(super) fn operation(self, input: &'a str, loosest: Binding) -> Parsed<'a, Expr> {
        let prefix = alt((
            value((Prefix::Not, Binding::Not), keyword("not")),
            value((Prefix::Ever, Binding::Not), keyword("ever")),
            value((Prefix::Minus, Binding::Sign), char('-')),
        ));
        let (rest, first) = match opt(prefix).parse(input)? {
            (rest, Some((prefix, binding))) => {
                let inner = self.after_operator(input)?;
                let (rest, operand) =
                    inner.demand("a value", rest, |input| inner.operation(input, binding))?;
                if prefix == Prefix::Ever {
                    inner.refuse_loose_ever(&operand, rest)?;
                }
                (
                    rest,
                    Expr {
                        kind: ExprKind::Prefix(prefix, operand.into()),
                        span: self.span(input, rest),
                    },
                )
            }
            _ => self.operand(input)?,
        };
        self.operators(first, rest, loosest)
    }

    fn operators(self, mut left: Expr, mut input: &'a str, loosest: Binding) -> Parsed<'a, Expr> {
        let next = |input| word::operator(self.space(input)).ok();
        while let Some(binding) =
            next(input).map(|(_, operator)| operator.binding()).filter(|&b| b >= loosest)
        {
            // Most have one link, and a script may have a million of them.
            let mut links = Vec::with_capacity(1);
            while let Some((rest, operator)) =
                next(input).filter(|(_, operator)| operator.binding() == binding)
            {
                if !links.is_empty() && matches!(binding, Binding::Comparison | Binding::Range) {
                    let error = Error::new(format!("`{}` cannot be chained", operator.sign()));
                    let hint = match binding {
                        Binding::Range => "for a longer step, write `0..5 | map 2 * $it`",
                        _ => "join two comparisons with `and`, or use brackets",
                    };
                    return Err(fail(error.hint(hint).at(self.span(self.space(input), rest))));
                }
                let (inner, tighter) = (self.after_operator(rest)?, binding.right_side());
                let right;
                (input, right) =
                    inner.demand("a value", rest, |input| inner.operation(input, tighter))?;
                links.push((operator, right));
            }
            let span = left.span.to(self.span(input, input));
            left = Expr { kind: ExprKind::Chain(left.into(), links), span };
        }
        Ok((input, left))
    }

    /// `ever A and B`: is B asked of the same position, or of the last one?
    fn refuse_loose_ever(self, condition: &Expr, input: &'a str) -> Result<(), nom::Err<Stop>> {
        let next = self.space(input);
        let Ok((rest, operator @ (Operator::And | Operator::Or))) = word::operator(next) else {
            return Ok(());
        };
        // Both readings of `ever A and ever B` come to the same.
        if keyword("ever").parse(self.space(rest)).is_ok() {
            return Ok(());
        }
        let (_, other) =
            self.demand("a value", rest, |input| self.operation(input, Binding::Not))?;
        let (a, sign, b) = (self.slice(condition.span), operator.sign(), self.slice(other.span));
        let error = Error::new(format!("this `{sign}` could be inside the `ever` or outside it"));
        let hint = format!("write `ever ({a} {sign} {b})` or `(ever {a}) {sign} {b}`");
        Err(fail(error.hint(hint).at(self.span(next, rest))))
    }

    fn operand(self, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, operand) = match input.chars().next().ok_or(NO)? {
            '$' => self.variable(input),
            '(' => self.group(input),
            '[' => self.list(input),
            '0'..='9' => self.number(input),
            mark if word::quote(mark).is_some() => self.text(input),
            _ => self.call(input),
        }?;
        self.selectors(operand, rest)
    }

    fn number(self, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, digits) = word::number(input)?;
        let span = self.span(input, rest);
        if rest.starts_with(word::is_name_char) {
            return Err(fail(self.expected("a number", input)));
        }
        let number = Number::parse(digits).ok_or(NO)?.map_err(|error| fail(error.at(span)))?;
        Ok((rest, Expr { kind: ExprKind::Number(number), span }))
    }

    pub(super) fn variable(self, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, name) = preceded(char('$'), word::name).parse(input)?;
        Ok((rest, Expr { kind: ExprKind::Variable(name.into()), span: self.span(input, rest) }))
    }

    pub(super) fn group(self, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, inner) = self.bracketed(['(', ')'], input, Grammar::pipeline)?;
        Ok((rest, Expr { span: self.span(input, rest), ..inner }))
    }

    pub(super) fn list(self, input: &'a str) -> Parsed<'a, Expr> {
        let (rest, items) = self.bracketed(['[', ']'], input, Grammar::pipelines)?;
        Ok((rest, Expr { kind: ExprKind::List(items), span: self.span(input, rest) }))
    }

    pub(super) fn call(self, input: &'a str) -> Parsed<'a, Expr> {
        let is_operator = word::operator(input).is_ok();
        let (rest, name) =
            verify(|input| self.name(input), |_: &Name| !is_operator).parse(input)?;
        let takes_nothing = ["true", "false", "none"].into_iter().any(|word| name.is(word));
        let (rest, arguments) =
            if takes_nothing { (rest, Vec::new()) } else { self.arguments(&name, rest)? };
        Ok((rest, Expr { kind: ExprKind::Call(name, arguments), span: self.span(input, rest) }))
    }

    /// Any `.field` and `[index]` that touch the value.
    pub(super) fn selectors(mut self, mut value: Expr, mut input: &'a str) -> Parsed<'a, Expr> {
        loop {
            let start = value.span;
            let (rest, kind) = if input.starts_with('[') {
                let (rest, index) = self.bracketed(['[', ']'], input, Grammar::pipeline)?;
                (rest, ExprKind::Index(value.into(), index.into()))
            } else if let Ok((rest, field)) =
                preceded(char('.'), |input| self.name(input)).parse(input)
            {
                (rest, ExprKind::Field(value.into(), field))
            } else {
                return Ok((input, value));
            };
            self = self.deeper(input)?;
            (input, value) =
                (rest, Expr { kind, span: start.to(Span::of(&rest[..0], self.script)) });
        }
    }
}

impl Binding {
    /// The loosest operator that the operand to the right may hold. `^` groups to the right.
    fn right_side(self) -> Binding {
        match self {
            Binding::Or => Binding::And,
            Binding::And => Binding::Not,
            Binding::Not | Binding::Comparison => Binding::Range,
            Binding::Range => Binding::Sum,
            Binding::Sum => Binding::Product,
            Binding::Product | Binding::Sign | Binding::Power => Binding::Sign,
        }
    }
}
