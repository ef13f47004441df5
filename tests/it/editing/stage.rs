//! `edit` over collections.

use super::{game, movetext_of};
use crate::harness::Folder;

fn three_games() -> Folder {
    let games = [
        game(&["White=Ash", "Own=1"], "1. e4! {Best. [%clk 0:03:00]} (1. d4 {[%own]}) e5 *"),
        game(&["White=Elm"], "1. c4 *"),
        game(&["White=Oak"], "1. d4 d5 *"),
    ];
    Folder::new().with("a.pgn", games.concat())
}

#[test]
fn an_edit_keeps_what_its_block_left_alone() {
    let folder = three_games();
    folder.run("games a.pgn | first 1 | edit { strip clocks; tag ECO (eco) } | save b.pgn").ok();
    let saved = folder.read("b.pgn");
    assert!(saved.contains("[ECO \"C20\"]\n[Own \"1\"]"), "{saved}");
    assert_eq!(movetext_of(&saved), "1. e4 $1 {Best.} (1. d4 {[%own]}) 1... e5 *");
}

#[test]
fn an_error_names_the_game_and_touches_no_file() {
    let folder = three_games().with("b.pgn", "1. a3 *\n");
    let script = "games a.pgn | edit { back 2 } | save b.pgn replace";
    folder.run(script).fails_with(&["game 2", "Elm", "only 1 step"]);
    assert_eq!(folder.read("b.pgn"), "1. a3 *\n");
}

#[test]
fn what_is_saved_does_not_depend_on_threads_or_spelling() {
    let folder = three_games();
    let edited = "games a.pgn | edit { goto 1; comment Here; cut after }";
    folder.call(["--threads", "1", "-e", &format!("{edited} | save b.pgn")]).ok();
    folder.call(["--threads", "2", "-e", &format!("{edited} | save c.pgn")]).ok();
    folder.run(&format!("let all = {edited}; $all | save d.pgn")).ok();
    assert_eq!(folder.read("b.pgn").matches("Here}").count(), 3);
    assert_eq!(
        [folder.read("c.pgn"), folder.read("d.pgn")],
        [(); 2].map(|()| folder.read("b.pgn"))
    );
}

#[test]
fn a_field_of_the_notes_is_the_same_alone_in_a_row_and_in_a_tree() {
    let moves = "{[%evp 0,2,1,2,3]} 1. e4!? {A [%clk 0:02:58]} ; [%cal Gg1f3]\n e5 $14 {[%eval #2] [%csl Rd5]} *";
    let folder = Folder::new().with("a.pgn", game(&["TimeControl=180"], moves));
    for field in ["text", "glyphs", "clock", "spent", "eval", "mate", "arrows", "marks"] {
        let printed = folder.run(&format!(
            "print (games a.pgn | positions | map notes.{field})
             print (games a.pgn | positions | map notes | map $it.{field})
             load a.pgn; print (positions | map notes.{field})"
        ));
        let printed = printed.ok();
        let lines = Vec::from_iter(printed.lines());
        assert_eq!(lines, [lines[0]; 3], "{field}");
        assert!(!["[none, none, none]", "[[], [], []]"].contains(&lines[0]), "{field}");
    }
}

#[test]
fn a_faulty_game_has_notes_up_to_its_fault() {
    let folder = Folder::new().with("a.pgn", game(&["White=Ash"], "1. e4 {[%clk 0:00:09]} Ke6 *"));
    assert_eq!(folder.run("games a.pgn | where ever notes.clock < 15 | count").ok(), "1");
}

