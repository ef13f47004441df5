//! Room on the native stack for calls, which is added as it is needed, up to a bound.

use std::cell::Cell;

use super::machine::Machine;
use super::program::Statement;
use super::quick::Quick;
use crate::base::Error;

/// Enough for the deepest body that a function can have, even in a debug build.
const HEADROOM: usize = 4 << 20;
const SEGMENT: usize = 32 << 20;
const MOST_SEGMENTS: usize = 8;

thread_local! {
    static SEGMENTS: Cell<usize> = const { Cell::new(0) };
}

/// About where the stack has grown down to.
#[inline(always)]
fn top() -> usize {
    let local = 0u8;
    (&raw const local).addr()
}

impl Machine<'_> {
    /// Runs the body of a function.
    #[inline(always)]
    pub fn body(&mut self, body: &[Statement]) -> Quick {
        if top() > self.stack_floor { self.result_of(body) } else { self.body_near_floor(body) }
    }

    #[cold]
    #[inline(never)]
    fn body_near_floor(&mut self, body: &[Statement]) -> Quick {
        if let Some(spare) = stacker::remaining_stack().and_then(|left| left.checked_sub(HEADROOM))
        {
            self.stack_floor = top().saturating_sub(spare);
            return self.result_of(body);
        }
        let (used, floor) = (SEGMENTS.get(), std::mem::replace(&mut self.stack_floor, usize::MAX));
        if used == MOST_SEGMENTS {
            return self.fail(
                Error::new("calls, with all that is nested inside them, go too deep")
                    .hint("does the recursion have an end?"),
            );
        }
        SEGMENTS.set(used + 1);
        let result = stacker::grow(SEGMENT, || self.result_of(body));
        SEGMENTS.set(used);
        self.stack_floor = floor;
        result
    }
}
