//! The choices that outlast a game.

use std::sync::LazyLock;

use crate::chess::{Color, PieceValues};
use crate::draw::Look;
use crate::engine::{Level, Limit};
use crate::game::Rules;

#[derive(Clone, Debug)]
pub struct Settings {
    pub values: PieceValues,
    pub rules: Rules,
    pub look: Look,
    /// The side at the bottom of the board.
    pub below: Color,
    /// Whether the prompt redraws the board after an entry that changed it.
    pub autoshow: bool,
    /// Where a search ends, if the user has said.
    pub limit: Option<Limit>,
    pub opponent: Option<Opponent>,
    /// `None` for as many as there are cores.
    pub threads: Option<usize>,
    /// Off only for the tests that show that no shortcut changes an answer.
    pub shortcuts: bool,
}

/// The computer, while it plays one side at the prompt.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Opponent {
    pub colour: Color,
    pub level: Level,
    /// What `computer off` goes back to.
    pub rules_before: Rules,
}

impl Settings {
    pub fn threads(&self) -> usize {
        static CORES: LazyLock<usize> =
            LazyLock::new(|| std::thread::available_parallelism().map_or(1, usize::from));
        self.threads.unwrap_or_else(|| *CORES)
    }
}

impl Default for Settings {
    fn default() -> Settings {
        Settings {
            shortcuts: true,
            values: PieceValues::default(),
            rules: Rules::default(),
            look: Look::default(),
            below: Color::White,
            autoshow: true,
            limit: None,
            opponent: None,
            threads: None,
        }
    }
}
