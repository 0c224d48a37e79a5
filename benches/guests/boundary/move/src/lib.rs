//! The least work that a system can do, so that crossing the boundary is nearly all of the cost.

use caffeine_sdk::prelude::*;

guest!(|app| {
    app.system(advance);
});

fn advance(bodies: Query<(&mut Position2D, &Velocity2D)>, time: Res<Time>) {
    let dt = time.dt;
    bodies.for_each(move |(position, velocity)| *position += velocity.vec() * dt);
}
