//! `save` writes whole or not at all, and never over a file by surprise.

use std::fs;

use crate::harness::Folder;

const TWO_GAMES: &str = "1. e4 *\n\n1. d4 *";

pub(super) fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// Asserts that a script fails for this cause, and leaves a.pgn alone in its folder as it was.
#[track_caller]
fn assert_guarded(old: impl AsRef<[u8]>, script: &str, cause: &str) {
    let folder = Folder::new().with("a.pgn", &old);
    folder.run(script).fails_with(&[cause]);
    assert_eq!(fs::read(folder.path("a.pgn")).unwrap(), old.as_ref());
    assert_eq!(names(&folder), ["a.pgn"]);
}

#[test]
fn a_file_is_kept_from_each_way_of_losing_it() {
    let table = [
        ("save a.pgn", "already exists"),
        ("save a.pgn replace", "holds several games"),
        ("load a.pgn; save a.pgn", "holds several games"),
        ("load a.pgn; put q a5; play (moves | first); save a.pgn replace", "holds several games"),
        ("positions | where ply > 9 | save a.pgn replace", "there is nothing to save"),
        ("games a.pgn | save a.pgn replace", "being read by this same pipeline"),
        ("games *.pgn | save ./a.pgn append", "being read by this same pipeline"),
        ("e4; positions | where 1 / (1 - ply) | save a.pgn append", "zero"),
        ("e4; positions | where 1 / (1 - ply) | save b.pgn", "zero"),
        ("d1-e7 a7-a6 e7-f7; turn white; save a.pgn append", "PGN cannot hold this game"),
        ("d1-e7; turn white; save b.fen", "FEN cannot hold this"),
        ("save a.doc", "cannot tell what to write"),
        ("save b.txt append", "cannot be added to"),
        ("save a.pgn/b.pgn", "not a directory"),
        ("e4; positions | where 1 / (1 - ply) | save new/folder/b.pgn", "zero"),
    ];
    for (script, cause) in table {
        assert_guarded(TWO_GAMES, script, cause);
    }
    assert_guarded(b"\xff\xfee\x004\x00", "save a.pgn append", "UTF-16");
    assert_guarded(b"\x1f\x8b\x08\x00", "save a.pgn append", "packed or binary");
}

#[test]
fn replace_and_append_do_as_they_say() {
    let folder = Folder::new().with("a.pgn", "1. e4").with("b.pgn", "1. e4");
    let script = "c4; save a.pgn append; save b.pgn replace; save c.pgn append";
    folder.run(script).ok();
    assert_eq!(folder.run("print games *.pgn | map lastmove").ok(), "[e4, c4, c4, c4]");
    assert_eq!(folder.read("a.pgn"), format!("1. e4\n\n{}", folder.read("b.pgn")));
}

#[test]
fn rows_are_added_only_under_the_same_heading() {
    let folder = Folder::new();
    folder.run("1..2 | map n: $it | save a.csv; [3] | map n: $it | save a.csv append").ok();
    folder.run("[4] | map m: $it | save a.csv append").fails_with(&["has the heading n, not m"]);
    assert_eq!(folder.read("a.csv"), "n\n1\n2\n3\n");
}

#[test]
fn after_a_pipe_one_game_may_replace_many() {
    let folder = Folder::new().with("a.pgn", TWO_GAMES).with("b.pgn", TWO_GAMES);
    assert_eq!(
        folder.run("games a.pgn | first 1 | save b.pgn replace; games b.pgn | count").ok(),
        "1"
    );
}

#[test]
fn a_game_goes_back_to_its_own_file_unasked() {
    let folder = Folder::new().with("a.pgn", "1. e4 *");
    let script = "load a.pgn; e5; save a.pgn; Nf3; save ./a.pgn; save b.svg; Nc6; save b.svg";
    assert_eq!(folder.run(&format!("{script}; games a.pgn | map ply")).ok(), "3");
    for (script, cause) in [
        ("load a.pgn; reset; d4; save a.pgn", "already exists"),
        ("load a.pgn; positions | save a.pgn", "already exists"),
        ("save c.fen; positions | save c.fen replace; e4; save c.fen", "has changed since"),
    ] {
        folder.run(script).fails_with(&[cause, "replace"]);
    }
}

