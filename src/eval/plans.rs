//! The plans that a machine has made, each kept for as long as its variables stay the same.

use std::sync::Arc;

use crate::check::tree::{Expr, Slot};
use crate::plan::Target;
use crate::runtime::{Key, Value};

/// The targets of the tests that were last tried, each with the variables that it rests on.
#[derive(Clone, Default)]
pub struct Plans(Vec<Plan>);

#[derive(Clone)]
struct Plan {
    test: Arc<Expr>,
    inputs: Vec<(Slot, Value)>,
    target: Option<Arc<Target>>,
}

fn is_unchanged(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Text(own, a), Value::Text(other, b)) => own == other && a == b,
        (Value::Word(a), Value::Word(b)) => a == b,
        // Both sides' castling has one spelling, and so one key.
        (Value::Move(a), Value::Move(b)) => (a.played, a.colour) == (b.played, b.colour),
        (Value::List(a), Value::List(b)) => a.is_like(b, is_unchanged),
        (Value::Map(a), Value::Map(b)) => a.is_like(b, is_unchanged),
        _ => {
            std::mem::discriminant(a) == std::mem::discriminant(b)
                && Key(a.clone()) == Key(b.clone())
        }
    }
}

impl Plans {
    /// The target of this test, if it was planned with the values that `variable` gives now.
    #[inline]
    pub fn get<'v>(
        &self,
        test: &Arc<Expr>,
        variable: impl Fn(Slot) -> Option<&'v Value>,
    ) -> Option<Option<Arc<Target>>> {
        let plan = self.0.iter().find(|plan| Arc::ptr_eq(&plan.test, test))?;
        let is_current = |(slot, value): &(Slot, Value)| {
            variable(*slot).is_some_and(|now| is_unchanged(now, value))
        };
        plan.inputs.iter().all(is_current).then(|| plan.target.clone())
    }

    pub fn add(
        &mut self,
        test: &Arc<Expr>,
        inputs: Vec<(Slot, Value)>,
        target: Option<Arc<Target>>,
    ) {
        const MOST_KEPT: usize = 32;
        let old = self.0.iter().position(|plan| Arc::ptr_eq(&plan.test, test));
        if let Some(old) = old.or((self.0.len() == MOST_KEPT).then_some(0)) {
            self.0.swap_remove(old);
        }
        self.0.push(Plan { test: test.clone(), inputs, target });
    }
}
