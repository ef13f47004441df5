//! What must hold in one position, in a form that is quick to test and to give up on.

use std::ops::RangeInclusive;

use shakmaty::{ByColor, ByRole};

use crate::chess::{Bitboard, Board, Color, Move, Piece, Position, Rank, Role, Square};

/// Men that must stand on certain squares, and how many of each there may be.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Goal {
    /// The squares that must hold a man of each role, and of each colour.
    roles: ByRole<Bitboard>,
    colours: ByColor<Bitboard>,
    counts: ByColor<ByRole<ManCount>>,
    /// The sums of `counts` for each colour, which are quicker to test.
    totals: ByColor<ManCount>,
    /// For each colour, a bit for each role whose number matters.
    counted: ByColor<u8>,
    /// Whether the squares account for every man that the counts allow and ask for.
    is_exact: bool,
    /// What its test asks for as well. It admits a board whatever these are.
    rights: Rights,
}

/// What a position has beside its board.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Rights {
    pub turn: Option<Color>,
    /// The rooks that may castle, and where a pawn may be taken en passant.
    pub special: Option<(Bitboard, Option<Square>)>,
}

impl Rights {
    pub fn of(position: &Position) -> Rights {
        Rights {
            turn: Some(position.turn()),
            special: Some((position.castling(), position.en_passant())),
        }
    }

    fn mirrored(self) -> Rights {
        let flipped = |(rooks, passed): (Bitboard, Option<Square>)| {
            (rooks.flip_vertical(), passed.map(Square::flip_vertical))
        };
        Rights { turn: self.turn.map(|own| !own), special: self.special.map(flipped) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct ManCount {
    min: u16,
    max: u16,
}

impl ManCount {
    const ANY: ManCount = ManCount { min: 0, max: 64 };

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
            counts: both(each(ManCount::ANY)),
            totals: both(ManCount { min: 0, max: 6 * 64 }),
            counted: both(0),
            is_exact: false,
            rights: Rights { turn: None, special: None },
        }
    };

    /// Admits this board and no other.
    pub fn exactly(board: &Board) -> Goal {
        men().fold(Goal::ANY, |goal, man| {
            let squares = board.squares(man);
            goal.on(man, squares).counting(man, squares.count()..=squares.count())
        })
    }

    pub fn with_rights(self, rights: Rights) -> Goal {
        Goal { rights, ..self }
    }

    pub fn has_rights(&self, position: &Position) -> bool {
        let (Rights { turn, special }, own) = (self.rights, Rights::of(position));
        turn.or(own.turn) == own.turn && special.or(own.special) == own.special
    }

    /// The same, with such a man on each of these squares as well.
    pub fn on(mut self, man: Piece, squares: Bitboard) -> Goal {
        self.roles[man.role] |= squares;
        self.colours[man.color] |= squares;
        self.settled()
    }

    /// The same, with so many of this man as well.
    pub fn counting(mut self, man: Piece, range: RangeInclusive<usize>) -> Goal {
        let count = &mut self.counts[man.color][man.role];
        count.min = count.min.max(*range.start().min(&65) as u16);
        count.max = count.max.min(*range.end().min(&64) as u16);
        self.counted[man.color] |= u8::from(*count != ManCount::ANY) << man.role as u8;
        let counts = self.counts[man.color].iter();
        let (min, max) = counts.fold((0, 0), |sum, count| (sum.0 + count.min, sum.1 + count.max));
        self.totals[man.color] = ManCount { min, max };
        self.settled()
    }

    fn settled(self) -> Goal {
        let is_placed =
            |man| self.count(man) == (self.squares(man).count()..=self.squares(man).count());
        Goal { is_exact: men().all(is_placed), ..self }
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
        let mut counted = self.counted;
        counted.swap();
        counts.swap();
        totals.swap();
        colours.swap();
        let (roles, colours) =
            (self.roles.map(Bitboard::flip_vertical), colours.map(Bitboard::flip_vertical));
        Goal { roles, colours, counts, totals, counted, rights: self.rights.mirrored(), ..*self }
    }

    /// The squares that must each hold this man.
    #[inline(always)]
    pub fn squares(&self, man: Piece) -> Bitboard {
        self.roles[man.role] & self.colours[man.color]
    }

    /// How many of this man there may be.
    pub fn count(&self, man: Piece) -> RangeInclusive<usize> {
        let ManCount { min, max } = self.counts[man.color][man.role];
        min.into()..=max.into()
    }

    #[inline(always)]
    pub fn admits(&self, board: &Board) -> bool {
        self.admits_squares(board)
            && if self.is_exact { self.fills(board) } else { self.admits_material(board) }
    }

    #[inline(always)]
    fn admits_squares(&self, board: &Board) -> bool {
        let lacking = |colour| self.colours[colour].without(board.side(colour));
        (lacking(Color::White) | lacking(Color::Black)).is_empty()
            && Role::ALL.iter().all(|&role| self.roles[role].is_subset(board.role(role)))
    }

    /// Whether a board that has its men on the squares has no others.
    #[inline(always)]
    fn fills(&self, board: &Board) -> bool {
        board.occupied() == self.colours.white | self.colours.black
    }

    #[inline(always)]
    fn admits_counts(&self, board: &Board) -> bool {
        for colour in Color::ALL {
            for role in Role::ALL.into_iter().rev() {
                if self.counted[colour] >> role as u8 & 1 != 0
                    && !self.counts[colour][role].admits(board.squares(role.of(colour)))
                {
                    return false;
                }
            }
        }
        true
    }

    /// As much as the number of men tells.
    #[inline(always)]
    pub fn admits_material(&self, board: &Board) -> bool {
        self.counted == Goal::ANY.counted
            || self.admits_totals(board) && (self.is_exact || self.admits_counts(board))
    }

    #[inline(always)]
    fn admits_totals(&self, board: &Board) -> bool {
        let admits = |colour: Color| self.totals[colour].admits(board.side(colour));
        admits(Color::White) && admits(Color::Black)
    }

    /// Whether it wants a pawn on its first square, so that an opening can put it out of reach.
    #[inline]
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
    fn has_too_few(&self, board: &Board, colour: Color) -> bool {
        board.side(colour).count() < self.totals[colour].min.into()
            || board.squares(colour.pawn()).count() < self.counts[colour].pawn.min.into()
    }

    /// Begins to follow a game from `board`.
    #[inline(always)]
    pub fn chase(&self, board: &Board) -> Chase<'_> {
        let most = self.totals.white.max + self.totals.black.max;
        let surplus = board.occupied().count() as i32 - i32::from(most);
        Chase {
            goal: self,
            surplus,
            needs_pawn_at_home: self.needs_pawn_at_home(),
            has_material: self.admits_material(board),
            has_too_few: false,
        }
    }
}

