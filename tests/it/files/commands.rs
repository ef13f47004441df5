//! The commands of the board and of the game.

use super::{Desk, assert_prints, assert_refused};

/// The moves of the game that a script leaves, as PGN.
fn movetext(script: &str) -> String {
    Desk::new().run(&format!("{script}; pgn")).rsplit("\n\n").next().unwrap().to_owned()
}

#[test]
fn setting_up_and_editing() {
    assert_prints(&[
        (
            "clear; put white Kg1 Qd1 a2 black b7; put k e8; fen",
            "4k3/1p6/8/8/8/8/P7/3Q2K1 w - - 0 1",
        ),
        ("clear; put white rook h1 king e1; position", "8/8/8/8/8/8/8/4K2R w K -"),
        ("remove h1 (squares p); position", "rnbqkbnr/8/8/8/8/8/PPPPPPPP/RNBQKBN1 w Qkq -"),
        ("turn black; e5; history", "1... e5"),
        ("e4; put Q d4; print ply, at d4, lastmove", "1 Q none"),
        ("4k3/8/8/8/8/8/8/4K2R b KQkq; position", "4k3/8/8/8/8/8/8/4K2R b K -"),
        ("setup 4k3/8/8/8/8/8/8/1K5R w K; position", "4k3/8/8/8/8/8/8/1K5R w - -"),
        ("e4; position", "rnbqkbnr/pppppppp/8/8/4P3/8/PPPP1PPP/RNBQKBNR b KQkq -"),
        (
            "c2-c4; show plain",
            "RNBQKBNR\nPP.PPPPP\n........\n..P.....\n........\n........\npppppppp\nrnbqkbnr",
        ),
    ]);
    assert_refused(&[
        ("put e4", "whose man is this?"),
        ("put K", "a square should follow this"),
        ("setup 8/8/8/8/8/8/8/8 w top 1", "`top` is for text boards, not for a FEN"),
        (
            "setup 4k3/8/8/8/8/8/8/4R3 w",
            "Black is in check from the rook on e1 while it is White's turn",
        ),
    ]);
}

#[test]
fn asking_about_the_board() {
    assert_prints(&[
        ("print at d8, at d4, colour d8, color d1, colour d4", "q none black white none"),
        ("print squares N, count p, count knights, count white", "[b1, g1] 8 4 16"),
        ("setup 1r2k3/8/8/8/8/8/4P3/R3K3 w; material", "KRPvKR"),
        ("e4 d5 exd5; print score, score white, score black", "1 40 39"),
        ("values q 9 b 3.25; reset; values; score white", "K 0, Q 9, R 5, B 3.25, N 3, P 1\n39.5"),
        ("print moves g1, moves e4; print moves | count", "[Nf3, Nh3] []\n20"),
        ("e4 d6; print \"Bb5\" in moves, \"Bb6\" in moves", "true false"),
        ("print attackers f3, attackers f3 black, attacks g1", "[g1, e2, g2] [] [e2, f3, h3]"),
        ("d4 e6 Nc3 Bb4; print pinned", "[c3]"),
        ("e4 e5 Nf3; print hanging", "[e5]"),
        ("clear; print (matches 8/8/8/8/8/8/8/8), (matches 8/8/8/8/8/8/8/8 b)", "true false"),
        ("perft 3", "8902"),
        ("setup kbK5/pp6/1P6/8/8/8/8/R7 w; print mate 1, (mate 2)[0]", "none Ra6"),
    ]);
}

#[test]
fn how_the_game_stands() {
    let shuffle = "Nf3 Nf6 Ng1 Ng8 ";
    assert_prints(&[
        ("e4 f5 Qh5; print check, checkmate; status", "true false\nBlack to move, in check"),
        ("f3 e5 g4 Qh4; back 2; d4 d5; result", "0-1"),
        ("f3 e5 g4 Qh4; status; print result, winner", "checkmate: Black wins\n0-1 black"),
        ("setup 7k/5Q2/6K1/8/8/8/8/8 b; print stalemate, result, winner", "true 1/2-1/2 none"),
        (
            &(shuffle.repeat(2) + "; status"),
            "White to move; a draw can be claimed by threefold repetition",
        ),
        (&(shuffle.repeat(4) + "; status"), "drawn by fivefold repetition"),
        (
            "setup k7/8/8/8/8/8/8/KR6 w - - 100 80; status",
            "White to move; a draw can be claimed by the fifty-move rule",
        ),
        (
            "setup k7/8/8/8/8/8/8/KN6 w; status",
            "drawn by insufficient material: neither side can mate",
        ),
    ]);
}

