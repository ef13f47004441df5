//! What lasts from one entry at the prompt to the next.

use chs::internals::base::{ErrorKind, text};

use super::Desk;
use crate::harness::Folder;

fn desk_after(entries: &[&str]) -> Desk {
    let mut desk = Desk::new();
    entries.iter().for_each(|entry| drop(desk.enter(entry).unwrap()));
    desk
}

#[test]
fn variables_and_functions_last_and_can_be_replaced() {
    let mut desk = desk_after(&["let x = 2", "def f() { return $x }", "def g() { return f + 1 }"]);
    assert_eq!(desk.enter("let x = 5; g").unwrap(), "6");
    assert_eq!(desk.enter("def f() { return 0 }; g").unwrap(), "1");
    assert_eq!(Vec::from_iter(desk.0.workspace().variables().map(|(name, _)| name)), ["args", "x"]);
    assert_eq!(
        Vec::from_iter(desk.0.workspace().functions().map(|own| own.name.as_str())),
        ["f", "g"]
    );
    desk.enter("def f(n) { }").unwrap();
    assert_eq!(desk.enter("g").unwrap_err().message(), "`f` takes 1 argument, not 0");
}

#[test]
fn a_failed_entry_leaves_no_half_made_definition() {
    let mut desk = desk_after(&["let x = [1]", "def f() { return 1 }"]);
    for entry in ["def f() { shwo }", "def g() { }; let y = $z", "let x = 1 / 0", "let y = 1 / 0"] {
        desk.enter(entry).unwrap_err();
    }
    desk.enter("$x = $x + [2] + 3").unwrap_err();
    desk.enter("aside { e4; f; print 1 / 0 }").unwrap_err();
    assert_eq!(desk.enter("print $x, f, ply").unwrap(), "[1] 1 0");
    assert_eq!(desk.enter("$y").unwrap_err().message(), "there is no variable `$y`");
    assert_eq!(desk.enter("g").unwrap_err().message(), "there is no command `g`");
}

#[test]
fn a_failed_load_changes_nothing() {
    let script =
        "e5; values q 1; $x = 2; let y = 3; def f() { return 2 }; def g() { }; print 1 / 0";
    let folder = Folder::new().with("bad.chs", script);
    let path = text::quoted(folder.path("bad.chs").to_str().unwrap());
    for load in [format!("load {path}"), format!("load ([{path}] | first)")] {
        let mut desk = desk_after(&["e4; let x = 1; def f() { return 1 }"]);
        assert_eq!(desk.enter(&load).unwrap_err().message(), "cannot divide by zero");
        assert_eq!(desk.enter("print history, score white, $x, f").unwrap(), "[e4] 40 1 1");
        assert_eq!(
            (desk.0.workspace().variables().count(), desk.0.workspace().functions().count()),
            (2, 1)
        );
    }
}

#[test]
fn only_an_open_bracket_quote_or_pipe_asks_for_more() {
    let is_open = |entry| Desk::new().enter(entry).unwrap_err().kind() == ErrorKind::Unfinished;
    for entry in ["def f() {", "if true { print (1 +", "print [1,", "say \"a", "moves |"] {
        assert!(is_open(entry), "{entry}");
    }
    for entry in ["print 1 +", "say It's here", "print (1 2", "if true"] {
        assert!(!is_open(entry), "{entry}");
    }
}
