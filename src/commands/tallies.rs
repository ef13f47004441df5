//! Stages that sum items up: in a number, a table or a chart.

use std::cmp::{Ordering, Reverse};

use indexmap::IndexMap;

use super::game::next_move;
use super::stages::{Kinds, itself};
use crate::base::{Number, Result};
use crate::chess::Color;
use crate::draw::{Bar, Chart, Scene};
use crate::notation::Outcome;
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Command, Flow, Key, Keyed, Kind, List, Row, Scales, Session, Stream, Value,
};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "count",
        returns: Kind::Count,
        summary: "How many items there are",
        example: "moves | count",
        body: Body::Stage(|_, mut items, _| match &items.whole {
            Some(list) => Ok(Flow::Value(list.len().into())),
            None => {
                Ok(Flow::Value(items.try_fold(0, |count, item| item.map(|_| count + 1))?.into()))
            }
        }),
        ..Command::PURE
    },
    Command {
        name: "sum",
        summary: "Their sum; this and the next three leave `none` out",
        example: "1..100 | sum",
        body: Body::Stage(|_, items, _| Ok(Flow::Value(total(items)?.0.into()))),
        ..Command::PURE
    },
    Command {
        name: "mean",
        summary: "Their mean",
        example: "[1, 2, none] | mean",
        body: Body::Stage(|_, items, _| {
            let (sum, count) = total(items)?;
            Ok(Flow::Value((count > 0).then(|| sum.over(&count.into())).transpose()?.into()))
        }),
        ..Command::PURE
    },
    Command {
        name: "min",
        summary: "The least",
        example: "[3, 1, 2] | min",
        body: Body::Stage(|_, items, _| extreme(items, Ordering::Less)),
        ..Command::PURE
    },
    Command {
        name: "max",
        summary: "The greatest",
        example: "[3, 1, 2] | max",
        body: Body::Stage(|_, items, _| extreme(items, Ordering::Greater)),
        ..Command::PURE
    },
    Command {
        name: "tally",
        params: &[KEY.optional()],
        returns: Kind::Rows(&COLUMNS),
        summary: "Rows of `value` and `count`, commonest first; for games also the percentages `white`, `draw` and `black`",
        example: "moves | tally $it.man",
        body: Body::Keyed { key: itself, gather: tally },
        ..Command::PURE
    },
    Command {
        name: "explore",
        returns: Kind::Rows(&COLUMNS),
        summary: "The same, for the moves that the games play from the session's position",
        example: "e4 c5 0-1; save a.pgn; reset; e4; games a.pgn | explore",
        body: Body::Keyed {
            key: continuation,
            gather: |session, games, args| {
                tally(
                    session,
                    games.adapt(|games| {
                        games.filter(|game| !matches!(game, Ok(Keyed { key: Value::None, .. })))
                    }),
                    args,
                )
            },
        },
        ..Command::USUAL
    },
    Command {
        name: "chart",
        summary: "Bars, of numbers or of rows: the first column labels the next that holds a number",
        example: "0..3 | map reach b $it | chart",
        body: Body::Stage(|_, items, _| chart(items)),
        ..Command::PURE
    },
];

fn known(items: Stream) -> Stream {
    items.adapt(|items| items.filter(|item| !matches!(item, Ok(Value::None))))
}

/// The sum, and of how many.
fn total(items: Stream) -> Result<(Number, usize)> {
    let mut numbers = known(items).convert(|item| item.to_number());
    numbers.try_fold((Number::Small(0), 0), |(sum, count), number| {
        Ok((sum.plus(&number?)?, count + 1))
    })
}

fn extreme(items: Stream, wanted: Ordering) -> Result<Flow> {
    let (mut best, mut kinds): (Option<(Key, Value)>, _) = (None, Kinds::default());
    for entry in known(items).convert(|item| Ok((Key::rank(&item)?, item))) {
        let (rank, item) = entry?;
        kinds.admit(&rank, &item)?;
        if best.as_ref().is_none_or(|(best, _)| rank.cmp(best) == wanted) {
            best = Some((rank, item));
        }
    }
    Ok(Flow::Value(best.map(|(_, item)| item).into()))
}

