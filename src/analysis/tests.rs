//! Completion and colouring, without a terminal.

use std::sync::LazyLock;

use super::{Analysis, TokenClass};
use crate::base::Source;
use crate::eval::Interpreter;
use crate::runtime::Session;

fn analysed(text: &str) -> Analysis<'static> {
    static CONTEXT: LazyLock<Interpreter> = LazyLock::new(|| {
        let mut context = Interpreter::new(Session::default(), &[]);
        let earlier = Source::new("", "let total = 0; def lines { }");
        context.run(earlier, &mut super::rehearsal::Silence).unwrap();
        context
    });
    Analysis::new(Source::new("entry", text), &CONTEXT)
}

fn offered(typed: &str) -> Vec<String> {
    analysed(typed).completions(typed.len()).offers.into_iter().map(|offer| offer.label).collect()
}

fn words_of(class: TokenClass, entry: &str) -> Vec<&str> {
    let words = analysed(entry).judged_tokens().into_iter();
    words.filter(|word| word.1 == class).map(|word| &entry[word.0.range()]).collect()
}

#[test]
fn tab_offers_what_can_stand_there() {
    for (typed, wanted) in [
        ("N", "Na3 Nc3 Nf3 Nh3"),
        ("nf", "Nf3"),
        ("e2", "e2-e3 e2-e4"),
        ("g1-f", "g1-f3"),
        ("e4 d5 ex", "exd5"),
        ("1.e4 e5 2.Q", "Qe2 Qf3 Qg4 Qh5"),
        ("e4 e5 (c5 Nf3) B", "Ba6 Bb5 Bc4 Bd3 Be2"),
        ("e4 e5 (c", "c5 c6"),
        ("e4; e5; K", "Ke2"),
        ("e2-e5 g", "g5 g6"),
        ("e4 e5 Nf3 Nf6 Be2 Be7 O", "O-O"),
        ("e4; undo; Nf", "Nf3"),
        ("e4 e5; back; Nf", "Nf6"),
        ("play $m; Nf", ""),
        ("lines; reset; Nf", "Nf3"),
        ("for n in 1..2 { Nf", ""),
        ("e4; quiz \"Well?\" Nf", "Nf6"),
        ("print lastmove.cap", "captured"),
        ("moves | tally | map $it.val", "value"),
        ("if check { } el", "else"),
        ("if $total li", "like"),
        ("if check { let tower = 1 }; print $to", "$total"),
        ("e5 N", ""),
        ("e4 {a N", ""),
        ("play Nf", "Nf3"),
        ("set letters de; Sf3; Sf", "Sf6"),
        ("sho", "show"),
        ("SHO", "show"),
        ("lines", "lines"),
        ("def twice(n) { twi", "twice"),
        ("show pl", "plain"),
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
        ("moves | tal", "tally"),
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
        assert_eq!(offered(typed).join(" "), wanted, "after `{typed}`");
    }
    for (typed, wanted, unwanted) in [
        ("b", ["b3", "back", "break"], "black"),
        ("moves | s", ["sort", "save", "sum"], "say"),
        ("print s", ["score", "stalemate", "side"], "say"),
    ] {
        let has = |word: &str| offered(typed).iter().any(|offer| offer == word);
        assert!(wanted.into_iter().all(has) && !has(unwanted), "after `{typed}`");
    }
}

#[test]
fn only_what_is_surely_wrong_is_marked() {
    assert_eq!(words_of(TokenClass::Wrong, "e4 e4 e4"), ["e4"]);
    assert_eq!(
        words_of(TokenClass::Wrong, "shwo; moves | frist; e4 oops"),
        ["shwo", "frist", "oops"]
    );
    for entry in [
        "lines; e5",
        "e2-e5",
        "load a.pgn; Kd7",
        "try { e5 } catch { }",
        "for n in 1..2 { e5 }",
        "say white",
    ] {
        assert_eq!(words_of(TokenClass::Wrong, entry), [""; 0], "in `{entry}`");
    }
    for example in crate::commands::all().map(|command| command.example) {
        assert_eq!(words_of(TokenClass::Wrong, example), [""; 0], "in `{example}`");
    }
}

#[test]
fn a_comment_is_told_from_mate_and_from_text() {
    assert_eq!(
        words_of(TokenClass::Comment, "f3 e5 g4 Qh4# {So.}; say \"a # b\" # c"),
        ["{So.}", "# c"]
    );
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
    let mut rng = fastrand::Rng::with_seed(1);
    for _ in 0..5_000 {
        let entry: String = (0..rng.usize(..9)).filter_map(|_| rng.choice(parts)).collect();
        let analysis = analysed(&entry);
        let mut done = 0;
        for (span, _) in analysis.judged_tokens() {
            assert!(entry.get(done..span.range().start).is_some(), "{entry:?}");
            done = span.range().end;
        }
        let cursor = entry.floor_char_boundary(rng.usize(..=entry.len()));
        assert!(entry.get(analysis.completions(cursor).start..cursor).is_some(), "{entry:?}");
        assert!(analysis.indentation() <= 9 && entry.is_char_boundary(done), "{entry:?}");
    }
}

#[test]
fn the_next_line_is_indented_by_what_is_open() {
    for (entry, levels) in [
        ("if check {\n", 1),
        ("def f {\n  for m in [ # ]\n", 2),
        ("if check { print \"{\" }; moves | # so\n", 1),
        ("if check { say \"a\n", 0),
        ("if check { e4 {Best\n", 0),
        ("e4 (d4\n", 1),
        ("let m = {a: 1,\n", 1),
    ] {
        assert_eq!(analysed(entry).indentation(), levels, "after {entry:?}");
    }
}

#[test]
fn a_variable_leads_to_the_declaration_in_force() {
    let script = "def f(n) { print $n, $late }\nlet n = 1\nfor n in 1..2 { print $n }\n\
                  if $n { let n = 2 }\nprint $n\nlet late = 3";
    let analysis = analysed(script);
    let line_of = |(at, _)| {
        let declared = analysis.definition(at).unwrap().place.span.range().start;
        script[..declared].matches('\n').count() + 1
    };
    assert_eq!(Vec::from_iter(script.match_indices('$').map(line_of)), [1, 6, 3, 2, 2]);
}
