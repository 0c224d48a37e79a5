//! The primitives that the model check replaces.

pub(super) use std::sync::{Mutex, MutexGuard, atomic};
pub(super) use std::{thread, thread_local};

/// Polls `ready` for some tens of microseconds, about what it costs to sleep and be woken.
pub(super) fn spin_until(ready: impl Fn() -> bool) -> bool {
    const BUSY_ROUNDS: u32 = 32;
    const YIELDING_ROUNDS: u32 = 64;

    for round in 0..BUSY_ROUNDS + YIELDING_ROUNDS {
        if ready() {
            return true;
        }
        if round < BUSY_ROUNDS {
            (0..8).for_each(|_| std::hint::spin_loop());
        } else {
            // With more threads than cores, the one that we wait for may need this core.
            thread::yield_now();
        }
    }
    false
}
