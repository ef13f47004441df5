//! Past each limit comes a refusal, within a cap on memory and time, and Ctrl-C stops the rest.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use crate::harness::{Folder, Ran};

fn capped(script: &str) -> Ran {
    Folder::new().run_capped(script)
}

#[track_caller]
fn all_refused(cause: &str, scripts: &[&str]) {
    for script in scripts {
        capped(script).fails_with(&["a.chs:1:", cause]);
    }
}

fn nested([open, core, close]: [&str; 3], depth: usize) -> String {
    format!("{}{core}{}", open.repeat(depth), close.repeat(depth))
}

const NESTS: [[&str; 3]; 10] = [
    ["(", "true", ")"],
    ["[", "true", "]"],
    ["\"$(", "true", ")\""],
    ["1+2*(", "1", ")"],
    ["same(", "true", ")"],
    ["if true {", "true", "}"],
    ["for i in [1] {", "true", "}"],
    ["aside {", "true", "}"],
    ["", "none", ".a"],
    ["", "[]", "| skip 0"],
];

#[test]
fn nesting_goes_200_deep() {
    let run = |nest, depth| capped(&(nested(nest, depth) + "; def same(x) { return $x }"));
    for nest in NESTS {
        run(nest, 201).fails_with(&["nested more than 200 deep"]);
        run(nest, 20_000).fails_with(&["nested more than 200 deep"]);
        assert_eq!(run(nest, 200).status, Some(0), "{nest:?}");
    }
}

#[test]
fn nothing_piles_up_without_bound() {
    let (fields, stages) = (".a".repeat(99) + ")", "| where 1 | first 1".repeat(49) + ")");
    let piles = [
        nested(["not ", "1", ""], 20_000),
        nested(["2^", "1", ""], 20_000),
        nested(["(", "none", &fields], 100),
        nested(["(", "[1]", &stages], 100),
        "let l = []; while true { $l = [$l] }".into(),
        "let r = 1; while true { $r = [$r] | map a: $it | first }".into(),
    ];
    all_refused("more than 200 deep", &piles.each_ref().map(String::as_str));
    assert_eq!(capped(&format!("print {}1", "1+".repeat(20_000))).ok(), "20001");
}

#[test]
fn calls_go_5000_deep() {
    all_refused(
        "calls go more than 5000 deep",
        &[
            "def f() { f }; f",
            "def f() { return [1] | map f | first }; f",
            "def f() { return [1] | sort f }; f",
            "def f() { for x in positions | where f { }; return 1 }; f",
            "def f() { aside { return ever f } }; f",
            "e4; save a.pgn; def f() { return ever f }; games a.pgn | where f",
        ],
    );
    for nest in [["[", "f", "]"], ["for i in [1] {", "f", "}"], ["ever ", "f", ""]] {
        all_refused("deep", &[&format!("def f() {{ {}; return 1 }}; f", nested(nest, 190))]);
    }
}

#[test]
fn numbers_have_100_000_digits() {
    assert_eq!(capped("print 10^99999").ok().len(), 100_000);
    all_refused(
        "more than 100000 digits",
        &[
            "print 10^100000",
            "print 9^9^9",
            "print 0.5^10^100",
            "let x = 3; while true { $x = $x * $x }",
            "let x = 1 / 3; while true { $x = $x * $x }",
            "reach k 10^99999",
            "reach k 9^999999999",
            &"9".repeat(100_001),
        ],
    );
}

#[test]
fn a_text_or_list_holds_1_gb() {
    all_refused(
        "limit of 1 GB",
        &[
            "let s = \"abc\"; while true { $s = \"$s$s$s$s$s$s$s$s\" }",
            "let l = [\"$(10^999)\"]; while true { $l = $l + $l }",
            "let l = [1]; while true { $l = [$l, $l] }",
            "let s = \"$(10^99999)\"; 1..10^100 | map $s | sort 1",
            "let s = \"$(10^99999)\"; print 1..10^100 | map $s",
            "let p = show reach k 100; print 1..10^100 | map $p",
            "print 1..10^100",
            "print 10^99990..10^99990 + 10^7",
            "print (1..10^100) + [1]",
            "1..2 | map 1..10^100 | to csv",
            "1..2 | map 1..10^100 | to json",
            "1..2 | map 1..10^100 | tally",
            "1..2 | join (1..10^100)",
        ],
    );
}

#[test]
fn a_text_grows_in_place() {
    // Copied at each turn, it would come to two terabytes.
    let script =
        r#"let s = ""; let more = "$(10^999)"; for i in 1..64000 { $s = "$s$more" }; print $s[0]"#;
    assert_eq!(capped(script).ok(), "1");
}

#[test]
fn queues_and_maps_shrink_in_place_wherever_they_lie() {
    // Copied at each turn, each would come to hundreds of gigabytes.
    let script = r#"
        let s = {queue: (1..200000 | map "q$it"), stack: (1..200000 | map "s$it"), seen: {}}
        for n in 1..200000 { $s.seen[$n] = true }
        def shrink(n) {
          $s.queue = $s.queue | skip 1; $s.stack = $s.stack[0..-2]; $s.seen = without $s.seen $n
        }
        for n in 1..199998 { try { shrink $n } catch e { print $e } }
        print $s"#;
    assert_eq!(
        capped(script).ok(),
        "{queue: [q199999, q200000], stack: [s1, s2], seen: {199999: true, 200000: true}}"
    );
}

#[test]
fn only_what_is_wanted_of_many_lists_is_flattened() {
    let script =
        "let rows = 1..200000 | map [$it]; print 1..200000 | map ($rows | flatten | first) | sum";
    assert_eq!(capped(script).ok(), "200000");
}

#[test]
fn items_that_pass_a_limit_are_not_added_in_part() {
    let mut desk = super::Desk::new();
    desk.enter("let x = [1]; let deep = []; for i in 1..199 { $deep = [$deep] }").unwrap();
    assert!(desk.enter("$x += [2, $deep]").is_err());
    assert_eq!(desk.enter("print $x").unwrap(), "[1]");
}

#[test]
fn a_huge_range_is_refused_by_commands_at_once() {
    let commands = ["play", "mark", "remove", "put", "games", "load", "say", "reach", "tag a"];
    for command in commands {
        all_refused("error", &[&format!("{command} (1..10^100)")]);
    }
}

#[test]
fn a_script_holds_64_mb() {
    capped(&" ".repeat((64 << 20) + 1)).fails_with(&["64 MB"]);
}

#[test]
fn ctrl_c_stops_what_would_never_end() {
    for endless in [
        "while true { }",
        "for i in 1..10^100 { }",
        "1..10^100 | sum",
        "1..10^100 | where false",
        "def f(n) { if $n { f($n - 1); f($n - 1) } }; f 99",
        "def spin() { while true { }; return 1 }; games a.pgn | where spin",
    ] {
        // The note is the sign that chs is running, and ready for the signal.
        let folder = Folder::new().with("a.pgn", "1. e4 *\n");
        let mut command = folder.command(["-e", &format!("a1-a5; {endless}")]);
        let mut chs = command.stderr(Stdio::piped()).spawn().unwrap();
        let mut said = BufReader::new(chs.stderr.take().unwrap()).lines();
        said.next();
        let signal = format!("sleep 0.05; kill -INT {}", chs.id());
        Command::new("sh").args(["-c", &signal]).status().unwrap();
        assert!(said.any(|line| line.unwrap().contains("interrupted")), "{endless}");
        assert_eq!(chs.wait().unwrap().code(), Some(130), "{endless}");
    }
}
