//! Spawns, digs, builds and destroys tile maps.

use crate::Digest;
use caffeine_sdk::prelude::*;

pub fn landscape(
    maps: Query<(Entity, &TileMap)>,
    solids: Query<(Entity, &Collider2D)>,
    mut digest: ResMut<Digest>,
) {
    let mut all = Vec::new();
    maps.for_each(|(entity, _)| all.push(entity));
    all.sort();
    if all.len() < 2 && random::chance(0.2) {
        all.push(spawn((
            Position2D::new(500.0, 0.0),
            TileMap::load("maps/a.tmx"),
        )));
    }
    let Some(&level) = random::pick(&all) else {
        return;
    };
    let (ground, corner) = (
        tiles::Map(level).layer("Ground"),
        IVec2::new(random::int(-4..20), random::int(-4..4)),
    );
    ground.fill(
        corner,
        UVec2::new(3, 2),
        tiles::Tile(random::int(0..5) as u32),
    );
    digest.add(ground.read(IVec2::ZERO, UVec2::new(20, 3)));
    let mut sum = 0;
    solids.for_each(|(entity, _)| sum ^= entity.to_bits());
    digest.add(sum);
    if random::chance(0.03) {
        level.despawn();
    }
}
