//! Stages that choose, reshape and write out items.

use std::collections::VecDeque;

use dashu_int::IBig;

use crate::base::{Number, Result};
use crate::runtime::format::OutputFormat;
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Columns, Command, Count, Dependency, Each, Flow, Keyed, Keying, Kind, List,
    Parameter, PassKind, Reads, Reduction, Session, SizeBudget, Stream, Takes, Value, Word,
};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "where",
        params: &[TEST],
        summary: "Keep the items that pass; `$it` is the item, and if it is a game, commands read that game",
        example: "moves | where $it.man == N",
        body: Body::Pass(PassKind::Where),
        ..Command::PURE
    },
    Command {
        name: "map",
        params: &[Parameter::new(Kind::Columns, "VALUE").repeated()],
        summary: "Transform each item; several values, or one with a `name:`, make rows",
        example: "0..3 | map n: $it, king: reach k $it",
        body: Body::Pass(PassKind::Map),
        ..Command::PURE
    },
    Command {
        name: "positions",
        params: &[word(&["all"]).optional()],
        summary: "Each game standing at each position of its main line (`all`: of its variations too); on its own, the session's game",
        example: "e4 d5 exd5; positions | map score",
        body: Body::Pass(PassKind::Positions),
        ..Command::PURE
    },
    Command {
        name: "edit",
        params: &[Parameter::new(Kind::Block, "{ … }")],
        summary: "Run the block on each game, on all cores, and give the changed game",
        example: "e4 {Best.} e5; game | edit { strip comments } | map pgn contains \"Best\"",
        body: Body::Pass(PassKind::Edit),
        ..Command::PURE
    },
    Command {
        name: "flatten",
        returns: Kind::List,
        summary: "The items of each list among the items, one after another",
        example: "print [[1, 2], [], [3]] | flatten",
        body: Body::Stage(|_, items, _| {
            Ok(Flow::Items(items.adapt(|items| items.flat_map(inner_items))))
        }),
        of_list: Some(|_, list, _, _| flatten(list)),
        ..Command::PURE
    },
    Command {
        name: "numbered",
        returns: Kind::List,
        summary: "Each item in a pair, after its number from 0",
        example: "for [i, name] in [\"Tal\", \"Euwe\"] | numbered { print $i + 1, $name }",
        body: Body::Stage(|_, items, _| Ok(Flow::Items(items.numbered()))),
        of_list: Some(|_, list, _, _| Ok(Flow::Numbered(list.clone()))),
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
        of_list: Some(|_, list, _, args| {
            Ok(Flow::Value(match args.maybe::<usize>()? {
                Some(count) => list.slice(0..count.min(list.count()))?.into(),
                None => list.nth(0).into(),
            }))
        }),
        takes: Takes::First(|args| Ok(args.maybe()?.unwrap_or(1))),
        reduces: Some(Reduction::First),
        ..Command::PURE
    },
    Command {
        name: "last",
        params: &[N.optional()],
        summary: "The last N items, or the last one",
        example: "e4 e5 Nf3; history | last",
        body: Body::Stage(|_, items, args| match args.maybe()? {
            Some(count) => Ok(Flow::Items(last(items, count)?)),
            None => Ok(Flow::Value(last(items, 1)?.next().transpose()?.into())),
        }),
        of_list: Some(|_, list, _, args| match args.maybe()? {
            Some(Count(count)) => {
                rest(list, Count(list.len().minus(&count)?.max(Number::Small(0))))
            }
            None => Ok(Flow::Value(list.get(&list.len().minus(&Number::Small(1))?).into())),
        }),
        ..Command::GATHERING
    },
    Command {
        name: "skip",
        params: &[N],
        summary: "All but the first N items",
        example: "1..5 | skip 3",
        body: Body::Stage(|_, items, args| Ok(Flow::Items(skip(items, args.take()?)))),
        of_list: Some(|_, list, _, args| rest(list, args.take()?)),
        in_place: Some(|value, args| match value {
            Value::List(list @ List::Items(_)) => {
                list.keep(args.take::<Count>()?.capped().min(list.count())..list.count())
            }
            _ => rest(&value.clone().into_items()?, args.take()?)?
                .into_value()
                .map(|rest| *value = rest),
        }),
        ..Command::PURE
    },
    Command {
        name: "unique",
        params: &[KEY.optional()],
        summary: "The first of each; games are the same when players, time, round, result and main line are, and `merge copies` keeps the notes of all",
        example: "moves | unique $it.man | map $it.man",
        body: Body::Keyed { key: Keying::Identity, gather: unique },
        of_list: Some(unique_in),
        reduces: Some(Reduction::Distinct),
        ..Command::PURE
    },
    Command {
        name: "pick",
        summary: "One item at random",
        example: "seed 1; moves | pick",
        body: Body::Stage(pick),
        of_list: Some(|session, list, _, _| pick_from(session, list).map(Flow::Value)),
        reads: Reads::Always(Dependency::CHANCE),
        returns: Kind::Item,
        ..Command::GATHERING
    },
    Command {
        name: "join",
        params: &[TEXT.optional()],
        summary: "The items as one text, with a space or TEXT between them",
        example: "squares R | join \" and \"",
        body: Body::Stage(|_, items, args| join(items, args)),
        of_list: Some(|_, list, _, args| match (list.as_letters(), args.peek()) {
            (Some(letters), Some(&Value::Word(between))) if between == Word::EMPTY => {
                Ok(Flow::Value(str::from_utf8(letters).unwrap_or_default().into()))
            }
            _ => join(list, args),
        }),
        returns: Kind::Text,
        ..Command::GATHERING
    },
    Command {
        name: "to",
        params: &[word(&["csv", "json", "pgn", "fen"])],
        summary: "The items as text in that format",
        example: "1..2 | map n: $it, square: $it ^ 2 | to csv",
        body: Body::Stage(|_, items, args| {
            Ok(Flow::Lines(args.choose(OutputFormat::NAMED)?.lines(items)))
        }),
        returns: Kind::Text,
        ..Command::PURE
    },
];

