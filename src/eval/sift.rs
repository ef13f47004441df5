//! The short way through a pass: plain values go through this machine, straight into a list.

use std::time::{Duration, Instant};

use super::code::{Action, Pass};
use super::machine::{Machine, Permit};
use crate::base::{Error, Result, interrupt};
use crate::chess::Bitboard;
use crate::runtime::{Flow, Items, Keyed, List, Stream, Value};

/// After this long, work is worth the start of threads.
pub const PATIENCE: Duration = Duration::from_millis(2);
/// Unless its items are so quick that handing them over would cost as much.
const QUICK_ITEM: Duration = Duration::from_nanos(400);
/// A longer range is streamed, so that it need never be held.
const LONGEST_RANGE: usize = 1 << 24;
/// And so is the rest of a stream that proves longer than this.
const LONGEST_STREAM: usize = 1 << 16;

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

/// Where the items come from.
enum Supply<'f> {
    Numbers { first: i64 },
    List(&'f mut List),
    Stream(&'f mut Stream),
}

impl<'a> Machine<'a> {
    /// Takes items off the flow until it has `wanted` results, an item is a game or fails, or they
    /// prove slow enough to share out.
    pub fn sift(&mut self, pass: &'a Pass, flow: &mut Flow, wanted: usize) -> Sifted {
        if pass.follows_games
            || pass.needs_games
            || !self.state.session.settings.shortcuts
            || self.library.may_be_random(&pass.tree.uses)
        {
            return Sifted::default();
        }
        let (mut supply, count) = match &mut *flow {
            Flow::Value(Value::List(List::Span(span))) if span.clone().count() <= LONGEST_RANGE => {
                (Supply::Numbers { first: span.start }, span.clone().count())
            }
            Flow::Value(Value::List(List::Squares(squares)))
                if pass.only_chooses() && squares.any() =>
            {
                return self.sift_squares(pass, squares, wanted);
            }
            Flow::Value(Value::List(list)) if list.ends().is_none() => {
                let count = list.count();
                (Supply::List(list), count)
            }
            Flow::Items(stream) => (Supply::Stream(stream), LONGEST_STREAM),
            _ => return Sifted::default(),
        };
        if let (Supply::List(list), []) = (&supply, &pass.steps[..])
            && list.as_values().is_none_or(|all| all.iter().all(|item| item.as_view().is_none()))
        {
            return Sifted { kept: List::clone(list), is_done: true, ..Sifted::default() };
        }
        let is_streamed = matches!(supply, Supply::Stream(_));
        let room = if pass.keeps_all && !is_streamed { count.min(wanted) } else { 4 };
        let may_share = self.permit == Permit::Anything && pass.may_be_slow && count > 3;
        let began = (may_share && self.state.session.settings.threads() > 1).then(Instant::now);
        let is_slow = |at: usize| {
            began.is_some_and(|began| began.elapsed() > PATIENCE.max(QUICK_ITEM * at as u32))
        };
        let outer = std::mem::replace(&mut self.permit, Permit::Read);
        let (mut kept, mut keys) = (Items::default(), Items::default());
        let (mut at, mut check_at, mut has_ended) = (0, 2, false);
        let stopped = loop {
            if at == count || kept.len() >= wanted {
                has_ended = !is_streamed || kept.len() >= wanted;
                break Ok(false);
            }
            if at == check_at {
                if is_slow(at) || interrupt::check().is_err() {
                    break Ok(false);
                }
                check_at += (3 * at).min(4096);
            }
            let mut memory = self.memory();
            let it = &mut memory[pass.it];
            match &mut supply {
                Supply::Numbers { first } => it.set_int(*first + at as i64),
                Supply::List(list) => _ = list.copy_to(at, it),
                Supply::Stream(stream) => match stream.next() {
                    Some(Ok(mut item)) => it.set_moved(&mut item),
                    Some(Err(error)) => break Err(error),
                    None => {
                        has_ended = true;
                        break Ok(false);
                    }
                },
            }
            if it.as_view().is_some() {
                break Ok(true);
            }
            match self.sift_item(pass, [&mut kept, &mut keys], room) {
                Ok(true) => at += 1,
                Ok(false) => break Ok(true),
                Err(error) => break Err(error),
            }
        };
        self.permit = outer;
        let keys = (!keys.is_empty()).then(|| keys.into());
        if has_ended {
            self.memory()[pass.it].release();
            return Sifted { is_done: true, kept: kept.into(), keys, failure: None };
        }
        let item = std::mem::take(&mut self.memory()[pass.it]);
        let rest = match (&stopped, flow) {
            (Err(error), flow) if !error.is_about_game() => {
                *flow = Flow::Value(Value::None);
                Ok(())
            }
            (_, Flow::Value(Value::List(list))) => {
                list.keep(at + usize::from(stopped.is_err())..count)
            }
            (Ok(true), Flow::Items(stream)) => {
                stream.put_back(item);
                Ok(())
            }
            _ => Ok(()),
        };
        Sifted { is_done: false, kept: kept.into(), keys, failure: stopped.err().or(rest.err()) }
    }

    /// Squares that are only chosen among stay a set.
    fn sift_squares(&mut self, pass: &'a Pass, squares: &mut Bitboard, wanted: usize) -> Sifted {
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
        Sifted {
            kept: List::Squares(kept),
            keys: None,
            is_done: chosen.is_ok(),
            failure: chosen.err(),
        }
    }

    /// Sends the item in `$it` through the steps. False if one of them makes a game of it, which
    /// leaves `$it` as it was.
    #[inline(always)]
    fn sift_item(
        &mut self,
        pass: &'a Pass,
        [kept, keys]: [&mut Items; 2],
        room: usize,
    ) -> Result<bool> {
        let (mut item, mut first) = (pass.it, None);
        for step in &pass.steps {
            if item != pass.it {
                // A later step may yet make a game, and then this way was of no use.
                first.get_or_insert_with(|| self.memory()[pass.it].clone());
                self.memory().assign(pass.it, std::mem::replace(&mut item, pass.it));
            }
            match &step.action {
                Action::Where(test) if !self.execute(&test.code)? => return Ok(true),
                Action::Map(code) => {
                    self.execute(code)?;
                    item = pass.result;
                    if self.memory()[item].as_view().is_some() {
                        self.memory()[item].clear();
                        first.into_iter().for_each(|first| self.memory()[pass.it].set(first));
                        return Ok(false);
                    }
                }
                Action::Key(code) => {
                    self.execute(code)?;
                    keep(keys, &mut self.memory()[pass.result], room)?;
                }
                _ => {}
            }
        }
        keep(kept, &mut self.memory()[item], room).map(|()| true)
    }
}

#[inline(always)]
fn keep(items: &mut Items, value: &mut Value, room: usize) -> Result<()> {
    if items.is_empty() {
        *items = Items::fit_for([&*value].into_iter(), room);
    }
    items.push_moved(value)
}
