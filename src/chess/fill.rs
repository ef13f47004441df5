//! Attacks by and on whole sets of squares, by Kogge-Stone fills. They take no branch and no table,
//! so vectors can do several boards at once.

use super::{Bitboard, Board, Color, File, Role};

/// Where a step of so many files can end without having gone round the edge.
#[inline(always)]
const fn landings(files: i32) -> Bitboard {
    let on_one_rank = if files < 0 { 0xff >> -files } else { 0xff << files & 0xff };
    Bitboard(Bitboard::from_file(File::A).0 * on_one_rank)
}

/// Each way along a line, as far as the first square that is not empty.
#[inline(always)]
pub(super) fn ray_pair<const FILES: i32, const RANKS: i32>(
    from: Bitboard,
    empty: Bitboard,
) -> [Bitboard; 2] {
    let step = 8 * RANKS + FILES;
    // No ray passes over an edge that it runs into, so both ways can share the runs of empty squares.
    let one = empty & landings(FILES) & landings(-FILES);
    let two = one & one.shift(step);
    let four = two & two.shift(2 * step);
    [
        fill(from, step, [one, two, four]) & landings(FILES),
        fill(from, -step, [one, two.shift(-step), four.shift(-3 * step)]) & landings(-FILES),
    ]
}

#[inline(always)]
fn rays<const FILES: i32, const RANKS: i32>(from: Bitboard, empty: Bitboard) -> Bitboard {
    let [there, back] = ray_pair::<FILES, RANKS>(from, empty);
    there | back
}

/// Steps on over the squares that end such runs, and then once more.
#[inline(always)]
fn fill(from: Bitboard, step: i32, [one, two, four]: [Bitboard; 3]) -> Bitboard {
    let reached = from | one & from.shift(step);
    let reached = reached | two & reached.shift(2 * step);
    (reached | four & reached.shift(4 * step)).shift(step)
}

#[inline(always)]
fn straight(from: Bitboard, empty: Bitboard) -> Bitboard {
    rays::<1, 0>(from, empty) | rays::<0, 1>(from, empty)
}

#[inline(always)]
fn diagonal(from: Bitboard, empty: Bitboard) -> Bitboard {
    rays::<1, 1>(from, empty) | rays::<-1, 1>(from, empty)
}

/// The squares so many files towards the h-file.
#[inline(always)]
pub(super) fn aside(squares: Bitboard, files: i32) -> Bitboard {
    squares.shift(files) & landings(files)
}

/// The squares so many files to either side.
#[inline(always)]
pub fn beside<const FILES: i32>(squares: Bitboard) -> Bitboard {
    aside(squares, FILES) | aside(squares, -FILES)
}

/// Where knights land by each of their eight leaps.
#[inline(always)]
pub(super) fn each_jump(from: Bitboard) -> [Bitboard; 8] {
    let (a, b, c, d) = (aside(from, 1), aside(from, -1), aside(from, 2), aside(from, -2));
    [
        a.shift(16),
        a.shift(-16),
        b.shift(16),
        b.shift(-16),
        c.shift(8),
        c.shift(-8),
        d.shift(8),
        d.shift(-8),
    ]
}

#[inline(always)]
pub(super) fn jumps(from: Bitboard) -> Bitboard {
    let (near, far) = (beside::<1>(from), beside::<2>(from));
    near.shift(16) | near.shift(-16) | far.shift(8) | far.shift(-8)
}

/// The squares next to any of these.
#[inline(always)]
pub fn around(squares: Bitboard) -> Bitboard {
    let row = beside::<1>(squares) | squares;
    beside::<1>(squares) | row.shift(8) | row.shift(-8)
}

impl Board {
    /// The squares that the men on these squares attack or defend.
    #[inline(always)]
    pub fn attacked_from(&self, origins: Bitboard) -> Bitboard {
        let (men, empty) = (|role| self.role(role) & origins, !self.occupied());
        let pawns = |colour| beside::<1>(men(Role::Pawn) & self.side(colour));
        straight(men(Role::Rook) | men(Role::Queen), empty)
            | diagonal(men(Role::Bishop) | men(Role::Queen), empty)
            | jumps(men(Role::Knight))
            | around(men(Role::King))
            | pawns(Color::White).shift(8)
            | pawns(Color::Black).shift(-8)
    }

    /// The men of both sides that attack or defend any of these squares.
    #[inline(always)]
    pub fn attackers_of(&self, targets: Bitboard) -> Bitboard {
        let (men, empty, flanks) = (|role| self.role(role), !self.occupied(), beside::<1>(targets));
        let pawns =
            flanks.shift(-8) & self.side(Color::White) | flanks.shift(8) & self.side(Color::Black);
        straight(targets, empty) & (men(Role::Rook) | men(Role::Queen))
            | diagonal(targets, empty) & (men(Role::Bishop) | men(Role::Queen))
            | jumps(targets) & men(Role::Knight)
            | around(targets) & men(Role::King)
            | pawns & men(Role::Pawn)
    }

    /// `colour`'s men, kings apart, that are attacked and not defended.
    #[inline(always)]
    pub fn hanging(&self, colour: Color) -> Bitboard {
        let (own, enemies) = (self.side(colour), self.side(!colour));
        own.without(self.role(Role::King)).without(self.attacked_from(own))
            & self.attacked_from(enemies)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::chess::Square;

    #[test]
    fn fills_agree_with_the_tables_on_any_board() {
        let mut rng = fastrand::Rng::with_seed(3);
        for _ in 0..5000 {
            let mut few = || Bitboard(rng.u64(..) & rng.u64(..) & rng.u64(..));
            let (occupied, squares) = (few(), few());
            let man =
                |square| (square, Role::ALL[rng.usize(..6)].of(Color::from_white(rng.bool())));
            let board = Board::from_iter(occupied.into_iter().map(man));
            let union = |each: &dyn Fn(Square) -> Bitboard| {
                Bitboard::from_iter(squares.into_iter().flat_map(each))
            };
            assert_eq!(board.attacked_from(squares), union(&|square| board.attacks(square)));
            assert_eq!(board.attackers_of(squares), union(&|square| board.all_attackers(square)));
            assert_eq!(around(squares), union(&shakmaty::attacks::king_attacks));
        }
    }
}
