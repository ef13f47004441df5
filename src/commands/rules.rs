//! Commands that put questions to the rules, and to the search for mate.

use shakmaty::attacks;

use super::board::{Men, men};
use super::squares::{for_sides, of_side, seen, set_kernel, union};
use crate::base::{Number, Result, text};
use crate::chess::{Bitboard, Board, Mate, Role};
use crate::game::{MoveNumber, Status};
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Command, Context, Dependency, Kernel, Kind, List, Meaning, Reads, Session, Value,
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
        kernel: Some(|_, _| {
            let count = Kernel::of_mobility(|own| i64::from(own.moves()));
            // No square can be come to in more than 16 ways, nor any of those as more than 4 men.
            Ok(count.meaning(Meaning::Moves(64 * 16 * 4)))
        }),
        ..Command::USUAL
    },
    Command {
        name: "check",
        returns: Kind::Truth,
        summary: "Whether the side to move is in check",
        example: "e4 f5 Qh5; check",
        body: Body::Read(|session, _| Ok(session.view.position()?.is_check().into())),
        kernel: Some(|_, _| {
            Ok(Kernel::of_sets(
                #[inline(always)]
                |board, turn, _| {
                    let own = board.chosen_side(turn);
                    board.attackers_of(own & board.role(Role::King)).without(own).any()
                },
            )
            .costing(7))
        }),
        ..Command::USUAL
    },
    Command {
        name: "checkmate",
        returns: Kind::Truth,
        summary: "Whether the side to move is mated",
        example: "f3 e5 g4 Qh4; checkmate",
        body: Body::Read(|session, _| Ok(session.view.position()?.is_checkmate().into())),
        kernel: Some(|_, _| Ok(Kernel::of_mobility(|own| (own.moves() == 0) & own.is_check()))),
        ..Command::USUAL
    },
    Command {
        name: "stalemate",
        returns: Kind::Truth,
        summary: "Whether the side to move has no move, and is not in check",
        example: "setup 7k/5Q2/6K1/8/8/8/8/8 b; stalemate",
        body: Body::Read(|session, _| Ok(session.view.position()?.is_stalemate().into())),
        kernel: Some(|_, _| {
            // A side with no men at all is not stalemated.
            Ok(Kernel::of_mobility(|own| (own.moves() == 0) & !own.is_check())
                .meaning(Meaning::Possibility))
        }),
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
        body: Body::Read(|session, args| {
            let (board, targets, side) = (men(session)?, args.take()?, args.maybe()?);
            Ok((board.attackers_of(targets) & for_sides(side, |own| board.side(own))).into())
        }),
        kernel: Some(|_, args| {
            if let Some(side) = args.maybe()? {
                return Ok(Kernel { narrows: true, ..Men::Side(side).kernel(|squares| squares) });
            }
            Ok(attackers_kernel().with_converse(attacks_kernel()))
        }),
        reads: Reads::Here(|session, args| {
            let occupied = men(session)?.occupied();
            let lines =
                |square| attacks::queen_attacks(square, occupied) | attacks::knight_attacks(square);
            Ok(Dependency::squares(union(args.take()?, lines)))
        }),
        ..Command::USUAL
    },
    Command {
        name: "attacks",
        params: &[SQUARES],
        returns: Kind::Squares,
        summary: "The squares that the man on a square attacks or defends",
        example: "print attacks g1",
        body: Body::Read(|session, args| Ok(men(session)?.attacked_from(args.take()?).into())),
        kernel: Some(|_, _| Ok(attacks_kernel().with_converse(attackers_kernel()))),
        ..Command::USUAL
    },
    Command {
        name: "pinned",
        params: &[COLOUR.optional()],
        returns: Kind::Squares,
        summary: "The squares of the men that are pinned to their king",
        example: "d4 e6 Nc3 Bb4; print pinned",
        body: Body::Read(|session, args| seen(session, of_side(args, Board::pinned)?)),
        kernel: Some(|_, args| Ok(Kernel::of_board(of_side(args, Board::pinned)?).costing(12))),
        ..Command::USUAL
    },
    Command {
        name: "hanging",
        params: &[COLOUR.optional()],
        returns: Kind::Squares,
        summary: "The squares of the men that are attacked and not defended",
        example: "e4 e5 Nf3; print hanging",
        body: Body::Read(|session, args| seen(session, of_side(args, Board::hanging)?)),
        kernel: Some(|_, args| {
            // A function of this size is not inlined by its name alone.
            let hanging = of_side(
                args,
                #[inline(always)]
                |board, colour| board.hanging(colour),
            );
            Ok(set_kernel(hanging?).costing(12))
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

fn attackers_kernel() -> Kernel {
    Kernel::of_sets(
        #[inline(always)]
        |board, _, [targets, _]| board.attackers_of(targets),
    )
    .costing(7)
}

fn attacks_kernel() -> Kernel {
    Kernel::of_sets(
        #[inline(always)]
        |board, _, [from, _]| board.attacked_from(from),
    )
    .costing(7)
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
