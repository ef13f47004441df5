//! The Rust peer: for each question, the program that one would write on pgn-reader and shakmaty.

use std::fs::File;
use std::io::Read;
use std::ops::ControlFlow::{self, Break, Continue};

use pgn_reader::{RawTag, Reader, SanPlus, Visitor};
use shakmaty::fen::Fen;
use shakmaty::{Board, CastlingMode, Chess, Color, Position};

pub const FLAG: &str = "--replayer";
pub const NAJDORF: &str = "rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R";
pub const NAME: &str = "an";

pub fn answer(question: &str, path: &str) -> usize {
    let mut file = File::open(path).expect("a collection");
    let goal: Board = NAJDORF.parse().expect("a board");
    match question {
        "plies" => total(file, Replay { is_wanted: |_: &Chess| false, counts_plies: true }),
        "material" => {
            total(file, Replay { is_wanted: is_rook_and_pawn_against_rook, counts_plies: false })
        }
        "position" => {
            let is_wanted = |chess: &Chess| chess.turn() == Color::White && *chess.board() == goal;
            total(file, Replay { is_wanted, counts_plies: false })
        }
        "tags" => total(file, TagFilter),
        _ => {
            let mut buffer = vec![0; 96 << 10];
            std::iter::from_fn(|| file.read(&mut buffer).ok().filter(|&count| count > 0)).sum()
        }
    }
}

fn total(file: File, mut visitor: impl Visitor<Output = usize>) -> usize {
    Reader::new(file).read_games(&mut visitor).flatten().sum()
}

fn is_rook_and_pawn_against_rook(chess: &Chess) -> bool {
    let board = chess.board();
    board.occupied().count() == 5
        && (board.pawns() & board.white()).count() == 1
        && [board.white(), board.black()].iter().all(|&side| (board.rooks() & side).count() == 1)
}

/// Gives 1 for a game that comes to a wanted position, or else its number of half-moves.
struct Replay<F> {
    is_wanted: F,
    counts_plies: bool,
}

impl<F: Fn(&Chess) -> bool> Visitor for Replay<F> {
    type Tags = Option<Chess>;
    type Movetext = (Chess, usize);
    type Output = usize;

    fn begin_tags(&mut self) -> ControlFlow<usize, Option<Chess>> {
        Continue(None)
    }

    fn tag(&mut self, start: &mut Option<Chess>, name: &[u8], value: RawTag) -> ControlFlow<usize> {
        match name {
            b"Variant" if value.as_bytes() == b"Atomic" => return Break(0),
            b"FEN" => {
                let fen = Fen::from_ascii(value.as_bytes()).ok();
                *start = fen.and_then(|fen| fen.into_position(CastlingMode::Chess960).ok());
            }
            _ => {}
        }
        Continue(())
    }

    fn begin_movetext(&mut self, start: Option<Chess>) -> ControlFlow<usize, (Chess, usize)> {
        let start = start.unwrap_or_default();
        if (self.is_wanted)(&start) { Break(1) } else { Continue((start, 0)) }
    }

    fn san(&mut self, (chess, plies): &mut (Chess, usize), san: SanPlus) -> ControlFlow<usize> {
        let Ok(m) = san.san.to_move(chess) else { return Break(0) };
        chess.play_unchecked(m);
        *plies += 1;
        if (self.is_wanted)(chess) { Break(1) } else { Continue(()) }
    }

    fn end_game(&mut self, (_, plies): (Chess, usize)) -> usize {
        if self.counts_plies { plies } else { 0 }
    }
}

/// Gives 1 for a game won by a White whose name holds [`NAME`], and never reads a move.
struct TagFilter;

impl Visitor for TagFilter {
    type Tags = (bool, bool);
    type Movetext = ();
    type Output = usize;

    fn begin_tags(&mut self) -> ControlFlow<usize, (bool, bool)> {
        Continue((false, false))
    }

    fn tag(
        &mut self,
        (is_named, has_won): &mut (bool, bool),
        name: &[u8],
        value: RawTag,
    ) -> ControlFlow<usize> {
        match name {
            b"White" => {
                *is_named = value
                    .as_bytes()
                    .windows(NAME.len())
                    .any(|part| part.eq_ignore_ascii_case(NAME.as_bytes()))
            }
            b"Result" => *has_won = value.as_bytes() == b"1-0",
            _ => {}
        }
        Continue(())
    }

    fn begin_movetext(&mut self, (is_named, has_won): (bool, bool)) -> ControlFlow<usize, ()> {
        Break(usize::from(is_named && has_won))
    }

    fn end_game(&mut self, (): ()) -> usize {
        0
    }
}
