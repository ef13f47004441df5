//! PGN and FEN as they are typed, pasted, packed and joined.

use std::io::{Cursor, Write};

use super::Desk;
use crate::harness::Folder;

/// What each game of a file prints, or the first fault.
fn each_game(text: &str, question: &str) -> Result<String, String> {
    let folder = Folder::new().with("file", text);
    let script =
        format!("games '{}' | map {question} | join \" / \"", folder.path("file").display());
    Desk::new().try_run(&script).map_err(|error| error.to_string())
}

#[track_caller]
fn assert_faulty(question: &str, table: &[(&str, &str)]) {
    for (text, cause) in table {
        let fault = each_game(text, question).expect_err(text);
        assert!(fault.contains(cause), "{text}\n{fault}");
    }
}

#[test]
fn scoresheets_and_pasted_games_are_read() {
    let forms = [
        "1 e4 e5\n2 Nf3",
        "1) e4 e5\n2) Nf3",
        "White Black\n1.\te4\te5\n2.\tNf3 Black resigns",
        "1,e4,e5\n2,Nf3",
        "| 1 | e4 | e5 |\n| 2 | Nf3 |",
        "1.\ne4\ne5\n2.\nNf3",
        "1. E4 E5 2. NF3",
        "1.e4!?e5?!2.Nf3 N +-",
        "e2e4 e7e5 g1f3",
        "1. e4 {+0.30/12 0.5s} e5 {-0.2/1, :-) ;} 7. Nf3+ 1:0\n\nA fine game.",
        "1. e4 e5 ; 2. f4 is the gambit\n2. Nf3",
        "1. The e4 openings\n[Event \"x\"]\n1. e4 e5 (1... c5 1-0) 2. Nf3",
    ];
    for form in forms {
        assert_eq!(each_game(form, "history").as_deref(), Ok("[e4, e5, Nf3]"), "{form}");
    }
}

#[test]
fn a_games_last_words_may_be_its_result() {
    let games = ["Black resigns", "white resigned.", "Black wins", "Draw agreed", "resigns"];
    for start in ["[White \"A\"]\n\n", ""] {
        let text = games.map(|words| format!("{start}1. e4 e5 2. Nf3 {words}\n\n")).concat();
        for question in ["result", "(game | edit { tag A b } | map result)[0]"] {
            assert_eq!(each_game(&text, question).as_deref(), Ok("1-0 / 0-1 / 0-1 / 1/2-1/2 / *"));
        }
    }
    assert_eq!(each_game("1. e4 White wins e5 *", "[ply, result]").as_deref(), Ok("[2, *]"));
}

#[test]
fn braces_that_are_no_comments_hide_no_games() {
    let game = r#""pgn": "[White \"A\"]\n1. e4 1-0"}"#;
    let (object, list) = (format!("{{{game}"), format!("[\n {{\n  {game}]"));
    assert_faulty("ply", &[(&object, "is JSON"), (&list, "is JSON"), (r"{\rtf1 1. e4}", "RTF")]);
    for comment in [r#"{"Best by test": Fischer}"#, r#"{"Note": a good game}"#] {
        assert_eq!(each_game(&format!("{comment} 1. e4 *"), "ply").as_deref(), Ok("1"));
    }
}

#[test]
fn a_date_that_may_be_two_days_is_compared_only_where_that_makes_no_difference() {
    let game = "[Date \"05.02.2024\"]\n1. e4 *";
    for (test, answer) in [
        (">= '2024.11'", "false"),
        ("> '2024.01.31'", "true"),
        ("== '2024.03'", "false"),
        ("== '05.02.2024'", "true"),
        ("== 2024", "true"),
    ] {
        assert_eq!(each_game(game, &format!("(tag Date {test})")).as_deref(), Ok(answer));
    }
    let cause = "05.02.2024 may have its day or its month first";
    for test in ["tag Date >= '2024.03'", "tag Date == '2024.02.05'", "tag Date in ['2024.05.02']"]
    {
        assert_faulty(test, &[(game, cause)]);
    }
    let games = ["05.05.2024", "2024.03.01"].map(|date| format!("[Date \"{date}\"]\n1. e4 *\n\n"));
    let folder = Folder::new().with("a", games.concat()).with("b", games[1].repeat(9) + game);
    assert_eq!(folder.run("games a | map tag Date | max").ok(), "05.05.2024");
    for stages in ["sort tag Date", "where tag Date == '2024.02.05' and tag White == 'Ash'"] {
        folder.run(&format!("games b | {stages} | count")).fails_with(&[cause]);
    }
}

#[test]
fn a_whole_number_is_all_the_boards_of_its_round() {
    let game = "[Round \"3.2\"]\n1. e4 *";
    for test in [
        "== 3",
        "<= 3",
        "in 1..3",
        "in (3..99 | map $it)",
        "== '3'",
        "> '3.1'",
        "< 4",
        "not in 4..9",
    ] {
        assert_eq!(
            each_game(game, &format!("(tag Round {test})")).as_deref(),
            Ok("true"),
            "{test}"
        );
    }
}

