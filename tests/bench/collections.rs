//! Questions about collections: against peers, untuned, and on more cores and larger files.

use std::fs;

use crate::data::{Collection, Data};
use crate::race::{
    self, Contestant, Peer, RACE_COLUMNS, chs, heading, process, race, row, script, shown, verdict,
};
use crate::replayer::{FLAG, NAJDORF, NAME};

const PLIES: &str = "map ply | sum";
const REPLAYER: &str = "pgn-reader";

const PYTHON_CHESS: &str = "
import chess.pgn
class Plies(chess.pgn.BoardBuilder):
    def result(self): return len(self.board.move_stack) if self.board.uci_variant == 'chess' else 0
file = open(sys.argv[1], errors='replace')";

fn replayer<'a>(question: &str, games: &Collection) -> Contestant<'a> {
    let this = std::env::current_exe().expect("the benchmark's own path");
    process(race::command(&this.to_string_lossy(), [FLAG, question, &games.path.to_string_lossy()]))
}

pub fn against_peers(data: &Data) {
    heading(&RACE_COLUMNS);
    for games in data.collections() {
        let (path, is_online) = (games.path.to_string_lossy(), games.name == "online");
        let contest = |label: &str, stages: &str, peers| {
            race(&format!("{label}, {}", games.name), process(script(&games.ask(stages))), peers);
        };
        if !is_online {
            let peer = Peer::new(REPLAYER, 2.0, replayer("plies", games)).answering_otherwise();
            race(
                &format!("`chs check`, {}", games.name),
                process(chs(["--threads", "1", "check", &path])),
                vec![peer],
            );
        }
        let plies = "sum(iter(lambda: chess.pgn.read_game(file, Visitor=Plies), None))";
        let extract = process(race::command("pgn-extract", ["-r", "--quiet", &path]));
        let peers = vec![
            Peer::new(REPLAYER, 2.0, replayer("plies", games)),
            Peer::new("pgn-extract", 12.0, extract).answering_otherwise(),
            Peer::new("python-chess", 200.0, race::python(PYTHON_CHESS, plies, &[&games.path])),
        ];
        contest(&format!("`{PLIES}`"), PLIES, peers);
        let peers = vec![
            Peer::new(REPLAYER, if is_online { 1.0 } else { 1.5 }, replayer("tags", games)),
            Peer::new("only reading the file", None, replayer("bytes", games))
                .answering_otherwise(),
        ];
        contest(
            "two tags",
            &format!(r#"where tag White like "{NAME}" and tag Result == "1-0" | count"#),
            peers,
        );
        let peer = Peer::new(REPLAYER, 2.0, replayer("material", games));
        contest("`ever material`", r#"where ever material == "KRPvKR" | count"#, vec![peer]);
        let peer =
            Peer::new(REPLAYER, if is_online { 4.0 } else { 10.0 }, replayer("position", games));
        contest("`ever matches`", &format!("where ever matches {NAJDORF} w | count"), vec![peer]);
    }
}

const QUESTIONS: [&str; 12] = [
    PLIES,
    "tally opening | count",
    "explore | count",
    "positions | where check | count",
    r#"where ever at e6 == "P" | count"#,
    "where ever lastmove.promotion == N | count",
    "where checkmate | count",
    "where side karpov == winner | count",
    "tally year | count",
    "unique | count",
    "sort tag Date | count",
    "map tag White, result, eco, fen | to csv | count",
];

pub fn untuned(data: &Data) {
    let names = data.collections().iter().map(|games| games.name);
    heading(&Vec::from_iter(["Question"].into_iter().chain(names)));
    for question in QUESTIONS {
        let time = |games: &Collection| shown(race::time(process(script(&games.ask(question)))));
        let cells: Vec<_> = [format!("`{question}`")]
            .into_iter()
            .chain(data.collections().iter().map(time))
            .collect();
        row(&cells.iter().map(String::as_str).collect::<Vec<_>>());
    }
}

pub fn cores_and_memory(data: &Data) {
    heading(&["Job", "Result", "Target"]);
    let games = &data.collections()[0];
    let tenfold = Collection {
        path: data.write("tenfold.pgn", fs::read(&games.path).expect("a collection").repeat(10)),
        ..*games
    };
    let on = |threads, games: &Collection| chs(["--threads", threads, "-e", &games.ask(PLIES)]);
    let mut runs = [("1", games), ("2", games), ("1", &tenfold), ("2", &tenfold)]
        .map(|(threads, games)| process(on(threads, games)));
    let laps: Vec<_> =
        race::rounds(&mut runs).into_iter().map(|lap| lap.expect("chs runs")).collect();
    for (name, one, two) in [(games.name, &laps[0], &laps[1]), ("ten copies", &laps[2], &laps[3])] {
        let speedup = one.against(two);
        row(&[
            &format!("`{PLIES}`, {name}, two threads against one"),
            &format!("{} against {}: {speedup:.2}×", shown(two.time()), shown(one.time())),
            &verdict("1.7×", speedup >= 1.7),
        ]);
    }
    let growth = laps[2].against(&laps[0]);
    row(&[
        "ten copies against one",
        &format!("{}: {growth:.1} times as long", shown(laps[2].time())),
        &verdict("10", growth < 11.0),
    ]);
    let peak = race::peak_megabytes(on("2", &tenfold));
    row(&[
        "memory for ten copies, two threads",
        &race::megabytes(peak),
        &verdict("64 MB", peak <= Some(64.0)),
    ]);
}
