//! Each job at one size and at ten times that, to show that nothing grows faster than it must.

use std::path::PathBuf;
use std::process::Command;

use crate::data::Data;
use crate::lessons::lesson;
use crate::race::{chs, fed, heading, rounds, row, shown, verdict};

/// The command for a job of some size, and any file for its standard input.
type Job = fn(&Data, usize) -> (Command, Option<PathBuf>);

const JOBS: [(&str, usize, Job); 14] = [
    ("`chs replay`, moves", 100_000, |data, size| {
        let moves = format!("{size}\n{}", "g1-f3 f3-g1\n".repeat(size / 2));
        (chs(["replay"]), Some(data.write(&format!("moves{size}"), moves)))
    }),
    ("a script, lines", 100_000, |data, size| {
        script(data, size, &format!("let n = 0\n{}", "$n = $n + count P\n".repeat(size)))
    }),
    ("a script, variables", 10_000, |data, size| {
        script(
            data,
            size,
            &String::from_iter((0..size).map(|n| format!("let v{n} = [{n}] | map $it + 1\n"))),
        )
    }),
    ("a list built item by item", 100_000, |data, size| {
        script(
            data,
            size,
            &format!("let list = []; for i in 1..{size} {{ $list = $list + [$i] }}; $list | count"),
        )
    }),
    ("`sort`, `unique` and `tally`, items", 100_000, |data, size| {
        script(
            data,
            size,
            &format!("1..{size} | sort $it * 7919 % 100003 | unique | tally $it % 1000 | count"),
        )
    }),
    ("a table, rows", 100_000, |data, size| {
        script(data, size, &format!("1..{size} | map n: $it, square: $it * $it"))
    }),
    ("`history`, `status` and `pgn`, moves", 10_000, |data, size| {
        long_game(data, size, "history; status; pgn")
    }),
    ("`goto`, `back` and `undo`, moves", 10_000, |data, size| {
        long_game(
            data,
            size,
            &format!(
                "goto start; goto {}; goto end; for i in 1..{size} {{ back }}; undo 1000",
                size / 2
            ),
        )
    }),
    ("`save` and `load` as PGN, moves", 10_000, |data, size| round_trip(data, size, "pgn")),
    ("`save` and `load` as a script, moves", 10_000, |data, size| round_trip(data, size, "chs")),
    ("`load` of a file's last game, games", 30_000, |data, size| {
        let games = data.write(
            &format!("games{size}.pgn"),
            "[Event \"?\"]\n\n1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 *\n\n".repeat(size),
        );
        script(data, size, &format!("load '{}' {size}", games.display()))
    }),
    ("export to HTML, diagrams", 1000, |data, size| export(data, size, "html")),
    ("export to PGN, diagrams", 1000, |data, size| export(data, size, "pgn")),
    ("export to GIF, diagrams", 30, |data, size| export(data, size, "gif")),
];

fn script(data: &Data, size: usize, text: &str) -> (Command, Option<PathBuf>) {
    (chs([data.write(&format!("script{size}.chs"), text)]), None)
}

fn long_game(data: &Data, moves: usize, then: &str) -> (Command, Option<PathBuf>) {
    script(data, moves, &format!("{}{then}", "Nf3 Nf6 Ng1 Ng8\n".repeat(moves / 2)))
}

fn round_trip(data: &Data, moves: usize, kind: &str) -> (Command, Option<PathBuf>) {
    let path = data.path(&format!("long{moves}.{kind}"));
    long_game(data, moves, &format!("save '{0}' replace; load '{0}'", path.display()))
}

fn export(data: &Data, diagrams: usize, kind: &str) -> (Command, Option<PathBuf>) {
    let mut command = chs(["export", "--force"]);
    command
        .arg(data.write(&format!("lesson{diagrams}.chs"), lesson(diagrams)))
        .arg("-o")
        .arg(data.path(&format!("out.{kind}")));
    (command, None)
}

pub fn run(data: &Data) {
    heading(&["Job", "Size", "Time", "At ten times the size", "Growth"]);
    for (name, size, job) in JOBS {
        let ((small, small_input), (large, large_input)) = (job(data, size), job(data, 10 * size));
        let laps =
            rounds(&mut [fed(small, small_input.as_deref()), fed(large, large_input.as_deref())]);
        let laps: Vec<_> = laps.into_iter().map(|laps| laps.expect("chs runs")).collect();
        let growth = laps[1].against(&laps[0]);
        // Sorting and the processor's caches add a little to ten.
        row(&[
            name,
            &size.to_string(),
            &shown(laps[0].time()),
            &shown(laps[1].time()),
            &verdict(&format!("{growth:.1}×"), growth < 20.0),
        ]);
    }
}
