//! Syzygy tablebases and Polyglot books.

use std::fs;
use std::path::Path;

use super::arena::{peer, printed};
use crate::harness::{Folder, Ran, shared};

const ROOK_ENDING: &str = "setup 4k3/8/8/8/8/8/8/R3K3 w - -";

fn with_tables(tables: &Path, script: &str) -> Ran {
    let folder = Folder::new().with("a.chs", script);
    folder.call(["--engine", "builtin", "--tablebases", tables.to_str().unwrap(), "a.chs"])
}

/// Entries for the first position of a game.
fn book(entries: &[(u16, u16)]) -> Vec<u8> {
    let entry = |&(code, weight): &(u16, u16)| {
        (0x463b_9618_1691_fc9c << 64 | u128::from(code) << 48 | u128::from(weight) << 32)
            .to_be_bytes()
    };
    entries.iter().flat_map(entry).collect()
}

const E4: u16 = 12 << 6 | 28;
const D4: u16 = 11 << 6 | 27;

#[test]
fn a_book_gives_its_moves_heaviest_first() {
    let folder = Folder::new().with("b.bin", book(&[(E4, 3), (D4, 9), (8 << 6 | 16, 0)]));
    let script = "book b.bin | map [$it.move, $it.weight] | join \" \"; a4; book b.bin | count";
    assert_eq!(folder.run(script).ok(), "[d4, 9] [e4, 3]\n0");
}

#[test]
fn a_damaged_or_missing_book_is_named() {
    Folder::new().run("book b.bin").fails_with(&["cannot read b.bin"]);
    let text = b"1. e4 e5 2. Nf3 Nc6 3. Bb5 a6 4. Ba4 Nf6 5. O-O ".to_vec();
    for bytes in [Vec::new(), book(&[(E4, 1)])[..15].to_vec(), book(&[(0xffff, 1)]), text] {
        Folder::new().with("b.bin", bytes).run("book b.bin").fails_with(&["b.bin is damaged"]);
    }
}

#[test]
fn a_damaged_or_missing_table_is_named() {
    let ask = |tables: Folder, command| {
        with_tables(&tables.path(""), &format!("{ROOK_ENDING}; set depth 1; {command}"))
    };
    let table = |name, size| Folder::new().with(name, vec![0; size]);
    Folder::new().run("tablebase").fails_with(&["--tablebases"]);
    with_tables(Path::new("nowhere"), "tablebase").fails_with(&["cannot read nowhere"]);
    ask(Folder::new(), "tablebase").fails_with(&["no Syzygy tables"]);
    for command in ["tablebase", "best"] {
        ask(table("KRvK.rtbw", 100), command).fails_with(&["KRvK.rtbw is damaged"]);
        ask(table("KRvK.rtbw", 80), command).fails_with(&["KRvK.rtbw is damaged"]);
    }
    ask(table("KQvK.rtbw", 80), "tablebase").fails_with(&["KRvK.rtbw is missing"]);
    assert_eq!(
        ask(table("KQvK.rtbw", 80), "print best in moves; reset; print tablebase").ok(),
        "true\nnone"
    );
}

#[test]
#[ignore = "needs ../shared"]
fn a_table_with_any_byte_changed_causes_no_panic() {
    let (mut rng, tables) = (fastrand::Rng::with_seed(1), Folder::new());
    for name in ["KRvK.rtbw", "KRvK.rtbz"].repeat(30) {
        for other in ["KRvK.rtbw", "KRvK.rtbz"] {
            let mut bytes = fs::read(shared("endgames").join(other)).unwrap();
            if other == name {
                bytes[rng.usize(4..200)] = rng.u8(..);
            }
            fs::write(tables.path(other), bytes).unwrap();
        }
        let ran = with_tables(&tables.path(""), &format!("{ROOK_ENDING}; tablebase"));
        assert!(ran.status == Some(0) || ran.err.contains("is damaged"), "{ran:?}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn best_and_review_go_by_the_tables() {
    let script = "set depth 1
        setup 4k3/8/8/8/8/8/8/1NB1K3 w - -; while best { play (best) }; print checkmate, ply < 60
        setup 7K/8/k1P5/7p/8/8/8/8 w - -; print best, eval
        Kh7; print (review)[0].blunders
        setup 4k3/8/8/8/8/8/8/R3K3 w - - 90 99; print (tablebase).result
        setup 4k3/8/8/8/8/8/8/R3K3 w Q -; print tablebase";
    assert_eq!(with_tables(&shared("endgames"), script).ok(), "true true\nKg7 0\n1\ndraw\nnone");
}

/// Asks `question` of each position that the peer lists, and compares the answers.
fn agrees(job: &str, path: &Path, count: usize, question: &str) {
    let listing = printed(peer(job, path, count));
    let cases: Vec<_> = listing.lines().map(|line| line.split_once('|').unwrap()).collect();
    let script: String = cases.iter().map(|(fen, _)| format!("setup {fen}\nask_it\n")).collect();
    let answers =
        with_tables(&shared("endgames"), &format!("def ask_it() {{ {question} }}\n{script}")).ok();
    assert_eq!(answers.split('\n').count(), cases.len());
    for (answer, (fen, wanted)) in answers.split('\n').zip(cases) {
        let words = |text: &str| {
            text.split_whitespace().map(String::from).collect::<std::collections::BTreeSet<_>>()
        };
        assert_eq!(words(answer), words(wanted), "{fen}");
    }
}

#[test]
#[ignore = "needs python-chess and ../shared"]
fn tables_and_books_agree_with_python_chess() {
    let question = "let row = tablebase; print $row.result, $row.dtz, ($row.moves | join \" \")";
    agrees("endings", &shared("endgames"), 500, question);
    for name in ["books/openings-cc0.bin", "books/lasker-trap.bin"] {
        let path = shared(name);
        let moves = "map ([$it.move, $it.weight] | join \":\") | join \" \"";
        agrees("openings", &path, 100, &format!("print (book \"{}\" | {moves})", path.display()));
    }
}

#[test]
#[ignore = "needs ../shared"]
fn a_loss_that_each_move_puts_past_the_fifty_is_a_draw() {
    let script = "setup 8/K2k4/5P2/8/8/8/2p5/8 w - - 99 80; print tablebase.result";
    assert_eq!(with_tables(&shared("endgames"), script).ok(), "draw");
}
