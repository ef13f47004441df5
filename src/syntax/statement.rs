//! Statements. The first token decides which kind one is, with no going back.

use nom::Parser;
use nom::character::complete::char;
use nom::combinator::{not, opt};
use nom::sequence::{preceded, terminated};

use super::ast::{Block, Expr, ExprKind, Name, Quiz, Solution, Statement, StatementKind};
use super::grammar::{Grammar, Parsed, Stop, fail};
use super::word::{self, keyword};
use crate::base::{Error, ErrorKind, Span};
use crate::notation::movetext::{self, Dialect, Reader};

/// The statements of a script. What cannot be read is among them as [`StatementKind::Faulty`].
pub fn parse(script: &str) -> Block {
    Grammar { script, depth: 0, is_bracketed: false }.statements(script).1
}

impl<'a> Grammar<'a> {
    /// Up to the end of the script, or the `}` of this block.
    fn statements(self, mut input: &'a str) -> (&'a str, Block) {
        let mut block = Block::new();
        loop {
            input = self.blank(input);
            if let Some(rest) = input.strip_prefix(';') {
                input = rest;
                continue;
            }
            if input.is_empty() || self.depth > 0 && input.starts_with('}') {
                return (input, block);
            }
            let statement = terminated(|input| self.statement(input), |input| self.end(input));
            let (rest, kind) = self
                .demand("a statement", input, statement)
                .unwrap_or_else(|stop| self.recover(input, stop));
            block.push(Statement { kind, span: self.span(input, rest) });
            input = rest;
        }
    }

