//! Files that invite a wrong answer: each is read rightly, or refused, by stream and tree alike.

use std::io::{Cursor, Write};

use crate::harness::{Folder, project};

/// What each game answers, which must be the same when it is streamed and when it is loaded.
#[track_caller]
fn each(text: impl AsRef<[u8]>, question: &str) -> String {
    let folder = Folder::new().with("a.pgn", text);
    let streamed = folder.run(&format!("print (games a.pgn | map ({question}) | join \"/\")"));
    let loaded = format!("for g in games a.pgn {{ load $g; print {question} }}");
    assert!(!streamed.err.contains("left out"), "{}", streamed.err);
    assert_eq!(folder.call(["check", "a.pgn"]).ok(), "");
    let streamed = streamed.ok();
    assert_eq!(folder.run(&loaded).ok().replace('\n', "/"), streamed);
    streamed
}

/// The first game is faulty for `load`, for `chs check`, and for a stream that reads its moves.
#[track_caller]
fn assert_faulty(text: &str, cause: &str) {
    let folder = assert_faulty_tree(text, cause);
    assert!(folder.run("games a.pgn | map ply").err.contains(cause), "{text}");
}

#[track_caller]
fn assert_faulty_tree(text: &str, cause: &str) -> Folder {
    let folder = Folder::new().with("a.pgn", text);
    folder.run("load a.pgn").fails_with(&[cause]);
    assert!(folder.call(["check", "a.pgn"]).out.contains(cause), "{text}");
    folder
}

const CASTLES: &str = "1. e4 e5 2. Nf3 Nc6 3. Bc4 Nf6 4. d3 Be7";

#[test]
fn a_number_may_be_wrong_unless_it_gives_a_move_to_the_other_side() {
    for rest in ["5. Nc3 6. O-O", "5... O-O", "5. ... O-O", "5. Nc3 {c} 6. {d} O-O", "5.Nc3 9.O-O"]
    {
        // Twice, since the second time the moves are known by heart.
        let text = format!("[Event \"x\"]\n\n{CASTLES} {rest} {{the end of it}} *\n\n").repeat(2);
        assert_faulty(&text, "who can play it too");
        assert_eq!(Folder::new().with("a", text).run("games a | map ply").out, "");
    }
    for rest in ["5. Nc3 5. O-O", "5. Nc3 6. d6", "25. Nc3 25. O-O", "5... Nc3 O-O", "7. Nc3 7 O-O"]
    {
        assert_eq!(each(format!("{CASTLES} {rest}"), "ply"), "10", "{rest}");
    }
    Folder::new().run(&format!("{CASTLES} 5. Nc3 6. O-O")).fails_with(&["write `5... O-O`"]);
}

#[test]
fn a_variation_that_is_numbered_for_another_place_is_not_moved_there_or_left() {
    for text in [
        "1. d4 d5 2. c4 e6 3. Nc3 (2. Nf3 Nf6) *",
        "1. d4 d5 2. c4 (3. Nf3) (2. e3) e6 3. Nc3",
        "21. d4 d5 22. c4 e6 23. Nc3 (22. Nf3 Nf6) *",
        "1. d4 d5 (1... f5 2. c4 e6 (1... Nf6)) *",
    ] {
        assert_faulty_tree(text, "is legal at both");
    }
    for text in [
        "1. d4 d5 2. c4 e6 3. Nc3 (2. cxd5 exd5) *",
        "1. d4 d5 2. c4 e6 3. Nc3 (2. Nf3 Bb4+) *",
        "21. d4 d5 22. c4 e6 23. Nc3 (23. Nf3 Nf6) *",
        "1. d4 1. d5 2. c4 2. e6 (2. Nf6) 3. Nc3 *",
    ] {
        assert_eq!(each(text, "ply"), "5", "{text}");
    }
}

#[test]
fn a_new_first_move_parts_games_that_have_no_tags() {
    for joint in
        ["\n\n    ", "\n\t", "\n\u{a0}", "\n\n{Second}\n", "\n\n---\n\n", " (2... d6 1-0\n"]
    {
        let folder = Folder::new().with("a.pgn", format!("1. e4 e5 2. Nf3 Nc6{joint}1. d4 d5"));
        assert_eq!(folder.run("load a.pgn 2; history").ok(), "1. d4 d5", "{joint}");
    }
    assert_eq!(each("1. e4 e5\n\n---\n\n1. d4", "ply"), "2/1");
    assert_eq!(each("1. e4 e5\n\n{Second}\n1. d4", "pgn contains \"Second\""), "false/true");
    assert_faulty("[Event \"x\"]\n1. e4 e5\n  1. d4 d6", "a new game seems to start here");
}

