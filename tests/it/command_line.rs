//! Each way of calling chs, its streams and its exit status.

use std::fs;
use std::io::Read;
use std::process::{Command, Stdio};

use crate::harness::{Folder, run};
use crate::terminal::{CTRL_C, Terminal};

/// A line of `sh` in the folder, in which `$0` is chs.
fn sh(folder: &Folder, line: &str) -> Command {
    let mut sh = Command::new("sh");
    sh.args(["-c", line, env!("CARGO_BIN_EXE_chs")]).current_dir(folder.path(""));
    sh.env("TERM", "xterm").env_remove("NO_COLOR").env("CHS_HISTORY", "");
    sh
}

#[test]
fn text_is_run() {
    let printed = run("reset; e2-e4; show; score; reach b 10").ok();
    assert!(printed.ends_with("40, so this game is a tie\npossible locations: 221"));
    assert_eq!(run("-1 + 3").ok(), "2");
    assert_eq!(run("").ok(), "");
}

#[test]
fn piped_input_is_a_script_with_no_banner() {
    let folder = Folder::new().with("a.pgn", "1. e4 *");
    assert_eq!(folder.pipe([""; 0], "e4\nturn\n").out, "black\n");
    assert_eq!(folder.pipe([""; 0], b"print \"caf\xe9\"").ok(), "café");
    assert_eq!(folder.pipe(["a.pgn"], "lastmove").ok(), "e4");
    assert_eq!(folder.pipe(["-i", "-e", "let n = 2"], "print $n").ok(), "2");
    folder.pipe([""; 0], "ply\nif true {").fails_with(&["<stdin>:2:9", "never closed"]);
}

#[test]
fn everything_after_a_script_is_its_argument() {
    let folder = Folder::new().with("a.chs", "print $args");
    assert_eq!(folder.call(["a.chs"]).ok(), "[]");
    for words in [["score", "007"], ["-i", "--help"], ["--threads", "-3"], ["x", "--"], ["-e", "x"]]
    {
        let printed = folder.call(["a.chs"].iter().chain(&words)).ok();
        assert_eq!(printed, format!("[{}]", words.join(", ")));
    }
    assert_eq!(folder.call(["-e", "print $args", "-3", "-x"]).ok(), "[-3, -x]");
    assert_eq!(folder.call(["-e", "print $args", "--", "score"]).ok(), "[score]");
}

#[test]
fn a_script_can_be_a_command() {
    let script = format!("#!{}\nreach k $args[0]\n", env!("CARGO_BIN_EXE_chs"));
    let folder = Folder::new().with("text", script);
    // Copied by another process: a file that this one has written may still be open in a fork.
    let ran = sh(&folder, "cp text king && chmod +x king && ./king 5").output().unwrap();
    assert_eq!(String::from_utf8_lossy(&ran.stdout), "possible locations: 121\n");
    assert_eq!(folder.call(["text", "1"]).ok(), "possible locations: 9");
    assert_eq!(folder.call(["check", "text"]).ok(), "");
}

#[test]
fn echo_prints_each_statement_before_its_output() {
    let folder = Folder::new().with("a.chs", "# A comment\ne4\nturn; ply\n");
    assert_eq!(folder.call(["--echo", "a.chs"]).ok(), "> e4\n> turn\nblack\n> ply\n1");
}

#[test]
fn global_options_stand_before_any_call() {
    let folder = Folder::new().with("a.chs", "ply").with("a.pgn", "1. e4 *");
    let calls: [&[&str]; 7] = [
        &[],
        &["a.chs"],
        &["a.pgn"],
        &["-e", "ply"],
        &["check", "a.chs"],
        &["reach", "k", "1"],
        &["replay"],
    ];
    for call in calls {
        let options = ["--threads", "2", "--color", "never", "--engine", "none"];
        let (with, without) =
            (folder.pipe(options.iter().chain(call), "0"), folder.pipe(call, "0"));
        assert_eq!(with.ok(), without.ok());
    }
}

