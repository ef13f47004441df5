//! The short way through a pass: plain values go through this machine, straight into a list.

use std::time::Instant;

use super::code::{Action, Pass, PassStep};
use super::inline::{Gathering, InlinePass, Stop, Supply};
use super::machine::{Machine, Permit};
use crate::base::Error;
use crate::chess::Bitboard;
use crate::runtime::{Flow, Items, Keyed, List, Stream, Value};

/// What may be gathered of items that are only passing through. The rest of them are streamed.
pub const PASSING_BYTES: usize = 32 << 20;

/// What has come of the items that were taken.
#[derive(Default)]
pub struct EagerOutput {
    pub kept: List,
    /// If they are not their own.
    pub keys: Option<List>,
    /// Of the last of them.
    failure: Option<Error>,
    /// Whether no more need be taken.
    pub is_done: bool,
}

impl EagerOutput {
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

/// How much is to be gathered eagerly.
#[derive(Clone, Copy)]
pub struct Quota {
    pub items: usize,
    pub bytes: usize,
}

impl<'a> Machine<'a> {
    /// Takes items off the flow for as long as this is the best way for them.
    pub fn gather_eagerly(
        &mut self,
        pass: &'a Pass,
        flow: &mut Flow,
        quota: Quota,
        output: &mut EagerOutput,
    ) {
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
                return self.gather_squares(pass, squares, quota.items, output);
            }
            Flow::Value(Value::List(List::Range(_))) => return,
            Flow::Value(Value::List(List::Span(span))) => {
                (Supply::Numbers { first: span.start }, Some(span.clone().count()))
            }
            Flow::Value(Value::List(list)) if pass.steps.is_empty() && has_no_game(list) => {
                (output.kept, output.is_done) = (std::mem::take(list), true);
                return;
            }
            Flow::Value(Value::List(list)) => (Supply::List(list), Some(list.count())),
            Flow::Value(Value::Map(map)) => (Supply::Pairs(map, 0), Some(map.len())),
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
        let count = count.unwrap_or(usize::MAX);
        let may_share = self.permit == Permit::Anything && pass.may_be_slow && count > 3;
        let mut inline = InlinePass {
            pass,
            supply,
            count,
            wanted: quota.items,
            began: (may_share && self.state.session.settings.threads() > 1).then(Instant::now),
            kept: gathering(is_source),
            keys: gathering(false),
            taken: 0,
            step: 0,
            stop: Stop::Done,
        };
        if let Some(code) = inline.start(&mut self.memory())
            && let Err(error) = self
                .permitting(Permit::Read, |machine| machine.execute_for(code, Some(&mut inline)))
        {
            inline.stop = Stop::Failed(error);
        }
        let InlinePass { kept, keys, taken, stop, .. } = inline;
        if !keys.items.is_empty() {
            output.keys = Some(keys.items.into());
        }
        match &*flow {
            // A part of a list is within the limits, as the whole is.
            Flow::Value(Value::List(list)) if kept.is_source => {
                output.kept = list.slice(0..taken).unwrap_or_default()
            }
            _ => output.kept = kept.items.into(),
        }
        [pass.it, pass.result].into_iter().for_each(|reg| self.memory()[reg].release());
        if let Stop::Done = stop {
            output.is_done = true;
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
            Flow::Value(Value::Map(map)) => {
                let rest = map
                    .clone()
                    .into_entries(List::pair)
                    .skip(taken + usize::from(failure.is_some()));
                *flow = Flow::Items(Stream::new(rest, self.faults()));
            }
            Flow::Items(stream) if matches!(stop, Stop::Refused) => stream.put_back(last),
            _ => {}
        }
        output.failure = failure;
    }

    /// Squares that are only chosen among stay a set.
    fn gather_squares(
        &mut self,
        pass: &'a Pass,
        squares: &mut Bitboard,
        wanted: usize,
        output: &mut EagerOutput,
    ) {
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
        (output.kept, output.is_done, output.failure) =
            (List::Squares(kept), chosen.is_ok(), chosen.err());
    }
}
