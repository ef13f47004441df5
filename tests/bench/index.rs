//! The index beside Scid's, on a million games: the first collection, repeated.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;

use crate::data::{Collection, Data};
use crate::race::{
    Contestant, Lap, Peer, RACE_COLUMNS, chs, command, heading, megabytes, peak_megabytes, process,
    race, script, verdict,
};
use crate::replayer::NAJDORF;

const GAMES: usize = 1_000_000;
const NAJDORF_MOVES: &str = "1. e4 c5 2. Nf3 d6 3. d4 cxd4 4. Nxd4 Nf6 5. Nc3 a6";

const IMPORT: &str = "
lassign $argv base pgn
set id [sc_base create SCID4 $base]
puts [lindex [time {sc_base import $id $pgn}] 0]
sc_base close $id";

/// Prints the microseconds of one search on a base that is already open, and the games found.
const SEARCH: &str = "
lassign $argv name moves search
set base [sc_base open SCID4 $name]
sc_game import $moves
sc_move end
puts \"[lindex [time $search] 0] [sc_filter count $base dbfilter]\"";

pub fn run(data: &Data) {
    let one = &data.collections()[0];
    let each = process(script(&one.ask("count")))().expect("chs runs").answer;
    let (text, copies) =
        (fs::read(&one.path).expect("it was read"), GAMES.div_ceil(each.parse().expect("a count")));
    let games = Collection { name: one.name, path: data.path("million.pgn") };
    let mut file = File::create(&games.path).expect("room for a file");
    (0..copies)
        .try_for_each(|_| file.write_all(&text).and_then(|()| writeln!(file)))
        .expect("room for it");
    let (path, bytes) = (games.path.to_string_lossy(), copies * text.len());
    println!("{copies} copies of {each} games, {} MB.\n", bytes / 1_000_000);
    heading(&RACE_COLUMNS);

    let (base, importer) = (data.path("million"), data.write("import.tcl", IMPORT));
    let import = Peer::new("Scid", 10.0, at_most(1, scid_import(&importer, &base, &games.path)));
    let build = at_most(3, process(chs(["--threads", "1", "index", &path])));
    race("`chs index`", build, vec![import.answering_otherwise()]);
    // Nothing is to be timed while the system writes these out.
    command("sync", [""; 0]).status().expect("files can be synchronised");

    let searches = data.write("search.tcl", SEARCH);
    let contest = |job: &str, ours: &str, target: f64, search: &str| {
        let peer = Peer::new("Scid", target, scid(&searches, &base, search));
        race(job, process(script(ours)), vec![peer]);
    };
    let (board, ask) = ("sc_filter search $base dbfilter board", |test| {
        games.ask(&format!("where {test} | count"))
    });
    contest("A position", &ask(format!("ever matches {NAJDORF} w")), 2.0, board);
    let explore = format!("{NAJDORF_MOVES}; {}", games.ask("explore | map $it.count | sum"));
    let tree = scid(&searches, &base, &format!("{board}; sc_tree stats $base dbfilter"));
    race(
        "`explore` there",
        process(script(&explore)),
        vec![Peer::new("Scid", 2.0, tree).answering_otherwise()],
    );
    for (job, name) in [("A player's many games", "Alekhine"), ("A player's few games", "Karpov")] {
        let player = format!("sc_filter search $base dbfilter header -filter RESET -player {name}");
        contest(job, &ask(format!("side {name}")), 2.0, &player);
    }
    let ending = material(|man| if ["wr", "br", "wp"].contains(&man) { "1 1" } else { "0 0" });
    contest("An exact endgame", &ask(r#"ever material == "KRPvKR""#.into()), 2.0, &ending);
    let three = material(|_| "0 9") + " -patt {1 wn d 5} -patt {1 wp e 4} -patt {1 bp d 6}";
    contest("Three men on their squares", &ask("ever has Nd5 Pe4 pd6".into()), 20.0, &three);

    // A link has a name of its own, and so no index.
    let unindexed = Collection { name: one.name, path: data.path("unindexed.pgn") };
    std::os::unix::fs::symlink(&games.path, &unindexed.path).expect("room for a link");
    for test in ["where checkmate", "where ever lastmove.promotion == N", "positions | where check"]
    {
        let stages = &format!("{test} | count");
        let peer = Peer::new("no index", 4.0, at_most(3, process(script(&unindexed.ask(stages)))));
        race(&format!("`{stages}`"), at_most(3, process(script(&games.ask(stages)))), vec![peer]);
    }

    let size = fs::metadata(format!("{path}.chsi")).expect("it was written").len();
    let share = 100 * size as usize / bytes;
    println!(
        "\nThe index has {share}% of the PGN's size; the target is {}.",
        verdict("50%", share <= 50)
    );
    let asking = peak_megabytes(script(&games.ask("where checkmate | count")));
    let building = peak_megabytes(chs(["index", &path]));
    println!(
        "Building it takes {}, and playing through it {}.",
        megabytes(building),
        megabytes(asking)
    );
    let _ = [games.path, unindexed.path].map(fs::remove_file);
}

/// Scid would import on two cores.
fn scid_import<'a>(program: &Path, base: &Path, games: &Path) -> Contestant<'a> {
    let scid = command("tkscid", [program, base, games]);
    let mut pinned = command("taskset", ["--cpu-list", "0"]);
    pinned.arg(scid.get_program()).args(scid.get_args());
    let mut run = process(pinned);
    Box::new(move || Ok(Lap { time: microseconds(&run()?.answer)?, answer: String::new() }))
}

/// For a contestant that is too slow, or too slow to start, for more laps.
fn at_most(laps: usize, mut run: Contestant) -> Contestant {
    let mut laps = 0..laps;
    Box::new(move || laps.next().ok_or(io::Error::other("it has had its laps")).and_then(|_| run()))
}

fn microseconds(printed: &str) -> io::Result<Duration> {
    printed.parse().map(Duration::from_micros).map_err(io::Error::other)
}

fn scid<'a>(program: &Path, base: &Path, search: &str) -> Contestant<'a> {
    let (program, base) = (program.to_string_lossy(), base.to_string_lossy());
    let mut run = process(command("tkscid", [&*program, &*base, NAJDORF_MOVES, search]));
    at_most(
        15,
        Box::new(move || {
            let printed = run()?.answer;
            let (time, answer) = printed.split_once(' ').unwrap_or_default();
            Ok(Lap { time: microseconds(time)?, answer: answer.into() })
        }),
    )
}

/// Scid's search by material, with the least and the most of each man; `m` is a minor piece.
fn material(range: impl Fn(&str) -> &'static str) -> String {
    let men = ["w", "b"]
        .into_iter()
        .flat_map(|side| "qrbnmp".chars().map(move |man| format!("{side}{man}")));
    let ranges: String = men.map(|man| format!(" -{man} {{{}}}", range(&man))).collect();
    format!("sc_search material -filter 2 -range {{0 999}} -length 1{ranges}")
}
