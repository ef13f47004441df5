//! How well the built-in engine plays, how sound puzzles and motifs are, and how fast a review is.

use std::path::{Path, PathBuf};
use std::time::Duration;

use chs::internals::engine::{Builtin, History, Limit, Searcher, Uci, motif};
use rustix::time::{ClockId, clock_gettime};

use crate::arena::{self, LichessPuzzle};
use crate::data::{Data, shared};
use crate::race::{Peer, RACE_COLUMNS, chs, heading, process, race, row, verdict};

const STOCKFISH: &str = "/usr/games/stockfish";

/// `CHS_BENCH_SAMPLE=N` does one Nth of the work.
fn stride() -> usize {
    std::env::var("CHS_BENCH_SAMPLE").map_or(1, |n| n.parse().unwrap())
}

fn puzzles() -> Vec<LichessPuzzle> {
    LichessPuzzle::all(&shared("positions/puzzles.csv"))
}

/// The nodes of 100 ms of this thread's own time, so that a busy machine changes no result.
fn tenth_of_a_second() -> Limit {
    let now = || Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap();
    let (puzzles, mut engine) = (puzzles(), Builtin::default());
    let began = now();
    arena::solved(&mut engine, &puzzles, 200, Limit::Nodes(200_000));
    let limit = Limit::Nodes((engine.nodes as f64 / (now() - began).as_secs_f64() / 10.0) as u64);
    println!("100 ms is {limit}.\n");
    heading(&["Test", "Result", "Target"]);
    limit
}

fn share(test: &str, got: f64, of: usize, target: &str, is_met: fn(f64) -> bool) {
    let percent = 100.0 * got / of as f64;
    row(&[test, &format!("{got} of {of}, {percent:.1}%"), &verdict(target, is_met(percent))]);
}

pub fn tactics(_: &Data) {
    let limit = tenth_of_a_second();
    let (right, all) = arena::solved(&mut Builtin::default(), &puzzles(), stride(), limit);
    share("First moves of Lichess's puzzles", right as f64, all, "90%", |percent| percent >= 90.0);
}

pub fn against_stockfish(_: &Data) {
    let (limit, games) = (tenth_of_a_second(), 100 / stride());
    let options = ["UCI_LimitStrength=true", "UCI_Elo=2200"].map(|option| option.parse().unwrap());
    let mut limited = Uci::start(Path::new(STOCKFISH), &options).unwrap();
    let (mut ours, mut judge) =
        (Builtin::default(), Uci::start(Path::new(STOCKFISH), &[]).unwrap());
    let points = (0..games).map(|number| {
        // At this rating Stockfish picks its move at depth 10, however long it goes on thinking.
        let players =
            [arena::player(&mut ours, limit), arena::player(&mut limited, Limit::Depth(10))];
        arena::round(number, players, umpire(&mut judge))
    });
    share("Against Stockfish at UCI_Elo 2200", points.sum(), games, "50%", |percent| {
        percent >= 50.0
    });
}

/// Ends a game in which full Stockfish has seen one side eight pawns up for three moves, or, after
/// the fortieth, neither side ahead for ten.
fn umpire(judge: &mut Uci) -> impl FnMut(&History) -> Option<f64> {
    let (mut streak, mut level) = (0, 0);
    move |history| {
        let line = judge.search(history, Limit::Depth(4), 1).unwrap().remove(0);
        let for_white = line.score?.relative_to(history.position().turn()).centipawns_or(1_000);
        streak = if for_white.abs() >= 800 { streak + 1 } else { 0 };
        level = if for_white.abs() <= 15 && history.position().move_number > 42 {
            level + 1
        } else {
            0
        };
        (streak >= 6).then_some(f64::from(for_white > 0)).or((level >= 20).then_some(0.5))
    }
}

pub fn levels(_: &Data) {
    let (limit, games) = (tenth_of_a_second(), 20 / stride());
    for number in 1..=8 {
        let points = (0..games).map(|round| {
            let seed = round as u64;
            let below = match number {
                1 => arena::grabber(seed),
                _ => arena::level(number - 1, limit, !seed),
            };
            arena::round(round, [arena::level(number, limit, seed), below], |_| None)
        });
        let points = points.sum();
        match number {
            1 => {
                share("Level 1 against taking what hangs", points, games, "under 50%", |p| p < 50.0)
            }
            _ => share(
                &format!("Level {number} against the one below"),
                points,
                games,
                "over 50%",
                |p| p > 50.0,
            ),
        }
    }
}

/// Some of the online games, in a file of their own. The first five are no chess.
fn online_games(data: &Data, count: usize) -> PathBuf {
    let (all, path) = (shared("games/online.pgn.gz"), data.path(&format!("online-{count}.pgn")));
    let stages = format!("skip 5 | first {count} | save {path:?} replace");
    arena::printed(chs(["-e", &format!("games {all:?} | {stages}")]));
    path
}

pub fn sound_puzzles(data: &Data) {
    const NODES: usize = 200_000;
    let (games, path) = (online_games(data, 200 / stride()), data.path("puzzles.pgn"));
    arena::printed(chs([
        "-e",
        &format!("set nodes {NODES}; games {games:?} | puzzles | save {path:?}"),
    ]));
    let (sound, all) = arena::confirmed(&path, 10 * NODES);
    heading(&["Test", "Result", "Target"]);
    share("Puzzles that ten times the nodes confirm", sound as f64, all, "95%", |percent| {
        percent >= 95.0
    });
}

/// On every other puzzle: the rest are for mending the rules by.
pub fn motifs(_: &Data) {
    let puzzles = puzzles();
    heading(&["Motif", "Tagged by Lichess", "Of those, found", "Of those named, tagged", "Target"]);
    for name in motif::names() {
        let (both, tagged, named) = arena::agreement(puzzles.iter().skip(1).step_by(2), name);
        let percent =
            |of: usize| (100 * both).checked_div(of).map_or("none".into(), |it| format!("{it}%"));
        let target = verdict("85% and 70%", 100 * both >= 85 * tagged && 100 * both >= 70 * named);
        row(&[name, &tagged.to_string(), &percent(tagged), &percent(named), &target]);
    }
}

pub fn review(data: &Data) {
    const NODES: usize = 10_000;
    let (games, path) = (online_games(data, 20), data.path("reviewed.pgn"));
    let script =
        format!("set nodes {NODES}; games {games:?} | edit {{ review }} | save {path:?} replace");
    let theirs = Peer::new("python-chess", 1.7, process(arena::peer("review", &games, NODES)));
    heading(&RACE_COLUMNS);
    race(
        &format!("Review twenty games at {NODES} nodes, two threads"),
        process(chs(["--threads", "2", "-e", &script])),
        vec![theirs.answering_otherwise()],
    );
}
