//! Feedback that all else uses. What is spawned here has a `Lifetime`, and goes by itself.

use caffeine_sdk::prelude::*;

/// Seconds in which a squash is 63% undone.
const SPRINGINESS: f32 = 0.08;

/// Makes a sprite wider and lower by this share, or if it is negative taller and thinner.
#[derive(Component, Clone, Copy, Default)]
pub struct Squash {
    pub amount: f32,
}

pub fn dust(at: Vec2) -> Entity {
    spawn_prefab_at("prefabs/effects/dust.json", at)
}

pub fn sparkle(at: Vec2) {
    spawn_prefab_at("prefabs/effects/sparkle.json", at);
}

pub fn poof(at: Vec2) {
    spawn_prefab_at("prefabs/effects/poof.json", at);
}

/// A fountain of crumbs.
pub fn spray(at: Vec2, color: Color, count: u32) {
    for _ in 0..count {
        let crumb = spawn_prefab_at("prefabs/effects/crumb.json", at);
        crumb.insert(Velocity2D::from(random::in_circle(90.0) + vec2(0.0, 110.0)));
        crumb.update(|sprite: &mut Sprite| sprite.tint = color);
    }
}

/// Words that float up.
pub fn say(at: Vec2, words: &str) {
    spawn_prefab_at("prefabs/effects/words.json", at)
        .update(|text: &mut WorldText| text.text = words.into());
}

/// A sound from a place, which fades out a little beyond the edge of the screen.
pub fn sound(sound: impl audio::IntoSound, at: Vec2) -> Voice {
    audio::play(sound).at_range(at, 120.0, 360.0)
}

pub fn unsquash(sprites: Query<(&mut Squash, &mut Sprite)>, time: Res<Time>) {
    sprites.for_each(|(squash, sprite)| {
        sprite.scale = vec2(1.0 + squash.amount, 1.0 - squash.amount);
        squash.amount *= (-time.dt / SPRINGINESS).exp();
    });
}
