//! Commands that put questions to the rules, to the search for mate, and to an engine.

use shakmaty::attacks;

use super::board::men;
use super::squares::{of_side, seen};
use crate::base::{Number, Result, text};
use crate::chess::{Bitboard, Board, Color, Mate, Position, Square};
use crate::game::{MoveNumber, Status};
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Claim, Command, Condition, Context, Kind, List, Reads, Session, Value, Watch,
};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "moves",
        params: &[SQUARES.optional()],
        returns: Kind::List,
        summary: "The legal moves, or those of the man on a square",
        example: "print moves g1",
        body: Body::Read(|session, args| {
            let (position, from) =
                (session.view.position()?, args.maybe()?.unwrap_or(Bitboard::FULL));
            let mut moves = Vec::with_capacity(48);
            position.each_san(from, |san| moves.push_mut(Value::None).set_with(|| san.into()));
            List::of_values(moves).map(Value::from)
        }),
        ..Command::USUAL
    },
    Command {
        name: "check",
        returns: Kind::Truth,
        summary: "Whether the side to move is in check",
        example: "e4 f5 Qh5; check",
        body: Body::Read(|session, _| Ok(session.view.position()?.is_check().into())),
        implies: Some(|_, _, claim| Condition::of_truth(claim, Position::is_check)),
        ..Command::USUAL
    },
    Command {
        name: "checkmate",
        returns: Kind::Truth,
        summary: "Whether the side to move is mated",
        example: "f3 e5 g4 Qh4; checkmate",
        body: Body::Read(|session, _| Ok(session.view.position()?.is_checkmate().into())),
        implies: Some(|_, _, claim| Condition::of_truth(claim, Position::is_checkmate)),
        ..Command::USUAL
    },
    Command {
        name: "stalemate",
        returns: Kind::Truth,
        summary: "Whether the side to move has no move, and is not in check",
        example: "setup 7k/5Q2/6K1/8/8/8/8/8 b; stalemate",
        body: Body::Read(|session, _| Ok(session.view.position()?.is_stalemate().into())),
        implies: Some(|_, _, claim| Condition::of_truth(claim, Position::is_stalemate)),
        ..Command::USUAL
    },
    Command {
        name: "status",
        returns: Kind::Text,
        summary: "How the game stands, with repetition, the fifty-move rule and dead material",
        example: "Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8; status",
        body: Body::Read(|session, _| Ok(Value::shown(&Status::of(&session.view)?))),
        ..Command::USUAL
    },
    Command {
        name: "attackers",
        params: &[SQUARES, COLOUR.optional()],
        returns: Kind::Squares,
        summary: "The squares of the men, of both sides or of one, that attack or defend a square",
        example: "print attackers f3 white",
        body: Body::Read(|session, args| seen(session, attackers(args, Board::attackers)?)),
        implies: Some(|_, args, claim| {
            let (aiming, attackers) =
                (attackers(&mut args.clone(), Board::aiming_at), attackers(args, Board::attackers));
            bounded(claim, aiming.ok()?, attackers.ok()?)
        }),
        reads: Reads::Here(|session, args| {
            let occupied = men(session)?.occupied();
            let lines =
                |square| attacks::queen_attacks(square, occupied) | attacks::knight_attacks(square);
            Ok(Watch::squares(
                args.take::<Bitboard>()?
                    .into_iter()
                    .map(lines)
                    .fold(Bitboard::EMPTY, Bitboard::with),
            ))
        }),
        ..Command::USUAL
    },
    Command {
        name: "attacks",
        params: &[SQUARES],
        returns: Kind::Squares,
        summary: "The squares that the man on a square attacks or defends",
        example: "print attacks g1",
        body: Body::Read(|session, args| {
            let (board, squares) = (men(session)?, args.take::<Bitboard>()?);
            Ok(squares
                .into_iter()
                .map(|square| board.attacks(square))
                .fold(Bitboard::EMPTY, Bitboard::with)
                .into())
        }),
        ..Command::USUAL
    },
    Command {
        name: "pinned",
        params: &[COLOUR.optional()],
        returns: Kind::Squares,
        summary: "The squares of the men that are pinned to their king",
        example: "d4 e6 Nc3 Bb4; print pinned",
        body: Body::Read(|session, args| seen(session, of_side(args, Board::pinned)?)),
        implies: Some(|_, args, claim| {
            let (pinners, pinned) =
                (of_side(&mut args.clone(), Board::pinners), of_side(args, Board::pinned));
            bounded(claim, pinners.ok()?, pinned.ok()?)
        }),
        ..Command::USUAL
    },
    Command {
        name: "hanging",
        params: &[COLOUR.optional()],
        returns: Kind::Squares,
        summary: "The squares of the men that are attacked and not defended",
        example: "e4 e5 Nf3; print hanging",
        body: Body::Read(|session, args| seen(session, of_side(args, Board::hanging)?)),
        implies: Some(|_, args, claim| {
            Condition::of_squares(claim, of_side(args, Board::hanging).ok()?)
        }),
        ..Command::USUAL
    },
    Command {
        name: "perft",
        params: &[N],
        returns: Kind::Count,
        summary: "How many lines of play are exactly N half-moves long",
        example: "perft 3",
        body: Body::Read(|session, args| {
            Ok(Number::exact(session.view.position()?.perft(args.take()?)?)?.into())
        }),
        ..Command::USUAL
    },
    Command {
        name: "mate",
        params: &[N],
        summary: "The shortest forced mate within N moves, as both sides' moves with best defence, or `none`",
        example: "setup kbK5/pp6/1P6/8/8/8/8/R7 w; mate 2",
        body: Body::Read(|session, args| {
            let line = mate(session, args)?.map(|mut mate| mate.line()).transpose()?;
            Ok(line.map(List::of_small).into())
        }),
        shown: Some(show_mate),
        returns: Kind::List,
        ..Command::USUAL
    },
];

#[inline(always)]
fn attackers<F: Fn(&Board, Square, Color) -> Bitboard + Copy>(
    args: &mut Args,
    of_one: F,
) -> Result<impl Fn(&Board) -> Bitboard + use<F>> {
    let targets: Bitboard = args.take()?;
    of_side(args, move |board, colour| {
        targets
            .into_iter()
            .map(|square| of_one(board, square, colour))
            .fold(Bitboard::EMPTY, Bitboard::with)
    })
}

/// For a claim about `squares`, which are no more than those that are quicker to find.
fn bounded(
    claim: Claim,
    quicker: impl Fn(&Board) -> Bitboard + Send + Sync + 'static,
    squares: impl Fn(&Board) -> Bitboard + Send + Sync + 'static,
) -> Option<Condition> {
    let census = claim.census()?;
    Some(Condition::test(move |at| {
        quicker(at.board()).count() >= census.least && census.admits(squares(at.board()))
    }))
}

fn mate(session: &Session, args: &mut Args) -> Result<Option<Mate>> {
    session.view.position()?.mate(args.take()?)
}

fn show_mate(context: &mut Context, args: &mut Args) -> Result<()> {
    let Some(mut mate) = mate(context.session, args)? else { return context.print("none") };
    let line = mate.line()?.into_iter().scan(*context.session.view.position()?, |position, san| {
        let turn = MoveNumber::of(position);
        position.play(san.played);
        Some((turn, san))
    });
    let keys = mate.keys()?;
    let label = if keys.len() == 1 { "key move" } else { "key moves" };
    context.print(format!(
        "mate in {}: {}\n{label}: {}",
        mate.length,
        MoveNumber::line(line),
        text::listed(keys, "and")
    ))
}
