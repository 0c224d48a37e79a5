//! The camera.

use crate::hero::Hero;
use caffeine_sdk::prelude::*;

/// Pixels by which the camera leads the hero, and pixels a second at which that swings round.
const LEAD: f32 = 40.0;
const SWING: f32 = 70.0;

/// The hero comes from the map, so a scene's file cannot point at them.
pub fn set_up(mut camera: ResMut<Camera2D>) {
    let hero = named("Hero");
    camera.target = hero;
    camera.position = hero.position().unwrap_or_default();
    camera.bounds = tiles::Map(named("Map")).bounds();
}

pub fn look_ahead(hero: Single<&Hero>, mut camera: ResMut<Camera2D>, time: Res<Time>) {
    let lead = if hero.get().faces_left { -LEAD } else { LEAD };
    camera.offset.x = math::approach(camera.offset.x, lead, SWING * time.dt);
}
