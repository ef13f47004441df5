//! Pipelines. The stages that take expressions run in forks of the same machine, on any thread.

use std::sync::Arc;

use fastrand::Rng;

use super::machine::{Functions, Machine, State};
use super::program::{Expr, ExprKind, KeySource, Pass, Pipeline, Stage, Step};
use crate::base::{Error, Result, Source, Span};
use crate::game::View;
use crate::runtime::{Body, Faults, Flow, Keyed, Stream, Value};
use crate::stream::ordered::{self, Outputs};

impl Pipeline {
    pub fn ends_in_sink(&self) -> bool {
        let Some((Stage::Command(call), _)) = self.stages.last() else { return false };
        matches!(call.command.body, Body::Sink(_))
    }
}

impl Machine<'_> {
    /// Gives `consume` what an expression yields, and then reports the games that were left out.
    pub fn with_flow<T>(
        &mut self,
        expr: &Expr,
        consume: impl FnOnce(&mut Self, Flow) -> Result<T>,
    ) -> Result<T> {
        let ExprKind::Pipeline(pipeline) = &expr.kind else {
            let value = self.eval(expr)?;
            return consume(self, Flow::Value(value));
        };
        let reading = self.state.session.reading.len();
        let made = self.flow(pipeline).and_then(|flow| consume(self, flow));
        self.state.session.reading.truncate(reading);
        // Only the outermost of the pipelines that read files can give the total.
        let reported = match reading == 0 && self.frontend.is_some() {
            true => self.tell(self.state.session.faults.report()),
            false => Ok(()),
        };
        made.and_then(|made| reported.map(|()| made)).map_err(|error| error.at(expr.span))
    }

    /// Where a list's faulty games are reported. In a fork they are faults of the fork's own item.
    pub fn faults(&self) -> Option<Faults> {
        self.frontend.is_some().then(|| self.state.session.faults.clone())
    }

    fn flow(&mut self, pipeline: &Pipeline) -> Result<Flow> {
        let mut flow = match &pipeline.source {
            None => Flow::Value(Value::Game(self.state.session.view.clone())),
            Some(Expr { kind: ExprKind::Command(call), span })
                if let Body::Source(open) = call.command.body =>
            {
                self.with_args(call, |machine, args| open(&mut machine.state.session, args))
                    .map_err(|error| error.at(*span))?
            }
            Some(source) => Flow::Value(self.eval(source)?),
        };
        if let (Flow::Games(games, _), Some(frontend)) = (&flow, &mut self.frontend) {
            frontend.follow(&games.progress);
        }
        for (stage, span) in &pipeline.stages {
            flow = self.stage(stage, flow).map_err(|error| error.at(*span))?;
        }
        Ok(flow)
    }

    fn stage(&mut self, stage: &Stage, flow: Flow) -> Result<Flow> {
        let call = match stage {
            Stage::Command(call) => call,
            Stage::Pass(pass) => {
                let items = self.pass(pass, flow)?;
                return match &pass.ending {
                    Some((_, gather)) => self.with_args(pass.call.as_ref().unwrap(), |m, args| {
                        gather(&mut m.state.session, items, args)
                    }),
                    None => Ok(Flow::Items(items.convert(|keyed| Ok(keyed.item)))),
                };
            }
        };
        let items = flow.into_stream(self.faults())?;
        self.with_args(call, |machine, args| match call.command.body {
            Body::Stage(stage) => stage(&mut machine.state.session, items, args),
            Body::Sink(sink) => {
                sink(&mut machine.acting()?, items, args).map(|()| Flow::Value(Value::None))
            }
            _ => Err(Error::new("this is no stage")),
        })
    }

    fn pass(&mut self, pass: &Arc<Pass>, flow: Flow) -> Result<Stream<Keyed>> {
        let mut fork = self.fork(pass)?;
        let Flow::Games(mut games, faults) = flow else {
            let work = move |(number, item), out: &mut _| {
                fork.work(number, item, out);
                None
            };
            return Ok(flow
                .into_stream(self.faults())?
                .adapt(|items| ordered::in_turn((0..).zip(items), work)));
        };
        games.set_filter(self.sieve(pass));
        let hire = move || {
            let mut fork = fork.clone();
            move |(number, game): (u64, Result<_>), out: &mut _| {
                fork.work(number, game.map(Value::from), out);
                None
            }
        };
        Ok(Stream::boxed(
            ordered::flat_map((0..).zip(*games), self.state.session.settings.threads(), hire)?,
            Some(faults),
        ))
    }

    fn fork(&mut self, pass: &Arc<Pass>) -> Result<Fork> {
        let State { session, globals, stack } = &mut *self.state;
        Ok(Fork {
            seed: session.rng.u64(..),
            state: State {
                session: session.fork(),
                globals: globals.clone(),
                stack: stack[self.base..].to_vec(),
            },
            functions: self.functions.clone(),
            source: self.source.clone(),
            calls: self.calls,
            pass: pass.clone(),
        })
    }
}

