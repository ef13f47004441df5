//! Scripts that load scripts.

use crate::harness::Folder;

#[test]
fn a_script_brings_its_functions_and_variables() {
    let folder = Folder::new().with("lib.chs", "let base = 10\ndef plus(n) { return $base + $n }");
    assert_eq!(folder.run("load lib.chs; load ./lib.chs; $base = 20; plus 1").ok(), "21");
}

#[test]
fn a_loaded_function_is_called_as_one_whatever_its_name() {
    let lib = "def print(a, b) { say $b }; def ever(a, b) { return $b }
               def where(a, b, c) { return $c }; def aside(a) { return $a }; def Sf3() { return 5 }";
    let folder = Folder::new().with("lib.chs", lib).with("outer.chs", "load lib.chs");
    for name in ["lib", "outer"] {
        let script = format!("load {name}.chs; print 0 1; ever 0 2; [0] | where 0 3; aside 4; Sf3");
        assert_eq!(folder.run(&script).ok(), "1\n2\n3\n4\n5", "{name}");
    }
}

#[test]
fn paths_are_read_from_here_or_else_beside_the_script() {
    let folder = Folder::new()
        .with("course/main.chs", "load parts/one.chs; save out.txt")
        .with("course/parts/one.chs", "load two.chs")
        .with("course/parts/two.chs", "games a.pgn | count")
        .with("course/parts/a.pgn", "1. e4 *\n");
    assert_eq!(folder.call(["course/main.chs"]).ok(), "1");
    assert!(folder.path("out.txt").exists());
    let folder = folder.with("two.chs", "print 2");
    folder.call(["course/main.chs"]).fails_with(&["two.chs", "course/parts/two.chs"]);
}

#[test]
fn a_cycle_is_refused_before_anything_runs() {
    let folder = Folder::new().with("a.chs", "print 1; load b.chs").with("b.chs", "load ./a.chs");
    let ran = folder.call(["a.chs"]);
    assert_eq!(ran.out, "");
    ran.fails_with(&["b.chs:1:6", "in a cycle"]);
}

#[test]
fn only_a_literal_path_at_the_top_level_is_loaded() {
    let folder = Folder::new().with("lib.chs", "print 1");
    folder.run("if false { load lib.chs }").fails_with(&["outside any block"]);
    folder.run("let f = \"lib.chs\"; load $f").fails_with(&["literal path"]);
}

#[test]
fn two_scripts_cannot_define_one_function() {
    let folder = Folder::new().with("a.chs", "def helper() { }").with("b.chs", "def helper() { }");
    folder.run("load a.chs; load b.chs").fails_with(&["b.chs:1:5", "also defined in a.chs"]);
}

#[test]
fn one_undo_takes_a_script_back() {
    let folder = Folder::new().with("line.chs", "e5; Nf3; Nc6");
    assert_eq!(folder.run("e4; load line.chs; undo; ply; redo; ply").ok(), "1\n4");
}

#[test]
fn a_script_may_load_what_it_has_saved() {
    assert_eq!(Folder::new().run("e4; save a.chs; reset; load a.chs; history").ok(), "1. e4");
    let script = "def keep() { save a.chs replace }; e4; keep; reset; load a.chs; history";
    assert_eq!(Folder::new().with("a.chs", "d4").run(script).ok(), "1. e4");
}

#[test]
fn errors_name_the_script_that_they_are_in() {
    let folder = Folder::new().with("lib.chs", "\ndef half(n) { return 1 / $n }");
    let wanted = ["lib.chs:2:22: error", "in `half`, called at -e:1:15"];
    folder.run("load lib.chs; half 0").fails_with(&wanted);
}

#[test]
fn check_follows_loads_and_does_not_blame_what_a_missing_script_may_hold() {
    let folder = Folder::new()
        .with("a.chs", "load lib.chs\nboard\nload gone.chs\nhelper $value")
        .with("lib.chs", "shwo");
    let out = folder.call(["check", "a.chs"]).out;
    let places = out.lines().filter_map(|line| Some(line.split_once(": error")?.0));
    assert_eq!(Vec::from_iter(places), ["lib.chs:1:1", "a.chs:2:1", "a.chs:3:6"]);
}
