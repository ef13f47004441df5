//! Which man stands on which square.

use std::hint::select_unpredictable;

use shakmaty::attacks;

use super::attacks::{attacking, between, unobstructed};
use super::{Bitboard, Color, Move, MoveKind, Piece, Role, Square};

/// The squares that are in any of these sets, and those that are in more than one.
#[inline(always)]
pub(super) fn union_and_overlap(sets: impl Iterator<Item = Bitboard>) -> (Bitboard, Bitboard) {
    sets.fold(Default::default(), |(once, twice), set| (once | set, twice | once & set))
}

/// Unlike shakmaty's board this one is changed by toggling, which both plays a move and takes it
/// back in a few instructions.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Board {
    pub(super) roles: [Bitboard; 6],
    pub(super) colours: [Bitboard; 2],
}

impl Board {
    /// The men as a game begins.
    pub const START: Board = {
        let (men, sides) = shakmaty::Board::new().into_bitboards();
        Board {
            roles: [men.pawn, men.knight, men.bishop, men.rook, men.queen, men.king],
            colours: [sides.black, sides.white],
        }
    };

    #[inline(always)]
    pub fn occupied(&self) -> Bitboard {
        self.colours[0] | self.colours[1]
    }

    #[inline(always)]
    pub fn side(&self, colour: Color) -> Bitboard {
        self.colours[colour as usize]
    }

    /// The same by a choice and not by an index, which vectors can do for several boards at once.
    #[inline(always)]
    pub fn chosen_side(&self, colour: Color) -> Bitboard {
        colour.fold_wb(self.side(Color::White), self.side(Color::Black))
    }

    #[inline(always)]
    pub fn role(&self, role: Role) -> Bitboard {
        self.roles[role as usize - 1]
    }

    #[inline(always)]
    pub fn squares(&self, man: Piece) -> Bitboard {
        self.role(man.role) & self.side(man.color)
    }

    #[inline]
    pub fn role_at(&self, square: Square) -> Option<Role> {
        // A sum rather than a search: which man stands here is a branch that cannot be predicted.
        let [_, knights, bishops, rooks, queens, kings] = self.roles;
        let bit = |men: Bitboard| usize::from(men.contains(square));
        let index =
            bit(knights | rooks | kings) + 2 * bit(bishops | rooks) + 4 * bit(queens | kings);
        self.occupied().contains(square).then(|| Role::ALL[index.min(5)])
    }

    pub fn at(&self, square: Square) -> Option<Piece> {
        let colour = Color::from_white(self.side(Color::White).contains(square));
        Some(self.role_at(square)?.of(colour))
    }

    pub fn men(&self) -> impl Iterator<Item = (Square, Piece)> {
        self.occupied().into_iter().filter_map(|square| Some((square, self.at(square)?)))
    }

    /// Whether each square has one man or none. Only a move that was not possible can spoil that.
    #[inline(always)]
    pub(super) fn is_sound(&self) -> bool {
        let (men, twice) = union_and_overlap(self.roles.into_iter());
        (twice | self.colours[0] & self.colours[1] | men ^ self.occupied()).is_empty()
    }

    /// With the colours swapped and the ranks mirrored.
    #[inline(always)]
    pub fn mirrored(&self) -> Board {
        let [black, white] = self.colours.map(Bitboard::flip_vertical);
        Board { roles: self.roles.map(Bitboard::flip_vertical), colours: [white, black] }
    }

    /// Puts a man on a square, or empties it.
    pub fn set(&mut self, square: Square, man: Option<Piece>) {
        for man in [self.at(square), man].into_iter().flatten() {
            self.toggle(man, square.into());
        }
    }

    /// A move by hand: `to` gets whatever was on `from`, even nothing, and `from` is left empty.
    pub fn carry(&mut self, from: Square, to: Square) {
        self.set(to, self.at(from));
        self.set(from, None);
    }

    #[inline]
    fn toggle(&mut self, man: Piece, squares: Bitboard) {
        self.roles[man.role as usize - 1] ^= squares;
        self.colours[man.color as usize] ^= squares;
    }

    /// Makes `colour`'s move, or takes it back if it has just been made.
    #[inline(always)]
    pub(super) fn toggle_move(&mut self, colour: Color, m: Move) {
        if !m.is_plain() {
            return self.toggle_any_move(colour, m);
        }
        // Whether a man is taken is a branch that cannot be predicted.
        let taken = select_unpredictable(m.captured.is_some(), m.to.into(), Bitboard::EMPTY);
        self.toggle(m.role.of(colour), Bitboard::from(m.from) ^ m.to);
        self.toggle(m.captured.unwrap_or(Role::King).of(!colour), taken);
    }

