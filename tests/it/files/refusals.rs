//! Why a move cannot be played, and what becomes of a move by hand.

use super::{Desk, assert_prints, assert_refused};
use crate::harness::run;

/// Asserts why the last word of each script is illegal.
#[track_caller]
fn assert_illegal(table: &[(&str, &str)]) {
    for (script, cause) in table {
        let written = script.rsplit(' ').next().unwrap();
        assert_refused(&[(script, &format!("{written} is illegal: {cause}"))]);
    }
}

#[test]
fn a_man_that_cannot_get_there() {
    assert_illegal(&[
        ("Bc4", "the bishop on f1 is blocked by the pawn on e2"),
        ("Nf3 a6 f4", "the pawn on f2 is blocked by the knight on f3"),
        ("e4 e5 e5", "the pawn on e4 is blocked by the pawn on e5"),
        ("Nd2", "White's own pawn stands on d2"),
        ("Ng4", "no white knight can reach g4"),
        ("Nbf3", "the knight on b1 cannot reach f3"),
        ("Nf3 a6 Ng1-f3", "White has no knight on g1"),
        ("remove d1; Qd4", "White has no queen"),
        ("e3e4", "there is no man on e3"),
        ("e7e5", "it is White's move"),
        ("e4 d4", "it is Black's move, and the pawn on d7 cannot reach d4"),
        ("Nxf3", "there is nothing to capture on f3; Nf3 goes there"),
        ("exd3", "a pawn goes diagonally only to capture, and d3 is empty"),
        (
            "e4 a6 e5 d5 a3 h6 exd6",
            "the pawn on d5 can be taken en passant only right after a double step",
        ),
        ("clear; put K a1 R e1 k e8; Rxe8", "a king is never captured"),
    ]);
}

#[test]
fn a_king_left_in_check() {
    assert_illegal(&[
        ("d4 e6 Nc3 Bb4 Ne4", "the knight on c3 is pinned to the king by the bishop on b4"),
        (
            "setup 8/8/8/KPp4r/8/8/8/4k3 w - c6; bxc6",
            "the pawn on b5 is pinned to the king by the rook on h5",
        ),
        ("e4 f5 Qh5+ a6", "the king would still be in check from the queen on h5"),
        ("e4 f5 Qh5+ Kf7", "the king would be in check on f7 from the queen on h5"),
        ("e4 f5 Qh5+ --", "Black is in check and cannot pass"),
        ("f3 e5 g4 Qh4 a3", "the game is over, White is checkmated"),
        ("setup 7k/5Q2/6K1/8/8/8/8/8 b; Kh7", "the game is over, Black is stalemated"),
    ]);
}

#[test]
fn each_bar_to_castling() {
    let lost = |cause| format!("White may no longer castle kingside, as {cause}");
    assert_illegal(&[
        ("O-O", "the bishop on f1 is in the way"),
        ("remove e1; O-O", "White has no king"),
        ("remove f1 g1 h1; O-O", &lost("there is no rook on h1")),
        ("remove f1 g1; Kf1 a6 O-O", &lost("the king has moved")),
        ("remove f1 g1; Rg1 a6 Rh1 a5 O-O", &lost("the king or that rook has moved before")),
        (
            "setup 4r3/8/8/8/8/8/8/4K2R w K; O-O",
            "the king may not castle out of check from the rook on e8",
        ),
        (
            "setup 5r2/8/8/8/8/8/8/4K2R w K; O-O",
            "the king would cross f1, which is attacked by the rook on f8",
        ),
        (
            "setup 6r1/8/8/8/8/8/8/4K2R w K; e1g1",
            "the king would land in check on g1 from the rook on g8",
        ),
    ]);
}

#[test]
fn promotions_and_twins() {
    assert_illegal(&[
        ("clear; put P a7; a8", "the promotion piece is missing, as in a8=Q"),
        ("clear; put P a7; a8=K", "a pawn cannot become a king"),
        ("e4=Q", "only a pawn on the last rank is promoted"),
    ]);
    assert_refused(&[
        ("Nf3 a6 d3 a5 Nd2", "Nd2 is ambiguous: two knights can reach d2: Nbd2 or Nfd2"),
        (
            "clear; put Q a1 a3 c1; Qb2",
            "Qb2 is ambiguous: three queens can reach b2: Q3b2, Qa1b2 or Qcb2",
        ),
        (
            "clear; put P b3 B f1 p c4; BXC4",
            "BXC4 is ambiguous: two men can reach c4: Bxc4 or bxc4",
        ),
    ]);
}

#[test]
fn every_spelling_of_a_move() {
    for written in ["Nf3", "nf3", "NF3", "♘f3", "Ng1-f3", "g1f3", "Ngf3", "N1f3", "G1-F3", "Nf3+!?"]
    {
        assert_eq!(Desk::new().run(&format!("{written}; lastmove")), "Nf3");
    }
    assert_prints(&[
        ("e4 d5 e4xd5 Q:d5; history", "1. e4 d5 2. exd5 Qxd5"),
        ("clear; put P a7 b7 c7 p h7; a7a8q -- b8(N) -- c8R; material", "QRNvP"),
        ("clear; put P b3 B f1 p c4; bxc4; lastmove.man", "P"),
        ("clear; put B f1 p c4; bxc4; lastmove.man", "B"),
        ("setup 4k3/8/8/8/8/8/8/RK6 w A; 0-0-0; position", "4k3/8/8/8/8/8/8/2KR4 b - -"),
    ]);
}

#[test]
fn a_move_by_hand_moves_one_man_and_says_why_it_is_no_chess_move() {
    let note = |script: &str| run(script).err;
    assert_eq!(note("e2-e4; E7-E5"), "");
    assert_eq!(note("rules off; e2-e5"), "");
    assert_eq!(
        note("e2-e5"),
        "note: e2-e5 is no chess move: the pawn on e2 cannot reach e5; it was played, and `undo` takes it back\n"
    );
    assert!(note("remove f1 g1; e1-g1").contains("the rook stays; O-O castles"));
    assert!(note("e1-g1").contains("O-O castles, but the bishop on f1 is in the way"));
    assert!(note("e4 a6 e5 d5; e5-d6").contains("exd6 captures en passant"));
    assert_prints(&[
        ("g1-f3; history", "1. Nf3"),
        ("e7-e5; turn", "white"),
        ("e2-e2; print at e2", "none"),
        ("e4-d8; print at d8", "none"),
        ("remove f1 g1; e1-g1; print at g1, at h1", "K R"),
        ("remove f1 g1; rules on; e1-g1; lastmove", "O-O"),
        ("a2-a8; at a8", "P"),
    ]);
    assert_illegal(&[
        ("rules on; e2-e5", "the pawn on e2 cannot reach e5"),
        ("1. e2-e5", "the pawn on e2 cannot reach e5"),
    ]);
}

#[test]
fn a_refused_statement_plays_none_of_its_moves() {
    let mut desk = Desk::new();
    for script in ["e4 e5 Ke3", "play e4 e5 Ke3", "[White \"A\"] e4 e4"] {
        desk.try_run(script).unwrap_err();
        assert_eq!(desk.run("print ply, tag White"), "0 none");
    }
    run("e2 e4").fails_with(&["write `e2-e4`"]);
    run("e4; 1. d4").fails_with(&["`reset`", "`goto start`"]);
}
