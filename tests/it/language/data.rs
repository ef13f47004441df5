//! Maps, lists, text, numbers, errors and a programmer's tools, by plain example.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use super::{prints, refuses};
use crate::harness::{Folder, run, shared};

#[test]
fn maps_keep_any_keys_in_the_order_of_arrival() {
    prints(&[
        (
            "let key = [1]; let m = {name: 1, \"any text\": 2, ($key): 3}; print keys $m, $key in $m",
            "[name, any text, [1]] true",
        ),
        ("print without {a: 1, b: 2} a, {a: 1, b: 2} + {c: 3, a: 4}", "{b: 2} {a: 4, b: 2, c: 3}"),
        ("for [k, v] in {b: 1, a: 2} { print $k, $v }", "b 1 / a 2"),
        ("print {a: 1} | map $it", "[[a, 1]]"),
        (
            "let worth = {P: 1, N: 3, B: 3, R: 5, Q: 10, K: 0}; let total = 0
             for c in \"RNBQKBNR\" | chars { $total += $worth[$c] }; print $total",
            "32",
        ),
    ]);
}

#[test]
fn an_assignment_changes_no_other_value() {
    prints(&[
        ("let a = [1, 2]; let b = $a; $a[0] = 9; $a[-1] -= 5; print $a, $b", "[9, -3] [1, 2]"),
        (
            "let r = [0, 0]; let g = [$r, $r]; $g[1][0] += 1; print $g, $r",
            "[[0, 0], [1, 0]] [0, 0]",
        ),
        ("def f(m) { $m.a = 2; return $m }; let m = {a: 1}; print f $m, $m", "{a: 2} {a: 1}"),
        ("let a = [1, 2]; $a[0] = $a; print $a", "[[1, 2], 2]"),
        ("let a = [1, 2]; for n in $a { $a[1] = 7; print $n }", "1 / 2"),
        ("let [a, b] = [1, [2]]; print $b, $a", "[2] 1"),
    ]);
}

#[test]
fn a_default_stands_only_for_what_is_missing() {
    prints(&[
        ("print none ?? 1, {a: 1}.b ?? 2, [1][5] ?? 3, 0 ?? 4, false ?? 5", "1 2 3 0 false"),
        ("print 2 ?? 1 == 1, 5 ?? 1 + 2, 1 ?? 1 / 0", "false 5 1"),
    ]);
    refuses(&[("print [1][1 / 0] ?? 2", "divide by zero")]);
}

#[test]
fn lists_are_sliced_and_sifted() {
    prints(&[
        ("let a = [1, 2, 3, 4, 5]; print $a[-1], $a[1..3], \"Réti\"[1..2]", "5 [2, 3, 4] ét"),
        (
            "let a = [-2147483648] + (1..99 | map $it % 40); $a -= [7, 39]
             print length $a, ($a | sum) - $a[0], $a[0] in [7], ([5] + [5, 5, 5, 5]) - [5] + ['x']",
            "95 1651 false [x]",
        ),
        ("print 7 not in [1], [1, 2, 5] & [5, 2, 9], [1, 2, 3] - [2]", "true [2, 5] [1, 3]"),
        ("print [1] + [2, 3] & [3]", "[1, 3]"),
        ("let long = (1..100 | map \"x$it\") + moves; print \"e2e4\" in $long", "true"),
        ("let long = (1..100 | map \"x$it\") + [P]; print pawn in $long, p in $long", "true false"),
    ]);
}

#[test]
fn stages_reshape_and_any_command_is_one() {
    prints(&[
        ("print [[1], [2, [3]], []] | flatten", "[1, 2, [3]]"),
        ("print [\"a\", \"b\"] | numbered", "[[0, a], [1, b]]"),
        ("print 1..3 | group $it % 2", "[{value: 1, items: [1, 3]}, {value: 0, items: [2]}]"),
        ("let a = [\"aa\", \"z\"]; print ($a | min length $it), ($a | max length $it)", "z aa"),
        ("def less(x, y) { return $x - $y }; print \"a b c\" | split | length | less 1", "2"),
    ]);
}

#[test]
fn text_is_taken_apart() {
    prints(&[
        ("print length \"Réti\", length [1, 2], length {a: 1}, chars \"ab\"", "4 2 1 [a, b]"),
        ("print split \" a  b \", split \"a-b\" \"-\", trim \" c \"", "[a, b] [a, b] c"),
        ("print upper \"é\", lower \"É\", replace \"1.2.3\" \".\" \"-\"", "É é 1-2-3"),
        ("print \"<$(pad Tal 5)><$(pad 42 -5)>\"", "<Tal  ><   42>"),
        (r"print regex '300+3' '(\d+)\+(\d+)', regex 'x' '\d'", "[300+3, 300, 3] none"),
    ]);
}

