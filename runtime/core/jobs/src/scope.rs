//! Jobs that borrow, have no handles, and end before their scope does.
//!
//! A job with a handle costs a dozen atomic operations, for the counts of those who share it and
//! for its queue. A scope has a queue of its own, from which threads take many jobs at once, and is
//! on the board whenever that has any.

use std::collections::VecDeque;
use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use caffeine_diagnostics::profiler::{self, Kind};

use super::board::{Helpers, Shared, parts};
use super::context;
use super::panics::Panics;
use super::scheduler::Scheduler;
use super::sleep::lock;
use super::sync::Mutex;
use super::work::Work;

/// The most jobs that a thread takes at once.
const MAX_CLAIM: usize = 64;

/// Queues jobs that may borrow for `'env`. [`JobPool::scope`](crate::JobPool::scope) makes one.
pub struct Scope<'env> {
    scheduler: &'env Scheduler,
    serial: u64,
    /// How many other threads may join.
    workers: usize,
    queue: Mutex<Queue<'env>>,
    helpers: Helpers,
    panics: Panics,
}

#[derive(Default)]
struct Queue<'env> {
    jobs: VecDeque<Work<'env>>,
    claimed: usize,
    is_posted: bool,
}

impl<'env> Scope<'env> {
    /// Queues a job, which an idle worker may start at once.
    #[inline]
    pub fn spawn(&self, work: impl FnOnce() + Send + 'env) {
        self.push(Work::new(work));
    }

    fn push(&self, work: Work<'env>) {
        let mut queue = lock(&self.queue);
        queue.jobs.push_back(work);
        if !queue.is_posted && self.workers > 0 {
            queue.is_posted = true;
            // SAFETY: only `run` makes a scope. Once nobody can spawn, it calls `help`, which
            // withdraws the post, and outwaits the helpers, without unwinding in between.
            unsafe { self.scheduler.board.post(self.serial, self) };
            drop(queue);
            self.scheduler.announce(self.workers);
        }
    }

    /// Moves some jobs to `into`, and returns their numbers. If there are none, the scope leaves
    /// the board, under the same lock as it gets there.
    fn claim(&self, into: &mut [Option<Work<'env>>]) -> Range<usize> {
        let mut queue = lock(&self.queue);
        let count = queue.jobs.len().div_ceil(parts(self.workers)).min(into.len());
        if count == 0 && std::mem::take(&mut queue.is_posted) {
            self.scheduler.board.withdraw(self.serial);
        }
        queue.jobs.drain(..count).zip(into).for_each(|(work, slot)| *slot = Some(work));
        queue.claimed += count;
        queue.claimed - count..queue.claimed
    }
}

impl Shared for Scope<'_> {
    fn helpers(&self) -> &Helpers {
        &self.helpers
    }

    fn help(&self, _: u64, _: &Scheduler) {
        let _scope = profiler::scope_of(Kind::Job, "scoped jobs");
        let mut claimed = [const { None }; MAX_CLAIM];
        context::as_job(|| {
            while let numbers = self.claim(&mut claimed)
                && !numbers.is_empty()
            {
                for (number, work) in numbers.zip(claimed.iter_mut().map_while(Option::take)) {
                    self.panics.catch(number, || work.run());
                }
            }
        });
    }
}

/// Calls `body`, and returns when it and the jobs that it has spawned have.
pub(super) fn run<'env, R>(scheduler: &'env Scheduler, body: impl FnOnce(&Scope<'env>) -> R) -> R {
    let scope = Scope {
        scheduler,
        serial: scheduler.board.next_serial(),
        workers: scheduler.possible_helpers(),
        queue: Mutex::default(),
        helpers: Helpers::default(),
        panics: Panics::default(),
    };
    let outcome = catch_unwind(AssertUnwindSafe(|| body(&scope)));
    scope.help(scope.serial, scheduler);
    scope.helpers.outwait(scope.serial, scheduler);
    let result = outcome.unwrap_or_else(|panic| resume_unwind(panic));
    scope.panics.resume_first();
    result
}
