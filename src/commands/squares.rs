//! Commands that give squares: of the board's geometry, and of pawn structures.

use shakmaty::attacks;

use super::board::men;
use crate::base::{Number, Result};
use crate::chess::{Bitboard, Board, Color, File, Rank, Square, around};
use crate::runtime::param::*;
use crate::runtime::{Args, Body, Command, Dependency, Kernel, Kind, Param, Reads, Session, Value};

const GEOMETRY: Command = Command { returns: Kind::Squares, ..Command::PURE };
const PAWNS: Command =
    Command { params: &[COLOUR.optional()], reads: Reads::Always(Dependency::PAWNS), ..GEOMETRY };

pub const COMMANDS: &[Command] = &[
    Command {
        name: "square",
        params: &[VALUE.named("FILE"), VALUE.named("RANK")],
        returns: Kind::Square,
        summary: "The square with this `file` and `rank`, each from 1 to 8, or `none` off the board",
        example: "let s = e4; print square ($s.file + 1) ($s.rank + 2), square 9 1",
        body: Body::Read(|_, args| {
            let (file, rank): (Option<FileOrRank>, Option<FileOrRank>) =
                (args.take()?, args.take()?);
            let both = file.and_then(|file| file.0).zip(rank.and_then(|rank| rank.0));
            Ok(both
                .map(|(file, rank)| Square::from_coords(File::new(file), Rank::new(rank)))
                .into())
        }),
        ..Command::PURE
    },
    Command {
        name: "light",
        summary: "The light squares",
        example: "print squares B & light",
        body: Body::Read(|_, _| Ok(Bitboard::LIGHT_SQUARES.into())),
        ..GEOMETRY
    },
    Command {
        name: "dark",
        summary: "The dark squares",
        example: "print squares bishops & dark",
        body: Body::Read(|_, _| Ok(Bitboard::DARK_SQUARES.into())),
        ..GEOMETRY
    },
    Command {
        name: "file",
        params: &[VALUE.named("LETTER|N")],
        summary: "The squares of a file",
        example: "print file d & squares white",
        body: Body::Read(|_, args| {
            Ok(line(args, "a file, from a to h", |file| File::new(file).into())?.into())
        }),
        ..GEOMETRY
    },
    Command {
        name: "rank",
        params: &[N],
        summary: "The squares of a rank",
        example: "print rank 8 & squares rooks",
        body: Body::Read(|_, args| {
            Ok(line(args, "a rank, from 1 to 8", |rank| Rank::new(rank).into())?.into())
        }),
        ..GEOMETRY
    },
    Command {
        name: "around",
        params: &[SQUARES],
        summary: "The squares next to a square, or to any of a list",
        example: "print around (squares K)",
        body: Body::Read(|_, args| Ok(around(args.take()?).into())),
        kernel: Some(|_, _| {
            let kernel = Kernel::of_sets(|_, _, [squares, _]| around(squares));
            Ok(kernel.clone().with_converse(kernel))
        }),
        ..GEOMETRY
    },
    Command {
        name: "between",
        params: &[SQUARES, SQUARES],
        summary: "The squares between two on one rank, file or diagonal",
        example: "print between c1 g5",
        body: Body::Read(|_, args| Ok(between([args.take()?, args.take()?]).into())),
        kernel: Some(|_, _| Ok(Kernel::of_squares(|_, _, ends| between(ends)))),
        ..GEOMETRY
    },
    Command {
        name: "passed",
        summary: "The pawns that no enemy pawn can stop or take on their way",
        example: "setup 4k3/p7/8/1P5P/8/8/8/4K3 w; print passed white",
        body: Body::Read(|session, args| seen(session, of_side(args, Board::passed_pawns)?)),
        kernel: Some(|_, args| of_side(args, Board::passed_pawns).map(set_kernel)),
        ..PAWNS
    },
    Command {
        name: "isolated",
        summary: "The pawns with none of their side on a next file",
        example: "remove c2 e2; print isolated white",
        body: Body::Read(|session, args| seen(session, of_side(args, Board::isolated_pawns)?)),
        kernel: Some(|_, args| of_side(args, Board::isolated_pawns).map(set_kernel)),
        ..PAWNS
    },
    Command {
        name: "doubled",
        summary: "The pawns that share a file with another of their side",
        example: "e4 d5 exd5; print doubled white",
        body: Body::Read(|session, args| seen(session, of_side(args, Board::doubled_pawns)?)),
        kernel: Some(|_, args| of_side(args, Board::doubled_pawns).map(set_kernel)),
        ..PAWNS
    },
];

/// All that `each` gives for any of the squares.
#[inline(always)]
pub(super) fn union(squares: Bitboard, each: impl Fn(Square) -> Bitboard) -> Bitboard {
    let mut all = Bitboard::EMPTY;
    for square in squares {
        all |= each(square);
    }
    all
}

#[inline(always)]
fn between([origins, targets]: [Bitboard; 2]) -> Bitboard {
    union(origins, |origin| union(targets, |target| attacks::between(origin, target)))
}

#[inline(always)]
pub(super) fn seen(session: &Session, squares: impl Fn(&Board) -> Bitboard) -> Result<Value> {
    Ok(squares(men(session)?).into())
}

pub(super) fn set_kernel(squares: impl Fn(&Board) -> Bitboard + Send + Sync + 'static) -> Kernel {
    Kernel::of_sets(
        #[inline(always)]
        move |board, _, _| squares(board),
    )
}

/// The squares of the side that the next argument names, or else of both.
#[inline(always)]
pub(super) fn of_side<F: Fn(&Board, Color) -> Bitboard + Copy>(
    args: &mut Args,
    squares: F,
) -> Result<impl Fn(&Board) -> Bitboard + Copy + use<F>> {
    let side = args.maybe()?;
    Ok(
        #[inline(always)]
        move |board: &Board| {
            for_sides(
                side,
                #[inline(always)]
                |colour| squares(board, colour),
            )
        },
    )
}

#[inline(always)]
pub(super) fn for_sides(side: Option<Color>, squares: impl Fn(Color) -> Bitboard) -> Bitboard {
    match side {
        // Each with a colour that is known, and so with no branch.
        Some(Color::White) => squares(Color::White),
        Some(Color::Black) => squares(Color::Black),
        None => squares(Color::White) | squares(Color::Black),
    }
}

/// A file or a rank counted from 0, unless it is off the board. A file may be given by its letter.
struct FileOrRank(Option<u32>);

impl Param<'_> for FileOrRank {
    #[inline]
    fn read(value: &Value) -> Result<FileOrRank> {
        Ok(FileOrRank(match value.as_text().map(str::as_bytes) {
            Some(&[letter @ b'a'..=b'h']) => Some(u32::from(letter - b'a')),
            _ if let Number::Small(number @ 1..=8) = value.to_whole()? => Some(number as u32 - 1),
            _ => None,
        }))
    }
}

fn line(args: &mut Args, wanted: &str, squares: fn(u32) -> Bitboard) -> Result<Bitboard> {
    let value: &Value = args.take()?;
    match FileOrRank::read(value) {
        _ if value.is_none() => Ok(Bitboard::EMPTY),
        Ok(FileOrRank(Some(line))) => Ok(squares(line)),
        // The file beside the edge has no squares.
        Ok(FileOrRank(None)) if matches!(value, Value::Int(0 | 9)) => Ok(Bitboard::EMPTY),
        _ => Err(args.blame(value.is_not(wanted))),
    }
}
