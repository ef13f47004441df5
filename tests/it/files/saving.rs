//! `save` writes whole or not at all, and never over a file by surprise.

use std::fs;

use crate::harness::Folder;

const TWO_GAMES: &str = "1. e4 *\n\n1. d4 *";

pub(super) fn names(folder: &Folder) -> Vec<String> {
    let entries = fs::read_dir(folder.path("")).unwrap();
    entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
}

/// Asserts that a script fails for this cause, and leaves a.pgn alone in its folder as it was.
#[track_caller]
fn assert_guarded(old: impl AsRef<[u8]>, script: &str, cause: &str) {
    let folder = Folder::new().with("a.pgn", &old);
    folder.run(script).fails_with(&[cause]);
    assert_eq!(fs::read(folder.path("a.pgn")).unwrap(), old.as_ref());
    assert_eq!(names(&folder), ["a.pgn"]);
}

#[test]
fn a_file_is_kept_from_each_way_of_losing_it() {
    let table = [
        ("save a.pgn", "already exists"),
        ("save a.pgn replace", "holds several games"),
        ("positions | save a.pgn replace", "holds several games"),
        ("games a.pgn | save a.pgn replace", "being read by this same pipeline"),
        ("games *.pgn | save ./a.pgn append", "being read by this same pipeline"),
        ("e4; positions | where 1 / (1 - ply) | save a.pgn append", "zero"),
        ("e4; positions | where 1 / (1 - ply) | save b.pgn", "zero"),
        ("d1-e7 a7-a6 e7-f7; turn white; save a.pgn append", "PGN cannot hold this game"),
        ("d1-e7; turn white; save b.fen", "FEN cannot hold this"),
        ("save a.doc", "cannot tell what to write"),
        ("save b.txt append", "cannot be added to"),
        ("save a.pgn/b.pgn", "not a directory"),
        ("e4; positions | where 1 / (1 - ply) | save new/folder/b.pgn", "zero"),
    ];
    for (script, cause) in table {
        assert_guarded(TWO_GAMES, script, cause);
    }
    assert_guarded(b"\xff\xfee\x004\x00", "save a.pgn append", "UTF-16");
    assert_guarded(b"\x1f\x8b\x08\x00", "save a.pgn append", "packed or binary");
}

#[test]
fn replace_and_append_do_as_they_say() {
    let folder = Folder::new().with("a.pgn", "1. e4").with("b.pgn", "1. e4");
    let script = "c4; save a.pgn append; save b.pgn replace; save c.pgn append";
    folder.run(script).ok();
    assert_eq!(folder.run("print games *.pgn | map lastmove").ok(), "[e4, c4, c4, c4]");
    assert_eq!(folder.read("a.pgn"), format!("1. e4\n\n{}", folder.read("b.pgn")));
}

#[test]
fn rows_are_added_only_under_the_same_heading() {
    let folder = Folder::new();
    folder.run("1..2 | map n: $it | save a.csv; [3] | map n: $it | save a.csv append").ok();
    folder.run("[4] | map m: $it | save a.csv append").fails_with(&["does not have the columns m"]);
    assert_eq!(folder.read("a.csv"), "n\n1\n2\n3\n");
}

#[test]
fn the_running_script_is_not_replaced() {
    let folder = Folder::new().with("s.chs", "save s.chs replace");
    folder.call(["s.chs"]).fails_with(&["the script that is running"]);
}

#[test]
fn each_stretch_between_edits_is_a_game_of_its_own() {
    let script =
        "e4 e5; remove d8; Nf3 Nc6; save a.pgn; save a.pgn replace; games a.pgn | map history";
    assert_eq!(Folder::new().run(script).ok(), "[e4, e5]\n[Nf3, Nc6]");
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::{PermissionsExt, symlink};
    use std::process::Command;

    use super::*;

    #[test]
    fn a_link_is_written_through_and_the_mode_is_kept() {
        let folder = Folder::new().with("real/a.fen", "");
        fs::set_permissions(folder.path("real/a.fen"), PermissionsExt::from_mode(0o640)).unwrap();
        symlink("real/a.fen", folder.path("link.fen")).unwrap();
        let fen = folder.run("save link.fen replace; fen").ok();
        assert!(folder.path("link.fen").is_symlink());
        assert_eq!(folder.read("real/a.fen"), fen + "\n");
        assert_eq!(
            folder.path("real/a.fen").metadata().unwrap().permissions().mode() & 0o777,
            0o640
        );
    }

    #[test]
    fn a_file_that_is_being_read_is_known_by_any_name() {
        let folder = Folder::new().with("a.pgn", TWO_GAMES);
        symlink("a.pgn", folder.path("soft.pgn")).unwrap();
        fs::hard_link(folder.path("a.pgn"), folder.path("hard.pgn")).unwrap();
        for name in ["soft.pgn", "hard.pgn"] {
            folder.run(&format!("games a.pgn | save {name} append")).fails_with(&["being read"]);
        }
        let mut command = folder.command(["-e", "games - | save a.pgn append"]);
        let output = command.stdin(fs::File::open(folder.path("a.pgn")).unwrap()).output().unwrap();
        assert_eq!((output.status.code(), &*folder.read("a.pgn")), (Some(1), TWO_GAMES));
    }

    #[test]
    fn a_read_only_file_is_refused() {
        let folder = Folder::new().with("a.txt", "Scores\n");
        fs::set_permissions(folder.path("a.txt"), PermissionsExt::from_mode(0o444)).unwrap();
        for script in ["save a.txt replace", "score append a.txt"] {
            folder.run(script).fails_with(&["cannot write a.txt: it is read-only"]);
        }
    }

    /// A limit on the size of files stands in for a full disk.
    #[test]
    fn a_write_that_runs_out_of_room_leaves_the_old_file() {
        for mode in ["replace", "append"] {
            let folder = Folder::new().with("a.csv", "value\n0\n");
            let output = Command::new("sh")
                .args(["-c", "trap '' XFSZ; ulimit -f 1; exec \"$0\" -e \"$1\""])
                .args([env!("CARGO_BIN_EXE_chs"), &format!("1..2000 | save a.csv {mode}")])
                .current_dir(folder.path(""))
                .output()
                .unwrap();
            assert!(String::from_utf8_lossy(&output.stderr).contains("cannot write a.csv"));
            assert_eq!((&*folder.read("a.csv"), names(&folder).len()), ("value\n0\n", 1));
        }
    }
}

#[test]
fn several_pictures_are_not_saved_as_the_first_of_them() {
    let folder = Folder::new();
    folder.run("e4; positions | map show | save a.svg").fails_with(&["only one picture"]);
    assert!(!folder.path("a.svg").exists());
    folder.run("e4; positions | map show | first | save a.svg").ok();
    assert!(folder.read("a.svg").contains("<svg"));
}
