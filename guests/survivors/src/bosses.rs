//! What sets a boss apart from the rest of the horde.

use crate::damage::Health;
use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
pub struct Boss;

/// The bar above a boss at full health, from the boss's middle.
const BAR: Rect = Rect::new(-14.0, 21.0, 28.0, 2.0);

pub fn show_health(bosses: Query<(Entity, &Health), With<Boss>>, theme: Res<UITheme>) {
    bosses.for_each(|(boss, health)| {
        let pen = draw::Pen::world().follow(boss);
        let width = BAR.width * health.points / health.max;
        pen.filled_rect(BAR, theme.field_color);
        pen.filled_rect(Rect { width, ..BAR }, theme.danger_color);
    });
}

pub fn fall(at: Vec2, camera: &mut Camera2D) {
    camera.shake(Vec2::splat(6.0), 0.5);
    audio::play("sounds/boss.wav").pitch(1.5).priority(1);
    for _ in 0..12 {
        spawn_prefab_at("prefabs/poof.json", at + random::in_circle(18.0));
    }
    crate::pickups::place("prefabs/pickups/heart.json", at);
}
