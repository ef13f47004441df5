//! How far a long read has come, for a bar to be drawn from on another thread.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

#[derive(Debug)]
pub struct Progress {
    done: AtomicU64,
    /// In bytes on disk. A pipe has no total.
    pub total: Option<u64>,
}

impl Progress {
    pub fn towards(total: Option<u64>) -> Progress {
        Progress { done: AtomicU64::new(0), total }
    }

    pub fn add(&self, bytes: usize) {
        self.done.fetch_add(bytes as u64, Relaxed);
    }

    pub fn done(&self) -> u64 {
        self.done.load(Relaxed)
    }
}
