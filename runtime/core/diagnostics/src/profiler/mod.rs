//! How long named scopes take, on any thread of the process.
//!
//! While nobody is [`Profiling`], a scope costs one atomic load. Otherwise it costs two readings of the clock and a
//! look-up by its name in the thread's own table.
//!
//! ```
//! use caffeine_diagnostics::profiler::{self, Profiling};
//!
//! let _on = Profiling::start();
//! drop(profiler::scope("paths"));
//! assert_eq!(profiler::report()[0].count, 1);
//! ```

mod table;
#[cfg(test)]
mod tests;
mod threads;
mod trace;

pub use trace::Trace;

use std::marker::PhantomData;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Instant;

use serde::Serialize;

static PROFILING: AtomicUsize = AtomicUsize::new(0);

/// Scopes are measured while any of these lives.
#[derive(Debug)]
#[must_use = "scopes are measured only while this lives"]
pub struct Profiling(());

impl Profiling {
    /// Measures the scopes that begin from now on.
    pub fn start() -> Self {
        PROFILING.fetch_add(1, Relaxed);
        Self(())
    }
}

impl Drop for Profiling {
    fn drop(&mut self) {
        PROFILING.fetch_sub(1, Relaxed);
    }
}

/// Whether scopes are being measured.
#[inline]
pub fn is_on() -> bool {
    PROFILING.load(Relaxed) > 0
}

/// What a scope stands for. Scopes of one name and different kinds are counted apart.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Kind {
    /// A frame in a window, without the rest after it.
    Frame,
    /// A tick.
    Tick,
    /// A system, by its public name.
    System,
    /// Work of the job pool.
    Job,
    /// Loading a file, or compiling a guest.
    Load,
    /// A scope that a guest has opened.
    Guest,
    /// Anything else.
    Other,
}

/// The figures of all scopes of one kind and name. Each includes the scopes inside it.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct ScopeStats {
    /// What they stand for.
    pub kind: Kind,
    /// Their name.
    pub name: String,
    /// How many have ended.
    pub count: u64,
    /// Milliseconds of the wall clock for all of them.
    pub total_ms: f64,
    /// The same for one, on average.
    pub mean_ms: f64,
    /// The shortest.
    pub min_ms: f64,
    /// The longest.
    pub max_ms: f64,
}

/// A stretch of time on one thread, which ends when this is dropped.
#[derive(Debug)]
#[must_use = "a scope ends when it is dropped"]
pub struct Scope {
    /// Its row in the thread's table, and its beginning.
    open: Option<(usize, Instant)>,
    _stays_on_its_thread: PhantomData<*const ()>,
}

/// Begins a scope of [`Kind::Other`].
#[inline]
pub fn scope(name: &str) -> Scope {
    scope_of(Kind::Other, name)
}

/// Begins a scope. It allocates only for a name that is new to the thread.
#[inline]
pub fn scope_of(kind: Kind, name: &str) -> Scope {
    let open = if is_on() { threads::row(kind, name).map(|row| (row, Instant::now())) } else { None };
    Scope { open, _stays_on_its_thread: PhantomData }
}

impl Drop for Scope {
    #[inline]
    fn drop(&mut self) {
        if let Some((row, began)) = self.open {
            threads::end(row, began, Instant::now());
        }
    }
}

/// Counts a scope of this thread's that has already ended, for a caller that cannot keep a [`Scope`].
pub fn record(kind: Kind, name: &str, began: Instant, ended: Instant) {
    if is_on()
        && let Some(row) = threads::row(kind, name)
    {
        threads::end(row, began, ended);
    }
}

/// The figures of all threads since the last [`reset`], with the largest total first.
pub fn report() -> Vec<ScopeStats> {
    let mut stats: Vec<_> = threads::sum().stats().collect();
    stats.sort_by(|a, b| b.total_ms.total_cmp(&a.total_ms).then_with(|| a.name.cmp(&b.name)));
    stats
}

/// Forgets the figures so far. A scope that is open counts when it ends.
pub fn reset() {
    threads::reset();
}
