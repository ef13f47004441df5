//! What one prompt keeps for the next: the history, and the session for `resume`.

use std::os::unix::fs::PermissionsExt;
use std::process::Command;

use super::{HISTORY, chs, opened};
use crate::harness::Folder;
use crate::terminal::{CTRL_D, UP};

#[test]
fn resume_brings_back_the_last_prompt_that_did_anything() {
    const KEPT: &str = ".local/state/chs/session.chs";
    let folder = Folder::new();
    let session = |entries: &[&str]| {
        let mut terminal = opened(chs(&folder));
        let said: String = entries.iter().map(|entry| terminal.enter(entry)).collect();
        assert_eq!(terminal.press(CTRL_D).finish(), Some(0));
        said
    };
    assert!(session(&["resume"]).contains("no earlier session") && !folder.path(KEPT).exists());
    session(&[
        "e4 {Best.} e5 (c5) Nf3; back; let m = {a: [1 / 3, \"x\\$y\"]}; let g = game",
        "let p = [1] | chart; def f(n) { return [$n * 111, $p] }",
    ]);
    assert_eq!(folder.path(KEPT).metadata().unwrap().permissions().mode() & 0o777, 0o600);
    session(&["help flip", "score"]);
    let claims = "assert ply == 2 and nextmove == \"Nf3\" and $m.a == [1 / 3, 'x$y'] and type $g == \"game\"";
    let said = session(&["d4; let own = 5", "resume", claims, "print f $own", "undo; history"]);
    assert!(said.contains("$p is left out") && said.contains("[555, none]"), "{said}");
    assert!(said.contains("1. d4") && !said.contains("error"), "{said}");

    let folder = folder.with(KEPT, "# chs session, version 2\ne4");
    assert!(opened(chs(&folder)).enter("resume").contains("not a session of this version"));
    folder.run("resume").fails_with(&["only at the prompt"]);
}

#[test]
fn resume_brings_back_the_settings_that_were_changed_and_the_computer() {
    let folder = Folder::new().with(".config/chs/start.chs", "set theme blue");
    let mut terminal = opened(chs(&folder));
    terminal.enter("set letters de; set depth 2; values q 9.5; rules off; computer black 2");
    terminal.enter("Sf3");
    assert_eq!(terminal.press(CTRL_D).finish(), Some(0));
    // A prompt at which only a setting is changed keeps no game from being resumed.
    assert_eq!(opened(chs(&folder)).press("set theme grey\rquit\r").finish(), Some(0));

    let folder = folder.with(".config/chs/start.chs", "set theme green");
    let mut terminal = opened(chs(&folder));
    let said = ["resume", "set; values", "Sc3", "computer off; rules"].map(|e| terminal.enter(e));
    let said = said.concat();
    let wanted =
        ["level 2", "theme green", "letters de", "depth 2", "Q 9.5", "plays 2... ", "\noff"];
    assert!(wanted.iter().all(|part| said.contains(part)) && !said.contains("error"), "{said}");
}

#[test]
fn the_computer_does_not_move_where_a_resumed_game_already_goes_on() {
    let folder = Folder::new();
    assert_eq!(opened(chs(&folder)).press("computer 1\re4\rback\rquit\r").finish(), Some(0));
    let mut terminal = opened(chs(&folder));
    assert!(!terminal.enter("resume").contains("plays 1..."));
    assert_eq!(terminal.line(), "1. black> ");
}

#[test]
fn a_very_long_game_is_kept_and_can_be_taken_far_back() {
    let folder = Folder::new();
    let mut terminal = opened(chs(&folder));
    terminal.enter("for i in 1..1000 { Nf3 Nf6 Ng1 Ng8 }");
    terminal.enter("undo 1000");
    terminal.enter("redo 500; e4");
    assert_eq!(terminal.press(CTRL_D).finish(), Some(0));
    assert!(opened(chs(&folder)).enter("resume").contains("1751."));
}

