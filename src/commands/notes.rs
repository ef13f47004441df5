//! Commands that read what is written on a game: its tags and its notes.

use std::sync::Arc;
use std::time::Duration;

use ecow::EcoString;

use super::players::fraction;
use crate::base::Result;
use crate::game::{Game, View};
use crate::notation::{Evaluation, Shape};
use crate::runtime::{Body, Command, Kind, List, Reads, Row, Value};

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
        body: Body::Read(|session, _| notes(&session.view.to_game()?)),
        ..Command::USUAL
    },
];

fn tags(view: &View) -> Result<Value> {
    let names = view.tag_names()?;
    let values = names.iter().map(|name| Ok(Value::fact(view.tag(name)?)));
    Ok(Row::new(Row::columns(names.iter().map(EcoString::as_str)), values)?.into())
}

fn notes(game: &Game) -> Result<Value> {
    thread_local! {
        static COLUMNS: Arc<[EcoString]> = Row::columns(["text", "glyphs", "clock", "spent", "eval", "mate", "arrows", "marks"]);
    }
    let notes = game.notes();
    let seconds = |time: Option<Duration>| {
        time.map(|time| fraction(time.as_millis() as i64, 1000)).transpose().map(Value::fact)
    };
    let (pawns, mate) = match game.eval() {
        Some(Evaluation::Centipawns(amount)) => (Some(fraction(amount.into(), 100)?), None),
        Some(Evaluation::Mate(moves)) => (None, Some(fraction(moves.into(), 1)?)),
        None => (None, None),
    };
    let (mut arrows, mut marks) = (Vec::new(), Vec::new());
    for shape in notes.shapes() {
        match shape {
            Shape::Arrow { from, to, tint } => {
                arrows.push(row([
                    ("from", from.into()),
                    ("to", to.into()),
                    ("colour", tint.name().into()),
                ]));
            }
            Shape::Mark { square, tint } => {
                marks.push(row([("square", square.into()), ("colour", tint.name().into())]));
            }
        }
    }
    let glyphs = notes.signs().map(|sign| Ok(sign.into()));
    let cells = [
        Ok(Value::fact(notes.words())),
        List::gather(glyphs).map(Value::from),
        seconds(notes.after.clock()),
        seconds(game.spent()),
        Ok(Value::fact(pawns)),
        Ok(Value::fact(mate)),
        List::gather(arrows).map(Value::from),
        List::gather(marks).map(Value::from),
    ];
    Ok(Row::new(COLUMNS.with(Arc::clone), cells)?.into())
}

fn row<const N: usize>(cells: [(&str, Value); N]) -> Result<Value> {
    let columns = Row::columns(cells.iter().map(|cell| cell.0));
    Ok(Row::new(columns, cells.map(|cell| Ok(cell.1)))?.into())
}
