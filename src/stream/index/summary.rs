//! What is true at some time in a game, as a set of features. A goal needs some of them, so a game
//! that lacks one need not be played through.

use super::set::{GameSet, RUN_WORDS};
use crate::base::bytes::bits;
use crate::base::vector::vectorized;
use crate::chess::{
    Bitboard, Board, Color, Move, MoveKind, PackedMove, Piece, Position, Role, Square,
};
use crate::game::{Goal, men};

/// A feature, by its number.
pub type Feature = usize;

/// A man stands on a square: 64 features for each man.
const STANDS: Feature = 0;
/// There are at most so many of a man: eight for each.
const AT_MOST: Feature = STANDS + 12 * 64;
/// There are more of a man than at the start of a game.
const SURPLUS: Feature = AT_MOST + 12 * 8;
/// Few pieces are left, and their numbers have this hash.
const PIECES: Feature = SURPLUS + 12;
/// Few men are left, and their numbers have this hash.
const MATERIAL: Feature = PIECES + HASHES;
/// Most pawns are still at home, and where all of them stand has this hash.
const PAWNS: Feature = MATERIAL + HASHES;
pub const FEATURES: usize = PAWNS + HASHES;

const SCATTER: u64 = 0x9e37_79b9_7f4a_7c15;
const HASHES: usize = 128;
/// Kings included.
const FEW_PIECES: usize = 8;
const FEW_MEN: usize = 10;
const PAWNS_AT_HOME: u32 = 9;

#[inline(always)]
fn number(man: Piece) -> usize {
    6 * usize::from(man.color.is_black()) + man.role as usize - 1
}

#[inline(always)]
fn at_start(man: Piece) -> usize {
    static COUNTS: [u8; 6] = [8, 2, 2, 2, 1, 1];
    COUNTS[man.role as usize - 1].into()
}

#[inline(always)]
fn hashed(family: Feature, bits: u64) -> Feature {
    let hash = bits.wrapping_mul(SCATTER);
    family + ((hash ^ hash >> 32).wrapping_mul(SCATTER) >> 40) as usize % HASHES
}

/// The feature of just these pawns of White's and Black's, if enough are at home. None returns there.
#[inline(always)]
fn structure([white, black]: [Bitboard; 2]) -> Option<Feature> {
    const HOME: u64 = 0xffff;
    let at_home = white.0 & HOME | black.0 & HOME.swap_bytes();
    (at_home.count_ones() >= PAWNS_AT_HOME).then(|| hashed(PAWNS, white.0 ^ black.0.rotate_left(7)))
}

/// How many there are of each man.
#[derive(Clone, Default)]
struct Headcount {
    counts: [u8; 12],
    /// Of the pieces and of the pawns: how many they are, and their counts as digits of a number.
    totals: [u8; 2],
    digits: [u64; 2],
}

impl Headcount {
    /// Gives how many there are of this man then.
    #[inline(always)]
    fn add(&mut self, man: Piece, more: i8) -> usize {
        let (count, sort) = (&mut self.counts[number(man)], usize::from(man.role == Role::Pawn));
        *count = count.wrapping_add_signed(more);
        self.totals[sort] = self.totals[sort].wrapping_add_signed(more);
        self.digits[sort] =
            self.digits[sort].wrapping_add_signed(i64::from(more) << (4 * number(man)));
        usize::from(*count)
    }

    #[inline(always)]
    fn of_pieces(&self) -> Option<Feature> {
        (usize::from(self.totals[0]) <= FEW_PIECES).then(|| hashed(PIECES, self.digits[0]))
    }

    #[inline(always)]
    fn of_all(&self) -> Option<Feature> {
        let total = usize::from(self.totals[0]) + usize::from(self.totals[1]);
        (total <= FEW_MEN).then(|| hashed(MATERIAL, self.digits[0] | self.digits[1]))
    }
}

/// The features of a game.
#[derive(Clone, Copy, Default)]
pub struct Summary([u64; FEATURES.div_ceil(64)]);

