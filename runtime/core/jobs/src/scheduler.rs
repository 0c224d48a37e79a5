//! The state that a pool's threads share, and what each of them does next.

use crossbeam_deque::Injector;
use crossbeam_utils::CachePadded;

use super::board::Board;
use super::context::{self, PoolId};
use super::job::{self, Lane, Task};
use super::pool::Stats;
use super::queues::{self, Deque, Queues};
use super::sleep::Sleepers;
use super::sync::atomic::{AtomicBool, AtomicU64, Ordering};

/// What a waiting thread may do meanwhile.
#[derive(Clone, Copy)]
pub(super) enum Help {
    Anything,
    /// Only loops and scopes with a higher serial, which keeps the items of an outer one from
    /// piling up on one stack.
    LoopsAfter(u64),
}

/// Two counters and not one, so that spawning and finishing threads write different cache lines.
#[derive(Default)]
struct Tally {
    spawned: CachePadded<AtomicU64>,
    finished: CachePadded<AtomicU64>,
}

impl Tally {
    fn pending(&self) -> u64 {
        // In this order, every job counted as finished is also counted as spawned.
        let finished = self.finished.load(Ordering::Acquire);
        self.spawned.load(Ordering::Relaxed) - finished
    }
}

pub(super) struct Scheduler {
    pub(super) board: Board,
    workers: usize,
    queues: Queues,
    background_queue: Injector<Task>,
    foreground_tally: Tally,
    background_tally: Tally,
    idle_workers: Sleepers,
    idle_background: Sleepers,
    /// Threads inside a wait. Their conditions differ, so they are always woken together.
    waiters: Sleepers,
    closing: AtomicBool,
}

impl Scheduler {
    pub(super) fn new(workers: usize) -> (Self, Vec<Deque>) {
        let (queues, deques) = Queues::new(workers);
        let threads = workers + 2;
        let scheduler = Self {
            board: Board::with_capacity(threads * 4),
            workers,
            queues,
            background_queue: Injector::new(),
            foreground_tally: Tally::default(),
            background_tally: Tally::default(),
            idle_workers: Sleepers::with_capacity(workers),
            idle_background: Sleepers::with_capacity(1),
            waiters: Sleepers::with_capacity(threads),
            closing: AtomicBool::new(false),
        };
        (scheduler, deques)
    }

    pub(super) fn workers(&self) -> usize {
        self.workers
    }

    /// How many workers may join a loop or scope of this thread. Sharing a background job's would
    /// hand its long work to the threads of the frame.
    pub(super) fn possible_helpers(&self) -> usize {
        if self.on_background_thread() { 0 } else { self.workers }
    }

    pub(super) fn on_background_thread(&self) -> bool {
        context::is_background_of(self.id())
    }

    pub(super) fn submit(&self, lane: Lane, task: Task) {
        self.tally(lane).spawned.fetch_add(1, Ordering::Relaxed);
        match lane {
            Lane::Foreground => {
                self.queues.push(self.id(), task);
                self.announce(1);
            }
            Lane::Background => {
                self.background_queue.push(task);
                self.idle_background.wake_all();
            }
        }
    }

    /// Tells sleepers that there is new work for this many threads.
    pub(super) fn announce(&self, threads: usize) {
        self.idle_workers.wake(threads);
        self.wake_waiters();
    }

    pub(super) fn finished(&self, lane: Lane) {
        self.tally(lane).finished.fetch_add(1, Ordering::Release);
        self.wake_waiters();
    }

    pub(super) fn wake_waiters(&self) {
        self.waiters.wake_all();
    }

    /// Works or sleeps until `done`. Whoever makes that true must call `wake_waiters` after.
    pub(super) fn wait_until(&self, help: Help, done: impl Fn() -> bool) {
        while !done() {
            if !self.work_once(help) {
                self.waiters.sleep_unless(|| done() || self.has_work(help));
            }
        }
    }

    pub(super) fn wait_all(&self) {
        self.wait_until(Help::Anything, || self.foreground_tally.pending() == 0);
    }

    pub(super) fn loops_from_now(&self) -> Help {
        Help::LoopsAfter(self.board.newest())
    }

    /// Drops the entries that jobs run by their waiters have left at the near end of the queue.
    /// Without idle workers to take them, they would pile up.
    pub(super) fn discard_claimed(&self) {
        while let Some(task) = self.queues.pop(self.id()) {
            if task.is_queued() {
                self.queues.push(self.id(), task);
                self.announce(1);
                return;
            }
            job::execute(task, self);
        }
    }

    pub(super) fn run_worker(&self, deque: Deque) {
        deque.adopt(self.id());
        loop {
            // Read first: every job was queued before the pool closed, so finding none after
            // that is final.
            let closing = self.is_closing();
            if self.work_once(Help::Anything) {
                continue;
            }
            if closing {
                return;
            }
            self.idle_workers.sleep_unless(|| self.has_work(Help::Anything) || self.is_closing());
        }
    }

    pub(super) fn run_background(&self) {
        context::become_background_of(self.id());
        loop {
            let closing = self.is_closing();
            match queues::settle(|| self.background_queue.steal()) {
                Some(task) => job::execute(task, self),
                None if closing => break,
                None => self.idle_background.sleep_unless(|| !self.background_queue.is_empty() || self.is_closing()),
            }
        }
        // A pool without workers has nobody else to run what was never waited for.
        while self.work_once(Help::Anything) {}
    }

    pub(super) fn close(&self) {
        self.closing.store(true, Ordering::Release);
        self.idle_workers.wake_all();
        self.idle_background.wake_all();
    }

    pub(super) fn stats(&self) -> Stats {
        Stats {
            active_workers: self.workers - self.idle_workers.len(),
            pending_jobs: self.foreground_tally.pending(),
            pending_background_jobs: self.background_tally.pending(),
            completed_jobs: [&self.foreground_tally, &self.background_tally]
                .iter()
                .map(|tally| tally.finished.load(Ordering::Relaxed))
                .sum(),
        }
    }

    /// Loops come first, since a thread is blocked on each.
    fn work_once(&self, help: Help) -> bool {
        if let Help::LoopsAfter(serial) = help {
            return self.board.help_after(serial, self);
        }
        if self.board.help_after(0, self) {
            return true;
        }
        let Some(taken) = self.queues.take(self.id()) else {
            return false;
        };
        if taken.others_moved > 0 {
            self.announce(taken.others_moved);
        }
        job::execute(taken.task, self);
        true
    }

    fn has_work(&self, help: Help) -> bool {
        match help {
            Help::Anything => self.board.newest() > 0 || !self.queues.is_empty(),
            Help::LoopsAfter(serial) => self.board.newest() > serial,
        }
    }

    fn is_closing(&self) -> bool {
        self.closing.load(Ordering::Acquire)
    }

    fn tally(&self, lane: Lane) -> &Tally {
        match lane {
            Lane::Foreground => &self.foreground_tally,
            Lane::Background => &self.background_tally,
        }
    }

    fn id(&self) -> PoolId {
        PoolId(std::ptr::from_ref(self).addr())
    }
}