    #[inline(never)]
    fn toggle_any_move(&mut self, colour: Color, m: Move) {
        if let MoveKind::Castle(side) = m.kind {
            self.toggle(colour.king(), Bitboard::from(m.from) ^ side.king_to(colour));
            self.toggle(colour.rook(), Bitboard::from(m.to) ^ side.rook_to(colour));
            return;
        }
        self.toggle(m.role.of(colour), Bitboard::from(m.from) ^ m.to);
        if let Some(captured) = m.captured {
            self.toggle(captured.of(!colour), m.victim_square().into());
        }
        if let Some(promotion) = m.promotion {
            self.toggle(colour.pawn(), m.to.into());
            self.toggle(promotion.of(colour), m.to.into());
        }
    }

    /// `colour`'s men that would attack `square` if just the `occupied` squares were in the way.
    #[inline(always)]
    pub fn attackers_past(&self, square: Square, colour: Color, occupied: Bitboard) -> Bitboard {
        unobstructed(self.aiming_at(square, colour), square, occupied)
    }

    /// `colour`'s men that would attack `square` if nothing were in the way.
    #[inline(always)]
    fn aiming_at(&self, square: Square, colour: Color) -> Bitboard {
        let [pawns, knights, .., kings] = self.roles;
        let origins = |role: Role| attacking(role.of(colour), square);
        let leapers = origins(Role::Knight) & knights
            | origins(Role::King) & kings
            | origins(Role::Pawn) & pawns;
        self.sliders_at(square, colour) | leapers & self.side(colour)
    }

    /// `colour`'s men that attack `square`.
    #[inline]
    pub fn attackers(&self, square: Square, colour: Color) -> Bitboard {
        self.attackers_past(square, colour, self.occupied())
    }

    /// The same for both sides. The large tables take no branch, which pays where many men aim.
    #[inline(always)]
    pub fn all_attackers(&self, square: Square) -> Bitboard {
        let ([pawns, knights, bishops, rooks, queens, kings], occupied) =
            (self.roles, self.occupied());
        let of_pawns = |colour: Color| attacking(colour.pawn(), square) & self.side(colour);
        attacks::rook_attacks(square, occupied) & (rooks | queens)
            | attacks::bishop_attacks(square, occupied) & (bishops | queens)
            | attacks::knight_attacks(square) & knights
            | attacks::king_attacks(square) & kings
            | (of_pawns(Color::White) | of_pawns(Color::Black)) & pawns
    }

    /// The squares attacked by the man on `square`.
    #[inline(always)]
    pub fn attacks(&self, square: Square) -> Bitboard {
        self.at(square)
            .map_or(Bitboard::EMPTY, |man| attacks::attacks(square, man, self.occupied()))
    }

    #[inline(always)]
    pub fn is_in_check(&self, colour: Color) -> bool {
        match self.squares(colour.king()).single_square() {
            Some(king) => self.all_attackers(king).intersects(self.side(!colour)),
            None => self.checked_kings(colour).any(),
        }
    }

    /// `colour`'s kings that are attacked.
    #[inline(never)]
    pub fn checked_kings(&self, colour: Color) -> Bitboard {
        let mut checked = Bitboard::EMPTY;
        for king in self.squares(colour.king()) {
            checked.set(king, self.attackers_past(king, !colour, self.occupied()).any());
        }
        checked
    }

    #[inline(always)]
    fn sliders_at(&self, square: Square, colour: Color) -> Bitboard {
        let [_, _, bishops, rooks, queens, _] = self.roles;
        let origins = |role: Role| attacking(role.of(colour), square);
        (origins(Role::Rook) & (rooks | queens) | origins(Role::Bishop) & (bishops | queens))
            & self.side(colour)
    }

    /// No fewer squares than [`Board::pinned`] gives: those of the men that aim at a lone king.
    #[inline(always)]
    pub fn pinners(&self, colour: Color) -> Bitboard {
        self.squares(colour.king())
            .single_square()
            .map_or(Bitboard::FULL, |king| self.sliders_at(king, !colour))
    }

    /// `colour`'s men that stand alone between one of their kings and an enemy aiming at it.
    #[inline(always)]
    pub fn pinned(&self, colour: Color) -> Bitboard {
        let mut pinned = Bitboard::EMPTY;
        for king in self.squares(colour.king()) {
            for enemy in self.sliders_at(king, !colour) {
                let shields = between(king, enemy) & self.occupied();
                if !shields.more_than_one() {
                    pinned |= shields;
                }
            }
        }
        pinned & self.side(colour)
    }
}

impl FromIterator<(Square, Piece)> for Board {
    fn from_iter<I: IntoIterator<Item = (Square, Piece)>>(men: I) -> Board {
        let mut board = Board::default();
        men.into_iter().for_each(|(square, man)| board.set(square, Some(man)));
        board
    }
}
