//! How many legal moves a board allows, by fills alone, so that vectors can do several at once.
//! It is a shortcut for usual boards, and leaves all others to the rules.

use super::fill::{around, aside, beside, each_jump, jumps, ray_pair};
use super::{Bitboard, Board, Color, Position, Rank, Role};

/// Where a king lands in castling: c1, g1, c8 and g8.
const CASTLED_KINGS: Bitboard = Bitboard(0x44 << 56 | 0x44);

/// A number of moves, and above it some flags. It fits in a lane of a vector.
#[derive(Clone, Copy)]
pub struct Mobility(pub u64);

impl Mobility {
    const CHECK: u64 = 1 << 32;
    /// It leaves out castling and taking en passant, and there may be such moves.
    const PARTIAL: u64 = 1 << 33;
    /// It says nothing, since the side has no king, or several.
    const VOID: u64 = 1 << 34;
    /// Both castlings, and two pawns that take en passant.
    const MOST_LEFT_OUT: u64 = 4;

    #[inline(always)]
    pub fn moves(self) -> u32 {
        self.0 as u32
    }

    #[inline(always)]
    pub fn is_check(self) -> bool {
        self.0 & Mobility::CHECK != 0
    }

    /// Whether what it has left out could change this answer.
    #[inline(always)]
    pub fn may_mislead(self, answer: impl Fn(Mobility) -> u64) -> bool {
        let differs = answer(self) != answer(Mobility(self.0 + Mobility::MOST_LEFT_OUT));
        (self.0 & Mobility::VOID != 0) | (self.0 & Mobility::PARTIAL != 0) & differs
    }

    /// With what only the rules can tell.
    pub fn completed(self, position: &Position, ends: [Bitboard; 2]) -> Mobility {
        if self.0 & Mobility::VOID == 0 {
            return Mobility(self.0 + position.count_special_moves_between(ends) as u64);
        }
        let moves = position.count_moves_between(ends) as u64;
        Mobility(moves + Mobility::CHECK * u64::from(position.is_check()))
    }
}

/// What a board does not show of its past. Each set may have more squares than it should.
#[derive(Clone, Copy)]
pub struct Privileges {
    /// Of the kings and rooks that may still castle.
    pub unmoved: Bitboard,
    /// Of a pawn that has just made a double step.
    pub arrived: Bitboard,
}

/// How the men stand on the rank, the file or one diagonal of a king.
struct KingLine {
    /// As far as the first man on each side.
    seen: Bitboard,
    checkers: Bitboard,
    /// The squares between the king and a checker, or else the one man that shields it.
    shields: Bitboard,
    /// What the enemy attacks along any line that runs this way, with the king out of the way.
    attacked: Bitboard,
}

#[inline(always)]
fn only_if(holds: bool, squares: Bitboard) -> Bitboard {
    Bitboard(squares.0 & u64::from(holds).wrapping_neg())
}

#[inline(always)]
fn king_line<const FILES: i32, const RANKS: i32>(
    king: Bitboard,
    sliders: Bitboard,
    empty: Bitboard,
) -> KingLine {
    let [up, down] = ray_pair::<FILES, RANKS>(king, empty);
    let [there, back] = ray_pair::<FILES, RANKS>(sliders, empty);
    let (seen, reached) = (up | down, there | back);
    let checkers = seen & sliders;
    let behind = only_if((up & sliders).any(), down) | only_if((down & sliders).any(), up);
    KingLine { seen, checkers, shields: seen & reached, attacked: reached | behind }
}

impl Board {
    /// No fewer of `turn`'s pawns than can take en passant.
    #[inline(always)]
    pub fn passers_by(&self, turn: Color, privileges: Privileges) -> Bitboard {
        let own = self.chosen_side(turn);
        let pawns =
            self.role(Role::Pawn) & turn.fold_wb(Bitboard::from(Rank::Fifth), Rank::Fourth.into());
        beside::<1>(privileges.arrived & pawns & !own) & pawns & own
    }

