//! Reach and distance on the infinite board, against tables and against breadth-first search.

use chs::internals::base::{Result, limit};
use chs::internals::reach::{NAMED, Piece, ReachCount};
use dashu_int::IBig;
use fastrand::Rng;
use rustc_hash::FxHashMap;

type Square = (i64, i64);

fn named(word: &str) -> Piece {
    Piece::parse(word).unwrap()
}

/// From steps written as in the tables: `1,2 -2,1`.
fn stepping(steps: &str) -> Piece {
    let pairs = steps.split_whitespace().map(|step| step.split_once(',').unwrap());
    Piece::from_steps(pairs.map(|(x, y)| (x.parse().unwrap(), y.parse().unwrap()))).unwrap()
}

fn finite(count: impl Into<IBig>) -> ReachCount {
    ReachCount::Finite(count.into())
}

fn refusal<T: std::fmt::Debug>(result: Result<T>) -> String {
    result.unwrap_err().to_string()
}

/// Each row's piece, by its steps and by any name, with the rest of the row.
fn rows(table: &str) -> impl Iterator<Item = (Piece, Vec<&str>)> {
    table.lines().skip(1).flat_map(|row| {
        let cells: Vec<_> = row.split('\t').collect();
        let by_name = (cells[1] != "-").then(|| named(cells[1]));
        by_name.into_iter().chain([stepping(cells[0])]).map(move |piece| (piece, cells[2..].into()))
    })
}

/// The least moves to every square within `moves`, and the count after each move.
fn breadth_first(steps: &[Square], moves: usize) -> (FxHashMap<Square, usize>, Vec<usize>) {
    let mut least = FxHashMap::from_iter([((0, 0), 0)]);
    let (mut newest, mut counts) = (vec![(0, 0)], vec![1]);
    for made in 1..=moves {
        for (x, y) in std::mem::take(&mut newest) {
            for square in steps.iter().map(|(right, forward)| (x + right, y + forward)) {
                least.entry(square).or_insert_with(|| {
                    newest.push(square);
                    made
                });
            }
        }
        counts.push(least.len());
    }
    (least, counts)
}

fn assert_agrees_with_breadth_first(steps: &[Square]) {
    let piece = Piece::from_steps(steps.iter().copied()).unwrap();
    let formula = piece.formula().unwrap();
    let from = formula.holds_from() as usize;
    let moves = from + 4;
    let (least, counts) = breadth_first(steps, moves);
    for (n, &count) in counts.iter().enumerate() {
        assert_eq!(piece.count(&n.into()).unwrap(), finite(count), "{steps:?} in {n}");
        if n + 1 >= from {
            let holds = formula.at(&n.into()).unwrap() == finite(count);
            assert_eq!(holds, n >= from, "{steps:?}: {formula} at {n}");
        }
    }
    let distance = |(x, y): Square| piece.distance(&x.into(), &y.into()).unwrap();
    for (&square, &moves) in least.iter().take(60) {
        assert_eq!(distance(square), Some(moves.into()), "{steps:?} to {square:?}");
    }
    let map = piece.map(3).unwrap();
    for square in (-4..=4).flat_map(|x| (-4..=4).map(move |y| (x, y))) {
        let least = least.get(&square).copied();
        let near = distance(square).filter(|distance| *distance <= moves.into());
        assert_eq!(near, least.map(IBig::from), "{steps:?} to {square:?}");
        assert_eq!(map.moves_to(square.0, square.1), least.filter(|&moves| moves <= 3));
    }
    let drawn = |x| map.ranks().filter(|&y| map.moves_to(x, y).is_some()).count();
    assert_eq!(map.files().map(drawn).sum::<usize>(), counts[3], "{steps:?}");
}

fn random_steps(rng: &mut Rng, most: usize, longest: i64) -> Vec<Square> {
    let length = rng.usize(0..=most);
    (0..length).map(|_| (rng.i64(-longest..=longest), rng.i64(-longest..=longest))).collect()
}

#[test]
fn every_count_in_the_table_holds() {
    for (piece, row) in rows(include_str!("../data/reach/reach.tsv")) {
        let count = piece.count(&row[0].parse().unwrap()).unwrap();
        assert_eq!(count.to_string(), row[1], "{piece:?} in {}", row[0]);
    }
}

