//! One item on its way through a pass. A game is put in view, and stays there from step to step.

use std::mem::{replace, swap};
use std::sync::atomic::Ordering::Relaxed;

use super::code::{Action, Code, Pass, PassStep, Test};
use super::machine::{Machine, Permit};
use super::memory::Memory;
use crate::base::{Error, ErrorKind, Result, interrupt};
use crate::game::{Counter, Game, View};
use crate::plan::Target;
use crate::runtime::{Args, Body, Dependency, Key, Keyed, Keying, Prepare, Value};
use crate::stream::ordered::{self, Outputs};

/// The positions that are still to come of a long game, for the steps from the `next` on.
pub struct Remainder {
    positions: Positions,
    next: usize,
    /// A fault that has been met, and is told once the game is done with.
    cut_short: Option<Error>,
}

/// What the stage after a pass wants of each item.
#[derive(Clone)]
pub enum Delivery {
    AsItIs,
    Prepared(Prepare),
    /// Only that it is there. It may be added to this instead.
    Number(Counter),
}

enum Positions {
    /// Those of the main line, from where it stands.
    Line(View),
    Tree(Box<dyn Iterator<Item = Game> + Send>),
}

/// What the item is, while its game is in view.
type Wrap = fn(View) -> Value;

pub struct PassRun<'p, 'a> {
    machine: &'p mut Machine<'a>,
    pass: &'a Pass,
    pub out: &'p mut Outputs<Keyed>,
    /// So many are enough.
    pub wanted: usize,
    pub delivery: Delivery,
    /// The items that have been counted and not given.
    counted: usize,
    faults: usize,
    /// Whether an error has come out that ends the pipeline.
    pub has_failed: bool,
    /// The pipeline's own view, while an item's is in its place.
    home: Option<View>,
    /// Whether a game's positions are being gone through, so that an inner walk cannot pause.
    is_walking: bool,
    paused: Option<Box<Remainder>>,
}

impl Drop for PassRun<'_, '_> {
    #[inline]
    fn drop(&mut self) {
        if let Delivery::Number(counter) = &self.delivery {
            counter.fetch_add(self.counted, Relaxed);
        }
    }
}

impl<'p, 'a> PassRun<'p, 'a> {
    #[inline]
    pub fn new(machine: &'p mut Machine<'a>, pass: &'a Pass, out: &'p mut Outputs<Keyed>) -> Self {
        PassRun {
            machine,
            pass,
            out,
            wanted: usize::MAX,
            delivery: Delivery::AsItIs,
            counted: 0,
            faults: 0,
            has_failed: false,
            home: None,
            is_walking: false,
            paused: None,
        }
    }

    /// How many items have come out.
    pub fn given(&self) -> usize {
        self.out.len() - self.faults
    }

    fn is_full(&self) -> bool {
        ordered::is_full(self.out) || self.given() >= self.wanted
    }

    /// Whether what has come out should be taken before any more is made.
    #[inline(always)]
    pub fn should_wait(&self) -> bool {
        self.has_failed || ordered::is_full(self.out)
    }

    pub fn seed(&mut self, seed: u64) {
        self.machine.state.session.rng.seed(seed);
    }

    /// Gives back what is left of the item, if so much has come of it that it should wait.
    #[inline(always)]
    pub fn work(&mut self, item: Result<Value>) -> Option<Box<Remainder>> {
        self.attempt(
            #[inline(always)]
            |passage| passage.send(item?, 0),
        )
    }

    pub fn resume(&mut self, rest: Remainder) -> Option<Box<Remainder>> {
        self.attempt(|passage| {
            passage.machine.cut_short = rest.cut_short;
            passage.positions(rest.positions, rest.next)
        })
    }

    #[inline(always)]
    fn attempt(&mut self, send: impl FnOnce(&mut Self) -> Result<()>) -> Option<Box<Remainder>> {
        let outer = self.machine.cut_short.take();
        let sent = send(self);
        match (sent, replace(&mut self.machine.cut_short, outer)) {
            (Err(error), _) => self.fail(error),
            (_, Some(fault)) => self.fail(fault.of_kind(ErrorKind::CutShort)),
            _ => {}
        }
        self.paused.take()
    }

    #[cold]
    fn fail(&mut self, error: Error) {
        (self.faults, self.has_failed) =
            (self.faults + 1, !error.is_about_game() || self.has_failed);
        self.out.push_back(Err(error.within(&self.pass.source)));
    }

