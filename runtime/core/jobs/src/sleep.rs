//! Sleeping without missing a wake-up.

use std::sync::PoisonError;

use crossbeam_utils::CachePadded;

use super::sync::atomic::{AtomicUsize, Ordering, fence};
use super::sync::thread::{self, Thread};
use super::sync::{Mutex, MutexGuard, spin_until};

/// No job runs under any of the pool's locks, so poisoning tells nothing.
pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Threads that sleep until a condition holds.
///
/// A sleeper announces itself and then checks its condition; a waker makes the condition true and
/// then checks for sleepers. With a fence between the two steps on both sides, at least one of
/// them sees the other. Waking nobody costs that fence and one load.
pub(super) struct Sleepers {
    threads: Mutex<Vec<Thread>>,
    /// The length of `threads`, readable without the lock.
    count: CachePadded<AtomicUsize>,
}

impl Sleepers {
    pub(super) fn with_capacity(threads: usize) -> Self {
        Self { threads: Mutex::new(Vec::with_capacity(threads)), count: CachePadded::new(AtomicUsize::new(0)) }
    }

    /// Returns when `ready` holds or the thread is woken, and sometimes for no reason.
    pub(super) fn sleep_unless(&self, ready: impl Fn() -> bool) {
        if spin_until(&ready) {
            return;
        }
        let me = thread::current();
        let id = me.id();
        self.edit(|threads| threads.push(me));
        fence(Ordering::SeqCst);
        if !ready() {
            thread::park();
        }
        self.edit(|threads| threads.retain(|thread| thread.id() != id));
    }

    /// Wakes up to `limit` threads, those that slept last first, since their caches are warmest.
    ///
    /// The waker takes them off the list, so a burst of jobs makes one system call for each
    /// sleeper and not one for each job.
    pub(super) fn wake(&self, limit: usize) {
        fence(Ordering::SeqCst);
        if self.len() > 0 {
            self.edit(|threads| {
                let first = threads.len().saturating_sub(limit);
                threads.drain(first..).for_each(|thread| thread.unpark());
            });
        }
    }

    pub(super) fn wake_all(&self) {
        self.wake(usize::MAX);
    }

    pub(super) fn len(&self) -> usize {
        self.count.load(Ordering::Relaxed)
    }

    fn edit(&self, change: impl FnOnce(&mut Vec<Thread>)) {
        let mut threads = lock(&self.threads);
        change(&mut threads);
        self.count.store(threads.len(), Ordering::Relaxed);
    }
}
