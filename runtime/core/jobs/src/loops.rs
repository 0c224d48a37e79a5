//! Parallel loops.
//!
//! A loop lives on its caller's stack and is posted on a board, where other threads join it and
//! claim ranges from one counter. Splitting it into deque entries would allocate whenever the
//! caller is not a worker, and the usual caller is the main thread.

use std::ops::Range;

use caffeine_diagnostics::profiler::{self, Kind};
use crossbeam_utils::CachePadded;

use super::board::{Helpers, Shared, parts};
use super::context;
use super::panics::Panics;
use super::scheduler::Scheduler;
use super::sync::atomic::{AtomicUsize, Ordering};

/// How long the ranges of a loop are.
#[derive(Clone, Copy)]
pub(super) enum Grain {
    One,
    AtLeast(usize),
}

struct Loop<'a> {
    body: &'a (dyn Fn(Range<usize>) + Sync),
    count: usize,
    grain: Grain,
    /// Into how many parts a claim divides what is left.
    parts: usize,
    next: CachePadded<AtomicUsize>,
    helpers: Helpers,
    panics: Panics,
}

impl Loop<'_> {
    fn claim(&self) -> Option<Range<usize>> {
        let mut end = 0;
        let advance = |start| {
            let left = self.count - start;
            let length = match self.grain {
                Grain::One => 1,
                Grain::AtLeast(least) if left / 2 < least => left,
                Grain::AtLeast(least) => least.max(left / self.parts),
            };
            end = start + length;
            (left > 0).then_some(end)
        };
        let start = self.next.fetch_update(Ordering::Relaxed, Ordering::Relaxed, advance).ok()?;
        Some(start..end)
    }

    /// Runs ranges until none is left to claim. Does not unwind.
    fn work(&self) {
        let _scope = profiler::scope_of(Kind::Job, "parallel loop");
        context::as_job(|| {
            while let Some(range) = self.claim() {
                self.panics.catch(range.start, || (self.body)(range));
            }
        });
    }
}

impl Shared for Loop<'_> {
    fn helpers(&self) -> &Helpers {
        &self.helpers
    }

    fn help(&self, serial: u64, scheduler: &Scheduler) {
        self.work();
        // The caller may be deep in its last range, and idle threads should sleep meanwhile.
        scheduler.board.withdraw(serial);
    }
}

/// Calls `body` with disjoint ranges that cover `0..count`, and returns when all calls have.
pub(super) fn run(scheduler: &Scheduler, count: usize, grain: Grain, body: &(dyn Fn(Range<usize>) + Sync)) {
    let (grain, most_ranges) = match grain {
        Grain::One => (grain, count),
        Grain::AtLeast(least) => (Grain::AtLeast(least.max(1)), count / least.max(1)),
    };
    let helpers = scheduler.possible_helpers().min(most_ranges.saturating_sub(1));
    let this = Loop {
        body,
        count,
        grain,
        parts: parts(helpers),
        next: CachePadded::new(AtomicUsize::new(0)),
        helpers: Helpers::default(),
        panics: Panics::default(),
    };
    if helpers == 0 {
        this.work();
    } else {
        let serial = scheduler.board.next_serial();
        // SAFETY: the lines below do not unwind, withdraw the loop and outwait its helpers.
        unsafe { scheduler.board.post(serial, &this) };
        scheduler.announce(helpers);
        this.help(serial, scheduler);
        this.helpers.outwait(serial, scheduler);
    }
    this.panics.resume_first();
}