#[test]
fn a_wrong_call_has_status_2_and_advice() {
    let folder = Folder::new().with("a.pgn", "1. e4 *");
    let calls: [(&[&str], &str); 10] = [
        (&["chek", "a.pgn"], "did you mean `chs check`?"),
        (&["repaly"], "did you mean `chs replay`?"),
        (&["version"], "chs --version"),
        (&["e4"], "-e"),
        (&["a.pgn", "--echo"], "options go before the file"),
        (&["-e", "ply", "score"], "no subcommand"),
        (&["--threads", "0"], "--threads"),
        (&["--ecco"], "--echo"),
        (&["check"], "FILE"),
        (&["reach", "k", "1", "2"], "'2'"),
    ];
    for (call, advice) in calls {
        let ran = folder.call(call);
        assert_eq!((ran.status, &*ran.out), (Some(2), ""), "{call:?}");
        assert!(ran.err.contains(advice), "{}", ran.err);
    }
}

#[test]
fn the_status_tells_how_a_run_ended() {
    let ran = run("print 1; print 1 / 0; print 2");
    assert_eq!((ran.status, &*ran.out), (Some(1), "1\n"));
    run("assert 1 == 2").fails_with(&["-e:1:"]);
    run("quit 256").fails_with(&["0 to 255"]);
    let ran = run("print 1; quit 7; print 2");
    assert_eq!((ran.status, &*ran.out, &*ran.err), (Some(7), "1\n", ""));
    let folder = Folder::new().with("bad.chs", "shwo");
    assert_eq!(folder.call(["check", "bad.chs"]).status, Some(1));
    folder.call(["missing.chs"]).fails_with(&["missing.chs", "no such file"]);
    assert!(folder.call(["--version"]).ok().starts_with("chs "));
}

#[test]
fn ctrl_c_ends_a_script_with_status_130() {
    let folder = Folder::new();
    let endless = "1..10^12 | where $it < 0 | count";
    for work in ["while true { }", endless, &format!("[1, 2] | where ({endless}) | count")] {
        for threads in ["1", "2"] {
            let script = format!("print \"going\"; {work}");
            let mut terminal =
                Terminal::open(folder.command(["--threads", threads, "-e", &script]));
            terminal.wait_for("going");
            // Long enough for the work to be under way.
            std::thread::sleep(std::time::Duration::from_millis(200));
            assert_eq!(terminal.press(CTRL_C).finish(), Some(130), "{work}");
        }
    }
}

#[test]
fn colour_is_chosen_for_each_stream() {
    let folder = Folder::new();
    let is_coloured = |before: &str, after: &str, name: &str| {
        let line = format!("{before} -e 'show; print 1 / 0' {after}");
        let mut terminal = Terminal::open(sh(&folder, &line));
        assert_eq!(terminal.finish(), Some(1));
        [terminal.written(), folder.read(name)].map(|text| text.contains('\x1b'))
    };
    assert_eq!(is_coloured("$0", ">out", "out"), [true, false]);
    assert_eq!(is_coloured("$0", "2>err", "err"), [true, false]);
    assert_eq!(is_coloured("NO_COLOR=1 $0", "2>err", "err"), [false, false]);
    assert_eq!(is_coloured("NO_COLOR= $0", "2>err", "err"), [true, false]);
    assert_eq!(is_coloured("$0 --color never", ">out", "out"), [false, false]);
    assert_eq!(is_coloured("NO_COLOR=1 $0 --color always", ">out", "out"), [true, true]);
}

#[test]
fn the_prompt_stays_on_the_screen_when_results_go_to_a_file() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(sh(&folder, "$0 >out"));
    terminal.wait_after("white> ").press("reach b (input \"Moves? \"); e4\r");
    terminal.wait_until("it asked", |terminal| terminal.line() == "Moves? ").press("10\r");
    assert_eq!(terminal.wait_after("black> ").press("quit\r").finish(), Some(0));
    assert!(folder.read("out").starts_with("possible locations: 221\n"));
}

