//! The short way through a pass: plain values go through this machine, straight into a list.

use std::time::{Duration, Instant};

use super::code::{Action, Pass, PassStep};
use super::machine::{Machine, Permit};
use crate::base::{Error, Result, interrupt};
use crate::chess::Bitboard;
use crate::runtime::{Flow, Items, Keyed, List, Stream, Value};

/// After this long, work is worth the start of threads.
pub const PATIENCE: Duration = Duration::from_millis(2);
/// Unless its items are so quick that handing them over would cost as much.
const QUICK_ITEM: Duration = Duration::from_nanos(400);
/// What may be gathered of items that are only passing through. The rest of them are streamed.
pub const PASSING_BYTES: usize = 32 << 20;

/// What has come of the items that were taken.
#[derive(Default)]
pub struct Sifted {
    pub kept: List,
    /// If they are not their own.
    pub keys: Option<List>,
    /// Of the last of them.
    failure: Option<Error>,
    /// Whether no more need be taken.
    pub is_done: bool,
}

impl Sifted {
    /// The items with their keys, and then those of the `rest`.
    pub fn keyed(self, rest: Option<Stream<Keyed>>) -> Stream<Keyed> {
        let keys = self.keys.unwrap_or_else(|| self.kept.clone());
        let pairs = keys.iter().zip(self.kept.iter()).map(|(key, item)| Ok(Keyed { key, item }));
        match rest {
            Some(rest) if keys.is_empty() && self.failure.is_none() => rest,
            Some(rest) => rest.adapt(|rest| pairs.chain(self.failure.map(Err)).chain(rest)),
            None => Stream::new(pairs, None),
        }
    }
}

/// How much a sift is to gather.
#[derive(Clone, Copy)]
pub struct Quota {
    pub items: usize,
    pub bytes: usize,
}

/// Where the items come from.
enum Supply<'f> {
    Numbers {
        first: i64,
    },
    List(&'f List),
    /// With the item last taken, which may have to be put back.
    Stream(&'f mut Stream, &'f mut Value),
}

/// Why a sift has stopped.
enum Stop {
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

/// A list that a sift is filling.
struct Gathering {
    items: Items,
    /// How many there will be, if that is known.
    expected: usize,
    most_bytes: usize,
    /// Whether it would only come to be a copy of the list that the items are taken from.
    is_source: bool,
}

impl Gathering {
    #[inline(always)]
    fn ensure_room(&self, value: &Value) -> Result<(), Stop> {
        let has_room = value.as_view().is_none() && self.items.bytes_with(value) <= self.most_bytes;
        has_room.then_some(()).ok_or(Stop::Refused)
    }

    #[inline(always)]
    fn add(&mut self, value: &mut Value) -> Result<(), Stop> {
        if self.is_source {
            return Ok(());
        }
        self.ensure_room(value)?;
        if self.items.is_empty() {
            let room = self.expected.min(self.most_bytes / size_of::<Value>());
            self.items = Items::fit_for([&*value].into_iter(), room);
        }
        Ok(self.items.push_moved(value)?)
    }
}

impl<'a> Machine<'a> {
    /// Takes items off the flow for as long as this is the best way for them.
    pub fn sift(&mut self, pass: &'a Pass, flow: &mut Flow, quota: Quota, sifted: &mut Sifted) {
        if pass.follows_games
            || pass.needs_games
            || !self.state.session.settings.shortcuts
            || self.library.may_be_random(&pass.tree.uses)
        {
            return;
        }
        let has_no_game = |list: &List| {
            list.as_values().is_none_or(|all| all.iter().all(|item| item.as_view().is_none()))
        };
        let mut last = Value::None;
        let (supply, count) = match &mut *flow {
            Flow::Value(Value::List(List::Squares(squares))) if pass.only_chooses() => {
                return self.sift_squares(pass, squares, quota.items, sifted);
            }
            Flow::Value(Value::List(List::Range(_))) => return,
            Flow::Value(Value::List(List::Span(span))) => {
                (Supply::Numbers { first: span.start }, Some(span.clone().count()))
            }
            Flow::Value(Value::List(list)) if pass.steps.is_empty() && has_no_game(list) => {
                (sifted.kept, sifted.is_done) = (std::mem::take(list), true);
                return;
            }
            Flow::Value(Value::List(list)) => (Supply::List(list), Some(list.count())),
            Flow::Items(stream) => (Supply::Stream(stream, &mut last), None),
            _ => return,
        };
        let expected = count.filter(|_| pass.keeps_all).map_or(4, |count| count.min(quota.items));
        let gathering = |is_source| Gathering {
            items: Items::default(),
            expected,
            most_bytes: quota.bytes,
            is_source,
        };
        let only_keys = matches!(pass.steps[..], [PassStep { action: Action::Key(_), .. }]);
        let is_source = only_keys && matches!(supply, Supply::List(_));
        let (mut kept, mut keys, mut taken) = (gathering(is_source), gathering(false), 0);
        let bounds = (count.unwrap_or(usize::MAX), quota.items);
        let stop = self.sift_all(pass, supply, bounds, [&mut kept, &mut keys], &mut taken);
        if !keys.items.is_empty() {
            sifted.keys = Some(keys.items.into());
        }
        match &*flow {
            // A part of a list is within the limits, as the whole is.
            Flow::Value(Value::List(list)) if kept.is_source => sifted.kept = list.slice(0..taken).unwrap_or_default(),
            _ => sifted.kept = kept.items.into(),
        }
        [pass.it, pass.result].into_iter().for_each(|reg| self.memory()[reg].release());
        if let Stop::Done = stop {
            sifted.is_done = true;
            return;
        }
        let mut failure = if let Stop::Failed(error) = &stop { Some(error.clone()) } else { None };
        match flow {
            _ if failure.as_ref().is_some_and(|error| !error.is_about_game()) => {
                *flow = Flow::default()
            }
            Flow::Value(Value::List(list)) => {
                let rest = taken + usize::from(failure.is_some())..list.count();
                failure = failure.or(list.keep(rest).err());
            }
            Flow::Items(stream) if matches!(stop, Stop::Refused) => stream.put_back(last),
            _ => {}
        }
        sifted.failure = failure;
    }

