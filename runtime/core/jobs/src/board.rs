//! Where a thread posts work that lives on its stack, for other threads to join.

use crossbeam_utils::CachePadded;

use super::scheduler::{Help, Scheduler};
use super::sleep::lock;
use super::sync::Mutex;
use super::sync::atomic::{AtomicU64, AtomicUsize, Ordering};

/// Into how many parts a claim divides what is left. Claims so shrink towards the end, where they
/// decide how long threads wait for each other.
pub(super) fn parts(helpers: usize) -> usize {
    const CLAIMS_PER_THREAD: usize = 8;
    if helpers == 0 { 1 } else { (helpers + 1) * CLAIMS_PER_THREAD }
}

/// A parallel loop or a scope.
pub(super) trait Shared: Sync {
    fn helpers(&self) -> &Helpers;

    /// Works until nothing is left to claim, and withdraws the post. Does not unwind.
    fn help(&self, serial: u64, scheduler: &Scheduler);
}

/// Counts the threads that have taken a pointer to some work from the board, and still use it.
#[derive(Default)]
pub(super) struct Helpers(AtomicUsize);

impl Helpers {
    /// Returns when there are none.
    pub(super) fn outwait(&self, serial: u64, scheduler: &Scheduler) {
        scheduler.wait_until(Help::LoopsAfter(serial), || self.0.load(Ordering::Acquire) == 0);
    }
}

/// The work that may have something left to claim, numbered from 1 in the order of its beginning.
pub(super) struct Board {
    /// Sorted by serial.
    posts: Mutex<Vec<Post>>,
    last_serial: AtomicU64,
    /// The highest serial on the board, or 0, so that polling takes no lock.
    newest: CachePadded<AtomicU64>,
}

#[derive(Clone, Copy)]
struct Post {
    serial: u64,
    target: *const dyn Shared,
}

// SAFETY: the pointer stands for a shared reference to something `Sync`.
unsafe impl Send for Post {}

impl Board {
    pub(super) fn with_capacity(posts: usize) -> Self {
        Self {
            posts: Mutex::new(Vec::with_capacity(posts)),
            last_serial: AtomicU64::new(0),
            newest: CachePadded::new(AtomicU64::new(0)),
        }
    }

    pub(super) fn next_serial(&self) -> u64 {
        self.last_serial.fetch_add(1, Ordering::Relaxed) + 1
    }

    /// # Safety
    ///
    /// `target` must stay in place until it has been withdrawn and, after that, its helpers have
    /// been outwaited.
    pub(super) unsafe fn post(&self, serial: u64, target: &dyn Shared) {
        // SAFETY: only the lifetime changes, and the caller's promise stands in for it.
        let target = unsafe { std::mem::transmute::<*const (dyn Shared + '_), *const dyn Shared>(target) };
        self.edit(|posts| posts.insert(posts.partition_point(|post| post.serial < serial), Post { serial, target }));
    }

    pub(super) fn withdraw(&self, serial: u64) {
        self.edit(|posts| posts.retain(|post| post.serial != serial));
    }

    pub(super) fn newest(&self) -> u64 {
        self.newest.load(Ordering::Relaxed)
    }

    /// Helps with the oldest post after `serial`, if there is one.
    pub(super) fn help_after(&self, serial: u64, scheduler: &Scheduler) -> bool {
        if self.newest() <= serial {
            return false;
        }
        let posts = lock(&self.posts);
        let Some(&post) = posts.iter().find(|post| post.serial > serial) else {
            return false;
        };
        // SAFETY: the work is on the board while the lock is held, and this thread is counted
        // among its helpers from then until its last use of the reference.
        let target = unsafe { &*post.target };
        let Helpers(helpers) = target.helpers();
        helpers.fetch_add(1, Ordering::Relaxed);
        drop(posts);
        target.help(post.serial, scheduler);
        if helpers.fetch_sub(1, Ordering::Release) == 1 {
            scheduler.wake_waiters();
        }
        true
    }

    fn edit(&self, change: impl FnOnce(&mut Vec<Post>)) {
        let mut posts = lock(&self.posts);
        change(&mut posts);
        self.newest.store(posts.last().map_or(0, |post| post.serial), Ordering::Relaxed);
    }
}
