//! Runs of statements, and how the reading goes on after one that is faulty.

use std::cell::RefCell;

use nom::Parser;
use nom::character::complete::{char, space1};
use nom::sequence::preceded;

use super::ast::{Block, Statement, StatementKind};
use super::combinator::expect;
use super::input::{Enclosure, Input, Parsed, Script, SyntaxError, failure};
use super::lexicon::{Form, Lexicon};
use super::trace::{Expected, Trace};
use super::{hints, word};
use crate::base::{ErrorKind, Span, interrupt, text};
use crate::notation::movetext;

/// The statements of a script. What cannot be read is among them as [`StatementKind::Faulty`].
pub fn parse(script: &str, lexicon: &dyn Lexicon) -> Block {
    read(script, lexicon, false).0
}

/// The same, with all that an editor wants to know of the text.
pub fn parse_traced(script: &str, lexicon: &dyn Lexicon) -> (Block, Trace) {
    let (block, mut trace) = read(script, lexicon, true);
    // A rule may look ahead at what another then reads, and the later one knows better.
    trace.marks.retain(|(span, _)| !span.range().is_empty());
    trace.marks.reverse();
    trace.marks.sort_by_key(|(span, _)| span.range().start);
    trace.marks.dedup_by(|(next, _), (kept, _)| next.range().start < kept.range().end);
    (block, trace)
}

fn read(text: &str, lexicon: &dyn Lexicon, is_traced: bool) -> (Block, Trace) {
    let attempt = |redefined: &[&str]| {
        let script = Script { text, lexicon, redefined, trace: is_traced.then(RefCell::default) };
        let (_, block) = Input::new(&script).statements();
        (block, script.trace.unwrap_or_default().into_inner())
    };
    // A function may be called before it stands, so its name must be known before the parse.
    let starts = memchr::memchr2_iter(b'd', b'D', text.as_bytes());
    let supposed = redefinitions(starts.map(|start| &text[start..]), lexicon);
    let (block, trace) = attempt(&supposed);
    if supposed.is_empty() {
        return (block, trace);
    }
    // What looked like a `def` may have been in a comment or in quotes.
    let real = redefinitions(block.iter().map(|statement| &text[statement.span.range()]), lexicon);
    if real == supposed { (block, trace) } else { attempt(&real) }
}

/// The names with a form of their own that any of these texts starts by defining.
fn redefinitions<'a>(texts: impl Iterator<Item = &'a str>, lexicon: &dyn Lexicon) -> Vec<&'a str> {
    let mut names = Vec::new();
    for text in texts.filter(|text| text.get(..3).is_some_and(|w| w.eq_ignore_ascii_case("def"))) {
        if let Ok((_, name)) = preceded(space1, word::name).parse(&text[3..])
            && (word::is_among(name, &word::SOFT_KEYWORDS)
                || movetext::starts_in_any_letters(name.as_bytes())
                || [lexicon.form(name), lexicon.stage_form(name)] != [Form::Arguments; 2])
            && !word::is_among(name, &names)
        {
            names.push(name);
        }
    }
    names
}

/// The comment lines that end the `gap` before a statement, with no empty line after them.
fn doc_comment(gap: &str, starts_script: bool) -> String {
    let above = gap.trim_end_matches(|c| !word::is_line_end(c));
    // The gap's first line is the end of the line that the statement before it is on.
    let lines = Vec::from_iter(text::lines(above).skip(usize::from(!starts_script)));
    let comments = lines.iter().rev().map_while(|line| {
        let comment = line.trim_matches(word::is_space).strip_prefix('#')?;
        (!comment.starts_with('!')).then(|| comment.strip_prefix(' ').unwrap_or(comment))
    });
    let mut comments = Vec::from_iter(comments);
    comments.reverse();
    comments.join("\n")
}

