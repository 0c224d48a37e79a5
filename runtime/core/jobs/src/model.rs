//! The pool's own source, compiled against shuttle, which runs it under thousands of schedules and
//! fails when every thread is blocked.
//!
//! Shuttle treats each atomic operation as sequentially consistent and each operation of
//! `crossbeam-deque` as one step. So this checks the protocols, and not the memory orderings.

#![allow(dead_code, unreachable_pub, clippy::duplicate_mod)]

#[path = "barrier.rs"]
mod barrier;
#[path = "board.rs"]
mod board;
#[path = "context.rs"]
mod context;
#[path = "job.rs"]
mod job;
#[path = "loops.rs"]
mod loops;
#[path = "panics.rs"]
mod panics;
#[path = "pool.rs"]
mod pool;
#[path = "queues.rs"]
mod queues;
#[path = "scheduler.rs"]
mod scheduler;
#[path = "scope.rs"]
mod scope;
#[path = "sleep.rs"]
mod sleep;
#[path = "work.rs"]
mod work;

mod sync {
    pub(super) use shuttle::sync::{Mutex, MutexGuard, atomic};
    pub(super) use shuttle::thread_local;

    pub(super) mod thread {
        pub use shuttle::thread::{JoinHandle, Thread, current, park};

        /// Ignores the stack size: mapping megabytes for each schedule is most of its cost.
        pub struct Builder(shuttle::thread::Builder);

        impl Builder {
            pub fn new() -> Self {
                Self(shuttle::thread::Builder::new())
            }

            pub fn name(self, name: String) -> Self {
                Self(self.0.name(name))
            }

            pub fn stack_size(self, _: usize) -> Self {
                self
            }

            pub fn spawn(self, main: impl FnOnce() + Send + 'static) -> std::io::Result<JoinHandle<()>> {
                self.0.spawn(main)
            }
        }
    }

    /// Spinning would only hide a lost wake-up.
    pub(super) fn spin_until(_: impl Fn() -> bool) -> bool {
        false
    }
}

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::Arc;

use pool::JobPool;
use shuttle::scheduler::{PctScheduler, RandomScheduler};
use shuttle::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use shuttle::sync::{Barrier as Rendezvous, mpsc};
use shuttle::{Config, Runner, thread};

const SCHEDULES: usize = 1500;
const SEED: u64 = 0xCAFF;

fn check(scenario: impl Fn() + Clone + Send + Sync + 'static) {
    let mut config = Config::new();
    config.stack_size = 1 << 18;
    config.silence_warnings = true;
    config.failure_persistence = shuttle::FailurePersistence::Print;
    let random = RandomScheduler::new_from_seed(SEED, SCHEDULES);
    Runner::new(random, config.clone()).run(scenario.clone());
    Runner::new(PctScheduler::new_from_seed(SEED, 3, SCHEDULES), config).run(scenario);
}

#[test]
fn a_new_job_wakes_its_thread() {
    check(|| {
        let pool = JobPool::new(1);
        let (sender, receiver) = mpsc::channel();
        let other = sender.clone();
        // A channel, since a waiter would run the job itself.
        pool.spawn(move || sender.send(1).unwrap());
        assert_eq!(receiver.recv(), Ok(1));
        pool.spawn_background(move || other.send(2).unwrap());
        assert_eq!(receiver.recv(), Ok(2));
    });
}

#[test]
fn a_burst_of_jobs_reaches_every_worker() {
    check(|| {
        let pool = JobPool::new(3);
        let everyone = Arc::new(Rendezvous::new(4));
        for _ in 0..3 {
            let everyone = everyone.clone();
            pool.spawn(move || everyone.wait().is_leader());
        }
        everyone.wait();
    });
}

#[test]
fn a_loop_reaches_every_worker() {
    check(|| {
        let everyone = Rendezvous::new(3);
        let mut met = [false; 3];
        JobPool::new(2).for_each_mut(&mut met, |_, met| {
            everyone.wait();
            *met = true;
        });
        assert_eq!(met, [true; 3]);
    });
}

#[test]
fn the_end_of_a_job_wakes_its_waiter() {
    check(|| {
        let pool = JobPool::new(1);
        assert_eq!(pool.spawn(|| 1).wait(), Ok(1));
        assert_eq!(pool.spawn_background(|| 2).wait(), Ok(2));
        let broken = pool.spawn::<()>(|| resume_unwind(Box::new("broken")));
        assert_eq!(broken.wait().unwrap_err().message(), "broken");
    });
}

