//! What is true at some time in a game, as a set of features. A goal needs some of them, so a game
//! that lacks one need not be played through.

use crate::chess::{Bitboard, Board, Color, Move, MoveKind, Piece, Position, Rank, Role, Square};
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
const PAWNS_AT_HOME: usize = 9;

fn number(man: Piece) -> usize {
    6 * usize::from(man.color.is_black()) + man.role as usize - 1
}

fn at_start(man: Piece) -> usize {
    Board::START.squares(man).count()
}

/// The feature of exactly these numbers of men, if they add up to at most `few`.
fn hashed(family: Feature, few: usize, counts: impl Iterator<Item = usize>) -> Option<Feature> {
    let mix = |hash: u64, count| (hash + count as u64 + 1).wrapping_mul(SCATTER) >> 8;
    let (total, hash) =
        counts.fold((0, 0), |(total, hash), count| (total + count, mix(hash, count)));
    (total <= few).then_some(family + (hash >> 40) as usize % HASHES)
}

/// The feature of just these pawns of White's and Black's, if enough are at home.
fn structure([white, black]: [Bitboard; 2]) -> Option<Feature> {
    let hash = (white.0 ^ black.0.rotate_left(7)).wrapping_mul(SCATTER);
    let hash = (hash ^ hash >> 32).wrapping_mul(SCATTER);
    let at_home = white & Rank::Second | black & Rank::Seventh;
    (at_home.count() >= PAWNS_AT_HOME).then_some(PAWNS + (hash >> 40) as usize % HASHES)
}

fn pieces() -> impl Iterator<Item = Piece> {
    men().filter(|man| man.role != Role::Pawn)
}

/// The features of a game so far.
#[derive(Clone)]
pub struct Summary([u64; FEATURES.div_ceil(64)]);

impl Summary {
    pub fn of_start(board: &Board) -> Summary {
        let mut summary = Summary([0; _]);
        for man in men() {
            summary.see_squares(board, man);
            summary.see_count(board, man);
        }
        summary.see_material(board);
        summary.see_pawns(board);
        summary
    }

    /// Takes in the position after a move.
    #[inline(always)]
    pub fn see(&mut self, position: &Position, m: Move) {
        let (board, mover) = (position.board(), !position.turn());
        self.see_squares(board, m.promotion.unwrap_or(m.role).of(mover));
        if matches!(m.kind, MoveKind::Castle(_)) {
            self.see_squares(board, mover.rook());
        }
        if let Some(captured) = m.captured {
            self.see_count(board, captured.of(!mover));
        }
        if let Some(promotion) = m.promotion {
            self.see_count(board, mover.pawn());
            self.see_count(board, promotion.of(mover));
        }
        if position.quiet_plies == 0 {
            self.see_pawns(board);
        }
        if m.changes_material() {
            self.see_material(board);
        }
    }

    fn set(&mut self, feature: Feature) {
        self.0[feature / 64] |= 1 << (feature % 64);
    }

    #[inline(always)]
    fn see_squares(&mut self, board: &Board, man: Piece) {
        self.0[STANDS / 64 + number(man)] |= away(man, board.squares(man)).0;
    }

    fn see_count(&mut self, board: &Board, man: Piece) {
        let count = board.squares(man).count();
        (count..at_start(man)).for_each(|most| self.set(AT_MOST + 8 * number(man) + most));
        if count > at_start(man) {
            self.set(SURPLUS + number(man));
        }
    }

    fn see_pawns(&mut self, board: &Board) {
        let pawns = Color::ALL.map(|colour| board.squares(colour.pawn()));
        structure(pawns).into_iter().for_each(|feature| self.set(feature));
    }

    fn see_material(&mut self, board: &Board) {
        let pieces_left = board.occupied().without(board.role(Role::Pawn)).count();
        if pieces_left <= FEW_PIECES || board.occupied().count() <= FEW_MEN {
            let count = |man| board.squares(man).count();
            let all = hashed(MATERIAL, FEW_MEN, men().map(count));
            let features = hashed(PIECES, FEW_PIECES, pieces().map(count)).into_iter().chain(all);
            features.for_each(|feature| self.set(feature));
        }
    }

    pub fn features(&self) -> impl Iterator<Item = Feature> {
        let bits =
            |(index, &word)| Bitboard(word).into_iter().map(move |bit| 64 * index + bit as usize);
        self.0.iter().enumerate().flat_map(bits)
    }
}

/// That a man has stood where it starts tells nothing, and so is not stored.
#[inline(always)]
fn away(man: Piece, squares: Bitboard) -> Bitboard {
    squares.without(Board::START.squares(man))
}

/// Features of every game that reaches the goal, the rarest kinds first.
pub fn needed(goal: &Goal) -> Vec<Feature> {
    let exact = |man| Some(goal.count(man)).filter(|c| c.start() == c.end()).map(|c| *c.start());
    let material = |family, few, men: &mut dyn Iterator<Item = Piece>| {
        hashed(family, few, men.map(exact).collect::<Option<Vec<_>>>()?.into_iter())
    };
    let mut features =
        Vec::from_iter(material(MATERIAL, FEW_MEN, &mut men()).into_iter().chain(material(
            PIECES,
            FEW_PIECES,
            &mut pieces(),
        )));
    let pawns = Color::ALL.map(Color::pawn);
    if pawns.iter().all(|&pawn| exact(pawn) == Some(goal.squares(pawn).count())) {
        features.extend(structure(pawns.map(|pawn| goal.squares(pawn))));
    }
    for man in men() {
        let stands = |square: Square| STANDS + 64 * number(man) + square as usize;
        features.extend(away(man, goal.squares(man)).into_iter().map(stands));
        let (least, most) = goal.count(man).into_inner();
        features.extend((most < at_start(man)).then_some(AT_MOST + 8 * number(man) + most));
        features.extend((least > at_start(man)).then_some(SURPLUS + number(man)));
    }
    features
}
