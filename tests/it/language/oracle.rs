//! The questions of the cookbook and the benchmarks get python-chess's answers on real games.

use std::process::Command;

use crate::harness::{Folder, project, shared};

#[test]
#[ignore = "needs ../shared and python-chess"]
fn python_chess_gives_the_same_answers() {
    for (games, name) in [
        (project("scripts/data/club.pgn"), "me"),
        (shared("games/masters.pgn.gz"), "adams"),
        (shared("games/online.pgn.gz"), "nobody"),
        (shared("games/annotated/world_matches.pgn"), "steinitz"),
    ] {
        let folder = Folder::new();
        let mut python = Command::new("python3");
        python.arg(project("tests/it/language/oracle.py")).arg(project("")).arg(&games);
        let output = python.arg("250").arg(folder.path("a.pgn")).arg(name).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        let table = String::from_utf8(output.stdout).unwrap();
        assert!(table.lines().count() >= 40);
        for (script, answer) in table.lines().map(|line| line.split_once('\t').unwrap()) {
            let ours = folder.call(["-e", script, "a.pgn"]).ok();
            assert_eq!(ours, answer, "{script} in {}", games.display());
        }
    }
}