#[test]
fn the_session_is_kept_before_the_prompt_ends_unless_no_history_is() {
    let folder = Folder::new();
    let kept = folder.path(".local/state/chs/session.chs");
    let mut private = chs(&folder);
    private.env("CHS_HISTORY", "");
    assert_eq!(opened(private).press("e4; quit\r").finish(), Some(0));
    assert!(!kept.exists());

    let mut terminal = opened(chs(&folder));
    terminal.enter("c4");
    let is_kept = |_| {
        std::thread::sleep(std::time::Duration::from_millis(10));
        std::fs::read_to_string(&kept).is_ok_and(|script| script.contains("c4"))
    };
    assert!((0..6_000).any(is_kept));
    assert!(opened(chs(&folder)).enter("resume").contains("black>"));
}

#[test]
fn history_lasts_and_is_shared() {
    let folder = Folder::new();
    let (mut one, mut other) = (opened(chs(&folder)), opened(chs(&folder)));
    one.enter("print \"first\"");
    other.enter("print [1,\r2]");
    one.enter("print \"third\"");
    drop((one, other));
    let mut later = opened(chs(&folder));
    later.press(UP).wait_after("print \"third\"").press(UP).wait_for("print [1,\n  2]");
    later.press("\x12fir").wait_for("print \"first\"");
    assert_eq!(folder.read(HISTORY).lines().count(), 4);
}

#[test]
fn a_history_or_session_that_was_edited_or_cut_is_still_read() {
    for old in [&b"\xef\xbb\xbf#V2\r\nprint 7\r\n"[..], b"#V2\nsay \"\xc3\nprint 7\n"] {
        let session = "# chs session, version 1\r\nc4\r\n";
        let folder = Folder::new().with(HISTORY, old).with(".local/state/chs/session.chs", session);
        let mut terminal = opened(chs(&folder));
        assert!(terminal.enter("resume").contains("black>"));
        let kept = folder.read(HISTORY);
        assert!(
            kept.ends_with("\nprint 7\nresume\n") && kept.matches("#V2").count() == 1,
            "{kept}"
        );
    }
}

#[test]
fn the_history_goes_where_it_is_told() {
    let folder = Folder::new().with("file", "");
    let session = |path: &str| {
        let mut command = chs(&folder);
        command.env("CHS_HISTORY", path);
        let mut terminal = opened(command);
        terminal.enter("ply");
        terminal.press(UP).wait_after("> ply").text()
    };
    assert!(!session("notes/typed").contains("note:"));
    assert!(folder.read("notes/typed").contains("ply"));
    assert!(!session("").contains("note:") && !folder.path(HISTORY).exists());
    assert_eq!(session("file/below").matches("history will not be kept").count(), 1);

    // A pipe of the test's own stands for /dev/null: anything that is no file is left alone.
    let (pipe, mode) = (folder.path("pipe"), 0o666);
    assert!(Command::new("mkfifo").args(["-m", "666"]).arg(&pipe).status().unwrap().success());
    assert!(!session("pipe").contains("note:"));
    assert_eq!(pipe.metadata().unwrap().permissions().mode() & 0o777, mode);
}

#[test]
fn the_greeting_offers_resume_once_there_is_a_session() {
    let folder = Folder::new();
    for is_offered in [false, true] {
        let mut terminal = opened(chs(&folder));
        assert_eq!(terminal.text().contains("go on with the last session"), is_offered);
        terminal.enter("e4");
        assert_eq!(terminal.press(CTRL_D).finish(), Some(0));
    }
}

#[test]
fn in_a_saved_game_the_computer_takes_its_own_seat_again() {
    let folder = Folder::new().with("a.pgn", "[Black \"Computer, level 2\"]\n1. e4 e5 2. Nf3 *");
    assert_eq!(
        folder.run("load a.pgn; computer").out.trim(),
        "The computer plays Black, at level 2 of 8."
    );
}
