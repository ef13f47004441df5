//! Deleting, promoting, cutting, stripping and merging, and taking each back.

use super::{assert_leaves, assert_prints, game, movetext_of};
use crate::harness::{Folder, run};

const NOTED: &str = "tag Annotator Ash; e4! {Best. [%clk 0:03:00] [%eval 0.3] [%cal Gg1f3] [%own 1]} \
                     ({Or} d4 $14 {[%emt 0:00:02] Solid.}) e5 Nf3";

#[test]
fn lines_are_deleted_promoted_and_cut() {
    assert_leaves(&[
        ("e4 e5 (c5 Nf3) Nf3; back; delete", "1. e4 c5 2. Nf3 *"),
        ("e4 e5 (c5 Nf3) (e6); back; c5; delete", "1. e4 e5 (1... e6) *"),
        (
            "e4 (c4) (d4 d5 (Nf6 c4)); back; d4 Nf6; promote",
            "1. d4 (1. e4) (1. c4) 1... Nf6 (1... d5) 2. c4 *",
        ),
        ("e4 e5 Nf3 (f4) Nc6; goto 1 black; cut after", "1. e4 e5 *"),
        ("e4 e5 (c5 Nf3 d6); back; c5; cut after", "1. e4 e5 (1... c5) *"),
        ("e4! {Here.} e5 (c5); goto 1; cut before", "{Here.} 1... e5 (1... c5) *"),
    ]);
    assert_prints(&[
        ("e4 e5; back; c5 Nf3; back; promote; print history, nextmove", "[e4, c5] Nf3"),
        ("e4 e5; back; cut before; print ply, pgn contains \"4P3/8/PPPP1PPP\"", "0 true"),
        ("e4 (d4) (c4); back; print variations; d4; print variations", "[e4, d4, c4]\n[]"),
    ]);
    run("delete").fails_with(&["no move led here"]);
}

#[test]
fn strip_removes_only_what_it_is_asked_to() {
    let whole = movetext_of(&run(&format!("{NOTED}; pgn")).ok());
    for (kind, parts) in [
        ("comments", &["Best. ", " [%own 1]", "{Or} ", " Solid."][..]),
        ("clocks", &[" [%clk 0:03:00]", "[%emt 0:00:02] "]),
        ("evals", &[" [%eval 0.3]"]),
        ("arrows", &[" [%cal Gg1f3]"]),
        ("glyphs", &[" $1 ", " $14 "]),
        ("variations", &[" ({Or} 1. d4 $14 {[%emt 0:00:02] Solid.})"]),
        ("tags", &[]),
    ] {
        let rest = parts.iter().fold(whole.clone(), |rest, part| {
            assert!(rest.contains(part), "{part} in {rest}");
            rest.replace(part, if kind == "glyphs" { " " } else { "" })
        });
        let pgn = run(&format!("{NOTED}; strip {kind}; pgn")).ok();
        assert_eq!(movetext_of(&pgn), rest, "{kind}");
        assert_eq!(pgn.contains("[Annotator"), kind != "tags", "{kind}");
    }
    assert_prints(&[("e4 e5 (c5 Nf3); back; c5 Nf3; strip variations; history", "1. e4")]);
    run("e4; strip everything").fails_with(&["`comments`"]);
}

#[test]
fn each_change_is_one_undo() {
    for change in [
        "comment more",
        "comment none",
        "glyph \"?\"",
        "glyph none",
        "arrow a2 a4",
        "mark d4",
        "tag Event Cup",
        "delete",
        "cut before",
        "cut after",
        "strip comments tags variations",
        "{typed}",
        "(c4)",
        "1-0",
        "put q a5",
        "reset",
    ] {
        let script = format!(
            "{NOTED}; goto 1; let old = pgn; {change}; let new = pgn
             undo; print $new != $old, pgn == $old, ply; redo; print pgn == $new"
        );
        assert_eq!(run(&script).ok(), "true true 1\ntrue", "{change}");
    }
    assert_leaves(&[
        ("e4 e5; back; c5; promote; undo", "1. e4 e5 (1... c5) *"),
        ("e4 e5 Nf3 Nc6; goto 1; comment note; goto end; undo", "1. e4 e5 2. Nf3 Nc6 *"),
        ("e4; {a} e5 {b}; undo", "1. e4 {a} *"),
        ("e4; play \"e5??\"; undo; redo", "1. e4 e5 $4 *"),
    ]);
}

