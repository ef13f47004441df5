//! The transposition table: what earlier searches found out about a position.

use std::hash::BuildHasher;

use crate::chess::{Move, Position};

const SLOTS: usize = 1 << 19;

/// The same for positions that repeat one another.
pub fn hash(position: &Position) -> u64 {
    foldhash::quality::FixedState::default().hash_one(position.key())
}

/// Alpha-beta often stops early, knowing only on which side of a value the truth lies.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Bound {
    Lower,
    Exact,
    Upper,
}

#[derive(Clone, Copy)]
pub struct TableEntry {
    pub best: Option<Move>,
    pub value: i16,
    pub depth: u8,
    pub bound: Bound,
    /// The half of the hash that did not choose the slot.
    check: u32,
}

impl TableEntry {
    pub fn new(hash: u64, best: Option<Move>, value: i32, depth: i32, bound: Bound) -> TableEntry {
        TableEntry {
            best,
            value: value as i16,
            depth: depth as u8,
            bound,
            check: (hash >> 32) as u32,
        }
    }
}

pub struct TranspositionTable(Vec<Option<TableEntry>>);

impl TranspositionTable {
    pub fn new() -> TranspositionTable {
        TranspositionTable(vec![None; SLOTS])
    }

    pub fn clear(&mut self) {
        self.0.fill(None);
    }

    pub fn get(&self, hash: u64) -> Option<TableEntry> {
        self.0[hash as usize % SLOTS].filter(|entry| entry.check == (hash >> 32) as u32)
    }

    /// The newest entry wins, unless it says much less about the same position.
    pub fn insert(&mut self, hash: u64, mut entry: TableEntry) {
        if let Some(old) = self.get(hash) {
            if old.depth > entry.depth + 3 && entry.bound != Bound::Exact {
                return;
            }
            entry.best = entry.best.or(old.best);
        }
        self.0[hash as usize % SLOTS] = Some(entry);
    }
}
