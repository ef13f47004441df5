//! Corners where a quick path could give another answer than the plain one.

use super::{prints, refuses};
use crate::harness::project;

fn club(stages: &str) -> String {
    format!("games {:?} | {stages}", project("scripts/data/club.pgn"))
}

#[test]
fn a_search_sees_all_that_its_test_rests_on() {
    let aside =
        |edits| format!("def f() {{ aside {{ {edits}; return has Pe4 }} }}; d4 d5 e4; ever f");
    prints(&[
        (
            "e4 e5 Nf3 Nf6 Be2 Be7 O-O O-O; for m in (history)[-2..-1] { ever lastmove.to == $m.to }",
            "true / true",
        ),
        (&aside("try { setup \"junk\" } catch { }"), "true"),
        (&aside("clear; undo"), "true"),
    ]);
}

#[test]
fn a_filter_keeps_games_and_errors() {
    let many = Vec::from_iter((1..70).map(|n| n.to_string())).join(", ");
    prints(&[(&club(&format!("where tag Foo in [none, {many}] | count")), "25")]);
    refuses(&[
        (&club("where ever (sqrt(-1) and has Qa1 Qa2) | count"), "sqrt"),
        (
            "def f(x) { for y in 1..10^100 | where $it < 3 { fail \"early\" }; return 1 }; [1] | map f $it",
            "early",
        ),
    ]);
}

#[test]
fn an_assignment_reads_its_variable_before_its_value() {
    prints(&[
        ("let x = [1]; def f() { $x = [9]; return 2 }; $x = $x + [f()]; $x == [1, 2]", "true"),
        ("let x = 1; def f() { $x = 9; return 2 }; $x += f(); $x", "3"),
        ("let s = \"a\"; def f() { $s = \"z\"; return 2 }; $s = \"$s$(f)\"; $s", "a2"),
    ]);
}

#[test]
fn values_compare_slice_and_nest_by_what_they_hold() {
    prints(&[
        ("let a = ([0] | map a: 1)[0]; let b = {A: 1}; $a == $b; $b == $a", "false / false"),
        ("(1..10^30)[-2..-1] == [10^30 - 1, 10^30]", "true"),
        (
            "let a = 1..99 | map \"$it\"; 1..99 | where $it in $a and not \"0$it\" in $a | count",
            "99",
        ),
        (
            "let s = {up: 0}; for i in 1..300 { let old = $s; $old.up = 0; $s.up = $old }; $s.up.up",
            "0",
        ),
    ]);
}
