//! Reading and changing what comments hold, as each program writes it.

use super::{assert_leaves, assert_prints, game};
use crate::harness::{Folder, run};

#[test]
fn clocks_and_evals_are_read_as_their_writers_mean_them() {
    for (moves, facts) in [
        ("e4 {[%eval 0.17] [%clk 0:03:00]}", "none 180 none 0.17 none"),
        ("e4 e5 {Oh. [%eval #-3]}", "Oh. none none none -3"),
        ("e4 {[%eval 0.17,20]}", "none none none 0.17 none"),
        ("e4 {[%eval -106,29] [%wdl 1,444,555] [%emt 0:00:12]}", "none none 12 -1.06 none"),
        ("e4 {[%clk 0:02:32.3][%timestamp 148][%c_effect d5;x]}", "none 152.3 14.8 none none"),
        ("e4 e5 {+0.31/14 1.2s}", "none none 1.2 -0.31 none"),
        ("e4 {-M4/20 0.050s, Black mates}", "Black mates none 0.05 none -2"),
        ("e4 {+1.00/15 1.321s, tl=58.5s}", "none 58.5 1.321 1 none"),
        ("e4 {0s}", "none none 0 none none"),
        ("e4 {1970s, a golden age}", "1970s, a golden age none none none none"),
        ("e4 {30s left}", "30s left none none none none"),
        ("e4 {1/2 is fair}", "1/2 is fair none none none none"),
        ("e4 {[%clk soon] [%eval inf]}", "none none none none none"),
        ("{[%evp 0,3,15,32,-29997,32767]} e4", "none none none 0.32 none"),
        ("{[%evp 0,3,15,32,-29997,32767]} e4 e5", "none none none none -2"),
        ("{[%evp 0,3,15,32,-29997,32767]} e4 e5 Nf3", "none none none none none"),
    ] {
        let asked = "print notes.text, notes.clock, notes.spent, notes.eval, notes.mate";
        assert_eq!(run(&format!("{moves}; {asked}")).ok(), facts, "{moves}");
    }
}

#[test]
fn the_time_spent_follows_from_the_clocks_and_the_time_control() {
    for (tags, clocks, spent) in [
        (&["TimeControl=180+2"][..], ["3:01.5", "2:50", "2:53.5", "2:52"], "0.5 12 10 0"),
        (&["TimeControl=180+2"], ["3:00", "3:00", "2:55", "3:01"], "0 0 7 1"),
        (&["TimeControl=2/100:50"], ["1:30", "1:40", "2:00", "9:00"], "10 0 20 none"),
        (
            &["TimeControl=180+2", "Site=https://lichess.org/x"],
            ["1:30", "3:00", "1:25", "2:55"],
            "0 0 5 7",
        ),
        (&["Event=No control"], ["3:00", "3:00", "2:55", "2:55"], "none none none none"),
    ] {
        let noted = |(played, clock)| format!("{played} {{[%clk 0:0{clock}]}} ");
        let moves =
            String::from_iter(["e4", "e5", "Nf3", "Nc6"].into_iter().zip(clocks).map(noted));
        let folder = Folder::new().with("a.pgn", game(tags, &(moves + "*")));
        let asked = "positions | skip 1 | map notes.spent | join \" \"";
        let both =
            folder.run(&format!("print (games a.pgn | {asked}); load a.pgn; print ({asked})"));
        assert_eq!(both.ok(), format!("{spent}\n{spent}"), "{tags:?}");
    }
}

#[test]
fn notes_give_text_glyphs_and_shapes() {
    assert_prints(&[
        ("e4 {One\nline.\n\n[%clk 0:01:00] Two.}; print notes.text", "One line.\n\nTwo."),
        ("e4!? $14 $250; print notes.glyphs", "[!?, ⩲, $250]"),
        (
            "e4 {[%csl Rd5][%cal Gg1f3]}; print notes.arrows, notes.marks",
            "[{from: g1, to: f3, colour: green}] [{square: d5, colour: red}]",
        ),
        ("tag White Ash; tag ECO B00; print tags", "{White: Ash, ECO: B00}"),
    ]);
}

#[test]
fn a_streamed_game_has_tags_even_if_it_cannot_be_played() {
    let folder = Folder::new().with("a.pgn", game(&["White=Ash", "Variant=Atomic"], "1. Kxe8 *"));
    assert_eq!(folder.run("print (games a.pgn | map tags.Variant | first)").ok(), "Atomic");
}

