//! Writes in the world, measures that, and draws.

use crate::Digest;
use caffeine_sdk::prelude::*;

pub fn write(signs: Query<(Entity, &mut WorldText)>, mut digest: ResMut<Digest>) {
    if random::chance(0.1) {
        spawn((Position2D::default(), WorldText::new("é", 9.0, Color::RED)));
    }
    signs.for_each(|(entity, sign)| {
        sign.text = format!("{} {}", sign.text, random::int(0..99))
            .as_str()
            .into();
        sign.wrap = 40.0;
        digest.add(sign.measure());
        draw::Pen::world()
            .follow(entity)
            .circle(Vec2::ZERO, 4.0, Color::RED);
        if sign.text.len() > 40 {
            entity.despawn();
        }
    });
}
