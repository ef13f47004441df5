//! Other languages' piece letters: typed, shown, and found in files.

use fastrand::Rng;
use shakmaty::san::{San, SanPlus};
use shakmaty::{Chess, Position as _, Role};

use crate::harness::{Folder, run};

/// King, queen, rook, bishop and knight, after section 17 of the PGN standard and rule books.
const LANGUAGES: [(&str, &str); 14] = [
    ("de sv da no", "K D T L S"),
    ("nl", "K D T L P"),
    ("fr", "R D T F C"),
    ("es it", "R D T A C"),
    ("pt", "R D T B C"),
    ("ro", "R D T N C"),
    ("pl", "K H W G S"),
    ("cs", "K D V S J"),
    ("fi", "K D T L R"),
    ("hu", "K V B F H"),
    ("tr", "Ş V K F A"),
    ("et", "K L V O R"),
    ("is", "K D H B R"),
    ("ru", "Кр Ф Л С К"),
];

fn languages() -> impl Iterator<Item = (&'static str, &'static str)> {
    let all = LANGUAGES.into_iter().chain([("uk", "Кр Ф Т С К")]);
    all.flat_map(|(codes, letters)| codes.split(' ').map(move |code| (code, letters)))
}

/// A game as shakmaty writes it, which castles and promotes whenever it can.
fn random_game(seed: u64) -> String {
    let (mut rng, mut position, mut words) = (Rng::with_seed(seed), Chess::default(), Vec::new());
    for ply in 0..240 {
        let moves = position.legal_moves();
        let role = [Role::Queen, Role::Rook, Role::Bishop, Role::Knight][seed as usize % 4];
        let is_pawns_turn = rng.bool();
        let pawn = rng.choice(Vec::from_iter(
            moves.iter().filter(|m| is_pawns_turn && m.role() == Role::Pawn),
        ));
        let special = rng.choice(Vec::from_iter(
            moves.iter().filter(|m| m.is_castle() || m.promotion() == Some(role)),
        ));
        let opening = ["Nf3", "Nf6", "g3", "g6", "Bg2", "Bg7"].get(ply);
        let opening = opening.map(|san| san.parse::<San>().unwrap().to_move(&position).unwrap());
        let Some(m) = opening.or(special.or(pawn).copied()).or_else(|| rng.choice(&moves).copied())
        else {
            break;
        };
        words.extend((ply % 2 == 0).then(|| format!("{}.", ply / 2 + 1)));
        words.push(SanPlus::from_move_and_play_unchecked(&mut position, m).to_string());
    }
    words.join(" ")
}

fn translated(english: &str, letters: &str) -> String {
    let letter = |c: char| Some(letters.split(' ').nth("KQRBN".find(c)?)?.to_owned());
    english.chars().map(|c| letter(c).unwrap_or(c.to_string())).collect()
}

#[test]
fn random_games_go_round_in_every_language() {
    let games = Vec::from_iter((0..4).map(random_game));
    assert!(["=Q", "=R", "=B", "=N", "O-O"].iter().all(|sign| games.concat().contains(sign)));
    for (code, letters) in languages() {
        let foreign = Vec::from_iter(games.iter().map(|game| translated(game, letters)));
        let folder = Folder::new().with("foreign.pgn", foreign.join(" *\n\n"));
        let typed =
            foreign.iter().map(|game| format!("reset; {game}; history; save a.pgn append\n"));
        let script = String::from_iter(typed) + "save a.chs; reset; load a.chs; history";
        let shown = folder.call(["--letters", code, "-e", &script]).ok();
        assert_eq!(shown, [&foreign[..], &foreign[3..]].concat().join("\n"), "{code}");
        for file in ["a.pgn", "foreign.pgn"] {
            let read = folder.run(&format!("for g in games {file} {{ load $g; history }}"));
            assert_eq!(read.ok(), games.join("\n"), "{code} {file}");
        }
    }
}