#[test]
fn copies_of_a_game_are_merged_with_all_that_any_of_them_has() {
    let games = [
        game(&["White=Ash", "Event=Cup", "WhiteElo=0"], "1.e4 e5 *"),
        game(&["White=Elm"], "1.c4   {Mine} *"),
        game(&["White=Ash", "Event=The cup", "WhiteElo=1500"], "1. e4 {Early} e5?! (1... c5) *"),
        game(&["White=Elm"], "1. c4 *"),
        game(&["White=Ash"], "1. e4 {Early} e5 {Late} *"),
    ];
    let folder = Folder::new().with("a.pgn", games.concat());
    let merged = |stages: &str| folder.run(&format!("games a.pgn | {stages} | to pgn")).ok();
    for _ in ["without an index", "with one"] {
        let both = merged("merge copies");
        let (ash, elm) = both.split_once("[White \"Elm\"]").unwrap();
        assert!(ash.contains("[Event \"Cup\"]") && ash.contains("[WhiteElo \"1500\"]"), "{ash}");
        assert!(ash.contains("1. e4 {Early} 1... e5 $6 {Late} (1... c5) *"), "{ash}");
        assert_eq!(elm.trim(), "1.c4   {Mine} *");
        assert!(merged("edit { } | merge copies | first 1").contains(ash.trim()));
        folder.call(["index", "a.pgn"]).ok();
    }
    folder.run("1..3 | merge copies").fails_with(&["expected games"]);
}

#[test]
fn merging_copies_keeps_the_game_and_the_place_in_it() {
    let merged = |copies: &[&str], stages: &str| {
        let games = copies.iter().map(|moves| game(&["White=Ash"], moves));
        let folder = Folder::new().with("a.pgn", String::from_iter(games));
        let out = folder.run(&format!("games a.pgn | {stages}")).ok();
        Vec::from_iter(out.lines().filter(|it| !it.is_empty() && !it.starts_with('['))).join(" / ")
    };
    let mate = "1. f3 e5 2. g4 (2. g4 Qh4#) 1-0";
    for (copies, wanted) in [
        (&["1. e4 {Good.} *", "1. e4 {Good. Fast.} *"][..], "1. e4 {Good. Fast.} *"),
        (&["1. e4 {Good. Fast.} *", "1. e4 {Good.} *"], "1. e4 {Good. Fast.} *"),
        (&["1. f3 e5 2. g4 1-0", mate][..], mate),
        (&[mate, "1.f3 e5 2.g4 (2.g4 Qh4#) 1-0"], mate),
        (
            &["1. e4 *", "1. e4 (1. e4 {A} e5) (1. e4 c5) *"],
            "1. e4 (1. e4 {A} 1... e5 (1... c5)) *",
        ),
        (&["1. e4 (1. d4 d5) *", "1. e4 (1. d4 f5) (1. d4 d5) *"], "1. e4 (1. d4 d5 (1... f5)) *"),
        (
            &["1. e4 (1. Ke2) *", "1. e4 {A} *", "1. e4 (1. Ke2) *", "1. e4 $1 *"],
            "1. e4 $1 {A} * / 1. e4 (1. Ke2) *",
        ),
    ] {
        assert_eq!(merged(copies, "merge copies | to pgn"), wanted);
    }
    let evals = ["{[%evp 0,1,10,20]} 1. e4 *", "1. e4 {[%eval 5.0]} *"];
    assert_eq!(merged(&evals, "merge copies | map notes.eval"), "0.2");
    assert_eq!(
        merged(&["1. e4 e5 *", "1. e4 {A} e5 *"], "find ply == 1 | merge copies | map ply"),
        "1"
    );
}

#[test]
fn a_copy_that_has_lost_its_time_of_day_is_still_merged() {
    let copies = [
        game(&["White=Ash"], "1. e4 {Bold} *"),
        game(&["White=Ash", "UTCDate=2024.05.01", "UTCTime=10:00:00"], "1. e4 *"),
        game(&["White=Elm"], "1. e4 {Between} *"),
        game(&["White=Ash", "UTCDate=2024.05.01", "UTCTime=11:00:00"], "1. e4 *"),
        game(&["White=Ash", "UTCDate=2024.05.01"], "1. e4 *"),
    ];
    let folder = Folder::new().with("a.pgn", copies.concat());
    let merged = folder.run("print games a.pgn | merge copies | map [tag UTCTime, notes.text]");
    assert_eq!(merged.ok(), "[[10:00:00, Bold], [none, Between], [11:00:00, none]]");
}
