//! What must hold in one position, in a form that is quick to test and to give up on.

use std::ops::RangeInclusive;

use shakmaty::{ByColor, ByRole};

use crate::chess::{Bitboard, Board, Color, Move, Piece, Position, Rank, Role};

/// Men that must stand on certain squares, and how many of each there may be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// The squares that must hold a man of each role, and of each colour.
    roles: ByRole<Bitboard>,
    colours: ByColor<Bitboard>,
    counts: ByColor<ByRole<Count>>,
    /// The sums of `counts` for each colour, which are quicker to test.
    totals: ByColor<Count>,
    has_counts: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Count {
    min: u16,
    max: u16,
}

impl Count {
    const ANY: Count = Count { min: 0, max: 64 };

    #[inline(always)]
    fn admits(self, men: Bitboard) -> bool {
        (self.min..=self.max).contains(&(men.count() as u16))
    }
}

/// The twelve kinds of men.
pub fn men() -> impl Iterator<Item = Piece> {
    Color::ALL.into_iter().flat_map(|colour| Role::ALL.map(|role| role.of(colour)))
}

impl Default for Goal {
    fn default() -> Goal {
        Goal::ANY
    }
}

impl Goal {
    /// Admits every board.
    pub const ANY: Goal = {
        const fn each<T: Copy>(all: T) -> ByRole<T> {
            ByRole { pawn: all, knight: all, bishop: all, rook: all, queen: all, king: all }
        }
        const fn both<T: Copy>(all: T) -> ByColor<T> {
            ByColor { white: all, black: all }
        }
        Goal {
            roles: each(Bitboard::EMPTY),
            colours: both(Bitboard::EMPTY),
            counts: both(each(Count::ANY)),
            totals: both(Count { min: 0, max: 6 * 64 }),
            has_counts: false,
        }
    };

    /// Admits this board and no other.
    pub fn exactly(board: &Board) -> Goal {
        men().fold(Goal::ANY, |goal, man| {
            let squares = board.squares(man);
            goal.on(man, squares).counting(man, squares.count()..=squares.count())
        })
    }

    /// The same, with such a man on each of these squares as well.
    pub fn on(mut self, man: Piece, squares: Bitboard) -> Goal {
        self.roles[man.role] |= squares;
        self.colours[man.color] |= squares;
        self
    }

    /// The same, with so many of this man as well.
    pub fn counting(mut self, man: Piece, range: RangeInclusive<usize>) -> Goal {
        let count = &mut self.counts[man.color][man.role];
        count.min = count.min.max(*range.start().min(&65) as u16);
        count.max = count.max.min(*range.end().min(&64) as u16);
        self.has_counts |= *count != Count::ANY;
        let counts = self.counts[man.color].iter();
        let (min, max) = counts.fold((0, 0), |sum, count| (sum.0 + count.min, sum.1 + count.max));
        self.totals[man.color] = Count { min, max };
        self
    }

    /// Admits the boards that both admit.
    pub fn and(self, other: &Goal) -> Goal {
        men().fold(self, |goal, man| {
            goal.on(man, other.squares(man)).counting(man, other.count(man))
        })
    }

    /// Admits the same boards with the colours swapped and the ranks mirrored.
    pub fn mirrored(&self) -> Goal {
        let (mut counts, mut totals, mut colours) = (self.counts, self.totals, self.colours);
        counts.swap();
        totals.swap();
        colours.swap();
        let (roles, colours) =
            (self.roles.map(Bitboard::flip_vertical), colours.map(Bitboard::flip_vertical));
        Goal { roles, colours, counts, totals, has_counts: self.has_counts }
    }

    /// The squares that must each hold this man.
    #[inline(always)]
    pub fn squares(&self, man: Piece) -> Bitboard {
        self.roles[man.role] & self.colours[man.color]
    }

    /// How many of this man there may be.
    pub fn count(&self, man: Piece) -> RangeInclusive<usize> {
        let Count { min, max } = self.counts[man.color][man.role];
        min.into()..=max.into()
    }

    #[inline(always)]
    pub fn admits(&self, board: &Board) -> bool {
        self.admits_squares(board) && self.admits_counts(board)
    }

    #[inline(always)]
    fn admits_squares(&self, board: &Board) -> bool {
        let lacking = |colour| self.colours[colour].without(board.side(colour));
        (lacking(Color::White) | lacking(Color::Black)).is_empty()
            && Role::ALL.iter().all(|&role| self.roles[role].is_subset(board.role(role)))
    }

    #[inline(always)]
    fn admits_counts(&self, board: &Board) -> bool {
        !self.has_counts
            || Color::ALL.iter().all(|&colour| self.totals[colour].admits(board.side(colour)))
                && men().all(|man| self.counts[man.color][man.role].admits(board.squares(man)))
    }

    /// True only if no moves by the rules lead from here to a board that it admits: men are never
    /// added, and pawns never go back.
    #[inline]
    pub fn is_out_of_reach(&self, position: &Position) -> bool {
        self.has_left_home(position.board()) || self.has_too_few(position.board())
    }

    /// Whether it wants a pawn on its first square, so that an opening can put it out of reach.
    pub fn needs_pawn_at_home(&self) -> bool {
        Color::ALL.into_iter().any(|colour| self.pawns_at_home(colour).any())
    }

    #[inline(always)]
    fn pawns_at_home(&self, colour: Color) -> Bitboard {
        self.squares(colour.pawn()) & colour.relative_rank(Rank::Second)
    }

    /// Whether a pawn that should be on its first square has gone, with none behind it.
    #[inline(always)]
    fn has_left_home(&self, board: &Board) -> bool {
        let gone = |colour: Color| self.pawns_at_home(colour).without(board.squares(colour.pawn()));
        (gone(Color::White) | gone(Color::Black)).any()
            && !board.role(Role::Pawn).intersects(Bitboard::BACKRANKS)
    }

    #[inline(always)]
    fn has_too_few(&self, board: &Board) -> bool {
        let is_short = |colour: Color| {
            board.side(colour).count() < self.totals[colour].min.into()
                || board.squares(colour.pawn()).count() < self.counts[colour].pawn.min.into()
        };
        self.has_counts && Color::ALL.into_iter().any(is_short)
    }

    /// A judge of the positions that follow `board` by the rules, each with its move. It answers
    /// whether to stop, because the goal admits the position or is out of reach.
    #[inline(always)]
    pub fn watch(&self, board: &Board) -> impl FnMut(&Position, Move) -> bool + use<'_> {
        let mut has_the_men = self.admits_counts(board);
        move |position, m| {
            let board = position.board();
            if self.has_counts && m.changes_material() {
                if self.has_too_few(board) {
                    return true;
                }
                has_the_men = self.admits_counts(board);
            }
            has_the_men && self.admits_squares(board) || self.has_left_home(board)
        }
    }
}
