//! Values, operators, variables, control and functions.

use super::{prints, refuses};
use crate::harness::{Folder, project, run};

#[test]
fn a_first_program_runs() {
    let script = r#"
        let total = 0
        for n in 1..10 { $total = $total + reach k $n }      # ranges include both ends
        if checkmate { say "Mate." } else if check { say "Check." } else { say "It is $(turn) to move." }
        seed 1
        while ply < 200 and moves { play (moves | pick) }
        def lines(depth) {
          if $depth == 0 { return 1 }
          let n = 0
          for m in moves { aside { play $m; $n = $n + lines($depth - 1) } }
          return $n
        }
        assert lines 3 == perft 3, "the two counts differ"
        print $total, ply == 200 or not moves"#;
    assert_eq!(run(script).ok(), "It is white to move.\n1770 true");
}

#[test]
fn numbers_are_exact() {
    prints(&[
        ("print 7 / 2, 7 // 2, -7 // 2, -7 % 3, 7 % -3, 7.5 % 2", "3.5 3 -4 2 -2 1.5"),
        ("print 2 / 3, 1 / 3 * 3, 0.1 + 0.2 == 0.3, 1 / 1024", "0.666667 1 true 0.0009765625"),
        ("print -1 / 3000000000, 2^-2, -2^2, 2^3^2, (-1)^10^30", "0.000000 0.25 -4 512 1"),
        ("print 9223372036854775807 + 1, -(2^63) // -1", "9223372036854775808 9223372036854775808"),
    ]);
    refuses(&[
        ("print 1 / 0", "cannot divide by zero"),
        ("print 1 % 0", "cannot divide by zero"),
        ("print 0^-1", "cannot divide by zero"),
        ("print (-2)^0.5", "has no root"),
        ("print 1.5..3", "expected a whole number"),
        ("print 1 < 2 < 3", "cannot be chained"),
    ]);
}

