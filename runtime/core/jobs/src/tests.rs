//! The pool on real threads.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Barrier as Rendezvous, Mutex, mpsc};
use std::thread;

use crate::{JobPool, Stats};

struct CountingAllocator;

thread_local! {
    static ALLOCATIONS: Cell<usize> = const { Cell::new(0) };
}

// SAFETY: every request goes to the system's allocator unchanged.
unsafe impl GlobalAlloc for CountingAllocator {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        // SAFETY: the caller's promises are passed on.
        unsafe { System.alloc(layout) }
    }

    unsafe fn dealloc(&self, pointer: *mut u8, layout: Layout) {
        // SAFETY: the caller's promises are passed on.
        unsafe { System.dealloc(pointer, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: CountingAllocator = CountingAllocator;

fn pools() -> [JobPool; 3] {
    [0, 1, 4].map(JobPool::new)
}

/// Sums `probe` over this thread and every worker.
fn on_every_thread(pool: &JobPool, probe: fn() -> usize) -> usize {
    let threads = pool.workers() + 1;
    let (everyone, sum) = (Rendezvous::new(threads), AtomicUsize::new(0));
    pool.parallel_for(threads, 1, |_| {
        sum.fetch_add(probe(), SeqCst);
        everyone.wait();
    });
    sum.into_inner()
}

fn until_workers_sleep(pool: &JobPool) {
    while pool.stats().active_workers > 0 {
        thread::yield_now();
    }
}

#[test]
fn ranges_tile_the_count_and_respect_the_minimum() {
    let mut random = fastrand::Rng::with_seed(1);
    for pool in pools() {
        for _ in 0..200 {
            let limit = 1 << random.u32(..14);
            let (count, least) = (random.usize(..limit), random.usize(..40));
            let ranges = Mutex::new(Vec::new());
            pool.parallel_for(count, least, |range| ranges.lock().unwrap().push(range));
            let mut ranges = ranges.into_inner().unwrap();
            ranges.sort_by_key(|range| range.start);
            let end = ranges.iter().fold(0, |end, range| {
                assert_eq!(range.start, end);
                assert!(range.len() >= least.clamp(1, count), "{range:?} of {count}, {least}");
                range.end
            });
            assert_eq!(end, count);
        }
    }
}

#[test]
fn chunks_cover_a_slice_once_and_know_where_they_start() {
    for pool in pools() {
        let mut items = vec![1; 1000];
        pool.for_each_chunk_mut(&mut items, 7, |start, chunk| (start..).zip(chunk).for_each(|(at, item)| *item += at));
        assert_eq!(items, Vec::from_iter(1..=1000));
    }
}

#[test]
fn a_scope_runs_each_job_once_and_then_raises_the_first_panic() {
    for pool in pools() {
        let mut visits = [0; 1000];
        let panic = catch_unwind(AssertUnwindSafe(|| {
            pool.scope(|scope| {
                for (index, visits) in visits.iter_mut().enumerate() {
                    scope.spawn(move || {
                        *visits += 1;
                        if index % 300 == 299 {
                            std::panic::resume_unwind(Box::new(index));
                        }
                    });
                }
            });
        }));
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&299_usize));
        assert_eq!(visits, [1; 1000]);
    }
}

#[test]
fn a_scoped_job_of_any_size_keeps_what_it_owns_and_drops_it_once() {
    #[repr(align(64))]
    struct Aligned(Arc<AtomicUsize>);
    let sum = Arc::new(AtomicUsize::new(0));
    JobPool::new(1).scope(|scope| {
        let (small, large, aligned) = (sum.clone(), (sum.clone(), [10; 9]), Aligned(sum.clone()));
        scope.spawn(move || _ = small.fetch_add(1, SeqCst));
        scope.spawn(move || _ = large.0.fetch_add(large.1.iter().sum(), SeqCst));
        scope.spawn(move || _ = std::hint::black_box(aligned).0.fetch_add(100, SeqCst));
    });
    assert_eq!(Arc::into_inner(sum).unwrap().into_inner(), 191);
}

#[test]
fn steady_loops_allocate_nothing_on_any_thread() {
    let pool = JobPool::new(3);
    let mut items = [0_u32; 16];
    until_workers_sleep(&pool);
    let before = on_every_thread(&pool, || ALLOCATIONS.get());
    for round in 0..500 {
        pool.for_each_mut(&mut items, |_, item| {
            pool.parallel_for(64, 4, |range| assert!(range.len() >= 4));
            *item += 1;
        });
        if round % 100 == 0 {
            until_workers_sleep(&pool);
        }
    }
    let after = on_every_thread(&pool, || ALLOCATIONS.get());
    assert_eq!(items, [500; 16]);
    assert_eq!(after, before);
}

#[test]
fn jobs_wait_for_jobs() {
    fn fibonacci(pool: &JobPool, n: u32) -> u32 {
        if n < 2 {
            return n;
        }
        let inner = pool.clone();
        let left = pool.spawn(move || fibonacci(&inner, n - 1));
        fibonacci(pool, n - 2) + left.wait().unwrap()
    }
    for pool in pools() {
        assert_eq!(fibonacci(&pool, 18), 2584);
    }
}

#[test]
fn a_busy_workers_jobs_are_stolen() {
    let pool = JobPool::new(2);
    let (inner, (report, outcome)) = (pool.clone(), mpsc::channel());
    pool.spawn(move || {
        let (sender, receiver) = mpsc::channel();
        inner.spawn(move || sender.send(thread::current().id()).unwrap());
        report.send(receiver.recv().unwrap() != thread::current().id()).unwrap();
    });
    assert!(outcome.recv().unwrap());
}

#[test]
fn background_work_stays_on_its_thread() {
    for pool in pools() {
        let inner = pool.clone();
        let names = pool.spawn_background(move || {
            let name = || thread::current().name().map(str::to_owned);
            let mut names = vec![None; 50];
            inner.for_each_mut(&mut names, |_, slot| *slot = name());
            names.extend([None, None]);
            inner.scope(|scope| names[50..].iter_mut().for_each(|slot| scope.spawn(move || *slot = name())));
            names.push(inner.spawn_background(name).wait().unwrap());
            names
        });
        assert_eq!(names.wait().unwrap(), vec![Some("background".to_owned()); 53]);
    }
}

#[test]
fn panics_reach_the_waiter_and_spare_the_workers() {
    struct Bomb;
    impl Drop for Bomb {
        fn drop(&mut self) {
            panic!("in a destructor");
        }
    }
    for pool in pools() {
        let barrier = pool.barrier(0);
        let job = pool.spawn_with::<()>(&barrier, || panic!("job {}", std::hint::black_box(7)));
        barrier.wait();
        assert!(job.is_complete());
        assert_eq!(job.wait().unwrap_err().to_string(), "a job panicked: job 7");

        let (release, gate) = mpsc::channel();
        drop(pool.spawn(move || gate.recv().map(|()| Bomb)));
        release.send(()).unwrap();
        pool.wait_all();

        let inner = pool.clone();
        let misuse = pool.spawn(move || inner.wait_all()).wait().unwrap_err();
        assert!(misuse.message().contains("inside a job"));
        assert_eq!(on_every_thread(&pool, || 1), pool.workers() + 1);
    }
}

#[test]
fn a_loop_raises_its_first_panic_after_all_items() {
    for pool in pools() {
        let mut visited = [false; 40];
        let panic = catch_unwind(AssertUnwindSafe(|| {
            pool.for_each_mut(&mut visited, |index, visited| {
                *visited = true;
                if index % 10 == 3 {
                    std::panic::resume_unwind(Box::new(index));
                }
            });
        }));
        assert_eq!(panic.unwrap_err().downcast_ref(), Some(&3_usize));
        assert_eq!(visited, [true; 40]);
    }
}

#[test]
fn a_barrier_counts_and_can_be_used_again() {
    let pool = JobPool::new(0);
    let barrier = pool.barrier(2);
    barrier.release();
    assert!(!barrier.is_open());
    barrier.release();
    barrier.release();
    assert!(barrier.is_open());

    barrier.add();
    assert!(!barrier.is_open());
    let shared = barrier.clone();
    pool.spawn(move || shared.release());
    barrier.wait();
    assert!(barrier.is_open());
}

#[test]
fn a_spawned_loop_covers_its_count() {
    for pool in pools() {
        let sum = Arc::new(AtomicUsize::new(0));
        let shared = sum.clone();
        let add = move |range: std::ops::Range<usize>| {
            shared.fetch_add(range.sum(), SeqCst);
        };
        pool.spawn_parallel_for(1000, 10, add).wait().unwrap();
        assert_eq!(sum.load(SeqCst), 499_500);
    }
}

#[test]
fn stats_follow_the_jobs_and_wait_all_ignores_the_background() {
    let pool = JobPool::new(0);
    let (release, gate) = mpsc::channel::<()>();
    pool.spawn_background(move || gate.recv());
    for _ in 0..3 {
        pool.spawn(|| ());
    }
    let stats = |pending_jobs, completed_jobs| Stats {
        active_workers: 0,
        pending_jobs,
        pending_background_jobs: 1,
        completed_jobs,
    };
    assert_eq!(pool.stats(), stats(3, 0));
    pool.wait_all();
    assert_eq!(pool.stats(), stats(0, 3));
    drop(release);
}

#[test]
fn dropping_the_pool_runs_what_is_queued() {
    for pool in pools() {
        let handles: Vec<_> = (0..100)
            .map(|n| if n % 2 == 0 { pool.spawn(move || n) } else { pool.spawn_background(move || n) })
            .collect();
        drop(pool);
        for (n, handle) in handles.into_iter().enumerate() {
            assert!(handle.is_complete());
            assert_eq!(handle.wait(), Ok(n));
        }
    }
}
