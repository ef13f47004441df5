//! Where statements and arguments end, and what is refused because it could be read two ways.

use super::{prints, refuses};
use crate::harness::{Folder, run};

#[test]
fn statements_end_at_a_line_end_unless_something_is_open() {
    prints(&[
        ("print 1; print 2\nprint 3\r\nprint 4\rprint 5", "1 / 2 / 3 / 4 / 5"),
        ("print [1,\n  2, # two\n  3,\n]", "[1, 2, 3]"),
        ("print (1 +\n 2)", "3"),
        ("print \"a\r\nb\"", "a / b"),
        ("1..3 |\n sum", "6"),
        ("1..3\n  # doubled\n  | map $it * 2\n  | sum", "12"),
        ("if false\n{ print 1 }\nelse\n{ print 2 }", "2"),
        ("#!/usr/bin/env chs\nprint 1 # one;print 2", "1"),
        ("e4 e5 Bc4 Nc6 Qh5 Nf6 Qxf7# # mate\ncheckmate", "true"),
    ]);
    refuses(&[("print 1 +\n2", "but the line ends here")]);
}

#[test]
fn the_first_token_decides_what_a_statement_is() {
    prints(&[
        ("3.25; 1..2; 1 - 0; (1 + 2) * 3; -3; [e4, e5]", "3.25 / 1 / 2 / 1 / 9 / -3 / e4 / e5"),
        ("1. e4 e5 1-0; result", "1-0"),
        ("4k3/8/8/8/8/8/8/R3K3 b Q -; print turn, material", "black KRvK"),
        ("PRINT Reach K 1; If True { Print None }", "9 / none"),
    ]);
}

#[test]
fn a_command_shows_its_result_only_as_a_statement() {
    prints(&[
        ("reach b 10; print reach b 10", "possible locations: 221 / 221"),
        ("for n in 0..1 { reach b $n }", "possible locations: 1 / possible locations: 5"),
        ("def show_it() { ply }; show_it", "0"),
        ("e4 e5; print history; history | first 2; history", "[e4, e5] / e4 / e5 / 1. e4 e5"),
        ("reset; flip; let n = score", ""),
    ]);
}

#[test]
fn arguments_end_at_spaced_operators_and_comparisons() {
    prints(&[
        ("print count Q + count q, tag WhiteElo - tag BlackElo", "2 none"),
        ("tag WhiteElo 2000; tag BlackElo 1850; print tag WhiteElo - tag BlackElo", "150"),
        ("print count P>7, at e1==K and at e8 in [k], reach k 1 < 10", "true true true"),
        ("print reach(k, 1 + 1) + 1, (reach k 1) + 1, reach k (1 + 1)", "26 10 25"),
        ("def same(x) { return $x }; print same 007, same -3, same 1-0, same -", "007 -3 1-0 -"),
        (
            "def same(x) { return $x }; print same ../a/2024-a.pgn, same in.pgn",
            "../a/2024-a.pgn in.pgn",
        ),
        (
            "def same(x) { return $x }; print same Qxh7+, same 10^18, same 3.250",
            "Qxh7+ 10^18 3.250",
        ),
        ("print white, e4, N, knight", "white e4 N knight"),
        ("def n(x) { return $x }; print at b1 == N, n 2", "true 2"),
    ]);
}