    /// Of the moves that `turn` may make from the first of these squares to the second.
    #[inline(always)]
    pub fn mobility(
        &self,
        turn: Color,
        [origins, targets]: [Bitboard; 2],
        privileges: Privileges,
    ) -> Mobility {
        let (own, empty) = (self.chosen_side(turn), !self.occupied());
        let (enemy, king) = (self.occupied() ^ own, own & self.role(Role::King));
        let straight = self.role(Role::Rook) | self.role(Role::Queen);
        let slanting = self.role(Role::Bishop) | self.role(Role::Queen);
        let (pawns, knights) = (self.role(Role::Pawn), self.role(Role::Knight));
        let forward = |men: Bitboard| turn.fold_wb(men.shift(8), men.shift(-8));
        let backward = |men: Bitboard| turn.fold_wb(men.shift(-8), men.shift(8));

        let rank = king_line::<1, 0>(king, enemy & straight, empty);
        let file = king_line::<0, 1>(king, enemy & straight, empty);
        let rising = king_line::<1, 1>(king, enemy & slanting, empty);
        let falling = king_line::<-1, 1>(king, enemy & slanting, empty);
        let kings = self.role(Role::King);
        let leapers = enemy
            & (jumps(king) & knights | forward(beside::<1>(king)) & pawns | around(king) & kings);
        let checkers = rank.checkers | file.checkers | rising.checkers | falling.checkers | leapers;
        let shields = rank.shields | file.shields | rising.shields | falling.shields;
        let attacked = (rank.attacked | file.attacked | rising.attacked | falling.attacked)
            | jumps(enemy & knights)
            | around(enemy & kings)
            | backward(beside::<1>(enemy & pawns));

        let open = targets & !(own | kings);
        let parries = only_if(!checkers.more_than_one(), checkers | shields & empty);
        let allowed = open & (parries | only_if(checkers.is_empty(), Bitboard::FULL));
        let count = |targets: Bitboard| (targets & allowed).count();
        let count_pair = |[one, other]: [Bitboard; 2]| count(one) + count(other);
        // A pinned man may still move along its pin.
        let free = own & origins & !shields;
        let along = |line: &KingLine| free | own & origins & line.shields;
        let mut moves = only_if(king.intersects(origins), around(king) & open & !attacked).count()
            + count_pair(ray_pair::<1, 0>(along(&rank) & straight, empty))
            + count_pair(ray_pair::<0, 1>(along(&file) & straight, empty))
            + count_pair(ray_pair::<1, 1>(along(&rising) & slanting, empty))
            + count_pair(ray_pair::<-1, 1>(along(&falling) & slanting, empty));
        for targets in each_jump(free & knights) {
            moves += count(targets);
        }

        let steps = forward(along(&file) & pawns) & empty;
        let on_rank = |rank: Rank| turn.fold_wb(Bitboard::from(rank), rank.flip_vertical().into());
        let takes = |men: Bitboard, files: i32| {
            forward(turn.fold_wb(aside(men & pawns, files), aside(men & pawns, -files))) & enemy
        };
        moves += count(forward(steps & on_rank(Rank::Third)) & empty);
        for targets in [steps, takes(along(&rising), 1), takes(along(&falling), -1)] {
            moves += count(targets) + 3 * count(targets & Bitboard::BACKRANKS);
        }

        let may_castle = king.intersects(privileges.unmoved & origins)
            & rank.seen.intersects(privileges.unmoved & own);
        let may_castle = may_castle & targets.intersects(CASTLED_KINGS);
        let may_take = self.passers_by(turn, privileges).intersects(origins);
        Mobility(
            moves as u64
                + Mobility::CHECK * u64::from(checkers.any())
                + Mobility::PARTIAL * u64::from(may_castle | may_take)
                + Mobility::VOID * u64::from(king.count() != 1),
        )
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Square;

    #[test]
    fn the_count_is_that_of_the_rules() {
        let mut rng = fastrand::Rng::with_seed(5);
        for _ in 0..3000 {
            let mut man = |role: Option<Role>, colour| {
                let role = role.unwrap_or(Role::ALL[rng.usize(..5)]);
                (Square::ALL[rng.usize(..64)], role.of(colour))
            };
            let mut men = Vec::from_iter((0..20).map(|n| man(None, Color::ALL[n % 2])));
            men.extend(Color::ALL.map(|colour| man(Some(Role::King), colour)));
            let board = Board::from_iter(men.drain(rng.usize(..22)..));
            let mut position = match rng.u8(..8) {
                0 => Position::START,
                _ => Position::new(board, Color::ALL[rng.usize(..2)], Bitboard::FULL, None),
            };
            let unmoved = position.castling | position.board.role(Role::King);
            let mut privileges = Privileges { unmoved, arrived: Bitboard::EMPTY };
            for _ in 0..40 {
                let ends =
                    [(); 2].map(|()| Bitboard(if rng.bool() { u64::MAX } else { rng.u64(..) }));
                let mut own = position.board.mobility(position.turn, ends, privileges);
                if own.may_mislead(|own| own.moves().into()) {
                    own = own.completed(&position, ends);
                }
                let wanted = (position.count_moves_between(ends), position.is_check());
                assert_eq!((own.moves() as usize, own.is_check()), wanted, "{board:?}");
                let Some(m) = rng.choice(position.moves()) else { break };
                position.play(m);
                privileges.arrived = m.to.into();
            }
        }
    }
}
