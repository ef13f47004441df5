//! A set of moves, given by what each of their parts may be.

use super::{Bitboard, Color, Move, Piece, Role};

/// It admits a pass whatever it says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MoveMask {
    pub from: Bitboard,
    pub to: Bitboard,
    pub man: MenMask,
    pub captured: MenMask,
    pub promotion: MenMask,
}

/// A set of men, and perhaps no man: a byte for each colour, and in it a bit for each role.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct MenMask([u8; 2]);

impl MenMask {
    const ANY: MenMask = MenMask([0x7f; 2]);

    pub fn of(admits: impl Fn(Option<Piece>) -> bool) -> MenMask {
        let bits = |colour| {
            let bit = |role: Role| u8::from(admits(Some(role.of(colour)))) << role as u8;
            Role::ALL.into_iter().map(bit).sum::<u8>() | u8::from(admits(None))
        };
        MenMask([bits(Color::Black), bits(Color::White)])
    }

    #[inline(always)]
    fn admits(self, role: Option<Role>, colour: Color) -> bool {
        self.0[colour as usize] >> role.map_or(0, |role| role as u8) & 1 != 0
    }
}

impl MoveMask {
    pub const ANY: MoveMask = MoveMask {
        from: Bitboard::FULL,
        to: Bitboard::FULL,
        man: MenMask::ANY,
        captured: MenMask::ANY,
        promotion: MenMask::ANY,
    };

    #[inline(always)]
    pub fn admits(&self, m: Move, colour: Color) -> bool {
        let admits = |(from, to)| {
            self.from.contains(from)
                & self.to.contains(to)
                & self.man.admits(Some(m.role), colour)
                & self.captured.admits(m.captured, !colour)
                & self.promotion.admits(m.promotion, colour)
        };
        if m.is_plain() { admits((m.from, m.to)) } else { m.squares().is_none_or(admits) }
    }

    /// Part by part: with `&` the moves that both admit, and with `|` at least those that either does.
    pub fn combined(self, other: MoveMask, combine: fn(u64, u64) -> u64) -> MoveMask {
        let squares = |a: Bitboard, b: Bitboard| Bitboard(combine(a.0, b.0));
        let men = |a: MenMask, b: MenMask| {
            MenMask([0, 1].map(|side| combine(a.0[side].into(), b.0[side].into()) as u8))
        };
        MoveMask {
            from: squares(self.from, other.from),
            to: squares(self.to, other.to),
            man: men(self.man, other.man),
            captured: men(self.captured, other.captured),
            promotion: men(self.promotion, other.promotion),
        }
    }

    /// The same moves with the colours swapped and the ranks mirrored.
    pub fn mirrored(self) -> MoveMask {
        let [man, captured, promotion] = [self.man, self.captured, self.promotion]
            .map(|MenMask([black, white])| MenMask([white, black]));
        MoveMask {
            from: self.from.flip_vertical(),
            to: self.to.flip_vertical(),
            man,
            captured,
            promotion,
        }
    }
}
