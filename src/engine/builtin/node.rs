//! A position in the search's tree, and the values that it has without any search.

use super::evaluate::evaluate;
use super::order::Setting;
use super::table::{Bound, TableEntry, hash};
use crate::chess::{Move, Position};

/// The value of giving mate now. Each ply until then takes one off, so a faster mate is better.
pub const MATE: i32 = 30_000;
pub const MAX_PLY: usize = 120;
pub const SLOWEST_MATE: i32 = MATE - 2 * MAX_PLY as i32;

/// A position in the tree.
#[derive(Clone, Copy)]
pub struct SearchNode {
    pub position: Position,
    pub hash: u64,
    pub ply: usize,
    pub previous: Move,
    pub in_check: bool,
}

impl SearchNode {
    pub fn new(position: Position, ply: usize, previous: Move) -> SearchNode {
        SearchNode { position, hash: hash(&position), ply, previous, in_check: position.is_check() }
    }

    pub fn after(&self, m: Move) -> SearchNode {
        SearchNode::new(self.position.after(m), self.ply + 1, m)
    }

    pub fn setting(&self) -> Setting {
        Setting { ply: self.ply, turn: self.position.turn(), previous: self.previous }
    }

    /// The value in the table, if it is deep enough to tell whether the position reaches `beta`.
    pub fn settled(&self, known: Option<TableEntry>, depth: i32, beta: i32) -> Option<i32> {
        let entry = known.filter(|entry| i32::from(entry.depth) >= depth)?;
        let value = shift_mate(entry.value.into(), -(self.ply as i32));
        let useless = if value >= beta { Bound::Upper } else { Bound::Lower };
        (entry.bound != useless).then_some(value)
    }

    pub fn without_moves(&self) -> i32 {
        match self.in_check {
            true => self.ply as i32 - MATE,
            false if self.position.is_stalemate() => 0,
            // On a teaching board, a side may lose all its men.
            false => evaluate(&self.position),
        }
    }
}

/// The search counts a mate from the root, and the table from the position that it is stored for.
pub fn shift_mate(value: i32, plies: i32) -> i32 {
    if value.abs() >= SLOWEST_MATE { value + plies * value.signum() } else { value }
}
