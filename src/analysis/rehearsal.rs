//! Follows the position through a script, for as long as the text alone decides it.
//!
//! Moves, and edits whose arguments are all written out, are made on a copy of the game. Nothing
//! else is run: after anything else that may change the game, the position is unknown.

use rustc_hash::FxHashSet;

use super::document::Analysis;
use crate::base::{Error, Result, Source, Span};
use crate::check::LetterChanges;
use crate::chess::Position;
use crate::commands;
use crate::draw::Look;
use crate::eval::Interpreter;
use crate::event::{Event, Frontend};
use crate::game::Rules;
use crate::notation::Token;
use crate::notation::movetext::{Dialect, Reader};
use crate::runtime::{Body, Command, Kind, Past, Session};
use crate::syntax::ast::{Expr, ExprKind, Solution, Statement, StatementKind};
use crate::syntax::trace::Mark;

pub(super) struct Silence;

impl Frontend for Silence {
    fn emit(&mut self, _: Event, _: Look) -> Result<()> {
        Ok(())
    }

    fn read_line(&mut self, _: &str) -> Result<Option<String>> {
        Ok(None)
    }
}

struct Rehearsal<'a> {
    analysis: &'a Analysis<'a>,
    /// Where the game stands, if that is known.
    known: Option<Interpreter>,
    /// Whether all that `undo` could return to is known as well.
    has_past: bool,
    /// The functions that surely leave the game alone, in lower case.
    harmless: FxHashSet<String>,
    letters: LetterChanges,
    faults: Vec<Error>,
}

impl Analysis<'_> {
    /// The faults that the check finds, and the moves that are sure to be refused.
    /// Those of a loaded script have their places in that script.
    pub fn faults(&self) -> Vec<Error> {
        let mut faults = self.context.check(self.source.with_text(self.text()));
        let own = faults.iter().filter_map(|fault| self.span_of(fault));
        let found = FxHashSet::from_iter(own.map(|span| span.range().start));
        let is_new =
            |fault: &Error| fault.span().is_some_and(|s| !found.contains(&s.range().start));
        let refusals = Rehearsal::of(self, &self.statements).faults.into_iter().filter(is_new);
        faults.extend(refusals.map(|fault| fault.within(&self.source)));
        faults.sort_by_cached_key(|fault| self.span_of(fault).map(|span| span.range().start));
        faults
    }

    /// The position in which a move would be made that was typed at the end of the text.
    pub(super) fn final_position(&self) -> Option<Position> {
        let is_open = |last: &Statement| {
            matches!(last.kind, StatementKind::Faulty(_))
                || !self.text()[last.span.range().end..].contains(['\n', '\r', ';'])
        };
        let (last, earlier) = match self.statements.split_last() {
            Some((last, earlier)) if is_open(last) => (Some(last), earlier),
            _ => (None, &self.statements[..]),
        };
        let known = Rehearsal::of(self, earlier).known?;
        let position = *known.session().view.position().ok()?;
        let is_in_block = self.trace.scopes.iter().any(|s| s.range().end > self.text().len());
        match last.and_then(|last| self.marks_in(last.span).last()) {
            _ if is_in_block => None,
            Some(&(span, Mark::Movetext)) => {
                self.follow(span, position, known.session().settings.rules)
            }
            _ => Some(position),
        }
    }

    /// Where movetext leads, which may end inside a variation.
    fn follow(&self, movetext: Span, start: Position, rules: Rules) -> Option<Position> {
        let start_offset = movetext.range().start;
        let mut reader = Reader::new(self.text().as_bytes(), start_offset, 0, Dialect::Typed)
            .in_letters(self.letters().at(start_offset));
        let (mut before, mut now, mut variations) = (None, start, Vec::new());
        while let Ok(Some(token)) = reader.next_token() {
            (before, now) = match token {
                Token::Move(intent) => {
                    let step = rules.step(&now, intent, reader.written(), &mut Vec::new()).ok()?;
                    (Some(now), now.after_step(&step))
                }
                Token::Open => {
                    variations.push((before, now));
                    (before, before?)
                }
                Token::Close => variations.pop()?,
                Token::Tag(_) => return None,
                _ => (before, now),
            };
        }
        Some(now)
    }
}