#[test]
fn a_two_way_spelling_is_refused_with_two_that_work() {
    let cases = [
        ("let n = 2; print reach k n", "n", ["$n", "\"n\""]),
        (
            "let n = 2; print reach k $n + 1",
            "reach k $n + 1",
            ["reach k ($n + 1)", "(reach k $n) + 1"],
        ),
        ("let n = 2; print reach k $n-1", "reach k $n-1", ["reach k ($n - 1)", "(reach k $n) - 1"]),
        ("print reach k 2 * 3", "reach k 2 * 3", ["reach k (2 * 3)", "(reach k 2) * 3"]),
        ("let x = 1; save a$x.svg", "a$x.svg", ["\"a$x.svg\"", "'a$x.svg'"]),
        (
            "e4; ever check or not ply",
            "ever check or not ply",
            ["ever (check or not ply)", "(ever check) or not ply"],
        ),
        ("[1] | map ply: 5 | map ply", "ply", ["$it.ply", "ply()"]),
        ("[1] | map white: 5 | map white", "white", ["$it.white", "\"white\""]),
    ];
    for (script, doubtful, spellings) in cases {
        run(script).fails_with(&spellings);
        let before = script.strip_suffix(doubtful).unwrap();
        let [a, b] = spellings.map(|spelling| {
            let folder = Folder::new();
            (folder.run(&format!("{before}{spelling}")), folder.path("a1.svg").exists())
        });
        assert_eq!(a.0.status, Some(0), "{script}: {}", a.0.err);
        assert_ne!(a, b, "{script}");
    }
    refuses(&[
        ("for b in 1..2 { print b }", "write `$b` or `\"b\"`"),
        ("1..5 | first 2 + 1", "`first (2 + 1)` or `(… | first 2) + 1`"),
        ("let name = 1; save $name/a.svg", "write \"$name/a.svg\""),
        ("moves | tally $it.man | where count > 4", "`$it.count`"),
    ]);
    prints(&[("[white] | tally | where $it.value == white | count", "1")]);
}

#[test]
fn a_newcomers_guesses_get_the_right_hint() {
    refuses(&[
        ("e2 e4", "write `e2-e4`"),
        ("move e2 e4", "a move needs no command: `e2-e4`"),
        ("move e2 to e4", "a move needs no command: `e2-e4`"),
        ("board", "`show` draws the board"),
        ("new", "`reset` starts a new game"),
        ("q", "`quit` leaves"),
        ("save game", "`save game.pgn`"),
        ("say Hello there", "put text in quotes: \"Hello there\""),
        ("say It's your move!", "put text in quotes: \"It's your move!\""),
        ("say check this out", "put text in quotes: \"check this out\""),
        ("title Forks and pins", "put text in quotes: \"Forks and pins\""),
        ("white", "`turn white`"),
        ("shwo", "did you mean `show`?"),
        ("Nf9", "squares run from a1 to h8"),
        ("print Nf3 in moves", "a move goes in quotes: \"Nf3\""),
        ("print tag White == rival", "text goes in quotes: \"rival\""),
        ("1-0; print result == 1-0", "put it in quotes: \"1-0\""),
        ("e4; at lastmove.to", "write `(lastmove.to)`"),
        ("reach k 1+1", "a sum goes in brackets: (1+1)"),
        ("count", "`| count`"),
    ]);
}

#[test]
fn so_do_the_habits_of_other_languages() {
    refuses(&[
        ("x = 3", "`let x = …` declares"),
        ("let x = 1; $x ++", "`$x += 1`"),
        ("let x = 1; print x + 1", "the variable is written `$x`"),
        ("print check && true", "write `and`"),
        ("print check || true", "write `or`"),
        ("print !check", "write `not`"),
        ("print 2 ** 3", "`^`"),
        ("print 1 <> 2", "`!=`"),
        ("print 1e5", "`10^5`"),
        ("print 1 2", "a comma between values"),
        ("if check { } elif true { }", "`else if`"),
        ("function f() { }", "`def name(a, b) { … }`"),
        ("for i in range(3) { }", "write `0..2`"),
        ("print [1].length", "`$list | count`"),
        ("print 0..2..10", "for a longer step"),
        ("for i in range(10):\n    print i", "`for i in 0..9 { … }`"),
        ("for i in range(1, n):", "`for i in 1..$n - 1 { … }`"),
        ("def f():\n    return 1", "`def f() { … }`"),
        ("if check:", "`if check { … }`"),
        ("while True:", "`while True { … }`"),
        ("try:", "`try { … }`"),
        ("if check { } else:", "`else { … }`"),
        ("for k, v in $m { }", "`for [k, v] in $map { … }`"),
        ("let xs = []; $xs.append(1)", "`$xs += [ITEM]`"),
        ("let xs = []; print $xs[1:3]", "a slice is a range"),
        ("let xs = []; if $xs is None { }", "`$x == none`"),
        ("print [$x * 2 for x in 1..3]", "write a pipeline"),
        ("print date > 1972.07.11", "a date goes in quotes: \"1972.07.11\""),
        ("print date > 1972-07-11", "\"1972.07.11\" or `1972 - 07 - 11`"),
        ("// note", "a comment starts with"),
    ]);
}
