//! Waiting for a number of things to end.

use std::sync::Arc;

use super::scheduler::{Help, Scheduler};
use super::sync::atomic::{AtomicU64, Ordering};

/// A count of unfinished things, which threads can wait to reach zero. Clones share the count.
///
/// Make one with [`JobPool::barrier`](crate::JobPool::barrier). It can be used again once it has
/// opened.
#[derive(Clone)]
pub struct Barrier(Arc<Inner>);

struct Inner {
    /// The count in the low half, and how often it has reached zero in the high half. The latter
    /// lets out a waiter that wakes only after the next round has begun.
    state: AtomicU64,
    scheduler: Arc<Scheduler>,
}

const ROUND: u64 = 1 << 32;

impl Barrier {
    pub(super) fn new(scheduler: Arc<Scheduler>, count: u32) -> Self {
        Self(Arc::new(Inner { state: AtomicU64::new(count.into()), scheduler }))
    }

    /// Counts one more thing, which a [`release`](Self::release) must follow.
    pub fn add(&self) {
        self.0.state.fetch_add(1, Ordering::Relaxed);
    }

    /// Counts one thing as ended. Does nothing to an open barrier.
    pub fn release(&self) {
        let released = |state: u64| match state % ROUND {
            0 => None,
            1 => Some((state - 1).wrapping_add(ROUND)),
            _ => Some(state - 1),
        };
        let before = self.0.state.fetch_update(Ordering::Release, Ordering::Relaxed, released);
        if before.is_ok_and(|state| state % ROUND == 1) {
            self.0.scheduler.wake_waiters();
        }
    }

    /// Whether the count is zero.
    pub fn is_open(&self) -> bool {
        self.0.state.load(Ordering::Acquire).is_multiple_of(ROUND)
    }

    /// Blocks until the count reaches zero, running any job but a background one meanwhile.
    ///
    /// Those jobs run on top of the caller. So a job that waits here must not be awaited by
    /// another job; a parallel loop or handles have no such limit.
    pub fn wait(&self) {
        let Inner { state, scheduler } = &*self.0;
        let start = state.load(Ordering::Acquire);
        if !start.is_multiple_of(ROUND) {
            let opened = || state.load(Ordering::Acquire) / ROUND != start / ROUND;
            scheduler.wait_until(Help::Anything, opened);
        }
    }
}
