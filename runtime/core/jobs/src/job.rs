//! One job and the handle to its result, which share one allocation.

use std::any::Any;
use std::cell::UnsafeCell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::Arc;
use std::{fmt, mem};

use caffeine_diagnostics::profiler::{self, Kind};

use super::barrier::Barrier;
use super::context;
use super::scheduler::{Help, Scheduler};
use super::sync::atomic::{AtomicU8, Ordering};

pub(super) type Panic = Box<dyn Any + Send>;

/// A job as the queues hold it.
pub(super) type Task = Arc<dyn Runnable>;

pub(super) trait Runnable: Send + Sync {
    /// Runs the job, unless another thread has claimed it. Does not unwind.
    fn run(&self, scheduler: &Scheduler);

    fn is_queued(&self) -> bool;
}

trait Joinable<T>: Runnable {
    fn is_done(&self) -> bool;

    /// The outcome, once, after the job is done.
    fn take(&self) -> Option<Result<T, Panic>>;
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Lane {
    Foreground,
    Background,
}

const QUEUED: u8 = 0;
const RUNNING: u8 = 1;
const DONE: u8 = 2;
const TAKEN: u8 = 3;

struct Job<F, T> {
    state: AtomicU8,
    lane: Lane,
    barrier: Option<Barrier>,
    work: UnsafeCell<Option<F>>,
    outcome: UnsafeCell<Option<Result<T, Panic>>>,
}

// SAFETY: the cells are used only by the one thread that moves `state` to RUNNING, until it stores
// DONE, and then by the one that moves it to TAKEN. Their contents are `Send`.
unsafe impl<F: Send, T: Send> Sync for Job<F, T> {}

impl<F, T> Job<F, T> {
    fn advance(&self, from: u8, to: u8) -> bool {
        self.state.compare_exchange(from, to, Ordering::Acquire, Ordering::Relaxed).is_ok()
    }
}

impl<F: FnOnce() -> T + Send, T: Send> Runnable for Job<F, T> {
    fn run(&self, scheduler: &Scheduler) {
        if !self.advance(QUEUED, RUNNING) {
            return;
        }
        let scope = profiler::scope_of(Kind::Job, if self.lane == Lane::Background { "background job" } else { "job" });
        // SAFETY: this thread moved `state` to RUNNING, which gives it both cells.
        unsafe {
            let work = (*self.work.get()).take();
            *self.outcome.get() = work.map(|work| catch_unwind(AssertUnwindSafe(work)));
        }
        drop(scope);
        self.state.store(DONE, Ordering::Release);
        if let Some(barrier) = &self.barrier {
            barrier.release();
        }
        scheduler.finished(self.lane);
    }

    fn is_queued(&self) -> bool {
        self.state.load(Ordering::Relaxed) == QUEUED
    }
}

impl<F: FnOnce() -> T + Send, T: Send> Joinable<T> for Job<F, T> {
    fn is_done(&self) -> bool {
        self.state.load(Ordering::Acquire) >= DONE
    }

    fn take(&self) -> Option<Result<T, Panic>> {
        if !self.advance(DONE, TAKEN) {
            return None;
        }
        // SAFETY: this thread moved `state` to TAKEN, and the runner is done with the cell.
        unsafe { (*self.outcome.get()).take() }
    }
}

/// Runs and drops a task. Does not unwind.
pub(super) fn execute(task: Task, scheduler: &Scheduler) {
    context::as_job(|| {
        task.run(scheduler);
        // Without a handle the result is dropped here. Its destructor may panic, and so may that
        // of the panic.
        if let Err(panic) = catch_unwind(AssertUnwindSafe(|| drop(task))) {
            mem::forget(panic);
        }
    });
}

/// The result of a job that may not have ended yet. Dropping the handle lets the job run on.
pub struct JobHandle<T> {
    job: Arc<dyn Joinable<T>>,
    lane: Lane,
    scheduler: Arc<Scheduler>,
}

impl<T: Send + 'static> JobHandle<T> {
    pub(super) fn spawn(
        scheduler: &Arc<Scheduler>,
        lane: Lane,
        barrier: Option<Barrier>,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> Self {
        let job = Arc::new(Job {
            state: AtomicU8::new(QUEUED),
            lane,
            barrier,
            work: UnsafeCell::new(Some(work)),
            outcome: UnsafeCell::new(None),
        });
        scheduler.submit(lane, job.clone());
        Self { job, lane, scheduler: scheduler.clone() }
    }
}

impl<T> JobHandle<T> {
    /// Whether the job has returned or panicked, so that [`wait`](Self::wait) would not block.
    pub fn is_complete(&self) -> bool {
        self.job.is_done()
    }

    /// Blocks until the job has ended, working meanwhile.
    ///
    /// Outside a job, the thread runs any job but a background one. Inside a job it runs only the
    /// awaited one and parts of newer parallel loops: an unrelated job might itself wait for the
    /// one that it has buried on the stack.
    pub fn wait(self) -> Result<T, JobPanicked> {
        let scheduler = &*self.scheduler;
        let help = if context::in_job() {
            if self.lane == Lane::Foreground {
                self.job.run(scheduler);
                scheduler.discard_claimed();
            } else if scheduler.on_background_thread() {
                self.job.run(scheduler);
            }
            scheduler.loops_from_now()
        } else {
            Help::Anything
        };
        scheduler.wait_until(help, || self.job.is_done());
        let outcome = self.job.take().expect("a job has one handle, and it is done");
        outcome.map_err(JobPanicked::new)
    }
}

impl<T> fmt::Debug for JobHandle<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JobHandle").field("complete", &self.is_complete()).finish()
    }
}

/// A job ended in a panic.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct JobPanicked {
    message: String,
}

impl JobPanicked {
    fn new(panic: Panic) -> Self {
        let text = panic.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| panic.downcast_ref::<&str>().copied());
        Self { message: text.unwrap_or("no message").to_owned() }
    }

    /// What the job passed to `panic!`.
    pub fn message(&self) -> &str {
        &self.message
    }
}

impl fmt::Display for JobPanicked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a job panicked: {}", self.message)
    }
}

impl std::error::Error for JobPanicked {}
