//! The inputs that a solution is tried on, and the smaller ones that may show the same fault.

use clap::ValueEnum;
use fastrand::Rng;

use crate::chess::{Board, Piece, Rank, Square};

#[derive(Clone, Copy, ValueEnum)]
pub enum Exercise {
    Replay,
    Score,
    Reach,
}

#[derive(Clone, PartialEq)]
pub(super) enum Case {
    Replay(Vec<(Square, Square)>),
    Score(Vec<(Square, Piece)>),
    Reach { piece: char, moves: usize },
}

const MEN: &str = "PNBRQKpnbrqk";
const PIECES: [char; 3] = ['k', 'b', 'p'];

impl Exercise {
    /// The call of chs that gives the right output.
    pub(super) fn name(self) -> &'static str {
        match self {
            Exercise::Replay => "replay",
            Exercise::Score => "score",
            Exercise::Reach => "reach",
        }
    }

    /// The edge cases and so many random ones, smallest first, each once.
    pub(super) fn cases(self, random: usize, rng: &mut Rng) -> Vec<Case> {
        let mut cases = self.edge_cases();
        cases.extend((0..random).map(|_| self.random_case(rng)));
        cases.sort_by_cached_key(|case| (case.size(), case.input()));
        cases.dedup();
        cases
    }

    fn edge_cases(self) -> Vec<Case> {
        use Square::*;
        match self {
            Exercise::Replay => [
                vec![],
                vec![(E2, E4)],
                vec![(G8, F6)],
                vec![(D1, D8)],
                vec![(A1, B1)],
                vec![(E4, E7)],
                vec![(E2, E2)],
                vec![(A1, H8), (H1, A8)],
                vec![(E1, G1), (E8, C8)],
                vec![(A2, A8), (H7, H1)],
                vec![(B1, C3), (C3, B1)],
            ]
            .map(Case::Replay)
            .into(),
            Exercise::Score => {
                let men = MEN.chars().filter_map(Piece::from_char);
                let alone = men.clone().zip([A1, H8, A8, H1, E4].into_iter().cycle());
                let alone = alone.map(|(man, square)| vec![(square, man)]);
                let queens = men.skip(4).step_by(6);
                let full = queens.map(|man| Square::ALL.map(|square| (square, man)).into());
                let start = Square::ALL.into_iter().filter_map(|s| Some((s, Board::START.at(s)?)));
                alone.chain(full).chain([vec![], start.collect()]).map(Case::Score).collect()
            }
            Exercise::Reach => (PIECES.into_iter())
                .flat_map(|piece| [0, 1, 2, 5, 10, 20].map(|moves| Case::Reach { piece, moves }))
                .collect(),
        }
    }

    fn random_case(self, rng: &mut Rng) -> Case {
        let mut squares = Square::ALL;
        rng.shuffle(&mut squares);
        match self {
            Exercise::Replay => {
                let count = rng.usize(1..=60);
                let mut square = || squares[rng.usize(..squares.len())];
                Case::Replay((0..count).map(|_| (square(), square())).collect())
            }
            Exercise::Score => {
                let squares = squares.into_iter().take(rng.usize(2..=40));
                let men = squares.map(|at| {
                    Some((at, Piece::from_char(rng.choice(MEN.as_bytes()).copied()?.into())?))
                });
                Case::Score(men.flatten().collect())
            }
            Exercise::Reach => {
                Case::Reach { piece: PIECES[rng.usize(..PIECES.len())], moves: rng.usize(3..=30) }
            }
        }
    }
}

impl Case {
    fn size(&self) -> usize {
        match self {
            Case::Replay(moves) => moves.len(),
            Case::Score(men) => men.len(),
            Case::Reach { moves, .. } => *moves,
        }
    }

    /// What is typed to the program.
    pub fn input(&self) -> String {
        match self {
            Case::Replay(moves) => {
                let lines = moves.iter().map(|(from, to)| format!("{from}-{to}\n"));
                format!("{}\n{}", moves.len(), String::from_iter(lines))
            }
            Case::Score(men) => {
                let mut rows = [['-'; 8]; 8];
                for (square, man) in men {
                    rows[square.rank().to_usize()][square.file().to_usize()] = man.char();
                }
                rows.iter().rev().map(|row| String::from_iter(row) + "\n").collect()
            }
            Case::Reach { piece, moves } => format!("{piece}\n{moves}\n"),
        }
    }

    /// Smaller cases that are made from this one.
    pub fn smaller(&self) -> Vec<Case> {
        match *self {
            Case::Replay(ref moves) => {
                // A move may need the others only to bring a man to its square.
                let from_home = |&(from, to): &(Square, Square)| {
                    vec![(Square::from_coords(from.file(), Rank::Second), to)]
                };
                let alone = moves.iter().filter(|_| moves.len() > 1).map(from_home);
                with_a_gap(moves).chain(alone).map(Case::Replay).collect()
            }
            Case::Score(ref men) => with_a_gap(men).map(Case::Score).collect(),
            Case::Reach { piece, moves } => {
                (0..moves).map(|moves| Case::Reach { piece, moves }).collect()
            }
        }
    }
}

/// The items without a half of them, then without a quarter, and so on down to one.
fn with_a_gap<T: Clone>(items: &[T]) -> impl Iterator<Item = Vec<T>> {
    let half = |&width: &usize| (width > 1).then(|| width.div_ceil(2));
    std::iter::successors(Some(items.len().div_ceil(2).max(1)), half).flat_map(move |width| {
        (0..items.len()).step_by(width).map(move |start| {
            [&items[..start], items.get(start + width..).unwrap_or_default()].concat()
        })
    })
}
