//! Counts the bytes on the heap.

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

static LIVE: AtomicUsize = AtomicUsize::new(0);
static PEAK: AtomicUsize = AtomicUsize::new(0);

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes straight to the system allocator.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        PEAK.fetch_max(LIVE.fetch_add(layout.size(), Relaxed) + layout.size(), Relaxed);
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        LIVE.fetch_sub(layout.size(), Relaxed);
        unsafe { System.dealloc(pointer, layout) }
    }
}

/// The bytes that the result of `work` keeps, and the most that were in use while it ran.
pub fn kept_and_peak<T>(work: impl FnOnce() -> T) -> (f64, f64) {
    let (_, kept, peak) = weigh(work);
    (kept, peak)
}

/// The same, after the result itself.
pub fn weigh<T>(work: impl FnOnce() -> T) -> (T, f64, f64) {
    let before = LIVE.load(Relaxed);
    PEAK.store(before, Relaxed);
    let result = work();
    (result, LIVE.load(Relaxed) as f64 - before as f64, (PEAK.load(Relaxed) - before) as f64)
}

pub fn bytes(value: f64) -> String {
    if value < 1e5 { format!("{value:.0} B") } else { format!("{:.1} MB", value / 1e6) }
}
