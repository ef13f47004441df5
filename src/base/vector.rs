//! The widest vectors that the processor has, which are known only at run time.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

pub static WIDEST: LazyLock<Level> = LazyLock::new(Level::new);

/// Compiles `work` for each width, and with it all that is inlined there.
#[inline(always)]
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(*WIDEST, _ => work())
}
