//! Pipelines. A pass runs in this machine while that is quick, and else in forks, on any thread.

use std::mem::{ManuallyDrop, take};
use std::sync::Arc;
use std::time::Instant;

use super::code::{Consumer, Pass, Pipeline, PipelineSource, Site, Stage};
use super::eager::{EagerOutput, PASSING_BYTES, Quota};
use super::inline::PATIENCE;
use super::machine::{Machine, Permit, Scope};
use super::memory::Reg;
use super::pass::{Delivery, PassRun, Remainder};
use super::walk;
use crate::base::{Error, Result, Span, interrupt, limit};
use crate::game::{Counter, Interest};
use crate::plan::Selection;
use crate::runtime::{
    Args, Body, Columns, Dependency, Faults, Flow, Keyed, ListIter, Stream, Takes, Value,
};
use crate::stream::Collection;
use crate::stream::ordered::{self, Ahead, Outputs};

/// Inside a stage no clock is read, so a range turns lazy after this many items.
const LONG_RANGE: usize = 1 << 16;

/// How many of a pass's items will be taken.
#[derive(Clone, Copy)]
enum Demand {
    AtMost(usize),
    Unknown,
}

impl<'a> Machine<'a> {
    pub fn pipeline(&mut self, pipeline: &'a Pipeline) -> Result<()> {
        let reading = self.state.session.reading.len();
        let mut flow = Flow::default();
        let consumed = match (self.fill(&mut flow, pipeline), &mut flow, pipeline.consumer) {
            (Err(error), ..) => Err(error),
            (_, flow, Consumer::Loop { state, .. }) => {
                match self.start_loop(flow, state, reading) {
                    Ok(()) => return Ok(()),
                    failure => failure,
                }
            }
            (_, Flow::Value(value), Consumer::Value(dst)) => {
                self.memory()[dst].set_moved(value);
                Ok(())
            }
            (_, flow, Consumer::Value(dst)) => {
                take(flow).into_value().map(|value| self.memory()[dst].set(value))
            }
            (_, Flow::Value(Value::None), Consumer::Show { is_question: false }) => Ok(()),
            (_, flow, Consumer::Show { is_question }) => self.display(take(flow), is_question),
        };
        // Once cleared it owns nothing, and is spared the general drop.
        flow.clear();
        std::mem::forget(flow);
        consumed.and(self.stop_reading(reading, Some(pipeline.consumer)))
    }

    /// Items that are at hand go into the loop's state, and a stream into its scope.
    #[inline(always)]
    fn start_loop(&mut self, flow: &mut Flow, state: Reg, reading: usize) -> Result<()> {
        match flow {
            Flow::Value(items) => {
                self.memory()[state].set_moved(items);
                walk::start(&mut self.memory(), state, state)?;
            }
            Flow::Numbered(list) => walk::start_numbered(&mut self.memory(), state, list),
            _ => {
                [state, state.next()].into_iter().for_each(|reg| self.memory()[reg].clear());
                let items = Some(take(flow).into_stream(self.faults())?.into());
                self.scopes.push(Scope::Loop { items, reading });
                return Ok(());
            }
        }
        self.scopes.extend(std::iter::once_with(|| Scope::Loop { items: None, reading }));
        Ok(())
    }

    /// Only the outermost of the pipelines that read files can tell of all the faulty games.
    /// With no `consumer`, a loop or the whole run has ended.
    #[inline]
    pub fn stop_reading(&mut self, reading: usize, consumer: Option<Consumer>) -> Result<()> {
        let session = &mut self.state.session;
        session.reading.truncate(reading);
        let has_news = session.faults.has_news() || session.files.has_written;
        match has_news && reading == 0 && self.permit == Permit::Anything {
            true => self.report_faults(consumer),
            false => Ok(()),
        }
    }