impl<'a> Input<'a> {
    /// Statements in braces, which may open on the next line.
    pub(super) fn block(self) -> Parsed<'a, Block> {
        let opening = Some(self.skip_lines()).filter(|next| next.text.starts_with('{'));
        let opening = opening.unwrap_or(self);
        let (inside, _) = expect("`{`", char('{')).parse(opening)?;
        let (rest, block) =
            opening.deeper()?.inside(Enclosure::Statement).at(inside.text).statements();
        opening.scoped(match (rest.text.strip_prefix('}'), block.last().map(|last| &last.kind)) {
            (Some(rest), _) => Ok((self.at(rest), block)),
            // Whatever is open inside the block is the likelier slip.
            (None, Some(StatementKind::Faulty(error))) if error.kind() == ErrorKind::Unfinished => {
                Err(failure(error.clone()))
            }
            (None, _) => Err(opening.unclosed()),
        })
    }

    /// Notes as a scope what has been `parsed` from here. An unfinished one has no end.
    pub(super) fn scoped<T>(self, parsed: Parsed<'a, T>) -> Parsed<'a, T> {
        self.record(|trace| {
            let end = match &parsed {
                Ok((rest, _)) => rest.offset(),
                Err(nom::Err::Failure(SyntaxError::Explained(error)))
                    if error.kind() != ErrorKind::Unfinished =>
                {
                    error.span().map_or(self.offset(), |span| span.range().end)
                }
                Err(_) => self.script.text.len() + 1,
            };
            trace.scopes.push(Span::new(self.offset(), end));
        });
        parsed
    }

    /// Up to the end of the script, or the `}` of this block.
    fn statements(mut self) -> (Self, Block) {
        let mut block = Block::new();
        loop {
            let gap = self;
            self = self.skip_lines();
            while let Some(rest) = self.text.strip_prefix(';') {
                self = self.at(rest).skip_lines();
            }
            // Ctrl-C ends the text here, and the check then reports it.
            if interrupt::check().is_err() {
                self = self.end_of_script();
            }
            if self.text.is_empty() || !self.is_top_level() && self.text.starts_with('}') {
                let is_apart = || self.slice(gap.span_to(self)).contains(['\n', '\r', ';']);
                if self.text.is_empty() && (block.is_empty() || is_apart()) {
                    self.expecting(|| Expected::Statement);
                }
                return (self, block);
            }
            let (rest, mut kind) = self.whole_statement().unwrap_or_else(|stop| self.recover(stop));
            if let StatementKind::Def(function) = &mut kind {
                function.doc = doc_comment(self.slice(gap.span_to(self)), gap.offset() == 0);
            }
            block.push(Statement { kind, span: self.span_to(rest) });
            self = rest;
        }
    }

    fn end_of_script(self) -> Self {
        self.at(&self.text[self.text.len()..])
    }

    fn whole_statement(self) -> Parsed<'a, StatementKind> {
        let (rest, kind) = self.statement()?;
        let next = rest.skip_space();
        if next.text.is_empty() || next.text.starts_with(['\n', '\r', ';', '}']) {
            return Ok((rest, kind));
        }
        let hint =
            hints::of_statement(self.slice(self.span_to(rest)), next.text, self.script.lexicon);
        Err(failure(next.expected("the end of the statement").maybe_hint(hint)))
    }

    fn recover(self, stop: nom::Err<SyntaxError>) -> (Self, StatementKind) {
        let error = match stop {
            nom::Err::Failure(SyntaxError::Explained(error)) => error,
            _ => self.expected("a statement"),
        };
        let fault = error.span().map_or(0, |span| span.range().start);
        let rest = match error.kind() {
            ErrorKind::Unfinished => self.end_of_script(),
            _ => self.past_faulty(fault.saturating_sub(self.offset()).max(1)),
        };
        (rest, StatementKind::Faulty(error))
    }

    /// What follows a statement that has a fault this far into it. The statement takes in the
    /// rest of that line, the blocks that it opens, and the lines that carry it on.
    fn past_faulty(self, fault: usize) -> Self {
        let (mut braces, mut last, mut resumed) = (0, ' ', 0);
        for (at, sign) in word::signs(self.text).filter(|&(_, sign)| sign != ' ') {
            braces += i32::from(sign == '{') - i32::from(sign == '}');
            let (rest, ends_line) = (self.at(&self.text[at..]), word::is_line_end(sign));
            if at >= fault && braces < 0 && !self.is_top_level() {
                return rest;
            }
            if at >= fault.max(resumed) && braces <= 0 && ends_line {
                let next = rest.skip_lines().text;
                let runs_on = ",|([".contains(last) || next.starts_with(['|', ')', ']']);
                if !runs_on && !next.starts_with("else") && !next.starts_with("catch") {
                    return rest;
                }
                resumed = self.text.len() - next.len();
            }
            last = if ends_line { last } else { sign };
        }
        self.end_of_script()
    }
}