#[test]
fn the_text_around_a_game_or_a_board_is_dropped_only_when_asked() {
    let rows = "rnbqkbnr\npppppppp\n--------\n--------\n--------\n--------\nPPPPPPPP\nRNBQKBNR\n";
    let fen = "4k3/8/8/8/8/8/4P3/4K3 w - - 0 1";
    let wide = |text: &str| Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    for (name, bare, around) in [
        ("a.pgn", b"1. d4 d5 *".to_vec(), b"1. d4 d5 *\n\nYours ever".to_vec()),
        ("a.pgn", b"1. d4 {\xe9} d5 *".to_vec(), b"Yours ever\n\n1. d4 {\xe9} d5 *".to_vec()),
        ("a.pgn", wide("\u{feff}1. d4 d5 *"), wide("\u{feff}Yours ever\n\n1. d4 d5 *")),
        ("a.fen", fen.into(), format!("Yours ever: {fen}").into()),
        (
            "a.txt",
            format!("{rows}abcdefgh\nWhite to move").into(),
            format!("{rows}Yours ever").into(),
        ),
    ] {
        let index = if name == "a.pgn" { "index a.pgn; " } else { "" };
        for load in [format!("load {name}"), format!("{index}load {name} 1")] {
            let script = format!("{load}; e4; save {name}");
            Folder::new().with(name, &bare).run(&script).ok();
            let folder = Folder::new().with(name, &around);
            folder.run(&script).fails_with(&["has other text too, such as `Yours ever"]);
            assert_eq!(std::fs::read(folder.path(name)).unwrap(), around);
            folder.run(&format!("{script} replace; load {name}; save {name}")).ok();
        }
    }
}

#[test]
fn nor_are_the_operations_of_a_position() {
    let folder = Folder::new().with("a.fen", "4k3/8/8/8/8/8/4P3/4K3 w - - bm e4");
    folder.run("load a.fen; e4; save a.fen").fails_with(&["has other text too"]);
}

#[test]
fn a_file_that_lacks_faulty_games_gives_status_3() {
    let folder = Folder::new().with("a.pgn", "1. e4 *\n\n1. Ke2 *\n\n1. d4 *");
    for (script, status) in [
        ("games a.pgn | where ply > 0 | save 1.pgn; print 1", 3),
        ("games a.pgn | sort ply | save 2.pgn; quit", 3),
        ("games a.pgn | save 3.fen", 3),
        ("games a.pgn | save 4.pgn", 0),
        ("games a.pgn | map ply; [1] | save 5.csv", 0),
        ("let all = games a.pgn | edit { strip clocks }; $all | save 7.pgn", 3),
        ("load (games a.pgn | merge); save 8.pgn", 3),
        ("for g in games a.pgn | first 2 { load $g; if ply < 2 { save 9.pgn append } }", 3),
        ("save 10.pgn; let n = games a.pgn | map ply", 0),
        ("games a.pgn | save 11.pgn; games a.pgn | map ply", 0),
        ("let all = games a.pgn | edit { strip clocks }; $all | save a.pgn replace", 1),
        (
            "for g in games 1.pgn { let all = games a.pgn | where ply; $all | save a.pgn replace }",
            1,
        ),
        ("let all = games a.pgn | where ply; save a.pgn append; $all | save a.pgn replace", 1),
        ("print (games a.pgn | map ply | sum); save 12.png", 0),
        ("games a.pgn | save 6.fen; assert false", 1),
    ] {
        assert_eq!(folder.run(script).status, Some(status), "{script}");
    }
    assert_eq!(folder.run("games 1.pgn | count").ok(), "2");
    assert!(folder.read("a.pgn").contains("Ke2"));
    assert_eq!(folder.call(["export", "a.pgn", "-o", "a.html"]).status, Some(3));
}

