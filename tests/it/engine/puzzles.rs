//! `puzzles` and `motifs`.

use chs::internals::engine::motif;

use super::arena::{self, LichessPuzzle};
use super::builtin::builtin;
use super::mock::{ask, mock};
use crate::harness::{Folder, run, shared};

#[test]
fn each_motif_is_named_where_it_is_and_nowhere_else() {
    for (fen, line, wanted) in [
        ("r3k3/8/8/3N4/8/8/8/4K3 w", "Nc7+ Kd7 Nxa8", "fork"),
        ("4k3/8/2q5/8/P7/8/4B3/4K3 w", "Bb5 Kd8 Bxc6", "pin"),
        ("8/8/8/3k3q/8/8/8/R3K3 w", "Ra5+ Kd4 Rxh5", "skewer"),
        ("4k3/7q/8/8/4N3/8/8/K3R3 w", "Ng5+ Kd8 Nxh7", "discoveredAttack"),
        ("4k3/8/8/8/4N3/8/8/K3R3 w", "Nf6+", "doubleCheck"),
        ("4k3/8/8/n7/8/8/8/R3K3 w", "Rxa5", "hangingPiece"),
        ("8/P7/8/8/8/7k/8/4K3 w", "a8=N", "advancedPawn promotion underPromotion"),
        ("6k1/5ppp/8/8/8/8/8/R3K3 w", "Ra8#", "backRankMate mate mateIn1"),
        ("5r1k/6pp/7N/3Q4/8/8/8/K7 w", "Qg8+ Rxg8 Nf7#", "mate mateIn2 sacrifice smotheredMate"),
        ("4k3/8/8/8/8/8/8/R3K3 w", "Ra2 Kd7 Kd2", ""),
    ] {
        let script = format!(
            "setup {fen}; motifs {line} | join \" \"; {line}; goto start; motifs | join \" \""
        );
        assert_eq!(run(&script).ok(), format!("{wanted}\n{wanted}"), "{line}");
    }
    assert_eq!(run("e4 d5 exd5 Qxd5 Nc3 Qe5+ Qe2 Qxe2+; print motifs Bxe2").ok(), "[]");
    run("motifs e5").fails_with(&["illegal"]);
}

const LEGAL: &str = "[White \"Legal\"]\n\n1. e4 e5 2. Nf3 d6 3. Bc4 Bg4 4. Nc3 g6 5. Nxe5 Bxd1 6. Bxf7+ Ke7 7. Nd5# 1-0\n";

#[test]
fn a_game_is_cut_to_its_puzzle_which_a_quiz_takes() {
    let folder = Folder::new().with("a.pgn", LEGAL);
    let script = "set depth 3; games a.pgn | puzzles | save p.pgn
                  for p in games a.pgn | puzzles { quiz \"Mate?\" $p }";
    let shown = folder.call(["--engine", "builtin", "-e", script]).ok();
    assert!(shown.contains("Mate?") && shown.contains("Nd5#"), "{shown}");
    let pgn = folder.read("p.pgn");
    assert_eq!(pgn.matches("[Themes \"mate mateIn2\"]").count(), pgn.matches("[Event").count());
    assert!(
        pgn.contains("[White \"Legal\"]") && pgn.contains("\n6. Bxf7+ Ke7 7. Nd5# 1-0"),
        "{pgn}"
    );
}

#[test]
fn a_win_is_a_puzzle_only_if_one_move_alone_wins() {
    let count = |game| {
        builtin(&format!("set depth 4; setup {game}; save a.pgn; games a.pgn | puzzles | count"))
    };
    assert_eq!(count("2r3k1/5ppp/8/3N4/8/8/5PPP/6K1 w; Ne7+"), "1");
    assert_eq!(count("6k1/5ppp/8/8/8/8/8/RR2K3 w; Ra8#"), "0");
    run("1..3 | puzzles").fails_with(&["a game"]);
}

#[test]
fn an_engine_with_one_line_cannot_make_puzzles() {
    let folder = mock("echo info score mate 3 pv e2e4; echo bestmove e2e4");
    ask(&folder, "[game] | puzzles").fails_with(&["MultiPV"]);
}

#[test]
#[ignore = "needs ../shared"]
fn motifs_agree_with_lichesss_tags() {
    let puzzles = LichessPuzzle::all(&shared("positions/puzzles.csv"));
    for name in motif::names() {
        let (both, tagged, named) = arena::agreement(&puzzles, name);
        assert!(
            100 * both >= 85 * tagged && 100 * both >= 70 * named,
            "{name}: {both} {tagged} {named}"
        );
    }
}

#[test]
#[ignore = "needs Stockfish, python-chess and ../shared"]
fn a_longer_search_confirms_puzzles() {
    let (folder, games) = (Folder::new(), shared("games/online.pgn.gz"));
    let script = format!(
        "set nodes 20000; games \"{}\" | skip 5 | where checkmate | first 60 | puzzles | save p.pgn",
        games.display()
    );
    folder.call(["--engine", "/usr/games/stockfish", "-e", &script]).ok();
    let (sound, all) = arena::confirmed(&folder.path("p.pgn"), 200_000);
    assert!(all >= 5 && 100 * sound >= 85 * all, "{sound} of {all}");
}
