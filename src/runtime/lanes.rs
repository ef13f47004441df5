//! Answers as plain words, one for each position of a stretch, and what those words stand for.

use std::ops::RangeInclusive;

use super::Value;
use crate::base::bytes::bits;
use crate::base::vector::vectorized;
use crate::chess::{Bitboard, Board, Color, Piece, Role, Square};
use crate::game::LANES;

/// A word for each position of a stretch.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub struct Lanes(pub [u64; LANES]);

/// So many lanes fill the widest vector.
const GROUP: usize = 8;

impl Lanes {
    /// For a word that takes less time than a look at whether its lane is wanted.
    #[inline(always)]
    pub(super) fn fill_all(&mut self, word: impl Fn(usize) -> u64) {
        self.fill::<true>(u64::MAX, word)
    }

    /// Where `IS_DENSE`, lanes beside those that are wanted are filled too.
    #[inline(always)]
    pub(super) fn fill<const IS_DENSE: bool>(&mut self, wanted: u64, word: impl Fn(usize) -> u64) {
        // As a parameter, `out` is known to be nothing that `word` reads.
        #[inline(always)]
        fn fill<const IS_DENSE: bool>(out: &mut Lanes, wanted: u64, word: impl Fn(usize) -> u64) {
            if !IS_DENSE {
                for lane in bits(wanted) {
                    out.0[lane] = word(lane);
                }
                return;
            }
            for first in (0..LANES / GROUP).map(|group| group * GROUP) {
                if (wanted >> first) as u8 != 0 {
                    for lane in first..first + GROUP {
                        out.0[lane] = word(lane);
                    }
                }
            }
        }
        vectorized(
            #[inline(always)]
            move || fill::<IS_DENSE>(self, wanted, word),
        )
    }
}

/// What the words of a kernel stand for.
#[derive(Clone)]
pub enum Meaning {
    Truth,
    /// False, or else perhaps true.
    Possibility,
    Number(RangeInclusive<i64>),
    /// A set of one, or of none for `none`.
    Square,
    Squares,
    /// The place of one of these.
    Choice(Vec<Value>),
    /// The number of legal moves from its first squares to its second, which is no more than this.
    Moves(i64),
    /// Whether there is a move so far ahead in the line, which is then the answer.
    Move(isize),
}

/// An answer that fits in a word.
pub trait Plain: Sized {
    fn meaning() -> Meaning;
    fn word(self) -> u64;
}

macro_rules! plain {
    ($($type:ty: $meaning:expr, |$own:ident| $word:expr;)*) => {$(
        impl Plain for $type {
            fn meaning() -> Meaning {
                $meaning
            }

            #[inline(always)]
            fn word(self) -> u64 {
                let $own = self;
                $word
            }
        }
    )*};
}

fn men() -> Vec<Value> {
    let of_side = |colour| Role::ALL.map(|role| Value::Man(role.of(colour)));
    [&[Value::None][..], &of_side(Color::Black), &of_side(Color::White)].concat()
}

plain! {
    bool: Meaning::Truth, |truth| truth.into();
    i64: Meaning::Number(i64::MIN..=i64::MAX), |number| number as u64;
    Bitboard: Meaning::Squares, |squares| squares.0;
    Option<Square>: Meaning::Square, |square| square.map_or(0, |square| 1 << square as u32);
    Option<Piece>: Meaning::Choice(men()),
        |man| man.map_or(0, |man| man.role as u64 + 6 * man.color as u64);
    Option<Color>: Meaning::Choice(vec![Value::None, Color::Black.into(), Color::White.into()]),
        |colour| colour.map_or(0, |colour| 1 + colour as u64);
}

/// The man on a set of one square or none.
pub(super) struct ManOn(pub Board, pub Bitboard);

impl ManOn {
    /// The squares whose word is the place of one of these bits, if only the men on `seen` count.
    #[inline(always)]
    pub(super) fn squares(board: &Board, seen: Bitboard, choices: u64) -> Bitboard {
        let wanted = |man: Option<Piece>| (choices >> man.word() & 1).wrapping_neg();
        let mut squares = !(board.occupied() & seen).0 & wanted(None);
        for colour in Color::ALL {
            for role in Role::ALL {
                let man = role.of(colour);
                squares |= (board.squares(man) & seen).0 & wanted(Some(man));
            }
        }
        Bitboard(squares)
    }
}

impl Plain for ManOn {
    fn meaning() -> Meaning {
        Option::<Piece>::meaning()
    }

    #[inline(always)]
    fn word(self) -> u64 {
        let (ManOn(board, square), mut word) = (self, 0);
        for role in Role::ALL {
            word |= if board.role(role).intersects(square) {
                Some(role.of(Color::Black)).word()
            } else {
                0
            };
        }
        word + if board.side(Color::White).intersects(square) { Role::ALL.len() as u64 } else { 0 }
    }
}
