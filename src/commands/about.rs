//! Commands about the game as a whole: its record, players, result and opening.

use std::borrow::Cow;

use crate::base::Result;
use crate::chess::{Color, words};
use crate::game::opening::Opening;
use crate::game::{GameFilter, TagTest, View, pgn};
use crate::notation::Outcome;
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Claim, Command, Condition, Kind, Reads, Session, Value};
use crate::syntax::ast::Operator;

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
        body: Body::Read(|session, args| Value::of_tag(&session.view, &args.take::<Cow<str>>()?)),
        reads: Reads::TAGS,
        implies: Some(|_, args, claim| Condition::of_tag(&args.take::<Cow<str>>().ok()?, claim)),
        ..Command::USUAL
    },
    Command {
        name: "result",
        returns: Kind::Text,
        answers: Some(|_, _| {
            let [white, black] = Color::ALL.map(Outcome::Win);
            Ok([white, black, Outcome::Draw, Outcome::Unknown]
                .map(|own| own.as_str().into())
                .into())
        }),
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
            Outcome::Draw | Outcome::Unknown => Ok(Value::Missing),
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
        returns: Kind::Count,
        implies: Some(|_, _, claim| {
            let test =
                claim.bounds().map_or(TagTest::Present, |(first, last)| TagTest::Year(first, last));
            Some(Condition::Game(GameFilter::Or(
                DATES.map(|name| GameFilter::Tag(name.into(), test.clone())).into(),
            )))
        }),
        ..Command::USUAL
    },
    Command {
        name: "side",
        params: &[NAME],
        returns: Kind::Colour,
        summary: "The colour of the player of this name, or else of the one whose name holds these words or initials, or `none`",
        example: "tag Black \"Réti, Richard\"; side reti",
        body: Body::Read(|session, args| {
            Ok(Value::fact(session.view.side_of(&args.take::<Cow<str>>()?)?))
        }),
        reads: Reads::TAGS,
        implies: Some(imply_side),
        ..Command::USUAL
    },
    Command {
        name: "opening",
        params: &[word(&["family"]).optional()],
        summary: "The name of the opening, or just of its family, by whatever move order it was reached",
        example: "Nf3 c5 e4 d6; opening; opening family",
        answers: Some(|args, _| Ok(Opening::all().map(naming(args)?).map(Cow::from).collect())),
        body: Body::Read(|session, args| {
            Ok(Value::fact(Opening::of(&session.view)?.map(naming(args)?)))
        }),
        ..Command::USUAL
    },
    Command {
        name: "eco",
        summary: "The opening's ECO code",
        example: "e4 e5 Nf3 Nc6 Bb5; eco",
        answers: Some(|_, _| Ok(Opening::all().map(|opening| opening.eco.into()).collect())),
        body: Body::Read(|session, _| {
            Ok(Value::fact(Opening::of(&session.view)?.map(|opening| opening.eco)))
        }),
        ..Command::USUAL
    },
];

fn naming(args: &mut Args) -> Result<fn(Opening) -> &'static str> {
    Ok(if args.flag("family")? { Opening::family } else { |opening| opening.name })
}

const DATES: [&str; 3] = ["Date", "UTCDate", "EventDate"];

fn year(view: &View) -> Result<Value> {
    for name in DATES {
        let date = view.tag(name)?;
        let mut numbers =
            date.iter().flat_map(|date| date.as_str().split(|c: char| !c.is_ascii_digit()));
        if let Some(year) = numbers
            .find(|number| [4, 8].contains(&number.len()))
            .and_then(|year| year[..4].parse().ok())
            .filter(|&year| year > 0)
        {
            return Ok(Value::Int(year));
        }
    }
    Ok(Value::Missing)
}

/// For any fact that is missing unless the player named by the first argument is in the game.
pub(super) fn imply_player(_: &Session, args: &mut Args, _: Claim) -> Option<Condition> {
    playing(&Color::ALL, args)
}

fn imply_side(session: &Session, args: &mut Args, claim: Claim) -> Option<Condition> {
    match claim {
        Claim::Compares(Operator::Equal, &Value::Colour(colour)) => playing(&[colour], args),
        Claim::IsTrue => imply_player(session, args, claim).map(Condition::enough),
        _ => imply_player(session, args, claim),
    }
}

fn playing(colours: &[Color], args: &mut Args) -> Option<Condition> {
    let test = TagTest::Names(args.take::<Cow<str>>().ok()?.into());
    let plays = |&colour| GameFilter::Tag(words::player(colour).into(), test.clone());
    Some(Condition::Game(GameFilter::Or(colours.iter().map(plays).collect())))
}