/// A goal, and what is known of a game that is played on by the rules in search of it.
pub struct Chase<'a> {
    goal: &'a Goal,
    /// The captures before which there is no need to count the men.
    surplus: i32,
    needs_pawn_at_home: bool,
    has_material: bool,
    has_too_few: bool,
}

impl Chase<'_> {
    #[inline(never)]
    fn recount(&mut self, position: &Position) {
        self.has_too_few = self.goal.has_too_few(position.board(), position.turn());
        self.has_material = self.goal.admits_material(position.board());
    }

    /// Whether the goal admits the position after this move, or is out of reach. It must be told
    /// of every move.
    #[inline(always)]
    pub fn ends_at(&mut self, position: &Position, m: Move) -> bool {
        let (goal, board) = (self.goal, position.board());
        self.surplus -= i32::from(m.captured.is_some());
        if self.surplus <= 0 {
            let victim = m.captured.map_or(0, |role| role as u8);
            if (goal.counted[position.turn()] >> victim & 1 != 0) | m.promotion.is_some() {
                self.recount(position);
            }
        }
        // Men are never added, and pawns never go back.
        self.has_too_few
            || self.needs_pawn_at_home && goal.has_left_home(board)
            || self.has_material
                && goal.admits_squares(board)
                && (!goal.is_exact || goal.fills(board))
    }
}