#[test]
fn missing_folders_are_made_and_lines_are_written() {
    let folder = Folder::new();
    folder
        .run("1..2 | save a/b/c.txt; [e4] | save a/b/c.txt append; [5] | save d/e.txt append")
        .ok();
    assert_eq!([folder.read("a/b/c.txt"), folder.read("d/e.txt")], ["1\n2\ne4\n", "5\n"]);
}

#[test]
fn a_spreadsheet_with_accents_has_one_byte_order_mark() {
    let folder = Folder::new().with("old.csv", b"value\nR\xe9ti\n");
    folder
        .run("['Réti'] | save a.csv; ['Tal'] | save a.csv append; ['Lékó'] | save a.csv append")
        .ok();
    assert_eq!(folder.read("a.csv"), "\u{feff}value\nRéti\nTal\nLékó\n");
    folder.run("['Tal'] | save b.csv; ['Réti'] | save b.csv append").ok();
    assert_eq!(folder.read("b.csv"), "\u{feff}value\nTal\nRéti\n");
    folder.run("['Lékó'] | save old.csv append").fails_with(&["not in UTF-8"]);
    folder.run("[[1, 2]] | save c.csv; [[3, 4]] | save c.csv append").ok();
    assert_eq!(folder.read("c.csv"), "1,2\n3,4\n");
}

#[test]
fn what_is_added_ends_its_lines_as_the_file_does() {
    let folder = Folder::new().with("a.pgn", "[Event \"?\"]\r\n\r\n1. e4 *\r\n");
    assert_eq!(folder.run("d4; save a.pgn append; games a.pgn | count").ok(), "2");
    let text = folder.read("a.pgn");
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count());
}

#[test]
fn an_empty_table_keeps_its_heading() {
    let folder = Folder::new().with("a.pgn", TWO_GAMES);
    let script =
        "games a.pgn | where ply > 9 | map tag White, n: ply | sort $it.n | save a.csv append";
    folder.run(&format!("{script}; {script}; games a.pgn | where ply > 9 | save b.csv")).ok();
    assert_eq!(folder.read("a.csv"), "tag White,n\n");
    assert_eq!(folder.read("b.csv"), "game,white,black,result,date,event\n");
    folder.run("[] | map n: $it | save a.csv replace").fails_with(&["nothing to save"]);
}

#[test]
fn ratings_are_numbers_in_json() {
    let folder = Folder::new().with("a.pgn", "[WhiteElo \"1500?\"]\n[BlackElo \"-\"]\n\n*");
    folder.run("games a.pgn | map w: tag WhiteElo, b: tag BlackElo | save a.json").ok();
    assert_eq!(folder.read("a.json"), "[\n  {\"w\": 1500, \"b\": null}\n]\n");
}

#[test]
fn a_saved_session_keeps_its_functions_and_variables() {
    let folder =
        Folder::new().with("a.pgn", "[White \"Tal\"]\n\n1. c4 (1. f4 {Bird}) e5 *\n\n1. d4 *");
    let declare = r#"
        # Twice as much.
        def twice(n) { return 2 * $n }
        let plain = [1 / 3, -2.5, 10^30, sqrt 2, none, true, "a \"b\" \$c\n", e4, N, white, 1..3]
        let nested = {name: "x", ([1, 2]): {}, (-1 / 3): [], (e4): -1}
        let both = games a.pgn
        let place = games a.pgn | positions all | where lastmove == f4 | first
        e4 e5; let picture = show"#;
    let ask =
        "print $plain, $plain[0] * 3, $nested, twice 4, history, $place, $both; load $both[0]; pgn";
    let ran = folder.run(&format!("{declare}; save s.chs; {ask}"));
    assert!(ran.err.contains("$picture is left out"), "{}", ran.err);
    assert_eq!(folder.run(&format!("load s.chs; {ask}")).ok(), ran.ok());
    assert!(folder.read("s.chs").contains("# Twice as much.\ndef twice"));
    let again = "def f() { return 1 }; let n = 2; save t.chs; load t.chs; print f, $n";
    assert_eq!(folder.run(again).ok(), "1 2");
}

