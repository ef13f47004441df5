//! Every stage on plain lists, and the formats that items are written in.

use super::{prints, refuses};
use crate::harness::{Folder, run};

#[test]
fn choosing_and_ordering() {
    prints(&[
        ("print 1..6 | where $it % 2 == 0 | map $it * $it", "[4, 16, 36]"),
        ("print 1..5 | first, 1..5 | first 2, 1..5 | first 0, [] | first", "1 [1, 2] [] none"),
        ("print 1..5 | last, [1, 2] | last 9, 1..5 | where true | last 2", "5 [1, 2] [4, 5]"),
        ("print 1..3 | skip 2, [1, 2] | skip 9, 1..3 | map $it | skip 1", "[3] [] [2, 3]"),
        (r#"print ["b", "10", "a", "9", none] | sort"#, "[none, 9, 10, a, b]"),
        (
            "print 1..6 | sort $it % 2, [[2, 1], [1, 2]] | sort",
            "[2, 4, 6, 1, 3, 5] [[1, 2], [2, 1]]",
        ),
        ("print 1..70000 | sort $it % 2 | skip 34999 | first 2", "[70000, 1]"),
        (
            "print 1..3 | reverse, [2, 1, 2] | unique, 1..9 | unique $it // 5",
            "[3, 2, 1] [2, 1] [1, 5]",
        ),
        ("print 1..2 | map (1..$it | map $it * 2)", "[[2], [2, 4]]"),
    ]);
    refuses(&[("1..3 | first -1", "0 or more"), ("5 | count", "expected a list")]);
}

#[test]
fn summing_up() {
    prints(&[
        (r#"let l = [1, none, "10", 2.5]; print $l | count, $l | sum, $l | mean"#, "4 13.5 4.5"),
        (r#"let l = [1, none, "10", 2.5]; print $l | min, $l | max"#, "1 10"),
        ("print [] | sum, [] | mean, [none] | max, [] | pick, none | count", "0 none none none 0"),
        (r#"print 1..3 | join, 1..3 | join ", ""#, "1 2 3 1, 2, 3"),
        ("if moves | count > 5 and true { print moves | count * 2 }", "40"),
    ]);
    refuses(&[
        (r#"[1, "a"] | sum"#, "expected a number"),
        (r#"[1, "a"] | max"#, "cannot be ordered"),
    ]);
}

#[test]
fn ranges_and_pipelines_are_lazy() {
    prints(&[
        ("print 1..10^100 | where $it % 7 == 0 | unique | skip 1 | first 2", "[14, 21]"),
        ("for n in 1..10^100 | map -$it { print $n; break }", "-1"),
        ("print [1, 0] | map 1 / $it | first", "1"),
        ("print 1..10^30 | count == 10^30, 1..10^30 | reverse | first == 10^30", "true true"),
        ("print 1..10^30 | skip 10^25 | first == 10^25 + 1, 10^20 in 1..10^30", "true true"),
        ("print 1..10^30 | last 10^25 | count == 10^25", "true"),
    ]);
}

#[test]
fn the_expression_of_a_stage_changes_nothing() {
    let replies = "def replies(m) { aside { play $m; return moves | count } }";
    prints(&[(&format!("{replies}; print moves | map replies $it | sum, ply"), "400 0")]);
    refuses(&[
        ("1..2 | map (play e4)", "cannot change the game"),
        ("1..2 | map (save a.txt)", "cannot print, write"),
        ("def loud() { aside { ply }; return true }; 1..2 | where loud", "cannot print, write"),
        (
            "let n = 0; def bump() { $n = 1; return true }; ever bump",
            "cannot change a top-level variable",
        ),
    ]);
}

#[test]
fn rows_make_an_aligned_table_or_a_chart() {
    prints(&[
        (
            "[1, 10] | map n: $it, reach k $it",
            " n  reach k $it /  1            9 / 10          441",
        ),
        ("moves g1 | map $it.to, $it.captured", "to  captured / f3 / h3"),
        ("[e4, d4, d4] | tally", "value  count / d4         2 / e4         1"),
    ]);
    let chart = run("[e4, d4, d4] | tally | chart").ok();
    assert_eq!(chart, format!("d4  {} 2\ne4  {} 1", "#".repeat(60), "#".repeat(30)));
}

#[test]
fn csv_cells_stay_text() {
    prints(&[
        (
            r#"["=1+1", "+x", "-1+1", "@a", " =1", "-3", -3] | to csv"#,
            "value / '=1+1 / '+x / '-1+1 / '@a / ' =1 / -3 / -3",
        ),
        (r#"[1] | map "=a": "x,y", b: 'q"', c: none | to csv"#, r#"'=a,b,c / "x,y","q""","#),
        ("[[1, 2], [3, 4]] | to csv", "1,2 / 3,4"),
    ]);
}

#[test]
fn json_keeps_kinds_and_digits() {
    let folder = Folder::new();
    folder.run(r#"1..2 | map n: $it / 2, text: "0\"\n", l: [none, true] | save a.json"#).ok();
    let row = |n| serde_json::json!({"n": n, "text": "0\"\n", "l": [null, true]});
    let read: serde_json::Value = serde_json::from_str(&folder.read("a.json")).unwrap();
    assert_eq!(read, serde_json::json!([row(serde_json::json!(0.5)), row(1.into())]));
    prints(&[("[10^21] | to json; [] | to json", "[ /   1000000000000000000000 / ] / [ / ]")]);
}

#[test]
fn a_map_is_written_whole() {
    prints(&[
        ("let m = {a: [1]}; $m | save m.json; print read m.json == $m", "true"),
        ("[7] | tally | first | to csv", "value,count / 7,1"),
    ]);
}
