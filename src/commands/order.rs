//! Stages that put items in order, or find the least and the greatest.

use std::cmp::Ordering;

use super::stages::itself;
use crate::base::{Error, Number, Result, interrupt};
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Command, Flow, Keyed, Kind, List, Session, SizeBudget, SortKey, Stream, Value,
};

const LEAST: Command = Command {
    name: "min",
    params: &[VALUE.repeated()],
    summary: "The least of these values, or of a list's",
    example: "min(3, 1, 2)",
    body: Body::Read(|_, args| extreme_of(args, Ordering::Less)),
    ..Command::PURE
};

const GREATEST: Command = Command {
    name: "max",
    summary: "The greatest",
    example: "max 3 7",
    body: Body::Read(|_, args| extreme_of(args, Ordering::Greater)),
    ..LEAST
};

pub const FUNCTIONS: &[Command] = &[LEAST, GREATEST];

pub const COMMANDS: &[Command] = &[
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
        name: "min",
        params: &[KEY.optional()],
        returns: Kind::Item,
        summary: "The least item, or the first with the least key; `none` is left out",
        example: "[3, 1, 2] | min",
        body: Body::Keyed {
            key: itself,
            gather: |_, items, _| extreme(items, Ordering::Less).map(Flow::Value),
        },
        of_value: Some(&LEAST),
        ..Command::PURE
    },
    Command {
        name: "max",
        params: &[KEY.optional()],
        returns: Kind::Item,
        summary: "The greatest",
        example: "[\"Tal\", \"Botvinnik\"] | max length $it",
        body: Body::Keyed {
            key: itself,
            gather: |_, items, _| extreme(items, Ordering::Greater).map(Flow::Value),
        },
        of_value: Some(&GREATEST),
        ..Command::PURE
    },
];

/// Keeps numbers from being ordered against words. Text that spells a number may go with either.
#[derive(Default)]
struct Ranking {
    has_number: bool,
    word: Option<Value>,
}

impl Ranking {
    #[inline]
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

fn sort(_: &mut Session, items: Stream<Keyed>, _: &mut Args) -> Result<Flow> {
    let (mut ranks, mut kept, mut size, mut ranking) =
        (Vec::new(), Vec::new(), SizeBudget::default(), Ranking::default());
    for entry in items {
        let Keyed { key, item } = entry?;
        ranks.push(ranking.rank(&key)?);
        kept.push(item.held());
        // Its rank, its place while it is sorted, and its place in the result.
        size.add(&key).and_then(|()| size.add_bytes(3 * size_of::<Value>()))?;
        kept.last().map_or(Ok(()), |item| size.add(item))?;
    }
    let whole = |(place, rank): (u32, &SortKey)| match rank {
        SortKey::Number(Number::Small(rank)) => Some((*rank, place)),
        _ => None,
    };
    let places = match (0..).zip(&ranks).map(whole).collect::<Option<Vec<_>>>() {
        Some(mut pairs) => {
            pairs.sort_unstable();
            pairs.into_iter().map(|(_, place)| place).collect()
        }
        None => sorted_places(&ranks)?,
    };
    drop(ranks);
    let sorted = places.into_iter().map(|place| Ok(std::mem::take(&mut kept[place as usize])));
    Ok(Flow::Value(List::gather(sorted)?.into()))
}

/// Short runs first and then ever longer ones, which merge quickly: Ctrl-C is heard in between.
fn sorted_places(ranks: &[SortKey]) -> Result<Vec<u32>> {
    let (mut places, mut run) = (Vec::from_iter(0..ranks.len() as u32), 1 << 15);
    loop {
        for part in places.chunks_mut(run) {
            interrupt::check()?;
            part.sort_by_key(|&place| &ranks[place as usize]);
        }
        if run >= ranks.len() {
            return Ok(places);
        }
        run *= 8;
    }
}

fn extreme(items: impl Iterator<Item = Result<Keyed>>, wanted: Ordering) -> Result<Value> {
    let (mut best, mut ranking): (Option<(SortKey, Value)>, _) = (None, Ranking::default());
    for entry in items.filter(|entry| !entry.as_ref().is_ok_and(|entry| entry.key.is_none())) {
        let Keyed { key, item } = entry?;
        let rank = ranking.rank(&key)?;
        if best.as_ref().is_none_or(|(best, _)| rank.cmp(best) == wanted) {
            best = Some((rank, item));
        }
    }
    Ok(best.map(|(_, item)| item).into())
}

#[inline(always)]
fn extreme_of(args: &mut Args, wanted: Ordering) -> Result<Value> {
    let keyed = |item: Value| interrupt::check().map(|()| Keyed { key: item.clone(), item });
    match args.rest() {
        &[Value::Int(a), Value::Int(b)] => Ok(Value::Int(if b.cmp(&a) == wanted { b } else { a })),
        [all] => extreme(all.clone().into_items()?.into_iter().map(keyed), wanted),
        several => extreme(several.iter().cloned().map(keyed), wanted),
    }
}
