//! Small files of the kinds that trip other programs, and real collections.

use std::fs;
use std::path::PathBuf;
use std::process::Command;

use crate::harness::{Folder, project, shared};

fn case(name: &str) -> String {
    project("tests/data/cases").join(name).display().to_string()
}

#[test]
fn each_case_gives_its_values() {
    let (table, folder) = (fs::read_to_string(case("expected.tsv")).unwrap(), Folder::new());
    assert_eq!(table.lines().skip(1).count(), 46);
    for row in table.lines().skip(1) {
        let [name, games, fen, white, _] = row.split('\t').collect::<Vec<_>>()[..] else {
            panic!()
        };
        let (path, white) = (case(name), if white == "-" { "none" } else { white });
        let loaded = format!("load '{path}'; fen; print tag White");
        let streamed = format!("games '{path}' | first 1 | map fen; print games '{path}' | count");
        let printed = folder.run(&format!("{loaded}; {streamed}")).ok();
        assert_eq!(printed, [fen, white, fen, games].join("\n"), "{name}");
        assert_eq!(folder.call(["check", &path]).ok(), "", "{name}");
    }
}

#[test]
fn each_refused_case_names_its_line_and_cause() {
    let table = [
        ("r1-ambiguous-knight.pgn", 7, "Nd2 is ambiguous: two knights can reach d2: Nbd2 or Nfd2"),
        ("r2-illegal-in-second-game.pgn", 14, "game 2: Bb5 is illegal"),
        ("r3-promotion-without-piece.pgn", 7, "bxa8 is illegal: the promotion piece is missing"),
        ("r4-unclosed-comment.pgn", 7, "the `{` of this comment is never closed"),
        ("r5-unclosed-variation.pgn", 7, "the `(` of this variation is never closed"),
        ("r6-short-rank.fen", 1, "rank 5 of this FEN has 7 squares, not 8"),
        ("r7-waiting-side-in-check.pgn", 6, "while it is White's turn"),
        ("r8-castle-through-check.pgn", 7, "O-O is illegal: the king would cross f1"),
    ];
    let folder = Folder::new();
    for (name, line, cause) in table {
        let (path, place) = (case(&format!("refused/{name}")), format!("{name}:{line}:"));
        let checked = folder.call(["check", &path]);
        assert!(checked.out.contains(&place) && checked.out.contains(cause), "{}", checked.out);
        checked.fails_with(&["1 fault found"]);
        let number = if line == 14 { 2 } else { 1 };
        folder.run(&format!("load '{path}' {number}")).fails_with(&[&place, cause]);
    }
}

#[test]
fn check_lists_the_faults_of_every_kind_of_file() {
    let folder = Folder::new()
        .with("a.pgn", "[Event \"a\"]\n1. e5 *\n[Event \"b\"]\n1. e4 (1. Ke2) *\n")
        .with("b.epd", "8/8/8/8/8/8/8/8 w - -\n  8/8/8/8/8/8/8 w - -\n")
        .with("c.txt", "--------\n".repeat(7) + "RNBQKBN\n")
        .with("d.chs", "e4\nshwo\n");
    let checked = folder.call(["check", "a.pgn", "b.epd", "c.txt", "d.chs", "e.pgn"]);
    for fault in
        ["a.pgn:2:4:", "a.pgn:4:11:", "b.epd:2:3:", "c.txt:8:1:", "d.chs:2:1:", "read e.pgn"]
    {
        assert!(checked.out.contains(fault), "no {fault} in {}", checked.out);
    }
    checked.fails_with(&["6 faults found"]);
}

fn annotated() -> Vec<PathBuf> {
    fs::read_dir(shared("games/annotated")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

#[test]
#[ignore = "needs ../shared"]
fn real_collections_have_no_fault() {
    let files = ["check".into(), shared("games/masters.pgn.gz")].into_iter().chain(annotated());
    assert_eq!(Folder::new().call(files).ok(), "");
}

/// Prints every tag that says something, and every node of every game.
const PYTHON_OUTLINE: &str = r#"
import sys, chess.pgn
def words(node, name):  # Newer versions keep a list of comments.
    return " ".join(getattr(node, name + "s", None) or [getattr(node, name, "")]).split()
def walk(node, depth):
    print(depth, node.move, sorted(node.nags), words(node, "starting_comment"), words(node, "comment"))
    for child in node.variations: walk(child, depth + 1)
sys.setrecursionlimit(5000)
file = open(sys.argv[1], encoding="utf-8-sig")
while game := chess.pgn.read_game(file):
    assert not game.errors
    end = game.end().board()
    if game.headers["Result"] == "*" and not any(end.legal_moves): game.headers["Result"] = end.result()
    print(game.board().fen(), sorted(t for t in game.headers.items() if t[0] not in ("FEN", "SetUp")))
    walk(game, 0)
"#;

#[test]
#[ignore = "needs ../shared, python-chess and pgn-extract"]
fn other_programs_read_from_saved_pgn_what_they_read_from_the_original() {
    let read = |program: &str, options: &[&str], path: &PathBuf| {
        let output = Command::new(program).args(options).arg(path).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8_lossy(&output.stdout).into_owned()
    };
    for path in annotated() {
        let folder = Folder::new();
        let source = format!("games '{}' | first 40", path.display());
        let rewrite = "load $game; save new.pgn append";
        folder
            .run(&format!("{source} | save old.pgn; for game in games old.pgn {{ {rewrite} }}"))
            .ok();
        let peers: [(_, &[_]); 2] = [
            ("python3", &["-c", PYTHON_OUTLINE]),
            ("pgn-extract", &["-s", "-C", "--notags", "--noresults", "-w100000"]),
        ];
        for (program, options) in peers {
            let [old, new] =
                ["old.pgn", "new.pgn"].map(|name| read(program, options, &folder.path(name)));
            let difference = old.lines().zip(new.lines()).find(|(old, new)| old != new);
            assert_eq!(difference, None, "{program} on {}", path.display());
            assert_eq!(old.len(), new.len());
        }
    }
}
