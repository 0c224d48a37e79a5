//! Holds back the panics of work that other threads share.

use std::panic::{AssertUnwindSafe, catch_unwind, resume_unwind};
use std::sync::PoisonError;

use super::job::Panic;
use super::sleep::lock;
use super::sync::Mutex;

/// All are kept, since dropping one could unwind the caller while helpers still run.
#[derive(Default)]
pub(super) struct Panics(Mutex<Vec<(usize, Panic)>>);

impl Panics {
    /// Runs the part of the work that has this rank. Does not unwind.
    pub(super) fn catch(&self, rank: usize, part: impl FnOnce()) {
        if let Err(panic) = catch_unwind(AssertUnwindSafe(part)) {
            lock(&self.0).push((rank, panic));
        }
    }

    /// Continues the panic of the lowest rank, if there was any.
    pub(super) fn resume_first(self) {
        let panics = self.0.into_inner().unwrap_or_else(PoisonError::into_inner);
        if let Some((_, panic)) = panics.into_iter().min_by_key(|(rank, _)| *rank) {
            resume_unwind(panic);
        }
    }
}
