//! Saved PGN is in export format, and its tags are true.

use super::{assert_leaves, assert_prints, game};
use crate::harness::{Folder, run};

#[test]
fn tags_stay_true_when_the_end_of_a_game_changes() {
    let tags = ["Result=1-0", "PlyCount=3", "Termination=Time forfeit", "CurrentPosition=old"];
    let folder = Folder::new().with("a.pgn", game(&tags, "1. f3 e5 2. g4 1-0"));
    let after = |change| {
        let asked = "print result, tag PlyCount, tag Termination, tag CurrentPosition == fen";
        folder.run(&format!("load a.pgn; {change}; {asked}")).ok()
    };
    assert_eq!(after("back; Nc3 Nc6"), "1-0 3 Time forfeit false");
    assert_eq!(after("Nc6"), "1-0 4 none true");
    assert_eq!(after("Qh4#"), "0-1 4 none true");
    assert_eq!(after("play \"Qh4#\"; undo"), "1-0 3 Time forfeit false");
    assert_eq!(after("delete"), "1-0 2 Time forfeit true");
}

#[test]
fn a_mate_is_the_result() {
    let folder = Folder::new().with("a.pgn", game(&["Result=*"], "1. f3 e5 2. g4 Qh4# *"));
    let saved = folder.run("print (games a.pgn | map result | first); load a.pgn; pgn").ok();
    assert!(saved.starts_with("0-1\n") && saved.ends_with("Qh4# 0-1"), "{saved}");
    assert!(saved.contains("[Result \"0-1\"]"), "{saved}");
    run("f3 e5 g4 Qh4# 1-0").fails_with(&["its result is 0-1"]);
    run("f3 e5 g4 Qh4#; tag Result 1-0").fails_with(&["its result is 0-1"]);
}

#[test]
fn tags_have_standard_names_and_order() {
    let tags = ["Zone=1", "white-team=Oaks", "eco=B00", "Annotator=Ash", "black=Elm"];
    let folder = Folder::new().with("a.pgn", game(&tags, "1. e4 *"));
    let saved = folder.run("load a.pgn; pgn").ok();
    let names = saved.lines().filter_map(|line| line.strip_prefix('[')?.split(' ').next());
    assert_eq!(
        Vec::from_iter(names).join(" "),
        "Event Site Date Round White Black Result Annotator ECO Zone white_team"
    );
    run("tag \"white-team\" Oaks").fails_with(&["letters, digits or `_`"]);
}

#[test]
fn a_comment_is_always_in_braces_and_a_glyph_follows_a_move() {
    assert_leaves(&[
        ("e4; comment \"a {b} c\"; arrow g1 f3", "1. e4 {a (b) c [%cal Gg1f3]} *"),
        ("$14; e4", "{⩲} 1. e4 *"),
    ]);
    let script = r#"e4; comment "One.\n\n[Event \"Two\"]\n\n% Three."; let said = notes.text
                    save a.pgn; print (games a.pgn | count); load a.pgn; print notes.text == $said"#;
    assert_prints(&[(script, "1\ntrue")]);
}

#[test]
fn streamed_games_are_saved_apart_and_with_one_kind_of_line_end() {
    let folder = Folder::new()
        .with("a.pgn", game(&["Event=A"], "1. e4 e5 *").replace('\n', "\r\n"))
        .with("b.pgn", game(&["Event=B"], "1. d4"))
        .with("c.pgn", "1. c4 c5 2. g3 *");
    let counted = folder.run("games a.pgn b.pgn c.pgn | save d.pgn; print (games d.pgn | map ply)");
    assert_eq!(counted.ok(), "[2, 1, 3]");
    assert!(!folder.read("d.pgn").contains('\r'));
}

#[test]
fn a_script_rebuilds_a_game_that_opens_with_an_edit() {
    let script = "e4; back; put q a5; promote; comment \"{a}\"; let old = pgn; save a.chs
                  reset; load a.chs; print pgn == $old, notes.text, at a5";
    assert_prints(&[(script, "true {a} q")]);
}