    #[inline(always)]
    fn send(&mut self, item: Value, first: usize) -> Result<()> {
        let (game, wrap): (_, Wrap) = match item {
            Value::Game(game) => (game, Value::Game),
            Value::Position(game) => (game, Value::Position),
            _ => return self.send_plain(item, first),
        };
        self.viewing(
            game,
            #[inline(always)]
            |passage| passage.send_viewed(wrap, first),
        )
    }

    /// Runs `body` with another game in view.
    #[inline(always)]
    fn viewing<T>(&mut self, game: View, body: impl FnOnce(&mut Self) -> T) -> T {
        let (outer, dependency) =
            (replace(&mut self.machine.state.session.view, game), self.machine.dependency);
        let kept = if self.home.is_some() { Some(outer) } else { self.home.replace(outer) };
        let made = body(self);
        if let Some(outer) = kept.or_else(|| self.home.take()) {
            self.machine.state.session.view = outer;
        }
        self.machine.dependency = dependency | self.machine.dependency.elsewhere();
        made
    }

    /// Runs `body` with the pipeline's own view back in place.
    #[inline(always)]
    fn at_home<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let Some(mut other) = self.home.take() else { return body(self) };
        swap(&mut self.machine.state.session.view, &mut other);
        let made = body(self);
        swap(&mut self.machine.state.session.view, &mut other);
        self.home = Some(other);
        made
    }

    #[inline(always)]
    fn value(&mut self, code: &'a Code) -> Result<Value> {
        self.machine.execute(code).map(|_| self.machine.memory().fetch(self.pass.result))
    }

    #[inline(always)]
    fn finish(&mut self, item: Value, key: Option<Value>) -> Result<()> {
        let key = match (key, &self.pass.ending) {
            (None, Some(site)) if let Body::Keyed { key, .. } = site.command.body => match key {
                Keying::Itself => item.clone(),
                Keying::Identity => Key::fingerprint(&item)?,
                Keying::By(key) => self.at_home(|passage| {
                    let Machine { state, base, .. } = passage.machine;
                    let memory = Memory::new(&mut state.slots, *base, &[]);
                    key(&state.session, &item, &mut Args::new(site.values(&memory), &site.spans))
                })?,
            },
            (key, _) => key.unwrap_or_default(),
        };
        match self.delivery {
            Delivery::Prepared(prepare) => {
                self.out.push_back(prepare(item).map(|item| Keyed { key, item }))
            }
            _ => self.out.push_back(Ok(Keyed { key, item })),
        }
        Ok(())
    }

    /// An item that is no game. It waits in `$it`.
    #[inline(always)]
    fn send_plain(&mut self, item: Value, first: usize) -> Result<()> {
        let (pass, mut key) = (self.pass, None);
        self.machine.memory()[pass.it].set(item);
        for (at, step) in pass.steps.iter().enumerate().skip(first) {
            let outer = pass
                .follows_games
                .then(|| replace(&mut self.machine.dependency, Dependency::NOTHING));
            let (holds, made) = match &step.action {
                Action::Where(test) => (self.machine.execute(&test.code)?, None),
                Action::Map(code) | Action::Key(code) => (true, Some(self.value(code)?)),
                _ => return Err(self.machine.memory()[pass.it].is_not("games").at(step.span)),
            };
            if let Some(outer) = outer {
                if self.machine.dependency.reads_game() {
                    return Err(no_game(&self.machine.memory()[pass.it]).at(step.span));
                }
                self.machine.dependency |= outer;
            }
            match (made, &step.action) {
                _ if !holds => {
                    self.machine.memory()[pass.it].set(Value::None);
                    return Ok(());
                }
                (made, Action::Key(_)) => key = made,
                (Some(game), _) if game.as_view().is_some() => {
                    return self.send_again(game, at + 1);
                }
                (Some(made), _) => self.machine.memory()[pass.it].set(made),
                (None, _) => {}
            }
        }
        let item = std::mem::take(&mut self.machine.memory()[pass.it]);
        self.finish(item, key)
    }

    #[inline(never)]
    fn send_again(&mut self, item: Value, first: usize) -> Result<()> {
        self.at_home(|passage| passage.send(item, first))
    }

    #[inline(always)]
    fn bind(&mut self, step: &PassStep, wrap: Wrap) {
        if step.reads_it {
            let item = wrap(self.machine.state.session.view.clone());
            self.machine.memory()[self.pass.it].set(item);
        }
    }

    fn send_viewed(&mut self, wrap: Wrap, first: usize) -> Result<()> {
        let mut key = None;
        for (at, step) in self.pass.steps.iter().enumerate().skip(first) {
            self.bind(step, wrap);
            match &step.action {
                Action::Where(test) if !self.machine.execute(&test.code)? => return Ok(()),
                Action::Where(_) => {}
                Action::Key(code) => key = Some(self.value(code)?),
                Action::Map(code) => {
                    return self.value(code).and_then(|made| self.send_again(made, at + 1));
                }
                Action::Find(test) => {
                    let Some(there) = self.machine.first_where(test)? else { return Ok(()) };
                    return self.viewing(there, |passage| passage.send_viewed(Value::Game, at + 1));
                }
                Action::Edit(code) => {
                    let edited = self.edit(code)?;
                    return self.viewing(edited, |passage| passage.send_viewed(wrap, at + 1));
                }
                Action::Positions { with_variations } => {
                    let game = &self.machine.state.session.view;
                    let positions = match with_variations.then(|| game.to_game()) {
                        Some(Ok(tree)) => Positions::Tree(Box::new(tree.at_start().places())),
                        Some(Err(fault)) => {
                            let start = game.at_start()?;
                            self.machine.cut_short = Some(fault);
                            Positions::Line(start)
                        }
                        None => Positions::Line(game.at_start()?),
                    };
                    return self.positions(positions, at + 1);
                }
            }
        }
        if let Delivery::Number(_) = self.delivery {
            self.counted += 1;
            return Ok(());
        }
        self.finish(wrap(self.machine.state.session.view.clone()), key)
    }

    fn edit(&mut self, code: &'a Code) -> Result<View> {
        let number = self.machine.state.session.view.record().map(|record| record.number());
        let saved = self.machine.state.session.save()?;
        let ran = self.machine.permitting(Permit::Edit, |machine| machine.execute(code));
        let edited = self.machine.state.session.restore(saved);
        ran.map(|_| edited).map_err(|error| match (error.kind(), number) {
            (ErrorKind::Failure | ErrorKind::Limit, number) => {
                let game = Value::Game(self.machine.state.session.view.clone());
                error.about(
                    number.map_or(format!("in {game}"), |number| format!("game {number} ({game})")),
                )
            }
            _ => error,
        })
    }

    fn positions(&mut self, positions: Positions, next: usize) -> Result<()> {
        let may_pause = !replace(&mut self.is_walking, true);
        let rest = match positions {
            Positions::Line(start) => self.viewing(start, |passage| passage.line(next, may_pause)),
            Positions::Tree(mut places) => loop {
                let Some(place) = places.next() else { break Ok(None) };
                let sent = self.viewing(View::Game(place), |passage| {
                    passage.send_viewed(Value::Position, next)
                });
                if let Err(error) = sent.and_then(|()| interrupt::check()) {
                    break Err(error);
                }
                if may_pause && self.is_full() {
                    break Ok(Some(Positions::Tree(places)));
                }
            },
        };
        self.is_walking = !may_pause;
        let cut_short = &mut self.machine.cut_short;
        self.paused = rest?
            .map(|positions| Remainder { positions, next, cut_short: cut_short.take() }.into());
        Ok(())
    }

    /// A `where` that comes next is a search, and so passes over what cannot change its answer.
    fn line(&mut self, next: usize, may_pause: bool) -> Result<Option<Positions>> {
        let test: Option<&'a Test> = match self.pass.steps.get(next) {
            Some(PassStep { action: Action::Where(test), reads_it: false, .. }) => Some(test),
            _ => None,
        };
        let target = test.and_then(|test| self.machine.target(test));
        let mut scan = target.as_deref().map(Target::scan);
        let only_counts =
            matches!(self.delivery, Delivery::Number(_)) && next + 1 == self.pass.steps.len();
        loop {
            scan.iter_mut().for_each(|scan| scan.count = only_counts.then_some(0));
            let found = test.map_or(Ok(true), |test| self.machine.search(test, &mut scan, false));
            self.counted += scan.as_ref().and_then(|scan| scan.count).unwrap_or(0);
            if !found? {
                return Ok(None);
            }
            self.send_viewed(Value::Position, next + usize::from(test.is_some()))?;
            interrupt::check()?;
            let pauses = may_pause && self.is_full();
            let view = &mut self.machine.state.session.view;
            if !view.step_forward()? {
                self.machine.cut_short = view.fault().cloned().or(self.machine.cut_short.take());
                return Ok(None);
            }
            if pauses {
                return Ok(Some(Positions::Line(view.clone())));
            }
        }
    }
}

#[cold]
fn no_game(item: &Value) -> Error {
    Error::new(format!("this reads a game, but the item here is {}", item.described())).hint(
        "ask it before the stage that turns games into other values, or make it a column there",
    )
}