#[test]
fn a_score_that_is_no_win_or_draw_has_no_winner_and_is_no_move() {
    for score in ["0-0", "0–0", "0-1/2", "1/2-0", "½-0", "1-1"] {
        for remark in ["", " {forfeit}"] {
            let game = format!("[Result \"{score}\"]\n\n{CASTLES} {score}{remark}\n\n");
            let answer = format!("[8, none, {score}]");
            assert_eq!(
                each(game.repeat(2), "[ply, winner, tag Result]"),
                format!("{answer}/{answer}")
            );
        }
    }
    assert_eq!(each(format!("[Result \"0-0\"]\n{CASTLES} 5. 0-0 0-0 0-0"), "ply"), "10");
    assert_eq!(each(format!("[Result \"*\"]\n{CASTLES} 0-0"), "ply"), "9");
    assert_eq!(Folder::new().run("1-1; 0-1/2").ok(), "0\n-0.5");
}

#[test]
fn check_remarks_on_a_game_with_two_results() {
    let games =
        "[Result \"1-0\"]\n1. e4 0-1\n\n[Result \"1-0\"]\n1. e4 *\n\n1. f3 e5 2. g4 Qh4# 1-0";
    let checked = Folder::new().with("a.pgn", games).call(["check", "a.pgn"]);
    let remarks = "note: a.pgn:1: this game counts as 1-0, but its moves end with 0-1\n\
                   note: a.pgn:7: this game counts as 1-0, but its board shows 0-1\n";
    assert_eq!((checked.err.as_str(), checked.status), (remarks, Some(0)));
}

#[test]
fn tags_that_people_type_are_not_misread() {
    for (name, value, question, answer) in [
        ("BlackElo", "1,850", "rating black", "1850"),
        ("BlackElo", "1.850", "tag BlackElo > 1800", "true"),
        ("BlackElo", "1850.5", "rating black", "1850"),
        ("TimeControl", "1:30:00+30", "speed", "none"),
        ("Date", "14 Nov 2026", "tag Date > '2026.09.01'", "true"),
        ("Date", "November 3rd, 2026", "tag Date == '2026.11.03'", "true"),
        ("Date", "0000.00.00", "tag Date", "none"),
        ("Date", "1850s", "tag Date < '2026.09.01'", "true"),
        ("TimeControl", "5400+30:1800+30", "speed == 'classical'", "true"),
        ("TimeControl", "90:00", "speed", "none"),
        ("Date", "Aug 2026", "tag Date < '2026.09.01'", "true"),
    ] {
        let game = format!("[{name} \"{value}\"]\n\n1. e4 *");
        assert_eq!(each(&game, question), answer, "{value}");
        let script = format!("index a.pgn; games a.pgn | where {question} | count");
        let found = Folder::new().with("a.pgn", game).run(&script).ok();
        assert_eq!(found, if answer == "none" { "0" } else { "1" }, "{value}");
    }
    let folder = Folder::new().with("a.pgn", "[Date \"4.11.26\"]\n\n1. e4 *");
    folder.run("games a.pgn | where tag Date >= '2026.09.01'").fails_with(&["4.11.26"]);
    let folder = Folder::new().with("a.txt", "> [White \"Ash\"]\n> [Black \"Elm\"]\n>\n> 1. e4 *");
    folder.run("games a.txt | count").fails_with(&["quoted mail", "`>`"]);
}

#[test]
fn results_and_signs_may_touch_their_move() {
    for (end, result) in
        [("Nc61-0", "1-0"), ("Nc60-1", "0-1"), ("Nc61/2-1/2", "1/2-1/2"), ("Nc6*", "*")]
    {
        let game = format!("[Event \"x\"]\n\n1. e4 e5 2. Nf3 {end}\n\n1. d4 *");
        assert_eq!(each(game, "\"$(ply) $(result)\""), format!("4 {result}/1 *"));
    }
    assert_eq!(each(format!("{CASTLES} 5. O-O1-0"), "lastmove"), "O-O");
    for sign in ["+-", "+−", "+–", "+—"] {
        assert_eq!(
            each(format!("1. e4 f5{sign} 2. Qh5+{sign}"), "pgn contains 'f5 $18 2. Qh5+ $18'"),
            "true"
        );
    }
    assert_eq!(each("1. e4 --- 2. d4 (2.\n---\ne5) ––", "history | join \" \""), "e4 -- d4 --");
}

