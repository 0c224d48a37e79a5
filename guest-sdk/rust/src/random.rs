//! Random numbers that are the same in every run with the same seed, in parallel systems too.

use crate::runtime::CallId;
use fastrand::Rng;
use glam::Vec2;
use std::cell::RefCell;
use std::ops::{Range, RangeBounds};

/// The generator is seeded by the engine once in each call, so there is no state to save.
fn with<R>(draw: impl FnOnce(&mut Rng) -> R) -> R {
    thread_local!(static GENERATOR: RefCell<Option<(CallId, Rng)>> = const { RefCell::new(None) });
    GENERATOR.with_borrow_mut(|generator| {
        let call = CallId::current();
        generator.take_if(|(of, _)| *of != call);
        draw(&mut generator.get_or_insert_with(|| (call, Rng::with_seed(crate::bindings::random::next()))).1)
    })
}

/// 64 random bits.
pub fn bits() -> u64 {
    with(|generator| generator.u64(..))
}

/// From 0 up to 1.
pub fn float() -> f32 {
    with(Rng::f32)
}

/// A number in a range.
pub fn range(range: Range<f32>) -> f32 {
    range.start + (range.end - range.start) * float()
}

/// A whole number in a range, such as `1..=6`.
///
/// # Panics
/// If the range is empty.
pub fn int(range: impl RangeBounds<i32>) -> i32 {
    with(|generator| generator.i32(range))
}

/// True with a probability from 0 to 1.
pub fn chance(probability: f32) -> bool {
    float() < probability
}

/// A vector of length 1.
pub fn direction() -> Vec2 {
    Vec2::from_angle(range(0.0..std::f32::consts::TAU))
}

/// A point in a circle round the origin, evenly spread.
pub fn in_circle(radius: f32) -> Vec2 {
    direction() * radius * float().sqrt()
}

/// One of the items, unless there are none.
pub fn pick<T>(items: &[T]) -> Option<&T> {
    with(|generator| generator.choice(items))
}

/// Puts the items in a random order.
pub fn shuffle<T>(items: &mut [T]) {
    with(|generator| generator.shuffle(items));
}
