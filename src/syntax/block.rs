//! Runs of statements, and how the reading goes on after one that is faulty.

use nom::character::complete::char;
use nom::sequence::terminated;

use super::ast::{Block, Statement, StatementKind};
use super::grammar::{Grammar, Parsed, Stop, fail};
use super::{slip, word};
use crate::base::{ErrorKind, interrupt};

/// The statements of a script. What cannot be read is among them as [`StatementKind::Faulty`].
pub fn parse(script: &str) -> Block {
    Grammar::new(script).statements(script).1
}

impl<'a> Grammar<'a> {
    /// Statements in braces, which may open on the next line.
    pub(super) fn block(self, input: &'a str) -> Parsed<'a, Block> {
        let opening = Some(self.blank(input)).filter(|next| next.starts_with('{')).unwrap_or(input);
        let (inside, _) = self.demand("`{`", opening, char('{'))?;
        let (rest, block) = self.deeper(opening)?.statements(inside);
        match (rest.strip_prefix('}'), block.last().map(|last| &last.kind)) {
            (Some(rest), _) => Ok((rest, block)),
            // Whatever is open inside the block is the likelier slip.
            (None, Some(StatementKind::Faulty(error))) if error.kind() == ErrorKind::Unfinished => {
                Err(fail(error.clone()))
            }
            (None, _) => Err(self.unclosed(opening)),
        }
    }

    /// Up to the end of the script, or the `}` of this block.
    fn statements(self, mut input: &'a str) -> (&'a str, Block) {
        let mut block = Block::new();
        loop {
            // Ctrl-C ends the text here, and the check then reports it.
            input = interrupt::check().map_or("", |()| self.blank(input));
            if let Some(rest) = input.strip_prefix(';') {
                input = rest;
                continue;
            }
            if input.is_empty() || self.depth > 0 && input.starts_with('}') {
                return (input, block);
            }
            let whole = terminated(|rest| self.statement(rest), |rest| self.end(input, rest));
            let (rest, kind) = self
                .demand("a statement", input, whole)
                .unwrap_or_else(|stop| self.recover(input, stop));
            block.push(Statement { kind, span: self.span(input, rest) });
            input = rest;
        }
    }

    /// The end of the statement that began at `start`.
    fn end(self, start: &'a str, input: &'a str) -> Parsed<'a, ()> {
        let next = self.space(input);
        if next.is_empty() || next.starts_with(['\n', '\r', ';', '}']) {
            return Ok((input, ()));
        }
        let hint = slip::of_statement(self.slice(self.span(start, input)), next);
        Err(fail(self.expected("the end of the statement", next).maybe_hint(hint)))
    }

    fn recover(self, input: &'a str, stop: nom::Err<Stop>) -> (&'a str, StatementKind) {
        let error = match stop {
            nom::Err::Failure(Stop(Some(error))) => error,
            _ => self.expected("a statement", input),
        };
        let fault = error.span().map_or(0, |span| span.range().start);
        let rest = match error.kind() {
            ErrorKind::Unfinished => "",
            _ => self.past_faulty(input, fault.saturating_sub(self.offset(input)).max(1)),
        };
        (rest, StatementKind::Faulty(error))
    }

    /// What follows a statement that has a fault this far into it. The statement takes in the
    /// rest of that line, the blocks that it opens, and the lines that carry it on.
    fn past_faulty(self, input: &'a str, fault: usize) -> &'a str {
        let (mut braces, mut last, mut resumed) = (0, ' ', 0);
        for (at, sign) in word::signs(input).filter(|&(_, sign)| sign != ' ') {
            braces += i32::from(sign == '{') - i32::from(sign == '}');
            let ends_line = word::is_line_end(sign);
            if at >= fault && braces < 0 && self.depth > 0 {
                return &input[at..];
            }
            if at >= fault.max(resumed) && braces <= 0 && ends_line {
                let next = self.blank(&input[at..]);
                let runs_on = ",|([".contains(last) || next.starts_with(['|', ')', ']']);
                if !runs_on && !next.starts_with("else") {
                    return &input[at..];
                }
                resumed = input.len() - next.len();
            }
            last = if ends_line { last } else { sign };
        }
        ""
    }
}
