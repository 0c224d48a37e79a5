//! The public face of the pool, and the life of its threads.

use std::fmt;
use std::ops::Range;
use std::sync::Arc;

use super::barrier::Barrier;
use super::context;
use super::job::{JobHandle, Lane};
use super::loops::{self, Grain};
use super::scheduler::Scheduler;
use super::scope::{self, Scope};
use super::sync::thread::{Builder, JoinHandle};

/// The stack of every pool thread, in bytes. It leaves room for entering wasm.
pub const STACK_SIZE: usize = 8 << 20;

/// A handle to a pool of workers and one background thread. Cloning it is cheap.
///
/// When the last clone is dropped, the threads run what is still queued and end. The drop waits
/// for them, unless it happens inside a job, for which they might themselves be waiting.
#[derive(Clone)]
pub struct JobPool(Arc<Threads>);

struct Threads {
    scheduler: Arc<Scheduler>,
    handles: Vec<JoinHandle<()>>,
}

/// A pool's activity. Other threads keep changing it, so the numbers need not agree exactly.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Workers that are not asleep for lack of work.
    pub active_workers: usize,
    /// Jobs that are queued or running, without background jobs.
    pub pending_jobs: u64,
    /// Background jobs that are queued or running.
    pub pending_background_jobs: u64,
    /// Jobs of both kinds that have ended since the pool was made.
    pub completed_jobs: u64,
}

impl JobPool {
    /// Starts `workers` workers and the background thread. With none, waiters run the jobs.
    ///
    /// # Panics
    ///
    /// If the operating system refuses a thread.
    pub fn new(workers: usize) -> Self {
        let (scheduler, deques) = Scheduler::new(workers);
        let mut threads = Threads { scheduler: Arc::new(scheduler), handles: Vec::new() };
        threads.start("background".into(), Scheduler::run_background);
        for (index, deque) in deques.into_iter().enumerate() {
            threads.start(format!("worker {index}"), |scheduler| scheduler.run_worker(deque));
        }
        Self(Arc::new(threads))
    }

    /// One worker for each core but one, which is left to the calling thread.
    pub fn default_workers() -> usize {
        std::thread::available_parallelism().map_or(0, |cores| cores.get() - 1)
    }

    /// The number of workers, without the background thread.
    pub fn workers(&self) -> usize {
        self.0.scheduler.workers()
    }

    /// Calls `body` with disjoint ranges that cover `0..count`, on this thread and idle workers,
    /// and returns when all calls have. Allocates nothing.
    ///
    /// No range is shorter than `min_chunk`, unless `count` is. Where they are cut depends on the
    /// number of workers, so results that must be reproducible may not depend on it. In a
    /// background job, the whole loop runs on the background thread.
    ///
    /// # Panics
    ///
    /// If `body` does: all other ranges still run, and then the lowest one's panic continues here.
    pub fn parallel_for(&self, count: usize, min_chunk: usize, body: impl Fn(Range<usize>) + Sync) {
        loops::run(&self.0.scheduler, count, Grain::AtLeast(min_chunk), &body);
    }

    /// Calls `body` with every item and its index, as [`parallel_for`](Self::parallel_for) does,
    /// but threads take the items one at a time. It suits items that are much work each.
    pub fn for_each_mut<T: Send>(&self, items: &mut [T], body: impl Fn(usize, &mut T) + Sync) {
        let first = Items(items.as_mut_ptr());
        loops::run(&self.0.scheduler, items.len(), Grain::One, &|range| {
            // SAFETY: the loop gives each index of `items` to exactly one call, and all calls end
            // before the borrow does.
            body(range.start, unsafe { &mut *first.at(range.start) });
        });
    }

    /// Calls `body` with disjoint parts that cover `items`, and with the index at which each
    /// starts. They are cut as in [`parallel_for`](Self::parallel_for).
    pub fn for_each_chunk_mut<T: Send>(
        &self,
        items: &mut [T],
        min_chunk: usize,
        body: impl Fn(usize, &mut [T]) + Sync,
    ) {
        let first = Items(items.as_mut_ptr());
        self.parallel_for(items.len(), min_chunk, |range| {
            // SAFETY: the ranges are disjoint and within `items`, and all calls end before the
            // borrow does.
            body(range.start, unsafe { std::slice::from_raw_parts_mut(first.at(range.start), range.len()) });
        });
    }

