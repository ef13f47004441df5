//! Room on the native stack for calls, which is added as it is needed, up to a bound.

use std::cell::Cell;

use super::machine::Machine;
use super::program::Statement;
use super::statement::Exit;
use crate::base::{Error, Result};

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
    pub fn body(&mut self, body: &[Statement]) -> Result<Exit> {
        if top() > self.stack_floor { self.statements(body) } else { self.body_near_floor(body) }
    }

    #[cold]
    #[inline(never)]
    fn body_near_floor(&mut self, body: &[Statement]) -> Result<Exit> {
        if let Some(spare) = stacker::remaining_stack().and_then(|left| left.checked_sub(HEADROOM))
        {
            self.stack_floor = top().saturating_sub(spare);
            return self.block(body);
        }
        let (used, floor) = (SEGMENTS.get(), std::mem::replace(&mut self.stack_floor, usize::MAX));
        if used == MOST_SEGMENTS {
            return Err(Error::new("calls, with all that is nested inside them, go too deep")
                .hint("does the recursion have an end?"));
        }
        SEGMENTS.set(used + 1);
        let exit = stacker::grow(SEGMENT, || self.block(body));
        SEGMENTS.set(used);
        self.stack_floor = floor;
        exit
    }
}
