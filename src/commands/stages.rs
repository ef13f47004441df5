//! Stages that choose, order and write out items.

use std::borrow::Cow;
use std::collections::{HashSet, VecDeque};

use dashu_int::IBig;

use crate::base::{Error, Number, Result, interrupt};
use crate::runtime::format::Format;
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Command, Count, Flow, Key, Keyed, Kind, List, Parameter, Scales, Session, Stream,
    Value,
};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "where",
        params: &[TEST],
        summary: "Keep the items that pass; `$it` is the item, and if it is a game, commands read that game",
        example: "moves | where $it.man == N",
        body: Body::Pass,
        ..Command::PURE
    },
    Command {
        name: "map",
        params: &[Parameter::new(Kind::Columns, "VALUE").repeated()],
        summary: "Transform each item; several values, or one with a `name:`, make rows",
        example: "0..3 | map n: $it, king: reach k $it",
        body: Body::Pass,
        ..Command::PURE
    },
    Command {
        name: "positions",
        params: &[word(&["all"]).optional()],
        summary: "Each game standing at each position of its main line (`all`: of its variations too); on its own, the session's game",
        example: "e4 d5 exd5; positions | map score",
        body: Body::Pass,
        ..Command::PURE
    },
    Command {
        name: "first",
        params: &[N.optional()],
        summary: "The first N items, or the first one; nothing more is read",
        example: "1..10^100 | first 2",
        body: Body::Stage(|_, mut items, args| match args.maybe()? {
            Some(count) => Ok(Flow::Items(items.adapt(|items| items.take(count)))),
            None => Ok(Flow::Value(items.next().transpose()?.into())),
        }),
        ..Command::PURE
    },
    Command {
        name: "last",
        params: &[N.optional()],
        summary: "The last N items, or the last one",
        example: "e4 e5 Nf3; history | last",
        body: Body::Stage(|_, items, args| match args.maybe()? {
            Some(count) => Ok(Flow::Items(last(items, &count)?)),
            None => {
                Ok(Flow::Value(last(items, &Count(Number::Small(1)))?.next().transpose()?.into()))
            }
        }),
        ..Command::PURE
    },
    Command {
        name: "skip",
        params: &[N],
        summary: "All but the first N items",
        example: "1..5 | skip 3",
        body: Body::Stage(|_, items, args| Ok(Flow::Items(skip(items, &args.take()?)?))),
        ..Command::PURE
    },
    Command {
        name: "sort",
        params: &[KEY.optional()],
        summary: "In rising order, of the items or of a key; equal ones keep their order",
        example: "[3, 10, 2] | sort -$it",
        body: Body::Keyed { key: itself, gather: sort },
        ..Command::PURE
    },
    Command {
        name: "reverse",
        summary: "In the opposite order",
        example: "1..3 | reverse",
        body: Body::Stage(|_, items, _| {
            let faults = items.faults();
            let list = items.into_list()?;
            let indexes = std::iter::successors(Some(list.len()), |index| {
                index.minus(&Number::Small(1)).ok()
            });
            Ok(Flow::Items(Stream::new(
                indexes.skip(1).map_while(move |index| list.get(&index)).map(Ok),
                faults,
            )))
        }),
        ..Command::PURE
    },
    Command {
        name: "unique",
        params: &[KEY.optional()],
        summary: "The first of each; games are the same when players, date, round, start and moves are",
        example: "moves | unique $it.man | map $it.man",
        body: Body::Keyed { key: |_, item, _| Key::fingerprint(item), gather: unique },
        ..Command::PURE
    },
    Command {
        name: "pick",
        summary: "One item at random",
        example: "seed 1; moves | pick",
        body: Body::Stage(pick),
        ..Command::PURE
    },
    Command {
        name: "join",
        params: &[TEXT.optional()],
        summary: "The items as one text, with a space or TEXT between them",
        example: "squares R | join \" and \"",
        body: Body::Stage(|_, items, args| {
            Ok(Flow::Value(items.join(&args.maybe()?.unwrap_or(Cow::from(" ")))?))
        }),
        ..Command::PURE
    },
    Command {
        name: "to",
        params: &[word(&["csv", "json", "pgn", "fen"])],
        summary: "The items as text in that format",
        example: "1..2 | map n: $it, square: $it ^ 2 | to csv",
        body: Body::Stage(|_, items, args| {
            Ok(Flow::Lines(args.choose(Format::NAMED)?.lines(items)))
        }),
        ..Command::PURE
    },
];

pub(super) fn itself(_: &Session, item: &Value, _: &mut Args) -> Result<Value> {
    Ok(item.clone())
}