    #[cold]
    fn report_faults(&mut self, consumer: Option<Consumer>) -> Result<()> {
        let is_kept = match consumer {
            // A count or a text may be short of some games, but cannot take their place in a file.
            Some(Consumer::Value(dst)) => matches!(
                self.memory()[dst],
                Value::List(_) | Value::Map(_) | Value::Game(_) | Value::Position(_)
            ),
            Some(Consumer::Show { .. }) => false,
            Some(Consumer::Loop { .. }) | None => true,
        };
        let is_kept = is_kept || self.caller.as_ref().is_some_and(|caller| caller.keeps_result);
        let session = &mut self.state.session;
        session.files.note_end(session.faults.files(), is_kept);
        self.tell(self.state.session.faults.report())
    }

    /// Where a list's faulty games are reported. In a stage they are faults of its own item.
    pub fn faults(&self) -> Option<Faults> {
        (self.permit == Permit::Anything).then(|| self.state.session.faults.clone())
    }

    /// The flow is changed where it lies, since to move one that was just made stalls the processor.
    #[inline(always)]
    fn fill(&mut self, flow: &mut Flow, pipeline: &'a Pipeline) -> Result<()> {
        match &pipeline.origin {
            PipelineSource::Game => {
                self.dependency |= Dependency::TAGS;
                *flow = Flow::Value(Value::Game(self.state.session.view.clone()));
            }
            PipelineSource::Value(src) => flow.clear().set_moved(&mut self.memory()[*src]),
            PipelineSource::Command(site, span) => {
                let Body::Source(open) = site.command.body else {
                    return Err(Error::new("this is no source"));
                };
                *flow = self
                    .with_args(site, |machine, args| open(&mut machine.state.session, args))
                    .map_err(|error| error.at(*span))?;
            }
        }
        if let (Flow::Games(games, _), Some(caller)) = (&*flow, &mut self.caller) {
            caller.frontend.follow(&games.progress);
        }
        for (at, (stage, span)) in pipeline.stages.iter().enumerate() {
            let later = &pipeline.stages[at + 1..];
            match stage {
                Stage::Command(site, columns) => self.stage(site, columns, flow),
                Stage::Pass(pass) => self.through(pass, flow, later, pipeline.consumer),
            }
            .map_err(|error| error.at(*span))?;
        }
        Ok(())
    }

    #[inline(always)]
    fn stage(&mut self, site: &Site, columns: &Option<Columns>, flow: &mut Flow) -> Result<()> {
        match (site.command.of_list, &*flow) {
            (Some(of_list), Flow::Value(Value::List(_))) => self.with_args(
                site,
                #[inline(always)]
                |machine, args| {
                    let Flow::Value(Value::List(list)) = &*flow else { return Ok(()) };
                    let mut made =
                        ManuallyDrop::new(of_list(&mut machine.state.session, list, list, args));
                    flow.set_moved(&mut made)
                },
            ),
            _ => self.streamed_stage(site, columns, flow),
        }
    }

    #[inline(never)]
    fn streamed_stage(
        &mut self,
        site: &Site,
        columns: &Option<Columns>,
        flow: &mut Flow,
    ) -> Result<()> {
        let counted = match (&mut *flow, site.command.takes) {
            (Flow::Games(games, _), Takes::Number) => {
                let counter = Counter::default();
                games.interest = Interest::Number(counter.clone());
                Some(counter)
            }
            _ => None,
        };
        let mut items = take(flow).into_stream(self.faults())?;
        items.columns.clone_from(columns);
        items.counted = items.counted.or(counted);
        *flow = self.with_args(site, |machine, args| match site.command.body {
            Body::Stage(stage) => stage(&mut machine.state.session, items, args),
            Body::Sink(sink) => sink(&mut machine.acting()?, items, args).map(|()| Flow::default()),
            _ => Err(Error::new("this is no stage")),
        })?;
        self.pass_on_notes()
    }