#[test]
fn tags_and_what_follows_from_them() {
    assert_prints(&[
        ("tag Site ?; tag Round -; tag A \"\"; print tag site, tag Round, tag A", "none none none"),
        ("tag Date 12/03/1999; year; tag Date none; year", "1999\nnone"),
        ("tag Black \"Réti, Richard\"; print side reti, side ret, side \"\"", "black none none"),
        ("tag White \"Polgar, J\"; tag Black \"Polgar, S\"; print side polgar", "none"),
        ("tag Result 1–0; print tag Result, winner", "1-0 white"),
        ("e4 c5 Nf3 d6; opening family; eco", "Sicilian Defense\nB50"),
    ]);
    assert_refused(&[
        ("tag FEN x", "the FEN tag follows from the game"),
        ("tag Variant Atomic", "the variant Atomic is not chess or Chess960"),
    ]);
}

#[test]
fn walking_changes_nothing_and_another_move_starts_a_variation() {
    assert_prints(&[
        ("e4 e5 Nf3; back 2; print ply, lastmove, nextmove; next; lastmove", "1 e4 e5\ne5"),
        ("e4 e5 Nf3 Nc6; goto 2; lastmove; goto 1 black; lastmove; goto end; ply", "Nf3\ne5\n4"),
        ("e4 e5 Nf3; goto start; print lastmove, lastmove.to, history", "none none []"),
        (
            "e4 d5 exd5; let m = lastmove; print $m.from, $m.man, $m.captured, $m.long",
            "e4 P p e4-d5",
        ),
        ("setup 4k3/8/8/8/8/8/8/4K3 b - - 0 20; Kd8 Kd1; history", "20... Kd8 21. Kd1"),
    ]);
    assert_eq!(
        movetext("e4 e5; back; c5 Nf3; goto start; e4 e5 f4"),
        "1. e4 e5 (1... c5 2. Nf3) 2. f4 *"
    );
    assert_eq!(
        movetext("e4!; comment \"Best.\"; e5; (c5)"),
        "1. e4 $1 {Best.} 1... e5 (1... c5) *"
    );
    assert_refused(&[
        ("back", "the game goes no further back"),
        ("e4 e5; back; next 2", "the game goes only 1 step forward"),
        ("e4; goto 1 black", "this line has no move 1 by Black"),
    ]);
}

#[test]
fn undo_takes_back_each_kind_of_change_and_redo_makes_it_again() {
    let changes = ["e4", "e7-e3", "put Q d4", "remove a1", "turn black", "reset", "clear"];
    let changes = changes
        .into_iter()
        .chain(["8/8/8/8/8/8/8/K7 w", "[Event \"x\"] [White \"A\"] 1. d4 d5 1-0"]);
    let (mut desk, state) = (Desk::new(), "print fen, tag White, result");
    let mut states = vec![desk.run(state)];
    states.extend(changes.map(|change| desk.run(&format!("{change}\n{state}"))));
    for earlier in states.iter().rev().skip(1) {
        assert_eq!(desk.run(&format!("undo; {state}")), *earlier);
    }
    for later in &states[1..] {
        assert_eq!(desk.run(&format!("redo; {state}")), *later);
    }
}

#[test]
fn undo_counts_changes() {
    assert_prints(&[
        ("e4 e5 Nf3; undo 2; ply; redo; ply", "1\n2"),
        ("e4; tag White A; tag Black B; undo; print tag White, tag Black, ply", "A none 1"),
        ("for n in 1..300 { Nf3 Nf6 Ng1 Ng8 }; undo 1200; ply", "0"),
    ]);
    assert_eq!(movetext("e4 e5; back; c5; undo"), "1. e4 e5 *");
    assert_refused(&[
        ("e4; undo 2", "cannot undo 2 changes, only 1"),
        ("e4; undo; d4; redo", "there is nothing to redo"),
    ]);
}
