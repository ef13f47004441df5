//! Plain values on their way through the steps of a pass. The inner loop asks what to run next,
//! and so need not be left between one item and another.

use std::time::{Duration, Instant};

use super::code::{Action, Code, Pass};
use super::memory::Memory;
use crate::base::{Error, interrupt};
use crate::runtime::{Items, List, Map, Stream, Value};

/// After this long, work is worth the start of threads.
pub const PATIENCE: Duration = Duration::from_millis(2);
/// Unless its items are so quick that handing them over would cost as much.
const QUICK_ITEM: Duration = Duration::from_nanos(400);

/// Where the items come from.
pub enum Supply<'f> {
    Numbers {
        first: i64,
    },
    List(&'f List),
    /// With the place of its next key.
    Pairs(&'f Map, usize),
    /// With the item last taken, which may have to be put back.
    Stream(&'f mut Stream, &'f mut Value),
}

/// Why an inline pass has stopped.
pub enum Stop {
    Done,
    /// Before an item, to let other threads help or Ctrl-C be heard.
    Paused,
    /// At an item that is a game or makes one, or there is no room for it.
    Refused,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Stop {
        Stop::Failed(error)
    }
}

/// A list that is being filled.
pub struct Gathering {
    pub items: Items,
    /// How many there will be, if that is known.
    pub expected: usize,
    pub most_bytes: usize,
    /// Whether it would only come to be a copy of the list that the items are taken from.
    pub is_source: bool,
}

impl Gathering {
    #[inline(always)]
    fn ensure_room(&self, value: &Value) -> Result<(), Stop> {
        let has_room = self.items.bytes_with(value) <= self.most_bytes && value.as_view().is_none();
        has_room.then_some(()).ok_or(Stop::Refused)
    }

    #[inline(always)]
    fn add(&mut self, value: &mut Value) -> Result<(), Stop> {
        if self.is_source
            || matches!(*value, Value::Int(n) if self.items.push_packed(n, self.most_bytes))
        {
            return Ok(());
        }
        self.ensure_room(value)?;
        if self.items.is_empty() {
            self.begin(value);
        }
        Ok(self.items.push_moved(value)?)
    }

    #[inline(never)]
    fn begin(&mut self, first: &Value) {
        let room = self.expected.min(self.most_bytes / size_of::<Value>());
        self.items = Items::fit_for([first].into_iter(), room);
    }
}

pub struct InlinePass<'a, 'f> {
    pub pass: &'a Pass,
    pub supply: Supply<'f>,
    /// How many items there are at most, and how many of those that come out are wanted.
    pub count: usize,
    pub wanted: usize,
    /// Given if other threads could help.
    pub began: Option<Instant>,
    pub kept: Gathering,
    pub keys: Gathering,
    /// How many items are through, and the step that the next has come to.
    pub taken: usize,
    pub step: usize,
    pub stop: Stop,
}

impl<'a> InlinePass<'a, '_> {
    /// The code to run first, unless the pass has stopped before there is any.
    pub fn start(&mut self, memory: &mut Memory) -> Option<&'a Code> {
        self.take(memory).map_err(|stop| self.stop = stop).ok()
    }

    /// The same after a step's code has run, and given this answer.
    #[inline(never)]
    pub fn advance(&mut self, answer: bool, memory: &mut Memory) -> Option<&'a Code> {
        self.after_step(answer, memory).map_err(|stop| self.stop = stop).ok()
    }

    #[inline(always)]
    fn after_step(&mut self, answer: bool, memory: &mut Memory) -> Result<&'a Code, Stop> {
        let Pass { it, result, ref steps, .. } = *self.pass;
        if answer {
            let item = match steps[self.step].action {
                Action::Map(_) => result,
                Action::Key(_) => {
                    self.kept.ensure_room(&memory[it])?;
                    self.keys.add(&mut memory[result]).map(|()| it)?
                }
                _ => it,
            };
            self.step += 1;
            match steps.get(self.step).and_then(|next| next.action.plain_code()) {
                Some(_) if memory[item].as_view().is_some() => return Err(Stop::Refused),
                Some(code) => {
                    if item != it {
                        memory.assign(it, item);
                    }
                    return Ok(code);
                }
                None => self.kept.add(&mut memory[item])?,
            }
        }
        self.taken += 1;
        self.take(memory)
    }

    /// Puts the next item in `$it`.
    #[inline(always)]
    fn take(&mut self, memory: &mut Memory) -> Result<&'a Code, Stop> {
        let it = &mut memory[self.pass.it];
        while self.taken < self.count && self.kept.items.len() < self.wanted {
            if self.is_slow() || interrupt::check().is_err() {
                return Err(Stop::Paused);
            }
            self.supply.next(self.taken, it)?;
            if let Some(code) = self.pass.steps.first().and_then(|step| step.action.plain_code()) {
                self.step = 0;
                return Ok(code);
            }
            self.keep(it)?;
        }
        Err(Stop::Done)
    }

    #[inline(never)]
    fn keep(&mut self, item: &mut Value) -> Result<(), Stop> {
        self.kept.add(item).map(|()| self.taken += 1)
    }

    /// The clock is read less and less often.
    #[inline(always)]
    fn is_slow(&self) -> bool {
        let taken = self.taken;
        self.began.is_some_and(|began| {
            (taken.is_power_of_two() && taken > 1 || taken % 4096 == 4095)
                && began.elapsed() > PATIENCE.max(QUICK_ITEM.saturating_mul(taken as u32))
        })
    }
}

impl Supply<'_> {
    /// Numbers are known to be no games, and take no call.
    #[inline(always)]
    fn next(&mut self, taken: usize, it: &mut Value) -> Result<(), Stop> {
        #[inline(never)]
        fn checked(
            it: &mut Value,
            set: impl FnOnce(&mut Value) -> Result<(), Stop>,
        ) -> Result<(), Stop> {
            set(it)?;
            if it.as_view().is_some() { Err(Stop::Refused) } else { Ok(()) }
        }
        match self {
            Supply::Numbers { first } => it.set_int(*first + taken as i64),
            Supply::List(list) if let Some(ints) = list.as_ints() => it.set_int(ints[taken]),
            Supply::List(list) => {
                checked(it, |it| list.copy_to(taken, it).then_some(()).ok_or(Stop::Done))?
            }
            Supply::Pairs(map, place) => checked(it, |it| {
                let (key, value) = map.next_entry(place).ok_or(Stop::Done)?;
                Ok(it.set_pair(key, value)?)
            })?,
            Supply::Stream(stream, last) => checked(it, |it| {
                last.set_moved(&mut stream.next().ok_or(Stop::Done)??);
                it.set_copy(last);
                Ok(())
            })?,
        }
        Ok(())
    }
}
