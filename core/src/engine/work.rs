//! Counts steps of work, so that a test can tell how it grows without a clock.

use std::cell::Cell;

thread_local! {
    static STEPS: Cell<u64> = const { Cell::new(0) };
}

/// The steps of resolving and joining that this thread has taken so far.
pub fn steps_taken() -> u64 {
    STEPS.get()
}

pub(crate) fn count_step() {
    STEPS.set(STEPS.get() + 1);
}
