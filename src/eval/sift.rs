//! The short way through a pass: from one list of plain values straight into another.

use std::time::{Duration, Instant};

use super::code::{Action, Pass};
use super::machine::{Machine, Permit};
use crate::base::{Error, Number, Result, interrupt};
use crate::runtime::{List, Value};

/// After this long, work is worth the start of threads.
pub const PATIENCE: Duration = Duration::from_millis(2);
/// Unless its items are so quick that handing them over would cost as much.
const QUICK_ITEM: Duration = Duration::from_nanos(400);
/// A longer range is streamed, so that it need never be held.
const LONGEST: usize = 1 << 22;

/// What has come of the items that were taken.
#[derive(Default)]
pub struct Sifted {
    pub kept: List,
    /// Of the last of them.
    pub failure: Option<Error>,
    /// Whether no more need be taken.
    pub is_done: bool,
}

impl Sifted {
    pub fn items(self) -> impl Iterator<Item = Result<Value>> {
        self.kept.into_iter().map(Ok).chain(self.failure.map(Err))
    }
}

impl<'a> Machine<'a> {
    /// Takes items off the list until it has `wanted` results, an item is a game or fails, or they
    /// prove slow enough to share out.
    pub fn sift(&mut self, pass: &'a Pass, list: &mut List, wanted: usize) -> Sifted {
        let count = list.count();
        let is_plain = pass.ending.is_none()
            && !pass.follows_games
            && self.state.session.settings.shortcuts
            && !self.library.may_be_random(&pass.tree.uses);
        if !is_plain || count > LONGEST {
            return Sifted::default();
        }
        let first =
            if let Some((Number::Small(first), _)) = list.bounds() { Some(first) } else { None };
        let keeps_all = pass.steps.iter().all(|step| matches!(step.action, Action::Map(_)));
        let mut kept = List::with_capacity(if keeps_all { count.min(wanted) } else { 0 });
        let began = (self.permit == Permit::Anything && count > 3).then(Instant::now);
        let outer = std::mem::replace(&mut self.permit, Permit::Read);
        let (mut at, mut failure) = (0, None);
        while at < count && kept.count() < wanted && failure.is_none() {
            let is_slow = |began: Instant| began.elapsed() > PATIENCE.max(QUICK_ITEM * at as u32);
            let is_due = at.is_power_of_two() && at > 1 || at % 4096 == 4095;
            if is_due && (began.is_some_and(is_slow) || interrupt::check().is_err()) {
                break;
            }
            match (list.as_items(), first.and_then(|first| first.checked_add(at as i64))) {
                (Some(items), _) => self.memory()[pass.it].set_copy(&items[at]),
                (_, Some(number)) => self.memory().set_int(pass.it, number),
                _ => self.memory()[pass.it].set(list.nth(at).into()),
            }
            failure = match self.sift_item(pass) {
                Ok(Some(true)) => kept.push(&self.memory()[pass.it]).err(),
                Ok(Some(false)) => None,
                Ok(None) => break,
                Err(error) => Some(error),
            };
            at += 1;
        }
        self.permit = outer;
        self.memory()[pass.it].set_with(|| Value::None);
        let is_done = failure.is_none() && (at == count || kept.count() >= wanted);
        if failure.as_ref().is_some_and(|error| !error.is_about_game()) {
            at = count;
        }
        if !is_done && at > 0 && list.keep(at..count).is_err() {
            return Sifted::default();
        }
        Sifted { is_done, kept, failure }
    }

    /// Whether the item in `$it` passes, as what is there now. `None` if this is no way for it.
    #[inline(always)]
    fn sift_item(&mut self, pass: &'a Pass) -> Result<Option<bool>> {
        for step in &pass.steps {
            match &step.action {
                _ if self.memory()[pass.it].as_view().is_some() => return Ok(None),
                Action::Where(test) if self.execute(&test.code)? => {}
                Action::Where(_) => return Ok(Some(false)),
                Action::Map(code) => {
                    self.execute(code)?;
                    let mut memory = self.memory();
                    if let Some((it, made)) = memory.pair(pass.it, pass.result) {
                        it.set_copy(made);
                    }
                    memory.release(pass.result);
                }
                _ => return Ok(None),
            }
        }
        Ok(Some(true))
    }
}
