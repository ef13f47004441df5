//! Stages that put items in order, or find the least and the greatest.

use std::cmp::Ordering;

use crate::base::{Error, Number, Result, interrupt};
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Command, Flow, Keyed, Keying, Kind, List, Reduction, Session, SizeBudget, SortKey,
    Stream, Value, sorted_places,
};

const LEAST: Command = Command {
    name: "min",
    params: &[VALUE.repeated()],
    summary: "The least of these values, or of a list's",
    example: "min(3, 1, 2)",
    body: Body::Read(|_, args| extreme_of(args, Ordering::Less)),
    reduces: Some(Reduction::Least),
    ..Command::PURE
};

const GREATEST: Command = Command {
    name: "max",
    summary: "The greatest",
    example: "max 3 7",
    body: Body::Read(|_, args| extreme_of(args, Ordering::Greater)),
    reduces: Some(Reduction::Greatest),
    ..LEAST
};

pub const FUNCTIONS: &[Command] = &[LEAST, GREATEST];

pub const COMMANDS: &[Command] = &[
    Command {
        name: "sort",
        params: &[KEY.optional()],
        summary: "In rising order, of the items or of a key; equal ones keep their order",
        example: "[3, 10, 2] | sort -$it",
        body: Body::Keyed { key: Keying::Itself, gather: sort },
        of_list: Some(sort_list),
        ..Command::GATHERING
    },
    Command {
        name: "reverse",
        summary: "In the opposite order",
        example: "1..3 | reverse",
        body: Body::Stage(|_, items, _| reverse(List::gather(items)?)),
        of_list: Some(|_, list, _, _| reverse(list.clone())),
        ..Command::GATHERING
    },
    Command {
        name: "min",
        params: &[KEY.optional()],
        returns: Kind::Item,
        summary: "The least item, or the first with the least key; `none` is left out",
        example: "[3, 1, 2] | min",
        body: Body::Keyed {
            key: Keying::Itself,
            gather: |_, items, _| extreme(items, Ordering::Less).map(Flow::Value),
        },
        of_list: Some(|_, items, keys, _| extreme_in(items, keys, Ordering::Less).map(Flow::Value)),
        of_value: Some(&LEAST),
        reduces: Some(Reduction::Least),
        ..Command::GATHERING
    },
    Command {
        name: "max",
        params: &[KEY.optional()],
        returns: Kind::Item,
        summary: "The greatest",
        example: "[\"Tal\", \"Botvinnik\"] | max length $it",
        body: Body::Keyed {
            key: Keying::Itself,
            gather: |_, items, _| extreme(items, Ordering::Greater).map(Flow::Value),
        },
        of_list: Some(|_, items, keys, _| {
            extreme_in(items, keys, Ordering::Greater).map(Flow::Value)
        }),
        of_value: Some(&GREATEST),
        reduces: Some(Reduction::Greatest),
        ..Command::GATHERING
    },
];

/// Keeps numbers from being ordered against words. Text that spells a number may go with either.
#[derive(Default)]
struct Ranking {
    has_number: bool,
    word: Option<Value>,
}

impl Ranking {
    #[inline(always)]
    fn rank(&mut self, value: &Value) -> Result<SortKey> {
        let rank = SortKey::of(value)?;
        self.has_number |= value.is_number();
        if self.word.is_none() && matches!(rank, SortKey::Text(_)) {
            self.word = Some(value.clone());
        }
        match &self.word {
            Some(word) if self.has_number => {
                Err(Error::new(format!("{} cannot be ordered among numbers", word.described())))
            }
            _ => Ok(rank),
        }
    }
}

/// A long list is not copied, since only its last few items may be wanted.
fn reverse(list: List) -> Result<Flow> {
    Ok(Flow::Items(match (list.count(), list.bounds()) {
        (..=1024, Some((Number::Small(first), Number::Small(last)))) => {
            return Ok(Flow::Value(List::of_ints((first..=last).rev().collect()).into()));
        }
        (_, Some((Number::Small(first), Number::Small(last)))) => {
            Stream::new((first..=last).rev().map(|n| Ok(Value::Int(n))), None)
        }
        (count @ ..=List::SHORT, _) => {
            return Ok(Flow::Value(list.reordered((0..count).rev())?.into()));
        }
        _ => {
            let before = |index: &Number| index.minus(&Number::Small(1)).ok();
            let indexes = std::iter::successors(before(&list.len()), before);
            Stream::new(indexes.map_while(move |index| list.get(&index)).map(Ok), None)
        }
    }))
}

/// A key's rank, the place of its item while that is sorted, and its place in the result.
#[inline(always)]
fn count_rank(size: &mut SizeBudget, key: &Value) -> Result<()> {
    size.add(key).and_then(|()| size.add_bytes(3 * size_of::<Value>()))
}