    fn end(self, input: &'a str) -> Parsed<'a, ()> {
        match self.space(input) {
            "" => Ok((input, ())),
            next if next.starts_with(['\n', '\r', ';', '}']) => Ok((input, ())),
            next => Err(fail(self.expected("the end of the statement", next))),
        }
    }

    /// Passes over a faulty statement: to the end of the line of its fault, and of any open block.
    fn recover(self, input: &'a str, stop: nom::Err<Stop>) -> (&'a str, StatementKind) {
        let mut error = match stop {
            nom::Err::Failure(Stop(Some(error))) => error,
            _ => self.expected("a statement", input),
        };
        let fault =
            error.span().map_or(0, |span| span.range().start.saturating_sub(self.offset(input)));
        let mut open = 0;
        let ends = |&(at, c): &(usize, char)| {
            open += i32::from(c == '{') - i32::from(c == '}');
            at >= fault.max(1) && (open < 0 && self.depth > 0 || open <= 0 && word::is_line_end(c))
        };
        let is_unfinished = error.kind() == ErrorKind::Unfinished;
        let end = input
            .char_indices()
            .find(ends)
            .filter(|_| !is_unfinished)
            .map_or(input.len(), |(at, _)| at);
        if let Ok((words, _)) = keyword("say").or(keyword("title")).parse(&input[..end])
            && !words.contains(|c| c == '$' || word::quote(c).is_some_and(|quote| quote.1))
        {
            error = error.hint(format!("put text in quotes: \"{}\"", words.trim()));
        }
        (&input[end..], StatementKind::Faulty(error))
    }

    fn statement(self, input: &'a str) -> Parsed<'a, StatementKind> {
        let call = |name: &str, length, (rest, arguments)| {
            let name = Name { text: name.into(), span: self.span(input, &input[length..]) };
            (
                rest,
                StatementKind::Expr(Expr {
                    kind: ExprKind::Call(name, arguments),
                    span: self.span(input, rest),
                }),
            )
        };
        if let Ok((rest, fen)) = self.fen(input) {
            return Ok(call("setup", 0, (rest, vec![fen])));
        }
        if movetext::starts(input.as_bytes()) {
            return self.movetext(input).map(|(rest, _)| (rest, StatementKind::Movetext));
        }
        if let Some(rest) = input.strip_prefix('?') {
            let name = Name { text: "help".into(), span: self.span(input, rest) };
            return Ok(call("help", 1, self.arguments(&name, rest)?));
        }
        let target = preceded(char('$'), |input| self.name(input));
        if let Ok((rest, name)) = terminated(target, |input| self.equals(input)).parse(input) {
            return self
                .pipeline(rest)
                .map(|(rest, value)| (rest, StatementKind::Assign(name, value)));
        }
        let (rest, first) = word::name(input).unwrap_or((input, ""));
        match first.to_ascii_lowercase().as_str() {
            "let" => self.declaration(rest),
            "if" => self.choice(rest),
            "while" => self
                .guarded(rest)
                .map(|(rest, (test, body))| (rest, StatementKind::While(test, body))),
            "for" => self.walk(rest),
            "def" => self.definition(rest),
            "aside" => self.block(rest).map(|(rest, body)| (rest, StatementKind::Aside(body))),
            "break" => Ok((rest, StatementKind::Break)),
            "continue" => Ok((rest, StatementKind::Continue)),
            "return" if self.is_at_end(rest) => Ok((rest, StatementKind::Return(None))),
            "return" => {
                self.pipeline(rest).map(|(rest, value)| (rest, StatementKind::Return(Some(value))))
            }
            "assert" => self.assertion(rest),
            "quiz" => self.quiz(rest),
            "else" => {
                Err(fail(Error::new("this `else` follows no `if`").at(self.span(input, rest))))
            }
            // `print(a, b)` is read below, as a call.
            "print" | "say" | "title" => match self.pipelines(rest) {
                Err(_) if rest.starts_with('(') => {
                    self.call(input).map(|(rest, call)| (rest, StatementKind::Expr(call)))
                }
                arguments => Ok(call(first, first.len(), arguments?)),
            },
            _ => {
                let (rest, value) = self.operation_or_pipeline(input)?;
                Ok((rest, StatementKind::Expr(value)))
            }
        }
    }

    fn operation_or_pipeline(self, input: &'a str) -> Parsed<'a, Expr> {
        if input.starts_with([')', ']', '}']) {
            let error = Error::new(format!("this `{}` closes nothing", &input[..1]));
            return Err(fail(error.at(self.span(input, &input[1..]))));
        }
        self.pipeline(input)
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

    fn declaration(self, input: &'a str) -> Parsed<'a, StatementKind> {
        let (rest, name) = self.new_name(input)?;
        let (rest, _) = self.demand("`=`", rest, |input| self.equals(input))?;
        self.pipeline(rest).map(|(rest, value)| (rest, StatementKind::Let(name, value)))
    }

    fn block(self, input: &'a str) -> Parsed<'a, Block> {
        let opening = Some(self.blank(input)).filter(|next| next.starts_with('{')).unwrap_or(input);
        let (inside, _) = self.demand("`{`", opening, char('{'))?;
        let (rest, block) = self.deeper(opening)?.statements(inside);
        match (rest.strip_prefix('}'), block.last().map(|last| &last.kind)) {
            (Some(rest), _) => Ok((rest, block)),
            // Whatever is open inside the block is the likelier slip.
            (None, Some(StatementKind::Faulty(error))) if error.kind() == ErrorKind::Unfinished => {
                Err(fail(error.clone()))
            }
            (None, _) => Err(self.unclosed(opening.trim_start())),
        }
    }

    /// A pipeline, and the block that depends on it.
    fn guarded(self, input: &'a str) -> Parsed<'a, (Expr, Block)> {
        (|input| self.pipeline(input), |input| self.block(input)).parse(input)
    }

    fn choice(self, mut input: &'a str) -> Parsed<'a, StatementKind> {
        let mut arms = Vec::new();
        loop {
            let (rest, arm) = self.guarded(input)?;
            arms.push(arm);
            let Ok((rest, _)) = keyword("else").parse(self.blank(rest)) else {
                return Ok((rest, StatementKind::If(arms, Block::new())));
            };
            match keyword("if").parse(self.space(rest)) {
                Ok((rest, _)) => input = rest,
                Err(_) => {
                    return self
                        .block(rest)
                        .map(|(rest, last)| (rest, StatementKind::If(arms, last)));
                }
            }
        }
    }

    fn walk(self, input: &'a str) -> Parsed<'a, StatementKind> {
        let (rest, name) = self.new_name(input)?;
        let (rest, _) = self.demand("`in`", rest, keyword("in"))?;
        self.guarded(rest)
            .map(|(rest, (items, body))| (rest, StatementKind::For(name, items, body)))
    }

    fn definition(self, input: &'a str) -> Parsed<'a, StatementKind> {
        let (rest, name) = self.demand("a name", input, |input| self.name(input))?;
        let names = |inner: Grammar<'a>, input| inner.listed(input, |input| inner.new_name(input));
        let (rest, parameters) =
            opt(|input| self.bracketed(['(', ')'], input, names)).parse(self.space(rest))?;
        let (rest, body) = self.block(rest)?;
        Ok((rest, StatementKind::Def(name, parameters.unwrap_or_default(), body)))
    }

    fn assertion(self, input: &'a str) -> Parsed<'a, StatementKind> {
        let (rest, claim) = self.pipeline(input)?;
        let (rest, message) =
            opt(preceded(char(','), |input| self.pipeline(input))).parse(self.space(rest))?;
        Ok((rest, StatementKind::Assert(claim, message.map(Box::new))))
    }

    fn quiz(self, input: &'a str) -> Parsed<'a, StatementKind> {
        let text =
            |input| self.demand("text in quotes", input, |input| self.quoted_or_computed(input));
        let (rest, question) = text(input)?;
        let (rest, hint) = opt(preceded(keyword("hint"), text)).parse(self.space(rest))?;
        let next = self.space(rest);
        let (rest, solution) =
            if !movetext::starts(next.as_bytes()) && next.starts_with(['(', '[', '$']) {
                self.argument(next).map(|(rest, moves)| (rest, Solution::Moves(moves)))?
            } else if self.is_at_end(next) && !next.starts_with('{') {
                return Err(fail(self.expected("the moves of the solution", next)));
            } else {
                self.movetext(next).map(|(rest, span)| (rest, Solution::Movetext(span)))?
            };
        Ok((rest, StatementKind::Quiz(Box::new(Quiz { question, hint, solution }))))
    }

    fn quoted_or_computed(self, input: &'a str) -> Parsed<'a, Expr> {
        nom::combinator::verify(
            |input| self.argument(input),
            |text: &Expr| !matches!(text.kind, ExprKind::Word(_)),
        )
        .parse(input)
    }
}
