//! Stages that sum items up: in a number, a table or a chart.

use std::cmp::Reverse;
use std::sync::LazyLock;
use std::sync::atomic::Ordering::Relaxed;

use super::game::next_move;
use crate::base::{Number, Result};
use crate::chess::Color;
use crate::draw::{Bar, Chart, Scene};
use crate::game::{Goal, Rights, View};
use crate::notation::Outcome;
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Columns, Command, Condition, Each, EachKeyed, Flow, Keyed, Keying, Kind, List, Map,
    Parameter, Reduction, Session, SizeBudget, Stream, Takes, Value,
};

const COUNT: Command = Command {
    params: &[Parameter::new(Kind::List, "")],
    returns: Kind::Count,
    body: Body::Read(|_, args| match args.take::<&Value>()? {
        Value::List(list) => Ok(list.length()),
        Value::Map(map) => Ok(map.len().into()),
        other => Ok(other.clone().into_items()?.len().into()),
    }),
    reduces: Some(Reduction::Count),
    ..Command::PURE
};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "count",
        returns: Kind::Count,
        summary: "How many items there are",
        example: "moves | count",
        body: Body::Stage(|_, mut items, _| {
            let given = items.try_fold(0, |count, item| item.map(|_| count + 1))?;
            let counted = items.counted.map_or(0, |counter| counter.load(Relaxed));
            Ok(Flow::Value((given + counted).into()))
        }),
        of_list: Some(|_, list, _, _| Ok(Flow::Value(list.length()))),
        of_value: Some(&COUNT),
        takes: Takes::Number,
        reduces: Some(Reduction::Count),
        ..Command::PURE
    },
    Command {
        name: "sum",
        summary: "Their sum; this and the next leave `none` out",
        example: "1..100 | sum",
        body: Body::Stage(|_, items, _| Ok(Flow::Value(total(items)?.0.into()))),
        of_list: Some(|_, list, _, _| {
            let small = list
                .as_ints()
                .and_then(|ints| ints.iter().map(|&n| i128::from(n)).sum::<i128>().try_into().ok());
            Ok(Flow::Value(match small {
                Some(sum) => Value::Int(sum),
                None => total(list)?.0.into(),
            }))
        }),
        returns: Kind::Number,
        reduces: Some(Reduction::Sum),
        ..Command::GATHERING
    },
    Command {
        name: "mean",
        summary: "Their mean",
        example: "[1, 2, none] | mean",
        body: Body::Stage(|_, items, _| mean(items)),
        of_list: Some(|_, list, _, _| mean(list)),
        returns: Kind::Number,
        ..Command::GATHERING
    },
    Command {
        name: "tally",
        params: &[KEY.optional()],
        returns: Kind::Rows(&COLUMNS),
        summary: "Rows of `value` and `count`, commonest first; for games also the percentages `white`, `draw` and `black`",
        example: "moves | tally $it.man",
        body: Body::Keyed { key: Keying::Itself, gather: |_, items, _| tally(items) },
        of_list: Some(|_, items, keys, _| tally((keys, items))),
        ..Command::GATHERING
    },
    Command {
        name: "group",
        params: &[KEY],
        returns: Kind::Rows(&GROUP),
        summary: "Rows of a `value` of the key and the `items` that have it, in the order that they came",
        example: "1..5 | group $it % 2",
        body: Body::Keyed { key: Keying::Itself, gather: |_, items, _| group(items) },
        of_list: Some(|_, items, keys, _| group((keys, items))),
        ..Command::GATHERING
    },
    Command {
        name: "explore",
        returns: Kind::Rows(&COLUMNS),
        summary: "A tally of the moves that the games play from the session's position",
        example: "e4 c5 0-1; save a.pgn; reset; e4; games a.pgn | explore",
        body: Body::Keyed {
            key: Keying::By(continuation),
            gather: |_, games, _| {
                let plays_on =
                    |game: &Result<Keyed>| !matches!(game, Ok(Keyed { key: Value::None, .. }));
                tally(games.adapt(|games| games.filter(plays_on)))
            },
        },
        implies: Some(|session, _, _| {
            let position = session.view.position().ok()?;
            let goal = Goal::exactly(position.board()).with_rights(Rights::of(position));
            Some(Condition::from(goal).enough())
        }),
        takes: Takes::Continuations,
        ..Command::USUAL
    },
    Command {
        name: "chart",
        summary: "Bars, of numbers or of rows: the first column labels the next that holds a number",
        example: "0..3 | map reach b $it | chart",
        body: Body::Stage(|_, items, _| chart(items)),
        returns: Kind::Item,
        ..Command::GATHERING
    },
];

/// The sum, and of how many.
#[inline(always)]
fn total(items: impl Each) -> Result<(Number, usize)> {
    let (mut sum, mut count) = (Number::Small(0), 0);
    items.each(
        #[inline(always)]
        |item| {
            match (&mut sum, item) {
                (Number::Small(sum), &Value::Int(n)) if let Some(new) = sum.checked_add(n) => {
                    *sum = new
                }
                (Number::Float(sum), &Value::Float(x)) if (*sum + x).is_finite() => *sum += x,
                _ if item.is_none() => return Ok(()),
                _ => sum = sum.plus(&item.to_number()?)?,
            }
            count += 1;
            Ok(())
        },
    )?;
    Ok((sum, count))
}