impl<'a> Rehearsal<'a> {
    fn of(analysis: &'a Analysis, statements: &[Statement]) -> Rehearsal<'a> {
        let known = Some(Interpreter::new(analysis.context.session().clone(), &[]));
        let mut rehearsal = Rehearsal {
            analysis,
            known,
            has_past: true,
            harmless: FxHashSet::default(),
            letters: analysis.letters(),
            faults: Vec::new(),
        };
        for Statement { kind, span } in &analysis.statements {
            if let StatementKind::Def(function) = kind {
                // It is supposed harmless at first, for the sake of one that calls itself.
                let name = function.name.text.as_str().to_lowercase();
                rehearsal.harmless.insert(name.clone());
                if rehearsal.may_edit(*span) {
                    rehearsal.harmless.remove(&name);
                }
            }
        }
        statements.iter().for_each(|statement| rehearsal.statement(statement));
        rehearsal
    }

    /// Goes through a block from `start`, and then returns to where the game stood.
    fn apart(&mut self, start: Option<Interpreter>, block: &[Statement]) {
        let outer = (std::mem::replace(&mut self.known, start), self.has_past);
        self.has_past = false;
        block.iter().for_each(|statement| self.statement(statement));
        (self.known, self.has_past) = outer;
    }

    fn statement(&mut self, Statement { kind, span }: &Statement) {
        let marks = self.analysis.marks_in(*span);
        match kind {
            _ if let Some(&(moves, Mark::Movetext)) = marks.first() => {
                return self.run("", moves, self.analysis.source.slice(moves).starts_with('['));
            }
            StatementKind::Expr(call) if let Some(edit) = self.plain_edit(call) => {
                if edit.past == Past::Recalled && !self.has_past
                    || self.known.as_ref().is_some_and(is_long)
                {
                    self.known = None;
                }
                return self.run("", *span, edit.past == Past::Dropped);
            }
            StatementKind::Quiz(quiz) => {
                let in_texts = |moves: Span| Span::new(span.range().start + 1, moves.range().start);
                match quiz.solution {
                    Solution::Movetext(moves) if !self.may_edit(in_texts(moves)) => {
                        self.run("quiz '?' ", moves, false);
                    }
                    _ => self.known = None,
                }
                return;
            }
            StatementKind::Aside(body) => return self.apart(self.known.clone(), body),
            StatementKind::Test(_, body) => return self.apart(Some(fresh()), body),
            StatementKind::Def(function) => return self.apart(None, &function.body),
            // A block may be there for the very case that the position is another.
            StatementKind::If(arms, last) => {
                arms.iter().map(|(_, body)| body).chain([last]).for_each(|b| self.apart(None, b));
            }
            StatementKind::While(_, body) | StatementKind::For(_, _, body) => {
                self.apart(None, body)
            }
            _ => {}
        }
        if self.known.is_some() && self.may_edit(*span) {
            self.known = None;
        }
    }

    /// The command, if this is an edit that needs no variable and no file.
    fn plain_edit(&self, call: &Expr) -> Option<&'static Command> {
        let ExprKind::Call(name, arguments) = &call.kind else { return None };
        let is_plain = |usage: &Command| {
            let takes_file = |kind| matches!(kind, Kind::File | Kind::Loadable | Kind::NewFile);
            matches!(usage.body, Body::Edit(_)) && !usage.params.iter().any(|p| takes_file(p.kind))
        };
        let first = arguments.first().and_then(Expr::literal).unwrap_or_default();
        let fits = |usage: &&Command| {
            let word = usage.params.first().and_then(|parameter| parameter.literal());
            !usage.is_stage()
                && usage.accepts(arguments.len())
                && word.is_none_or(|w| w.eq_ignore_ascii_case(first))
        };
        let mut fitting = commands::called(&name.text).filter(fits).peekable();
        let edit = *fitting.peek()?;
        (fitting.all(is_plain)
            && arguments.iter().all(|argument| argument.literal().is_some())
            && !self.analysis.is_function(&name.text))
        .then_some(edit)
    }

    fn may_edit(&self, span: Span) -> bool {
        self.analysis.marks_in(span).iter().any(|&(span, mark)| {
            let name = self.analysis.source.slice(span);
            let edits =
                |usage: &Command| usage.body.changes_game() || matches!(usage.body, Body::Ask(_));
            match mark {
                Mark::Call | Mark::Stage if self.analysis.is_function(name) => {
                    !self.harmless.contains(&name.to_lowercase())
                }
                Mark::Call | Mark::Stage => commands::called(name).any(edits),
                Mark::Keyword => name.eq_ignore_ascii_case("quiz"),
                _ => matches!(mark, Mark::Movetext | Mark::Fen),
            }
        })
    }

    /// Runs this part of the script, with `lead` before it.
    fn run(&mut self, lead: &str, span: Span, starts_afresh: bool) {
        if starts_afresh && self.known.is_none() {
            (self.known, self.has_past) = (Some(fresh()), false);
        }
        let Some(known) = &mut self.known else { return };
        let text = [lead, self.analysis.source.slice(span)].concat();
        known.session_mut().settings.look.letters = self.letters.at(span.range().start);
        if let Err(fault) = known.run(Source::typed("", text), &mut Silence) {
            let within = fault.span().unwrap_or_default().range();
            let moved = |at: usize| span.range().start + at.saturating_sub(lead.len());
            self.faults
                .push(fault.unplaced().at(Span::new(moved(within.start), moved(within.end))));
            self.known = None;
        }
    }
}

/// An edit may walk the whole game, which in such a one would be felt at every key.
fn is_long(known: &Interpreter) -> bool {
    const LONG: usize = 2_000;
    let game = known.session().view.to_game();
    game.is_ok_and(|game| game.ply() > LONG || game.onward().nth(LONG).is_some())
}

fn fresh() -> Interpreter {
    Interpreter::new(Session::default(), &[])
}
