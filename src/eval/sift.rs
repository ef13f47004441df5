//! The short way through a pass: from one list of plain values straight into another.

use std::time::{Duration, Instant};

use super::code::{Action, Pass};
use super::machine::{Machine, Permit};
use crate::base::{Number, interrupt};
use crate::runtime::{List, Value};

/// After this long, work is worth the start of threads.
pub const PATIENCE: Duration = Duration::from_millis(2);
/// Unless its items are so quick that handing them over would cost as much.
const QUICK_ITEM: Duration = Duration::from_nanos(400);
/// A longer range is streamed, so that it need never be held.
const LONGEST: usize = 1 << 22;

impl<'a> Machine<'a> {
    /// Takes items off the list until it has `wanted` results, an item is a game or fails, or they
    /// prove slow enough to share out. Gives the results, and whether they are all.
    pub fn sift(&mut self, pass: &'a Pass, list: &mut List, wanted: usize) -> (List, bool) {
        let count = list.count();
        let is_plain = pass.ending.is_none()
            && !pass.follows_games
            && self.state.session.settings.shortcuts
            && !self.library.may_be_random(&pass.tree.uses);
        if !is_plain || count > LONGEST {
            return (List::default(), false);
        }
        let first =
            if let Some((Number::Small(first), _)) = list.bounds() { Some(first) } else { None };
        let keeps_all = pass.steps.iter().all(|step| matches!(step.action, Action::Map(_)));
        let mut kept = List::with_capacity(if keeps_all { count.min(wanted) } else { 0 });
        let began = (self.permit == Permit::Anything && count > 3).then(Instant::now);
        let outer = std::mem::replace(&mut self.permit, Permit::Read);
        let mut at = 0;
        while at < count && kept.count() < wanted {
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
            match self.sift_item(pass) {
                Some(true) if kept.push(&self.memory()[pass.it]).is_ok() => {}
                Some(false) => {}
                _ => break,
            }
            at += 1;
        }
        self.permit = outer;
        self.memory()[pass.it].set_with(|| Value::None);
        let is_done = at == count || kept.count() >= wanted;
        if !is_done && at > 0 && list.keep(at..count).is_err() {
            return (List::default(), false);
        }
        (kept, is_done)
    }

    /// Whether the item in `$it` passes, as what is there now. `None` if this is no way for it.
    #[inline(always)]
    fn sift_item(&mut self, pass: &'a Pass) -> Option<bool> {
        for step in &pass.steps {
            match &step.action {
                _ if self.memory()[pass.it].as_view().is_some() => return None,
                Action::Where(test) if self.execute(&test.code).ok()? => {}
                Action::Where(_) => return Some(false),
                Action::Map(code) => {
                    self.execute(code).ok()?;
                    let mut memory = self.memory();
                    memory.pair(pass.it, pass.result).map(|(it, made)| it.set_copy(made))?;
                    memory.release(pass.result);
                }
                _ => return None,
            }
        }
        Some(true)
    }
}
