//! Corners where a quick path could give another answer than the plain one.

use super::{prints, refuses};
use crate::harness::{Folder, project};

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
    prints(&[(&club("where (tag Foo ?? 1) and (side zed ?? true) | count"), "25")]);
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
fn a_variable_that_is_handed_to_a_function_keeps_its_value_for_all_who_can_see_it() {
    let spoil = "def spoil(xs) { $xs += ['b']; fail 'no'; return $xs }; let a = ['a', 'z']";
    let folder = Folder::new().with("a.pgn", "1. e4 *\n\n1. Ke2 *\n\n1. d4 *\n");
    for (script, shown) in [
        (&*format!("{spoil}; try {{ $a = spoil($a) }} catch {{ }}; print $a"), "[a, z]"),
        (
            &format!("{spoil}; def f() {{ $a = spoil($a) }}; try {{ f }} catch {{ print $a }}"),
            "[a, z]",
        ),
        (
            &format!(
                "{spoil}; def f(x) {{ try {{ return spoil($x) }} catch {{ return $x }} }}; print f($a)"
            ),
            "[a, z]",
        ),
        (
            "let a = ['ab']; def see() { return $a }; def f(x) { return $x + see() }; $a = f($a); print $a",
            "[ab, ab]",
        ),
        (
            "let a = ['ab']; def f(x) { return vars | where $it.name == '$a' | map $it.type }; $a = f($a); print $a",
            "[list]",
        ),
        (
            "def f(x) { $x += [1]; return $x }; let a = [['ab']]; let b = $a; $a[0] = f($a[0]); print $a, $b",
            "[[ab, 1]] [[ab]]",
        ),
        (
            "def f(x, g) { return $x + ($g | map \"$(lastmove)!\") }; let a = []; for g in games a.pgn { $a = f($a, $g) }; print $a",
            "[e4!, d4!]",
        ),
        (
            "def f(x) { return $x + [1] }; let r = ([0] | map Ab: ['ab'])[0]; $r.ab = f($r.ab); print $r",
            "{Ab: [ab], ab: [ab, 1]}",
        ),
    ] {
        assert_eq!(folder.run(script).ok(), shown, "{script}");
    }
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

#[test]
fn items_that_only_pass_through_are_not_held() {
    prints(&[
        ("1..9000 | map 1..$it | max length($it) | length", "9000"),
        ("[1, 2] | map 1..10^9 * $it | count", "2"),
        ("max(1..10^100) == 10^100; 3..10^100 | min", "true / 3"),
        ("[1, 2] | map 1..10^9 | map length($it) | sum", "2000000000"),
    ]);
    refuses(&[("let held = [1] | map 1..10^9", "limit")]);
}

#[test]
fn a_list_or_a_text_is_the_same_in_each_of_its_forms() {
    prints(&[
        (
            "let a = 1..6 | map $it; $a[2] = 'x'; $a[2] = 3; $a == 1..6; print {($a): 1}[1..6]",
            "true / 1",
        ),
        ("let a = [1, 2, 3, 4]; $a += [5]; $a += [true]; print $a[-2..-1]", "[5, true]"),
        (
            "let a = [[], [1]]; let b = $a; for i in 0..1 { $a[$i] += ['x'] }; print $a, $b",
            "[[x], [1, x]] [[], [1]]",
        ),
        ("let a = chars 'abc'; $a[1] = 'é'; $a += ['de']; $a | join ''", "aécde"),
        (
            "let s = 'fifteen letters'; let t = \"$s!\"; $t[0..14] == $s; print {($s): 1}[$t[0..14]]",
            "true / 1",
        ),
        (
            "print upper '@az[`{', lower '@AZ[`{', \"[$(trim ' \\t a b ')]\"",
            "@AZ[`{ @az[`{ [\\t a b]",
        ),
        (
            "let m = {a: [1]}; let old = $m; $m.a = $m.a + [2]; print $m, $old",
            "{a: [1, 2]} {a: [1]}",
        ),
        (
            "let m = {a: 1, b: 2}; let old = $m; $m = without $m a; print $m, $old",
            "{b: 2} {a: 1, b: 2}",
        ),
    ]);
}

#[test]
fn games_that_come_of_a_list_are_counted_with_its_other_items() {
    let mixed = "e4 e5; let all = (1..2000 | map $it + 0) + [game, game, 7]";
    prints(&[
        (&format!("{mixed}; 0..2002 | map $all[$it] | count"), "2003"),
        ("e4 e5; let own = game; 1..3000 | map $own | positions | where ply > 0 | count", "6000"),
    ]);
}

#[test]
fn a_game_that_is_cut_short_is_told_of_once_however_often_its_walk_pauses() {
    let long = format!("{}e4 e5 Ke3 *", "Nf3 Nf6 Ng1 Ng8 ".repeat(600));
    let ran = Folder::new().with("a.pgn", long).run("games a.pgn | positions all | map ply | sum");
    assert_eq!(ran.err.matches("error").count(), 1, "{}", ran.err);
}
