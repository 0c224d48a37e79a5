//! Platforms and moths, which go there and back.

use caffeine_sdk::prelude::*;
use std::f32::consts::TAU;

#[derive(Component, Clone, Copy, Default)]
pub struct Shuttle {
    /// From where it starts to where it turns, in pixels.
    travel: Vec2,
    /// For both ways.
    seconds: f32,
    /// How much of both ways it has done, from 0 to 1.
    lap: f32,
}

/// Sets a velocity and not a position, since that is what carries a rider.
pub fn glide(
    shuttles: Query<(&mut Shuttle, &mut Velocity2D, &mut Sprite, Option<&Enemy>)>,
    time: Res<Time>,
) {
    let share_of_travel = |lap: f32| 0.5 - 0.5 * (lap * TAU).cos();
    shuttles.for_each(|(shuttle, velocity, sprite, enemy)| {
        let before = shuttle.lap;
        shuttle.lap = (before + time.dt / shuttle.seconds.max(time.dt)).fract();
        velocity.set(
            shuttle.travel * (share_of_travel(shuttle.lap) - share_of_travel(before)) / time.dt,
        );
        sprite.flip_x = enemy.is_some() && velocity.x <= 0.0;
    });
}
