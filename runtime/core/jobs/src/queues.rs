//! Where jobs lie until a thread takes them: a deque for each worker, and one queue for all
//! other threads.

use std::cell::OnceCell;
use std::iter;

use crossbeam_deque::{Injector, Steal, Stealer, Worker};

use super::context::PoolId;
use super::job::Task;
use super::sync::thread_local;

thread_local! {
    static LOCAL: OnceCell<(PoolId, Deque)> = const { OnceCell::new() };
}

/// The end of a worker's deque that only that worker may use.
pub(super) struct Deque {
    index: usize,
    tasks: Worker<Task>,
}

impl Deque {
    /// Makes the current thread this deque's worker.
    pub(super) fn adopt(self, pool: PoolId) {
        LOCAL.with(|local| {
            local.get_or_init(|| (pool, self));
        });
    }
}

pub(super) struct Queues {
    shared: Injector<Task>,
    stealers: Box<[Stealer<Task>]>,
}

/// A task taken from the queues.
pub(super) struct Taken {
    pub(super) task: Task,
    /// How many more came along into this worker's deque. They were in no queue while they moved,
    /// so other threads may have gone to sleep for lack of them.
    pub(super) others_moved: usize,
}

impl Queues {
    pub(super) fn new(workers: usize) -> (Self, Vec<Deque>) {
        let deques: Vec<_> = (0..workers).map(|index| Deque { index, tasks: Worker::new_lifo() }).collect();
        let stealers = deques.iter().map(|deque| deque.tasks.stealer()).collect();
        (Self { shared: Injector::new(), stealers }, deques)
    }

    pub(super) fn push(&self, pool: PoolId, task: Task) {
        with_own(pool, |own| match own {
            Some(own) => own.tasks.push(task),
            None => self.shared.push(task),
        });
    }

    /// Takes a task from the queue that this thread pushes to.
    pub(super) fn pop(&self, pool: PoolId) -> Option<Task> {
        with_own(pool, |own| match own {
            Some(own) => own.tasks.pop(),
            None => settle(|| self.shared.steal()),
        })
    }

    /// Takes a task from anywhere.
    pub(super) fn take(&self, pool: PoolId) -> Option<Taken> {
        with_own(pool, |own| {
            let Some(Deque { index, tasks }) = own else {
                let from_workers = || self.stealers.iter().filter(worth_robbing).map(Stealer::steal).collect();
                let task = settle(|| self.shared.steal().or_else(from_workers))?;
                return Some(Taken { task, others_moved: 0 });
            };
            if let Some(task) = tasks.pop() {
                return Some(Taken { task, others_moved: 0 });
            }
            // Each thief starts at its neighbour, so that they do not all fight over one victim.
            let from_workers = || {
                let victims = self.stealers[index + 1..].iter().chain(&self.stealers[..*index]);
                victims.filter(worth_robbing).map(|victim| victim.steal_batch_and_pop(tasks)).collect()
            };
            let task = settle(|| self.shared.steal_batch_and_pop(tasks).or_else(from_workers))?;
            Some(Taken { task, others_moved: tasks.len() })
        })
    }

    pub(super) fn is_empty(&self) -> bool {
        self.shared.is_empty() && self.stealers.iter().all(Stealer::is_empty)
    }
}

/// Even a theft that finds nothing pins an epoch, which costs a fence and may allocate.
fn worth_robbing(victim: &&Stealer<Task>) -> bool {
    !victim.is_empty()
}

fn with_own<R>(pool: PoolId, use_deque: impl FnOnce(Option<&Deque>) -> R) -> R {
    LOCAL.with(|local| use_deque(local.get().filter(|(owner, _)| *owner == pool).map(|(_, deque)| deque)))
}

/// Repeats a theft until it no longer loses a race.
pub(super) fn settle(attempt: impl FnMut() -> Steal<Task>) -> Option<Task> {
    iter::repeat_with(attempt).find(|steal| !steal.is_retry())?.success()
}
