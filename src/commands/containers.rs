//! Commands on maps, and on values of any kind.

use crate::base::Result;
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Kind, List, Map, Reduction, Value};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "length",
        params: &[VALUE],
        returns: Kind::Count,
        summary: "How many characters a text has, items a list, or keys a map",
        example: "print length \"Réti\", length [1, 2], length {a: 1}",
        body: Body::Read(|_, args| {
            if let Some(length) = args.peek().and_then(Value::plain_length) {
                return Ok(Value::Int(length as i64));
            }
            Ok(match args.take::<&Value>()? {
                Value::List(list) => list.length(),
                Value::Map(map) => map.len().into(),
                none if none.is_none() => none.clone(),
                other if other.as_view().is_some() => {
                    return Err(args.blame(
                        other.is_not("text, a list or a map").hint("`ply` is the length of a game"),
                    ));
                }
                other => other.to_text()?.chars().count().into(),
            })
        }),
        reduces: Some(Reduction::Count),
        ..Command::PURE
    },
    Command {
        name: "keys",
        params: &[MAP],
        returns: Kind::List,
        summary: "A map's keys, in the order that they came",
        example: "print keys {Q: 10, R: 5}",
        body: Body::Read(|_, args| Ok(List::copied(args.take::<&Map>()?.columns().iter())?.into())),
        ..Command::PURE
    },
    Command {
        name: "values",
        params: &[MAP],
        returns: Kind::List,
        summary: "A map's values, in the same order",
        example: "values {Q: 10, R: 5} | sum",
        body: Body::Read(|_, args| Ok(List::copied(args.take::<&Map>()?.values())?.into())),
        ..Command::PURE
    },
    Command {
        name: "without",
        params: &[MAP, VALUE.named("KEY")],
        returns: Kind::Map,
        summary: "The map less that key",
        example: "print without {Q: 10, R: 5} Q",
        body: Body::Read(|_, args| {
            let mut map = args.take::<&Map>()?.clone().into();
            remove(&mut map, args).map(|()| map)
        }),
        in_place: Some(remove),
        ..Command::PURE
    },
    Command {
        name: "type",
        params: &[VALUE],
        returns: Kind::Text,
        summary: "A value's kind: number, text, truth, nothing, move, list, map, game, position or picture",
        example: "print type 1, type e4, type (moves)",
        body: Body::Read(|_, args| Ok(args.take::<&Value>()?.type_name().into())),
        ..Command::PURE
    },
];

fn remove(map: &mut Value, args: &mut Args) -> Result<()> {
    let Value::Map(map) = map else { return Err(map.is_not("a map")) };
    args.take().map(|key| map.remove(key))
}
