//! The display settings that a user chooses.

use super::colour::Rgb;
use crate::notation::Letters;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Look {
    pub pieces: Pieces,
    pub theme: Theme,
    /// Those of written moves.
    pub letters: Letters,
}

/// How a terminal shows the men.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Pieces {
    #[default]
    Unicode,
    Letters,
}

impl Pieces {
    pub const ALL: [Pieces; 2] = [Pieces::Unicode, Pieces::Letters];

    pub fn name(self) -> &'static str {
        ["unicode", "letters"][self as usize]
    }
}

/// The colours of the squares.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Theme {
    #[default]
    Wood,
    Green,
    Blue,
    Grey,
}

impl Theme {
    pub const ALL: [Theme; 4] = [Theme::Wood, Theme::Green, Theme::Blue, Theme::Grey];

    pub fn name(self) -> &'static str {
        ["wood", "green", "blue", "grey"][self as usize]
    }

    /// Light and dark in a picture: pale, so that black men stand out in print.
    pub(super) fn on_paper(self) -> [Rgb; 2] {
        let tones = match self {
            Theme::Wood => [0xf5e6c8, 0xc49a6c],
            Theme::Green => [0xf0f0d8, 0x8caf73],
            Theme::Blue => [0xe6eef5, 0x8caac8],
            Theme::Grey => [0xffffff, 0xbebebe],
        };
        tones.map(Rgb::hex)
    }

    /// Light and dark at a terminal: middle tones, for there the men have no outline.
    pub(super) fn on_screen(self) -> [Rgb; 2] {
        let tones = match self {
            Theme::Wood => [0xc8a274, 0xa0744c],
            Theme::Green => [0x9fb07f, 0x698c55],
            Theme::Blue => [0x92aac8, 0x6280a5],
            Theme::Grey => [0xa8a8a8, 0x808080],
        };
        tones.map(Rgb::hex)
    }
}
