//! Statements that speak: a result shown, a quiz set, a failed assertion explained.

use super::machine::Machine;
use super::program::{Expr, ExprKind};
use crate::base::{Error, Result, text};
use crate::commands;
use crate::draw::Scene;
use crate::event::Event;
use crate::game::{Game, Reading, Rules};
use crate::runtime::format::{self, Tabulator};
use crate::runtime::{Body, Flow, Stream, Value, ops};
use crate::syntax::ast::{Binding, Quiz, Solution};

impl Machine<'_> {
    pub fn assert(&mut self, claim: &Expr, message: Option<&Expr>) -> Result<()> {
        let sides = match &claim.kind {
            ExprKind::Simple(.., chain) => return self.assert(chain, message),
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

    pub fn quiz(&mut self, Quiz { question, hint, solution }: &Quiz<Expr>) -> Result<()> {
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
                    &mut |step, _| own.play(step),
                );
                played.map_err(|error| error.at(moves.span))?;
            }
        }
        let quiz = crate::quiz::Quiz::new(question, hint, game, own)?;
        let solution = quiz.solution.clone();
        let mut context = self.acting()?;
        context.emit(Event::Quiz(quiz.into()))?;
        context.session.graft(&solution)
    }

    #[inline(never)]
    pub fn show(&mut self, expr: &Expr) -> Result<()> {
        match &expr.kind {
            ExprKind::Command(call) if let Some(shown) = call.command.shown => {
                self.with_args(call, |machine, args| shown(&mut machine.acting()?, args))
            }
            ExprKind::Command(call)
                if matches!(call.command.body, Body::Edit(_) | Body::Act(_)) =>
            {
                self.with_args(call, |machine, args| {
                    machine.perform(call.command.body, args).map(drop)
                })
            }
            _ => self.with_flow(expr, |machine, flow| match flow {
                Flow::Value(Value::None) if is_done_for_effect(expr) => Ok(()),
                flow => machine.display(
                    flow,
                    matches!(expr.kind, ExprKind::Pipeline(_)) && !is_done_for_effect(expr),
                ),
            }),
        }
    }

    /// One item a line, and rows and games as a table. A question with no answer says so.
    fn display(&mut self, flow: Flow, is_question: bool) -> Result<()> {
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
        let mut entries = items.convert(|item| Ok((format::row(&item)?, item))).peekable();
        if is_question && entries.peek().is_none() && context.frontend.is_live() {
            return context.emit(Event::Note("the pipeline gave no items".into()));
        }
        for entry in entries {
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
