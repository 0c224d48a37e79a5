//! Parallel loops.
//!
//! A loop lives on its caller's stack and is posted on a board, where other threads join it and
//! claim ranges from one counter. Splitting it into deque entries would allocate whenever the
//! caller is not a worker, and the usual caller is the main thread.

use std::ops::Range;
use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};

use caffeine_diagnostics::profiler::{self, Kind};
use crossbeam_utils::CachePadded;

use super::context;
use super::job::Panic;
use super::scheduler::{Help, Scheduler};
use super::sleep::lock;
use super::sync::Mutex;
use super::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

/// A claim takes one part in this many, for each thread, of what is left. Ranges so shrink towards
/// the end, where they decide how long threads wait for each other.
const CLAIMS_PER_THREAD: usize = 8;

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
    /// Threads other than the caller that hold a pointer to the loop.
    helpers: AtomicUsize,
    /// All are kept, since dropping one could unwind the caller while helpers still run.
    panics: Mutex<Vec<(usize, Panic)>>,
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
                let start = range.start;
                if let Err(panic) = catch_unwind(AssertUnwindSafe(|| (self.body)(range))) {
                    lock(&self.panics).push((start, panic));
                }
            }
        });
    }
}

/// Calls `body` with disjoint ranges that cover `0..count`, and returns when all calls have.
pub(super) fn run(scheduler: &Scheduler, count: usize, grain: Grain, body: &(dyn Fn(Range<usize>) + Sync)) {
    let (grain, most_ranges) = match grain {
        Grain::One => (grain, count),
        Grain::AtLeast(least) => (Grain::AtLeast(least.max(1)), count / least.max(1)),
    };
    // Sharing a background job's loop would hand its long work to the threads of the frame.
    let helpers = match scheduler.on_background_thread() {
        true => 0,
        false => scheduler.workers().min(most_ranges.saturating_sub(1)),
    };
    let this = Loop {
        body,
        count,
        grain,
        parts: if helpers == 0 { 1 } else { (helpers + 1) * CLAIMS_PER_THREAD },
        next: CachePadded::new(AtomicUsize::new(0)),
        helpers: AtomicUsize::new(0),
        panics: Mutex::new(Vec::new()),
    };
    if helpers == 0 {
        this.work();
    } else {
        // SAFETY: the lines below do not unwind, withdraw the loop and outwait its helpers.
        let serial = unsafe { scheduler.board.post(&this) };
        scheduler.announce(helpers);
        this.work();
        scheduler.board.withdraw(serial);
        let alone = || this.helpers.load(Ordering::Acquire) == 0;
        scheduler.wait_until(Help::LoopsAfter(serial), alone);
    }
    let panics = this.panics.into_inner().unwrap_or_else(|poisoned| poisoned.into_inner());
    if let Some((_, panic)) = panics.into_iter().min_by_key(|(start, _)| *start) {
        resume_unwind(panic);
    }
}

/// The loops that may have ranges left, numbered from 1 in the order of their posting.
pub(super) struct Board {
    posts: Mutex<Posts>,
    /// The highest serial on the board, or 0, so that polling takes no lock.
    newest: CachePadded<AtomicU64>,
}

struct Posts {
    open: Vec<Post>,
    last_serial: u64,
}

#[derive(Clone, Copy)]
struct Post {
    serial: u64,
    target: *const Loop<'static>,
}

// SAFETY: the pointer stands for a shared reference, and every field of `Loop` is `Sync`.
unsafe impl Send for Post {}

impl Board {
    pub(super) fn with_capacity(loops: usize) -> Self {
        Self {
            posts: Mutex::new(Posts { open: Vec::with_capacity(loops), last_serial: 0 }),
            newest: CachePadded::new(AtomicU64::new(0)),
        }
    }

    /// # Safety
    ///
    /// `target` must stay in place until it has been withdrawn and, after that, its `helpers`
    /// has been seen at zero.
    unsafe fn post(&self, target: &Loop<'_>) -> u64 {
        let mut posts = lock(&self.posts);
        posts.last_serial += 1;
        let serial = posts.last_serial;
        posts.open.push(Post { serial, target: std::ptr::from_ref(target).cast() });
        self.newest.store(serial, Ordering::Relaxed);
        serial
    }

    fn withdraw(&self, serial: u64) {
        let mut posts = lock(&self.posts);
        posts.open.retain(|post| post.serial != serial);
        self.newest.store(posts.open.last().map_or(0, |post| post.serial), Ordering::Relaxed);
    }

    pub(super) fn newest(&self) -> u64 {
        self.newest.load(Ordering::Relaxed)
    }

    /// Works on the oldest loop posted after `serial` until it has no range left, if there is one.
    pub(super) fn help_after(&self, serial: u64, scheduler: &Scheduler) -> bool {
        if self.newest() <= serial {
            return false;
        }
        let posts = lock(&self.posts);
        let Some(&post) = posts.open.iter().find(|post| post.serial > serial) else {
            return false;
        };
        // SAFETY: the loop is on the board while the lock is held, and this thread is counted
        // among its helpers from then until its last use of the reference.
        let target = unsafe { &*post.target };
        target.helpers.fetch_add(1, Ordering::Relaxed);
        drop(posts);
        target.work();
        // The caller may be deep in its last range, and idle threads should sleep meanwhile.
        self.withdraw(post.serial);
        if target.helpers.fetch_sub(1, Ordering::Release) == 1 {
            scheduler.wake_waiters();
        }
        true
    }
}
