//! Rays among the bodies of a gas that stands still, so that every side has them in the same places.

use crate::scene::{RADIUS, Scene};
use crate::{NAMES, compared, sides};
use anyhow::{Result, ensure};
use caffeine_harness::{Case, Pace, Target, race};
use glam::{Vec2, vec2};

const RAYS: usize = 10_000;
const LENGTH: f32 = 300.0;
/// In pixels.
const TOLERANCE: f32 = 0.05;

pub fn cases() -> Result<Vec<Case>> {
    let (mut scene, mut random) = (Scene::gas(10_000), fastrand::Rng::with_seed(3));
    for body in &mut scene.bodies {
        (body.at, body.velocity) = (body.at + (vec2(random.f32(), random.f32()) - 0.5) * 14.0, Vec2::ZERO);
    }
    // The sides differ on a ray that starts inside a body.
    let is_clear = |at: Vec2| scene.bodies.iter().all(|body| (body.at - at).abs().max_element() > RADIUS + 0.1);
    let rays = std::iter::repeat_with(|| {
        let origin = vec2(random.f32(), random.f32()) * (scene.size - 2.0) + 1.0;
        (origin, Vec2::from_angle(random.f32() * std::f32::consts::TAU))
    });
    let rays = Vec::from_iter(rays.filter(|&(origin, _)| is_clear(origin)).take(RAYS));

    let mut sides = sides(&scene).map(|side| (side, Vec::new()));
    // The peers improve their trees as they step.
    sides.iter_mut().for_each(|(side, _)| (0..60).for_each(|_| side.step()));
    let mut casts = sides.each_mut().map(|(side, hits)| {
        || {
            hits.clear();
            side.cast(&rays, LENGTH, hits);
            Ok(())
        }
    });
    let times = race(Pace { turns: 20, warming: 1, timed: 4 }, 1, casts.each_mut().map(|cast| cast as _))?;

    let expected = &sides[0].1;
    ensure!(expected.iter().flatten().count() > RAYS / 2, "the rays hit too little");
    for (name, (_, hits)) in NAMES.iter().zip(&sides).skip(1) {
        let agree = hits.iter().zip(expected).filter(|pair| match pair {
            (Some(a), Some(b)) => (a.distance - b.distance).abs() < TOLERANCE && a.normal.dot(b.normal) > 0.999,
            (a, b) => a.is_none() && b.is_none(),
        });
        // Rounding decides for one that grazes a body.
        let count = agree.count();
        ensure!(count >= RAYS - RAYS / 2000, "{name} agrees on only {count} rays");
    }
    Ok(vec![compared(format!("raycasts-{RAYS}"), "ms", times.map(|it| it.in_ms(1))).aiming_at(Target::Ratio(0.6))])
}