    /// Calls `body`, which spawns jobs that may borrow, and returns when all of them have ended.
    /// This is the cheapest way to run many small jobs that are no loop.
    ///
    /// A thread takes several at once, so they must not wait for each other. Nor may `body` wait
    /// for one: without workers, or in a background job, they all run on this thread after it.
    ///
    /// # Panics
    ///
    /// If `body` or a job does: all jobs still run, and then the panic of `body`, or else that of
    /// the job that was spawned first, continues here.
    pub fn scope<'env, R>(&'env self, body: impl FnOnce(&Scope<'env>) -> R) -> R {
        scope::run(&self.0.scheduler, body)
    }

    /// Queues a job that is short compared with a frame.
    pub fn spawn<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> JobHandle<T> {
        JobHandle::spawn(&self.0.scheduler, Lane::Foreground, None, work)
    }

    /// Queues a job that holds `barrier` shut until it returns or panics.
    pub fn spawn_with<T: Send + 'static>(
        &self,
        barrier: &Barrier,
        work: impl FnOnce() -> T + Send + 'static,
    ) -> JobHandle<T> {
        barrier.add();
        JobHandle::spawn(&self.0.scheduler, Lane::Foreground, Some(barrier.clone()), work)
    }

    /// Queues a [`parallel_for`](Self::parallel_for) as one job and returns at once.
    pub fn spawn_parallel_for(
        &self,
        count: usize,
        min_chunk: usize,
        body: impl Fn(Range<usize>) + Send + Sync + 'static,
    ) -> JobHandle<()> {
        let scheduler = self.0.scheduler.clone();
        self.spawn(move || loops::run(&scheduler, count, Grain::AtLeast(min_chunk), &body))
    }

    /// Queues a long job, such as a load or a compile. These run in order on the background
    /// thread; no worker and no other waiting thread ever picks one up.
    pub fn spawn_background<T: Send + 'static>(&self, work: impl FnOnce() -> T + Send + 'static) -> JobHandle<T> {
        JobHandle::spawn(&self.0.scheduler, Lane::Background, None, work)
    }

    /// A barrier that opens after `count` calls of [`Barrier::release`]. Jobs queued by
    /// [`spawn_with`](Self::spawn_with) count themselves, so they need a `count` of zero.
    pub fn barrier(&self, count: u32) -> Barrier {
        Barrier::new(self.0.scheduler.clone(), count)
    }

    /// Runs jobs until none is queued or running. Background jobs do not count.
    ///
    /// # Panics
    ///
    /// Inside a job or a parallel loop, where it could wait for itself.
    pub fn wait_all(&self) {
        assert!(!context::in_job(), "`wait_all` inside a job would wait for that job");
        self.0.scheduler.wait_all();
    }

    /// What the pool is doing now.
    pub fn stats(&self) -> Stats {
        self.0.scheduler.stats()
    }
}

impl fmt::Debug for JobPool {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("JobPool").field("workers", &self.workers()).finish()
    }
}

impl Threads {
    fn start(&mut self, name: String, main: impl FnOnce(&Scheduler) + Send + 'static) {
        let scheduler = self.scheduler.clone();
        let builder = Builder::new().name(name).stack_size(STACK_SIZE);
        let handle = builder.spawn(move || main(&scheduler));
        self.handles.push(handle.expect("the operating system refused a thread for the job pool"));
    }
}

impl Drop for Threads {
    fn drop(&mut self) {
        self.scheduler.close();
        if !context::in_job() {
            for handle in self.handles.drain(..) {
                // Pool threads catch the panics of their jobs, so there is no error to report.
                let _ = handle.join();
            }
        }
    }
}

struct Items<T>(*mut T);

// SAFETY: each item is reached by one thread only, which is to send it there.
unsafe impl<T: Send> Sync for Items<T> {}

impl<T> Items<T> {
    fn at(&self, index: usize) -> *mut T {
        self.0.wrapping_add(index)
    }
}