impl Summary {
    #[inline(always)]
    fn add(&mut self, feature: Option<Feature>) {
        if let Some(feature) = feature {
            self.0[feature / 64] |= 1 << (feature % 64);
        }
    }
}

/// For each feature, the stored set of the slots that have it, given the summary that each has.
pub fn by_feature(summaries: &[Summary], order: &[u16]) -> Vec<Vec<u8>> {
    let (mut sets, mut rows) =
        (vec![Vec::new(); FEATURES], vec![[Summary::default(); 64]; RUN_WORDS]);
    for run in order.chunks(64 * RUN_WORDS) {
        let mut own = run.iter().map(|&index| summaries[usize::from(index)]);
        rows.as_flattened_mut().fill_with(|| own.next().unwrap_or_default());
        vectorized(
            #[inline(always)]
            || {
                for rows in &mut rows {
                    transpose(rows);
                }
                for (feature, set) in sets.iter_mut().enumerate() {
                    let run = std::array::from_fn(|word| rows[word][feature % 64].0[feature / 64]);
                    GameSet::encode_run(run, set);
                }
            },
        );
    }
    sets.iter_mut().filter(|set| set.iter().all(|&byte| byte == 0)).for_each(Vec::clear);
    sets
}

/// Swaps rows and columns in each square of bits that the same word of 64 summaries makes: first
/// its two off-diagonal quarters, then theirs, and so on.
#[inline(always)]
fn transpose(rows: &mut [Summary; 64]) {
    for side in [32, 16, 8, 4, 2, 1] {
        let left = u64::MAX / ((1 << side) + 1);
        for band in rows.chunks_mut(2 * side) {
            let (upper, lower) = band.split_at_mut(side);
            for (upper, lower) in upper.iter_mut().zip(lower) {
                for (upper, lower) in upper.0.iter_mut().zip(&mut lower.0) {
                    let differing = (*upper >> side ^ *lower) & left;
                    (*upper, *lower) = (*upper ^ differing << side, *lower ^ differing);
                }
            }
        }
    }
}

/// Sums up the games that start from one position.
#[derive(Clone)]
pub struct Summariser {
    turn: Color,
    /// White's and Black's, for as long as enough are at home.
    pawns: Option<[Bitboard; 2]>,
    summary: Summary,
    headcount: Headcount,
}

impl Summariser {
    pub fn new(start: Position) -> Summariser {
        let (summary, headcount) = Default::default();
        let mut own = Summariser { turn: start.turn(), pawns: None, summary, headcount };
        own.see_pawns(Color::ALL.map(|colour| start.board().squares(colour.pawn())));
        for man in men() {
            let squares = start.board().squares(man);
            own.stand(man, squares);
            let count = own.count(man, squares.count() as i8);
            (count..at_start(man)).for_each(|most| own.summary.add(at_most(man, most)));
        }
        own.see_material();
        own
    }

    /// Each sort of feature has a loop of its own, so that few branches depend on the moves.
    #[inline(always)]
    pub fn summary(mut self, line: &[PackedMove]) -> Summary {
        let movers = [self.turn, !self.turn];
        for run in line.chunks(64) {
            let (mut by_pawns, mut changes) = (0, 0);
            for (ply, &packed) in run.iter().enumerate().rev() {
                let m = Move::from(packed);
                self.follow_man(movers[ply % 2], m);
                by_pawns = by_pawns << 1 | u64::from(m.role == Role::Pawn);
                changes = changes << 1 | u64::from(m.changes_material());
            }
            bits(changes).for_each(|ply| self.follow_material(movers[ply % 2], run[ply].into()));
            bits(by_pawns | changes)
                .try_for_each(|ply| self.follow_pawns(movers[ply % 2], run[ply].into()));
        }
        for man in men() {
            let word = &mut self.summary.0[STANDS / 64 + number(man)];
            *word = away(man, Bitboard(*word)).0;
        }
        self.summary
    }

