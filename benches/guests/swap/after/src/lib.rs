//! Its next version, with a field added, one widened, one dropped and the rest moved.

use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
struct Unit {
    shield: f32,
    home: Vec2,
    age: u64,
    target: Entity,
    is_angry: bool,
}

guest!(|app| {
    app.system(age);
});

fn age(units: Query<&mut Unit>) {
    units.for_each(|unit| unit.age += 1);
}
