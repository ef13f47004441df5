//! `best` and `eval`, with engines that are small shell scripts, and with Stockfish.

use std::process::Command;

use rustix::process::{Pid, test_kill_process};

use crate::harness::{Folder, Ran};
use crate::terminal::{CTRL_C, Terminal};

/// A folder with an engine that logs what it hears, and answers `go` by running `search`.
fn mock(search: &str) -> Folder {
    let folder = Folder::new().with(
        "text",
        format!(
            "#!/bin/sh\necho $$ >> started\nwhile read -r line; do echo \"$line\" >> heard\n\
             case $line in uci) echo id name Mock; echo uciok;; isready) echo readyok;; \
             go*) {search};; esac\ndone\n"
        ),
    );
    // Copied by another process: a file that this one has written may still be open in a fork.
    let mut install = Command::new("install");
    assert!(
        install.args(["text", "engine"]).current_dir(folder.path("")).status().unwrap().success()
    );
    folder
}

fn ask(folder: &Folder, script: &str) -> Ran {
    folder.call(["--engine", "./engine", "-e", script])
}

fn all_have_ended(folder: &Folder) -> bool {
    let is_gone =
        |id: &str| test_kill_process(Pid::from_raw(id.parse().unwrap()).unwrap()).is_err();
    folder.read("started").lines().all(is_gone)
}

#[test]
fn one_engine_starts_on_first_use_and_ends_with_chs() {
    let folder = mock("echo bestmove g1f3 ponder g8f6");
    assert_eq!(ask(&folder, "ply").ok(), "0");
    assert!(!folder.path("started").exists());
    assert_eq!(
        ask(&folder, "set movetime 25; best; print best.from; play (best); ply").ok(),
        "Nf3\ng1\n1"
    );
    assert!(folder.read("heard").contains("RNBQKBNR w KQkq - 0 1\ngo movetime 25\n"));
    assert_eq!(folder.read("started").lines().count(), 1);
    assert!(all_have_ended(&folder));
}

#[test]
fn the_last_score_counts_and_is_given_for_white() {
    let folder = mock(
        "echo info score cp 10; printf 'info depth 2 score cp 35 pv e7e5\\r\\n'; \
         echo info string score cp 999; printf 'bestmove e7e5\\r\\n'",
    );
    assert_eq!(ask(&folder, "e4; eval").ok(), "-0.35");
    assert_eq!(ask(&mock("echo info score mate -2; echo bestmove e2e4"), "eval").ok(), "-100");
    ask(&mock("echo bestmove e2e4"), "eval").fails_with(&["engine"]);
}

#[test]
fn a_finished_game_or_an_impossible_board_never_reaches_the_engine() {
    let folder = mock("exit");
    assert_eq!(ask(&folder, "f3 e5 g4 Qh4#; print best, eval").ok(), "none -100");
    assert_eq!(ask(&folder, "setup 7k/5Q2/6K1/8/8/8/8/8 b; print best, eval").ok(), "none 0");
    for (edit, cause) in [
        ("remove e8", "a king is missing"),
        ("put K e4", "more than one king"),
        ("put P a8", "a pawn stands on"),
        ("put Q e4", "more men than"),
        ("rules off; d1-e7; turn white", "not to move is in check"),
    ] {
        ask(&folder, &format!("{edit}; best")).fails_with(&["no engine can take", cause]);
    }
    assert!(!folder.path("started").exists());
}

#[test]
fn the_engine_is_named_by_the_option_or_else_the_environment() {
    let folder = mock("echo bestmove e2e4");
    let status = |arguments: &[&str], named: &str| {
        folder.command(arguments).env("CHS_ENGINE", named).output().unwrap().status.code()
    };
    assert_eq!(status(&["-e", "best"], "./engine"), Some(0));
    assert_eq!(status(&["--engine", "./engine", "-e", "best"], "./missing"), Some(0));
    folder.call(["--engine", "./missing", "-e", "best"]).fails_with(&["./missing", "CHS_ENGINE"]);
}

#[test]
fn a_dying_or_cheating_engine_is_an_error() {
    ask(&mock("exit 1"), "best").fails_with(&["./engine", "has stopped"]);
    for answer in ["e2e5", "0000", "'(none)'", ""] {
        ask(&mock(&format!("echo bestmove {answer}")), "best").fails_with(&["is not legal"]);
    }
}

#[test]
fn a_silent_engine_is_given_up_on() {
    let folder = mock(":");
    ask(&folder, "set movetime 1; best").fails_with(&["no `bestmove` came"]);
    assert!(all_have_ended(&folder));
}

#[test]
fn ctrl_c_stops_a_search_and_the_next_starts_afresh() {
    let folder =
        mock("if [ -e once ]; then echo bestmove d2d4; else : >once; echo deep >/dev/tty; fi");
    let mut terminal = Terminal::open(folder.command(["--engine", "./engine"]));
    terminal.wait_after("white> ").press("set movetime 600000; best\r").wait_for("deep");
    terminal.press(CTRL_C).wait_for("interrupted").wait_after("white> ");
    assert!(all_have_ended(&folder));
    terminal.press("best\r").wait_for("d4");
}

#[test]
#[ignore = "needs Stockfish"]
fn stockfish_is_understood() {
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    for (script, wanted) in [
        ("f3 e5 g4; print best, eval", "Qh4# -100"),
        ("remove d8; print eval > 4; turn black; print eval > 4", "true\ntrue"),
        ("setup 6br/5Ppk/6pp/8/8/8/8/K7 w; best", "f8=N#"),
        ("setup 4rkr1/4p1p1/8/8/8/8/8/4K2R w K; play (best); checkmate", "true"),
        ("setup 2rkr3/2p1p3/8/8/8/8/8/RK6 w A; best; reset; print best in moves", "O-O-O#\ntrue"),
        ("setup 8/8/8/8/k2Pp2Q/8/8/3K4 b - d3; print best in moves", "true"),
        ("setup 4k3/8/8/8/8/8/4P3/4K3 w - - 150 900; print best in moves", "true"),
        ("e4 e5 Nf3; positions | where eval < 2 | count", "4"),
    ] {
        let folder = Folder::new();
        let mut command = folder.command(["-e", &format!("set movetime 200; {script}")]);
        let ended = command.env("PATH", &path).env_remove("CHS_ENGINE").output().unwrap();
        assert_eq!(String::from_utf8_lossy(&ended.stdout).trim_end(), wanted, "{ended:?}");
    }
}
