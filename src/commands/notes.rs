//! Commands that read what is written on a game: its tags and its notes.

use std::time::Duration;

use ecow::EcoString;

use super::players::fraction;
use crate::base::{Result, limit};
use crate::game::{Annotations, View};
use crate::notation::{Evaluation, Shape};
use crate::runtime::{Body, Columns, Command, Kind, List, Map, Reads, Value};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "game",
        returns: Kind::Game,
        summary: "The game as it stands, as a value",
        example: "e4 e5; let open = game; reset; load $open; history",
        body: Body::Read(|session, _| Ok(Value::Game(session.view.clone().held()))),
        ..Command::USUAL
    },
    Command {
        name: "tags",
        returns: Kind::Map,
        summary: "The game's tags, as a map",
        example: "tag White Morphy; tag Site Paris; print tags, tags.Site",
        body: Body::Read(|session, _| tags(&session.view)),
        reads: Reads::TAGS,
        ..Command::USUAL
    },
    Command {
        name: "notes",
        returns: Kind::Map,
        summary: "What is noted here: `text`, `glyphs`, `clock` and `spent` in seconds, `eval` in pawns and `mate` in moves, both for White, `arrows` and `marks`",
        example: "e4! {Best by test. [%eval 0.3] [%clk 0:02:58]}; print notes.text, notes.glyphs, notes.eval, notes.clock",
        body: Body::Read(|session, _| notes(&session.view)),
        fields: &[
            field::<0>(),
            field::<1>(),
            field::<2>(),
            field::<3>(),
            field::<4>(),
            field::<5>(),
            field::<6>(),
            field::<7>(),
        ],
        ..Command::USUAL
    },
];

fn tags(view: &View) -> Result<Value> {
    let names = view.tag_names()?;
    if names.len() > limit::TAGS {
        view.to_game()?.ensure_length()?;
    }
    let values = names.iter().map(|name| Value::of_tag(view, name));
    Ok(Map::row(Columns::of(names.iter().map(EcoString::as_str)), values)?.into())
}

type NoteField = fn(&View, &Annotations) -> Result<Value>;

const FIELDS: [(&str, Kind, NoteField); 8] = [
    ("text", Kind::Any, |_, noted| Ok(Value::fact(noted.here().words()))),
    ("glyphs", Kind::List, |_, noted| list(noted.here().signs().map(|sign| Ok(sign.into())))),
    ("clock", Kind::Any, |_, noted| seconds(noted.here().after.clock())),
    ("spent", Kind::Any, |view, noted| seconds(view.spent(noted)?)),
    ("eval", Kind::Any, |view, noted| match noted.eval(view.position()?.turn()) {
        Some(Evaluation::Centipawns(amount)) => fraction(amount.into(), 100),
        _ => Ok(Value::fact(None::<Value>)),
    }),
    ("mate", Kind::Any, |view, noted| match noted.eval(view.position()?.turn()) {
        Some(Evaluation::Mate(moves)) => fraction(moves.into(), 1),
        _ => Ok(Value::fact(None::<Value>)),
    }),
    ("arrows", Kind::List, |_, noted| {
        list(noted.here().shapes().filter_map(|shape| {
            let Shape::Arrow { from, to, tint } = shape else { return None };
            Some(row([("from", from.into()), ("to", to.into()), ("colour", tint.name().into())]))
        }))
    }),
    ("marks", Kind::List, |_, noted| {
        list(noted.here().shapes().filter_map(|shape| {
            let Shape::Mark { square, tint } = shape else { return None };
            Some(row([("square", square.into()), ("colour", tint.name().into())]))
        }))
    }),
];

/// The command for one of those alone.
const fn field<const INDEX: usize>() -> Command {
    Command {
        name: FIELDS[INDEX].0,
        returns: FIELDS[INDEX].1,
        body: Body::Read(|session, _| FIELDS[INDEX].2(&session.view, &session.view.annotations()?)),
        ..Command::USUAL
    }
}

fn notes(view: &View) -> Result<Value> {
    thread_local!(static COLUMNS: Columns = Columns::of(FIELDS.map(|field| field.0)));
    let noted = view.annotations()?;
    let cells = FIELDS.iter().map(|(.., field)| field(view, &noted));
    Ok(Map::row(COLUMNS.with(Columns::clone), cells)?.into())
}

fn seconds(time: Option<Duration>) -> Result<Value> {
    time.map(|time| fraction(time.as_millis() as i64, 1000)).transpose().map(Value::fact)
}

fn list(items: impl Iterator<Item = Result<Value>>) -> Result<Value> {
    List::gather(items).map(Value::from)
}

fn row<const N: usize>(cells: [(&str, Value); N]) -> Result<Value> {
    let columns = Columns::of(cells.iter().map(|cell| cell.0));
    Ok(Map::row(columns, cells.map(|cell| Ok(cell.1)))?.into())
}
