//! Hints to the allocator and the processor, which change nothing but the speed.

/// Lets the allocator keep some freed memory. glibc otherwise hands it to the kernel at once, and
/// a reader that works block by block spends most of its time having the same pages mapped again.
pub fn keep_freed_memory() {
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    for (threshold, bytes) in
        [(libc::M_MMAP_THRESHOLD, 16 << 20), (libc::M_TRIM_THRESHOLD, 64 << 20)]
    {
        // SAFETY: this only sets a number in the allocator, under its lock.
        unsafe { libc::mallopt(threshold, bytes) };
    }
}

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
