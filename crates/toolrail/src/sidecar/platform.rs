//! Keeping a long-lived process small.

/// After it frees one large block, glibc starts to keep such blocks for reuse, in each thread's
/// arena. Naming its default threshold turns that off.
#[cfg(all(target_os = "linux", target_env = "gnu"))]
#[expect(unsafe_code)]
pub fn give_back_large_blocks() {
    // SAFETY: it takes no pointer, and no other thread is running yet.
    unsafe { libc::mallopt(libc::M_MMAP_THRESHOLD, 128 << 10) };
}

#[cfg(not(all(target_os = "linux", target_env = "gnu")))]
pub fn give_back_large_blocks() {}
