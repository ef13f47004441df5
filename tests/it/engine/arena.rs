//! Matches and puzzle suites, which the tests run small and the benchmark at full size.

use std::path::Path;
use std::process::Command;

use chs::internals::chess::{Color, Move, Position};
use chs::internals::engine::{Builtin, History, Level, Limit, Searcher, motif};
use chs::internals::notation::fen::{Fen, Variant};
use chs::internals::notation::moves;

pub type Player<'a> = Box<dyn FnMut(&History) -> Move + 'a>;

/// A searcher as a player.
pub fn player<'a>(searcher: &'a mut dyn Searcher, limit: Limit) -> Player<'a> {
    searcher.new_game().unwrap();
    Box::new(move |history| searcher.search(history, limit, 1).unwrap()[0].moves[0])
}

/// The built-in engine as `computer` plays it, with `strongest` as the limit of level 8.
pub fn level(number: usize, strongest: Limit, seed: u64) -> Player<'static> {
    let mut rng = fastrand::Rng::with_seed(seed);
    Box::new(move |history| {
        let mut engine = Builtin::at_level(Level::new(number).unwrap(), rng.u64(..));
        engine.search(history, strongest, 1).unwrap()[0].moves[0]
    })
}

/// Mates if it can, else takes the dearest man that hangs, else plays any move that is no capture.
pub fn grabber(seed: u64) -> Player<'static> {
    let mut rng = fastrand::Rng::with_seed(seed);
    Box::new(move |history| {
        let (position, mut moves) = (history.position(), history.position().moves());
        rng.shuffle(&mut moves);
        let hanging = position.board().hanging(!position.turn());
        let appeal = |&m: &Move| {
            let taken = m.captured.filter(|_| hanging.contains(m.to));
            (position.after(m).is_checkmate(), taken, m.captured.is_none())
        };
        moves.into_iter().max_by_key(appeal).unwrap()
    })
}

/// Plays until the rules or `umpire` end the game, and gives White's points.
pub fn game(
    mut history: History,
    [mut white, mut black]: [Player; 2],
    mut umpire: impl FnMut(&History) -> Option<f64>,
) -> f64 {
    loop {
        let position = *history.position();
        if position.is_checkmate() {
            return position.turn().fold_wb(0.0, 1.0);
        }
        if history.is_over() {
            return 0.5;
        }
        if let Some(points) = umpire(&history) {
            return points;
        }
        history.play(position.turn().fold_wb(&mut white, &mut black)(&history));
    }
}

/// Level openings. Each is played twice in a match, with the colours changed.
const OPENINGS: [&str; 10] = [
    "e4 e5 Nf3 Nc6",
    "d4 d5 c4 e6",
    "e4 c5 Nf3 d6",
    "d4 Nf6 c4 g6",
    "e4 e6 d4 d5",
    "c4 e5 Nc3 Nf6",
    "e4 c6 d4 d5",
    "d4 Nf6 c4 e6",
    "Nf3 d5 g3 Nf6",
    "d4 d5 c4 c6",
];

/// The first player's points in one game of a match.
pub fn round(
    number: usize,
    mut players: [Player; 2],
    umpire: impl FnMut(&History) -> Option<f64>,
) -> f64 {
    let opening = OPENINGS[number / 2 % OPENINGS.len()];
    let colour = Color::from_white(number.is_multiple_of(2));
    players.rotate_left(colour.is_black().into());
    let for_white = game(played(Position::START, opening), players, umpire);
    colour.fold_wb(for_white, 1.0 - for_white)
}

pub fn position(fen: &str) -> Position {
    Fen::read(fen, Variant::parse("").unwrap()).unwrap().position
}

pub fn played(start: Position, line: &str) -> History {
    let mut history = History::new(start);
    for word in line.split_whitespace() {
        history.play(history.position().resolve(moves::parse(word).unwrap()).unwrap());
    }
    history
}

/// One of Lichess's puzzles.
pub struct LichessPuzzle {
    /// Up to the opponent's error.
    pub history: History,
    pub solution: Vec<Move>,
    pub themes: Vec<String>,
}

impl LichessPuzzle {
    pub fn all(csv: &Path) -> Vec<LichessPuzzle> {
        let read = |row: csv::StringRecord| {
            let (start, (error, _)) = (position(&row[1]), row[2].split_once(' ').unwrap());
            LichessPuzzle {
                history: played(start, error),
                solution: played(start, &row[2]).moves()[1..].to_vec(),
                themes: row[7].split(' ').map(String::from).collect(),
            }
        };
        let mut reader = csv::ReaderBuilder::new().flexible(true).from_path(csv).unwrap();
        reader.records().map(Result::unwrap).map(read).collect()
    }

    pub fn has(&self, theme: &str) -> bool {
        self.themes.iter().any(|own| own == theme)
    }
}

/// Of every `stride`th puzzle, mates in one aside: how many first moves it finds, out of how many.
pub fn solved(
    engine: &mut Builtin,
    puzzles: &[LichessPuzzle],
    stride: usize,
    limit: Limit,
) -> (usize, usize) {
    let sample: Vec<_> = puzzles.iter().filter(|it| !it.has("mateIn1")).step_by(stride).collect();
    let right = sample.iter().filter(|it| player(engine, limit)(&it.history) == it.solution[0]);
    (right.count(), sample.len())
}

/// How many puzzles have a motif both by Lichess and by chs, how many by Lichess, and by chs.
pub fn agreement<'a>(
    puzzles: impl IntoIterator<Item = &'a LichessPuzzle>,
    name: &str,
) -> (usize, usize, usize) {
    puzzles.into_iter().fold((0, 0, 0), |(both, tagged, named), puzzle| {
        let (position, previous) = (puzzle.history.position(), puzzle.history.moves()[0]);
        let is_named = motif::motifs(position, Some(previous), &puzzle.solution).contains(&name);
        let (ours, theirs) = (usize::from(is_named), usize::from(puzzle.has(name)));
        (both + ours * theirs, tagged + theirs, named + ours)
    })
}

/// A job of peer.py, on a file and with a number.
pub fn peer(job: &str, path: &Path, number: usize) -> Command {
    let mut python = Command::new("python3");
    python.arg(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/engine/peer.py"));
    python.arg(job).arg(path).arg(number.to_string());
    python
}

/// What a program that must succeed prints.
pub fn printed(mut command: Command) -> String {
    let output = command.output().unwrap();
    assert!(output.status.success(), "{output:?}");
    String::from_utf8(output.stdout).unwrap()
}

/// How many of a file's puzzles Stockfish finds one solution for with these nodes, out of how many.
pub fn confirmed(puzzles: &Path, nodes: usize) -> (usize, usize) {
    let counts = printed(peer("confirm", puzzles, nodes));
    let (sound, all) = counts.trim().split_once(' ').unwrap();
    (sound.parse().unwrap(), all.parse().unwrap())
}
