//! Each thread measures into a table of its own, whose lock only a report ever contends.
//!
//! Locks are taken in this order: the registry, a thread, the trace's file.

use std::sync::{Arc, LazyLock, Mutex};
use std::time::Instant;

use super::Kind;
use super::table::{Figures, Table};
use super::trace::Track;
use crate::lock;

pub(super) struct Thread {
    pub(super) table: Table,
    pub(super) track: Track,
}

#[derive(Default)]
struct Registry {
    living: Vec<Arc<Mutex<Thread>>>,
    /// The figures of the threads that have ended.
    ended: Table,
    joined: u32,
}

static REGISTRY: LazyLock<Mutex<Registry>> = LazyLock::new(Mutex::default);

thread_local!(static OWN: Member = Member::join());

struct Member(Arc<Mutex<Thread>>);

impl Member {
    fn join() -> Self {
        let mut registry = lock(&REGISTRY);
        registry.joined += 1;
        let thread = Arc::new(Mutex::new(Thread { table: Table::default(), track: Track::new(registry.joined) }));
        registry.living.push(thread.clone());
        Self(thread)
    }
}

impl Drop for Member {
    fn drop(&mut self) {
        let mut registry = lock(&REGISTRY);
        registry.living.retain(|thread| !Arc::ptr_eq(thread, &self.0));
        let Thread { table, track } = &mut *lock(&self.0);
        track.write(table);
        registry.ended.add(table);
    }
}

/// Nothing on a thread that is ending.
pub(super) fn row(kind: Kind, name: &str) -> Option<usize> {
    OWN.try_with(|own| lock(&own.0).table.row(kind, name)).ok()
}

pub(super) fn end(row: usize, began: Instant, ended: Instant) {
    _ = OWN.try_with(|own| {
        let Thread { table, track } = &mut *lock(&own.0);
        table.rows[row].figures.add(Figures::of_one(ended - began));
        track.note(table, row, began, ended);
    });
}

pub(super) fn sum() -> Table {
    let (registry, mut sum) = (lock(&REGISTRY), Table::default());
    sum.add(&registry.ended);
    registry.living.iter().for_each(|thread| sum.add(&lock(thread).table));
    sum
}

pub(super) fn reset() {
    lock(&REGISTRY).ended = Table::default();
    for_each(|thread| thread.table.reset());
}

pub(super) fn for_each(mut visit: impl FnMut(&mut Thread)) {
    lock(&REGISTRY).living.iter().for_each(|thread| visit(&mut lock(thread)));
}
