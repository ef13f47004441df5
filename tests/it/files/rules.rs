//! The rules, held against shakmaty's and against published counts and mates.

use std::collections::BTreeSet;
use std::{fs, thread};

use chs::internals::chess::Position;
use chs::internals::notation::fen::{self, Fen, Variant};
use chs::internals::notation::moves;
use fastrand::Rng;
use shakmaty::san::{San, SanPlus};
use shakmaty::{CastlingMode, Chess, EnPassantMode, Position as _, Square};

use crate::harness::shared;

fn position(fen: &str) -> Position {
    Fen::read(fen, Variant::Standard).unwrap().position
}

/// A Chess960 start with only kings, rooks and pawns, so that castling is soon possible.
fn sparse_chess960(rng: &mut Rng) -> String {
    let mut files = rng.choose_multiple(0..8u8, 3);
    files.sort_unstable();
    let mut row = [b'1'; 8];
    files.iter().zip(*b"rkr").for_each(|(&file, man)| row[usize::from(file)] = man);
    let rights = String::from_iter([files[2], files[0]].map(|file| char::from(b'a' + file)));
    let (row, upper) = (String::from_utf8(row.into()).unwrap(), str::to_uppercase);
    format!("{row}/1p1p2p1/8/8/8/8/P1P2P2/{} w {}{rights} - 0 1", upper(&row), upper(&rights))
}

/// Visits both programs' positions through a random game.
fn random_game(seed: u64, mut visit: impl FnMut(&Position, &Chess, &mut Rng)) {
    let mut rng = Rng::with_seed(seed);
    let start = if seed.is_multiple_of(2) {
        fen::write(&Position::START)
    } else {
        sparse_chess960(&mut rng)
    };
    let setup: shakmaty::fen::Fen = start.parse().unwrap();
    let (mut ours, mut theirs) =
        (position(&start), setup.into_position::<Chess>(CastlingMode::Chess960).unwrap());
    for _ in 0..150 {
        visit(&ours, &theirs, &mut rng);
        let Some(m) = rng.choice(theirs.legal_moves()) else { return };
        let san = SanPlus::from_move_and_play_unchecked(&mut theirs, m).to_string();
        ours.play(ours.find(moves::parse(&san).unwrap(), &san).unwrap());
    }
}

#[test]
fn moves_san_and_fen_agree_with_shakmaty() {
    for seed in 0..40 {
        random_game(seed, |ours, theirs, _| {
            let written = fen::write(ours);
            let expected = shakmaty::fen::Fen::from_position(theirs, EnPassantMode::Legal);
            assert_eq!(written.parse(), Ok(expected));
            assert_eq!(fen::write(&position(&written)), written);
            let san = |m| SanPlus::from_move(theirs.clone(), m).to_string();
            let expected: BTreeSet<_> = theirs.legal_moves().into_iter().map(san).collect();
            let found = ours.moves().into_iter().map(|m| ours.san(m).to_string()).collect();
            assert_eq!(expected, found, "{written}");
            assert_eq!(ours.is_checkmate(), theirs.is_checkmate());
            assert_eq!(ours.is_stalemate(), theirs.is_stalemate());
            assert_eq!(ours.board().is_dead(), theirs.is_insufficient_material(), "{written}");
        });
    }
}

#[test]
fn random_san_is_refused_just_when_shakmaty_refuses_it() {
    for seed in 0..40 {
        random_game(seed, |ours, theirs, rng| {
            for _ in 0..20 {
                let to = Square::new(rng.u32(0..64));
                let promotion = ["", "", "=Q", "=K"][rng.usize(0..4)];
                let written = match rng.u8(0..12) {
                    0 => ["O-O", "O-O-O"][rng.usize(0..2)].to_owned(),
                    1..=3 => format!("{to}{promotion}"),
                    // `bx` may also be a bishop's capture, which shakmaty does not allow for.
                    4 => format!(
                        "{}x{to}{promotion}",
                        rng.choice(['a', 'c', 'd', 'e', 'f', 'g', 'h']).unwrap()
                    ),
                    _ => {
                        let origin = ["", "", "", "a", "e", "g", "1", "8"][rng.usize(0..8)];
                        let capture = if theirs.them().contains(to) { "x" } else { "" };
                        format!(
                            "{}{origin}{capture}{to}",
                            rng.choice(['K', 'Q', 'R', 'B', 'N']).unwrap()
                        )
                    }
                };
                let expected = written.parse::<San>().unwrap().to_move(theirs).ok();
                // shakmaty takes `dxd4` for a push, and `d4` for a capture.
                let expected = expected.filter(|m| m.is_capture() == written.contains('x'));
                let expected = expected.map(|m| SanPlus::from_move(theirs.clone(), m).to_string());
                let found = moves::parse(&written).and_then(|m| ours.find(m, &written).ok());
                let found = found.map(|m| ours.san(m).to_string());
                assert_eq!(found, expected, "{written} in {}", fen::write(ours));
            }
        });
    }
}

/// Checks each line of a shared suite, on two threads.
fn each_position(name: &str, count: usize, check: impl Fn(Fen, &str) + Sync) {
    let suite = fs::read_to_string(shared("positions").join(name)).unwrap();
    assert!(suite.lines().count() >= count);
    thread::scope(|scope| {
        for half in 0..2 {
            let (lines, check) = (suite.lines().skip(half).step_by(2), &check);
            scope.spawn(move || {
                lines.for_each(|line| check(Fen::read(line, Variant::Standard).unwrap(), line))
            });
        }
    });
}

#[test]
#[ignore = "needs ../shared"]
fn the_perft_suites_agree_to_depth_four() {
    for (name, count) in [("perft_standard.epd", 100), ("perft_960.epd", 960)] {
        each_position(name, count, |fen, line| {
            for (depth, lines) in fen.operations() {
                if let Ok(depth @ 1..=4) = depth[1..].parse() {
                    assert_eq!(fen.position.perft(depth).unwrap().to_string(), lines, "{line}");
                }
            }
            assert_ne!(fen.operations().count(), 0);
        });
    }
}

#[test]
#[ignore = "needs ../shared"]
fn every_mate_comes_out_at_its_length() {
    each_position("mates.epd", 911, |fen, line| {
        let length = fen.operations().next().unwrap().1[1..].parse().unwrap();
        let mut mate = fen.position.mate(length).unwrap().expect(line);
        let moves = mate.line().unwrap();
        assert_eq!((mate.length, moves.len()), (length, 2 * length - 1), "{line}");
        assert!(moves.iter().fold(fen.position, |now, san| now.after(san.played)).is_checkmate());
    });
}