#[test]
fn a_comment_after_a_variation_keeps_its_place() {
    let pgn = |text: &str| Folder::new().with("a.pgn", text).run("load a.pgn; pgn").ok();
    for movetext in
        ["1. d4 {a} ({b} 1. e4) {c} 1... d5 *", "1. d4 d5 (1... f5 2. c4 (2. g3) {c} 2... e6) *"]
    {
        assert!(pgn(movetext).ends_with(movetext), "{}", pgn(movetext));
    }
    assert!(
        pgn("1. d4 (1. e4) {or} (1. c4) {last} *").ends_with("1. d4 {last} (1. e4) ({or} 1. c4) *")
    );
    assert!(
        pgn("1. d4 (1. e4) {So [%clk 0:01:00]} d5")
            .ends_with("{[%clk 0:01:00]} (1. e4) {So} 1... d5 *")
    );
}

#[test]
fn a_comment_may_hold_a_brace_but_may_not_swallow_moves_or_games() {
    assert_eq!(each("1. e4 {Also (1. d4 d5 2. c4 {And Nc3.)} 1... e5 2. Nf3 *", "ply"), "3");
    assert_faulty("1. e4 e5 {good 2. Nf3 Nc6 {too} 3. Nc3 *", "never closed");
    assert_faulty("1. e4 {good 1... e5 2. Nf3 {too} 2... Nc6 *", "never closed");
    let game = |name, moves| format!("[White \"{name}\"]\n[Site \"?\"]\n\n1. e4 {moves} 1-0\n\n");
    let tagged = [game("A", "{good) e5"), game("B", "e5"), game("C", "e5 good}")].concat();
    for text in [tagged.replace('\n', "\r\n"), tagged, "1. e4 {good 1-0\n\n1. e4 {x} e5 *".into()] {
        assert_faulty(&text, "never closed");
        assert_eq!(Folder::new().with("a.pgn", text).run("load a.pgn 2; ply").ok(), "2");
    }
}

#[test]
fn a_tag_may_be_wrapped_but_takes_in_no_other() {
    for tag in
        ["[Event \"Club\nnight\"]", "[Event\r\n \"Club night\"]", "[Event \"Club \r\n night\"\r\n]"]
    {
        let game = format!("{tag}\n[Site \"Pier\"]\n\n1. e4 *\n\n");
        assert_eq!(
            each(game.repeat(2), "[tag Event, tag Site, ply]"),
            ["[Club night, Pier, 1]"; 2].join("/")
        );
    }
    let folder =
        Folder::new().with("a.pgn", b"[Site \"x\"]\n1. e4 *\n[\x0cSite \"y\"]\n*\n[Site \"\\\xe9");
    assert_eq!(folder.run("games a.pgn | count").ok(), "3");
    assert_faulty("[Event \"Club\n[Site \"Pier\"]\n\n1. e4 *", "this is no tag pair");
}

#[test]
fn words_among_the_tags_spoil_their_game_but_do_not_cut_it_in_two() {
    for stray in ["\nPage 2\n", " junior\n", "\r\n\r\nBye\r\n\r\n"] {
        let games = format!(
            "[White \"Ash\"]{stray}[Black \"Elm\"]\n\n1. e4 *\n\n[White \"Oak\"]\n\n1. d4 *"
        );
        let folder = assert_faulty_tree(&games, stray.split_whitespace().next().unwrap());
        assert_eq!(folder.run("games a.pgn | count").ok(), "2");
        let asked = folder.run("games a.pgn | where tag Black == 'Elm' | count");
        assert!(asked.out.trim() == "0" && asked.err.contains("left out"), "{}", asked.err);
    }
    assert_eq!(each("[White \"Ash\"]\n\nWhite wins\n\n[Black \"Elm\"]\n\n1. e4 *", "ply"), "0/1");
}

