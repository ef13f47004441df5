//! The static evaluation: what a position is worth without looking ahead.
//!
//! Each side's features are added up twice, as in a middlegame and as in an endgame, and the two
//! sums are blended by how many pieces are left.

use shakmaty::attacks;

use super::weights::{self, Phased};
use crate::chess::{Bitboard, Board, Color, File, Position, Role, Square, ahead, beside};

/// No position is worth more, however many queens a teaching board has.
const MOST: i32 = 9_000;
/// The [`force`] of both sides as a game begins.
const FULL_FORCE: i32 = 62;
const PIECES: [Role; 4] = [Role::Knight, Role::Bishop, Role::Rook, Role::Queen];

/// In centipawns, for the side to move.
pub fn evaluate(position: &Position) -> i32 {
    let (board, turn) = (position.board(), position.turn());
    let (mut us, mut them) = (Army::new(board, turn), Army::new(board, !turn));
    let pieces = us.deploy(&them) - them.deploy(&us);
    let rest = |us: &Army, them: &Army| us.pawns(them, turn) + us.threats(them) + us.king(them);
    let Phased(middlegame, endgame) = pieces + rest(&us, &them) - rest(&them, &us);
    let phase = (us.force + them.force).min(FULL_FORCE);
    let value = (middlegame * phase + endgame * (FULL_FORCE - phase)) / FULL_FORCE;
    let sixteenths = if value > 0 { us.prospects(&them) } else { them.prospects(&us) };
    // A lead fades as the fifty-move rule comes near, which urges its owner to make progress.
    let urgency = 200 - position.quiet_plies.min(100) as i32;
    (value * sixteenths / 16 * urgency / 200 + weights::TEMPO).clamp(-MOST, MOST)
}

/// A side's pieces, counted in pawns.
pub fn force(board: &Board, colour: Color) -> i32 {
    let pieces = PIECES.into_iter().zip([3, 3, 5, 9]);
    pieces.map(|(role, worth)| worth * count(board.squares(role.of(colour)))).sum()
}

/// One side's men, and the squares that they attack.
struct Army<'a> {
    board: &'a Board,
    colour: Color,
    pawns: Bitboard,
    /// A teaching board may have none.
    king: Option<Square>,
    force: i32,
    /// By role.
    attacks: [Bitboard; 6],
    /// How hard its pieces press on the enemy king.
    pressure: i32,
}

