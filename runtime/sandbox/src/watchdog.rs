//! The clock that stops a guest that runs too long.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::thread::{self, Thread};
use std::time::Duration;

/// Limits are counted in these rather than by the wall clock, so that time in which the machine was suspended, or too
/// busy to run this thread, is not held against a guest.
const EPOCH: Duration = Duration::from_millis(5);

/// Advances wasmtime's epoch while any guest runs, and sleeps otherwise.
pub(crate) struct Watchdog {
    shared: Arc<Shared>,
    thread: Thread,
}

#[derive(Default)]
struct Shared {
    calls: AtomicUsize,
    stop: AtomicBool,
}

/// Keeps the clock running.
pub(crate) struct Watched<'a>(&'a Shared);

impl Watchdog {
    pub(crate) fn start(engine: wasmtime::Engine) -> std::io::Result<Self> {
        let shared = Arc::new(Shared::default());
        let own = shared.clone();
        let thread = thread::Builder::new().name("caffeine-watchdog".into()).spawn(move || {
            while !own.stop.load(SeqCst) {
                thread::sleep(EPOCH);
                engine.increment_epoch();
                if own.calls.load(SeqCst) == 0 {
                    thread::park();
                }
            }
        })?;
        Ok(Self { shared, thread: thread.thread().clone() })
    }

    /// The deadline that gives a call at least `limit`.
    pub(crate) fn epochs(limit: Duration) -> u64 {
        (limit.as_nanos().div_ceil(EPOCH.as_nanos()) + 1).min(u32::MAX.into()) as u64
    }

    pub(crate) fn watch(&self) -> Watched<'_> {
        if self.shared.calls.fetch_add(1, SeqCst) == 0 {
            self.thread.unpark();
        }
        Watched(&self.shared)
    }
}

impl Drop for Watched<'_> {
    fn drop(&mut self) {
        self.0.calls.fetch_sub(1, SeqCst);
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.shared.stop.store(true, SeqCst);
        self.thread.unpark();
    }
}