#[test]
fn an_accent_that_is_stored_apart_makes_no_other_player() {
    let games = ["M\u{fc}ller", "Mu\u{308}ller"]
        .map(|name| format!("[White \"{name}\"]\n[Black \"B\"]\n\n1. e4 1-0\n\n"));
    let folder = Folder::new().with("a.pgn", games.concat());
    let counts = "print (games a.pgn | where side muller | count), \
                  (games a.pgn | players | count), (games a.pgn | unique | count)";
    assert_eq!(folder.run(counts).ok(), "2 2 1");
}

#[test]
fn one_move_to_a_line_is_no_text_board() {
    let game = "b3\nb6\nBb2\nBb7\nNc3\nNc6\nRb1\nRb8\n";
    assert_eq!(each_game(game, "ply").as_deref(), Ok("8"));
    assert_eq!(each_game(&"1. e4 *\n--------\n".repeat(5), "ply").unwrap().len(), 17);
}

#[test]
fn tags_in_any_case_and_layout_are_read() {
    let forms = [
        "[white \"A\"]",
        "  [ White  \"A\" ]",
        "[White A]",
        "[White: \"A\"]",
        "[White=\"A\"]",
        "[White\"A\"]",
        "[White “A”]",
        "[Site \"x\"][White \"A\"]",
    ];
    for form in forms {
        assert_eq!(
            each_game(&format!("{form}\n1. e4 *"), "tag White").as_deref(),
            Ok("A"),
            "{form}"
        );
    }
}

#[test]
fn files_joined_end_to_end_keep_their_games() {
    let game = "[Event \"x\"]\n\n1. e4 e5";
    for joint in [" 1-0", " *\u{feff}", "\n", " 1-0\r\n\u{1a}", " ½-½\n\nRound two\n"] {
        assert_eq!(
            each_game(&format!("{game}{joint}{game}"), "ply").as_deref(),
            Ok("2 / 2"),
            "{joint}"
        );
    }
    assert_eq!(each_game("1. e4 e5\n1. d4", "ply").as_deref(), Ok("2 / 1"));
}

#[test]
fn what_may_be_a_move_is_never_guessed_or_skipped() {
    assert_faulty(
        "ply",
        &[
            ("1. e4, e5; 2. Nf3, Nc6", "this `;` would make a comment of the moves after it"),
            ("1. e4 e5 ; 2. Nf3 Nc6\n", "this `;` would make a comment of the moves after it"),
            ("1. e4 e5 2. N f3", "a move has no space in it"),
            ("1. Sf3 Nf6", "pieces take their English letters"),
            ("1. Pawn to e4\n2. Nf3", "`Pawn` is not a move"),
            ("1. P-K4 P-K4", "algebraic notation"),
            ("1. е4 е5", "is not a move"),
            ("1. e4 d5 2. ed", "a capture names its square"),
            ("1.e4e52.Nf3", "is not a move"),
            ("info depth 5 pv e2e4 e7e5", "`info` is not a move"),
            ("**1. e4 e5**", "this result follows no game"),
            ("[Event \"x\"]\n1. e4 e5\n[Nf3 Nc6]\n*", "this is no tag pair"),
            ("[Event \"x\"]\n1. e4 e5 1-0 2. Nf3", "after the result"),
            ("[Event \"x\"]\n1. e4 {good\ne5 {too} *", "never closed"),
            (
                "[Event \"x\"]\n1. e4 *\n4k3/8/8/8/8/8/4P3/4K3 w\n1. e4 *",
                "a FEN cannot stand among games",
            ),
            ("Variant \"Atomic\"]\n[Site \"x\"]\n1. e4 *", "is not a move"),
            ("[Variant \"Atomic\"]\n1. e4 *", "the variant Atomic is not chess"),
        ],
    );
}

#[test]
fn a_result_in_a_variation_does_not_end_the_game() {
    for ending in ["1-0", "1-0 $1", "* {so} !", "0-1 (1... Nf6 1-0 ±)", "1/2-1/2 2. c4"] {
        let game = format!("[Event \"x\"]\n1. e4 (1. d4 d5 {ending}) e5 (c5 * ?) 2. Nf3 *\n");
        assert_eq!(each_game(&format!("{game}{game}1. c4 *"), "ply").unwrap(), "3 / 3 / 1");
    }
    // One that is never closed still spoils no other game.
    let folder = Folder::new().with("a.pgn", "[Event \"x\"]\n1. e4 (1. d4 1-0\n\n1. c4 *");
    assert_eq!(folder.run("games a.pgn | map ply").out, "1\n");
}

