//! Flags, which save the game, and coming back to the last one.

use crate::effects;
use crate::health::Health;
use crate::hero::{self, Hero};
use crate::level::Level;
use crate::tuning::TUNING;
use caffeine_sdk::prelude::*;
use shared::palette;

const AWAY_SECONDS: f32 = 0.8;
const FADE_SECONDS: f32 = 0.3;

/// A flag that has not been reached.
#[derive(Component, Clone, Copy, Default)]
pub struct Checkpoint;

#[derive(Resource, Clone, Copy, Default)]
pub struct Respawn {
    pub place: Vec2,
    hero: Entity,
    /// Runs while the hero is gone.
    away: Timer,
    /// How much of the picture is hidden, from 0 to 1.
    darkness: f32,
}

impl Respawn {
    /// Takes the hero out of the play for a moment. `Disabled` would hide the hearts too, which are their children.
    pub fn start(&mut self, hero: Entity) {
        hero.remove::<Hero>();
        hero.update(|body: &mut RigidBody2D| body.acceleration = Vec2::ZERO);
        hero.update(|sprite: &mut Sprite| sprite.visible = false);
        (self.hero, self.away) = (hero, Timer::once(AWAY_SECONDS));
    }
}

pub fn reach(
    hero: Single<(&Position2D, &Collider2D), With<Hero>>,
    mut respawn: ResMut<Respawn>,
    level: Res<Level>,
) {
    let (position, collider) = hero.get();
    let touching = hero::touching(position, collider);
    if let Some(found) = touching
        .iter()
        .find(|found| found.entity.has::<Checkpoint>())
    {
        let (flag, place) = (found.entity, found.position);
        respawn.place = place;
        level.save();
        flag.remove::<Checkpoint>();
        flag.update(|animator: &mut Animator| animator.play_then("raise", "wave"));
        effects::spray(place, palette::GOLD, 12);
        effects::say(place + vec2(0.0, 22.0), "Saved");
        effects::sound("sounds/checkpoint.wav", place);
    }
}

pub fn respawn(
    mut respawn: ResMut<Respawn>,
    mut camera: ResMut<Camera2D>,
    screen: Res<Screen>,
    time: Res<Time>,
) {
    let is_going_dark =
        respawn.away.running && respawn.away.fraction() > 1.0 - FADE_SECONDS / AWAY_SECONDS;
    respawn.darkness = math::approach(
        respawn.darkness,
        f32::from(is_going_dark),
        time.dt / FADE_SECONDS,
    );
    if respawn.darkness > 0.0 {
        let all = Rect::new(0.0, 0.0, screen.size.x, screen.size.y);
        draw::Pen::screen().filled_rect(all, palette::INK.with_alpha(respawn.darkness));
    }
    if respawn.away.tick() {
        let Respawn { hero, place, .. } = *respawn;
        let mercy = Timer::once(TUNING.get().mercy_seconds);
        hero.insert((Hero::default(), Velocity2D::default()));
        hero.update(|sprite: &mut Sprite| sprite.visible = true);
        hero.update(|health: &mut Health| {
            *health = Health {
                hearts: health.max,
                mercy,
                ..*health
            }
        });
        hero.teleport(place);
        camera.position = place;
        effects::sparkle(place);
    }
}