#[cfg(unix)]
#[test]
fn the_prompt_says_what_undo_took_back() {
    let folder = Folder::new();
    let mut terminal = crate::terminal::Terminal::open(folder.command([""; 0]));
    terminal.wait_after("> ");
    terminal.enter("e4 e5; comment Open");
    assert!(terminal.enter("undo").contains("took back the comment"));
    assert!(terminal.enter("undo").contains("took back 1... e5"));
    assert!(terminal.enter("redo 2").contains("redid 2 changes, from 1... e5"));
    assert!(!terminal.enter("aside { Nf3; undo }").contains("took back"));
    assert_eq!(run("e4; undo").err, "");
}

#[test]
fn a_game_has_a_limit_to_its_length() {
    run("while true { Nf3 Nf6 Ng1 Ng8 }").fails_with(&["more than 500000 half-moves"]);
}

#[test]
fn an_outline_gives_each_branch_a_line() {
    assert_prints(&[
        (
            "e4 e5 (c5 {Sharp. [%clk 0:01:00]} Nf3 ({Or} c3!? d5) d6) Nf3 Nc6; goto start; outline",
            "1. e4\n  1... e5 2. Nf3 Nc6\n  1... c5 {Sharp.}\n    2. Nf3 d6\n    {Or} 2. c3!? d5",
        ),
        ("e4 (d4 d5) e5; goto start; outline", "1. e4 e5\n1. d4 d5"),
    ]);
}

#[test]
fn merging_keeps_every_line_and_note_once() {
    let games = [
        game(&["Event=Club", "White=Ash"], "1. e4 {Best by test.} e5 2. Nf3! {[%cal Gf3e5]} *"),
        game(&["Event=Club", "White=Elm"], "1. e4 {Best} c5 (1... e5 2. Nf3 $14 {[%cal Rb8c6]}) *"),
        game(&["Event=Club"], "1. e4 {Best by test.} (1. e4 e6) *"),
    ];
    let folder = Folder::new().with("a.pgn", games.concat());
    let merged = folder.run("games a.pgn | merge | save b.pgn; load b.pgn; pgn").ok();
    assert!(merged.contains("[Event \"Club\"]") && merged.contains("[White \"?\"]"), "{merged}");
    assert!(merged.contains("{Best by test.\n\nBest}"), "{merged}");
    assert_eq!(
        movetext_of(&merged),
        "1. e4 {Best by test. Best} 1... e5 (1... c5) (1... e6) 2. Nf3 $1 $14 {[%cal Gf3e5,Rb8c6]} *"
    );
    assert_eq!(folder.run("load (games b.pgn a.pgn b.pgn | merge); pgn").ok(), merged);
}

#[test]
fn games_from_different_starts_are_not_merged() {
    let other = game(&["White=Ash", "FEN=4k3/8/8/8/8/8/4P3/4K3 w - - 0 1"], "1. e4 *");
    let folder = Folder::new().with("a.pgn", game(&["Event=?"], "1. e4 *") + &other);
    folder.run("games a.pgn | merge | save b.pgn").fails_with(&["game 2 (Ash", "another position"]);
    assert!(!folder.path("b.pgn").exists());
}

#[test]
fn a_tree_counts_the_lines_from_the_sessions_position() {
    let lines = [
        "1. e4 c5 2. Nf3 Nc6 0-1",
        "1. e4 c5 2. Nf3 d6 3. d4 1-0",
        "1. Nf3 c5 2. e4 d6 3. d4 1/2-1/2",
        "1. e4 c5 2. Nf3 d6 3. c3 *",
        "1. d4 1-0",
    ];
    let folder = Folder::new().with("a.pgn", lines.map(|line| game(&["Event=?"], line)).concat());
    let outline = |stage| folder.run(&format!("e4 c5 Nf3; load (games a.pgn | {stage}); outline"));
    assert_eq!(
        outline("tree").ok(),
        "{4 games, White scores 50%} 2... d6 {3 games, White scores 75%} 3. d4 {2 games, White scores 75%}"
    );
    assert_eq!(
        outline("tree depth 1 min 1").ok(),
        "{4 games, White scores 50%}\n  2... d6 {3 games, White scores 75%}\n  2... Nc6 {1 game, White scores 0%}"
    );
    assert!(outline("tree min 1").ok().contains("3. c3 {1 game}"));
    outline("tree min 1 min 2").fails_with(&["given twice"]);
}

#[test]
fn two_verdicts_on_a_move_are_not_shown_as_a_third() {
    let folder = Folder::new().with("a.pgn", "1. e4! *\n\n1. e4? *");
    assert_eq!(folder.run("load (games a.pgn | merge); goto start; outline").ok(), "1. e4! ?");
}
