//! The built-in engine: small and repeatable versions of what the benchmark measures.

use chs::internals::chess::{Board, Color, Piece, Position, Role, Square};
use chs::internals::engine::{Advantage, Builtin, History, Limit, Searcher};
use proptest::prelude::*;

use super::arena::{self, LichessPuzzle};
use crate::harness::{Folder, seeded, shared};

#[track_caller]
pub fn builtin(script: &str) -> String {
    Folder::new().call(["--engine", "builtin", "-e", script]).ok()
}

#[test]
fn it_finds_mates_and_sees_draws() {
    for (script, wanted) in [
        ("setup kbK5/pp6/1P6/8/8/8/8/R7 w; print best, (analyse 1)[0].mate", "Ra6 2"),
        ("f3 e5 g4; print best, (analyse 1)[0].mate, (analyse 1)[0].eval", "Qh4# -1 none"),
        ("setup 6br/5Ppk/6pp/8/8/8/8/K7 w; best", "f8=N#"),
        ("setup 2rkr3/2p1p3/8/8/8/8/8/RK6 w A; best", "O-O-O#"),
        ("setup 4k3/8/8/8/8/8/8/R3K3 w - - 99 90; eval", "0"),
        ("remove d1; Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1 Ng8; print best, eval", "Nf3 0"),
        ("clear; put R a1; put p a7; put q h1; best", "Rxh1"),
        ("print (analyse 50 | count), (analyse 50 | map $it.move | unique | count)", "20 20"),
    ] {
        assert_eq!(builtin(&format!("set depth 5; {script}")), wanted, "{script}");
    }
}

#[test]
fn depth_and_nodes_give_one_answer_on_any_number_of_threads() {
    let games = "1. e4 e5 2. Nf3 *\n\n1. e4 e5 2. Nf3 *\n\n1. d4 d5 2. c4 *\n";
    let folder = Folder::new().with("games.pgn", games);
    for limit in ["depth 3", "nodes 700"] {
        let script = format!("set {limit}; games games.pgn | positions | map [best, eval]");
        let on = |threads| {
            folder.call(["--engine", "builtin", "--threads", threads, "-e", &script]).ok()
        };
        assert_eq!(on("1"), on("3"));
        let asked = |before| builtin(&format!("set {limit}; {before}; print best, eval"));
        assert_eq!(asked("let wider = analyse 5"), asked("reset"));
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn any_board_gets_legal_lines_and_true_mates(
        men in prop::collection::vec((0..64u32, any::<bool>(), 0..6usize), 1..40),
    ) {
        let man = |is_white, role: usize| Piece { color: Color::from_white(is_white), role: Role::ALL[role] };
        let board: Board = men.into_iter().map(|(at, is_white, role)| (Square::new(at), man(is_white, role))).collect();
        let position = Position::of(board);
        prop_assume!(position.count_moves() > 0);
        let lines = Builtin::default().search(&History::new(position), Limit::Nodes(1_500), 2).unwrap();
        prop_assert_eq!(lines.len(), position.count_moves().min(2));
        for line in &lines {
            prop_assert!(position.along(&line.moves).all(|(position, m)| position.moves().contains(&m)));
        }
        if let Some(moves @ 1..=2) = lines[0].score.and_then(Advantage::moves_to_mate) {
            prop_assert!(position.mate(moves as usize).unwrap().is_some());
        }
    }
}

#[test]
#[ignore = "plays whole games"]
fn it_mates_with_a_queen_or_a_rook() {
    for fen in ["8/8/8/3k4/8/8/8/Q3K3 w - -", "8/8/8/3k4/8/8/8/R3K3 w - -"] {
        let mut engines = [Builtin::default(), Builtin::default()];
        let players = engines.each_mut().map(|engine| arena::player(engine, Limit::Nodes(8_000)));
        assert_eq!(
            arena::game(History::new(arena::position(fen)), players, |_| None),
            1.0,
            "{fen}"
        );
    }
}

#[test]
#[ignore = "plays whole games"]
fn the_low_levels_stand_in_order_around_a_player_who_takes_what_hangs() {
    let level = |number, seed| arena::level(number, Limit::Depth(1), seed);
    let points = |players: &dyn Fn(u64) -> [arena::Player<'static>; 2]| -> f64 {
        (0..6).map(|round| arena::round(round, players(round as u64), |_| None)).sum()
    };
    assert!(points(&|seed| [level(1, seed), arena::grabber(seed)]) < 3.0);
    for number in 2..=3 {
        assert!(points(&|seed| [level(number, seed), level(number - 1, !seed)]) > 3.0);
    }
}

#[test]
#[ignore = "needs ../shared"]
fn it_solves_most_puzzles_at_a_glance() {
    let puzzles = LichessPuzzle::all(&shared("positions/puzzles.csv"));
    let (right, all) = arena::solved(&mut Builtin::default(), &puzzles, 60, Limit::Nodes(10_000));
    assert!(100 * right >= 80 * all, "{right} of {all}");
}
