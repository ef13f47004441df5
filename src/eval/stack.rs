//! Room on the native stack for calls, which is added as it is needed, up to a bound.

use std::cell::Cell;

use crate::base::{Error, Result};

/// Enough for the deepest body that a function can have, even in a debug build.
const HEADROOM: usize = 4 << 20;
const SEGMENT: usize = 32 << 20;
const MOST_SEGMENTS: usize = 8;

thread_local! {
    static SEGMENTS: Cell<usize> = const { Cell::new(0) };
}

#[inline(always)]
pub fn with_room<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    match stacker::remaining_stack() {
        Some(HEADROOM..) => call(),
        _ => on_new_segment(call),
    }
}

#[cold]
#[inline(never)]
fn on_new_segment<T>(call: impl FnOnce() -> Result<T>) -> Result<T> {
    let used = SEGMENTS.get();
    if used == MOST_SEGMENTS {
        return Err(Error::new("calls, with all that is nested inside them, go too deep")
            .hint("does the recursion have an end?"));
    }
    SEGMENTS.set(used + 1);
    let made = stacker::grow(SEGMENT, call);
    SEGMENTS.set(used);
    made
}
