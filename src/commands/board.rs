//! Commands that show the board, and ask what stands on it.

use std::borrow::Cow;
use std::ops::RangeInclusive;

use shakmaty::ByColor;

use crate::base::{Result, bail};
use crate::chess::{Bitboard, Board, Color, Material, Piece, Position, Role, Square, words};
use crate::draw::{Diagram, Scene};
use crate::event::Event;
use crate::game::{self, Goal};
use crate::notation::board;
use crate::notation::fen::{self, Variant};
use crate::runtime::param::*;
use crate::runtime::{
    Args, Body, Claim, Command, Condition, Dependency, Kernel, Kind, Meaning, Param, Plain, Reads,
    Seen, Session, TextKind, Value,
};
use crate::syntax::ast::Operator;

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
        name: "show",
        params: &[SQUARE],
        summary: "The board, with the legal moves of the man on that square dotted",
        example: "e4 d5; show e4",
        body: Body::Read(|session, args| {
            let (game, square) = (session.view.to_game()?, args.take::<Square>()?);
            if game.position().board().at(square).is_none() {
                bail!("there is no man on {square}");
            }
            let diagram = Diagram::of_game(&game, session.settings.below);
            Ok(Scene::Board(Diagram { selected: Some(square), ..diagram }).into())
        }),
        if_piped: Some("to see each game, write `for game in … { load $game; show }`"),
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
        reads: Reads::Given(|args| args.take().map(Dependency::squares)),
        implies: Some(imply_man),
        kernel: Some(|_, _| Ok(Kernel::of_man(Seen::AllMen))),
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
        reads: Reads::Given(|args| args.take().map(Dependency::squares)),
        implies: Some(imply_man),
        kernel: Some(|_, _| {
            Ok(Kernel::of_sets(|board, _, [on, _]| {
                let is_white = board.side(Color::White).intersects(on);
                board.occupied().intersects(on).then_some(Color::from_white(is_white))
            }))
        }),
        ..Command::USUAL
    },
    Command {
        name: "squares",
        params: &[MAN],
        returns: Kind::Squares,
        summary: "Where such men stand; `knights` means both sides', and `white` all of one side's",
        example: "print squares N",
        body: Body::Read(|session, args| Ok(args.take::<Men>()?.on(men(session)?).into())),
        reads: Reads::Given(|args| Ok(args.take::<Men>()?.dependency(Dependency::man))),
        implies: Some(|session, args, claim| match claim {
            Claim::Compares(Operator::Contains, square) => {
                Some(args.take::<Men>().ok()?.standing_on(Square::read(square).ok()?))
            }
            Claim::IsTrue | Claim::Numbers(..) => imply_count(session, args, claim),
            _ => None,
        }),
        kernel: Some(|_, args| args.take().map(|men: Men| men.kernel(|squares| squares))),
        ..Command::USUAL
    },
    Command {
        name: "count",
        params: &[MAN],
        returns: Kind::Count,
        summary: "How many such men there are",
        example: "count P + count p",
        body: Body::Read(|session, args| Ok(args.take::<Men>()?.on(men(session)?).count().into())),
        reads: Reads::Given(|args| Ok(args.take::<Men>()?.dependency(Dependency::count))),
        implies: Some(imply_count),
        kernel: Some(|_, args| {
            Ok(args
                .take::<Men>()?
                .kernel(|squares| squares.count() as i64)
                .meaning(Meaning::Number(0..=64)))
        }),
        ..Command::USUAL
    },
    Command {
        name: "turn",
        returns: Kind::Colour,
        summary: "The side to move",
        example: "e4; turn",
        body: Body::Read(|session, _| Ok(session.view.position()?.turn().into())),
        kernel: Some(|_, _| Ok(Kernel::of_ply(|place| Some(place.turn())))),
        ..Command::USUAL
    },
    Command {
        name: "fen",
        returns: Kind::Text,
        summary: "The position as FEN",
        example: "e4 c5; fen",
        answers: Some(|_, near| respelt(near, fen::write)),
        body: Body::Read(|session, _| Ok(fen::write(session.view.position()?).into())),
        implies: Some(imply_fen),
        ..Command::USUAL
    },
    Command {
        name: "position",
        returns: Kind::Text,
        summary: "The FEN without its counters, which is the same by any move order",
        example: "Nf3 d5 d4; position",
        answers: Some(|_, near| respelt(near, fen::write_without_counters)),
        body: Body::Read(|session, _| {
            Ok(fen::write_without_counters(session.view.position()?).into())
        }),
        implies: Some(imply_fen),
        ..Command::USUAL
    },
    Command {
        name: "material",
        returns: Kind::Text,
        summary: "Both sides' men, White's first",
        example: "setup 1r2k3/8/8/8/8/8/4P3/R3K3 w; material",
        body: Body::Read(|session, _| {
            Ok(Value::Text(TextKind::Material, men(session)?.material()))
        }),
        reads: Reads::MATERIAL,
        implies: Some(imply_material),
        ..Command::USUAL
    },
];