#[test]
fn every_distance_in_the_table_holds() {
    for (piece, row) in rows(include_str!("../data/reach/distance.tsv")) {
        let distance = piece.distance(&row[0].parse().unwrap(), &row[1].parse().unwrap());
        assert_eq!(distance.unwrap(), row[2].parse().ok(), "{piece:?} to {row:?}");
    }
}

#[test]
fn the_classic_pieces_have_their_classic_formulas() {
    for n in (0..50).map(IBig::from).chain([IBig::from(7).pow(300)]) {
        let count = |piece| named(piece).count(&n).unwrap();
        assert_eq!(count("k"), finite((&n * 2u8 + 1u8).sqr()));
        assert_eq!(count("b"), finite(n.sqr() + (&n + 1u8).sqr()));
        assert_eq!(count("p"), finite(&n + 1u8));
    }
}

#[test]
fn random_pieces_agree_with_breadth_first_search() {
    let mut rng = Rng::with_seed(1);
    for (pieces, most, longest) in [(150, 6, 2), (50, 6, 3), (12, 16, 4)] {
        for _ in 0..pieces {
            assert_agrees_with_breadth_first(&random_steps(&mut rng, most, longest));
        }
    }
}

#[test]
fn degenerate_pieces_agree_with_breadth_first_search() {
    let shapes: [fn(Square) -> Square; 7] = [
        |(x, y)| (0, 3 * x + y),
        |(x, y)| (3 * x + y, 0),
        |(x, y)| (2 * (x + 2 * y), -(x + 2 * y)),
        |(x, y)| (x, y.abs()),
        |(x, y)| (x.abs(), y.abs()),
        |(x, y)| (x + y, x - y),
        |(x, y)| (2 * x, 3 * y),
    ];
    let mut rng = Rng::with_seed(2);
    for shape in shapes.iter().cycle().take(140) {
        let steps: Vec<_> = random_steps(&mut rng, 5, 2).into_iter().map(shape).collect();
        assert_agrees_with_breadth_first(&steps);
    }
}

#[test]
#[ignore = "needs a release build to be quick"]
fn many_larger_pieces_agree_with_breadth_first_search() {
    let mut rng = Rng::with_seed(3);
    for (pieces, most, longest) in [(3000, 8, 4), (500, 8, 8), (500, 32, 8)] {
        for _ in 0..pieces {
            assert_agrees_with_breadth_first(&random_steps(&mut rng, most, longest));
        }
    }
}

#[test]
fn formulas_read_as_on_a_blackboard() {
    for (piece, formula) in [
        (named("knight"), "14N² − 6N + 5, for N ≥ 4"),
        (named("antelope"), "62N² − 94N − 23, for N ≥ 11"),
        (named("silver"), "4N² + 2, for N ≥ 1"),
        (named("soldier"), "N² + 2N + 1, for N ≥ 0"),
        (named("shogi-knight"), "(N² + 3N)/2 + 1, for N ≥ 0"),
        (named("pawn"), "N + 1, for N ≥ 0"),
        (named("rook"), "infinitely many, for N ≥ 1"),
        (stepping(""), "1, for N ≥ 0"),
        (stepping("1,0 8,0"), "8N − 20, for N ≥ 6"),
        (stepping("-8,-3 -8,8 -1,-5 4,7 5,7"), "(239N² − 2103N)/2 − 5517, for N ≥ 94"),
    ] {
        assert_eq!(piece.formula().unwrap().to_string(), formula);
    }
}

#[test]
fn betza_prefixes_choose_their_directions() {
    for (betza, steps) in [
        ("fsW", "0,1 -1,0 1,0"),
        ("vD", "0,2 0,-2"),
        ("blH", "0,-3 -3,0"),
        ("rR2", "1,0 2,0"),
        ("bF", "-1,-1 1,-1"),
        ("lA", "-2,2 -2,-2"),
        ("frGblB2", "3,3 -1,-1 -2,-2"),
        ("fN", "-1,2 1,2"),
        ("llN", "-2,1 -2,-1"),
        ("vC", "-1,3 1,3 -1,-3 1,-3"),
        ("sZ", "-3,2 3,2 -3,-2 3,-2"),
        ("bsN", "-2,-1 2,-1"),
        ("rhN", "1,2 2,1 2,-1 1,-2"),
        ("fN2", "-1,2 1,2 -2,4 2,4"),
    ] {
        assert_eq!(named(betza), stepping(steps), "{betza}");
    }
}

