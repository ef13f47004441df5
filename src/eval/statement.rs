//! Statements: control flow, assignment, and how a result is shown.

use super::machine::{Machine, Permit};
use super::program::{Block, Expr, ExprKind, Slot, Statement};
use crate::base::{Error, Result, Span, interrupt, text};
use crate::commands;
use crate::draw::Scene;
use crate::game::{Game, Reading, Rules};
use crate::lesson::{self, Event};
use crate::runtime::format::{self, Tabulator};
use crate::runtime::{Body, Flow, List, Stream, Value, ops};
use crate::syntax::ast::{Binding, Operator, Quiz, Solution};

/// How a statement ended.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Exit {
    Normal,
    Break,
    Continue,
    Return,
}

impl Machine<'_> {
    pub fn block(&mut self, block: &[Statement]) -> Result<Exit> {
        for statement in block {
            match statement {
                Statement::Let(slot, value) | Statement::Assign(slot, value) => {
                    self.assign(*slot, value)?
                }
                Statement::If(arms, otherwise) => match self.choose(arms, otherwise)? {
                    [] => {}
                    chosen => match self.block(chosen)? {
                        Exit::Normal => {}
                        exit => return Ok(exit),
                    },
                },
                Statement::Return(value) => {
                    self.returned = self.eval(value)?;
                    return Ok(Exit::Return);
                }
                Statement::Break => return Ok(Exit::Break),
                Statement::Continue => return Ok(Exit::Continue),
                other => match self.rarer(other)? {
                    Exit::Normal => {}
                    exit => return Ok(exit),
                },
            }
        }
        Ok(Exit::Normal)
    }

    /// Apart from [`Machine::block`], so that every call of a function has a small frame.
    #[inline(never)]
    fn rarer(&mut self, statement: &Statement) -> Result<Exit> {
        match statement {
            Statement::While(test, body) => return self.repeat(test, body),
            Statement::For(slot, items, body) => {
                return self
                    .with_flow(items, |machine, flow| machine.walk(*slot, flow, body, items.span));
            }
            Statement::Aside(body, span) => {
                return self.aside(body).map_err(|error| error.at(*span));
            }
            Statement::Show(expr) => self.show(expr).map_err(|error| error.at(expr.span))?,
            Statement::Movetext(span) => self.movetext(*span).map_err(|error| error.at(*span))?,
            Statement::Assert(claim, message) => self.assert(claim, message.as_deref())?,
            Statement::Quiz(quiz, span) => self.quiz(quiz).map_err(|error| error.at(*span))?,
            _ => return self.block(std::slice::from_ref(statement)),
        }
        Ok(Exit::Normal)
    }

    #[inline(always)]
    fn choose<'b>(
        &mut self,
        arms: &'b [(Expr, Block)],
        otherwise: &'b Block,
    ) -> Result<&'b [Statement]> {
        for (test, body) in arms {
            if self.test(test)? {
                return Ok(body);
            }
        }
        Ok(otherwise)
    }

    #[inline(always)]
    fn assign(&mut self, slot: Slot, expr: &Expr) -> Result<()> {
        let value = match &expr.kind {
            ExprKind::Chain(first, links) if self.holds_list(slot) => {
                self.grow(slot, expr, first, links)?
            }
            _ => self.eval(expr)?,
        };
        match (self.place(slot).map_err(|error| error.at(expr.span))?, value) {
            (Value::Int(old), Value::Int(new)) => *old = new,
            (place, value) => *place = value,
        }
        Ok(())
    }

    #[inline(always)]
    fn holds_list(&self, slot: Slot) -> bool {
        match slot {
            Slot::Local(slot) => matches!(self.state.stack[self.base + slot], Value::List(_)),
            Slot::Global(slot) => matches!(self.state.globals[slot], Some(Value::List(_))),
        }
    }

    /// `$list = $list + [$item]`. The variable lets go of its list first, so that it grows in place.
    #[inline(never)]
    fn grow(
        &mut self,
        slot: Slot,
        sum: &Expr,
        first: &Expr,
        links: &[(Operator, Expr)],
    ) -> Result<Value> {
        if links.iter().any(|(operator, _)| *operator != Operator::Plus) {
            return self.eval(sum);
        }
        let terms = std::iter::once(first).chain(links.iter().map(|(_, term)| term));
        let terms = terms.map(|term| self.eval(term)).collect::<Result<Vec<_>>>()?;
        let lists: Option<Vec<_>> = terms
            .iter()
            .map(|term| if let Value::List(list) = term { Some(list.clone()) } else { None })
            .collect();
        let joined = match lists {
            None => terms[1..]
                .iter()
                .try_fold(terms[0].clone(), |sum, term| ops::binary(Operator::Plus, &sum, term)),
            Some(lists) => List::ensure_joinable(&lists).and_then(|()| {
                drop(terms);
                *self.place(slot)? = Value::None;
                lists.into_iter().try_fold(List::gather([])?, List::join).map(Value::from)
            }),
        };
        joined.map_err(|error| error.at(sum.span))
    }

    fn repeat(&mut self, test: &Expr, body: &Block) -> Result<Exit> {
        while self.test(test)? {
            interrupt::check().map_err(|error| error.at(test.span))?;
            match self.block(body)? {
                Exit::Break => break,
                Exit::Return => return Ok(Exit::Return),
                Exit::Normal | Exit::Continue => {}
            }
        }
        Ok(Exit::Normal)
    }

    fn walk(&mut self, slot: Slot, flow: Flow, body: &Block, span: Span) -> Result<Exit> {
        let mut items = flow.into_stream(self.faults()).map_err(|error| error.at(span))?;
        // A plain list needs none of a stream's machinery, which would slow a tight loop.
        match items.whole.take() {
            Some(list) => self.turns(
                slot,
                list.iter().map(|item| interrupt::check().map(|()| item)),
                body,
                &items,
            ),
            None => {
                let sieve = Stream::new(std::iter::empty(), items.faults());
                self.turns(slot, items, body, &sieve)
            }
        }
    }

    #[inline(always)]
    fn turns(
        &mut self,
        slot: Slot,
        items: impl Iterator<Item = Result<Value>>,
        body: &Block,
        sieve: &Stream,
    ) -> Result<Exit> {
        for item in items {
            let item = item?;
            let is_game = item.as_view().is_some();
            *self.place(slot)? = item;
            let exit = self.block(body);
            // A game that the body finds faulty is left out, as it would be by a stage.
            match if is_game { sieve.sift(exit).transpose()? } else { Some(exit?) } {
                Some(Exit::Break) => break,
                Some(Exit::Return) => return Ok(Exit::Return),
                _ => {}
            }
        }
        Ok(Exit::Normal)
    }

    fn aside(&mut self, body: &Block) -> Result<Exit> {
        let saved = self.state.session.save()?;
        let exit = self.permitting(self.permit.max(Permit::Edit), |machine| machine.block(body));
        self.state.session.restore(saved);
        exit
    }

    fn movetext(&mut self, span: Span) -> Result<()> {
        let source = self.source;
        self.editing()?.play_text(source.text(), span.range().start)?;
        self.pass_on_notes()
    }

    fn assert(&mut self, claim: &Expr, message: Option<&Expr>) -> Result<()> {
        let sides = match &claim.kind {
            ExprKind::Chain(left, links) if links[0].0.binding() == Binding::Comparison => {
                let (left, (operator, right)) = (self.eval(left)?, &links[0]);
                let right = self.eval(right)?;
                if ops::binary(*operator, &left, &right)
                    .map_err(|error| error.at(claim.span))?
                    .is_true()
                {
                    return Ok(());
                }
                let side = |value: &Value| match value.as_text() {
                    Some(words) => text::quoted(&text::abridged(words, 200)),
                    None => value
                        .to_text()
                        .map_or_else(|_| value.described(), |shown| text::abridged(&shown, 200)),
                };
                Some(format!(
                    "the left side is {}, and the right side is {}",
                    side(&left),
                    side(&right)
                ))
            }
            _ if self.test(claim)? => return Ok(()),
            _ => None,
        };
        let message = message
            .map(|message| Ok::<_, Error>(self.eval(message)?.to_text()?.into_owned()))
            .transpose()?;
        let cause = ["assertion failed".to_owned()].into_iter().chain(message).chain(sides);
        Err(Error::new(Vec::from_iter(cause).join(": ")).at(claim.span))
    }

    fn quiz(&mut self, Quiz { question, hint, solution }: &Quiz<Expr>) -> Result<()> {
        let mut words = |expr| Ok::<_, Error>(self.eval(expr)?.to_text()?.into_owned());
        let (question, hint) = (words(question)?, hint.as_ref().map(words).transpose()?);
        let game = self.state.session.view.to_game()?;
        let mut own = Game::new(*game.position());
        match solution {
            Solution::Movetext(span) => {
                own = Reading::typed(own, self.source.text(), span.range().start, Rules::On)?.game
            }
            Solution::Moves(moves) => {
                let (value, mut position) = (self.eval(moves)?, *game.position());
                let played = commands::steps(
                    &value,
                    &mut position,
                    Rules::On,
                    &mut Vec::new(),
                    &mut |step| own.play(step),
                );
                played.map_err(|error| error.at(moves.span))?;
            }
        }
        let quiz = lesson::Quiz::new(question, hint, game, own)?;
        let solution = quiz.solution.clone();
        let mut context = self.acting()?;
        context.emit(Event::Quiz(quiz.into()))?;
        context.session.graft(&solution)
    }

    fn show(&mut self, expr: &Expr) -> Result<()> {
        match &expr.kind {
            ExprKind::Command(call) if let Some(shown) = call.command.shown => {
                self.with_args(call, |machine, args| shown(&mut machine.acting()?, args))
            }
            ExprKind::Command(call)
                if matches!(call.command.body, Body::Edit(_) | Body::Act(_)) =>
            {
                self.eval(expr).map(drop)
            }
            _ => self.with_flow(expr, |machine, flow| match flow {
                Flow::Value(Value::None) if is_done_for_effect(expr) => Ok(()),
                flow => machine.display(flow),
            }),
        }
    }

    /// One item a line, and rows and games as a table.
    fn display(&mut self, flow: Flow) -> Result<()> {
        let (faults, mut context) = (self.faults(), self.acting()?);
        let items = match flow {
            Flow::Lines(mut lines) => return lines.try_for_each(|line| context.print(line?)),
            Flow::Value(one) if !matches!(one, Value::List(_)) => {
                Stream::new([Ok(one)].into_iter(), None)
            }
            flow => flow.into_stream(faults)?,
        };
        let mut table: Option<Tabulator> = None;
        let finished = |table: Tabulator| Event::Picture(Scene::Table(table.table).into());
        for entry in items.convert(|item| Ok((format::row(&item)?, item))) {
            let (row, item) = entry?;
            if let Some(table) =
                table.take_if(|table| !row.as_ref().is_some_and(|row| table.fits(row)))
            {
                context.emit(finished(table))?;
            }
            match (row, item) {
                (Some(row), _) => table.get_or_insert_with(|| Tabulator::new(&row)).add(&row)?,
                (_, Value::Picture(scene)) => context.emit(Event::Picture(scene))?,
                (_, item) => context.print(item.to_text()?)?,
            }
        }
        table.map_or(Ok(()), |table| context.emit(finished(table)))
    }
}

/// Whether `none` from this means that it had nothing to give.
fn is_done_for_effect(expr: &Expr) -> bool {
    match &expr.kind {
        ExprKind::Function(..) => true,
        ExprKind::Pipeline(pipeline) => pipeline.ends_in_sink(),
        _ => false,
    }
}
