//! Pipelines over games.

use std::fs;

use crate::harness::{Folder, project, shared};

fn club() -> String {
    fs::read_to_string(project("scripts/data/club.pgn")).unwrap()
}

fn with_club() -> Folder {
    Folder::new().with("club.pgn", club())
}

fn game(white: &str, elo: &str, moves: &str) -> String {
    format!("[White \"{white}\"]\n[WhiteElo \"{elo}\"]\n\n{moves} *\n\n")
}

#[test]
fn every_stage_takes_games() {
    let folder = with_club();
    for (stages, wanted) in [
        ("count", "25"),
        ("where tag White like \"RIV\" and winner == white | count", "1"),
        ("map ply | first 3", "[33, 37, 48]"),
        ("skip 23 | map ply", "[52, 119]"),
        ("last 2 | reverse | map ply", "[119, 52]"),
        ("sort ply | first", "rival - Player 3 0-1"),
        ("map tag WhiteElo | max > 1800", "true"),
        ("unique | count", "24"),
        ("unique tag White | map $it.White | join \"+\"", "me+rival+Player 3+Player 4"),
        ("first | positions | count", "34"),
        ("positions | where ply == 1 | unique | map lastmove", "[Nf3, e4, d4]"),
        ("tally year | first", "{value: 2023, count: 13, white: 46.2, draw: 7.7, black: 46.2}"),
        ("first 2 | map (positions | where ply == 1 | map lastmove)", "[[Nf3], [e4]]"),
        ("pick | count", "1"),
    ] {
        assert_eq!(
            folder.run(&format!("print games club.pgn | {stages}")).ok(),
            wanted,
            "{stages}"
        );
    }
}

#[test]
fn the_sessions_game_takes_part() {
    let folder = with_club();
    for (script, wanted) in [
        (
            "e4 c5; print games club.pgn | explore | map [$it.value, $it.count]",
            "[[Nf3, 6], [c3, 2]]",
        ),
        ("e4 d5 exd5; print positions | map score", "[0, 0, 0, 1]"),
        ("e4 e5 (c5 Nf3); print positions | count, positions all | count", "3 5"),
        (
            "load (games club.pgn | positions | skip 2 | first); print history, nextmove",
            "[Nf3, c5] e4",
        ),
        ("for g in games club.pgn | first 2 { load $g; print ply }", "33\n37"),
        ("def long() { return ply > 100 }; print games club.pgn | where long | count, ply", "3 0"),
    ] {
        assert_eq!(folder.run(script).ok(), wanted, "{script}");
    }
}

#[test]
fn games_are_written_with_their_text_unchanged() {
    let text = "[White \"A\"]\n\n1.e4   {odd  spacing}\ne5 (1...c5) *";
    let folder = Folder::new().with("a.pgn", format!("{text}\n\n{}", game("B", "1", "1. d4")));
    assert_eq!(folder.run("games a.pgn | first 1 | to pgn").ok().trim_end(), text);
    assert_eq!(folder.run("games a.pgn | save b.pgn; games b.pgn | map ply").ok(), "2\n1");
    assert_eq!(folder.run("games a.pgn | positions | save b.fen; games b.fen | count").ok(), "5");
}

#[test]
fn games_come_from_patterns_lists_and_standard_input() {
    let folder =
        Folder::new().with("b.pgn", game("B", "1", "1. e4")).with("a.pgn", game("A", "1", "1. e4"));
    let script = r#"print games *.pgn "-" ["b.pgn"] | map tag White"#;
    assert_eq!(folder.pipe(["-e", script], game("C", "1", "1. e4")).ok(), "[A, B, C, B]");
    assert_eq!(folder.pipe(["-e", "games - | count"], club()).ok(), "25");
    folder.run("games *.zst | count").fails_with(&["no file matches"]);
}

#[test]
fn faulty_games_are_left_out_and_the_first_twenty_reported() {
    let pair = game("good", "1", "1. e4") + &game("bad", "1", "1. e5");
    let folder = Folder::new().with("a.pgn", pair.repeat(25));
    for script in [
        "games a.pgn | map ply | sum",
        "let all = games a.pgn; $all | map ply | sum",
        "let n = 0; for g in games a.pgn { load $g; $n = $n + ply }; $n",
    ] {
        let ran = folder.run(script);
        assert_eq!(ran.err.matches(": error: ").count(), 20, "{script}: {}", ran.err);
        assert!(ran.err.starts_with("a.pgn:9:4: error: game 2"), "{script}: {}", ran.err);
        assert!(ran.err.lines().last().unwrap().contains("25 faulty games left out"), "{script}");
        assert_eq!(ran.ok(), "25");
    }
    // The moves are not read for a question about tags.
    let ran = folder.run("games a.pgn | where tag White == \"bad\" | count");
    assert_eq!((&*ran.out, &*ran.err), ("25\n", ""));
}

