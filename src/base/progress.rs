//! How far a long job has come, for a bar to be drawn from on another thread.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Debug)]
pub struct Progress {
    done: AtomicU64,
    /// A pipe has no total.
    pub total: Option<u64>,
    pub unit: Unit,
}

#[derive(Clone, Copy, Debug)]
pub enum Unit {
    /// As they are on disk.
    Bytes,
    Positions,
}

impl Progress {
    /// Of a read.
    pub fn towards(total: Option<u64>) -> Progress {
        Progress { done: AtomicU64::new(0), total, unit: Unit::Bytes }
    }

    /// Of an engine's work on a game.
    pub fn through_positions(total: usize) -> Progress {
        Progress { unit: Unit::Positions, ..Progress::towards(Some(total as u64)) }
    }

    pub fn add(&self, units: usize) {
        self.done.fetch_add(units as u64, Relaxed);
    }

    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }
}
