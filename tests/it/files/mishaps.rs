//! Saving among other writers, signals and full disks.

use std::fs;
use std::io::Write;
use std::os::unix::fs::{PermissionsExt, symlink};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};

use super::saving::names;
use crate::harness::Folder;
use crate::terminal::Terminal;

const OLD: &str = "1. c4 *\n\n";

/// A `save` that has taken in several megabytes of games, and waits for more.
fn midway(mut command: Command) -> Child {
    let mut child = command.stdin(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let game = format!("[Event \"?\"]\n\n1. e4 {{{}}} *\n\n", "and so on ".repeat(1000));
    child.stdin.as_mut().unwrap().write_all(game.repeat(800).as_bytes()).unwrap();
    child
}

fn saving(folder: &Folder, how: &str) -> Child {
    midway(folder.command(["--threads", "1", "-e", &format!("games - | save a.pgn {how}")]))
}

fn send(child: &Child, signal: Signal) {
    kill_process(Pid::from_child(child), signal).unwrap();
}

/// The same call, made by a shell that has first done `setup`.
fn after(setup: &str, folder: &Folder, arguments: &[&str]) -> Command {
    let mut command = Command::new("sh");
    command.args(["-c", &format!("{setup}; exec \"$0\" \"$@\""), env!("CARGO_BIN_EXE_chs")]);
    command.args(arguments).current_dir(folder.path("")).env("HOME", folder.path(""));
    command
}

#[test]
fn runs_that_append_at_once_lose_nothing() {
    let folder = Folder::new();
    let run = |n: usize| {
        let script = format!("e4; tag Round {n}; save a.pgn append; [{n}] | save a.csv append");
        folder.command(["-e", &script]).spawn().unwrap()
    };
    for mut child in Vec::from_iter((1..=30).map(run)) {
        assert!(child.wait().unwrap().success());
    }
    assert_eq!(folder.run("games a.pgn | where ply == 1 | unique tag Round | count").ok(), "30");
    let rows = folder.read("a.csv");
    assert_eq!((rows.matches("value").count(), rows.lines().count()), (1, 31));
}

#[test]
fn a_file_made_during_a_slow_save_is_kept() {
    let folder = Folder::new();
    let child = saving(&folder, "");
    fs::write(folder.path("a.pgn"), OLD).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(String::from_utf8_lossy(&output.stderr).contains("has made it meanwhile"));
    assert_eq!((output.status.code(), &*folder.read("a.pgn")), (Some(1), OLD));
    assert_eq!(names(&folder), ["a.pgn"]);
}

#[test]
fn a_signal_leaves_the_old_file_and_no_draft() {
    for how in ["replace", "append"] {
        for signal in [Signal::INT, Signal::TERM, Signal::HUP] {
            let folder = Folder::new().with("a.pgn", OLD);
            let mut child = saving(&folder, how);
            let _still_open = child.stdin.take();
            send(&child, signal);
            let status = child.wait().unwrap();
            assert_eq!(
                status.code().or(status.signal().map(|n| 128 + n)),
                Some(128 + signal.as_raw())
            );
            assert_eq!((&*folder.read("a.pgn"), names(&folder).len()), (OLD, 1));
        }
    }
}

#[test]
fn under_nohup_a_save_outlives_its_terminal() {
    let folder = Folder::new();
    let child = midway(after("trap '' HUP", &folder, &["-e", "games - | save a.pgn"]));
    send(&child, Signal::HUP);
    assert!(child.wait_with_output().unwrap().status.success());
    assert_eq!(folder.run("games a.pgn | count").ok(), "800");
}

#[test]
fn a_stopped_append_keeps_what_others_added_meanwhile() {
    let folder = Folder::new().with("a.pgn", OLD);
    let mut child = saving(&folder, "append");
    let _still_open = child.stdin.take();
    folder.run("d4; save a.pgn append").ok();
    send(&child, Signal::INT);
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_eq!(folder.run("print games a.pgn | map lastmove").ok(), "[c4, d4]");
}

#[test]
fn dangling_links_lead_to_an_ordinary_new_file() {
    let folder = Folder::new().with("plain", "");
    symlink("second.fen", folder.path("first.fen")).unwrap();
    symlink("real.fen", folder.path("second.fen")).unwrap();
    symlink("circle.fen", folder.path("circle.fen")).unwrap();
    let fen = folder.run("save first.fen; fen").ok();
    assert!(folder.path("first.fen").is_symlink() && folder.path("second.fen").is_symlink());
    assert_eq!(folder.read("real.fen"), fen + "\n");
    let mode = |name| folder.path(name).metadata().unwrap().permissions().mode();
    assert_eq!(mode("real.fen"), mode("plain"));
    folder.run("save circle.fen").fails_with(&["cannot write circle.fen", "links"]);
}

/// A limit on the size of files stands in for a full disk.
#[test]
fn a_failed_write_of_the_history_loses_none_of_it() {
    for entries in [2_000, 12_000] {
        let old: String = (0..entries).map(|n| format!("print {n}\n")).collect();
        let old = format!("#V2\n{old}");
        let folder = Folder::new().with("history", &old);
        let mut command = after("trap '' XFSZ; ulimit -f 8", &folder, &[]);
        command.env("CHS_HISTORY", "history").env("TERM", "xterm-256color");
        let mut terminal = Terminal::open(command);
        terminal.wait_for("white>").press("print 6 * 7\r").wait_for("42");
        assert!(terminal.written().contains("the history will not be kept"));
        assert_eq!((folder.read("history"), names(&folder).len()), (old, 1));
    }
}
