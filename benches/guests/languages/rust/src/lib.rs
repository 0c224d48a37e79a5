//! The same in each language, written as its manual recommends. The benchmark edits the two constants.

use caffeine_sdk::prelude::*;

const EDITION: u32 = 1;
const IDLE: usize = 0;

#[derive(Component, Clone, Copy, Default)]
struct Body {
    position: Vec2,
}

#[derive(Component, Clone, Copy, Default)]
struct Motion {
    velocity: Vec2,
}

guest!(|app| {
    app.on_resume(|| info!("edition {EDITION} runs"));
    app.system(advance);
    for index in (1..).take(IDLE) {
        app.system(|| {}).name(&format!("idle{index}"));
    }
});

fn advance(bodies: Query<(&mut Body, &Motion)>, time: Res<Time>) {
    let dt = time.dt;
    bodies.for_each(move |(body, motion)| body.position += motion.velocity * dt);
}
