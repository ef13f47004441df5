//! A move in sixteen bits, which a table makes whole again with no need of a position.

use shakmaty::attacks;

use super::rules::PROMOTIONS;
use super::{Bitboard, CastlingSide, Color, Move, MoveKind, Position, Rank, Role, Square};

/// Six bits for the target, and ten for the move's shape. Indexes store these bits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackedMove(pub u16);

/// A move of each sort, be its squares what they may: by each man, each promotion, and the rest.
const SORTS: [Move; 14] = {
    const fn sort(role: Role, kind: MoveKind) -> Move {
        Move::quiet(role, Square::A1, Square::A1, kind)
    }
    let (mut sorts, mut index) = ([sort(Role::Pawn, MoveKind::Ordinary); 14], 0);
    while index < 6 {
        sorts[index].role = Role::ALL[index];
        index += 1;
    }
    while index < 10 {
        sorts[index].promotion = Some(PROMOTIONS[index - 6]);
        index += 1;
    }
    sorts[10].kind = MoveKind::EnPassant;
    sorts[11] = sort(Role::King, MoveKind::Castle(CastlingSide::KingSide));
    sorts[12] = sort(Role::King, MoveKind::Castle(CastlingSide::QueenSide));
    sorts[13] = sort(Move::PASS.role, MoveKind::Pass);
    sorts
};

/// Where a move of this sort may go from a square. Black's are the same with the ranks mirrored.
const fn targets(sort: Move, from: Square) -> u64 {
    let (here, backranks) = (1 << from as u32, Bitboard::BACKRANKS.0);
    let double_step = (here & Bitboard::from_rank(Rank::Second).0) << 16;
    let pawn = attacks::pawn_attacks(Color::White, from).0 | here << 8 | double_step;
    match (sort.kind, sort.role) {
        (MoveKind::Pass, _) => here,
        (MoveKind::Castle(_), _) if here & backranks == 0 => 0,
        (MoveKind::Castle(_), _) => Bitboard::from_rank(from.rank()).0,
        (MoveKind::EnPassant, _) => pawn & Bitboard::from_rank(Rank::Sixth).0,
        (_, Role::Pawn) if sort.promotion.is_some() => pawn & backranks,
        (_, Role::Pawn) => pawn,
        (_, role) => attacks::attacks(from, role.of(Color::White), Bitboard::EMPTY).0,
    }
}

/// A move without its place on the board. Its `from` has the bits in which its squares differ,
/// which mirroring leaves as they are.
struct Shapes {
    all: [Move; PackedMove::SHAPES],
    /// By its sort and its `from`, the shape that takes nothing. Those that take each man follow.
    numbers: [[u16; 64]; SORTS.len()],
}

static SHAPES: Shapes = {
    let (mut all, mut numbers) = ([SORTS[13]; PackedMove::SHAPES], [[0; 64]; SORTS.len()]);
    let (mut count, mut index) = (1, 0);
    while index < SORTS.len() * 64 {
        let (sort, from) = (index / 64, index % 64);
        let mut left = targets(SORTS[sort], Square::ALL[from]);
        while left != 0 {
            let difference = from ^ left.trailing_zeros() as usize;
            if numbers[sort][difference] == 0 {
                numbers[sort][difference] = count as u16;
                // A king is never taken.
                let mut victim = 0;
                while victim < Role::King as usize {
                    let captured = if victim == 0 { None } else { Some(Role::ALL[victim - 1]) };
                    all[count] = Move { from: Square::ALL[difference], captured, ..SORTS[sort] };
                    (count, victim) = (count + 1, victim + 1);
                }
            }
            left &= left - 1;
        }
        index += 1;
    }
    Shapes { all, numbers }
};

impl PackedMove {
    pub const SHAPES: usize = 1 << 10;
    /// No move is packed so. It reads as a pass.
    pub const NONE: PackedMove = PackedMove(0);

    /// All of it but its place on the board.
    #[inline(always)]
    pub fn shape(self) -> usize {
        usize::from(self.0 >> 6)
    }

    pub fn of_shape(shape: usize) -> PackedMove {
        PackedMove((shape as u16) << 6)
    }

    /// [`Move::to`], as a set.
    #[inline(always)]
    pub fn target(self) -> Bitboard {
        Bitboard(1 << (self.0 & 63))
    }