    #[inline(always)]
    fn sift_all(
        &mut self,
        pass: &'a Pass,
        mut supply: Supply,
        (count, wanted): (usize, usize),
        [kept, keys]: [&mut Gathering; 2],
        taken: &mut usize,
    ) -> Stop {
        let may_share = self.permit == Permit::Anything && pass.may_be_slow && count > 3;
        let began = (may_share && self.state.session.settings.threads() > 1).then(Instant::now);
        // The clock is read less and less often.
        let is_slow = |taken: usize| {
            began.is_some_and(|began| {
                (taken.is_power_of_two() && taken > 1 || taken % 4096 == 4095)
                    && began.elapsed() > PATIENCE.max(QUICK_ITEM.saturating_mul(taken as u32))
            })
        };
        self.permitting(
            Permit::Read,
            #[inline(always)]
            |machine| {
                while *taken < count && kept.items.len() < wanted {
                    if is_slow(*taken) || interrupt::check().is_err() {
                        return Stop::Paused;
                    }
                    let it = &mut machine.state.slots[machine.base + pass.it.slot()];
                    match &mut supply {
                        Supply::Numbers { first } => it.set_int(*first + *taken as i64),
                        Supply::List(list) => _ = list.copy_to(*taken, it),
                        Supply::Stream(stream, last) => match stream.next() {
                            Some(Ok(mut item)) => {
                                last.set_moved(&mut item);
                                it.set_copy(last);
                            }
                            Some(Err(error)) => return Stop::Failed(error),
                            None => break,
                        },
                    }
                    if it.as_view().is_some() {
                        return Stop::Refused;
                    }
                    if let Err(stop) = machine.sift_item(pass, kept, keys) {
                        return stop;
                    }
                    *taken += 1;
                }
                Stop::Done
            },
        )
    }

    /// Squares that are only chosen among stay a set.
    fn sift_squares(&mut self, pass: &'a Pass, squares: &mut Bitboard, wanted: usize, sifted: &mut Sifted) {
        let (mut kept, mut left) = (Bitboard::EMPTY, wanted);
        let mut choose = |machine: &mut Self, square| {
            machine.memory()[pass.it].set_with(|| Value::Square(square));
            for code in pass.steps.iter().filter_map(|step| step.action.plain_code()) {
                if left == 0 || !machine.execute(code)? {
                    return Ok(());
                }
            }
            (kept, left) = (kept.with(square), left - 1);
            Ok(())
        };
        let chosen = self.permitting(Permit::Read, |machine| {
            std::iter::from_fn(|| squares.pop_front())
                .try_for_each(|square| choose(machine, square))
        });
        (sifted.kept, sifted.is_done, sifted.failure) = (List::Squares(kept), chosen.is_ok(), chosen.err());
    }

    /// Sends the item in `$it` through the steps.
    #[inline(always)]
    fn sift_item(
        &mut self,
        pass: &'a Pass,
        kept: &mut Gathering,
        keys: &mut Gathering,
    ) -> Result<(), Stop> {
        let mut item = pass.it;
        for step in &pass.steps {
            if item != pass.it {
                self.memory().assign(pass.it, std::mem::replace(&mut item, pass.it));
            }
            match &step.action {
                Action::Where(test) if !self.execute(&test.code)? => return Ok(()),
                Action::Map(code) => {
                    self.execute(code)?;
                    item = pass.result;
                    if self.memory()[item].as_view().is_some() {
                        return Err(Stop::Refused);
                    }
                }
                Action::Key(code) => {
                    self.execute(code)?;
                    let mut memory = self.memory();
                    kept.ensure_room(&memory[item])?;
                    keys.add(&mut memory[pass.result])?;
                }
                _ => {}
            }
        }
        kept.add(&mut self.memory()[item])
    }
}
