//! The camera backs away as the horde grows, and the light follows the hour and the hero's health.

use crate::damage::Health;
use crate::hero::Hero;
use crate::waves::Night;
use caffeine_sdk::prelude::*;

/// The zoom for hordes from each size on. In a window of 1440×810, the first two keep pixels whole.
const ZOOMS: [(usize, f32); 3] = [(0, 1.0), (2_500, 2.0 / 3.0), (12_000, 0.5)];
/// Of the zoom, in a second.
const ZOOM_SPEED: f32 = 0.06;

pub fn frame(
    hero: Single<(&Position2D, &Health, &Sprite), With<Hero>>,
    horde: Query<Entity, With<Enemy>>,
    night: Res<Night>,
    mut camera: ResMut<Camera2D>,
    mut light: ResMut<ScreenShader>,
) {
    let (position, health, sprite) = hero.get();

    let size = horde.count();
    let fits = ZOOMS.iter().rfind(|&&(from, _)| size >= from);
    // It never comes back in, or it would swing to and fro as enemies come and go.
    let zoom = fits.map_or(1.0, |&(_, zoom)| zoom).min(camera.zoom);
    camera.zoom = math::approach(camera.zoom, zoom, ZOOM_SPEED * time().dt);

    let dawn = math::smoothstep(0.85, 1.0, night.progress());
    let danger = math::smoothstep(0.4, 0.0, health.points / health.max).max(sprite.flash.a * 0.6);
    light.params[0] = vec4(position.x, position.y, dawn, danger);
}