/// All that a pass needs, as it stood when its pipeline started.
#[derive(Clone)]
struct Fork {
    state: State,
    functions: Functions,
    source: Arc<Source>,
    calls: usize,
    pass: Arc<Pass>,
    seed: u64,
}

impl Fork {
    fn work(&mut self, number: u64, item: Result<Value>, out: &mut Outputs<Keyed>) {
        // Seeded by the item, so that no `pick` depends on which thread comes to it.
        self.state.session.rng =
            Rng::with_seed(self.seed ^ number.wrapping_mul(0x9e37_79b9_7f4a_7c15));
        let Fork { state, functions, source, calls, pass, .. } = self;
        let machine = Machine { calls: *calls, ..Machine::new(state, functions, source, None) };
        let before = out.len();
        if let Err(error) =
            item.and_then(|item| Passage { machine, pass, out }.send(item, &pass.steps))
        {
            // A faulty game is left out whole, with any positions that it has already given.
            out.truncate(before);
            out.push_back(Err(error.within(source)));
        }
    }
}

/// One item on its way through a pass.
struct Passage<'a> {
    machine: Machine<'a>,
    pass: &'a Pass,
    out: &'a mut Outputs<Keyed>,
}

impl Passage<'_> {
    fn send(&mut self, mut item: Value, steps: &[(Step, Span)]) -> Result<()> {
        for (index, (step, span)) in steps.iter().enumerate() {
            match step {
                Step::Where(test) if !self.ask(&mut item, |machine| machine.test(test))? => {
                    return Ok(());
                }
                Step::Where(_) => {}
                Step::Map(value) => item = self.ask(&mut item, |machine| machine.eval(value))?,
                Step::Positions { with_variations } => {
                    let game = item.as_view().ok_or_else(|| item.is_not("games").at(*span))?;
                    return self.send_positions(game, *with_variations, &steps[index + 1..]);
                }
            }
        }
        let key = match &self.pass.ending {
            Some((KeySource::Expr(key), _)) => self.ask(&mut item, |machine| machine.eval(key))?,
            Some((KeySource::Own(key), _)) => {
                self.machine.with_args(self.pass.call.as_ref().unwrap(), |m, args| {
                    key(&m.state.session, &item, args)
                })?
            }
            None => Value::None,
        };
        self.out.push_back(Ok(Keyed { key, item }));
        Ok(())
    }

    fn send_positions(
        &mut self,
        game: &View,
        with_variations: bool,
        steps: &[(Step, Span)],
    ) -> Result<()> {
        if with_variations {
            let mut places = game.to_game()?.at_start().places();
            return places
                .try_for_each(|place| self.send(Value::Position(View::Game(place)), steps));
        }
        let mut place = game.at_start()?;
        loop {
            self.send(Value::Position(place.clone()), steps)?;
            if !place.advance(|_, _| true)? {
                return Ok(());
            }
        }
    }

    /// Puts a question with the item as `$it` and, if it is a game, in view.
    #[inline(always)]
    fn ask<T>(&mut self, item: &mut Value, question: impl FnOnce(&mut Machine) -> T) -> T {
        let State { session, stack, .. } = &mut *self.machine.state;
        let outer = item.as_view().map(|game| std::mem::replace(&mut session.view, game.clone()));
        std::mem::swap(item, &mut stack[self.pass.it]);
        let answer = question(&mut self.machine);
        std::mem::swap(item, &mut self.machine.state.stack[self.pass.it]);
        if let Some(outer) = outer {
            self.machine.state.session.view = outer;
        }
        answer
    }
}
