//! How good a side's answer is, by geometry that is none of theirs.

use crate::scene::{RADIUS, Scene};
use glam::Vec2;

type States = [(Vec2, Vec2)];

/// The deepest overlap of a body with a wall or another body, in pixels.
pub fn penetration(scene: &Scene, states: &States) -> f64 {
    let mut bodies = Vec::from_iter(states.iter().zip(&scene.bodies).map(|(&(at, _), body)| (at, body.is_box)));
    bodies.sort_unstable_by(|a, b| a.0.x.total_cmp(&b.0.x));
    let mut deepest = 0.0_f32;
    for (index, &(at, is_box)) in bodies.iter().enumerate() {
        deepest = deepest.max(RADIUS - at.min(scene.size - at).min_element());
        for &(other, is_also_box) in bodies[index + 1..].iter().take_while(|(other, _)| other.x - at.x < 2.0 * RADIUS) {
            let half = RADIUS * f32::from(u8::from(is_box) + u8::from(is_also_box));
            let outside = (other - at).abs() - half;
            let distance = outside.max(Vec2::ZERO).length() + outside.max_element().min(0.0);
            deepest = deepest.max(2.0 * RADIUS - half - distance);
        }
    }
    deepest.into()
}

/// One that has sunk into a wall still is, and shows in [`penetration`].
pub fn is_in_bin(scene: &Scene, states: &States) -> bool {
    let is_inside = |at: Vec2| at.min(scene.size - at).min_element() > -2.0 * RADIUS;
    states.len() == scene.bodies.len() && states.iter().all(|&(at, _)| is_inside(at))
}

/// That of the centre of mass.
pub fn height(states: &States) -> f64 {
    mean(states.iter().map(|(at, _)| at.y))
}

/// The kinetic energy of a body, on average.
pub fn energy(states: &States) -> f64 {
    mean(states.iter().map(|(_, velocity)| velocity.length_squared() / 2.0))
}

/// How far a body has moved, on average.
pub fn shift(before: &States, after: &States) -> f64 {
    mean(before.iter().zip(after).map(|(before, after)| before.0.distance(after.0)))
}

fn mean(values: impl ExactSizeIterator<Item = f32>) -> f64 {
    let count = values.len() as f64;
    values.map(f64::from).sum::<f64>() / count
}
