//! `perft` and `mate` beside Stockfish.

use std::io::{self, BufRead, BufReader, Write};
use std::process::Stdio;
use std::time::Instant;

use crate::data::{Data, shared};
use crate::race::{Contestant, Lap, Peer, RACE_COLUMNS, command, heading, process, race, script};

const PERFTS: [(&str, &str, usize); 2] = [
    ("the start", "rnbqkbnr/pppppppp/8/8/8/8/PPPPPPPP/RNBQKBNR w KQkq - 0 1", 6),
    ("Kiwipete", "r3k2r/p1ppqpb1/bn2pnp1/3PN3/1p2P3/2N2Q1p/PPPBBPPP/R3K2R w KQkq - 0 1", 5),
];

/// Morphy's problem, for when there is no other.
const OWN_MATES: &str = "kbK5/pp6/1P6/8/8/8/8/R7 w - - bm #2;";

pub fn run(_: &Data) {
    heading(&RACE_COLUMNS);
    for (name, fen, depth) in PERFTS {
        let peer =
            stockfish(vec![format!("position fen {fen}\ngo perft {depth}")], "Nodes searched: ");
        let ours = process(script(&format!("setup {fen}; perft {depth}")));
        race(
            &format!("`perft {depth}` from {name}"),
            ours,
            vec![Peer::new("Stockfish", 2.0, peer)],
        );
    }
    let problems =
        std::fs::read_to_string(shared("positions/mates.epd")).unwrap_or(OWN_MATES.into());
    let problems =
        problems.lines().filter_map(|line| line.trim_end().strip_suffix(';')?.split_once(" bm #"));
    let of_length = |length| problems.clone().filter(move |problem| problem.1 == length).take(100);
    let problems: Vec<_> = of_length("2").chain(of_length("3")).collect();
    let ours: String = problems
        .iter()
        .map(|(fen, length)| format!("setup {fen}; assert mate {length}\n"))
        .collect();
    // A search that has not found its mate in two seconds is let off.
    let orders = problems
        .iter()
        .map(|(fen, length)| format!("position fen {fen}\ngo mate {length} movetime 2000"));
    let peer = Peer::new("Stockfish", 30.0, stockfish(orders.collect(), "bestmove "))
        .answering_otherwise();
    race(
        &format!("`mate`, {} in two and three", problems.len()),
        process(script(&ours)),
        vec![peer],
    );
}

/// Gives each order and waits for its answer. The engine's start is not timed.
fn stockfish<'a>(orders: Vec<String>, answer_starts: &'a str) -> Contestant<'a> {
    Box::new(move || {
        let mut engine =
            command("stockfish", [""; 0]).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn()?;
        let (mut input, output) =
            engine.stdin.take().zip(engine.stdout.take()).expect("both are piped");
        let mut lines = BufReader::new(output).lines().map_while(Result::ok);
        let mut ask = |order: &str, starts: &str| {
            writeln!(input, "{order}")?;
            lines
                .find_map(|line| line.strip_prefix(starts).map(String::from))
                .ok_or(io::Error::other("no answer"))
        };
        ask("isready", "readyok")?;
        let began = Instant::now();
        let answer = orders.iter().try_fold(String::new(), |_, order| ask(order, answer_starts))?;
        let time = began.elapsed();
        engine.kill().and_then(|()| engine.wait()).map(|_| Lap { time, answer })
    })
}