#[test]
fn a_remark_on_a_game_with_no_moves_takes_no_tag_from_the_next() {
    for next in ["[Event \"Cup\"]\n[Black \"Oak\"]", "[Black \"Oak\"]\n[Event \"Cup\"]"] {
        let games = format!("[White \"Ash\"]\n[Black \"Elm\"]\n\nNot played\n\n{next}\n\n1. d4 *");
        let last =
            Folder::new().with("a.pgn", games).run("load a.pgn 2; print tag Event, tag Black");
        assert_eq!(last.ok(), "Cup Oak");
    }
}

#[test]
fn an_accent_is_the_same_however_it_is_stored() {
    let games = "[White \"Re\u{301}ti\"]\n\n1. e4 *\n\n[White \"Réti\"]\n\n1. d4 *";
    assert_eq!(each(games, "tag White == 'Réti'"), "true/true");
    let folder = Folder::new().with("a.pgn", games).with("a.csv", "name,elo\nRe\u{301}ti,1");
    let script = "let name = (read a.csv)[0].name; games a.pgn | where tag White == $name | count";
    assert_eq!(folder.run(&format!("index a.pgn; {script}")).ok(), "2");
}

#[test]
fn games_are_read_from_a_forum_post() {
    let post = "My game: [pgn]1. e4 e5 2. Nf3[/pgn] What now?\n[PGN height=400]\n[Event \"x\"]\n\n1. d4 *\n[/PGN]\n\
                [pgn][Event \"y\"]\n1. c4 c5[/pgn]";
    assert_eq!(each(post, "ply"), "3/1/2");
    assert_eq!(Folder::new().run("[pgn]1. e4 e5[/pgn]; ply").ok(), "2");
}

#[test]
fn chess960_and_other_set_ups_need_no_particular_tag() {
    let fen = "[FEN \"bbrknnrq/pppppppp/8/8/8/8/PPPPPPPP/BBRKNNRQ w KQkq - 0 1\"]";
    assert_eq!(
        each(format!("{fen}\n1. Ne3 Ne6 2. Nd3 Nd6 3. O-O O-O"), "[at g1, at f8]"),
        "[K, r]"
    );
    // Rights that a chess position has outlived are still dropped.
    assert_eq!(
        each("r4k1r/8/8/8/8/8/8/1R2K2R w KQkq", "position"),
        "r4k1r/8/8/8/8/8/8/1R2K2R w K -"
    );
    for variant in ["wild/5", "Wild 8a", "Thematic", "Chess 960"] {
        assert_eq!(each(format!("[Variant \"{variant}\"]\n{fen}\n1. e4"), "ply"), "1");
    }
    assert_faulty(&format!("[Variant \"wild/0\"]\n{fen}\n1. e4"), "is not chess");
}

#[test]
fn epd_is_read_with_tabs_escapes_and_zeros_at_line_ends() {
    let men = "4k3/8/8/8/8/8/8/R3K3 w Q -";
    let line = format!("{men}\tbm\tRa8+;\tc0 \"the \\\"long; way\\\"\"; id \"C:\\\";\0\r\n");
    assert_eq!(each(line, "[tag bm, tag c0, tag id]"), "[Ra8+, the \"long; way\", C:\\]");
    assert_eq!(
        each(format!("{men}\0\r\n{men} 3 9\0\r\n\0\0"), "fen"),
        format!("{men} 0 1/{men} 3 9")
    );
    assert_eq!(each("[Site \"x\"]\0\n1. e4\0\ne5 *\0\0\0", "ply"), "2");
    assert_faulty(
        &format!("{}\n1. e4 \0\0\0 e5", "[Site \"x\"]".to_owned() + &" ".repeat(64)),
        "damaged",
    );
}

