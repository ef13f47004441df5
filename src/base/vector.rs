//! The widest vectors that the processor has, which are known only at run time.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch};

pub static WIDEST: LazyLock<Level> = LazyLock::new(Level::new);

/// Compiles `work` for each width, and with it all that is inlined there.
#[inline(always)]
pub fn vectorized<T>(work: impl FnOnce() -> T) -> T {
    dispatch!(*WIDEST, _ => work())
}

/// Each kind of vector that this processor has.
#[cfg(test)]
pub fn levels() -> Vec<Level> {
    let widest = Level::new();
    let mut levels = vec![Level::baseline(), widest];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        widest.as_sse4_2().map(Level::Sse4_2).into_iter().chain(widest.as_avx2().map(Level::Avx2)),
    );
    levels
}
