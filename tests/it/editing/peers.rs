//! python-chess and pgn-extract read what chs writes, and find changed only what was asked.

use std::path::Path;
use std::process::Command;

use crate::harness::{Folder, project, shared};

/// What a program prints, which must be no complaint.
fn quiet_output(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "", "{command:?}");
    assert!(output.status.success(), "{command:?}");
    String::from_utf8_lossy(&output.stdout).into_owned()
}

fn python_chess(question: &str, path: &Path, kinds: &str) -> String {
    let mut python = Command::new("python3");
    python.arg(project("tests/it/editing/peers.py")).arg(question).arg(path);
    quiet_output(python.args(kinds.split_whitespace()))
}

/// How many games pgn-extract finds.
fn pgn_extract(path: &Path) -> usize {
    let copied = quiet_output(Command::new("pgn-extract").arg("--quiet").arg("-s").arg(path));
    copied.lines().filter(|line| line.starts_with("[Event ")).count()
}

#[track_caller]
fn assert_same(ours: &str, theirs: &str, what: &str) {
    let difference = ours.lines().zip(theirs.lines()).enumerate().find(|(_, (a, b))| a != b);
    assert_eq!(difference, None, "{what}");
    assert_eq!(ours.lines().count(), theirs.lines().count(), "{what}");
    assert!(!ours.is_empty(), "{what}");
}

#[test]
#[ignore = "needs ../shared and python-chess"]
fn an_edit_changes_only_what_it_was_asked_to() {
    for entry in std::fs::read_dir(shared("games/annotated")).unwrap() {
        let path = entry.unwrap().path();
        for kinds in ["clocks glyphs", "comments tags", "evals arrows variations"] {
            let (folder, source) = (Folder::new(), format!("games '{}'", path.display()));
            folder.run(&format!("{source} | edit {{ strip {kinds} }} | save new.pgn")).ok();
            let edited = python_chess("outline", &folder.path("new.pgn"), "");
            assert_same(
                &edited,
                &python_chess("outline", &path, kinds),
                &format!("{source}, {kinds}"),
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared and python-chess"]
fn clocks_and_evals_agree_on_the_online_games() {
    let folder = Folder::new();
    let source = shared("games/online.pgn.gz");
    let script = format!(
        "games '{}' | where tag Variant != \"Atomic\" | save a.pgn
         def times(n, by) {{ if $n == none {{ return none }}; return $n * $by }}
         for facts in games a.pgn | positions | where ply > 0 | map notes {{
             print times($facts.clock, 10), times($facts.eval, 100), $facts.mate
         }}",
        source.display()
    );
    let ours = folder.run(&script).ok();
    assert_same(&ours, &python_chess("notes", &folder.path("a.pgn"), ""), "notes");
}

#[test]
#[ignore = "needs python-chess and pgn-extract"]
fn awkward_games_are_read_without_a_warning() {
    let games = [
        r#"e4; comment "a } b { c"; arrow g1 f3; arrow f1 c4 red; e5"#,
        r#"$14; e4; comment "One.\n\n[Event \"Two\"]\n\n% Three; four"; e5"#,
        r#"tag eco B00; tag Annotator "A \"B\" \\ C"; e4 ({Or} d4!? (c4) d5) e5"#,
        "[Result \"*\"] f3 e5 g4 Qh4# *",
        "[Result \"1-0\"] [PlyCount \"3\"] f3 e5 g4 1-0; Qh4#",
        "[Result \"+/-\"] [odd-name \"x\"] *",
        "e4 e5 Nf3; back; cut before",
        "setup 7k/5K2/8/6Q1/8/8/8/8 w; Qg6",
        "setup rk4r1/6p1/8/8/8/8/8/RK4R1 w GAga; O-O",
        "e4 e5; put Q h5; Nf3",
    ];
    let script = games.map(|game| format!("reset; {game}; save a.pgn append\n")).concat();
    let folder = Folder::new();
    folder.run(&script).ok();
    // The last has an edit, which makes it two.
    assert_eq!(pgn_extract(&folder.path("a.pgn")), games.len() + 1);
    let read = python_chess("outline", &folder.path("a.pgn"), "");
    assert_eq!(read.matches("('Event', '?')").count(), games.len() + 1);
    assert!(read.contains("'a', ')', 'b', '(', 'c', '[%cal Gg1f3,Rf1c4]'"), "{read}");
}
