//! Weaker play that errs as people do: it looks less far ahead, misjudges positions a little, and
//! overlooks moves, above all those that go backwards or a long way.

use std::hash::{BuildHasher, Hash};

use crate::chess::{Color, Move, Role};
use crate::engine::searcher::Limit;

/// From 1, which loses to a beginner, to 8.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Level(u8);

impl Level {
    pub const USUAL: Level = Level(3);
    pub const STRONGEST: Level = Level(8);

    pub fn new(number: usize) -> Option<Level> {
        u8::try_from(number)
            .ok()
            .map(Level)
            .filter(|level| (Level(1)..=Level::STRONGEST).contains(level))
    }

    pub fn number(self) -> usize {
        self.0.into()
    }

    /// How far it looks and how it errs. The strongest level has no handicap.
    pub(super) fn handicap(self, seed: u64) -> Option<(Limit, Handicap)> {
        let (limit, oversight, vagueness) = match self.0 {
            1 => (Limit::Depth(1), 90, 120),
            2 => (Limit::Depth(1), 30, 80),
            3 => (Limit::Depth(2), 14, 60),
            4 => (Limit::Depth(3), 7, 45),
            5 => (Limit::Nodes(6_000), 3, 30),
            6 => (Limit::Nodes(16_000), 1, 20),
            7 => (Limit::Nodes(45_000), 0, 8),
            _ => return None,
        };
        Some((limit, Handicap { seed, oversight, vagueness }))
    }
}

/// The blind spots of one search. They hold throughout it, as a person's would.
#[derive(Clone, Copy, Default)]
pub struct Handicap {
    seed: u64,
    /// The chance in a hundred of missing a plain capture or check.
    oversight: u64,
    /// By how many centipawns a position may be misjudged.
    vagueness: u64,
}

impl Handicap {
    /// Whether the player fails to see this capture or check.
    pub fn overlooks(&self, colour: Color, m: Move) -> bool {
        if self.oversight == 0 {
            return false;
        }
        let goes_back = colour.relative_rank(m.to.rank()) < colour.relative_rank(m.from.rank());
        let difficulties = [goes_back, m.from.distance(m.to) > 3, m.role == Role::Knight];
        // Each difficulty is one more occasion to miss it.
        let occasions = 1 + difficulties.into_iter().filter(|&applies| applies).count();
        (0..occasions).any(|occasion| self.roll((m, occasion), 100) < self.oversight)
    }

    pub fn misjudgement(&self, hash: u64) -> i32 {
        match self.vagueness {
            0 => 0,
            most => self.roll(hash, 2 * most + 1) as i32 - most as i32,
        }
    }

    fn roll(&self, subject: impl Hash, sides: u64) -> u64 {
        foldhash::quality::FixedState::with_seed(self.seed).hash_one(subject) % sides
    }
}