#[inline(always)]
fn join(items: impl Each, args: &mut Args) -> Result<Flow> {
    items.join(args.peek().unwrap_or(&Value::Word(Word::letter(b' ')))).map(Flow::Value)
}

/// A list less its first items. A long one is not copied, since few of them may be wanted.
fn rest(list: &List, skipped: Count) -> Result<Flow> {
    let (places, list) = (skipped.capped().min(list.count())..list.count(), list.clone());
    Ok(match list.bounds() {
        Some((first, last)) => Flow::Value(List::range(first.plus(&skipped.0)?, last).into()),
        None if places.len() <= List::SHORT => Flow::Value(list.slice(places)?.into()),
        None => Flow::Items(Stream::new(places.map_while(move |at| list.nth(at)).map(Ok), None)),
    })
}

fn skip(items: Stream, skipped: usize) -> Stream {
    let mut seen = 0;
    items.adapt(|items| {
        items.filter(move |item| {
            seen += usize::from(item.is_ok());
            item.is_err() || seen > skipped
        })
    })
}

fn last(items: Stream, count: usize) -> Result<Stream> {
    let (faults, mut kept, mut size) = (items.faults(), VecDeque::new(), SizeBudget::default());
    for item in items {
        // A few items may keep their pages, which saves copying all those that are dropped again.
        let item = if count > 16 { item?.held() } else { item? };
        if kept.len() < count {
            size.add(&item)?;
        }
        kept.push_back(item);
        kept.drain(..kept.len().saturating_sub(count));
    }
    Ok(Stream::new(kept.into_iter().map(Ok), faults))
}

fn unique(_: &mut Session, items: Stream<Keyed>, _: &mut Args) -> Result<Flow> {
    let (mut seen, mut size) = (Columns::default(), SizeBudget::default());
    let firsts = items.convert(move |Keyed { key, item }| {
        let is_new = seen.len() == seen.place_of_identity(&key)?;
        if is_new {
            size.add_times(&key, 2)?;
        }
        Ok(is_new.then_some(item))
    });
    Ok(Flow::Items(firsts.adapt(|firsts| firsts.filter_map(Result::transpose))))
}

fn unique_in(_: &mut Session, items: &List, keys: &List, _: &mut Args) -> Result<Flow> {
    Ok(Flow::Value(items.reordered(keys.firsts()?.into_iter())?.into()))
}

fn pick(session: &mut Session, items: Stream, _: &mut Args) -> Result<Flow> {
    let mut picked = None;
    for (index, item) in (0u64..).zip(items) {
        picked = Some(item?).filter(|_| session.rng.u64(..=index) == 0).or(picked);
    }
    Ok(Flow::Value(picked.into()))
}

fn pick_from(session: &mut Session, list: &List) -> Result<Value> {
    let index = match list.len() {
        Number::Small(length @ 1..) => Number::Small(session.rng.i64(0..length)),
        length @ Number::Big(_) => {
            // So many spare bits that the remainder is as good as even.
            let words = length.to_ratio().numerator().as_sign_words().1.len() + 2;
            let random = (0..words).fold(IBig::ZERO, |bits, _| (bits << 64) + session.rng.u64(..));
            Number::exact(random % length.to_ratio().numerator())?
        }
        _ => return Ok(Value::None),
    };
    Ok(list.get(&index).into())
}

/// A few short lists are joined at once. Any others are streamed, since few items may be wanted.
fn flatten(list: &List) -> Result<Flow> {
    fn short(item: &Value) -> Option<&List> {
        if let Value::List(inner) = item {
            (inner.count() <= List::SHORT).then_some(inner)
        } else {
            None
        }
    }
    let Some(lists) = list
        .as_values()
        .filter(|all| all.len() <= 16 && all.iter().all(|item| short(item).is_some()))
    else {
        return Ok(Flow::Items(Stream::new(list.iter().map(Ok).flat_map(inner_items), None)));
    };
    let mut flat = List::default();
    lists.iter().filter_map(short).try_for_each(|inner| flat.extend(inner))?;
    Ok(Flow::Value(flat.into()))
}

fn inner_items(item: Result<Value>) -> impl Iterator<Item = Result<Value>> {
    let (list, other) = match item {
        Ok(Value::List(list)) => (list, None),
        other => (List::default(), Some(other)),
    };
    list.into_iter().map(Ok).chain(other)
}