/// Of a tally. The last three are there only for games.
pub const COLUMNS: [&str; 5] = ["value", "count", "white", "draw", "black"];

const OUTCOMES: [Outcome; 3] =
    [Outcome::Win(Color::White), Outcome::Draw, Outcome::Win(Color::Black)];

struct Tally {
    value: Value,
    count: usize,
    outcomes: [usize; 3],
}

fn tally(_: &mut Session, items: Stream<Keyed>, _: &mut Args) -> Result<Flow> {
    let entries = items.convert(|Keyed { key, item }| {
        let outcome = item.as_view().map(|game| game.outcome()).transpose()?;
        Ok((Key::identity(&key)?, key, outcome))
    });
    let (mut tallies, mut scales, mut has_games) =
        (IndexMap::<Key, Tally>::new(), Scales::default(), false);
    for entry in entries {
        let (identity, value, outcome) = entry?;
        let tally = tallies.entry(identity).or_insert_with(|| Tally {
            value: value.held(),
            count: 0,
            outcomes: [0; 3],
        });
        if tally.count == 0 {
            scales.add_times(&tally.value, 4)?;
        }
        tally.count += 1;
        if let Some(index) = OUTCOMES.iter().position(|&known| Some(known) == outcome) {
            tally.outcomes[index] += 1;
        }
        has_games |= outcome.is_some();
    }
    let mut tallies: Vec<_> = tallies.into_values().collect();
    tallies.sort_by_key(|tally| Reverse(tally.count));
    let columns = Row::columns(COLUMNS.into_iter().take(if has_games { 5 } else { 2 }));
    let row = |Tally { value, count, outcomes }| {
        let percentage =
            |part: usize| Ok(Number::from(100 * part).over(&count.into())?.rounded(1)?.into());
        let cells =
            [Ok(value), Ok(count.into())].into_iter().chain(outcomes.into_iter().map(percentage));
        Ok(Row::new(columns.clone(), cells.take(columns.len()))?.into())
    };
    Ok(Flow::Value(List::gather(tallies.into_iter().map(row))?.into()))
}

/// The move that a game plays when it first comes to `goal`, by whatever move order.
fn continuation(session: &Session, item: &Value, _: &mut Args) -> Result<Value> {
    let goal = session.view.position()?;
    let game = item.as_view().ok_or_else(|| item.is_not("games"))?;
    let Some(mut game) = game.at_first(&crate::game::Goal::exactly(goal.board()))? else {
        return Ok(Value::None);
    };
    while game.position()?.arrangement() != goal.arrangement() {
        if !game.seek(&crate::game::Goal::exactly(goal.board()))? {
            return Ok(Value::None);
        }
    }
    next_move(&game)
}

fn chart(items: Stream) -> Result<Flow> {
    let (mut index, mut scales) = (0usize, Scales::default());
    let bars = items.convert(move |item| {
        let (label, size) = label_and_size(&item)?;
        let label = label.map_or(Ok(index.to_string().into()), Value::to_text)?.into_owned();
        index += 1;
        scales.add_times(&item, 4)?;
        let length = if matches!(size, Value::None) { 0.0 } else { size.to_number()?.to_float() };
        Ok(Bar { label, size: length, shown: size.to_string() })
    });
    Ok(Flow::Value(Scene::Chart(Chart { bars: bars.collect::<Result<_>>()? }).into()))
}

/// What an item's bar is called, if the item says, and how long it is.
fn label_and_size(item: &Value) -> Result<(Option<&Value>, &Value)> {
    let Value::Row(row) = item else { return Ok((None, item)) };
    let mut cells = row.cells();
    let first = cells.next();
    if row.columns.len() < 2 {
        return Ok((None, first.unwrap_or(&Value::None)));
    }
    let size = cells.find(|cell| matches!(cell, Value::None) || cell.as_number().is_some());
    Ok((first, size.ok_or_else(|| item.is_not("a row with a number after its label"))?))
}