#[test]
fn nested_loops_return_only_after_all_their_items() {
    check(|| {
        let pool = JobPool::new(2);
        let mut rows = [[0; 2]; 2];
        pool.for_each_mut(&mut rows, |_, row| {
            pool.for_each_mut(row, |_, cell| {
                thread::yield_now();
                *cell += 1;
            });
            assert_eq!(*row, [1; 2]);
        });
        assert_eq!(rows, [[1; 2]; 2]);
    });
}

#[test]
fn a_panicking_loop_outwaits_its_helpers() {
    check(|| {
        let pool = JobPool::new(1);
        let ended = AtomicUsize::new(0);
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            pool.parallel_for(3, 1, |range| {
                ended.fetch_add(range.len(), SeqCst);
                if range.start == 0 {
                    resume_unwind(Box::new(()));
                }
            });
        }));
        assert!(outcome.is_err());
        assert_eq!(ended.load(SeqCst), 3);
    });
}

#[test]
fn a_scoped_job_wakes_a_worker_whenever_it_is_spawned() {
    check(|| {
        let (sender, receiver) = mpsc::channel();
        JobPool::new(2).scope(|scope| {
            for number in 0..3 {
                let sender = sender.clone();
                scope.spawn(move || sender.send(number).unwrap());
                assert_eq!(receiver.recv(), Ok(number));
            }
        });
    });
}

#[test]
fn a_panicking_scope_outwaits_its_jobs_and_their_loops() {
    check(|| {
        let pool = JobPool::new(2);
        let mut rows = [[0; 2]; 3];
        let outcome = catch_unwind(AssertUnwindSafe(|| {
            pool.scope(|scope| {
                for row in &mut rows {
                    scope.spawn(|| pool.for_each_mut(row, |_, cell| *cell += 1));
                }
                resume_unwind(Box::new(()));
            })
        }));
        assert!(outcome.is_err());
        assert_eq!(rows, [[1; 2]; 3]);
    });
}

#[test]
fn a_chain_of_waiting_jobs_is_never_buried() {
    for workers in [0, 2] {
        check(move || {
            let pool = JobPool::new(workers);
            let inner = pool.clone();
            let first = pool.spawn(move || inner.spawn_background(|| 1).wait().unwrap());
            let second = pool.spawn(move || first.wait().unwrap() + 1);
            let third = pool.spawn(move || second.wait().unwrap() + 1);
            assert_eq!(third.wait(), Ok(3));
        });
    }
}

#[test]
fn a_barrier_lets_out_every_waiter_after_its_jobs() {
    for workers in [0, 1] {
        check(move || {
            let pool = JobPool::new(workers);
            let barrier = pool.barrier(1);
            let ended = Arc::new(AtomicUsize::new(0));
            let waiter = {
                let (barrier, ended) = (barrier.clone(), ended.clone());
                move || {
                    barrier.wait();
                    assert_eq!(ended.load(SeqCst), 2);
                }
            };
            let other = thread::spawn(waiter.clone());
            for _ in 0..2 {
                let ended = ended.clone();
                pool.spawn_with(&barrier, move || ended.fetch_add(1, SeqCst));
            }
            barrier.release();
            waiter();
            other.join().unwrap();
        });
    }
}

#[test]
fn wait_all_covers_the_jobs_that_jobs_spawn() {
    check(|| {
        let pool = JobPool::new(1);
        let ended = Arc::new(AtomicUsize::new(0));
        let (inner, counter) = (pool.clone(), ended.clone());
        pool.spawn(move || drop(inner.spawn(move || counter.fetch_add(1, SeqCst))));
        pool.wait_all();
        assert_eq!(ended.load(SeqCst), 1);
    });
}

#[test]
fn the_last_handle_may_be_dropped_by_any_thread() {
    for workers in [0, 2] {
        check(move || {
            let pool = JobPool::new(workers);
            let (sender, receiver) = mpsc::channel();
            let (first, second) = (pool.clone(), pool.clone());
            let holder = pool.spawn(move || drop(first));
            pool.spawn_background(move || {
                drop(second);
                holder.wait().unwrap();
            });
            pool.spawn(move || sender.send(()).unwrap());
            drop(pool);
            assert_eq!(receiver.recv(), Ok(()));
        });
    }
}
