//! `review`, and the graph of its evaluations.

use super::builtin::builtin;
use super::mock::{all_have_ended, ask, await_that, mock};
use crate::harness::{Folder, run};
use crate::terminal::{CTRL_C, Terminal};

const SCHOLAR: &str = "e4 e5 Qh5 Nc6 Bc4 Nf6 Qxf7#";
const CELLS: &str = "map [$it.side, $it.accuracy, $it.loss, $it.inaccuracies, $it.mistakes, $it.blunders] | join \" \"";

/// The PGN that a script leaves, on one line.
fn movetext(script: &str) -> String {
    let pgn = builtin(&format!("set depth 3; {script}; pgn"));
    Vec::from_iter(pgn.split_once("\n\n").unwrap().1.split_whitespace()).join(" ")
}

#[test]
fn noted_evaluations_give_the_figures_of_lichesss_formulas() {
    let evals = ["0.20", "0.30", "-0.40", "-0.35", "-3.00", "0.50", "0.60", "9.00"];
    let moves = "e4 e5 Nf3 Nc6 Bc4 Bc5 c3 Nf6".split(' ').zip(evals);
    let game: String = moves.map(|(m, eval)| format!("{m} {{[%eval {eval}]}} ")).collect();
    let folder = mock("exit");
    assert_eq!(
        ask(&folder, &format!("{game}; review noted | {CELLS}")).ok(),
        "[white, 58.36, 84, 1, 0, 1] [black, 27.91, 301, 0, 0, 2]"
    );
    assert!(!folder.path("started").exists());
    run("e4 e5; review noted").fails_with(&["no evaluations"]);
}

#[test]
fn a_collection_is_reviewed_to_its_end_past_a_game_with_no_moves() {
    let folder =
        Folder::new().with("a.pgn", "[White \"Absent\"]\n\n0-1\n\n1. f3 e5 2. g4 Qh4# 0-1\n");
    let script = "set depth 2; games a.pgn | edit { review } | save b.pgn
                  for g in games b.pgn { load $g; print (review noted)[1].accuracy == none }";
    assert_eq!(folder.call(["--engine", "builtin", "-e", script]).ok(), "true\nfalse");
    assert!(folder.read("b.pgn").contains("2. g4 $4"));
}

#[test]
fn an_error_gets_a_sign_a_sentence_and_a_better_line_and_a_mate_is_no_number() {
    let text = movetext(&format!("{SCHOLAR}; let rows = review"));
    assert!(text.contains("Nf6 $4 {"), "{text}");
    assert!(text.contains("[%eval #1] Blunder: White can now mate in 1, with Qxf7#."), "{text}");
    assert!(text.contains(" was better.") && text.contains("3... "), "{text}");
    assert!(text.ends_with(") 4. Qxf7# 1-0"), "{text}");
    let script = format!("set depth 2; {SCHOLAR}; back; let rows = review; print ply, tag Review");
    assert_eq!(builtin(&script), concat!("6 chs ", env!("CARGO_PKG_VERSION"), ", depth 2"));
}

#[test]
fn a_review_replaces_the_last_and_keeps_the_authors_notes() {
    let game = "1. e4 {Best by test. [%clk 0:01:00]} e5 2. Qh5 (2. Nf3 {Calm.}) Nc6 3. Bc4 \
                Nf6!? {Mistake: or is it?} 4. d3 {Why? [%cal Gh5f7]} Nxh5";
    let once = movetext(&format!("{game}; let a = review"));
    for kept in ["Best by test. [%clk 0:01:00]", "Calm.", "Mistake: or is it?", "[%cal Gh5f7]"] {
        assert!(once.contains(kept), "{once}");
    }
    assert!(once.contains("Nf6 $5 {"), "{once}");
    for earlier in ["let a = review", "set depth 1; let a = review; set depth 3"] {
        let script = format!("{game}; {earlier}; save a.pgn; load a.pgn; let b = review");
        assert_eq!(movetext(&script), once);
    }
    assert_eq!(movetext(&format!("{game}; let a = review; undo")), movetext(game));
    let script = format!("set depth 3; {game}; let a = review; print $a == (review noted)");
    assert_eq!(builtin(&script), "true");
}

#[test]
fn what_the_author_adds_to_a_review_outlasts_the_next() {
    let folder = Folder::new().with(
        "a.pgn",
        "1. e4 {[%eval 0.2]} e5 $4 $18 {[%eval 0.2] Mine. Blunder: White can now mate in 9. c5 was better. \
         [%review 1 $4 c5 Nf3 d6] Also mine.} (1... c5 2. Nf3 {Kept.} d6) *",
    );
    let pgn = folder.run("load a.pgn; let rows = review noted; pgn").ok().replace('\n', " ");
    assert!(pgn.contains("Mine. Also mine.") && pgn.contains("Kept."), "{pgn}");
    assert!(["$4", "d6", "Blunder"].iter().all(|gone| !pgn.contains(gone)), "{pgn}");
}

#[test]
fn threads_change_no_review() {
    let game = "e4 e5 Nf3 d6 d4 Bg4 dxe5 Bxf3 Qxf3 dxe5 Bc4 Nf6 Qb3 Qe7 Nc3 c6 Bg5 b5 Nxb5 cxb5 \
                Bxb5+ Nbd7 O-O-O Rd8 Rxd7 Rxd7 Rd1 Qe6";
    let script = format!("{game}; set nodes 600; review; pgn");
    let on = |threads| {
        Folder::new().call(["--engine", "builtin", "--threads", threads, "-e", &script]).ok()
    };
    assert_eq!(on("1"), on("3"));
}

