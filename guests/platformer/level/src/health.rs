//! Getting hurt. Hazards publish a `Hit`, which a mod can change or cancel before `suffer` reads it.

use crate::checkpoint::Respawn;
use crate::effects;
use crate::goal::Cheering;
use crate::hero::{self, Hero};
use crate::level::Tally;
use crate::tuning::TUNING;
use caffeine_sdk::prelude::*;
use shared::palette;

#[derive(Component, Clone, Copy, Default)]
pub struct Health {
    pub hearts: u32,
    pub max: u32,
    /// Runs while nothing but a liquid hurts.
    pub mercy: Timer,
}

/// Takes hearts from a hero who touches it.
#[derive(Component, Clone, Copy, Default)]
pub struct Hazard {
    pub damage: u32,
}

#[derive(Event, Clone, Copy, Default)]
pub struct Hit {
    damage: u32,
    from: Vec2,
}

pub fn touch_hazards(
    hero: Single<(&Position2D, &Collider2D, &Health), (With<Hero>, Without<Cheering>)>,
) {
    let (position, collider, health) = hero.get();
    let touching = hero::touching(position, collider);
    // The colliders of tiles are named after their class.
    if touching.iter().any(|found| found.entity.is_named("liquid")) {
        audio::play("sounds/splash.wav");
        publish(Hit {
            damage: health.max,
            from: position.vec(),
        });
    } else if !health.mercy.running
        && let Some(hit) = touching
            .iter()
            .filter_map(hit_by)
            .max_by_key(|hit| hit.damage)
    {
        publish(hit);
    }
}

fn hit_by(found: &physics::Found) -> Option<Hit> {
    let damage = if found.entity.is_named("spikes") {
        1
    } else {
        found.entity.get::<Hazard>()?.damage
    };
    (damage > 0).then_some(Hit {
        damage,
        from: found.position,
    })
}

pub fn suffer(
    mut hero: Single<(Entity, &mut Hero, &mut Health, &mut Velocity2D, &Position2D)>,
    hits: Events<Hit>,
    mut camera: ResMut<Camera2D>,
    mut respawn: ResMut<Respawn>,
    mut tally: ResMut<Tally>,
) {
    let (entity, hero, health, velocity, position) = hero.get_mut();
    health.mercy.tick();
    let Some(hit) = hits.iter().max_by_key(|hit| hit.damage) else {
        return;
    };
    health.hearts = health.hearts.saturating_sub(hit.damage);
    if health.hearts > 0 {
        health.mercy = Timer::once(TUNING.get().mercy_seconds);
        hero.knock_back(velocity, (position.x - hit.from.x).signum());
        effects::spray(position.vec(), palette::RED, 8);
        camera.shake(Vec2::splat(4.0), 0.25);
        audio::play("sounds/hurt.wav");
    } else {
        *velocity = Velocity2D::default();
        tally.spills += 1;
        respawn.start(entity);
        effects::poof(position.vec());
        effects::spray(position.vec(), palette::BEAN, 24);
        camera.shake(Vec2::splat(7.0), 0.4);
        audio::play("sounds/die.wav");
    }
}
