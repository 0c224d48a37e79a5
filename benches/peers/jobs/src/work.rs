//! What the jobs compute. It is kept out of line, so that every side runs the same machine code.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

const ERRANDS: u64 = 1000;

fn scramble(value: u64, rounds: u64) -> u64 {
    (0..rounds).fold(value, |value, round| (value ^ value >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) ^ round)
}

/// A small job: some tens of nanoseconds.
#[inline(never)]
pub(crate) fn stir(cell: &AtomicU64) {
    cell.store(scramble(cell.load(Relaxed), 32), Relaxed);
}

/// In line for `par_iter_mut`, whose loop would not be vectorised otherwise.
#[inline]
pub(crate) fn grow(value: &mut f32) {
    *value += 1.0 + 1.0 / (1.0 + *value).sqrt();
}

#[inline(never)]
pub(crate) fn grow_all(values: &mut [f32]) {
    values.iter_mut().for_each(grow);
}

/// An item whose cost its scheduler cannot know.
#[derive(Clone, PartialEq)]
pub(crate) struct Errand {
    value: u64,
    rounds: u64,
}

impl Errand {
    #[inline(never)]
    pub(crate) fn run(&mut self) {
        self.value = scramble(self.value, self.rounds);
    }
}

/// Costs rise along the list, so equal shares of it are unequal work, and about one in 50 is 30 times its neighbours.
pub(crate) fn errands() -> Vec<Errand> {
    let spike = |index| if scramble(index, 3).is_multiple_of(50) { 30 } else { 1 };
    (0..ERRANDS).map(|index| Errand { value: index, rounds: (50 + 2 * index) * spike(index) }).collect()
}
