//! One statement. Its first token decides which kind it is, with no going back.

use nom::Parser;
use nom::character::complete::char;
use nom::combinator::{not, opt, verify};
use nom::sequence::{preceded, terminated};

use super::ast::{Block, Definition, Expr, ExprKind, Name, Quiz, Solution, StatementKind as Kind};
use super::grammar::{Grammar, Parsed, fail};
use super::word::{self, keyword};
use crate::base::{Error, Span};
use crate::notation::movetext::{self, Dialect, Reader};

impl<'a> Grammar<'a> {
    pub(super) fn statement(self, input: &'a str) -> Parsed<'a, Kind> {
        if let Ok((rest, fen)) = self.fen(input) {
            return Ok(self.command(self.implied("setup", input, input), vec![fen], rest));
        }
        if movetext::starts(input.as_bytes()) {
            return self.movetext(input).map(|(rest, _)| (rest, Kind::Movetext));
        }
        let target = preceded(char('$'), |input| self.name(input));
        if let Ok((rest, name)) = terminated(target, |input| self.equals(input)).parse(input) {
            return self.pipeline(rest).map(|(rest, value)| (rest, Kind::Assign(name, value)));
        }
        let (rest, first) = word::name(input).unwrap_or_else(|_| word::first_char(input));
        let refuse = |cause: &str| Err(fail(Error::new(cause).at(self.span(input, rest))));
        match first.to_ascii_lowercase().as_str() {
            "let" => self.declaration(rest),
            "if" => self.choice(rest),
            "while" => self.repetition(rest),
            "for" => self.walk(rest),
            "def" => self.definition(rest),
            "aside" => self.block(rest).map(|(rest, body)| (rest, Kind::Aside(body))),
            "break" => Ok((rest, Kind::Break)),
            "continue" => Ok((rest, Kind::Continue)),
            "return" if self.is_at_end(rest) => Ok((rest, Kind::Return(None))),
            "return" => self.pipeline(rest).map(|(rest, value)| (rest, Kind::Return(Some(value)))),
            "assert" => self.assertion(rest),
            "quiz" => self.quiz(rest),
            "print" | "say" | "title" => self.speech(self.implied(first, input, rest), rest),
            "?" => self.help(self.implied("help", input, rest), rest),
            "else" => refuse("this `else` follows no `if`"),
            ")" | "]" | "}" => refuse(&format!("this `{first}` closes nothing")),
            _ => self.pipeline(input).map(|(rest, value)| (rest, Kind::Expr(value))),
        }
    }

    /// The command that the text from `input` to `rest` stands for.
    fn implied(self, command: &str, input: &str, rest: &str) -> Name {
        Name { text: command.into(), span: self.span(input, rest) }
    }

    /// A call that has been read up to `rest`.
    fn command(self, name: Name, arguments: Vec<Expr>, rest: &'a str) -> (&'a str, Kind) {
        let span = name.span.to(self.span(rest, rest));
        (rest, Kind::Expr(Expr { kind: ExprKind::Call(name, arguments), span }))
    }

    fn help(self, name: Name, input: &'a str) -> Parsed<'a, Kind> {
        let (rest, topic) = self.arguments(&name, input)?;
        Ok(self.command(name, topic, rest))
    }

    /// `print (1 + 2) * 3` and `print(1, 2)`: whole pipelines, or failing that a call in brackets.
    fn speech(self, name: Name, input: &'a str) -> Parsed<'a, Kind> {
        let (rest, values) = match self.pipelines(input) {
            Err(_) if input.starts_with('(') => self.arguments(&name, input),
            values => values,
        }?;
        Ok(self.command(name, values, rest))
    }

    fn movetext(self, input: &'a str) -> Parsed<'a, Span> {
        let mut reader = Reader::new(self.script.as_bytes(), self.offset(input), 0, Dialect::Typed);
        let mut end = reader.offset();
        while reader.next_token().map_err(fail)?.is_some() {
            end = reader.offset();
        }
        Ok((&self.script[reader.offset()..], Span::new(self.offset(input), end)))
    }

    fn equals(self, input: &'a str) -> Parsed<'a, char> {
        terminated(char('='), not(char('='))).parse(self.space(input))
    }

    /// The name that a variable is given. A `$` before it does no harm.
    fn new_name(self, input: &'a str) -> Parsed<'a, Name> {
        self.demand("a name", input, preceded(opt(char('$')), |input| self.name(input)))
    }

    fn declaration(self, input: &'a str) -> Parsed<'a, Kind> {
        let (rest, name) = self.new_name(input)?;
        let (rest, _) = self.demand("`=`", rest, |input| self.equals(input))?;
        let (rest, value) = self.pipeline(rest)?;
        Ok((rest, Kind::Let(name, value)))
    }

    /// A pipeline, and the block that depends on it.
    fn guarded(self, input: &'a str) -> Parsed<'a, (Expr, Block)> {
        (|input| self.pipeline(input), |input| self.block(input)).parse(input)
    }

    fn choice(self, mut input: &'a str) -> Parsed<'a, Kind> {
        let mut arms = Vec::new();
        loop {
            let (rest, arm) = self.guarded(input)?;
            arms.push(arm);
            let Ok((rest, _)) = keyword("else").parse(self.blank(rest)) else {
                return Ok((rest, Kind::If(arms, Block::new())));
            };
            let Ok((rest, _)) = keyword("if").parse(self.space(rest)) else {
                return self.block(rest).map(|(rest, last)| (rest, Kind::If(arms, last)));
            };
            input = rest;
        }
    }

    fn repetition(self, input: &'a str) -> Parsed<'a, Kind> {
        let (rest, (test, body)) = self.guarded(input)?;
        Ok((rest, Kind::While(test, body)))
    }

    fn walk(self, input: &'a str) -> Parsed<'a, Kind> {
        let (rest, name) = self.new_name(input)?;
        let (rest, _) = self.demand("`in`", rest, keyword("in"))?;
        let (rest, (items, body)) = self.guarded(rest)?;
        Ok((rest, Kind::For(name, items, body)))
    }

    fn definition(self, input: &'a str) -> Parsed<'a, Kind> {
        let (rest, name) = self.demand("a name", input, |input| self.name(input))?;
        let names = |inner: Grammar<'a>, input| inner.listed(input, |input| inner.new_name(input));
        let (rest, parameters) =
            opt(|input| self.bracketed(['(', ')'], input, names)).parse(self.space(rest))?;
        let (rest, body) = self.block(rest)?;
        let parameters = parameters.unwrap_or_default();
        Ok((rest, Kind::Def(Definition { name, parameters, body }.into())))
    }

    fn assertion(self, input: &'a str) -> Parsed<'a, Kind> {
        let (rest, claim) = self.pipeline(input)?;
        let (rest, message) =
            opt(preceded(char(','), |input| self.pipeline(input))).parse(self.space(rest))?;
        Ok((rest, Kind::Assert(claim, message.map(Box::new))))
    }

    fn quiz(self, input: &'a str) -> Parsed<'a, Kind> {
        let (rest, question) = self.quiz_text(input)?;
        let (rest, hint) = opt(preceded(keyword("hint"), |input| self.quiz_text(input)))
            .parse(self.space(rest))?;
        let (rest, solution) = self.solution(self.space(rest))?;
        Ok((rest, Kind::Quiz(Quiz { question, hint, solution }.into())))
    }

    /// Any argument but a bare word, which might be the first move of the solution.
    fn quiz_text(self, input: &'a str) -> Parsed<'a, Expr> {
        let is_no_word = |text: &Expr| !matches!(text.kind, ExprKind::Word(_));
        self.demand("text in quotes", input, verify(|input| self.argument(input), is_no_word))
    }

    fn solution(self, input: &'a str) -> Parsed<'a, Solution<Expr>> {
        if !movetext::starts(input.as_bytes()) && input.starts_with(['(', '[', '$']) {
            self.argument(input).map(|(rest, moves)| (rest, Solution::Moves(moves)))
        } else if self.is_at_end(input) && !input.starts_with('{') {
            Err(fail(self.expected("the moves of the solution", input)))
        } else {
            self.movetext(input).map(|(rest, span)| (rest, Solution::Movetext(span)))
        }
    }
}