fn mean(items: impl Each) -> Result<Flow> {
    let (sum, count) = total(items)?;
    Ok(Flow::Value((count > 0).then(|| sum.over(&count.into())).transpose()?.into()))
}

/// Of a tally. The last three are there only for games.
const COLUMNS: [&str; 5] = ["value", "count", "white", "draw", "black"];

const OUTCOMES: [Outcome; 3] =
    [Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black)];

const GROUP: [&str; 2] = ["value", "items"];

/// What has been gathered under each key, in the order that the keys came.
#[derive(Default)]
struct Groups<T> {
    identities: Columns,
    groups: Vec<(Value, T)>,
    size: SizeBudget,
}

impl<T: Default> Groups<T> {
    /// A new key costs as much as `overhead` values, for its entry and its row.
    #[inline(always)]
    fn under(&mut self, key: &Value, overhead: usize) -> Result<&mut T> {
        let place = self.identities.place_of_identity(key)?;
        if place == self.groups.len() {
            let (own, _) = self.groups.push_mut(Default::default());
            own.set_held(key);
            self.size.add(own).and_then(|()| self.size.add_bytes(overhead * size_of::<Value>()))?;
        }
        Ok(&mut self.groups[place].1)
    }
}

fn group(items: impl EachKeyed) -> Result<Flow> {
    static KEYS: LazyLock<Columns> = LazyLock::new(|| Columns::of(GROUP));
    let mut groups = Groups::<List>::default();
    items.each(|key, item| {
        // A tree is weighed before there is a copy that shares it.
        let streamed = item.as_view().filter(|view| !matches!(view, View::Game(_)));
        let held = streamed.map(|_| item.clone().held());
        let item = held.as_ref().unwrap_or(item);
        groups.size.add(item)?;
        groups.under(key, 7)?.push(item)
    })?;
    let row = |(value, items): (Value, List)| {
        Ok(Map::of_values(KEYS.clone(), vec![value, items.into()], true)?.into())
    };
    Ok(Flow::Value(List::gather(groups.groups.into_iter().map(row))?.into()))
}

#[derive(Default)]
struct Tally {
    count: usize,
    outcomes: [usize; 3],
}

fn tally(items: impl EachKeyed) -> Result<Flow> {
    static KEYS: LazyLock<[Columns; 2]> =
        LazyLock::new(|| [2, 5].map(|count| Columns::of(COLUMNS.into_iter().take(count))));
    let (mut tallies, mut has_games) = (Groups::<Tally>::default(), false);
    items.each(|key, item| {
        let outcome = item.as_view().map(|game| game.outcome()).transpose()?;
        let games = item.as_view().and_then(View::record).map_or(1, |game| game.stands_for());
        let tally = tallies.under(key, 16)?;
        tally.count += games;
        if let Some(index) = OUTCOMES.iter().position(|&known| Some(known) == outcome) {
            tally.outcomes[index] += games;
        }
        has_games |= outcome.is_some();
        Ok(())
    })?;
    let (mut tallies, columns) = (tallies.groups, &KEYS[usize::from(has_games)]);
    tallies.sort_by_key(|(_, tally)| Reverse(tally.count));
    let row = |(value, Tally { count, outcomes })| {
        let percentage =
            |part: usize| Number::from(100 * part).over(&count.into())?.rounded(1).map(Value::from);
        let mut cells = vec![value, count.into()];
        for part in outcomes.into_iter().filter(|_| has_games) {
            cells.push(percentage(part)?);
        }
        Ok(Map::of_values(columns.clone(), cells, true)?.into())
    };
    Ok(Flow::Value(List::gather(tallies.into_iter().map(row))?.into()))
}

/// The move that a game plays when it first comes to `goal`, by whatever move order.
fn continuation(session: &Session, item: &Value, _: &mut Args) -> Result<Value> {
    let game = item.as_view().ok_or_else(|| item.is_not("games"))?;
    game.arrival_at(session.view.position()?)?.map_or(Ok(Value::None), |there| next_move(&there))
}

fn chart(items: Stream) -> Result<Flow> {
    let (mut index, mut budget) = (0usize, SizeBudget::default());
    let bars = items.convert(move |item| {
        let (label, size) = label_and_size(&item)?;
        let label = label.map_or(Ok(index.to_string().into()), Value::to_text)?.into_owned();
        index += 1;
        budget.add_times(&item, 4)?;
        let length = if size.is_none() { 0.0 } else { size.to_number()?.to_float() };
        Ok(Bar { label, size: length, shown: size.to_string() })
    });
    Ok(Flow::Value(Scene::Chart(Chart { bars: bars.collect::<Result<_>>()? }).into()))
}

/// What an item's bar is called, if the item says, and how long it is.
fn label_and_size(item: &Value) -> Result<(Option<&Value>, &Value)> {
    let Value::Map(row) = item else { return Ok((None, item)) };
    let mut cells = row.values();
    let first = cells.next();
    if row.len() < 2 {
        return Ok((None, first.unwrap_or(&Value::None)));
    }
    let size = cells.find(|cell| cell.is_none() || cell.as_number().is_some());
    Ok((first, size.ok_or_else(|| item.is_not("a row with a number after its label"))?))
}