fn skip(mut items: Stream, Count(count): &Count) -> Result<Stream> {
    if let Some(list) = items.whole.take() {
        return match list.bounds() {
            // The rest of a range is a range, and so can be counted or reversed at once.
            Some((first, last)) => {
                Flow::Value(List::range(first.plus(count)?, &last)?.into()).into_stream(None)
            }
            None => Ok(items.adapt(|_| list.iter_from(count).map(Ok))),
        };
    }
    let mut left = if let Number::Small(count) = count { *count } else { i64::MAX };
    Ok(items.adapt(|items| {
        items.filter(move |item| {
            left -= i64::from(item.is_ok());
            item.is_err() || left < 0
        })
    }))
}

fn last(items: Stream, count: &Count) -> Result<Stream> {
    if let Some(list) = &items.whole {
        let skipped = list.len().minus(&count.0)?.max(Number::Small(0));
        return skip(items, &Count(skipped));
    }
    let count = count.capped();
    let (faults, mut kept, mut scales) = (items.faults(), VecDeque::new(), Scales::default());
    for item in items {
        // A few items may keep their pages, which saves copying all those that are dropped again.
        let item = if count > 16 { item?.held() } else { item? };
        if kept.len() < count {
            scales.add(&item)?;
        }
        kept.push_back(item);
        kept.drain(..kept.len().saturating_sub(count));
    }
    Ok(Stream::new(kept.into_iter().map(Ok), faults))
}

fn sort(_: &mut Session, items: Stream<Keyed>, _: &mut Args) -> Result<Flow> {
    let (mut ranked, mut scales, mut kinds) = (Vec::new(), Scales::default(), Kinds::default());
    for entry in items.convert(|Keyed { key, item }| Ok((Key::rank(&key)?, key, item))) {
        let (rank, key, item) = entry?;
        kinds.admit(&rank, &key)?;
        scales.add(&key).and_then(|()| scales.add(&item))?;
        ranked.push((rank, item.held()));
    }
    // Short runs first and then ever longer ones, which merge quickly: Ctrl-C is heard in between.
    let mut run = 1 << 15;
    loop {
        for part in ranked.chunks_mut(run) {
            interrupt::check()?;
            part.sort_by(|a, b| a.0.cmp(&b.0));
        }
        if run >= ranked.len() {
            break;
        }
        run *= 8;
    }
    Ok(Flow::Value(List::gather(ranked.into_iter().map(|(_, item)| Ok(item)))?.into()))
}

/// Keeps numbers from being ordered against words. Text that spells a number may go with either.
#[derive(Default)]
pub(super) struct Kinds {
    has_number: bool,
    word: Option<Value>,
}

impl Kinds {
    pub fn admit(&mut self, rank: &Key, value: &Value) -> Result<()> {
        self.has_number |= value.is_number();
        if self.word.is_none() && matches!(rank, Key::Text(_)) {
            self.word = Some(value.clone().held());
        }
        match &self.word {
            Some(word) if self.has_number => {
                Err(Error::new(format!("{} cannot be ordered among numbers", word.described())))
            }
            _ => Ok(()),
        }
    }
}

fn unique(_: &mut Session, items: Stream<Keyed>, _: &mut Args) -> Result<Flow> {
    let (mut seen, mut scales) = (HashSet::new(), Scales::default());
    let firsts = items.convert(move |Keyed { key, item }| {
        let is_new = seen.insert(Key::identity(&key)?);
        if is_new {
            scales.add(&key)?;
        }
        Ok(is_new.then_some(item))
    });
    Ok(Flow::Items(firsts.adapt(|firsts| firsts.filter_map(Result::transpose))))
}

fn pick(session: &mut Session, items: Stream, _: &mut Args) -> Result<Flow> {
    let mut picked = None;
    match items.whole.as_ref().map(|list| (list, list.len())) {
        Some((list, Number::Small(length @ 1..))) => {
            picked = list.get(&Number::Small(session.rng.i64(0..length)))
        }
        Some((list, length @ Number::Big(_))) => {
            // So many spare bits that the remainder is as good as even.
            let words = length.to_ratio().numerator().as_sign_words().1.len() + 2;
            let random = (0..words).fold(IBig::ZERO, |bits, _| (bits << 64) + session.rng.u64(..));
            picked = list.get(&Number::exact(random % length.to_ratio().numerator())?)
        }
        _ => {
            for (index, item) in (0u64..).zip(items) {
                picked = Some(item?).filter(|_| session.rng.u64(..=index) == 0).or(picked);
            }
        }
    }
    Ok(Flow::Value(picked.into()))
}