#[test]
fn packed_files_may_have_litter_and_padding() {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in
        [("club/._a.pgn", "\0\u{5}\u{16}"), ("club/a.pgn", "e4"), ("x/__MACOSX/b.pgn", "\0")]
    {
        zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    assert_eq!(each(zip.finish().unwrap().into_inner(), "lastmove"), "e4");
    let [(_, gzip), (_, bzip2), ..] = super::wild::packed("1. e4 *\n");
    for member in [gzip, bzip2] {
        assert_eq!(each([&member[..], &member, &[0; 70_000]].concat(), "ply"), "1/1");
        let folder =
            Folder::new().with("a", [&member[..], b"\0\0other bytes, which are lost"].concat());
        folder.run("games a | count").fails_with(&["cannot read"]);
    }
    assert_eq!(
        each(std::fs::read(project("tests/data/deflate64.zip")).unwrap(), "ply"),
        ["2"; 40].join("/")
    );
}

const RUSSIAN: &[u8] = b"[White \"\xcb\xe8\"]\n\n1. e4 *\n\n";
const MORE_RUSSIAN: &[u8] = b"[White \"\xc8\xe2\xe0\xed\xee\xe2\"]\n\n1. d4 {\xd5\xee\xf0\xee\xf8\xe8\xe9 \xf5\xee\xe4} *\n\n";

/// What a script prints and notes, for a user with this locale.
fn in_locale(locale: &str, bytes: &[u8], arguments: &[&str]) -> (String, String) {
    let folder = Folder::new().with("a.pgn", bytes);
    let output =
        folder.command(arguments).env("LANGUAGE", locale).env("LC_ALL", locale).output().unwrap();
    (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap())
}

#[test]
fn a_file_has_one_guessed_encoding_and_its_utf8_games_stay_so() {
    let filler = "[White \"Zoë\"]\n\n1. c4 *\n\n".repeat(10_000);
    let file = [RUSSIAN, filler.as_bytes(), MORE_RUSSIAN].concat();
    let (names, note) = in_locale("C", &file, &["-e", "games a.pgn | map tag White | unique"]);
    assert_eq!(
        note.matches("a.pgn is not UTF-8, and was read as windows-1251").count(),
        1,
        "{note}"
    );
    assert_eq!(names, "Ли\nZoë\nИванов\n");
    let (name, note) = in_locale("C", &file, &["-e", "load a.pgn 1; tag White"]);
    assert!(name == "Ли\n" && note.contains("windows-1251"), "{name}{note}");
}

#[test]
fn the_locale_tips_a_guess_and_an_option_overrides_it() {
    let name = |locale, name: &[u8], options: &[&str]| {
        let game = [b"[White \"", name, b"\"]\n1. e4 {\xbd} \xbd-\xbd\n\n1. d4"].concat();
        in_locale(locale, &game, &[options, &["-e", "games a.pgn | map tag White"]].concat())
    };
    for western in ["Tromsø", "Taïmanov", "£d3, ¦e1 and ¢h1"] {
        let bytes = encoding_rs::WINDOWS_1252.encode(western).0;
        assert_eq!(name("en_US.UTF-8", &bytes, &[]).0, format!("{western}\nnone\n"));
        assert_eq!(name("C", &bytes, &[]).0, format!("{western}\nnone\n"));
    }
    let czech = b"[White \"Dvo\xf8\xe1k\"]\n1. e4";
    assert_eq!(in_locale("cs_CZ.UTF-8", czech, &["-e", "load a.pgn; tag White"]).0, "Dvořák\n");
    assert_eq!(
        name("C", b"Troms\xf8", &["--encoding", "windows-1250"]),
        ("Tromsř\nnone\n".into(), "".into())
    );
    for (page, bytes, text) in
        [("cp437", &b"Br\x81ssel"[..], "Brüssel"), ("CP852", b"Dvo\xfd\xa0k", "Dvořák")]
    {
        assert_eq!(name("C", bytes, &["--encoding", page]), (format!("{text}\nnone\n"), "".into()));
    }
    let wide = Vec::from_iter("1. e4 {é}".encode_utf16().flat_map(u16::to_le_bytes));
    assert!(in_locale("C", &wide, &["-e", "load a.pgn"]).1.contains("--encoding utf-16le"));
    assert_eq!(
        in_locale("C", &wide, &["--encoding", "utf-16le", "-e", "load a.pgn; ply"]).0,
        "1\n"
    );
    assert!(in_locale("C", b"", &["--encoding", "klingon"]).1.contains("such as windows-1250"));
}

#[test]
fn every_call_names_a_guessed_encoding() {
    let folder = Folder::new()
        .with("a.pgn", b"[White \"M\xfcller\"]\n1. e4 *")
        .with("a.chs", b"say \"M\xfcller\"; test \"a\" { }");
    let folder = folder.with("b.chs", "load a.chs");
    let of_games = ["present a.pgn", "export a.pgn -o a.html", "drill a.pgn"];
    let of_scripts =
        ["a.chs", "b.chs", "check a.chs", "test a.chs", "present a.chs", "export a.chs -o b.html"];
    for call in of_games.into_iter().chain(of_scripts) {
        let said = folder.call(call.split(' ')).err;
        assert_eq!(said.matches("is not UTF-8, and was read as").count(), 1, "{call}: {said}");
    }
}