#[test]
fn a_star_gives_way_to_a_result_after_it() {
    let folder = Folder::new().with("a.pgn", "[Event \"x\"]\n1. e4* 1-0");
    assert_eq!(folder.run("games a.pgn | map result; load a.pgn; result").ok(), "1-0\n1-0");
}

const MEN: &str = "4k3/8/8/8/8/8/4P3/4K2R";

#[test]
fn a_fen_is_found_among_labels_and_remarks() {
    let forms = [
        "@ b K",
        "@ B K - 0 1 Nice one",
        "FEN: \"@ b K - 0 1\"",
        "17,@ b K - 0 1,e8d8",
        "position fen @ b KQkq -",
        "https://example.org/analysis/@_b_K_-_0_1",
        "@ b K - bm Kd8; c0 \"@\";",
        "# Endings\n\nFirst\n@ b K - ; drawn",
    ];
    for form in forms.map(|form| form.replace('@', MEN)) {
        assert_eq!(each_game(&form, "position"), Ok(format!("{MEN} b K -")), "{form}");
    }
}

#[test]
fn a_fen_is_never_read_without_a_field_that_was_meant() {
    let slips = [
        ("@ x K - 0 1", "`x` does not belong"),
        ("@ x K - bm e4;", "`x` does not belong"),
        ("@ b X - bm e4;", "`X` does not belong"),
        ("@, b, K", "does not belong"),
        ("@ ; Black to move", "does not belong"),
        ("@\nb K - 0 1", "`b` does not belong"),
        ("@ w K - 3+3 0 1", "does not belong"),
        ("@ w K - 0 1 moves e2e4", "moves cannot follow"),
        ("@ w K - 0 1\n1. e4", "moves cannot follow"),
        ("@ w K - 0 1 @ b", "a second FEN"),
        ("@ w\n8/8/8 w", "this FEN has 3 ranks, not 8"),
        ("@ w\n4k3/8/8/8/8/8/4X3/4XX2 w", "has `X`, which is no man"),
    ];
    for (text, cause) in slips {
        assert_faulty("fen", &[(&text.replace('@', MEN), cause)]);
    }
}

#[test]
fn load_picks_a_game_and_a_failed_load_changes_nothing() {
    let folder = Folder::new().with("a.pgn", "1. e4 *\n1. d4 d5 (1... f5 2. c4) *\n1. e5 *");
    assert!(folder.run("load a.pgn").err.contains("the first of 3 games"));
    assert_eq!(folder.run("load a.pgn 2; history; undo; ply").ok(), "1. d4 d5\n0");
    folder.run("load a.pgn 4").fails_with(&["a.pgn has only 3 games"]);
    folder.run("load a").fails_with(&["did you mean `a.pgn`?"]);
    let mut desk = Desk::new();
    desk.try_run(&format!("c4; load '{}' 3", folder.path("a.pgn").display())).unwrap_err();
    assert_eq!(desk.run("history"), "1. c4");
}

#[test]
fn a_path_is_looked_for_here_and_then_beside_the_script() {
    let folder =
        Folder::new().with("class/s.chs", "load a.pgn; lastmove").with("class/a.pgn", "d4");
    assert_eq!(folder.call(["class/s.chs"]).ok(), "d4");
    assert_eq!(folder.run("load ~/class/a.pgn; lastmove").ok(), "d4");
    folder.with("a.pgn", "e4").call(["class/s.chs"]).fails_with(&["./a.pgn", "class/a.pgn"]);
}

pub(super) fn packed(text: &str) -> [(&'static str, Vec<u8>); 4] {
    let mut gz = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    let mut bz2 = bzip2::write::BzEncoder::new(Vec::new(), Default::default());
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file("a.pgn", zip::write::SimpleFileOptions::default()).unwrap();
    for packer in [&mut gz as &mut dyn Write, &mut bz2, &mut zip] {
        packer.write_all(text.as_bytes()).unwrap();
    }
    [
        ("a.gz", gz.finish().unwrap()),
        ("a.bz2", bz2.finish().unwrap()),
        ("a.zip", zip.finish().unwrap().into_inner()),
        ("a.zst", zstd::encode_all(text.as_bytes(), 1).unwrap()),
    ]
}

#[test]
pub(super) fn packed_files_are_read_and_one_cut_short_is_an_error() {
    for (name, bytes) in packed("1. e4 *\n1. d4 *\n") {
        let folder = Folder::new().with(name, &bytes);
        assert_eq!(folder.run(&format!("load {name} 2; lastmove")).ok(), "d4");
        assert_eq!(folder.call(["check", name]).ok(), "");
        for length in [2, bytes.len() / 2, bytes.len() - 1] {
            let folder = Folder::new().with(name, &bytes[..length]);
            folder.run(&format!("load {name}")).fails_with(&["cannot read", "cut short"]);
            folder.call(["check", name]).fails_with(&["1 fault"]);
        }
    }
}
