//! A hint to the processor, which changes nothing but the speed.

/// Has the processor fetch the start of these items, which will soon be read.
#[inline(always)]
pub fn prefetch<T>(_items: &[T]) {
    #[cfg(target_arch = "x86_64")]
    for offset in [0, 64, 128, 192] {
        use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
        // SAFETY: every such processor has this hint, which reads nothing, at any address.
        unsafe { _mm_prefetch::<_MM_HINT_T0>(_items.as_ptr().cast::<i8>().wrapping_add(offset)) };
    }
}