    /// Sends the flow through a pass, and through the stage that ends it.
    #[inline(never)]
    fn through(
        &mut self,
        pass: &'a Arc<Pass>,
        flow: &mut Flow,
        later: &[(Stage, Span)],
        consumer: Consumer,
    ) -> Result<()> {
        let demand = self.demand(pass, later, consumer);
        if let Flow::Numbered(_) = flow {
            *flow = Flow::Items(take(flow).into_stream(self.faults())?);
        }
        let is_held =
            later.is_empty() && pass.ending.is_none() && matches!(consumer, Consumer::Value(_));
        let bytes = if is_held { limit::HELD_BYTES } else { PASSING_BYTES };
        let mut output = EagerOutput::default();
        if let Demand::AtMost(items) = demand {
            self.gather_eagerly(pass, flow, Quota { items, bytes }, &mut output);
        }
        let mut counted = None;
        let rest = match (output.is_done, &pass.ending) {
            (true, None) => {
                flow.clear().set_list(&mut output.kept);
                return Ok(());
            }
            (true, Some(site)) if let Some(of_list) = site.command.of_list => {
                let (items, keys) = (&output.kept, output.keys.as_ref().unwrap_or(&output.kept));
                return self.with_args(
                    site,
                    #[inline(always)]
                    |machine, args| {
                        flow.set_moved(&mut ManuallyDrop::new(of_list(
                            &mut machine.state.session,
                            items,
                            keys,
                            args,
                        )))
                    },
                );
            }
            (true, _) => None,
            (false, ending) => {
                let delivery =
                    if ending.is_none() { self.delivery(later) } else { Delivery::AsItIs };
                if let Delivery::Number(counter) = &delivery {
                    counted = Some(counter.clone());
                }
                Some(self.pass(pass, take(flow), demand, &delivery)?)
            }
        };
        let mut items = output.keyed(rest);
        items.counted = counted;
        *flow = match pass.ending.as_ref().map(|site| (site, site.command.body)) {
            Some((site, Body::Keyed { gather, .. })) => self
                .with_args(site, |machine, args| gather(&mut machine.state.session, items, args))?,
            _ => Flow::Items(items.project(|keyed| keyed.item)),
        };
        Ok(())
    }

    fn demand(&mut self, pass: &Pass, later: &[(Stage, Span)], consumer: Consumer) -> Demand {
        let later = later.iter().map(|(stage, _)| match stage {
            Stage::Command(site, _) => Some(site),
            Stage::Pass(pass) => pass.ending.as_ref(),
        });
        for (at, site) in pass.ending.iter().map(Some).chain(later).enumerate() {
            match site.map(|site| (site, site.command.takes)) {
                Some((_, Takes::All | Takes::Number | Takes::Continuations)) => {
                    return Demand::AtMost(usize::MAX);
                }
                Some((site, Takes::First(count))) if at == 0 => {
                    let count = count(&mut Args::new(site.values(&self.memory()), &site.spans));
                    return count.map_or(Demand::Unknown, Demand::AtMost);
                }
                Some((_, Takes::First(_))) => return Demand::Unknown,
                _ => {}
            }
        }
        match consumer {
            Consumer::Loop { is_whole: false, .. } => Demand::Unknown,
            _ => Demand::AtMost(usize::MAX),
        }
    }

    fn delivery(&mut self, later: &[(Stage, Span)]) -> Delivery {
        let Some((Stage::Command(site, _), _)) = later.first() else { return Delivery::AsItIs };
        match (site.command.takes, site.command.prepares) {
            (Takes::Number, _) => Delivery::Number(Counter::default()),
            (_, Some(prepares)) => {
                prepares(&mut Args::new(site.values(&self.memory()), &site.spans))
                    .map_or(Delivery::AsItIs, Delivery::Prepared)
            }
            _ => Delivery::AsItIs,
        }
    }

