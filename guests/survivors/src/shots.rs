//! What weapons throw.

use crate::damage::Damage;
use crate::data::{Pattern, Stats};
use crate::hero::Hero;
use crate::layers;
use caffeine_sdk::prelude::*;
use std::f32::consts::PI;

/// A shot's prefab gives `radius` and `spin`, and its weapon the rest.
#[derive(Component, Clone, Copy, Default)]
pub struct Shot {
    pub radius: f32,
    /// Radians a second. With none it points the way that it was thrown.
    pub spin: f32,
    pub weapon: Text<24>,
    pub pattern: Pattern,
    /// Each hit takes one from its `pierce`.
    pub stats: Stats,
    pub from: Vec2,
    pub heading: Vec2,
    pub age: f32,
    /// Those that it has hurt lately, and passes through.
    pub struck: List<Entity, 12>,
}

/// Seconds after which a shot can hurt the same enemies again.
const MEMORY: f32 = 0.4;
/// The enemies that a shot can meet in one tick.
const MOST_AT_ONCE: u32 = 8;
/// Radians a second.
const ORBIT_SPEED: f32 = 3.6;

pub fn fly(
    shots: Query<(
        Entity,
        &mut Shot,
        &mut Position2D,
        &mut Rotation2D,
        &mut Sprite,
    )>,
    hero: Single<&Position2D, With<Hero>>,
    time: Res<Time>,
) {
    let hero = hero.get().vec();
    shots.for_each(|(entity, shot, position, rotation, sprite)| {
        shot.age += time.dt;
        if shot.age % MEMORY < time.dt {
            shot.struck.clear();
        }
        let done = (shot.age / shot.stats.seconds).min(1.0);
        if done == 1.0 {
            entity.despawn();
        }

        let reach = shot.heading * shot.stats.range;
        let arc = (done * PI).sin();
        rotation.angle = shot.heading.to_angle() + shot.spin * shot.age;
        position.set(match shot.pattern {
            Pattern::Aimed | Pattern::Custom => shot.from + reach * done,
            Pattern::Orbit => {
                let turn = Vec2::from_angle(shot.age * ORBIT_SPEED);
                hero + reach.rotate(turn) * (arc * 4.0).min(1.0)
            }
            Pattern::Boomerang => shot.from.lerp(hero, done) + reach * arc,
            Pattern::Pulse => {
                sprite.scale = Vec2::splat(shot.stats.range / shot.radius * done.powf(0.3));
                sprite.tint.a = 1.0 - done * done;
                hero
            }
        });
    });
}

pub fn strike(shots: Query<(Entity, &mut Shot, &Position2D), With<Projectile>>) {
    let mut rows = shots.rows();
    let probes = rows
        .iter_mut()
        .map(|(entity, shot, at)| (entity, at.vec(), shot.radius));
    let touched = physics::within_each(probes, MOST_AT_ONCE, layers::ENEMIES);

    for ((entity, shot, _), enemies) in rows.iter_mut().zip(touched.iter()) {
        for enemy in enemies {
            if shot.struck.contains(&enemy.entity) || shot.struck.push(enemy.entity).is_err() {
                continue;
            }
            publish(Damage {
                target: enemy.entity,
                amount: shot.stats.damage,
                push: (enemy.position - shot.from).normalize_or_zero() * shot.stats.push,
                weapon: shot.weapon,
            });
            shot.stats.pierce -= 1.0;
            if shot.stats.pierce < 1.0 {
                entity.despawn();
                break;
            }
        }
    }
}