#[test]
fn an_engine_that_fails_in_mid_review_leaves_no_file() {
    for (fault, cause) in [
        ("echo out of memory >&2; exit 1", "out of memory"),
        ("echo 'score cp }{'; echo bestmove e9e9", "not legal"),
        ("echo info score cp many; echo bestmove h2h3", "no score"),
    ] {
        let first = ": > once; echo info score cp 9; echo bestmove h7h6";
        let folder = mock(&format!("if [ -e once ]; then {fault}; else {first}; fi"));
        ask(&folder, "e4 e5 Nf3; review; save out.pgn").fails_with(&["engine", cause]);
        assert!(!folder.path("out.pgn").exists());
        await_that(|| all_have_ended(&folder));
    }
}

#[test]
#[ignore = "takes ten seconds"]
fn an_engine_that_babbles_and_gets_nowhere_is_given_up_on() {
    let folder = mock("while sleep 0.1; do echo lorem ipsum; done");
    ask(&folder, "e4; review").fails_with(&["no `bestmove` came", "lorem ipsum"]);
    assert!(all_have_ended(&folder));
}

#[test]
fn a_graph_has_a_zero_line_and_gaps() {
    let lines = [
        " 2 |    ####",
        "   |    ####",
        "   |########",
        "   |########",
        " 0 |--------------------",
        "   |            ########",
        "   |            ########",
        "   |                ####",
        "   |                ####",
        "   |                ####",
        "-3 |                ####",
        "    0           3",
    ];
    assert_eq!(run("[1, 2, none, -1, -3] | chart line").ok(), lines.join("\n"));
    run("[\"x\"] | chart line").fails_with(&["expected a number"]);
}

#[test]
fn any_graph_can_be_drawn_everywhere() {
    for points in
        ["[]", "[0]", "[none]", "[-1]", "[10 ^ 400, -(10 ^ 400), 1 / 10 ^ 400]", "1..5000"]
    {
        let (folder, graph) = (Folder::new(), format!("{points} | chart line"));
        let shown =
            folder.run(&format!("{graph}; {graph} | save a.svg; {graph} | save a.png")).ok();
        assert!(
            shown.lines().count() <= 14 && shown.lines().all(|line| line.len() <= 80),
            "{shown}"
        );
        assert!(!folder.read("a.svg").contains("NaN"));
    }
}

#[test]
fn the_positions_of_a_game_chart_their_evaluations_on_the_page_too() {
    let script =
        "f3 {[%eval -0.5]} e5 {[%eval -0.6]} g4 {[%eval #-1]} Qh4#; positions | chart line";
    let folder = Folder::new().with("a.chs", script);
    folder.call(["export", "a.chs", "-o", "a.html"]).ok();
    assert!(folder.read("a.html").contains("It runs: -0.5, -0.6, -10, -10"));
}

#[test]
fn a_long_review_or_search_for_puzzles_shows_how_far_it_has_come() {
    // The second search never ends.
    let go =
        "[ -e once ] || { : > once; echo info depth 1 score cp 0 pv e2e4; echo bestmove e2e4; }";
    for job in ["review", "[game] | puzzles", "[game] | edit { review }"] {
        let (folder, script) = (mock(go), format!("set movetime 100000; Nf3 Nf6; {job}"));
        let call = ["--engine", "./engine", "--threads", "1", "-e", &script];
        let mut terminal = Terminal::open(folder.command(call));
        let shown = terminal.wait_for("1 of 3 positions").text();
        // There must be room for the echo, however soon it comes.
        assert!(
            shown.lines().all(|line| line.trim_end().chars().count() + "^C".len() < 100),
            "{shown}"
        );
        terminal.press(CTRL_C);
        assert_eq!(terminal.finish(), Some(130));
        assert!(!terminal.text().contains(" of 3"), "{}", terminal.text());
    }
}

#[test]
fn a_remark_is_replaced_wherever_another_program_has_put_its_command() {
    let (eval, mark) = ("[%eval 9]", "[%review 1 $4 d5]");
    for said in [
        "Blunder: White can now mate in 2, with Qh5+. d5 was better.",
        "Mistake: Black misses a mate in 3.",
        "Inaccuracy: Black's chances fall from 9% to 4% after O-O. e1=Q+ was better.",
    ] {
        for parts in [[said, eval, mark], [mark, eval, said], [eval, said, mark]] {
            let comment = parts.join(" ");
            let game = format!("e4 {{[%eval 0]}} e5?? {{Blunder: mine. {comment}}} (d5)");
            let told = Folder::new().run(&format!("{game}; let r = review noted; notes.text")).ok();
            let new = "Blunder: Black's chances fall from 50% to 4%. d5 was better.";
            assert_eq!(told, format!("Blunder: mine. {new}"), "{comment}");
        }
    }
}

#[test]
fn a_review_from_within_a_variation_says_which_line_it_is_of() {
    let noted = |moves| {
        let script = format!("set depth 1; {moves}; review");
        Folder::new().call(["--engine", "builtin", "-e", &script]).err.contains("`promote`")
    };
    assert!(noted("e4; back; d4") && !noted("e4; back"));
}