    /// For a move of a pawn or a capture. `None` once the opening is over.
    #[inline(always)]
    fn follow_pawns(&mut self, mover: Color, m: Move) -> Option<()> {
        let emptied = Bitboard::from(m.from) | m.victim_square();
        let is_pawn = (m.role == Role::Pawn) & m.promotion.is_none();
        let filled = |colour| Bitboard(u64::from(is_pawn & (colour == mover)) << m.to.to_u32());
        let [white, black] = self.pawns?.map(|pawns| pawns.without(emptied));
        self.see_pawns([white | filled(Color::White), black | filled(Color::Black)]);
        Some(())
    }

    #[inline(always)]
    fn see_pawns(&mut self, pawns: [Bitboard; 2]) {
        let structure = structure(pawns);
        self.summary.add(structure);
        self.pawns = structure.map(|_| pawns);
    }

    #[inline(always)]
    fn follow_man(&mut self, mover: Color, m: Move) {
        match m.kind {
            MoveKind::Castle(side) => {
                self.stand(mover.king(), side.king_to(mover).into());
                self.stand(mover.rook(), side.rook_to(mover).into());
            }
            _ => self.stand(m.promotion.unwrap_or(m.role).of(mover), m.to.into()),
        }
    }

    #[inline(always)]
    fn follow_material(&mut self, mover: Color, m: Move) {
        if let Some(promotion) = m.promotion {
            self.count(mover.pawn(), -1);
            self.count(promotion.of(mover), 1);
        }
        if let Some(captured) = m.captured {
            self.count(captured.of(!mover), -1);
        }
        self.see_material();
    }

    #[inline(always)]
    fn stand(&mut self, man: Piece, squares: Bitboard) {
        self.summary.0[STANDS / 64 + number(man)] |= squares.0;
    }

    #[inline(always)]
    fn count(&mut self, man: Piece, more: i8) -> usize {
        let count = self.headcount.add(man, more);
        self.summary.add(at_most(man, count));
        self.summary.add(at_least(man, count));
        count
    }

    #[inline(always)]
    fn see_material(&mut self) {
        self.summary.add(self.headcount.of_pieces());
        self.summary.add(self.headcount.of_all());
    }
}

/// That a man has stood where it starts tells nothing, and so is not stored.
#[inline(always)]
fn away(man: Piece, squares: Bitboard) -> Bitboard {
    squares.without(Board::START.squares(man))
}

#[inline(always)]
fn at_most(man: Piece, count: usize) -> Option<Feature> {
    (count < at_start(man)).then_some(AT_MOST + 8 * number(man) + count)
}

#[inline(always)]
fn at_least(man: Piece, count: usize) -> Option<Feature> {
    (count > at_start(man)).then_some(SURPLUS + number(man))
}

/// Features of every game that reaches the goal.
pub fn needed(goal: &Goal) -> Vec<Feature> {
    let exact = |man| Some(goal.count(man)).filter(|c| c.start() == c.end()).map(|c| *c.start());
    let (mut headcount, mut features) = (Headcount::default(), Vec::new());
    men().for_each(|man| _ = headcount.add(man, exact(man).unwrap_or(0).min(FEW_MEN + 1) as i8));
    if men().all(|man| exact(man).is_some() || man.role == Role::Pawn) {
        features.extend(headcount.of_pieces());
    }
    if men().all(|man| exact(man).is_some()) {
        features.extend(headcount.of_all());
    }
    let pawns = Color::ALL.map(Color::pawn);
    if pawns.iter().all(|&pawn| exact(pawn) == Some(goal.squares(pawn).count())) {
        features.extend(structure(pawns.map(|pawn| goal.squares(pawn))));
    }
    for man in men() {
        let stands = |square: Square| STANDS + 64 * number(man) + square as usize;
        features.extend(away(man, goal.squares(man)).into_iter().map(stands));
        let (least, most) = goal.count(man).into_inner();
        features.extend(at_most(man, most).into_iter().chain(at_least(man, least)));
    }
    features
}