#[test]
fn notes_are_changed_in_place() {
    assert_leaves(&[
        ("e4 {a [%clk 0:01:00] b}; comment none", "1. e4 {[%clk 0:01:00]} *"),
        ("e4 {a}; comment none", "1. e4 *"),
        ("e4 {Not best}; comment best; comment best", "1. e4 {Not best best best} *"),
        ("e4; comment \"[%eval 0.1] a\"; comment \"[%eval 0.2]\"", "1. e4 {[%eval 0.2] a} *"),
        ("e4; arrow g1 f3 red; arrow b1 c3; arrow g1 f3 blue", "1. e4 {[%cal Gb1c3,Bg1f3]} *"),
        ("e4 {[%cal Oa1a8,Rg1f3]}; arrow g1 f3 blue", "1. e4 {[%cal Oa1a8,Bg1f3]} *"),
        ("e4; arrow g1 f3; comment a; arrow f1 c4 red", "1. e4 {[%cal Gg1f3,Rf1c4] a} *"),
        ("e4 {[%cal Oa1a8]}; comment \"[%cal Gg1f3]\"", "1. e4 {[%cal Oa1a8,Gg1f3]} *"),
        ("e4! $14 $146; glyph \"??\"; glyph \"-+\"", "1. e4 $4 $146 $19 *"),
        (
            "{[%evp 0,2,15,30,25]} e4 e5 (c5); back; c5; promote",
            "{[%eval 0.15]} 1. e4 {[%eval 0.30]} 1... c5 (1... e5 {[%eval 0.25]}) *",
        ),
        ("e4! $14; glyph none", "1. e4 *"),
        ("e4; play \"e5??\"", "1. e4 e5 $4 *"),
    ]);
    run("e4; glyph fine").fails_with(&["expected a glyph"]);
    run("glyph \"!\"").fails_with(&["no move led here"]);
    run("e4; while true { comment more }").fails_with(&["more than 1000 comments"]);
}

#[test]
fn an_engine_matchs_report_is_read_back_after_any_change() {
    let report = "e4 {+0.31/14 1.2s, tl=61s}";
    let merged = |first: &str, second: &str| {
        format!("{first}; let a = game; reset; {second}; load ([$a, game] | merge); goto end")
    };
    for (edits, wanted) in [
        (merged("e4 {book}", report), "book 0.31 1.2 61"),
        (merged(report, "e4 {[%eval 3.0]}"), "none 0.31 1.2 61"),
        (format!("{report}; comment Good; strip evals"), "Good none 1.2 61"),
        (format!("{report}; comment '30s left'"), "30s left 0.31 1.2 61"),
        ("e4 {2s, White loses on time}".into(), "White loses on time none 2 none"),
        ("e4 {2s}; comment Good".into(), "Good none 2 none"),
        ("e4 {Good}; comment '+0.31/14 2s'".into(), "Good 0.31 2 none"),
    ] {
        let fields = "print notes.text, notes.eval, notes.spent, notes.clock";
        let ran =
            Folder::new().run(&format!("{edits}; {fields}; save a.pgn; load a.pgn; {fields}"));
        assert_eq!(ran.ok(), format!("{wanted}\n{wanted}"), "{edits}");
    }
}

#[test]
fn either_mirrors_evaluations_and_arrows() {
    let moves = "{[%evp 0,2,0,0,-300]} 1. e4 {[%eval 3] [%cal Ra1a2]} e5 2. d4 {+4.00/9 1s} 1-0";
    let folder = Folder::new().with("a.pgn", game(&["White=Ash"], moves));
    for (test, wanted) in [
        ("notes.eval == 3 and winner == black and ply == 1", "0"),
        ("notes.eval == -3 and winner == black and ply == 1", "1"),
        ("notes.eval == 3 and winner == black and ply == 2", "1"),
        ("notes.eval == -4", "1"),
        ("notes.arrows and notes.arrows[0].to == a7", "1"),
    ] {
        for games in ["games a.pgn", "load a.pgn; [game]"] {
            let script = format!("{games} | where ever either ({test}) | count");
            assert_eq!(folder.run(&script).ok(), wanted, "{script}");
        }
    }
}
