//! Commands that count and draw the squares that a piece can reach.

use std::fmt::Display;

use dashu_int::IBig;

use super::board::diagram;
use crate::base::{Error, Number, Result};
use crate::chess::{Bitboard, Square};
use crate::draw::{Diagram, ReachGrid, Scene};
use crate::notation::moves;
use crate::reach::{Piece, ReachCount};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Dependency, Param, Reads, Session, Value};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "reach",
        params: &[PIECE.named("PIECE|SQUARE"), N],
        summary: "On how many squares a piece can stand after at most N moves: on an infinite empty board, or from a square of this one",
        example: "reach b 10; reach knight 10^6; reach g1 2",
        body: Body::Read(reach),
        shown: Some(|context, args| context.print(sentence(reach(context.session, args)?))),
        reads: Reads::Given(|args| {
            Ok(if origin(args).is_some() { Dependency::POSITION } else { Dependency::NOTHING })
        }),
        ..Command::USUAL
    },
    Command {
        name: "reach",
        params: &[PIECE],
        summary: "That count as a formula in N, and from which N it holds",
        example: "reach knight",
        body: Body::Read(|_, args| {
            let formula = args.take::<Piece>()?.formula();
            Ok(formula.map_err(|error| args.blame(error))?.to_string().into())
        }),
        ..Command::PURE
    },
    Command {
        name: "show",
        params: &[word(&["reach"]), PIECE.named("PIECE|SQUARE"), N],
        summary: "Draw each of those squares with its least number of moves",
        example: "show reach knight 2",
        body: Body::Read(picture),
        reads: Reads::Given(|args| {
            Ok(if origin(args).is_some() { Dependency::POSITION } else { Dependency::NOTHING })
        }),
        ..Command::USUAL
    },
    Command {
        name: "distance",
        params: &[PIECE, NUMBER.named("X"), NUMBER.named("Y")],
        summary: "The least number of moves to the square X to the right and Y forward, or `none`",
        example: "distance knight 2 2; distance b 1 0",
        body: Body::Read(|_, args| {
            let (piece, x, y): (Piece, IBig, IBig) = (args.take()?, args.take()?, args.take()?);
            Ok(piece.distance(&x, &y)?.map(Number::exact).transpose()?.into())
        }),
        ..Command::PURE
    },
];

/// The answer of the classic exercise.
pub fn sentence(count: impl Display) -> String {
    format!("possible locations: {count}")
}

/// A name, Betza notation, or a list of steps.
impl Param<'_> for Piece {
    fn read(value: &Value) -> Result<Piece> {
        let Value::List(steps) = value else { return Piece::parse(&value.to_text()?) };
        let coordinate = |value: Value| {
            i64::try_from(IBig::read(&value)?).map_err(|_| value.is_not("a short step"))
        };
        let step = |step: Value| match &step {
            Value::List(pair) if pair.len() == Number::Small(2) => {
                let pair = pair.iter().map(coordinate).collect::<Result<Vec<_>>>()?;
                Ok((pair[0], pair[1]))
            }
            _ => Err(step.is_not("a step of two numbers").hint("as in [[1, 2], [-2, 1]]")),
        };
        Piece::from_steps(steps.iter().map(step).collect::<Result<Vec<_>>>()?)
    }
}

/// The first argument, if it is a square. In capitals, `F2` is Betza notation.
fn origin(args: &Args) -> Option<Square> {
    moves::parse_square(args.peek()?.as_text().filter(|word| word.starts_with(char::is_lowercase))?)
}

/// If the arguments are a square and N: where its man first stands after 0 to N moves.
fn rings(session: &Session, args: &mut Args) -> Result<Option<Vec<Bitboard>>> {
    let Some(square) = origin(args) else { return Ok(None) };
    args.take::<&Value>()?;
    let mut rings = session.view.position()?.rings(square);
    if rings.is_empty() {
        return Err(args.blame(Error::new(format!("there is no man on {square}"))));
    }
    rings.truncate(args.take::<usize>()?.saturating_add(1));
    Ok(Some(rings))
}

fn reach(session: &Session, args: &mut Args) -> Result<Value> {
    if let Some(rings) = rings(session, args)? {
        return Ok(rings.iter().map(|ring| ring.count()).sum::<usize>().into());
    }
    let (piece, moves): (Piece, IBig) = (args.take()?, args.take()?);
    Ok(match piece.count(&moves).map_err(|error| args.blame(error))? {
        ReachCount::Finite(squares) => Number::exact(squares)?.into(),
        infinite @ ReachCount::Infinite => infinite.to_string().into(),
    })
}

fn picture(session: &Session, args: &mut Args) -> Result<Value> {
    if let Some(rings) = rings(session, args)? {
        return Ok(Scene::Board(Diagram { rings, ..diagram(session)? }).into());
    }
    let map = args.take::<Piece>()?.map(args.take()?)?;
    let squares = map.ranks().rev().flat_map(|y| map.files().map(move |x| (x, y)));
    let moves = squares.map(|(x, y)| map.moves_to(x, y)).collect();
    Ok(Scene::Reach(ReachGrid { width: map.files().count(), moves }).into())
}
