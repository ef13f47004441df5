//! The boards of a line, laid out set by set, so that a vector holds one set of several.

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, u64x2, u64x4, u64x8};

use super::{Bitboard, Board, Color, Move, PackedMove, Role};
use crate::base::vector::WIDEST;

/// Of a board: one for each role, and then one for each colour.
const SETS: usize = 8;
/// The boards that are played, and then laid out, at one go.
const ROWS: usize = 4;

#[derive(Clone)]
#[repr(align(64))]
pub struct Boards {
    /// Each has room for a last vector that overhangs.
    sets: [[u64; Boards::COUNT + SETS]; SETS],
}

/// By colour and role, all ones in the sets of that man. No role comes first, and has none.
#[repr(align(64))]
struct Memberships([[[u64; SETS]; 7]; 2]);

static MEMBERSHIPS: Memberships = {
    let (mut sets, mut man) = ([[[0; SETS]; 7]; 2], 0);
    while man < 12 {
        let (side, role) = (man / 6, man % 6);
        (sets[side][role + 1][role], sets[side][role + 1][6 + side]) = (!0, !0);
        man += 1;
    }
    Memberships(sets)
};

/// Each square as a set. A vector is filled sooner from memory than from a shift.
static SQUARES: [u64; 64] = {
    let (mut sets, mut square) = ([0; 64], 0);
    while square < 64 {
        sets[square] = 1 << square;
        square += 1;
    }
    sets
};

impl Board {
    #[inline(always)]
    fn of_sets([a, b, c, d, e, f, black, white]: [u64; SETS]) -> Board {
        let set = Bitboard;
        Board {
            roles: [set(a), set(b), set(c), set(d), set(e), set(f)],
            colours: [set(black), set(white)],
        }
    }

    #[inline(always)]
    fn sets(&self) -> [u64; SETS] {
        let Board { roles: [a, b, c, d, e, f], colours: [black, white] } = self;
        [a.0, b.0, c.0, d.0, e.0, f.0, black.0, white.0]
    }
}

impl Boards {
    pub const COUNT: usize = 64;
    pub const EMPTY: Boards = Boards { sets: [[0; Boards::COUNT + SETS]; SETS] };

    #[inline(always)]
    pub fn get(&self, at: usize) -> Board {
        let [a, b, c, d, e, f, g, h] = &self.sets;
        Board::of_sets([a[at], b[at], c[at], d[at], e[at], f[at], g[at], h[at]])
    }

    #[inline(always)]
    pub fn role(&self, role: Role) -> &[u64; Boards::COUNT + SETS] {
        &self.sets[role as usize - 1]
    }

    #[inline(always)]
    pub fn side(&self, colour: Color) -> &[u64; Boards::COUNT + SETS] {
        &self.sets[Role::ALL.len() + colour as usize]
    }

    /// Puts a board at this place, and after it those that a line leads to, as far as there is room.
    pub fn play(&mut self, first: usize, board: &Board, turn: Color, line: &[PackedMove]) {
        dispatch!(*WIDEST, simd => self.play_in(simd, first, board, turn, line))
    }

    /// A whole board is one vector while moves are played on it.
    #[inline(always)]
    fn play_in<S: Simd>(
        &mut self,
        simd: S,
        first: usize,
        board: &Board,
        turn: Color,
        line: &[PackedMove],
    ) {
        /// Past the line's end any plain move will do.
        const FILLER: PackedMove = PackedMove(1 << 6);
        let (mut moves, known) = ([FILLER; Boards::COUNT], line.len().min(Boards::COUNT));
        moves[..known].copy_from_slice(&line[..known]);
        let mut board = u64x8::load_array(simd, board.sets());
        let places = (first..Boards::COUNT.min(first + known + 1)).step_by(ROWS);
        for (at, moves) in places.zip(moves.as_chunks::<ROWS>().0) {
            macro_rules! next {
                ($row:literal) => {{
                    let own = board;
                    board ^= change(simd, turn ^ ($row % 2 == 1), moves[$row]);
                    pairs(own)
                }};
            }
            let [a, b, c, d] = [next!(0), next!(1), next!(2), next!(3)];
            for (pair, sets) in self.sets.as_chunks_mut::<2>().0.iter_mut().enumerate() {
                let columns = transposed(a[pair].combine(c[pair]), b[pair].combine(d[pair]));
                for (sets, column) in sets.iter_mut().zip(columns) {
                    column.store_slice(&mut sets[at..][..ROWS]);
                }
            }
        }
    }

    /// Makes each the mirror of the other's.
    #[inline(always)]
    pub fn mirror(&mut self, other: &Boards) {
        for at in 0..Boards::COUNT {
            for (sets, set) in self.sets.iter_mut().zip(other.get(at).mirrored().sets()) {
                sets[at] = set;
            }
        }
    }
}

#[inline(always)]
fn pairs<S: Simd>(board: u64x8<S>) -> [u64x2<S>; SETS / 2] {
    let (low, high) = board.split();
    let ((a, b), (c, d)) = (low.split(), high.split());
    [a, b, c, d]
}

/// Each half of the two makes a square. Shuffles that cross the halves are slow without AVX-512.
#[inline(always)]
fn transposed<S: Simd>(upper: u64x4<S>, lower: u64x4<S>) -> [u64x4<S>; 2] {
    let swapped = (upper.slide_within_blocks::<1>(upper), lower.slide_within_blocks::<1>(lower));
    [swapped.0.slide_within_blocks::<1>(lower), upper.slide_within_blocks::<1>(swapped.1)]
}

/// The bits that a move toggles.
#[inline(always)]
fn change<S: Simd>(simd: S, turn: Color, packed: PackedMove) -> u64x8<S> {
    #[cold]
    fn any_change(turn: Color, packed: PackedMove) -> [u64; SETS] {
        let mut change = Board::default();
        change.toggle_move(turn, packed.into());
        change.sets()
    }
    let m = Move::from(packed);
    if !m.is_plain() {
        return u64x8::load_array(simd, any_change(turn, packed));
    }
    let mover = u64x8::load_array_ref(simd, &MEMBERSHIPS.0[turn as usize][m.role as usize]);
    let victim = &MEMBERSHIPS.0[!turn as usize][m.captured.map_or(0, |role| role as usize)];
    let from = u64x8::splat(simd, SQUARES[m.from as usize]);
    let to = u64x8::splat(simd, SQUARES[m.to as usize]);
    mover & (from ^ to) ^ u64x8::load_array_ref(simd, victim) & to
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::vector::levels;
    use crate::chess::Position;

    #[test]
    fn each_kind_of_vector_lays_out_the_boards_that_playing_gives() {
        let mut rng = fastrand::Rng::with_seed(4);
        for _ in 0..100 {
            let (mut positions, mut line) = (vec![Position::START], Vec::new());
            for _ in 0..rng.usize(..300) {
                let here = positions[line.len()];
                let Some(m) = rng.choice(here.moves()) else { break };
                line.push(PackedMove::from(m));
                positions.push(here.after(m));
            }
            let (ply, first) = (rng.usize(..positions.len()), rng.usize(..Boards::COUNT));
            for level in levels() {
                let (mut boards, start) = (Boards::EMPTY, positions[ply]);
                dispatch!(level, simd => {
                    boards.play_in(simd, first, start.board(), start.turn(), &line[ply..])
                });
                for (at, position) in (first..Boards::COUNT).zip(&positions[ply..]) {
                    assert_eq!(boards.get(at), *position.board());
                }
            }
        }
    }
}
