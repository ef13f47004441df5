//! A copy of the machine that runs one pass, on any thread.

use std::sync::Arc;

use super::code::{Library, Pass};
use super::machine::{Machine, State};
use super::pass::{Delivery, PassRun, Remainder};
use crate::base::Result;
use crate::runtime::{Dependency, Keyed, Value};
use crate::stream::ordered::{self, Ahead, Outputs, Results, Worker};

/// All that a pass needs, as it stood when its pipeline started.
#[derive(Clone)]
pub struct Fork {
    state: State,
    base: usize,
    library: Arc<Library>,
    calls: usize,
    pass: Arc<Pass>,
    seed: Option<u64>,
    delivery: Delivery,
}

impl Machine<'_> {
    pub fn fork(&mut self, pass: &Arc<Pass>, is_random: bool, delivery: &Delivery) -> Fork {
        let locals = self.locals();
        let State { session, slots, declared, .. } = &mut *self.state;
        // Nothing here can see what a fork reads.
        self.dependency |= Dependency::CHANCE;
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
            delivery: delivery.clone(),
        }
    }
}

impl Fork {
    /// What comes of the rest of a game that another machine has begun, and then of the items.
    pub fn run<T: Into<Value> + Send + 'static>(
        self,
        items: impl Iterator<Item = Result<T>> + Send + 'static,
        begun: Option<Box<Remainder>>,
        ahead: Ahead,
    ) -> Result<Results<Keyed>> {
        let first = begun.map(|rest| (self.clone(), rest));
        let start = move || PassWorker { fork: self.clone(), paused: None };
        let results = ordered::flat_map((0..).zip(items), ahead, start)?;
        let Some((fork, rest)) = first else { return Ok(results) };
        let running = PassWorker { fork, paused: Some(rest) };
        Ok(Box::new(
            ordered::in_turn(std::iter::empty::<(u64, Result<T>)>(), running).chain(results),
        ))
    }
}

struct PassWorker {
    fork: Fork,
    paused: Option<Box<Remainder>>,
}

/// Each item comes with its place among them.
impl<T: Into<Value>> Worker<(u64, Result<T>), Keyed> for PassWorker {
    fn work(
        &mut self,
        items: impl Iterator<Item = (u64, Result<T>)>,
        out: &mut Outputs<Keyed>,
    ) -> bool {
        let Fork { state, base, library, calls, pass, seed, delivery } = &mut self.fork;
        let mut machine =
            Machine { base: *base, outer_calls: *calls, ..Machine::new(state, library, None) };
        let mut passage = PassRun::new(&mut machine, pass, out);
        passage.delivery = delivery.clone();
        if let Some(rest) = self.paused.take() {
            self.paused = passage.resume(*rest);
            return true;
        }
        for (number, item) in items {
            let item = item.map(T::into);
            if let (Some(seed), Ok(item)) = (*seed, &item) {
                passage.seed(seed ^ identity(item, number));
            }
            let rest = passage.work(item);
            if rest.is_some() || passage.should_wait() {
                self.paused = rest;
                return true;
            }
        }
        false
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
