//! Commands that show the board, and ask what stands on it.

use std::borrow::Cow;
use std::cell::RefCell;

use crate::base::Result;
use crate::chess::{Bitboard, Board, Color, Piece, Square, words};
use crate::draw::{Diagram, Scene};
use crate::lesson::{self, Event};
use crate::notation::board;
use crate::notation::fen::{self, Variant};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Kind, Reads, Session, Value};

pub const COMMANDS: &[Command] = &[
    Command {
        name: "show",
        summary: "Draw the board",
        example: "e4 c5; show",
        body: Body::Read(|session, _| Ok(Scene::Board(diagram(session)?).into())),
        shown: Some(|context, _| {
            let (game, below) = (context.session.view.to_game()?, context.session.settings.below);
            context.emit(Event::Board { game, below })
        }),
        ..Command::USUAL
    },
    Command {
        name: "show",
        params: &[word(&["plain"])],
        summary: "The board as `chs replay` prints it: rank 1 first, with no labels",
        example: "c2-c4; show plain",
        body: Body::Read(|session, _| Ok(board::write_plain(men(session)?).into())),
        ..Command::USUAL
    },
    Command {
        name: "flip",
        params: &[COLOUR.optional()],
        summary: "Turn the board round, or put that side below",
        example: "flip black; show",
        body: Body::Act(|context, args| {
            let below = &mut context.session.settings.below;
            *below = args.maybe()?.unwrap_or(!*below);
            Ok(())
        }),
        ..Command::USUAL
    },
    Command {
        name: "at",
        params: &[SQUARE],
        returns: Kind::Man,
        summary: "The man on a square (`P` is white, `p` black), or `none`",
        example: "at d8",
        body: Body::Read(|session, args| Ok(man_at(session, args)?.into())),
        ..Command::USUAL
    },
    Command {
        name: "colour",
        params: &[SQUARE],
        returns: Kind::Colour,
        alias: Some("color"),
        summary: "The colour of the man on a square, or `none`",
        example: "colour d8",
        body: Body::Read(|session, args| Ok(man_at(session, args)?.map(|man| man.color).into())),
        ..Command::USUAL
    },
    Command {
        name: "squares",
        params: &[MAN],
        returns: Kind::Squares,
        summary: "Where such men stand; `knights` means both sides', and `white` all of one side's",
        example: "print squares N",
        body: Body::Read(|session, args| Ok(squares(session, args)?.into())),
        ..Command::USUAL
    },
    Command {
        name: "count",
        params: &[MAN],
        returns: Kind::Count,
        summary: "How many such men there are",
        example: "count P + count p",
        body: Body::Read(|session, args| Ok(squares(session, args)?.count().into())),
        reads: Reads::MATERIAL,
        ..Command::USUAL
    },
    Command {
        name: "turn",
        returns: Kind::Colour,
        summary: "The side to move",
        example: "e4; turn",
        body: Body::Read(|session, _| Ok(session.view.position()?.turn().into())),
        ..Command::USUAL
    },
    Command {
        name: "fen",
        returns: Kind::Text,
        summary: "The position as FEN",
        example: "e4 c5; fen",
        body: Body::Read(|session, _| Ok(fen::write(session.view.position()?).into())),
        ..Command::USUAL
    },
    Command {
        name: "position",
        returns: Kind::Text,
        summary: "The FEN without its counters, which is the same by any move order",
        example: "Nf3 d5 d4; position",
        body: Body::Read(|session, _| {
            Ok(fen::write_without_counters(session.view.position()?).into())
        }),
        ..Command::USUAL
    },
    Command {
        name: "material",
        returns: Kind::Text,
        summary: "Both sides' men, White's first",
        example: "setup 1r2k3/8/8/8/8/8/4P3/R3K3 w; material",
        body: Body::Read(|session, _| Ok(Value::Text(men(session)?.material()))),
        reads: Reads::MATERIAL,
        ..Command::USUAL
    },
    Command {
        name: "matches",
        params: &[TEXT.named("FEN")],
        returns: Kind::Truth,
        summary: "Whether the men stand so, with that side to move if the FEN names one",
        example: "e4; matches rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR",
        body: Body::Read(matches),
        ..Command::USUAL
    },
];

pub(super) fn men(session: &Session) -> Result<&Board> {
    Ok(session.view.position()?.board())
}

/// The session's board as `show` draws it.
pub(super) fn diagram(session: &Session) -> Result<Diagram> {
    Ok(lesson::diagram(&session.view.to_game()?, session.settings.below))
}

fn man_at(session: &Session, args: &mut Args) -> Result<Option<Piece>> {
    let (board, square) = (men(session)?, args.take::<Option<Square>>()?);
    Ok(square.and_then(|square| board.at(square)))
}

fn squares(session: &Session, args: &mut Args) -> Result<Bitboard> {
    let (board, man) = (men(session)?, args.take::<&Value>()?);
    let word = man.as_text().unwrap_or_default();
    let mut letters = word.chars();
    let squares = match (letters.next(), letters.next()) {
        (Some(letter), None) => words::parse_man(letter).map(|man| board.squares(man)),
        _ => words::parse_role(word)
            .map(|role| board.role(role))
            .or(words::parse_colour(word).map(|c| board.side(c))),
    };
    squares.ok_or_else(|| {
        args.blame(
            man.is_not("a man")
                .hint("K, Q, R, B, N and P are White's, and k, q, r, b, n and p Black's"),
        )
    })
}

fn matches(session: &Session, args: &mut Args) -> Result<Value> {
    thread_local! {
        /// A search asks for one FEN at every position, so the last is kept.
        static LAST: RefCell<Option<(String, Board, Option<Color>)>> = const { RefCell::new(None) };
    }
    let (position, text) = (session.view.position()?, args.take::<Cow<str>>()?);
    LAST.with_borrow_mut(|last| {
        let (_, board, turn) = match last {
            Some(known) if known.0 == text => known,
            _ => {
                let fen = fen::parse(&text, Variant::Standard)
                    .map_err(|error| args.blame_within(error, &text))?;
                fen.ensure_alone(&text).map_err(|error| args.blame_within(error, &text))?;
                last.insert((
                    text.to_string(),
                    *fen.position.board(),
                    fen.names_turn.then(|| fen.position.turn()),
                ))
            }
        };
        Ok((position.board() == board && turn.is_none_or(|turn| turn == position.turn())).into())
    })
}
