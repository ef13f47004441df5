//! Stages that make one game of several.

use std::collections::BTreeSet;

use crate::base::{Error, Result};
use crate::chess::{Move, Step};
use crate::game::{Game, Merger, OpeningTree, View, fingerprint, merge_copies, part_by_details};
use crate::notation::Outcome;
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Columns, Command, Flow, Keyed, Keying, Kind, Parameter, Session, SizeBudget,
    Stream, Value,
};

const LIMIT: Parameter = word(&["min", "depth"]).optional();

pub const COMMANDS: &[Command] = &[
    Command {
        name: "merge",
        returns: Kind::Game,
        summary: "One game whose tree holds them all, with every note once and the tags that they share",
        example: "e4 c5; save a.pgn; reset; e4 {Best.} e5; save b.pgn; load (games *.pgn | merge); pgn",
        body: Body::Keyed {
            key: Keying::By(|_, item, _| {
                Ok(Value::Game(View::Game(view(item)?.to_game()?.at_start())))
            }),
            gather: merge,
        },
        ..Command::PURE
    },
    Command {
        name: "merge",
        params: &[word(&["copies"])],
        summary: "Each game once, as `unique` gives it, but with the notes, variations and tags of all its copies",
        example: "tag White Ash; e4; save a.pgn; comment Bold; save b.pgn; games *.pgn | merge copies | to pgn",
        body: Body::Keyed {
            key: Keying::By(|_, item, _| fingerprint::essentials(view(item)?).map(Value::from)),
            gather: copies,
        },
        ..Command::GATHERING
    },
    Command {
        name: "tree",
        params: &[LIMIT, N.with_previous(), LIMIT, N.with_previous()],
        returns: Kind::Game,
        summary: "One game: the lines that at least `min` games (2) play from the session's position, `depth` half-moves on (20), commonest first",
        example: "e4 c5 0-1; save a.pgn; reset; e4 e5 1-0; save b.pgn; reset; load (games *.pgn | tree min 1); outline",
        body: Body::Keyed { key: Keying::By(line), gather: tree },
        ..Command::USUAL
    },
];

fn view(item: &Value) -> Result<&View> {
    item.as_view().ok_or_else(|| item.is_not("games"))
}

fn merge(_: &mut Session, games: Stream<Keyed>, _: &mut Args) -> Result<Flow> {
    let mut merger = None;
    for (game, number) in games.zip(1usize..) {
        let Keyed { key, item } = game?;
        let game = view(&key)?.to_game()?;
        let named = |error: Error| error.about(format_args!("game {number} ({item})"));
        merger.get_or_insert_with(|| Merger::like(&game)).add(&game).map_err(named)?;
    }
    let merged = merger.map(Merger::finish).transpose()?;
    Ok(Flow::Value(merged.map(|game| Value::Game(View::Game(game))).into()))
}

fn copies(session: &mut Session, games: Stream<Keyed>, _: &mut Args) -> Result<Flow> {
    let (mut seen, mut size) = (Columns::default(), SizeBudget::default());
    let mut groups = Vec::<Vec<(usize, View)>>::new();
    for (number, game) in games.enumerate() {
        let Keyed { key, item } = game?;
        let item = item.held();
        size.add(&item)?;
        let Value::Game(copy) = item else { return Err(item.is_not("games")) };
        let place = seen.place_of_identity(&key)?;
        if place == groups.len() {
            size.add_times(&key, 2)?;
            groups.push(Vec::new());
        }
        groups[place].push((number, copy));
    }
    let mut lots = Vec::with_capacity(groups.len());
    for alike in groups {
        lots.extend(part_by_details(alike)?);
    }
    lots.sort_by_key(|(number, _)| *number);
    let (notices, mut told) = (session.faults.notices.clone(), BTreeSet::new());
    let merged = lots.into_iter().flat_map(move |(_, copies)| {
        let mut disputed = Vec::new();
        let games = merge_copies(copies, &mut disputed);
        for name in disputed.into_iter().filter(|name| told.insert(name.clone())) {
            notices.add(format!("some copies differ in {name}; the first copy's was kept"));
        }
        match games {
            Ok(games) => Vec::from_iter(games.into_iter().map(|game| Ok(Value::Game(game)))),
            Err(error) => vec![Err(error)],
        }
    });
    Ok(Flow::Items(Stream::new(merged, None)))
}

struct Limits {
    /// The fewest games that make a line.
    min: usize,
    depth: usize,
}

impl Limits {
    fn of(args: &mut Args) -> Result<Limits> {
        let (mut min, mut depth) = (None, None);
        while args.peek().is_some() {
            let limit = args.choose([("min", &mut min), ("depth", &mut depth)])?;
            if limit.is_some() {
                return Err(args.blame(Error::new("this is given twice")));
            }
            *limit = Some(args.take()?);
        }
        Ok(Limits { min: min.unwrap_or(2), depth: depth.unwrap_or(20) })
    }
}

/// What a game plays once it has come to the session's position, and how it ends.
struct Continuation(Vec<Move>, Outcome);

fn line(session: &Session, item: &Value, args: &mut Args) -> Result<Value> {
    let depth = Limits::of(args)?.depth;
    let Some(mut game) = view(item)?.arrival_at(session.view.position()?)? else {
        return Ok(Value::None);
    };
    let mut moves = Vec::with_capacity(depth.min(32));
    if depth > 0 {
        game.advance(|_, step| {
            let Step::Move(m) = step else { return true };
            moves.push(*m);
            moves.len() == depth
        })?;
    }
    Ok(Value::opaque(Continuation(moves, game.outcome()?)))
}

fn tree(session: &mut Session, games: Stream<Keyed>, args: &mut Args) -> Result<Flow> {
    let (min, mut tree) = (Limits::of(args)?.min, OpeningTree::default());
    for game in games {
        if let Some(Continuation(moves, outcome)) = game?.key.as_opaque() {
            tree.add(moves, *outcome)?;
        }
    }
    // The moves that led here come first, as far back as they were by the rules.
    let mut stem = Game::default();
    session.view.walk(|position, step| {
        match step {
            Some(step @ Step::Move(_)) => stem.play(step.clone()),
            _ => stem = Game::new(*position),
        }
        true
    })?;
    Ok(Flow::Value(Value::Game(View::Game(tree.grow(stem, min)?))))
}
