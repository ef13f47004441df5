//! Commands about players: what one scored in a game, and tables of them all.

use std::borrow::Cow;

use crate::base::{Number, Result};
use crate::chess::{Color, words};
use crate::game::tournament::{self, Crosstable, Pairing, Players, ResultCell};
use crate::game::{Speed, TimeControl, View};
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Columns, Command, Flow, Keyed, Keying, Kind, List, Map, Reads, Session, Stream,
    Value,
};

const PLAYERS: [&str; 6] = ["name", "games", "points", "percent", "opponents", "performance"];
const STANDINGS: [&str; 5] = ["rank", "name", "points", "berger", "buchholz"];

pub const COMMANDS: &[Command] = &[
    Command {
        name: "points",
        params: &[NAME],
        summary: "What that player scored: 1, 0.5 or 0, and `none` in an unfinished game or someone else's",
        example: "tag White Morphy; tag Result 1/2-1/2; points morphy",
        body: Body::Read(|session, args| {
            about_player(session, args, |view, side| {
                let scored = Pairing::half_points(view, side)?;
                scored.map(|scored| fraction(scored.into(), 2)).transpose()
            })
        }),
        reads: Reads::TAGS,
        ..Command::USUAL
    },
    Command {
        name: "opponent",
        params: &[NAME],
        summary: "The name of the other player",
        example: "tag White Morphy; tag Black Anderssen; opponent morphy",
        body: Body::Read(|session, args| {
            about_player(session, args, |view, side| {
                Ok(view.tag(words::player(!side))?.map(|name| Value::from(name.as_str())))
            })
        }),
        reads: Reads::TAGS,
        ..Command::USUAL
    },
    Command {
        name: "rating",
        params: &[NAME.named("NAME|COLOUR")],
        summary: "That player's rating, or `none`",
        example: "tag White Morphy; tag WhiteElo 2690; print rating morphy, rating black",
        body: Body::Read(|session, args| {
            let rating = |view: &View, side| Ok(tournament::rating(view, side)?.map(whole));
            match args.clone().take::<Color>() {
                Ok(side) => rating(&session.view, side).map(Value::fact),
                Err(_) => about_player(session, args, rating),
            }
        }),
        reads: Reads::TAGS,
        ..Command::USUAL
    },
    Command {
        name: "speed",
        answers: Some(|_, _| Ok(Speed::NAMES.map(Cow::from).into())),
        summary: "`bullet`, `blitz`, `rapid`, `classical` or `daily`, from the game's time control",
        example: "tag TimeControl \"180+2\"; speed",
        body: Body::Read(|session, _| Ok(Value::fact(speed(&session.view)?.map(Speed::name)))),
        reads: Reads::TAGS,
        ..Command::USUAL
    },
    Command {
        name: "players",
        returns: Kind::Rows(&PLAYERS),
        summary: "A row for each player, most games first: `name`, `games`, `points`, `percent`, the mean rating of the `opponents`, and `performance`",
        example: "tag White Ash; tag Black Birch; tag BlackElo 1800; tag Result 1-0; game | players",
        body: Body::Keyed { key: Keying::By(pairing), gather: players },
        ..Command::PURE
    },
    Command {
        name: "crosstable",
        returns: Kind::Rows(&STANDINGS),
        summary: "The standings, forfeits and byes included: `rank`, `name`, `points`, `berger` and `buchholz`, then a column for each opponent in an all-play-all, else for each round",
        example: "tag White Ash; tag Black Birch; tag Result 0-1; game | crosstable",
        body: Body::Keyed { key: Keying::By(pairing), gather: crosstable },
        ..Command::PURE
    },
];

fn whole(number: impl Into<i64>) -> Value {
    Number::Small(number.into()).into()
}

pub(super) fn fraction(numerator: i64, denominator: i64) -> Result<Value> {
    Ok(Number::Small(numerator).over(&Number::Small(denominator))?.into())
}

/// A fact about the side that the named player had. It is missing from other people's games.
fn about_player(
    session: &Session,
    args: &mut Args,
    fact: impl FnOnce(&View, Color) -> Result<Option<Value>>,
) -> Result<Value> {
    let side = match args.take::<Option<Cow<str>>>()? {
        Some(name) => session.view.side_of(&name)?,
        None => None,
    };
    Ok(Value::fact(side.map(|side| fact(&session.view, side)).transpose()?.flatten()))
}

fn speed(view: &View) -> Result<Option<Speed>> {
    Ok(match view.tag("TimeControl")? {
        Some(control) => TimeControl::parse(control.as_str()).map(TimeControl::speed),
        // Lichess gives such games no time control, and says so in their event.
        None => view
            .tag("Event")?
            .filter(|event| event.as_str().to_lowercase().contains("correspondence"))
            .map(|_| Speed::Daily),
    })
}

fn pairing(_: &Session, item: &Value, _: &mut Args) -> Result<Value> {
    Pairing::of(item.as_view().ok_or_else(|| item.is_not("games"))?).map(Value::opaque)
}

fn players(_: &mut Session, games: Stream<Keyed>, _: &mut Args) -> Result<Flow> {
    let mut players = Players::default();
    for game in games {
        game?.key.as_opaque().into_iter().for_each(|pairing| players.add(pairing));
    }
    let columns = Columns::of(PLAYERS);
    let rows = players.ranked().into_iter().map(|(name, own)| {
        let percent = Number::Small(50 * own.half_points).over(&Number::Small(own.games));
        let cells = [
            Ok(name.as_str().into()),
            Ok(whole(own.games)),
            fraction(own.half_points, 2),
            percent.and_then(|percent| percent.rounded(1)).map(Value::from),
            Ok(Value::fact(own.opponents().map(whole))),
            Ok(Value::fact(own.rating().map(whole))),
        ];
        Ok(Map::row(columns.clone(), cells)?.into())
    });
    Ok(Flow::Value(List::gather(rows)?.into()))
}

fn crosstable(session: &mut Session, games: Stream<Keyed>, _: &mut Args) -> Result<Flow> {
    let mut table = Crosstable::default();
    for game in games {
        game?.key.as_opaque().into_iter().try_for_each(|pairing| table.add(pairing))?;
    }
    session.notes.extend(table.misgivings());
    let (results, standings) = table.finish();
    let columns = Columns::of(STANDINGS.into_iter().chain(results.iter().map(String::as_str)));
    let rows = standings.into_iter().zip(1usize..).map(|(standing, rank)| {
        let mut cells = standing.cells.into_iter().peekable();
        let results =
            (0..results.len()).map(|column| match cells.next_if(|cell| cell.0 == column) {
                Some((_, ResultCell::HalfPoints(halves))) => fraction(halves, 2),
                Some((_, ResultCell::Text(text))) => Ok(text.into()),
                None => Ok(Value::None),
            });
        let totals = [
            Ok(rank.into()),
            Ok(standing.name.as_str().into()),
            fraction(standing.half_points, 2),
            fraction(standing.berger, 4),
            fraction(standing.buchholz, 2),
        ];
        Ok(Map::row(columns.clone(), totals.into_iter().chain(results))?.into())
    });
    Ok(Flow::Value(List::gather(rows)?.into()))
}