#[test]
fn a_closed_pipe_ends_the_run_quietly() {
    for script in ["while true { print 1 }", "1..10^30", "1..10^30 | map n: $it | to csv"] {
        let folder = Folder::new();
        let mut command = folder.command(["-e", script]);
        let mut child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        child.stdout.take().unwrap().read_exact(&mut [0]).unwrap();
        let ended = child.wait_with_output().unwrap();
        assert_eq!((ended.status.code(), ended.stderr), (Some(0), Vec::new()), "{script}");
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_full_disk_is_an_error() {
    let folder = Folder::new();
    for call in ["-e ply", "-e 'ply; quit'", "-e 1..10^30", "reach k 1", "completions bash"] {
        let ended = sh(&folder, &format!("$0 {call} >/dev/full")).output().unwrap();
        let said = String::from_utf8_lossy(&ended.stderr);
        assert!(ended.status.code() == Some(1) && said.contains("no space left"), "{call}: {said}");
    }
    assert_eq!(sh(&folder, "$0 -e shwo 2>/dev/full").status().unwrap().code(), Some(1));
}

#[test]
fn completions_are_printed_for_each_shell() {
    for shell in ["bash", "zsh", "fish", "elvish", "powershell"] {
        let script = Folder::new().call(["completions", shell]).ok();
        assert!(script.contains("replay") && script.contains("threads"), "{shell}");
    }
}

#[test]
fn a_slow_read_shows_its_progress_and_leaves_no_trace() {
    let folder = Folder::new();
    // The games keep coming until the test has seen the bar.
    let feed =
        "(until [ -e seen ]; do printf '[Event \"a\"]\\n\\n1. e4 *\\n\\n'; sleep 0.05; done)";
    let mut terminal =
        Terminal::open(sh(&folder, &format!("{feed} | $0 -e 'games - | count > 0'")));
    terminal.wait_for("B read");
    fs::write(folder.path("seen"), "").unwrap();
    assert_eq!(terminal.finish(), Some(0));
    assert_eq!(terminal.text().trim_end(), "true");
}

#[test]
fn help_explains_calls_and_commands() {
    let help = |topic: &[&str]| Folder::new().call(["help"].iter().chain(topic));
    assert!(help(&[]).ok().contains("chs --help"));
    assert!(help(&["export"]).ok().contains("--per-page"));
    assert!(help(&["quiz"]).ok().starts_with("quiz TEXT"));
    let both = help(&["reach"]).ok();
    assert!(both.contains("Usage: chs reach") && both.contains("camel"), "{both}");
    help(&["quizz"]).fails_with(&["did you mean `quiz`?"]);
}

#[test]
fn at_a_terminal_no_games_are_awaited_and_an_empty_answer_is_named() {
    let folder = Folder::new();
    let mut terminal = Terminal::open(folder.command(["-e", "games - | count"]));
    assert_eq!(terminal.wait_for("nothing is piped in").finish(), Some(1));
    let script = "positions | where check | tally opening";
    let mut terminal = Terminal::open(folder.command(["-e", script]));
    assert_eq!(terminal.wait_for("note: the pipeline gave no items").finish(), Some(0));
    assert_eq!(folder.run(script).err, "");
}

#[test]
fn standard_input_serves_once() {
    let (folder, spent) = (Folder::new(), ["read already"]);
    folder.pipe(["-e", "games - | count; games - | count"], "1. e4 *").fails_with(&spent);
    folder.pipe(["--threads", "1"], "games - | count").fails_with(&spent);
    assert_eq!(folder.pipe(["-e", "input; games - | count"], "a\n1. e4 *").ok(), "a\n1");
}

#[test]
fn a_calls_help_has_only_its_own_options() {
    let folder = Folder::new();
    for call in [["grade", "--help"], ["grade", "-h"], ["help", "grade"]] {
        let page = folder.call(call).ok();
        assert!(page.contains("--cases") && page.contains("`chs --help`"), "{page}");
        assert!(!page.contains("--engine"), "{page}");
    }
    assert!(folder.call(["--help"]).ok().contains("--engine"));
    assert_eq!(folder.call(["lessons", "--color", "never"]), folder.call(["learn"]));
    assert!(folder.call(["computer"]).err.contains("run `chs` and type it there"));
}
