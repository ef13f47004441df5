//! Playing against the computer, at a real terminal.

use super::mock::mock;
use crate::harness::{Folder, run};
use crate::terminal::{CTRL_C, Terminal};

fn prompt(folder: &Folder, engine: &str) -> Terminal {
    let mut terminal = Terminal::open(folder.command(["--engine", engine]));
    terminal.wait_after("white> ").press("set autoshow off; set depth 2\r");
    terminal
}

#[test]
fn it_answers_each_move_and_undo_takes_back_the_pair() {
    let folder = mock("echo bestmove e7e5");
    let mut terminal = prompt(&folder, "./engine");
    terminal.press("play computer 8\r").wait_for("The computer plays Black, at level 8");
    terminal.press("e4\r").wait_for("The computer plays 1... e5").wait_after("2. white> ");
    terminal.press("a1-a5\r").wait_for("error").wait_after("2. white> ");
    terminal.press("print '<', tag Black\r").wait_for("< Computer, level 8");
    terminal.press("back\r").wait_after("1. black> ");
    terminal.press("next\r").wait_after("2. white> ");
    terminal.press("undo; print \"at\", ply, tag Black\r").wait_for("at 0 none");
    terminal.wait_for("took back 1. e4 and 1... e5");
    terminal.press("computer off; d4\r").wait_after("1. black> ");
    terminal.press("print \"rules\", rules\r").wait_for("rules warn");
    assert_eq!(folder.read("heard").matches("go ").count(), 1);
}

#[test]
fn it_opens_as_white_and_announces_the_end() {
    let folder = Folder::new();
    let mut terminal = prompt(&folder, "builtin");
    terminal
        .press("computer white 1\r")
        .wait_for("The computer plays 1. ")
        .wait_after("1. black> ");
    terminal.press("reset; f3 e5 g4; computer black 8\r").wait_for("2... Qh4#");
    terminal.wait_for("Game over: checkmate: Black wins");
    terminal.press("setup 7k/8/6K1/5Q2/8/8/8/8 w; Qf7\r").wait_for("Game over: stalemate");
}

#[test]
fn a_game_can_be_resigned_or_given_a_result() {
    let folder = Folder::new().with("won.pgn", "1. e4 e5 0-1");
    let mut terminal = Terminal::open(folder.command(["--engine", "builtin"]));
    terminal.wait_after("white> ").enter("set autoshow off; set depth 2; computer white 1");
    // It is the user who resigns, even on the computer's turn, and then it plays no more.
    let said = terminal.enter("e6; resign") + &terminal.enter("history");
    assert!(said.contains("Game over: 1-0, White wins") && !said.contains("plays"), "{said}");
    assert!(terminal.enter("resign").contains("already over: 1-0"));
    assert!(terminal.enter("undo").contains("took back the resignation"));
    assert!(terminal.enter("1/2-1/2").contains("Game over: 1/2-1/2, a draw"));
    assert!(terminal.enter("reset").contains("plays"));
    assert!(terminal.enter("resign").contains("Game over: 1-0"));
    assert!(terminal.enter("h6").contains("has no result now"));
    assert!(terminal.enter("print \"<$(result)>\"").contains("<*>"));
    assert!(terminal.enter("undo; print \"<$(result)>\"").contains("<1-0>"));
    assert!(!terminal.enter("load won.pgn").contains("plays"));
    terminal.enter("goto 1 white; cut after");
    assert!(!terminal.enter("undo").contains("has no result now"));
    assert_eq!(run("e4; resign; result; undo; resign white; result").ok(), "1-0\n0-1");
    run("f3 e5 g4 Qh4#; resign black").fails_with(&["already over: 0-1"]);
}

#[test]
fn two_people_hear_of_the_end_too_but_not_of_one_that_they_only_look_at() {
    let folder = Folder::new().with("won.pgn", "1. e4 1-0").with("mate.pgn", "1. f3 e5 2. g4 Qh4#");
    let mut terminal = Terminal::open(folder.command([""; 0]));
    terminal.wait_after("white> ");
    assert!(terminal.enter("e4 0-1").contains("Game over: 0-1, Black wins"));
    terminal.enter("setup 7k/8/6K1/5Q2/8/8/8/8 w");
    assert!(terminal.enter("Qf7").contains("Game over: stalemate"));
    for entry in ["back", "next", "load won.pgn", "load mate.pgn", "clear", "put Ng1", "Nf3"] {
        assert!(!terminal.enter(entry).contains("Game over"), "{entry}");
    }
}

#[test]
fn ctrl_c_stops_the_built_in_engine() {
    let folder = Folder::new();
    let mut terminal = prompt(&folder, "builtin");
    terminal.press("set depth 99; computer white 8\r").wait_for("at level 8");
    terminal.press(CTRL_C).wait_for("interrupted").wait_after("1. white> ");
}

#[test]
fn a_wrong_call_is_refused_and_a_script_is_told() {
    run("computer 9").fails_with(&["from 1 to 8"]);
    run("computer easy").fails_with(&["`computer 1` is the easiest"]);
    run("computer green").fails_with(&["`white` or `black`"]);
    assert!(run("computer").err.contains("only at the prompt"));
}
