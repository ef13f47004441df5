//! Changing and summing up a collection: against pgn-extract, in replays, and on more cores.

use std::fs;

use crate::data::{Collection, Data};
use crate::race::{self, RACE_COLUMNS, chs, heading, process, row, script, shown, verdict};
use std::time::Duration;

const STRIP: &str = "edit { strip comments variations }";
/// Of each contestant's time, so that the section is soon over.
const SHARE: Duration = Duration::from_secs(2);

/// The laps of each command, unless one of them fails.
fn laps<const N: usize>(commands: [std::process::Command; N]) -> Option<Vec<race::Laps>> {
    race::rounds_within(SHARE, &mut commands.map(process)).into_iter().map(Result::ok).collect()
}

pub fn run(data: &Data) {
    let (games, out) = (&data.collections()[0], data.path("stripped.pgn"));
    let saving =
        |games: &Collection| games.ask(&format!("{STRIP} | save '{}' replace", out.display()));
    heading(&RACE_COLUMNS);
    let (path, other) = (games.path.to_string_lossy(), data.path("extracted.pgn"));
    let options = ["--quiet", "-s", "-C", "-V", &path, "-o", &other.to_string_lossy()];
    let job = format!("`{STRIP} | save`, {}", games.name);
    match laps([script(&saving(games)), race::command("pgn-extract", options)]).as_deref() {
        Some([ours, theirs]) => {
            let ratio = theirs.against(ours);
            let (times, target) =
                ([ours, theirs].map(|laps| shown(laps.time())), verdict("4×", ratio >= 4.0));
            row(&[&job, &times[0], "pgn-extract", &times[1], &format!("{ratio:.1}×"), &target]);
        }
        _ => row(&[&job, "", "pgn-extract", "not installed, or it failed", "", ""]),
    }

    println!();
    heading(&["Job", "Result", "Target"]);
    let online = data.collections().last().expect("a collection");
    for (games, stages, most) in [
        (games, "tree | count", Some(2.0)),
        (games, "players | count", Some(2.0)),
        (online, "where ever (notes.clock ?? 99) < 15 | count", None),
    ] {
        let laps = laps([stages, "map ply | sum"].map(|stages| script(&games.ask(stages))))
            .expect("chs runs");
        let replays = laps[0].against(&laps[1]);
        row(&[
            &format!("`{stages}`, {}", games.name),
            &format!("{}: {replays:.1} replays", shown(laps[0].time())),
            &most.map_or(String::new(), |most| verdict(&most.to_string(), replays <= most)),
        ]);
    }

    let on = |threads, games: &Collection| chs(["--threads", threads, "-e", &saving(games)]);
    let laps = laps([on("1", games), on("2", games)]).expect("chs runs");
    let speedup = laps[0].against(&laps[1]);
    row(&[
        "`edit` and `save`, two threads against one",
        &format!("{} against {}: {speedup:.2}×", shown(laps[1].time()), shown(laps[0].time())),
        &verdict("1.7×", speedup >= 1.7),
    ]);
    let copies = fs::read(&games.path).expect("a collection").repeat(10);
    let peak = race::peak_megabytes(on(
        "2",
        &Collection { path: data.write("tenfold.pgn", copies), ..*games },
    ));
    row(&["memory for ten copies", &race::megabytes(peak), &verdict("64 MB", peak <= Some(64.0))]);
}