impl<'a> Army<'a> {
    fn new(board: &'a Board, colour: Color) -> Army<'a> {
        let (pawns, king) = (board.squares(colour.pawn()), board.squares(colour.king()).first());
        let mut attacks = [Bitboard::EMPTY; 6];
        attacks[index(Role::Pawn)] = beside::<1>(forward(pawns, colour, 1));
        attacks[index(Role::King)] = king.map_or(Bitboard::EMPTY, attacks::king_attacks);
        Army { board, colour, pawns, king, force: force(board, colour), attacks, pressure: 0 }
    }

    fn attacks_by(&self, role: Role) -> Bitboard {
        self.attacks[index(role)]
    }

    /// The squares attacked by men of this role or a cheaper one.
    fn attacks_up_to(&self, role: Role) -> Bitboard {
        self.attacks[..=index(role)].iter().copied().fold(Bitboard::EMPTY, Bitboard::with)
    }

    fn rank(&self, square: Square) -> usize {
        self.colour.relative_rank(square.rank()).to_usize()
    }

    /// A man's worth, and that of the square that it stands on.
    fn placement(&self, role: Role, square: Square) -> Phased {
        weights::MATERIAL[index(role)]
            + weights::FILE[index(role)][from_edge(square.file().to_usize())]
            + weights::RANK[index(role)][self.rank(square)]
    }

    /// Values the pieces, and notes what they attack.
    fn deploy(&mut self, enemy: &Army) -> Phased {
        let (board, mut sum) = (self.board, Phased::default());
        let safe = !(enemy.attacks_by(Role::Pawn) | self.pawns | board.squares(self.colour.king()));
        let by_king = enemy.attacks_by(Role::King);
        let king_zone = by_king | forward(by_king, enemy.colour, 1);
        for role in PIECES {
            for square in board.squares(role.of(self.colour)) {
                let reach = attacks::attacks(square, role.of(self.colour), board.occupied());
                self.attacks[index(role)] |= reach;
                self.pressure += weights::KING_ATTACK[index(role)] * count(reach & king_zone);
                let room = count(reach & safe);
                let from_king = enemy.king.map_or(4, |king| king.distance(square) as i32);
                sum += self.placement(role, square)
                    + self.post(role, square, enemy)
                    + weights::MOBILITY[index(role)] * room
                    + weights::CRAMPED[index(role)] * (4 - room).max(0)
                    + weights::NEAR_KING[index(role)] * (4 - from_king);
            }
        }
        let has_pair = board.squares(self.colour.bishop()).more_than_one();
        let minors = board.squares(self.colour.knight()) | board.squares(self.colour.bishop());
        let behind_pawns = count(forward(minors, self.colour, 1) & board.role(Role::Pawn));
        sum + weights::BISHOP_PAIR * has_pair.into() + weights::BEHIND_PAWN * behind_pawns
    }

    /// How a piece gets on with the pawns.
    fn post(&self, role: Role, square: Square, enemy: &Army) -> Phased {
        match role {
            Role::Knight => {
                let is_outpost = self.rank(square) >= 3
                    && self.attacks_by(Role::Pawn).contains(square)
                    && !enemy.pawns.intersects(beside::<1>(ahead(square.into(), self.colour)));
                weights::OUTPOST * is_outpost.into()
            }
            Role::Bishop => weights::BAD_BISHOP * count(self.pawns & shade(square)),
            Role::Rook if self.pawns.intersects(square.file()) => Phased::default(),
            Role::Rook if enemy.pawns.intersects(square.file()) => weights::HALF_OPEN_FILE,
            Role::Rook => weights::OPEN_FILE,
            _ => Phased::default(),
        }
    }

    fn pawns(&self, enemy: &Army, turn: Color) -> Phased {
        let behind = ahead(self.pawns, enemy.colour);
        let files = self.pawns | behind | ahead(self.pawns, self.colour);
        let guarded = ahead(enemy.pawns, enemy.colour);
        let mut sum = weights::ISOLATED * count(self.pawns & !beside::<1>(files))
            + weights::DOUBLED * count(self.pawns & behind)
            + weights::EXPOSED
                * count(
                    self.pawns
                        & !guarded
                        & !beside::<1>(self.pawns | ahead(self.pawns, self.colour)),
                );
        for pawn in self.pawns {
            sum += self.placement(Role::Pawn, pawn);
        }
        for pawn in self.pawns & (self.attacks_by(Role::Pawn) | beside::<1>(self.pawns)) {
            sum += weights::CONNECTED[self.rank(pawn)];
        }
        for pawn in self.pawns & !(guarded | beside::<1>(guarded) | behind) {
            sum += self.passed_pawn(pawn, enemy, turn);
        }
        sum
    }

    fn passed_pawn(&self, pawn: Square, enemy: &Army, turn: Color) -> Phased {
        let (rank, path) = (self.rank(pawn), ahead(pawn.into(), self.colour));
        let Some(next) = forward(pawn.into(), self.colour, 1).first() else { return Phased(0, 0) };
        let barred = self.board.occupied() | enemy.attacks_up_to(Role::King);
        let mut sum =
            weights::PASSED[rank] + weights::FREE_PASSER[rank] * (!barred.contains(next)).into();
        if let Some((ours, theirs)) = self.king.zip(enemy.king) {
            let steps = |king: Square, to| king.distance(to) as i32;
            sum += weights::ESCORT[rank] * (3 * steps(theirs, next) / 2 - steps(ours, next) - 1);
            // The rule of the square.
            let queening = Square::from_coords(pawn.file(), enemy.colour.backrank());
            let outruns =
                count(path).min(5) + i32::from(turn != self.colour) < steps(theirs, queening);
            if enemy.force == 0 && outruns && !path.intersects(self.board.occupied()) {
                sum += weights::UNSTOPPABLE;
            }
        }
        sum
    }

    fn threats(&self, enemy: &Army) -> Phased {
        let theirs = |role: Role| self.board.squares(role.of(enemy.colour));
        let men = self.board.side(enemy.colour) ^ theirs(Role::King);
        let by_cheaper = theirs(Role::Rook) & self.attacks_up_to(Role::Bishop)
            | theirs(Role::Queen) & self.attacks_up_to(Role::Rook);
        let loose = men & self.attacks_up_to(Role::King) & !enemy.attacks_up_to(Role::King);
        let steps = forward(self.pawns, self.colour, 1)
            & !self.board.occupied()
            & !enemy.attacks_by(Role::Pawn);
        weights::PUSH_THREAT
            * count(men & !enemy.pawns & beside::<1>(forward(steps, self.colour, 1)))
            + weights::PAWN_THREAT * count(men & !enemy.pawns & self.attacks_by(Role::Pawn))
            + weights::PIECE_THREAT * count(by_cheaper & !self.attacks_by(Role::Pawn))
            + weights::HANGING * count(loose)
    }

    fn king(&self, enemy: &Army) -> Phased {
        let Some(king) = self.king else { return Phased::default() };
        if self.force == 0 && self.pawns.is_empty() && enemy.force >= 5 {
            return enemy.cornering(king) * -1;
        }
        let mut sum = self.placement(Role::King, king);
        let middle = king.file().to_u32().clamp(1, 6);
        for file in (middle - 1..=middle + 1).map(File::new) {
            let gap = |pawns: Bitboard| {
                let ranks = (pawns & file).into_iter().map(|pawn| self.rank(pawn));
                let gaps = ranks.filter_map(|rank| rank.checked_sub(self.rank(king)));
                gaps.fold(4, usize::min)
            };
            sum += weights::SHELTER[gap(self.pawns)] + weights::STORM[gap(enemy.pawns)];
        }
        // Two attackers are more than twice as bad as one.
        let danger = self.danger(king, enemy);
        sum - Phased((danger * danger / 160).min(700), danger / 6)
    }

    fn danger(&self, king: Square, enemy: &Army) -> i32 {
        let (occupied, defended) = (self.board.occupied(), self.attacks_up_to(Role::Queen));
        let weak = self.attacks_by(Role::King) & enemy.attacks_up_to(Role::Queen) & !defended;
        let safe = !(defended | self.attacks_by(Role::King) | self.board.side(enemy.colour));
        let mut danger = enemy.pressure + weights::WEAK_SQUARE * count(weak);
        for role in PIECES {
            let checks = attacks::attacks(king, role.of(self.colour), occupied) & safe;
            danger += weights::SAFE_CHECK[index(role)]
                * i32::from(checks.intersects(enemy.attacks_by(role)));
        }
        if self.board.squares(enemy.colour.queen()).any() { danger } else { danger / 2 }
    }

    /// A bare king is mated by driving it to a corner, with the other king close by.
    fn cornering(&self, bare: Square) -> Phased {
        let central = from_edge(bare.file().to_usize()) + from_edge(bare.rank().to_usize());
        let apart = self.king.map_or(0, |king| king.distance(bare));
        let mut value = 300 - 30 * central as i32 - 20 * apart as i32;
        // With bishop and knight, only a corner of the bishop's shade will do.
        if let (6, Some(bishop)) =
            (self.force, self.board.squares(self.colour.bishop()).single_square())
        {
            let steps =
                |to: Square| bare.file().distance(to.file()) + bare.rank().distance(to.rank());
            value -= 40
                * (Bitboard::CORNERS & shade(bishop)).into_iter().map(steps).min().unwrap_or(0)
                    as i32;
        }
        Phased(value, value)
    }

    /// How many sixteenths of its lead this side can hope to make good.
    fn prospects(&self, enemy: &Army) -> i32 {
        let bishops = self.board.role(Role::Bishop);
        let has_opposite_bishops = (self.force, enemy.force) == (3, 3)
            && bishops.intersects(Bitboard::LIGHT_SQUARES)
            && bishops.intersects(Bitboard::DARK_SQUARES);
        let has_two_knights =
            self.force == 6 && count(self.board.squares(self.colour.knight())) == 2;
        match count(self.pawns) {
            _ if enemy.king.is_none() => 16,
            0 if self.force <= 3 || has_two_knights => 0,
            0 if self.force - enemy.force <= 3 => 3,
            _ if has_opposite_bishops => 8,
            1 if self.force <= enemy.force && enemy.force > 0 => 11,
            _ => 16,
        }
    }
}

fn index(role: Role) -> usize {
    role as usize - 1
}

fn count(squares: Bitboard) -> i32 {
    squares.count() as i32
}

fn from_edge(coordinate: usize) -> usize {
    coordinate.min(7 - coordinate)
}

fn shade(square: Square) -> Bitboard {
    if square.is_light() { Bitboard::LIGHT_SQUARES } else { Bitboard::DARK_SQUARES }
}

fn forward(squares: Bitboard, colour: Color, ranks: u32) -> Bitboard {
    Bitboard(if colour.is_white() { squares.0 << (8 * ranks) } else { squares.0 >> (8 * ranks) })
}
