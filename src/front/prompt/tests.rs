//! Completion and colouring, without a terminal.

use super::complete::offers;
use super::scan::{Kind, Known, Scan};
use crate::chess::Position;
use crate::game::Rules;

fn known() -> Known {
    let (variables, functions) = (vec!["total".into()], vec!["lines".into()]);
    Known { position: Position::START, rules: Rules::Warn, variables, functions }
}

fn offered(typed: &str) -> String {
    Vec::from_iter(offers(typed, &known()).1.into_iter().map(|offer| offer.display)).join(" ")
}

fn words_of(kind: Kind, entry: &str) -> Vec<&str> {
    let words = Scan::of(entry, &known()).words.into_iter();
    words.filter(|word| word.1 == kind).map(|word| &entry[word.0]).collect()
}

#[test]
fn tab_offers_what_can_stand_there() {
    for (typed, wanted) in [
        ("N", "Na3 Nc3 Nf3 Nh3"),
        ("nf", "Nf3"),
        ("b", "b3 b4 back best break"),
        ("e2", "e2-e3 e2-e4"),
        ("g1-f", "g1-f3"),
        ("e4 d5 ex", "exd5"),
        ("1.e4 e5 2.Q", "Qe2 Qf3 Qg4 Qh5"),
        ("e4 e5 (c5 Nf3) B", "Ba6 Bb5 Bc4 Bd3 Be2"),
        ("e4 e5 (c", "c5 c6"),
        ("e4; e5; K", "Ke2"),
        ("e2-e5 g", "g5 g6"),
        ("e4 e5 Nf3 Nf6 Be2 Be7 O", "O-O"),
        ("e4; reset; e", "e3 e4 eco eval ever"),
        ("undo; Nf", ""),
        ("e5 N", ""),
        ("e4 {a N", ""),
        ("play Nf", "Nf3"),
        ("sho", "show"),
        ("SHO", "show"),
        ("lin", "lines"),
        ("def twice(n) { twi", "twice"),
        ("show ", "plain reach"),
        ("show reach cam", "camel"),
        ("reach k ", ""),
        ("at e", "e1 e2 e3 e4 e5 e6 e7 e8"),
        ("attackers e4 ", "black white"),
        ("remove a1 b2 c8", "c8"),
        ("put white kn", "knight"),
        ("set theme g", "green grey"),
        ("score ", "append black white"),
        ("arrow a1 (at e2) r", "red"),
        ("tag Wh", "White WhiteElo"),
        ("? oper", "operators"),
        ("moves | ta", "tally"),
        ("moves |\n  fir", "first"),
        ("moves | to c", "csv"),
        ("moves | where not checkm", "checkmate"),
        ("if count Q > 1 and stale", "stalemate"),
        ("print $to", "$total"),
        ("for tower in 1..3 { say \"a $to", "$total $tower"),
        ("say \"sho", ""),
        ("# sho", ""),
        ("load Cargo.t", "Cargo.toml"),
        ("games a.pgn \"src/fr", "front/"),
    ] {
        assert_eq!(offered(typed), wanted, "after `{typed}`");
    }
}

#[test]
fn only_what_is_surely_wrong_is_marked() {
    assert_eq!(words_of(Kind::Wrong, "e4 e4 e4"), ["e4"]);
    assert_eq!(words_of(Kind::Wrong, "shwo; moves | frist; e4 oops"), ["shwo", "frist", "oops"]);
    for entry in ["undo; e5", "e2-e5", "load a.pgn; Kd7", "for n in 1..2 { e5 }", "say white"] {
        assert_eq!(words_of(Kind::Wrong, entry), [""; 0], "in `{entry}`");
    }
    for example in crate::commands::all().map(|command| command.example) {
        assert_eq!(words_of(Kind::Wrong, example), [""; 0], "in `{example}`");
    }
}

#[test]
fn a_comment_is_told_from_mate_and_from_text() {
    assert_eq!(words_of(Kind::Comment, "f3 e5 g4 Qh4# {So.}; say \"a # b\" # c"), ["{So.}", "# c"]);
}

#[test]
fn any_half_typed_entry_can_be_scanned() {
    let parts = [
        "e4",
        "1.",
        " ",
        " ",
        "\n",
        "(",
        ")",
        "[",
        "]",
        "{",
        "}",
        "\"",
        "'",
        "“",
        "\\",
        "$",
        "|",
        ";",
        "#",
        "é",
        "♞",
        "..",
        "-",
        "put",
        "load",
        "let",
        "[A \"b\"]",
        "1-0",
        "?",
        "8/8",
        "\u{a0}",
    ];
    let (mut rng, known) = (fastrand::Rng::with_seed(1), known());
    for _ in 0..5_000 {
        let entry: String = (0..rng.usize(..9)).filter_map(|_| rng.choice(parts)).collect();
        let words = Scan::of(&entry, &known).words;
        assert!(words.iter().all(|word| entry.get(word.0.clone()).is_some()), "{entry:?}");
        assert!(entry.is_char_boundary(offers(&entry, &known).0), "{entry:?}");
    }
}
