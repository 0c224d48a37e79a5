//! A game of 100,000 entities.

use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
struct Unit {
    age: u32,
    health: f32,
    target: Entity,
    home: Vec2,
    is_angry: bool,
}

guest!(|app| {
    app.on_start(|| {
        for _ in 0..100_000 {
            spawn((Unit::default(), Position2D::default()));
        }
    });
    app.system(age);
});

fn age(units: Query<&mut Unit>) {
    units.for_each(|unit| unit.age += 1);
}
