//! What the current thread is to a pool.

use std::cell::Cell;

use super::sync::thread_local;

thread_local! {
    static IN_JOB: Cell<bool> = const { Cell::new(false) };
    static BACKGROUND_OF: Cell<Option<PoolId>> = const { Cell::new(None) };
}

/// Tells pools apart, for as long as they exist.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct PoolId(pub(super) usize);

/// Whether a job or a part of a parallel loop is unfinished on this thread's stack.
pub(super) fn in_job() -> bool {
    IN_JOB.with(Cell::get)
}

/// Runs `work`, which must not unwind, as a job.
pub(super) fn as_job(work: impl FnOnce()) {
    let outer = IN_JOB.with(|flag| flag.replace(true));
    work();
    IN_JOB.with(|flag| flag.set(outer));
}

pub(super) fn become_background_of(pool: PoolId) {
    BACKGROUND_OF.with(|cell| cell.set(Some(pool)));
}

pub(super) fn is_background_of(pool: PoolId) -> bool {
    BACKGROUND_OF.with(Cell::get) == Some(pool)
}
