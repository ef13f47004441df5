//! Colours, and what each one means on a board.

use crate::notation::Tint;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rgb(pub [u8; 3]);

impl Rgb {
    pub const WHITE: Rgb = Rgb::hex(0xffffff);
    pub const BLACK: Rgb = Rgb::hex(0x000000);
    pub const CHARCOAL: Rgb = Rgb::hex(0x303030);
    /// Readable on both white and black.
    pub const GREY: Rgb = Rgb::hex(0x808080);
    pub const LAST_MOVE: Rgb = Rgb::hex(0xb4be1e);
    pub const CHECK: Rgb = Rgb::hex(0xf02828);

    pub const fn hex(code: u32) -> Rgb {
        let [_, red, green, blue] = code.to_be_bytes();
        Rgb([red, green, blue])
    }

    pub fn of_tint(tint: Tint) -> Rgb {
        Rgb::hex([0x14873c, 0xcd2828, 0x1e64d2, 0xeb9b00][tint as usize])
    }

    /// A tint as the ground of a square, on which men of both sides show.
    pub fn of_marked_square(tint: Tint) -> Rgb {
        Rgb::hex([0x00af5f, 0xd75f5f, 0x0087ff, 0xffaf00][tint as usize])
    }

    /// The colour of the squares first reached in so many moves. After the start they go round
    /// the rainbow, all pale enough to bear a black number.
    pub fn of_ring(moves: usize) -> Rgb {
        const RAINBOW: [u32; 8] =
            [0xffd75f, 0xffaf5f, 0xff8787, 0xd787d7, 0xafafff, 0x87d7ff, 0x5fd7af, 0xafd75f];
        moves.checked_sub(1).map_or(Rgb::WHITE, |ring| Rgb::hex(RAINBOW[ring % RAINBOW.len()]))
    }

    /// This colour under a wash of another that is `percent` opaque.
    pub fn under(self, wash: Rgb, percent: u8) -> Rgb {
        let mix = |own: u8, other: u8| {
            (u16::from(own) * u16::from(100 - percent) + u16::from(other) * u16::from(percent))
                / 100
        };
        Rgb(std::array::from_fn(|channel| mix(self.0[channel], wash.0[channel]) as u8))
    }

    /// The square of the distance between two colours.
    pub fn distance(self, other: Rgb) -> u32 {
        self.0.iter().zip(other.0).map(|(own, other)| u32::from(own.abs_diff(other)).pow(2)).sum()
    }
}
