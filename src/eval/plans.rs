//! The plans that a machine has made, each good for as long as its variables stay the same.

use std::sync::Arc;

use crate::check::tree::{Expr, Slot};
use crate::chess::PieceValues;
use crate::plan::{FULL_EFFORT, Target};
use crate::runtime::Value;

const MOST_KEPT: usize = 32;
const MOST_OF_ONE_TEST: usize = 8;
/// A test is first given a formula once it has been put to so many games.
const FIRST_EFFORT: usize = 8;

/// The oldest first.
#[derive(Clone, Default)]
pub struct Plans(Vec<Plan>);

#[derive(Clone)]
pub struct Plan {
    pub test: Arc<Expr>,
    pub variables: Vec<(Slot, Value)>,
    /// What the men were worth.
    pub values: PieceValues,
    pub target: Option<Arc<Target>>,
    /// The streamed games that the test had been put to when this was made, and has been now.
    pub effort: usize,
    pub games: usize,
}

impl Plan {
    /// Whether a better one should be made now. That may rest on more variables than this does,
    /// and so be wanted more than once.
    #[inline]
    pub fn is_outgrown(&self) -> bool {
        let is_due = self.games == FIRST_EFFORT || self.games >= FULL_EFFORT;
        self.effort < FULL_EFFORT && self.games.is_power_of_two() && is_due
    }
}

impl Plans {
    /// The newest that was made for this test with the values that there are now.
    #[inline]
    pub fn get<'v>(
        &mut self,
        test: &Arc<Expr>,
        values: &PieceValues,
        variable: impl Fn(Slot) -> Option<&'v Value>,
    ) -> Option<&mut Plan> {
        let is_current = |(slot, value): &(Slot, Value)| {
            variable(*slot).is_some_and(|now| now.is_identical(value))
        };
        self.0.iter_mut().rfind(|plan| {
            Arc::ptr_eq(&plan.test, test)
                && plan.variables.iter().all(is_current)
                && plan.values == *values
        })
    }

    pub fn add(&mut self, plan: Plan) {
        let mut own = (0..self.0.len()).filter(|&at| Arc::ptr_eq(&self.0[at].test, &plan.test));
        let crowded = own.next().filter(|_| own.count() + 1 >= MOST_OF_ONE_TEST);
        if let Some(oldest) = crowded.or((self.0.len() == MOST_KEPT).then_some(0)) {
            self.0.remove(oldest);
        }
        self.0.push(plan);
    }
}
