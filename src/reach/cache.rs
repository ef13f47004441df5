//! The latest solutions, so that a loop over N solves its piece once.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::leap::Leap;
use super::solution::ReachSolution;
use crate::base::Result;

const MOST_PIECES: usize = 256;
/// Steps, labels and formulas over all pieces: some tens of megabytes.
const MOST_ITEMS: usize = 1 << 20;

static SHARED: Cache = Cache::new();

/// The solution of `steps`, found now if it is not remembered.
pub fn solution(steps: &[Leap]) -> Result<Arc<ReachSolution>> {
    SHARED.solution(steps)
}

/// Forgets every solved piece, so that a benchmark can time a cold start.
pub fn forget() {
    SHARED.entries().clear();
}

struct CacheEntry {
    steps: Vec<Leap>,
    solution: Arc<ReachSolution>,
    items: usize,
}

/// Newest first.
struct Cache(Mutex<VecDeque<CacheEntry>>);

impl Cache {
    const fn new() -> Cache {
        Cache(Mutex::new(VecDeque::new()))
    }

    fn entries(&self) -> MutexGuard<'_, VecDeque<CacheEntry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn solution(&self, steps: &[Leap]) -> Result<Arc<ReachSolution>> {
        if let Some(entry) = self.entries().iter().find(|entry| entry.steps == steps) {
            return Ok(entry.solution.clone());
        }
        // Unlocked, so that a hard piece holds up no other thread. At worst two solve the same one.
        let solution = Arc::new(ReachSolution::find(steps)?);
        let items = steps.len() + solution.size();
        let mut entries = self.entries();
        let mut total = items;
        entries.truncate(MOST_PIECES - 1);
        entries.retain(|entry| {
            total += entry.items;
            total <= MOST_ITEMS
        });
        entries.push_front(CacheEntry { steps: steps.to_vec(), solution: solution.clone(), items });
        Ok(solution)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_piece_is_solved_once_until_newer_ones_crowd_it_out() {
        let cache = Cache::new();
        let solve = |x, y| cache.solution(&[Leap { x, y }]).unwrap();
        let first = solve(0, 1);
        for y in 1..MOST_PIECES {
            solve(1, y as i64);
        }
        assert!(Arc::ptr_eq(&first, &solve(0, 1)));
        solve(0, 2);
        assert!(!Arc::ptr_eq(&first, &solve(0, 1)));
        assert_eq!(cache.entries().len(), MOST_PIECES);
    }
}
