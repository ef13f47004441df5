//! Operators, by precedence climbing, so that each operand is read once.

use nom::Parser;
use nom::branch::alt;
use nom::character::complete::char;
use nom::combinator::value;
use nom::multi::count;

use super::ast::{Binding, Expr, ExprKind, Name, Operator, Prefix};
use super::combinator::{Rule, expect, keyword, marked, name, nested};
use super::input::{Input, Parsed, failure};
use super::lexicon::Form;
use super::trace::{Expected, Mark};
use super::word;
use crate::base::Error;

/// What must follow an operator, holding no operator looser than `loosest`.
fn right_side<'a>(loosest: Binding) -> impl Rule<'a, Expr> {
    nested(
        Input::after_operator,
        expect("a value", move |input: Input<'a>| input.operation(loosest)),
    )
}

impl<'a> Input<'a> {
    /// Everything up to the next `|`, which must be something.
    pub(super) fn expression(self) -> Parsed<'a, Expr> {
        expect("a value", |input: Self| input.operation(Binding::Or)).parse(self)
    }

    /// An operand with all the operators after it that bind at least as tightly as `loosest`.
    pub(super) fn operation(self, loosest: Binding) -> Parsed<'a, Expr> {
        let word = word::name(self.text).map_or("", |(_, word)| word);
        let (rest, first) = if self.text.starts_with('-') || word.eq_ignore_ascii_case("not") {
            self.prefixed()?
        } else if let Some(leading) = self.test_form(word) {
            let (rest, test) = self.test(leading)?;
            rest.refuse_loose_test(word, &test)?;
            (rest, test)
        } else {
            self.operand()?
        };
        rest.operators(first, loosest)
    }

    fn prefixed(self) -> Parsed<'a, Expr> {
        let (rest, (prefix, binding)) = alt((
            value((Prefix::Not, Binding::Not), keyword("not")),
            value((Prefix::Minus, Binding::Sign), char('-')),
        ))
        .parse(self)?;
        let (rest, operand) = right_side(binding).parse(rest)?;
        Ok((
            rest,
            Expr { kind: ExprKind::Prefix(prefix, operand.into()), span: self.span_to(rest) },
        ))
    }

    /// How many arguments come before the test, if this word is one such as `ever`.
    fn test_form(self, word: &str) -> Option<usize> {
        match word {
            "" => None,
            _ if let Form::Test { leading, .. } = self.script.lexicon.form(word) => {
                (!self.is_function(word)).then_some(leading)
            }
            _ => None,
        }
    }

    /// `ever TEST`, `stays 10 TEST`, and a run of them such as `ever either TEST`.
    fn test(self, leading: usize) -> Parsed<'a, Expr> {
        let (rest, name): (_, Name) = marked(Mark::Call, name).parse(self)?;
        if leading > 0 && rest.text.starts_with('(') {
            return self.call();
        }
        let (rest, mut arguments) =
            count(expect("an argument", Self::argument), leading).parse(rest)?;
        let next = rest.skip_space();
        let (rest, test) = match word::name(next.text).ok().and_then(|(_, w)| self.test_form(w)) {
            Some(leading) => nested(Self::after_operator, |i: Self| i.test(leading)).parse(next)?,
            None => right_side(Binding::Not).parse(rest)?,
        };
        arguments.push(test);
        Ok(rest.called(name, arguments))
    }

    /// `ever A and B`: is B asked of the same position, or of the last one?
    fn refuse_loose_test(self, word: &str, call: &Expr) -> Parsed<'a, ()> {
        let Some((rest, operator @ (Operator::And | Operator::Or))) = self.operator() else {
            return Ok((self, ()));
        };
        // Both readings of `ever A and ever B` come to the same.
        let is_of_game =
            |name| matches!(self.script.lexicon.form(name), Form::Test { is_of_game: true, .. });
        if is_of_game(word)
            && word::name(rest.skip_space().text).is_ok_and(|(_, next)| is_of_game(next))
        {
            return Ok((self, ()));
        }
        let (_, other) = right_side(Binding::Not).parse(rest)?;
        let mut test = call;
        while let ExprKind::Call(name, arguments) = &test.kind
            && name.span.range().start == test.span.range().start
            && let Some((_, inner)) = self.test_form(&name.text).zip(arguments.last())
        {
            test = inner;
        }
        let head = &self.script.text[call.span.range().start..test.span.range().start];
        let (a, sign, b) = (self.slice(test.span), operator.sign(), self.slice(other.span));
        let head = head.trim_end();
        let error = Error::new(format!("this `{sign}` could be inside the `{word}` or outside it"))
            .hint(format!("write `{head} ({a} {sign} {b})` or `({head} {a}) {sign} {b}`"));
        Err(failure(error.at(self.skip_space().span_to(rest))))
    }

    /// The operator after any space, and what follows it.
    pub(super) fn operator(self) -> Option<(Self, Operator)> {
        let next = self.skip_space();
        next.expecting(|| Expected::Operator);
        word::operator(next.text).ok().map(|(rest, operator)| (self.at(rest), operator))
    }

    /// Carries on from `left`, which has been read up to here.
    pub(super) fn operators(mut self, mut left: Expr, loosest: Binding) -> Parsed<'a, Expr> {
        let mut next = self.operator();
        while let Some(binding) = next.map(|(_, sign)| sign.binding()).filter(|&b| b >= loosest) {
            // Most have one link, and a script may have a million of them.
            let mut links = Vec::with_capacity(1);
            while let Some((rest, operator)) = next.filter(|(_, sign)| sign.binding() == binding) {
                let span = self.skip_space().span_to(rest);
                if operator.sign().starts_with(char::is_alphabetic) {
                    self.mark(span, Mark::Keyword);
                }
                if !links.is_empty() && matches!(binding, Binding::Comparison | Binding::Range) {
                    return Err(failure(unchainable(operator).at(span)));
                }
                let right;
                (self, right) = right_side(binding.tighter()).parse(rest)?;
                links.push((operator, right));
                next = self.operator();
            }
            let span = left.span.to(self.span_to(self));
            left = Expr { kind: ExprKind::Chain(left.into(), links), span };
        }
        Ok((self, left))
    }
}

fn unchainable(operator: Operator) -> Error {
    Error::new(format!("`{}` cannot be chained", operator.sign())).hint(match operator {
        Operator::Range => "for a longer step, write `0..5 | map 2 * $it`",
        _ => "join two comparisons with `and`, or use brackets",
    })
}

impl Binding {
    /// The loosest operator that the operand to the right may hold. `^` groups to the right.
    fn tighter(self) -> Binding {
        match self {
            Binding::Or => Binding::And,
            Binding::And => Binding::Not,
            Binding::Not | Binding::Comparison => Binding::Coalesce,
            Binding::Coalesce => Binding::Range,
            Binding::Range => Binding::Sum,
            Binding::Sum => Binding::Product,
            Binding::Product | Binding::Sign | Binding::Power => Binding::Sign,
        }
    }
}