fn sort_list(_: &mut Session, items: &List, keys: &List, _: &mut Args) -> Result<Flow> {
    let places = match keys {
        _ if let Some(ints) = keys.as_ints() => whole_order(ints.iter().copied()),
        _ if let Some(letters) = keys.as_letters()
            && letters.iter().all(u8::is_ascii_alphabetic) =>
        {
            whole_order(letters.iter().map(|&letter| letter.into()))
        }
        _ if let Some(places) = ranked_order(keys, Value::word_rank) => places,
        _ if let Some(places) = ranked_order(keys, Value::few_rank) => places,
        _ => {
            let (mut ranks, mut ranking) = (Vec::with_capacity(keys.count()), Ranking::default());
            let mut size = SizeBudget::default();
            keys.try_each(|key| {
                count_rank(&mut size, key)
                    .and_then(|()| ranking.rank(key))
                    .map(|rank| ranks.push(rank))
            })?;
            sorted_places(&ranks)?
        }
    };
    Ok(Flow::Value(items.reordered(places.into_iter().map(|at| at as usize))?.into()))
}

fn sort(_: &mut Session, items: Stream<Keyed>, _: &mut Args) -> Result<Flow> {
    let (mut ranks, mut kept, mut size, mut ranking) =
        (Vec::new(), Vec::new(), SizeBudget::default(), Ranking::default());
    for entry in items {
        let Keyed { key, item } = entry?;
        ranks.push(ranking.rank(&key)?);
        kept.push(item.held());
        count_rank(&mut size, &key)?;
        kept.last().map_or(Ok(()), |item| size.add(item))?;
    }
    let places = sorted_places(&ranks)?;
    drop(ranks);
    let sorted = places.into_iter().map(|place| Ok(std::mem::take(&mut kept[place as usize])));
    Ok(Flow::Value(List::gather(sorted)?.into()))
}

/// The places of these numbers, from the least up.
fn whole_order(ranks: impl Iterator<Item = i64>) -> Vec<u32> {
    let mut pairs =
        Vec::from_iter(ranks.zip(0u32..).map(|(rank, at)| i128::from(rank) << 32 | i128::from(at)));
    pairs.sort_unstable();
    pairs.into_iter().map(|pair| pair as u32).collect()
}

/// The same for keys that each have such a rank.
fn ranked_order(keys: &List, rank: impl Fn(&Value) -> Option<u128>) -> Option<Vec<u32>> {
    let pairs = keys.as_values()?.iter().zip(0..).map(|(key, at)| Some((rank(key)?, at)));
    let mut pairs = pairs.collect::<Option<Vec<_>>>()?;
    pairs.sort_unstable();
    Some(pairs.into_iter().map(|(_, at)| at).collect())
}

/// The first item with the least key, or with the greatest.
struct Extreme<T> {
    wanted: Ordering,
    ranking: Ranking,
    best: Option<(SortKey, T)>,
}

impl<T> Extreme<T> {
    fn new(wanted: Ordering) -> Extreme<T> {
        Extreme { wanted, ranking: Ranking::default(), best: None }
    }

    #[inline(always)]
    fn offer(&mut self, key: &Value, item: T) -> Result<()> {
        if !key.is_none() {
            let rank = self.ranking.rank(key)?;
            if self.best.as_ref().is_none_or(|(best, _)| rank.cmp(best) == self.wanted) {
                self.best = Some((rank, item));
            }
        }
        interrupt::check()
    }
}

fn extreme(mut items: Stream<Keyed>, wanted: Ordering) -> Result<Value> {
    let mut extreme = Extreme::new(wanted);
    items.try_for_each(|entry| entry.and_then(|Keyed { key, item }| extreme.offer(&key, item)))?;
    Ok(extreme.best.map(|(_, item)| item).into())
}

fn extreme_in(items: &List, keys: &List, wanted: Ordering) -> Result<Value> {
    if let Some((first, last)) = keys.bounds() {
        return Ok(if wanted == Ordering::Less { first } else { last }.into());
    }
    let (mut extreme, mut places) = (Extreme::new(wanted), 0..);
    keys.try_each(|key| extreme.offer(key, places.next()))?;
    Ok(extreme.best.and_then(|(_, place)| items.nth(place?)).into())
}

#[inline(always)]
fn extreme_of(args: &mut Args, wanted: Ordering) -> Result<Value> {
    let better = |best: i64, value: &Value| match *value {
        Value::Int(n) => Some(if n.cmp(&best) == wanted { n } else { best }),
        _ => None,
    };
    match args.rest() {
        [all] => all.clone().into_items().and_then(|list| extreme_in(&list, &list, wanted)),
        [Value::Int(first), rest @ ..] if let Some(best) = rest.iter().try_fold(*first, better) => {
            Ok(Value::Int(best))
        }
        several => {
            let mut extreme = Extreme::new(wanted);
            several.iter().try_for_each(|value| extreme.offer(value, value))?;
            Ok(extreme.best.map(|(_, value)| value.clone()).into())
        }
    }
}