#[test]
fn a_rating_that_is_no_number_is_missing() {
    for rating in ["strong", "high"] {
        let games = ["2000", rating, "?", "1000"].map(|elo| game("A", elo, "1. e4")).concat();
        let folder = Folder::new().with("a.pgn", games);
        for (stages, wanted) in [
            ("where tag WhiteElo > 1500 | count", "1"),
            ("map tag WhiteElo | mean", "1500"),
            ("map tag WhiteElo | max", "2000"),
            ("sort tag WhiteElo | map tag WhiteElo", "[none, none, 1000, 2000]"),
        ] {
            let ran = folder.run(&format!("print games a.pgn | {stages}"));
            assert_eq!(ran.err, "");
            assert_eq!(ran.ok(), wanted);
        }
    }
}

#[test]
fn first_stops_the_reading() {
    let folder = Folder::new().with("a.pgn", club() + "\n" + &game("bad", "1", "1. e5"));
    for threads in ["1", "7"] {
        let ran =
            folder.call(["--threads", threads, "-e", "games a.pgn | map ply | first 25 | last"]);
        assert_eq!((&*ran.out, &*ran.err), ("119\n", ""));
    }
}

#[test]
fn threads_change_nothing() {
    let folder =
        Folder::new().with("a.pgn", (club() + "\n" + &game("bad", "x", "1. e5")).repeat(8));
    let script = "seed 3
        games a.pgn | map ply, tag WhiteElo + 0, (moves | pick) | to csv
        games a.pgn | where ever check | tally lastmove.man
        games a.pgn | positions | where check | unique | last 3
        games a.pgn | sort -ply | first 9
        e4; games a.pgn | explore
        games a.pgn | map 1 / (ply - 119)";
    let [one, two, seven] = ["1", "2", "7"].map(|n| folder.call(["--threads", n, "-e", script]));
    assert!(one.out.lines().count() > 230 && one.err.contains("divide by zero"), "{}", one.err);
    assert_eq!(one, two);
    assert_eq!(one, seven);
}

#[test]
fn ever_agrees_with_a_look_at_every_position() {
    let odd = [
        "1. e4 -- 2. e5 f5 3. exf6 -- 4. fxg7 -- 5. gxh8=N",
        "1. Nf3 Nf6 2. Ng1 Ng8 3. e4 e5 4. Nf3 Nc6 5. Bc4 Bc5 6. O-O",
        "[FEN \"4k3/P7/8/8/8/8/8/4K3 w - - 0 1\"]\n\n1. a8=Q+ Kd7",
    ];
    let games = odd.map(|moves| format!("\n[White \"odd\"]\n{moves} *\n")).concat();
    let folder = Folder::new().with("a.pgn", club() + &games);
    let open = "rnbqkbnr/pppp1ppp/8/4p3/4P3/8/PPPP1PPP/RNBQKBNR";
    for test in [
        "check and turn == white",
        "count Q == 2 or count N == 3",
        "count p == 7 and ply == 5",
        "material == \"KPvK\" or material == \"KQvK\"",
        "score < -9",
        "score white == 10 and winner == black",
        "at e6 == P",
        "count ([P, p][ply % 2]) == 3",
        &format!("matches {open}"),
        &format!("matches {open} w and ply > 2"),
        &format!("matches {open} b or checkmate"),
        "matches r1bqk1nr/pppp1ppp/2n5/2b1p3/2B1P3/5N2/PPPP1PPP/RNBQ1RK1 b",
        "matches Q3k3/8/8/8/8/8/8/4K3",
        "matches rnbqkb1r/1p2pppp/p2p1n2/8/3NP3/2N5/PPP2PPP/R1BQKB1R w",
    ] {
        let script = format!(
            "print games a.pgn | map ever ({test})
             print games a.pgn | map (positions | where {test} | count > 0)"
        );
        let ran = folder.run(&script);
        assert_eq!(ran.err, "");
        let (quick, thorough) = ran.out.trim_end().split_once('\n').unwrap();
        assert_eq!(quick, thorough, "{test}");
        assert!(quick.contains("true") && quick.contains("false"), "{test}: {quick}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn the_known_answers_hold() {
    for row in fs::read_to_string(shared("games/answers.tsv")).unwrap().lines().skip(1) {
        let [file, stages, answer] = Vec::from_iter(row.split('\t'))[..] else { panic!("{row}") };
        let script = format!("print games '{}' | {stages}", shared("games").join(file).display());
        assert_eq!(Folder::new().run(&script).ok(), answer, "{row}");
    }
}
