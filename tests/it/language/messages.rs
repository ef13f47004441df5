//! Each kind of error, word for word.

use crate::harness::{Folder, run};

/// Each script, and under it all that it says on standard error.
fn reports(scripts: &[&str]) -> String {
    scripts.iter().map(|script| format!("> {script}\n{}\n", run(script).fails_with(&[]))).collect()
}

#[test]
fn syntax() {
    insta::assert_snapshot!(reports(&[
        "print 1 +",
        "print \"unclosed",
        "if true { print [1, 2 }",
        "if true {",
        "print (1 + 2\nprint 3",
        "print 1 )",
        "}",
        "else { }",
        "let 3 = 4",
        "for x of [1] { }",
        "1..3 |",
        "print 1 < 2 < 3",
        "quiz Mate e4",
        "print \"♘♘\", 1 +* 2",
    ]));
}

#[test]
fn two_ways() {
    insta::assert_snapshot!(reports(&[
        "let n = 1; reach k n",
        "let n = 1; reach k $n + 1",
        "save out/$name.svg",
        "ever check and ply > 9",
        "positions | map ply, score | where score > 0",
    ]));
}

#[test]
fn names() {
    insta::assert_snapshot!(reports(&[
        "scroe",
        "print $x",
        "knight",
        "say Hello there",
        "1..3 | frist",
        "first 3",
        "print while",
        "at",
        "at e4 e5",
        "comment a fine move",
        "def f(a) { }; f 1 2",
        "def while() { }",
        "continue",
        "1..2 | map a: 1, a: 2",
    ]));
}

#[test]
fn a_newcomers_guesses() {
    for (guess, hint) in [
        ("knight to f3", "`Nf3`"),
        ("back.chs", "`load back.chs`"),
        ("my-games.pgn", "`load my-games.pgn`"),
        ("chs check", "for the shell"),
        ("moves | where captured", "`$it.captured`"),
        ("positions | map event", "`tag Event`"),
        ("positions | where White == \"Tal\"", "`tag White`"),
        ("positions | where black like \"Tal\"", "`tag Black`"),
        ("positions | where winner == \"Tal\"", "`side \"Tal\"`"),
        ("positions | where winner == \"draw\"", "1/2-1/2"),
        ("positions | where turn == \"w\"", "`white` and `black`"),
        ("positions | where side me != \"b\"", "`side me` is a colour"),
        ("positions | first | show", "load $game; show"),
        ("positions | where white", "`winner == white`"),
        ("positions | where e4", "`\"e4\" in history`"),
        ("load my old games.pgn 2", "quotes: \"my old games.pgn\""),
        ("save my game.pgn", "quotes: \"my game.pgn\""),
        ("print \"move \" + ply", "never joins text"),
        ("pgn | count", "[Event \"?\"] [Site"),
        ("help lsp", "`chs --help`"),
    ] {
        run(guess).fails_with(&[hint]);
    }
}

#[test]
fn running() {
    insta::assert_snapshot!(reports(&[
        "print 1 + 6 / 0",
        "print \"a\" + \"b\"",
        "print [1, 2][2]",
        "e4; print lastmove.piece",
        "at z9",
        "[1, \"a\"] | sort",
        "1..3 | map print $it",
        "1..3 | where (play e4)",
        "assert checkmate",
        "assert moves | count == 21, \"a move is missing\"",
        "print 9^9^9",
        "print 1..10^9",
    ]));
}

#[test]
fn calls() {
    insta::assert_snapshot!(reports(&[
        "def inner(n) { return 1 / $n }\ndef outer() { return 0..1 | map inner $it }\nouter",
        "def again() { again }\nagain",
    ]));
}

#[test]
fn check_lists_each_fault_once() {
    let script = r#"let a = 1 +
print $a
def broken(x y) {
  print "}", $x
}
broken 1 2
let list = [1 2,
  3,
]
print $list, $missing
if $a = 1 {
  print 1
}
else { print 2 }
1..3 | map $it ** 2
  | sum
def fine(n) { shwo; return $n }
fine
if true { def inner() { }; inner }
def score(a, b, c) { }
score 1 2 3
say Mate in one, and soon
print "{" +
save never.txt; at
"#;
    let folder = Folder::new().with("a.chs", script);
    let ran = folder.call(["check", "a.chs"]);
    assert_eq!((ran.status, folder.path("never.txt").exists()), (Some(1), false));
    let causes = ran.out.lines().filter(|line| line.starts_with("a.chs"));
    insta::assert_snapshot!(Vec::from_iter(causes).join("\n"));
}