#[test]
fn text_that_spells_a_number_counts_as_one() {
    prints(&[
        (
            r#"print "007", "007" + "1", "007" == 7, "007" == "7", "10" > "9""#,
            "007 8 true false true",
        ),
        (
            r#"print "a" < "b", "2023.01.08" < "2024", turn == "WHITE", "a" == "A""#,
            "true true true false",
        ),
        (
            r#"print "Réti" like "RET", "abc" contains "bc", "B" in "abc", "é♘"[1]"#,
            "true true false ♘",
        ),
    ]);
    refuses(&[
        (r#"print "a" + "b""#, "`+` never joins text"),
        (r#"print "a" < 1"#, "expected a number"),
    ]);
}

#[test]
fn quotes_hold_what_they_should() {
    prints(&[
        (
            r#"let x = 2; print "$x. $($x + 1) \$x \"\\ $ $5 \q $("in$x")""#,
            r#"2. 3 $x "\ $ $5 \q in2"#,
        ),
        (r#"print "a\tb\nc", '$x \n "'"#, "a\tb / c $x \\n \""),
        ("print “it's \"$(1)\"”, ‘a $b’, \"”\"", "it's \"1\" a $b ”"),
    ]);
}

#[test]
fn none_and_truth() {
    prints(&[
        (
            "print none + 1, -none, none < 1, none >= none, none == none",
            "none none false false true",
        ),
        ("print lastmove.man.x, [2, none, 1] | sort", "none [none, 1, 2]"),
        (r#"print [false, none, 0, "", [], 2..1, "0", [0], 0.5] | where $it"#, "[0, [0], 0.5]"),
        ("print false and 1 / 0, true or 1 / 0, not 1 == 2, 1 or 0 and 0", "false true true true"),
    ]);
}

#[test]
fn lists_rows_and_moves() {
    prints(&[
        (
            "print [1] + (2..3), (5..9)[1], 3..1, 1..1 + 1, (1..2) == [1, 2]",
            "[1, 2, 3] 6 [] [1, 2] true",
        ),
        (
            "let a = [1]; let b = $a; $a = $a + [2]; $a = [0] + $a + $a; print $a, $b",
            "[0, 1, 2, 1, 2] [1]",
        ),
        (
            r#"let a = "a text of many bytes"; let b = $a; $a = "$a, $a"; print $b; $b = "$b"; $a"#,
            "a text of many bytes / a text of many bytes, a text of many bytes",
        ),
        (
            r#"let r = [2] | map n: $it, "a b": 3 | first; print $r, $r.n, $r["a b"]"#,
            "{n: 2, a b: 3} 2 3",
        ),
        (r#"e4 d5; print "Bb5" in moves, moves f1 | where $it == "f1b5""#, "true [Bb5+]"),
        (
            "Nf3; let m = lastmove; print $m.from, $m.to, $m.man, $m.captured, $m.long",
            "g1 f3 N none g1-f3",
        ),
    ]);
    refuses(&[
        ("print [1][1]", "there is no item 1: the length is 1"),
        ("print [1][-2]", "-1 is the last"),
        ("print [1] + 2", "`$list + [$item]`"),
        ("e4; print lastmove.piece", "it has from, to, man"),
        ("for x in 3 { }", "expected a list"),
    ]);
}

#[test]
fn variables_belong_to_their_blocks() {
    prints(&[
        ("let x = 1; if true { let x = $x + 1; print $x }; print $x", "2 / 1"),
        ("let x = 1; for i in 1..3 { $x = $x * 2 }; print $x", "8"),
        ("for i in 1..9 { if $i == 2 { continue }; if $i == 4 { break }; print $i }", "1 / 3"),
        ("for i in 1..2 { while true { break }; print $i }", "1 / 2"),
    ]);
    refuses(&[
        ("if true { let y = 1 }; print $y", "there is no variable `$y`"),
        ("$y = 1", "declare it first"),
        ("let total = 1; print $totl", "did you mean `$total`?"),
    ]);
}

#[test]
fn functions() {
    prints(&[
        ("print twice 2, TWICE(3); def twice(n) { return 2 * $n }", "4 6"),
        ("def bump() { $n = $n + 1 }; let n = 0; bump; bump; print $n", "2"),
        ("def find() { for i in 1..9 { aside { e4; return $i } } }; print find, ply", "1 0"),
        ("def down(n) { if $n == 1 { return 0 }; return down($n - 1) }; down 5000", "0"),
    ]);
    refuses(&[
        ("def f() { print $x }; f; let x = 1", "`$x` has no value yet"),
        ("def f() { print $i }; for i in 1..2 { f }", "there is no variable `$i`"),
        ("def bump() { 1 }; print bump", "`bump` gives no value"),
        ("def Nf3() { }", "would be read as a move"),
        ("def f() { }; def F() { }", "is defined twice"),
        ("def f(a, a) { }", "two parameters"),
        ("if true { def f() { } }", "only at the top level"),
        ("for i in 1..2 { f }; def f() { break }", "not inside a loop"),
        ("return", "not inside a function"),
    ]);
}

#[test]
fn aside_puts_the_game_back() {
    prints(&[
        ("e4; aside { e5; reset; clear }; history; undo; ply", "1. e4 / 0"),
        ("for i in 1..3 { aside { e4; break } }; ply", "0"),
        ("aside { e4; aside { e5 }; undo; d4; history }", "1. d4"),
    ]);
    refuses(&[("e4; aside { undo }", "nothing to undo")]);
}

#[test]
fn a_typo_on_the_last_line_is_found_before_the_first_runs() {
    for typo in ["shwo", "print $x", "at e4 e5", "print (1", "1..2 | frist"] {
        let folder = Folder::new();
        let ran = folder.run(&format!("print 1; save a.txt\n{typo}"));
        assert_eq!((&*ran.out, folder.path("a.txt").exists()), ("", false));
        ran.fails_with(&["-e:2:"]);
    }
}

#[test]
fn arguments_input_and_chance() {
    let script = "print $args, $args[0] + 1; print 2 * input \"n? \"; print input";
    let folder = Folder::new().with("a.chs", script);
    assert_eq!(folder.pipe(["a.chs", "07", "x y"], "21\r\n").ok(), "[07, x y] 8\nn? 42\nnone");
    let picks = |seed| run(&format!("seed {seed}; print 1..3 | map (1..10^40 | pick)")).ok();
    assert_eq!(picks(1), picks(1));
    assert_ne!(picks(1), picks(2));
    prints(&[(
        "seed 1; print 1..99 | map (1..3 | where true | pick) | unique | sort",
        "[1, 2, 3]",
    )]);
}

#[test]
fn the_knights_tour_visits_every_square_by_knights_moves() {
    let board = Folder::new().call([project("scripts/knights-tour.chs"), "d4".into()]).ok();
    let steps: Vec<usize> = board.split_whitespace().map(|step| step.parse().unwrap()).collect();
    let path = Vec::from_iter((1..=64).map(|n| steps.iter().position(|&step| step == n).unwrap()));
    assert_eq!(path[0], 4 * 8 + 3);
    assert!(
        path.windows(2).all(|w| (w[0] / 8).abs_diff(w[1] / 8) * (w[0] % 8).abs_diff(w[1] % 8) == 2)
    );
}

#[test]
#[ignore = "needs Stockfish"]
fn the_blunders_script_finds_a_blunder() {
    let folder = Folder::new().with("a.pgn", "1. e4 e5 2. Bc4 Nc6 3. Qh5 Nf6 4. Qxf7# 1-0\n");
    let mut command = folder.command([project("scripts/blunders.chs"), "a.pgn".into()]);
    let path = format!("{}:/usr/games", std::env::var("PATH").unwrap());
    let found = String::from_utf8(command.env("PATH", path).output().unwrap().stdout).unwrap();
    assert!(
        found.lines().any(|line| line.split_whitespace().take(3).eq(["6", "Nf6", "??"])),
        "{found}"
    );
}
