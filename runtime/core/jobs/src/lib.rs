//! The work-stealing job pool: the only place where the engine schedules work on other threads.
//!
//! It offers parallel loops that borrow and allocate nothing, scopes of small jobs that borrow,
//! jobs with handles and barriers, and one background thread for work that may take longer than a
//! frame. A thread that waits works meanwhile, so a pool without workers and waits inside jobs both
//! make progress. Idle threads spin for some microseconds, then sleep.
//!
//! It leaves out priorities, cancellation and futures. This crate is internal to Caffeine.
//!
//! ```
//! let pool = caffeine_jobs::JobPool::new(2);
//! let mut squares = [0; 8];
//! pool.for_each_mut(&mut squares, |index, square| *square = index * index);
//! let sum = pool.spawn(move || squares.iter().sum::<usize>());
//! assert_eq!(sum.wait(), Ok(140));
//! ```

// These modules name each other through `super`, and every blocking or atomic primitive through
// `super::sync`, so that `model` can compile the same files against shuttle.
mod barrier;
mod board;
mod context;
mod job;
mod loops;
mod panics;
mod pool;
mod queues;
mod scheduler;
mod scope;
mod sleep;
mod sync;
mod work;

#[cfg(test)]
mod model;
#[cfg(test)]
mod tests;

pub use barrier::Barrier;
pub use job::{JobHandle, JobPanicked};
pub use pool::{JobPool, STACK_SIZE, Stats};
pub use scope::Scope;
