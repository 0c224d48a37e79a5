//! The numbers that rise from each hit.

use crate::damage::Landed;
use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
pub struct Number {
    age: f32,
}

/// More could not be read. A hit on the hero shows whatever their number.
const MOST: usize = 320;
/// A hit of this much shows in the hottest colour.
const HEAVY: f32 = 60.0;
const LIGHT_COLOUR: Color = Color::hex(0xfffaf0);
const HEAVY_COLOUR: Color = Color::hex(0xffb843);
const HERO_COLOUR: Color = Color::hex(0xd6404e);

pub fn show(hits: Events<Landed>, numbers: Query<&Number>) {
    let room = MOST.saturating_sub(numbers.count());
    let shown = hits
        .iter()
        .enumerate()
        .filter(|(index, hit)| *index < room || hit.on_hero);
    for (_, hit) in shown {
        let number = spawn_prefab_at("prefabs/number.json", hit.at + vec2(0.0, 8.0));
        number.set(Velocity2D::new(random::range(-14.0..14.0), 55.0));
        number.update(|text: &mut WorldText| {
            text.text = hit.amount.ceil().to_string().into();
            text.color = if hit.on_hero {
                HERO_COLOUR
            } else {
                LIGHT_COLOUR.lerp(HEAVY_COLOUR, (hit.amount / HEAVY).min(1.0))
            };
        });
    }
}

/// Each pops up large, and slows as it rises.
pub fn float(numbers: Query<(&mut Number, &mut Velocity2D, &mut Scale2D)>, time: Res<Time>) {
    numbers.for_each(|(number, velocity, scale)| {
        number.age += time.dt;
        velocity.set(velocity.vec() * (1.0 - 4.0 * time.dt));
        scale.set(Vec2::splat((1.5 - 5.0 * number.age).max(1.0)));
    });
}