#[test]
fn the_running_script_is_not_replaced() {
    let folder = Folder::new().with("s.chs", "save s.chs replace");
    folder.call(["s.chs"]).fails_with(&["the script that is running"]);
}

#[test]
fn each_stretch_between_edits_is_a_game_of_its_own() {
    let script =
        "e4 e5; remove d8; Nf3 Nc6; save a.pgn; save a.pgn replace; games a.pgn | map history";
    assert_eq!(Folder::new().run(script).ok(), "[e4, e5]\n[Nf3, Nc6]");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_link_is_written_through_and_the_mode_is_kept() {
        let folder = Folder::new().with("real/a.fen", "");
        fs::set_permissions(folder.path("real/a.fen"), PermissionsExt::from_mode(0o640)).unwrap();
        symlink("real/a.fen", folder.path("link.fen")).unwrap();
        let fen = folder.run("save link.fen replace; fen").ok();
        assert!(folder.path("link.fen").is_symlink());
        assert_eq!(folder.read("real/a.fen"), fen + "\n");
        assert_eq!(
            folder.path("real/a.fen").metadata().unwrap().permissions().mode() & 0o777,
            0o640
        );
    }

    #[test]
    fn a_file_that_is_being_read_is_known_by_any_name() {
        let folder = Folder::new().with("a.pgn", TWO_GAMES);
        symlink("a.pgn", folder.path("soft.pgn")).unwrap();
        fs::hard_link(folder.path("a.pgn"), folder.path("hard.pgn")).unwrap();
        for name in ["soft.pgn", "hard.pgn"] {
            folder.run(&format!("games a.pgn | save {name} append")).fails_with(&["being read"]);
        }
        let mut command = folder.command(["-e", "games - | save a.pgn append"]);
        let output = command.stdin(fs::File::open(folder.path("a.pgn")).unwrap()).output().unwrap();
        assert_eq!((output.status.code(), &*folder.read("a.pgn")), (Some(1), TWO_GAMES));
    }

    #[test]
    fn a_read_only_file_is_refused() {
        let folder = Folder::new().with("a.txt", "Scores\n");
        fs::set_permissions(folder.path("a.txt"), PermissionsExt::from_mode(0o444)).unwrap();
        for script in ["save a.txt replace", "score append a.txt"] {
            folder.run(script).fails_with(&["cannot write a.txt: it is read-only"]);
        }
    }

    #[test]
    fn the_prompt_hears_what_was_saved() {
        let folder = Folder::new();
        let mut terminal = crate::terminal::Terminal::open(folder.command([""; 0]));
        terminal.wait_for("white>").press("e4; save a.pgn\r").wait_for("saved the game to a.pgn");
        terminal.press("positions | save a.fen append\r").wait_for("added 2 positions to a.fen");
    }

    /// A limit on the size of files stands in for a full disk.
    #[test]
    fn a_write_that_runs_out_of_room_leaves_the_old_file() {
        for mode in ["replace", "append"] {
            let folder = Folder::new().with("a.csv", "value\n0\n");
            let output = Command::new("sh")
                .args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" -e \"$1\""])
                .args([env!("CARGO_BIN_EXE_chs"), &format!("1..2000 | save a.csv {mode}")])
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a.csv"));
            assert_eq!((&*folder.read("a.csv"), names(&folder).len()), ("value\n0\n", 1));
        }
    }
}

#[test]
fn several_pictures_are_not_saved_as_the_first_of_them() {
    let folder = Folder::new();
    folder.run("e4; positions | map show | save a.svg").fails_with(&["only one picture"]);
    assert!(!folder.path("a.svg").exists());
    folder.run("e4; positions | map show | first | save a.svg").ok();
    assert!(folder.read("a.svg").contains("<svg"));
}

