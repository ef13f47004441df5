//! Commands about the game as a whole: its record, players, result and opening.

use std::borrow::Cow;

use crate::base::{Result, text};
use crate::chess::{Color, words};
use crate::game::opening::Opening;
use crate::game::{View, pgn};
use crate::notation::Outcome;
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Kind, Reads, Session, Value};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "pgn",
        returns: Kind::Text,
        summary: "The whole game as PGN",
        example: "e4 e5 (c5 {The Sicilian.}) Nf3; pgn",
        body: Body::Read(|session, _| Ok(pgn::write(&session.view.to_game()?)?.into())),
        reads: Reads::TAGS,
        ..Command::USUAL
    },
    Command {
        name: "tag",
        params: &[TAG],
        summary: "A tag's value, or `none` if it is missing, empty, `?` or `-`",
        example: "[White \"Morphy\"]; tag white",
        body: Body::Read(|session, args| Ok(session.view.tag(&args.take::<Cow<str>>()?)?.into())),
        reads: Reads::TAGS,
        ..Command::USUAL
    },
    Command {
        name: "result",
        returns: Kind::Text,
        summary: "`1-0`, `0-1`, `1/2-1/2` or `*`: as the game states it, or else as its last position shows",
        example: "f3 e5 g4 Qh4#; result",
        body: Body::Read(|session, _| Ok(session.view.outcome()?.as_str().into())),
        reads: Reads::TAGS,
        ..Command::USUAL
    },
    Command {
        name: "winner",
        returns: Kind::Colour,
        summary: "The colour that won, or `none`",
        example: "f3 e5 g4 Qh4#; winner",
        body: Body::Read(|session, _| match session.view.outcome()? {
            Outcome::Win(colour) => Ok(colour.into()),
            Outcome::Draw | Outcome::Unknown => Ok(Value::None),
        }),
        reads: Reads::TAGS,
        ..Command::USUAL
    },
    Command {
        name: "year",
        summary: "The year in which the game was played, or `none`",
        example: "tag Date 1858.11.02; year",
        body: Body::Read(|session, _| year(&session.view)),
        reads: Reads::TAGS,
        ..Command::USUAL
    },
    Command {
        name: "side",
        params: &[NAME],
        returns: Kind::Colour,
        summary: "The colour of the one player whose name holds these words, or `none`",
        example: "tag Black \"Réti, Richard\"; side reti",
        body: Body::Read(side),
        reads: Reads::TAGS,
        ..Command::USUAL
    },
    Command {
        name: "opening",
        params: &[word(&["family"]).optional()],
        summary: "The name of the opening, or just of its family, by whatever move order it was reached",
        example: "Nf3 c5 e4 d6; opening; opening family",
        body: Body::Read(|session, args| {
            let name = if args.flag("family")? {
                Opening::family
            } else {
                |opening: &Opening| opening.name
            };
            Ok(Opening::of(&session.view)?.as_ref().map(name).into())
        }),
        ..Command::USUAL
    },
    Command {
        name: "eco",
        summary: "The opening's ECO code",
        example: "e4 e5 Nf3 Nc6 Bb5; eco",
        body: Body::Read(|session, _| {
            Ok(Opening::of(&session.view)?.map(|opening| opening.eco).into())
        }),
        ..Command::USUAL
    },
];

fn year(view: &View) -> Result<Value> {
    for name in ["Date", "UTCDate", "EventDate"] {
        let date = view.tag(name)?;
        let mut numbers =
            date.iter().flat_map(|date| date.as_str().split(|c: char| !c.is_ascii_digit()));
        if let Some(year) = numbers
            .find(|number| [4, 8].contains(&number.len()))
            .and_then(|year| year[..4].parse().ok())
        {
            return Ok(Value::Int(year));
        }
    }
    Ok(Value::None)
}

fn side(session: &Session, args: &mut Args) -> Result<Value> {
    fn words(name: &str) -> impl Iterator<Item = &str> {
        name.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty())
    }
    let wanted = args.take::<Cow<str>>()?;
    let plays = |colour| -> Result<bool> {
        let Some(player) = session.view.tag(words::player(colour))? else { return Ok(false) };
        let is_same = |a: &str, b: &str| text::is_like(a, b) && text::is_like(b, a);
        let is_held = |word| words(player.as_str()).any(|own| is_same(own, word));
        Ok(words(&wanted).next().is_some() && words(&wanted).all(is_held))
    };
    let (white, black) = (plays(Color::White)?, plays(Color::Black)?);
    Ok((white != black).then(|| Color::from_white(white)).into())
}
