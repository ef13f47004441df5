//! What an answer depends on, so that a walk along a game can pass over moves that cannot change it.

use std::ops::{BitOr, BitOrAssign};

use crate::chess::{Bitboard, Color, Move, MoveKind, Piece, Role, Square};

/// The events after which an answer may be another.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Dependency {
    /// A man leaves or comes to one of these.
    squares: Bitboard,
    /// The next move goes to one of these.
    ahead: Bitboard,
    /// A bit for each man that moves, another for each that is lost or gained, and the flags.
    events: u32,
}

const MEN: u32 = (1 << 12) - 1;
const COUNTED: u32 = 12;
const ANY_MOVE: u32 = 1 << 24;
const GAME: u32 = 1 << 25;
const CHANCE: u32 = 1 << 26;

const fn bit(man: Piece) -> u32 {
    1 << (man.role as u32 - 1 + 6 * man.color as u32)
}

impl Dependency {
    /// It follows from the arguments alone.
    pub const NOTHING: Dependency = Dependency::of(0);
    /// It is the same at every position of one game.
    pub const TAGS: Dependency = Dependency::of(GAME);
    pub const MATERIAL: Dependency = Dependency::of(GAME | MEN << COUNTED);
    pub const PAWNS: Dependency = Dependency::man(Role::Pawn.of(Color::White))
        .and(Dependency::man(Role::Pawn.of(Color::Black)));
    pub const POSITION: Dependency = Dependency::of(GAME | ANY_MOVE);
    pub const CHANCE: Dependency = Dependency::of(CHANCE | ANY_MOVE);

    const fn of(events: u32) -> Dependency {
        Dependency { squares: Bitboard::EMPTY, ahead: Bitboard::EMPTY, events }
    }

    const fn and(self, other: Dependency) -> Dependency {
        Dependency {
            squares: Bitboard(self.squares.0 | other.squares.0),
            ahead: Bitboard(self.ahead.0 | other.ahead.0),
            events: self.events | other.events,
        }
    }

    /// What stands on these squares.
    pub const fn squares(squares: Bitboard) -> Dependency {
        Dependency { squares, ..Dependency::TAGS }
    }

    /// Whether the next move goes to this square.
    pub fn next_move_to(square: Square) -> Dependency {
        Dependency { ahead: square.into(), ..Dependency::squares(square.into()) }
    }

    /// Where such men stand.
    pub const fn man(man: Piece) -> Dependency {
        Dependency::of(GAME | bit(man) | bit(man) << COUNTED)
    }

    /// How many such men there are.
    pub const fn count(man: Piece) -> Dependency {
        Dependency::of(GAME | bit(man) << COUNTED)
    }

    pub fn reads_game(self) -> bool {
        self.events & GAME != 0
    }

    pub fn is_random(self) -> bool {
        self.events & CHANCE != 0
    }

    #[inline(always)]
    pub fn is_any_move(self) -> bool {
        self.events & ANY_MOVE != 0
    }

    #[inline(always)]
    pub fn looks_ahead(self) -> bool {
        self.ahead.any()
    }

    /// Whether nothing more that is read of the game can add to it.
    #[inline(always)]
    pub fn is_everything(self) -> bool {
        self.events & Dependency::POSITION.events == Dependency::POSITION.events
    }

    /// The same for the game with its colours swapped and its ranks mirrored.
    #[inline]
    pub fn mirrored(self) -> Dependency {
        const BLACK: u32 = 0b11_1111 | 0b11_1111 << COUNTED;
        let (black, white) = (self.events & BLACK, self.events >> 6 & BLACK);
        let events = self.events & !(BLACK | BLACK << 6) | black << 6 | white;
        Dependency {
            squares: self.squares.flip_vertical(),
            ahead: self.ahead.flip_vertical(),
            events,
        }
    }

    /// Whether the move that is to come may change the answer.
    #[inline(always)]
    pub fn foresees<E>(self, next: impl FnOnce() -> Result<Option<Move>, E>) -> Result<bool, E> {
        Ok(self.ahead.any()
            && next()?.and_then(Move::squares).is_some_and(|(_, to)| self.ahead.contains(to)))
    }

    /// The same for an answer that is about the whole of a game, wherever that stands.
    pub fn over_game(self) -> Dependency {
        if self.is_random() { Dependency::TAGS | Dependency::CHANCE } else { Dependency::TAGS }
    }

    /// The same for an answer that is about some other game.
    pub fn elsewhere(self) -> Dependency {
        if self.is_random() { Dependency::CHANCE } else { Dependency::NOTHING }
    }

    /// Whether `colour`'s move may have changed the answer.
    #[inline(always)]
    pub fn notices(self, m: Move, colour: Color) -> bool {
        let counted = |role: Option<Role>, side| role.map_or(0, |role| bit(role.of(side)));
        let promoted = m.promotion.map_or(0, |new| bit(new.of(colour)) | bit(colour.pawn()));
        let changed = counted(m.captured, !colour) | promoted;
        let events = ANY_MOVE | bit(m.role.of(colour)) | changed << COUNTED;
        (self.events & events != 0)
            | self.squares.intersects(Bitboard::from(m.from) | m.to)
            | (m.kind != MoveKind::Ordinary)
    }
}

impl BitOr for Dependency {
    type Output = Dependency;

    #[inline(always)]
    fn bitor(self, other: Dependency) -> Dependency {
        self.and(other)
    }
}

impl BitOrAssign for Dependency {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Dependency) {
        *self = self.and(other);
    }
}
