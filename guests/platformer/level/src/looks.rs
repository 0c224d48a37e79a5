//! How the hero looks and sounds. Nothing here changes the play.

use crate::effects::{self, Squash};
use crate::goal::Cheering;
use crate::health::Health;
use crate::hero::{FEET, Hero};
use crate::tuning::TUNING;
use caffeine_sdk::prelude::*;
use shared::palette;

/// Pixels a second below which meeting the ground goes unnoticed.
const SOFT_LANDING: f32 = 90.0;
const BLINKS_A_SECOND: f64 = 8.0;

/// Feeds `prefabs/hero.machine.json`, which chooses the clip.
pub fn pose(
    mut hero: Single<(
        &Hero,
        &Velocity2D,
        &RigidBody2D,
        Option<&Cheering>,
        &mut AnimationMachine,
        &mut Sprite,
    )>,
) {
    let (hero, velocity, body, cheering, machine, sprite) = hero.get_mut();
    sprite.flip_x = hero.faces_left;
    machine.set("pace", velocity.x.abs() / TUNING.get().run_speed);
    machine.set("climb", velocity.y);
    machine.set_flag("grounded", body.on_ground);
    machine.set_flag("stunned", hero.stun.running);
    machine.set_flag("cheering", cheering.is_some());
}

pub fn land(
    mut hero: Single<(Entity, &Position2D, &mut Squash), With<Hero>>,
    collisions: Events<OnCollision2D>,
) {
    let (hero, position, squash) = hero.get_mut();
    let is_landing = |it: &&OnCollision2D| {
        !it.is_trigger
            && it.other(hero).is_some()
            && it.contact_point.y < position.y
            && it.normal.y.abs() > 0.7
    };
    if let Some(landing) = collisions
        .iter()
        .filter(is_landing)
        .find(|it| it.speed > SOFT_LANDING)
    {
        let force = (landing.speed / TUNING.get().fall_speed).min(1.0);
        squash.amount = 0.35 * force;
        for side in [-1.0, 1.0] {
            effects::dust(position.vec() + FEET).insert(Velocity2D::new(side * 45.0 * force, 0.0));
        }
        audio::play("sounds/land.wav").volume(force);
    }
}

pub fn step(hero: Single<(Entity, &Position2D), With<Hero>>, events: Events<OnAnimation>) {
    let (hero, position) = hero.get();
    if events
        .iter()
        .any(|event| event.entity == hero && event.is_frame("step"))
    {
        effects::dust(position.vec() + FEET).insert(Scale2D::new(0.5, 0.5));
        audio::play("sounds/step.wav").pitch(random::range(0.85..1.15));
    }
}

/// White as a hit lands, and then see-through in turns for as long as nothing hurts.
pub fn blink(mut hero: Single<(&Hero, &Health, &mut Sprite)>) {
    let (hero, health, sprite) = hero.get_mut();
    let is_faint = health.mercy.running && (health.mercy.elapsed * BLINKS_A_SECOND).fract() > 0.5;
    sprite.tint.a = if is_faint { 0.35 } else { 1.0 };
    sprite.flash = palette::WHITE.with_alpha(if hero.stun.running {
        1.0 - hero.stun.fraction()
    } else {
        0.0
    });
}