    fn pass(
        &mut self,
        pass: &'a Arc<Pass>,
        flow: Flow,
        demand: Demand,
        delivery: &Delivery,
    ) -> Result<Stream<Keyed>> {
        let (faults, shortcuts) = (self.faults(), self.state.session.settings.shortcuts);
        let is_whole = matches!(demand, Demand::AtMost(usize::MAX));
        let is_random = self.library.may_be_random(&pass.tree.uses);
        let (mut done, mut paused) = (Outputs::new(), None);
        let (items, faults): (Box<dyn Iterator<Item = Result<Value>> + Send>, _) =
            match (flow, demand) {
                (Flow::Games(mut games, faults), _) => {
                    if shortcuts {
                        self.narrow(&mut games, pass, delivery);
                    }
                    // Nobody can tell how far ahead games are read that are all wanted.
                    let ahead = match self.threads(pass, is_whole, false) {
                        1 if !is_whole => Ahead::Nobody,
                        threads => Ahead::Threads(threads),
                    };
                    let fork = self.fork(pass, is_random, delivery);
                    return Ok(Stream::boxed(fork.run(*games, None, ahead)?, Some(faults)));
                }
                (Flow::Value(value), Demand::AtMost(wanted))
                    if shortcuts && !is_random && !matches!(value, Value::Map(_)) =>
                {
                    let mut items = value.into_items()?.into_iter();
                    if self.pass_here(pass, &mut items, wanted, &mut done, &mut paused) {
                        return Ok(Stream::new(done.into_iter(), faults));
                    }
                    (Box::new(items.map(Ok)), faults)
                }
                (flow, _) => {
                    let items = flow.into_stream(faults)?;
                    let faults = items.faults();
                    (Box::new(items), faults)
                }
            };
        let ahead = match self.threads(pass, is_whole, !done.is_empty()) {
            1 => Ahead::Nobody,
            threads => Ahead::Threads(threads),
        };
        let rest = self.fork(pass, is_random, delivery).run(items, paused, ahead)?;
        Ok(if done.is_empty() {
            Stream::boxed(rest, faults)
        } else {
            Stream::new(done.into_iter().chain(rest), faults)
        })
    }

    /// Tells the storage what the pass wants of it.
    fn narrow(&mut self, games: &mut Collection, pass: &Pass, delivery: &Delivery) {
        let ending = pass.ending.as_ref().map(|site| site.values(&self.memory()).to_vec());
        let (selection, _) = self.plan(|planner| planner.select(&pass.tree, ending.as_deref()));
        let Selection { filter, is_enough, goal } = selection;
        games.set_filter(filter);
        match (pass.ending.as_ref().map(|site| site.command.takes), delivery, goal) {
            (None, Delivery::Number(counter), _) if is_enough => {
                games.interest = Interest::Number(counter.clone())
            }
            (Some(Takes::Continuations), _, Some(goal)) if is_enough => {
                games.interest = Interest::Continuation(goal.into())
            }
            _ => {}
        }
    }

    fn threads(&self, pass: &Pass, is_whole: bool, has_proved_slow: bool) -> usize {
        let has_cores =
            pass.follows_games || is_whole && (has_proved_slow || self.callers.is_empty());
        if has_cores { self.state.session.settings.threads() } else { 1 }
    }

    /// Works on the items in this machine. False if it has left some, since they are many or slow.
    fn pass_here(
        &mut self,
        pass: &'a Pass,
        items: &mut ListIter,
        wanted: usize,
        out: &mut Outputs<Keyed>,
        paused: &mut Option<Box<Remainder>>,
    ) -> bool {
        let is_stored = items.whole().is_none_or(|list| list.ends().is_none());
        let began = (self.permit == Permit::Anything).then(Instant::now);
        out.reserve(items.size_hint().0.min(wanted).min(1024));
        let outer = std::mem::replace(&mut self.permit, Permit::Read);
        let mut passage = PassRun::new(self, pass, out);
        passage.wanted = wanted;
        let mut count = 0usize;
        let is_done = loop {
            if passage.has_failed || passage.given() >= wanted {
                break true;
            }
            let is_slow = || match began {
                Some(began) => began.elapsed() > PATIENCE,
                None => !is_stored && count >= LONG_RANGE || interrupt::check().is_err(),
            };
            let is_due = count.is_power_of_two() || count.is_multiple_of(1024);
            if paused.is_some()
                || is_due && count > 1 && (is_slow() || !is_stored && ordered::is_full(passage.out))
            {
                break false;
            }
            let Some(item) = items.next() else { break true };
            (*paused, count) = (passage.work(Ok(item)), count + 1);
        };
        drop(passage);
        self.permit = outer;
        is_done
    }
}
