//! Counts the work that one thread does. The counts do not depend on the machine or its load.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use ctxgraph_core::engine::steps_taken;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

thread_local! {
    /// How often, and how many bytes in all.
    static ALLOCATED: Cell<(u64, u64)> = const { Cell::new((0, 0)) };
}

struct Counting;

// SAFETY: each call is passed on as it is.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        let (times, bytes) = ALLOCATED.get();
        ALLOCATED.set((times + 1, bytes + layout.size() as u64));
        // SAFETY: the caller's promise is the same.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the pointer came from `System`.
        unsafe { System.dealloc(pointer, layout) }
    }
}

pub(super) const MEASURES: [&str; 3] = ["steps", "allocations", "allocated bytes"];

/// One count for each of [`MEASURES`].
pub(super) type Work = [u64; 3];

pub(super) fn work_of<T>(run: impl FnOnce() -> T) -> (T, Work) {
    let so_far = || [steps_taken(), ALLOCATED.get().0, ALLOCATED.get().1];
    let (before, result, after) = (so_far(), run(), so_far());
    (result, std::array::from_fn(|measure| after[measure] - before[measure]))
}
