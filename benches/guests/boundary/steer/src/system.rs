//! The swarm's own steering, round the origin.

#[path = "../../../../../guests/swarm/src/steering.rs"]
mod steering;

use caffeine_sdk::prelude::*;

/// The benchmark defines this natively, and spawns the entities.
#[derive(Component, Clone, Copy, Default)]
#[caffeine(view = "Spark")]
pub struct Spark {
    speed: f32,
    orbit: f32,
}

pub fn steer(sparks: Query<(&Position2D, &mut Velocity2D, &Spark)>, time: Res<Time>) {
    let dt = time.dt;
    sparks.for_each(move |(position, velocity, &Spark { speed, orbit })| {
        *velocity = steering::steer(-position.vec(), velocity.vec(), speed, orbit, dt).into();
    });
}
