//! The thread that makes running guests look at their time.

use std::sync::Arc;
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::Relaxed, Ordering::SeqCst};
use std::thread::{self, Thread};
use std::time::Duration;

pub(crate) const EPOCH: Duration = Duration::from_millis(5);

/// Advances wasmtime's epoch while any guest runs, and sleeps otherwise.
pub(crate) struct Watchdog {
    pub(crate) clock: Arc<Clock>,
    thread: Thread,
}

/// Counts that stand still while the machine does.
#[derive(Default)]
pub(crate) struct Clock {
    epoch: AtomicU64,
    ticks: AtomicU64,
    calls: AtomicUsize,
    stop: AtomicBool,
}

/// Keeps the clock running.
pub(crate) struct Watched<'a>(&'a Clock);

impl Clock {
    #[inline]
    pub(crate) fn epoch(&self) -> u64 {
        self.epoch.load(Relaxed)
    }

    /// The game's, whichever scene they went to.
    pub(crate) fn ticks(&self) -> u64 {
        self.ticks.load(Relaxed)
    }

    pub(crate) fn begin_tick(&self) {
        self.ticks.fetch_add(1, Relaxed);
    }
}

impl Watchdog {
    pub(crate) fn start(engine: wasmtime::Engine) -> std::io::Result<Self> {
        let clock = Arc::new(Clock::default());
        let own = clock.clone();
        let thread = thread::Builder::new().name("caffeine-watchdog".into()).spawn(move || {
            while !own.stop.load(SeqCst) {
                thread::sleep(EPOCH);
                own.epoch.fetch_add(1, Relaxed);
                engine.increment_epoch();
                if own.calls.load(SeqCst) == 0 {
                    thread::park();
                }
            }
        })?;
        Ok(Self { clock, thread: thread.thread().clone() })
    }

    pub(crate) fn watch(&self) -> Watched<'_> {
        if self.clock.calls.fetch_add(1, SeqCst) == 0 {
            self.thread.unpark();
        }
        Watched(&self.clock)
    }
}

impl Drop for Watched<'_> {
    fn drop(&mut self) {
        self.0.calls.fetch_sub(1, SeqCst);
    }
}

impl Drop for Watchdog {
    fn drop(&mut self) {
        self.clock.stop.store(true, SeqCst);
        self.thread.unpark();
    }
}