#[test]
fn a_piece_has_many_spellings() {
    for spellings in ["k K King WF Q1", "n N KNIGHT N1", "b ferz F B1", "p P fW", "W3 WDH R3 WW3"] {
        let pieces: Vec<_> = spellings.split(' ').map(named).collect();
        assert!(pieces.iter().all(|piece| *piece == pieces[0]), "{spellings}");
    }
}

#[test]
fn every_named_piece_has_a_formula() {
    for piece in NAMED {
        assert!(piece.names.iter().all(|name| named(name) == named(piece.names[0])));
        assert!(named(piece.names[0]).formula().is_ok(), "{piece:?}");
    }
}

#[test]
fn riders_reach_infinitely_many_squares() {
    for rider in ["rook", "bishop", "q", "nightrider", "R", "fB", "BN", "WW", "N0"].map(named) {
        assert_eq!(rider.count(&IBig::ZERO).unwrap(), finite(1));
        assert_eq!(rider.count(&IBig::ONE).unwrap(), ReachCount::Infinite);
        assert!(refusal(rider.distance(&IBig::ONE, &IBig::ONE)).contains("unlimited range"));
        assert!(refusal(rider.map(1)).contains("unlimited range"));
    }
}

#[test]
fn a_bad_piece_is_refused_with_its_cause() {
    for (word, cause) in [
        ("B", "the brigadier or the bishop"),
        ("knigt", "did you mean `knight`?"),
        ("CAMLE", "did you mean `camel`?"),
        ("shogi knight", "did you mean `shogi-knight`?"),
        ("Dragon", "unknown piece `Dragon`"),
        ("", "unknown piece"),
        ("♞", "unknown piece"),
        ("fmWfcF", "prefix `fm` is not supported on W"),
        ("vF", "prefix `v` is not supported on F"),
        ("flN", "prefix `fl` is not supported on N"),
        ("fK", "K takes no prefix"),
        ("WX", "`X` is not a Betza atom"),
        ("W12", "range `12`"),
    ] {
        let refusal = refusal(Piece::parse(word));
        assert!(refusal.contains(cause), "{word}: {refusal}");
    }
}

#[test]
fn numbers_past_the_limits_are_refused() {
    let ten_to = |power| IBig::from(10).pow(power);
    assert!(refusal(named("k").count(&IBig::NEG_ONE)).contains("cannot be negative"));
    assert!(refusal(Piece::from_steps([(1, i64::MIN)])).contains("too long"));
    assert!(refusal(Piece::from_steps([(101, 0)])).contains("[101, 0]"));
    let half = ten_to(limit::DIGITS / 2);
    assert!(named("shogi-knight").count(&half).is_ok());
    assert!(refusal(named("soldier").count(&half)).contains("100000 digits"));
    assert!(refusal(named("k").count(&ten_to(limit::DIGITS - 1))).contains("100000 digits"));
    assert!(named("p").count(&ten_to(limit::DIGITS - 1)).is_ok());
}

#[test]
fn a_piece_past_the_bounds_is_refused() {
    let every_step = (-100..=100).flat_map(|x| (-100..=100).map(move |y| (x, y)));
    assert!(
        refusal(Piece::from_steps(every_step).unwrap().formula())
            .contains("too many different walks")
    );
}

#[test]
fn a_map_is_as_small_as_it_can_be_and_no_larger_than_the_limit() {
    let map = named("shogi-knight").map(3).unwrap();
    assert_eq!((map.files(), map.ranks()), (-3..=3, 0..=6));
    assert_eq!(
        [(1, 6), (0, 6), (i64::MAX, 0)].map(|(x, y)| map.moves_to(x, y)),
        [Some(3), None, None]
    );
    assert_eq!(named("knight").map(50).unwrap().files().count(), limit::PICTURE_SIDE);
    assert!(refusal(named("knight").map(51)).contains("the largest N that fits is 50"));
    assert!(named("pawn").map(usize::MAX).is_err());
    assert_eq!(stepping("0,0").map(usize::MAX).unwrap().files(), 0..=0);
}
