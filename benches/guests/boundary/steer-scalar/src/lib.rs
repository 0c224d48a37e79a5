//! Steering with a closure that borrows what it captures, which keeps the compiler from using SIMD.

#[path = "../../../../../guests/swarm/src/steering.rs"]
mod steering;

use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(steer);
});

/// The benchmark defines this natively, and spawns the entities.
#[derive(Component, Clone, Copy, Default)]
#[caffeine(view = "Spark")]
struct Spark {
    speed: f32,
    orbit: f32,
}

fn steer(sparks: Query<(&Position2D, &mut Velocity2D, &Spark)>, time: Res<Time>) {
    let dt = time.dt;
    sparks.for_each(|(position, velocity, &Spark { speed, orbit })| {
        *velocity = steering::steer(-position.vec(), velocity.vec(), speed, orbit, dt).into();
    });
}
