//! Pipelines. A pass runs in this machine while that is quick, and else in forks, on any thread.

use std::mem::take;
use std::sync::Arc;
use std::time::Instant;

use super::code::{Consumer, Library, Origin, Pass, Pipeline, Site, Stage};
use super::machine::{Machine, Permit, Scope, State};
use super::memory::Reg;
use super::pass::{Job, Passage};
use super::sift::{PATIENCE, Sifted};
use super::walk;
use crate::base::{Error, Result, interrupt};
use crate::runtime::{
    Args, Body, Columns, Faults, Flow, Keyed, ListIter, Prepare, Stream, Takes, Value, Watch,
};
use crate::stream::ordered::{self, Outputs};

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
        let consumed = match (self.flow(pipeline), pipeline.consumer) {
            (Ok(flow), Consumer::Loop { state, .. }) => match self.start_loop(flow, state) {
                Ok(items) => {
                    self.scopes.push(Scope::Loop { items, reading });
                    return Ok(());
                }
                Err(error) => Err(error),
            },
            (Ok(Flow::Value(ref mut value)), Consumer::Value(dst)) => {
                self.memory()[dst].set_moved(value);
                Ok(())
            }
            (Ok(flow), Consumer::Value(dst)) => {
                flow.into_value().map(|value| self.memory()[dst].set(value))
            }
            (Ok(Flow::Value(Value::None)), Consumer::Show { is_question: false }) => Ok(()),
            (Ok(flow), Consumer::Show { is_question }) => self.display(flow, is_question),
            (Err(error), _) => Err(error),
        };
        consumed.and(self.stop_reading(reading))
    }

    /// Items that are at hand go into the loop's state, and others are given back as a stream.
    fn start_loop(&mut self, flow: Flow, state: Reg) -> Result<Option<Stream>> {
        match flow {
            Flow::Value(items) => {
                self.memory()[state].set(items);
                walk::start(&mut self.memory(), state, state).map(|()| None)
            }
            Flow::Numbered(list) => {
                walk::start_numbered(&mut self.memory(), state, list);
                Ok(None)
            }
            _ => {
                [state, state.next()].into_iter().for_each(|reg| self.memory()[reg].clear());
                flow.into_stream(self.faults()).map(Some)
            }
        }
    }

    /// Only the outermost of the pipelines that read files can tell of all the faulty games.
    #[inline]
    pub fn stop_reading(&mut self, reading: usize) -> Result<()> {
        self.state.session.reading.truncate(reading);
        match reading == 0
            && self.permit == Permit::Anything
            && self.state.session.faults.has_news()
        {
            true => self.tell(self.state.session.faults.report()),
            false => Ok(()),
        }
    }

    /// Where a list's faulty games are reported. In a stage they are faults of its own item.
    pub fn faults(&self) -> Option<Faults> {
        (self.permit == Permit::Anything).then(|| self.state.session.faults.clone())
    }

    fn flow(&mut self, pipeline: &'a Pipeline) -> Result<Flow> {
        let mut flow = match &pipeline.origin {
            Origin::Game => {
                self.watch |= Watch::TAGS;
                Flow::Value(Value::Game(self.state.session.view.clone()))
            }
            Origin::Value(src) => Flow::Value(take(&mut self.memory()[*src])),
            Origin::Command(site, span) => {
                let Body::Source(open) = site.command.body else {
                    return Err(Error::new("this is no source"));
                };
                self.with_args(site, |machine, args| open(&mut machine.state.session, args))
                    .map_err(|error| error.at(*span))?
            }
        };
        if let (Flow::Games(games, _), Some(caller)) = (&flow, &mut self.caller) {
            caller.frontend.follow(&games.progress);
        }
        for (at, (stage, span)) in pipeline.stages.iter().enumerate() {
            let later = &pipeline.stages[at + 1..];
            match stage {
                Stage::Command(site, columns) => self.stage(site, columns, &mut flow),
                Stage::Pass(pass) => self.through(pass, &mut flow, later, pipeline.consumer),
            }
            .map_err(|error| error.at(*span))?;
        }
        Ok(flow)
    }

    #[inline(always)]
    fn stage(&mut self, site: &Site, columns: &Option<Columns>, flow: &mut Flow) -> Result<()> {
        match (site.command.of_list, &*flow) {
            (Some(of_list), Flow::Value(Value::List(list))) => {
                *flow = self.with_args(site, |machine, args| {
                    of_list(&mut machine.state.session, list, list, args)
                })?;
                Ok(())
            }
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
        let mut items = take(flow).into_stream(self.faults())?;
        items.columns.clone_from(columns);
        *flow = self.with_args(site, |machine, args| match site.command.body {
            Body::Stage(stage) => stage(&mut machine.state.session, items, args),
            Body::Sink(sink) => sink(&mut machine.acting()?, items, args).map(|()| Flow::default()),
            _ => Err(Error::new("this is no stage")),
        })?;
        self.pass_on_notes()
    }

    /// Sends the flow through a pass, and through the stage that ends it.
    #[inline(never)]
    fn through<T>(
        &mut self,
        pass: &'a Arc<Pass>,
        flow: &mut Flow,
        later: &[(Stage, T)],
        consumer: Consumer,
    ) -> Result<()> {
        let demand = self.demand(pass, later, consumer);
        if let Flow::Value(Value::Map(_)) | Flow::Numbered(_) = flow {
            *flow = Flow::Items(take(flow).into_stream(self.faults())?);
        }
        let sifted = match demand {
            Demand::AtMost(wanted) => self.sift(pass, flow, wanted),
            Demand::Unknown => Sifted::default(),
        };
        let rest = match (sifted.is_done, &pass.ending) {
            (true, None) => {
                *flow = Flow::Value(sifted.kept.into());
                return Ok(());
            }
            (true, Some(site)) if let Some(of_list) = site.command.of_list => {
                let (items, keys) = (&sifted.kept, sifted.keys.as_ref().unwrap_or(&sifted.kept));
                *flow = self.with_args(site, |machine, args| {
                    of_list(&mut machine.state.session, items, keys, args)
                })?;
                return Ok(());
            }
            (true, _) => None,
            (false, ending) => {
                let prepare = self.preparation(later).filter(|_| ending.is_none());
                Some(self.pass(pass, take(flow), demand, prepare)?)
            }
        };
        let items = sifted.keyed(rest);
        *flow = match pass.ending.as_ref().map(|site| (site, site.command.body)) {
            Some((site, Body::Keyed { gather, .. })) => self
                .with_args(site, |machine, args| gather(&mut machine.state.session, items, args))?,
            _ => Flow::Items(items.convert(|keyed| Ok(keyed.item))),
        };
        Ok(())
    }

    fn demand<T>(&mut self, pass: &Pass, later: &[(Stage, T)], consumer: Consumer) -> Demand {
        let later = later.iter().map(|(stage, _)| match stage {
            Stage::Command(site, _) => Some(site),
            Stage::Pass(pass) => pass.ending.as_ref(),
        });
        for (at, site) in pass.ending.iter().map(Some).chain(later).enumerate() {
            match site.map(|site| (site, site.command.takes)) {
                Some((_, Takes::All)) => return Demand::AtMost(usize::MAX),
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

    fn preparation<T>(&mut self, later: &[(Stage, T)]) -> Option<Prepare> {
        let (Stage::Command(site, _), _) = later.first()? else { return None };
        site.command.prepares?(&mut Args::new(site.values(&self.memory()), &site.spans))
    }

    fn pass(
        &mut self,
        pass: &'a Arc<Pass>,
        flow: Flow,
        demand: Demand,
        prepare: Option<Prepare>,
    ) -> Result<Stream<Keyed>> {
        let (faults, shortcuts) = (self.faults(), self.state.session.settings.shortcuts);
        let is_random = self.library.may_be_random(&pass.tree.uses);
        let (mut done, mut paused) = (Outputs::new(), None);
        let (items, faults): (Box<dyn Iterator<Item = Result<Value>> + Send>, _) =
            match (flow, demand) {
                (Flow::Games(mut games, faults), _) => {
                    if shortcuts {
                        let ending =
                            pass.ending.as_ref().map(|site| site.values(&self.memory()).to_vec());
                        games.set_filter(
                            self.plan(|planner| planner.filter(&pass.tree, ending.as_deref())).0,
                        );
                    }
                    (Box::new(games.map(|game| game.map(Value::from))), Some(faults))
                }
                (Flow::Value(value), Demand::AtMost(wanted)) if shortcuts && !is_random => {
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
        let is_whole = matches!(demand, Demand::AtMost(usize::MAX));
        let has_cores = is_whole && !done.is_empty()
            || pass.follows_games
            || is_whole && self.callers.is_empty();
        let threads = if has_cores { self.state.session.settings.threads() } else { 1 };
        let fork = Fork { prepare, ..self.fork(pass, is_random) };
        let make_worker = move || {
            let mut fork = fork.clone();
            move |job, out: &mut _| fork.work(job, out)
        };
        let jobs = paused
            .into_iter()
            .chain((0..).zip(items).map(|(number, item)| Job::Item(number, item)));
        let rest = ordered::flat_map(jobs, threads, make_worker)?;
        Ok(if done.is_empty() {
            Stream::boxed(rest, faults)
        } else {
            Stream::new(done.into_iter().chain(rest), faults)
        })
    }

    /// Works on the items in this machine. False if it has left some, since they are many or slow.
    fn pass_here(
        &mut self,
        pass: &'a Pass,
        items: &mut ListIter,
        wanted: usize,
        out: &mut Outputs<Keyed>,
        paused: &mut Option<Job>,
    ) -> bool {
        let is_stored = items.whole().is_none_or(|list| list.ends().is_none());
        let began = (self.permit == Permit::Anything).then(Instant::now);
        out.reserve(items.size_hint().0.min(wanted).min(1024));
        let outer = std::mem::replace(&mut self.permit, Permit::Read);
        let mut passage = Passage::new(self, pass, out);
        passage.wanted = wanted;
        let mut count = 0usize;
        let is_done = loop {
            let is_stopped =
                |last: &Result<_>| last.as_ref().is_err_and(|error| !error.is_about_game());
            if passage.out.back().is_some_and(is_stopped) || passage.given() >= wanted {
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
            (*paused, count) = (passage.work(Job::Item(0, Ok(item))), count + 1);
        };
        self.permit = outer;
        is_done
    }

    fn fork(&mut self, pass: &Arc<Pass>, is_random: bool) -> Fork {
        let locals = self.locals();
        let State { session, slots, declared, .. } = &mut *self.state;
        // Nothing here can see what a fork reads.
        self.watch |= Watch::CHANCE;
        let own = slots[..declared.len()].iter().chain(&slots[locals..self.base + pass.size]);
        Fork {
            seed: is_random.then(|| session.rng.u64(..)),
            state: State {
                session: session.fork(),
                slots: own.cloned().collect(),
                declared: declared.clone(),
                plans: Default::default(),
                draft: Default::default(),
            },
            base: self.base.min(declared.len()),
            library: self.library.clone(),
            calls: self.outer_calls + self.callers.len(),
            pass: pass.clone(),
            prepare: None,
        }
    }
}

/// All that a pass needs, as it stood when its pipeline started.
#[derive(Clone)]
struct Fork {
    state: State,
    base: usize,
    library: Arc<Library>,
    calls: usize,
    pass: Arc<Pass>,
    seed: Option<u64>,
    prepare: Option<Prepare>,
}

impl Fork {
    #[inline]
    fn work(&mut self, job: Job, out: &mut Outputs<Keyed>) -> Option<Job> {
        if let (Some(seed), Job::Item(number, Ok(item))) = (self.seed, &job) {
            self.state.session.rng.seed(seed ^ identity(item, *number));
        }
        let mut machine = Machine {
            base: self.base,
            outer_calls: self.calls,
            ..Machine::new(&mut self.state, &self.library, None)
        };
        let before = out.len();
        let rest = Passage::new(&mut machine, &self.pass, out).work(job);
        if let Some(prepare) = self.prepare {
            for made in out.range_mut(before..) {
                if let Ok(Keyed { item, .. }) = made {
                    match prepare(std::mem::take(item)) {
                        Ok(prepared) => *item = prepared,
                        Err(error) => *made = Err(error),
                    }
                }
            }
        }
        rest
    }
}

/// What seeds an item's `pick`, so that it depends on no thread and on no game passed over.
fn identity(item: &Value, number: u64) -> u64 {
    use std::hash::BuildHasher;
    let hasher = rustc_hash::FxBuildHasher;
    match item.as_view().and_then(|game| Some((game, game.record()?.number()))) {
        Some((game, number)) => {
            let tags = ["White", "Black", "Date"]
                .map(|name| Value::of_tag(game, name).unwrap_or_default().to_string());
            hasher.hash_one((number, tags, game.ply().ok()))
        }
        None => hasher.hash_one(number),
    }
}