#[inline(always)]
pub(super) fn men(session: &Session) -> Result<&Board> {
    Ok(session.view.position()?.board())
}

/// The session's board as `show` draws it.
pub(super) fn diagram(session: &Session) -> Result<Diagram> {
    Ok(Diagram::of_game(&session.view.to_game()?, session.settings.below))
}

#[inline(always)]
fn man_at(session: &Session, args: &mut Args) -> Result<Option<Piece>> {
    let (board, square) = (men(session)?, args.take::<Option<Square>>()?);
    Ok(square.and_then(|square| board.at(square)))
}

/// The men that a word stands for: `N`, `knights` or `white`.
#[derive(Clone, Copy)]
pub(super) enum Men {
    Man(Piece),
    Role(Role),
    Side(Color),
    /// Of `none`.
    Nobody,
}

impl Param<'_> for Men {
    #[inline(always)]
    fn read(value: &Value) -> Result<Men> {
        match value {
            Value::Man(man) => Ok(Men::Man(*man)),
            Value::Colour(colour) => Ok(Men::Side(*colour)),
            Value::None | Value::Missing => Ok(Men::Nobody),
            _ => value.as_text().and_then(Men::named).ok_or_else(|| {
                value
                    .is_not("a man")
                    .hint("K, Q, R, B, N and P are White's, and k, q, r, b, n and p Black's")
            }),
        }
    }
}

impl Men {
    fn named(word: &str) -> Option<Men> {
        let by_name =
            || words::parse_role(word).map(Men::Role).or(words::parse_colour(word).map(Men::Side));
        word.parse().map_or_else(|_| by_name(), |letter| words::parse_man(letter).map(Men::Man))
    }

    #[inline(always)]
    fn on(self, board: &Board) -> Bitboard {
        match self {
            Men::Man(man) => board.squares(man),
            Men::Role(role) => board.role(role),
            Men::Side(colour) => board.side(colour),
            Men::Nobody => Bitboard::EMPTY,
        }
    }

    pub(super) fn kernel<T: Plain>(
        self,
        answer: impl Fn(Bitboard) -> T + Send + Sync + 'static,
    ) -> Kernel {
        let role = match self {
            Men::Man(Piece { role, .. }) | Men::Role(role) => Some(role),
            Men::Side(_) | Men::Nobody => None,
        };
        let colours = ByColor::new_with(|colour| self.kinds().any(|man| man.color == colour));
        Kernel::of_men(role, colours, answer)
    }

    fn kinds(self) -> impl Iterator<Item = Piece> {
        game::men().filter(move |&man| match self {
            Men::Man(own) => man == own,
            Men::Role(role) => man.role == role,
            Men::Side(colour) => man.color == colour,
            Men::Nobody => false,
        })
    }

    #[inline(always)]
    fn dependency(self, each: impl Fn(Piece) -> Dependency) -> Dependency {
        match self {
            Men::Man(man) => each(man),
            _ => self.kinds().map(each).fold(Dependency::TAGS, |all, one| all | one),
        }
    }

    /// That there are so many of them. Of several kinds, each may be missing.
    fn numbering(self, counts: RangeInclusive<usize>) -> Condition {
        let least = if let Men::Man(_) = self { *counts.start() } else { 0 };
        self.kinds().fold(Goal::ANY, |goal, man| goal.counting(man, least..=*counts.end())).into()
    }

    /// That one of them stands on the square.
    fn standing_on(self, square: Square) -> Condition {
        Condition::Position(self.kinds().map(|man| Goal::ANY.on(man, square.into())).collect())
    }
}

fn imply_man(_: &Session, args: &mut Args, claim: Claim) -> Option<Condition> {
    let Claim::Compares(Operator::Equal, men) = claim else { return None };
    Some(Men::read(men).ok()?.standing_on(args.take().ok()?))
}

fn imply_count(_: &Session, args: &mut Args, claim: Claim) -> Option<Condition> {
    Some(args.take::<Men>().ok()?.numbering(claim.counts()?))
}

fn imply_material(_: &Session, _: &mut Args, claim: Claim) -> Option<Condition> {
    let Claim::Compares(Operator::Equal, letters) = claim else { return None };
    let material = Material::parse(letters.as_text()?)?;
    let exactly = |goal: Goal, man| goal.counting(man, material.count(man)..=material.count(man));
    Some(game::men().fold(Goal::ANY, exactly).into())
}

/// Other programs name an en passant square where no pawn can take.
fn respelt(written: &str, write: fn(&Position) -> String) -> Result<Vec<Cow<'static, str>>> {
    Ok(vec![write(&fen::parse(written, Variant::Standard)?.position).into()])
}

fn imply_fen(_: &Session, _: &mut Args, claim: Claim) -> Option<Condition> {
    let Claim::Compares(Operator::Equal, text) = claim else { return None };
    Some(
        Goal::exactly(fen::parse(text.as_text()?, Variant::Standard).ok()?.position.board()).into(),
    )
}