#[test]
fn numbers_are_exact_where_they_can_be() {
    prints(&[
        ("print abs -2, floor -0.5, ceil -0.5, round -2.5, round 2.345 2", "2 -1 0 -3 2.35"),
        ("print sqrt 2, exp 1, ln 10, 2 ^ 0.5 + 1", "1.414214 2.718282 2.302585 2.414214"),
        ("print sqrt 144, round(1 / (1 + 10 ^ (-200 / 400)), 2)", "12 0.76"),
    ]);
}

#[test]
fn squares_have_coordinates_and_values_have_types() {
    prints(&[
        ("let s = e4; print $s.file, $s.rank, square 1 8, square 0 1", "5 4 a8 none"),
        (
            "print [1, sqrt 2, \"a\", true, none, [], {}, (moves | first), game] | map type $it",
            "[number, number, text, truth, nothing, list, map, move, game]",
        ),
    ]);
}

#[test]
fn files_are_read_and_written_by_their_kind() {
    let folder = Folder::new()
        .with("a.csv", "\u{feff}name;points\r\nRéti;2,5\r\n")
        .with("a.json", "{\"a\": [1]}");
    let script = "print (read a.csv)[0].points * 2, (read a.json).a
                  [\"x\", \"y\"] | save new/folder/a.txt; print read new/folder/a.txt
                  read a.csv | save b.csv";
    assert_eq!(folder.run(script).ok(), "5 [1]\n[x, y]");
    assert!(folder.read("b.csv").starts_with("\u{feff}name,points"));
}

#[test]
fn bad_input_gets_an_error_with_its_place() {
    refuses(&[
        ("print {a: 1}.b", "-e:1:7: error: a map has no field `b`"),
        ("let m = {a: 1}; print $m[[1]]", "no key `[1]`"),
        ("let m = {}; $m.a += 1", "no key `a`"),
        ("let a = [1]; $a[1] = 1", "no item 1"),
        ("let [a, b] = [1]", "a list of 2 items"),
        ("print regex 'a' '('", "-e:1:17: error: this is no regular expression"),
        ("let p = '('; print regex 'a' $p", "unclosed group"),
        ("print sqrt -1", "no square root"),
        ("print (-8) ^ 0.5", "no root"),
        ("print ln 0", "logarithm"),
        ("print exp 1000", "overflows"),
        ("print (exp 700) * (exp 700)", "overflows"),
        ("fail \"my own\"", "-e:1:1: error: my own"),
    ]);
    let folder = Folder::new().with("a.csv", "a,b\n1,\"2\n").with("a.json", "{\"a\": }");
    folder.run("read a.csv").fails_with(&["a.csv:2:", "never closed"]);
    folder.run("read a.json").fails_with(&["a.json:1:7", "not JSON"]);
}

#[test]
fn a_malformed_pattern_is_refused_before_the_run() {
    for (pattern, example) in
        [("has Xd4", "Pd4"), ("follows Zz9", "Bxh7+"), ("material KRx", "KRP*v")]
    {
        let ran = run(&format!("print 1; {pattern}"));
        assert_eq!(ran.out, "");
        ran.fails_with(&["-e:1:", example]);
    }
}

#[test]
fn try_catches_errors_and_puts_things_back() {
    prints(&[
        ("try { fail \"no\"; print 1 } catch e { print $e }; print 2", "no / 2"),
        (
            "rules on; for m in [\"Ke5\", \"e4\"] { try { play $m } catch e { } }; print history",
            "[e4]",
        ),
        ("try { aside { e4; fail \"x\" } } catch e { print ply }", "0"),
        ("try { try { fail \"a\" } catch e { fail \"$e b\" } } catch e { print $e }", "a b"),
        (
            "try { for n in 1..3 | map 6 / (2 - $it) { print $n } } catch e { print $e }",
            "6 / cannot divide by zero",
        ),
    ]);
}

#[test]
fn try_does_not_catch_a_limit() {
    for (endless, limit) in [
        ("print 10^100000", "100000 digits"),
        ("f", "5000 deep"),
        ("print 1..10^100", "1 GB"),
        ("print pad 'a' (10^12)", "1 GB"),
        ("while true { Nf3 Nf6 Ng1 Ng8 }", "500000 half-moves"),
        ("let m = {}; while true { $m = {a: $m} }", "200 deep"),
        ("let m = {}; while true { $m.a = $m }", "200 deep"),
        ("let a = [1, 1]; while true { $a[0] = $a; $a[1] = $a }", "1 GB"),
    ] {
        refuses(&[(&format!("def f() {{ f }}; try {{ {endless} }} catch e {{ }}"), limit)]);
    }
}

#[test]
fn a_jump_leaves_every_block_behind_it() {
    for (jumps, wanted) in [
        ("for n in 1..3 { try { aside { e4; if $n == 2 { break }; continue } } catch e { } }", "0\n"),
        ("for n in 1..10^100 | map $it { aside { e4; try { break } catch e { } } }", "0\n"),
        (
            "def f() { for n in 1..9 | where $it > 2 { try { aside { e4; return $n } } catch e { } } }
             print f",
            "3\n0\n",
        ),
        ("for a in 1..2 | map $it { for b in 5..9 | map $it { break }; print $a }", "1\n2\n0\n"),
    ] {
        // A `try` that was left must not catch what comes after.
        let ran = run(&format!("{jumps}; print ply; fail \"after\""));
        assert_eq!(ran.out, wanted, "{jumps}");
        ran.fails_with(&["after"]);
    }
}

#[test]
fn a_function_may_take_any_name_but_a_control_form() {
    for name in ["length", "sort", "find", "has", "either", "ever", "try", "test", "fail", "aside"]
    {
        let script = format!("def {name}(x) {{ return $x + 1 }}; print {name} 1, (2 | {name})");
        prints(&[(&script, "2 3")]);
    }
    prints(&[("def print(x) { say \"<$x>\" }; print 1", "<1>")]);
    refuses(&[("def if() { }", "keyword"), ("def return() { }", "keyword")]);
}

#[test]
fn tests_each_start_afresh_and_go_on_after_a_failure() {
    let script = "test \"a\" { e4; assert ply == 1 }
                  test \"b\" { assert ply == 1 }
                  test \"c\" { assert ply == 0 }";
    let folder = Folder::new().with("a.chs", script).with("b.chs", "test \"a\" { assert true }");
    assert_eq!(folder.call(["a.chs"]).ok(), "");
    assert!(folder.call(["test", "b.chs"]).ok().contains("1 passed"));
    let ran = folder.call(["test", "a.chs"]);
    assert_eq!(ran.status, Some(1));
    for part in ["ok   a", "FAIL b", "a.chs:2:", "ok   c", "2 passed, 1 failed"] {
        assert!(ran.out.contains(part) || ran.err.contains(part), "no `{part}` in {ran:?}");
    }
    let folder = folder.with("c.chs", "test \"a\" { quit }; test \"b\" { }; quit; test \"c\" { }");
    let ran = folder.call(["test", "c.chs"]);
    assert!(ran.out.contains("ok   b") && ran.out.contains("1 passed, 2 failed"), "{ran:?}");
}

#[test]
#[cfg(unix)]
fn step_waits_for_enter_before_each_statement() {
    let script = "# Hello\ndef f() { return 41 }\nprint f + 1\nprint f + 2\n";
    let folder = Folder::new().with("a.chs", script);
    let mut terminal = crate::terminal::Terminal::open(folder.command(["--step", "a.chs"]));
    for (statement, answer) in [("> print f + 1", "42"), ("> print f + 2", "43")] {
        terminal
            .wait_for(statement)
            .wait_until("a wait for Enter", |terminal| !terminal.is_cooked());
        assert!(!terminal.text().contains(answer));
        terminal.press("\r").wait_for(answer);
    }
    assert!(terminal.text().starts_with("# Hello\ndef f() { return 41 }\n"));
    assert_eq!(terminal.finish(), Some(0));
}

#[test]
fn what_is_no_longer_a_game_is_not_asked_about_the_board() {
    let folder = Folder::new().with("a.pgn", "[White \"Tal\"]\n\n1. e4 *\n");
    for stages in
        ["map tag White | where ply > 10", "tally tag White | sort ply", "map 1 | where deep"]
    {
        let script = format!("def deep() {{ return ply > 10 }}; games a.pgn | {stages}");
        folder.run(&script).fails_with(&["-e:1:", "this reads a game"]);
    }
}

#[test]
fn a_game_has_one_result_at_all_its_positions() {
    let folder = Folder::new().with("a.pgn", "[Result \"1-0\"]\n\n1. e4 e5 (1... c5 2. Nf3) 1-0\n");
    for source in ["games a.pgn |", "load a.pgn;"] {
        for positions in ["positions", "positions all"] {
            let script = format!("{source} {positions} | map tag Result | unique | join");
            assert_eq!(folder.run(&script).ok().lines().last(), Some("1-0"), "{script}");
        }
    }
}

/// With a question that would take minutes on all its positions.
fn one_huge_game() -> (Folder, &'static str) {
    let game = format!("[Event \"?\"]\n\n{}*\n", "Nf3 Nf6 Ng1 Ng8 ".repeat(25_000));
    let slow = "def slow() { return 1..10^4 | sum }; games a.pgn | positions | where slow";
    (Folder::new().with("a.pgn", game), slow)
}

#[test]
fn first_stops_the_positions_of_one_huge_game() {
    let (folder, slow) = one_huge_game();
    for threads in ["1", "2"] {
        let script = format!("{slow} | first 3 | map ply | join ' '");
        assert_eq!(folder.call(["--threads", threads, "-e", &script]).ok(), "0 1 2");
    }
}

#[test]
#[cfg(unix)]
fn ctrl_c_stops_them_too_and_is_not_caught() {
    let (folder, slow) = one_huge_game();
    let (def, question) = slow.split_once("; ").unwrap();
    // The note is the sign that chs is running, and ready for the signal.
    let script = format!("{def}; a1-a5; try {{ {question} | count }} catch e {{ }}");
    let mut chs = folder.command(["-e", &script]).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(chs.stderr.take().unwrap()).lines();
    said.next();
    let signal = format!("sleep 0.2; kill -INT {}", chs.id());
    Command::new("sh").args(["-c", &signal]).status().unwrap();
    assert!(said.any(|line| line.unwrap().contains("interrupted")));
    assert_eq!(chs.wait().unwrap().code(), Some(130));
}

#[test]
#[ignore = "needs ../shared"]
fn the_positions_of_a_thousand_games_are_tallied() {
    let games = format!("games '{}' | first 1000", shared("games/online.pgn.gz").display());
    let tallied = run(&format!("{games} | positions | tally | map $it.count | sum")).ok();
    assert_eq!(tallied, run(&format!("{games} | map ply + 1 | sum")).ok());
}

#[test]
fn a_missing_heading_is_noted_and_the_tenth_board_is_not_the_first() {
    let folder = Folder::new()
        .with("a.csv", "Ash,1800\nElm,1700")
        .with("b.csv", "Round,White\n1.10,Ash\n1.11,Elm");
    assert!(folder.run("read a.csv").err.contains("`Ash,1800` of a.csv is taken for its heading"));
    let rounds = folder.run("print (read b.csv | map $it.Round)");
    assert_eq!((&*rounds.err, rounds.out.trim()), ("", "[1.10, 1.11]"));
}

#[test]
fn a_pattern_may_be_in_a_folder_whose_name_is_like_one() {
    let folder = Folder::new();
    assert_eq!(folder.run("save 'Open [1]/a.pgn'; games 'Open [1]/*.pgn' | count").ok(), "1");
}

#[test]
fn saved_facts_compare_as_they_did() {
    let asked = "print $facts[0] == 1972, $facts[1] > '1.9', $facts[2] == $facts[2], $keyed[$facts[0]], tag Date";
    let kept = "tag Date '1972.05.01'; tag Round '1.10'; let facts = [tag Date, tag Round, winner]
                let keyed = {(tag Date): 1}; reset; save a.chs";
    let folder = Folder::new();
    assert_eq!(folder.run(&format!("{kept}; {asked}")).ok(), "true true false 1 none");
    assert_eq!(folder.run(&format!("load a.chs; {asked}")).ok(), "true true false 1 none");
}

#[test]
fn a_spreadsheets_heading_is_found_and_its_cells_keep_their_sense() {
    for (text, question, wanted) in [
        (",points\nTal,4\nEuwe,3\n", "map $it.points", "[4, 3]"),
        (",,,Club championship\nname,1,2,3\nTal,1,0,1\n", "map $it.name", "[Tal]"),
        ("name,points\n\nTal,absent\nEuwe,3\n", "map $it.name", "[Tal, Euwe]"),
        ("name,share\nA,91.5\nB,91.25\nC,80.10\n", "map $it.share | max", "91.5"),
        (",,Printed today\nname,club,points\nTal,Riga,4\n", "map $it.points", "[4]"),
        ("Club Open, 2024\n\nname,points\nTal,4\n", "map $it.points", "[4]"),
        ("name,points\n\nTal,4\nEuwe,3\n\u{1a}", "map $it.points", "[4, 3]"),
        ("name;change\nTal;+5,5\nEuwe;-3,5\n", "map $it.change | sum", "2"),
        ("name;phone\nTal;+33.612345670\n", "map $it.phone", "[+33.612345670]"),
        ("round,name\n1.9,A\n1.11,C\n1.10,B\n", "sort $it.round | map $it.name", "[A, B, C]"),
    ] {
        let ran = Folder::new().with("a.csv", text).run(&format!("print read a.csv | {question}"));
        assert_eq!(ran.ok(), wanted, "{text}");
    }
}