#[test]
fn games_puzzles_and_tables_can_be_saved_as_a_page() {
    let puzzle = "[FEN \"k7/8/1K6/8/8/8/8/7R w - - 0 1\"]\n[Themes \"mate\"]\n\n1. Rh8# 1-0\n\n";
    let played = "[White \"<Ash>\"]\n[Black \"Elm\"]\n\n1. e4 {Bold} 1-0\n\n";
    let folder = Folder::new().with("a.pgn", [played, puzzle].concat()).with("b.pgn", "1. e5 *");
    folder.run("games a.pgn | save a.html; games a.pgn | first 1 | players | save b.html").ok();
    let (games, table) = (folder.read("a.html"), folder.read("b.html"));
    assert!(games.contains("Bold") && games.contains("Mate in 1."));
    assert!(table.contains("<table") && table.contains("Ash") && !table.contains("<Ash>"));
    assert_eq!(folder.run("games a.pgn b.pgn | save c.html").status, Some(3));
    assert!(folder.read("c.html").contains("Bold"));
    folder.run("games a.pgn | where false | save a.html replace").fails_with(&["nothing"]);
    folder.run("games b.pgn | save a.html replace").fails_with(&["each game is faulty"]);
    assert_eq!(folder.read("a.html"), games);
}

#[test]
fn a_pattern_matches_its_extension_in_any_case_and_a_folder_is_pointed_to_one() {
    let folder = Folder::new();
    fs::create_dir(folder.path("club")).unwrap();
    let folder = folder.with("club/a.pgn", "1. e4 *").with("club/B.PGN", TWO_GAMES);
    assert_eq!(folder.run("games club/*.pgn | count; games club/*.PGN | count").ok(), "3\n3");
    folder.run("games 'club/*.'").fails_with(&["no file matches"]);
    folder.run("games club/b*.pgn").fails_with(&["no file matches `club/b*.pgn`"]);
    folder.run("games club").fails_with(&["is a folder", "\"club/*.pgn\""]);
}

#[test]
fn a_script_that_is_appended_to_still_loads() {
    let folder = Folder::new();
    folder.run("def f(x) { return $x }; e4; save w.chs").ok();
    assert!(folder.run("load w.chs; e5; save w.chs append").err.contains("adds only the game"));
    assert_eq!(folder.run("load w.chs; print f(ply())").ok(), "2");
}

#[test]
fn a_row_of_none_comes_back_from_csv() {
    let folder = Folder::new().with("all.csv", "\"a\",\"b\"\n\"1\",\"2\"\n\"\",\"\"\n");
    for (name, row) in [("one", "a: $it"), ("two", "a: $it, b: $it")] {
        let script = format!("[none, 1, none, 2, none] | map {row} | save {name}.csv");
        let back = folder.run(&format!("{script}; print read {name}.csv | map $it.a"));
        assert_eq!(back.ok(), "[none, 1, none, 2, none]");
    }
    assert_eq!(folder.run("read all.csv | count").ok(), "1");
}

#[test]
fn the_words_around_a_loaded_game_are_not_saved_over_unasked() {
    let text = "My notes.\n\n[White \"Ash\"]\n\n1. e4 *\n\nTo do: the Petroff.\n";
    let folder = Folder::new().with("a.pgn", text);
    folder.run("load a.pgn; e5; save a.pgn").fails_with(&["`save a.pgn replace`"]);
    assert_eq!(folder.read("a.pgn"), text);
}

#[test]
fn an_edit_keeps_a_result_that_the_board_denies() {
    let folder = Folder::new().with("a.pgn", "[Result \"1-0\"]\n\n1. f3 e5 2. g4 Qh4# 1-0\n");
    let script = "games a.pgn | edit { tag Event Cup } | save b.pgn; games b.pgn | map result";
    assert_eq!(folder.run(script).ok(), "1-0");
}
