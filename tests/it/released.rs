//! What version 0.1.0 promised: its manual's examples still run, and its files still open.

use std::fs;
use std::path::PathBuf;

use crate::docs::{Folders, faults_in, files};
use crate::harness::{Folder, project};
use crate::terminal::Terminal;

/// The examples that now print something else, each with words from its row of the changelog.
const CHANGED: &[(&str, &str)] = &[];

const SPANISH: &str = "r1bqkbnr/pppp1ppp/2n5/1B2p3/4P3/5N2/PPPP1PPP/RNBQK2R b KQkq - 3 3";
const EDITED: &str = "r1b1kbnr/pppp1Qpp/2n5/PB2p3/4P3/5N2/1PPP1PPP/RNBQK2R b KQkq - 0 3";

fn copy_of(part: &str) -> Folder {
    files(&format!("tests/data/released/{part}")).iter().fold(Folder::new(), |folder, path| {
        let name = path.file_name().unwrap().to_str().unwrap();
        folder.with(name, fs::read(project("").join(path)).unwrap())
    })
}

#[test]
fn its_examples_print_the_same_unless_the_changelog_says_why() {
    let check = |page: &PathBuf| {
        let is_reference = page.ends_with("reference.md");
        faults_in(page, false, if is_reference { Folders::OneEach } else { Folders::Shared })
    };
    let mut faults = Vec::from_iter(files("tests/data/released/manual").iter().flat_map(check));
    let changelog = fs::read_to_string(project("docs/changelog.md")).unwrap();
    for (place, words) in CHANGED {
        assert!(changelog.contains(words), "the changelog has no `{words}`");
        let found = faults.extract_if(.., |fault| fault.contains(&format!("/{place}:"))).count();
        assert!(found > 0, "{place} prints what it did");
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn its_demos_print_the_same() {
    let folder = copy_of("scripts");
    for name in ["knights-tour", "queens"] {
        let printed = folder.call([format!("{name}.chs")]).ok() + "\n";
        assert_eq!(printed, folder.read(&format!("{name}.txt")));
    }
}

#[test]
fn its_files_open() {
    let folder = copy_of("saved");
    let whole = "print fen, tag White, tag Event; back 2; print notes.text; back; print variations";
    let game = format!("{SPANISH} Müller, Jörg Club \"Open\"\nRéti would wait.\n[Nf3, f4]");
    let moves = "[none, e4, e5, Nf3, Nc6, Bb5] Müller, Jörg";
    let rows = "print ($rows | map $it.lastmove), $rows[5].white";
    for (script, printed) in [
        (format!("load game.pgn; {whole}"), &*game),
        (format!("load game.chs; {whole}"), &game),
        ("load game.fen; fen".into(), SPANISH),
        ("load game.txt; fen".into(), SPANISH),
        ("load list.fen 6; fen".into(), SPANISH),
        ("load edited.chs; fen".into(), EDITED),
        ("load edited.pgn 2; fen".into(), EDITED),
        ("load scored.txt; fen".into(), EDITED),
        (format!("let rows = read rows.csv; {rows}"), moves),
        (format!("let rows = read rows.json; {rows}"), moves),
    ] {
        assert_eq!(folder.run(&script).ok(), printed, "{script}");
    }
}

#[test]
fn its_history_is_kept_and_added_to() {
    const UP: &str = "\x1b[A";
    let folder = copy_of("saved");
    let (old, mut command) = (folder.read("history"), folder.command([""; 0]));
    command.env("CHS_HISTORY", "history");
    let mut terminal = Terminal::open(command);
    terminal.wait_for("white>").press(UP).wait_for("print [1,").press(UP.repeat(2));
    terminal.wait_for(r#"print "back\\slash é""#).press("\r").wait_for(r"back\slash é");
    assert_eq!(folder.read("history"), format!("{old}{}\n", old.lines().nth(1).unwrap()));
}