    /// As [`Move::mirrored`], but only the target's rank has to change.
    #[inline(always)]
    pub fn mirrored(self) -> PackedMove {
        let is_pass = self.0 >> 6 == SHAPES.numbers[SORTS.len() - 1][0];
        PackedMove(if is_pass { self.0 } else { self.0 ^ 56 })
    }
}

impl From<Move> for PackedMove {
    #[inline(always)]
    fn from(m: Move) -> PackedMove {
        #[cold]
        fn rare_sort(m: Move) -> usize {
            let is_it = |sort: &Move| (sort.kind, sort.promotion) == (m.kind, m.promotion);
            SORTS.iter().position(is_it).unwrap_or_default()
        }
        let sort = if m.is_plain() { m.role as usize - 1 } else { rare_sort(m) };
        let shape = SHAPES.numbers[sort][(m.from as usize ^ m.to as usize) % 64]
            + m.captured.map_or(0, |role| role as u16);
        PackedMove(shape << 6 | m.to as u16)
    }
}

impl From<PackedMove> for Move {
    #[inline(always)]
    fn from(PackedMove(bits): PackedMove) -> Move {
        let (shape, to) = (SHAPES.all[usize::from(bits >> 6)], u32::from(bits & 63));
        Move { from: Square::new(shape.from.to_u32() ^ to), to: Square::new(to), ..shape }
    }
}

impl Position {
    /// Packed moves are played on trust. After forged ones, this makes it some position again.
    #[inline(always)]
    pub fn mend(&mut self) {
        #[cold]
        fn mended(position: &Position) -> Position {
            Position::new(position.board.men().collect(), position.turn, position.castling, None)
        }
        if !self.board.is_sound() {
            *self = mended(self);
        }
    }

    /// Makes all the moves of a line. Before its last capture or pawn move only the men matter.
    #[inline]
    pub fn play_all(&mut self, line: &[PackedMove]) {
        let last_break = line.iter().rposition(|&packed| !Move::from(packed).is_quiet());
        let (early, late) = line.split_at(last_break.unwrap_or(0) & !1);
        let (first, pairs) = (self.turn, early.as_chunks().0);
        for &[own, reply] in pairs {
            self.move_men(first, own.into());
            self.move_men(!first, reply.into());
        }
        self.move_number = self.move_number.saturating_add(pairs.len() as u32);
        late.iter().for_each(|&packed| self.play(packed.into()));
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Board;

    #[test]
    fn any_bits_at_all_lead_to_some_position() {
        let mut rng = fastrand::Rng::with_seed(2);
        for _ in 0..200 {
            let mut position = Position::START;
            position.play_all(&Vec::from_iter((0..300).map(|_| PackedMove(rng.u16(..)))));
            position.mend();
            assert_eq!(position.board.material().len(), position.board.men().count() + 1);
        }
    }

    #[test]
    fn every_move_on_any_board_comes_back() {
        let (mut rng, mut sorts) = (fastrand::Rng::with_seed(1), std::collections::HashSet::new());
        for _ in 0..20_000 {
            let mut man = |role: Option<Role>, squares: Bitboard| {
                let role = role.or(rng.choice(Role::ALL[..5].iter().copied())).unwrap();
                let square = rng.choice(Vec::from_iter(squares)).unwrap();
                (square, role.of(Color::from_white(rng.bool())))
            };
            let mut men = Vec::from_iter((0..10).map(|_| man(None, Bitboard::FULL)));
            men.extend([Role::Rook, Role::Pawn, Role::King].map(|role| {
                man(Some(role), if role == Role::Pawn { Rank::Fifth } else { Rank::First }.into())
            }));
            let (board, passed) = (Board::from_iter(men), rng.choice(Square::ALL[40..48].to_vec()));
            let position = Position::new(board, Color::White, Bitboard::FULL, passed);
            for m in position.moves().into_iter().chain([Move::PASS]) {
                sorts.insert((m.role, m.kind, m.promotion));
                assert_eq!(Move::from(PackedMove::from(m)), m);
                assert_eq!(Move::from(PackedMove::from(m.mirrored())), m.mirrored());
                assert_eq!(Move::from(PackedMove::from(m).mirrored()), m.mirrored());
            }
        }
        assert_eq!(sorts.len(), SORTS.len());
    }
}