#[test]
fn moves_are_typed_and_shown_so_wherever_they_stand() {
    for (script, output) in [
        (
            "e4 e5 Re2; lastmove; print lastmove.man, [lastmove], {m: lastmove}.m",
            "Re2\nK [Re2] Re2",
        ),
        ("Cf3 (Cc3) Nf6; goto start; outline", "1. Cf3 Cf6\n1. Cc3"),
        ("let line = [\"Cf3\", \"Cf6\"]; play $line Tg1; history", "1. Cf3 Cf6 2. Tg1"),
        (
            "Cf3 a6 Tg1; print lastmove == \"Tg1\", lastmove == \"Rg1\", \"Cf6\" in moves",
            "true false true",
        ),
        ("Cf3 a6 Tg1; let m = \"$(lastmove)\"; undo; play $m; print $m, lastmove", "Rg1 Tg1"),
        ("e4 e5 Re2; goto start; print (follows e4 any R*), (has Rh1)", "true true"),
        ("e4 a6; re2; set letters en; a5 Nf3 a4 Rg1; lastmove", "Rg1"),
    ] {
        assert_eq!(run(&format!("set letters fr; {script}")).ok(), output, "{script}");
    }
    assert!(run("set letters de; Sf3; positions | map lastmove | tally").ok().contains("Sf3"));
    run("set letters de; Sf3 a6 d3 a5 Sd2").fails_with(&["Sd2 is ambiguous", "Sbd2 or Sfd2"]);
    run("set letters xx").fails_with(&["no piece letters for `xx`", "de, fr"]);
    let refused = run("print 1; Sf3");
    assert_eq!(refused.out, "");
    refused.fails_with(&["`Sf3` is not a move", "`set letters`"]);
    assert_eq!(run("def Td4 { print 1 }; Td4").ok(), "1");
}

#[test]
fn a_script_file_means_the_same_whatever_letters_its_user_has() {
    let folder = Folder::new()
        .with(
            "english.chs",
            "def lift { Rf1; play Rf8 }; setup 4k2r/8/8/8/8/8/8/4K2R w; lift; history",
        )
        .with(
            "german.chs",
            "def out { Nf3 }\nset letters de\ndef back2 { Sf6 }\nout; back2; history",
        );
    assert_eq!(folder.call(["--letters", "fr", "english.chs"]).ok(), "1. Tf1 Tf8");
    assert_eq!(
        folder.call(["--letters", "fr", "-e", "load english.chs; Rd1; lastmove.man"]).ok(),
        "1. Tf1 Tf8\nK"
    );
    let kept = "set letters fr; def step { Re2 }; save a.chs";
    assert_eq!(folder.run(kept).ok(), "");
    assert_eq!(
        folder.run("set letters de; load a.chs; e4 Sf6; step; history").ok(),
        "1. e4 Sf6 2. Ke2"
    );
    assert_eq!(folder.call(["german.chs"]).ok(), "1. Sf3 Sf6");
}

#[test]
fn a_quiz_is_set_and_answered_in_the_letters_chosen() {
    let shown = run("set letters de; e4 e5; quiz \"Develop.\" Sf3 Sc6 Lb5").ok();
    assert!(shown.contains("2. Sf3 Sc6 3. Lb5"), "{shown}");
    let folder = Folder::new().with("a.pgn", "1. Nf3 Nf6 2. Rg1 *");
    let talk = folder
        .pipe(["--letters", "fr", "drill", "a.pgn", "--as", "white"], "Cc3\nCf3\nRg1\nTg1\n")
        .ok();
    for words in ["Cc3 is not the answer", "Right: 1. Cf3", "Rg1 is illegal", "Right: 2. Tg1"] {
        assert!(talk.contains(words), "no `{words}` in {talk}");
    }
}

#[test]
fn a_file_is_read_in_other_letters_only_where_there_is_no_doubt() {
    let load = |text: &[u8]| Folder::new().with("a.pgn", text).run("load a.pgn; history");
    let german =
        load(b"[Event \"x\"]\n\n1. e4 e5 2. Sf3 {Sc3!} Sc6 (2... Df6) *\n\n[Event \"y\"]\n*");
    assert!(german.err.contains("read in German letters"), "{}", german.err);
    assert_eq!(german.ok(), "1. e4 e5 2. Nf3 Nc6");
    let russian =
        encoding_rs::WINDOWS_1251.encode("{Хорошая партия} 1. e4 e5 2. Кf3 Крe7 3. К:e5").0;
    assert_eq!(load(&russian).ok(), "1. e4 e5 2. Nf3 Ke7 3. Nxe5");
    // A German knight or a Czech bishop; a slip in English; and two languages in one game.
    load(b"1. e4 e5 2. Se2").fails_with(&["`Se2` is not a move", "just one reading"]);
    load(b"1. e4 e5 2. Re2").fails_with(&["Re2 is illegal"]);
    load(b"1. Sf3 Nf6").fails_with(&["`Sf3` is not a move"]);
    load(b"1. Sf3 Sf6 2. Sc3 Sc6\n3. Dd4").fails_with(&["a.pgn:2:4", "is illegal"]);
}
