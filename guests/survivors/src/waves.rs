//! The clock, and the enemies that each hour brings.

use crate::damage::Health;
use crate::data::{WAVES, Wave};
use crate::hero::Hero;
use crate::{hud, layers};
use caffeine_sdk::prelude::*;

#[derive(Resource, Clone, Copy, Default)]
pub struct Night {
    /// Since midnight. The HUD shows a second as a minute.
    pub seconds: f32,
    /// The enemies that are there when the scene opens, and whose losses are made up.
    pub crowd: u32,
    /// Added to that of each wave.
    pub extra_toughness: f32,
}

/// Seconds in which most of the horde's losses are made up.
const REFILL: f32 = 1.0;
/// Square pixels that an enemy has to itself in a crowd.
const ROOM: f32 = 140.0;
/// The radius round the middle of the yard that an opening crowd leaves free.
const CLEARING: f32 = 110.0;

impl Night {
    /// From 0 at midnight to 1 at dawn.
    pub fn progress(&self) -> f32 {
        self.seconds / WAVES.get().last().map_or(f32::INFINITY, |dawn| dawn.at)
    }
}

pub fn gather_crowd(night: Res<Night>) {
    let waves = WAVES.get();
    let Some(wave) = waves.iter().rfind(|wave| wave.at <= night.seconds) else {
        return;
    };
    for _ in 0..night.crowd {
        recruit(wave, in_ring(CLEARING, night.crowd as f32 * ROOM));
    }
}

pub fn advance(
    hero: Single<&Position2D, With<Hero>>,
    horde: Query<Entity, With<Enemy>>,
    mut night: ResMut<Night>,
) {
    let hero = hero.get().vec();
    let before = night.seconds;
    night.seconds += time().dt;

    let waves = WAVES.get();
    let mut pairs = waves.iter().zip(waves.iter().skip(1));
    let Some((wave, next)) = pairs.find(|(_, next)| night.seconds < next.at) else {
        return;
    };
    let out_of_sight = camera::view().size().length() / 2.0 + 16.0;
    if before <= wave.at {
        begin(wave, hero, out_of_sight);
    }

    let wanted = night
        .seconds
        .remap(wave.at, next.at, wave.horde, next.horde)
        .max(night.crowd as f32);
    let missing = wanted.floor() - horde.count() as f32;
    // The random part turns a fraction of an enemy into a chance of one.
    let due = missing * time().dt / REFILL + random::float();
    for _ in 0..due as u32 {
        let place = hero + in_ring(out_of_sight, wanted * ROOM * 2.0);
        if physics::nearest(place, 5.0, layers::ENEMIES).is_none() {
            recruit(wave, place);
        }
    }
}

fn begin(wave: &Wave, hero: Vec2, distance: f32) {
    hud::announce(&wave.banner);
    for boss in &wave.bosses {
        spawn_enemy(boss, wave, hero + random::direction() * distance);
    }
    if !wave.bosses.is_empty() {
        audio::play("sounds/boss.wav").priority(1);
    }
}

/// A random point in the ring with this inner radius and this area.
fn in_ring(radius: f32, area: f32) -> Vec2 {
    random::direction() * (radius * radius + random::range(0.0..area) / std::f32::consts::PI).sqrt()
}

/// Spawns one of the wave's enemies, chosen by their shares.
fn recruit(wave: &Wave, place: Vec2) {
    let mut lot = random::range(0.0..wave.enemies.values().sum());
    for (prefab, share) in &wave.enemies {
        lot -= share;
        if lot < 0.0 {
            return spawn_enemy(prefab, wave, place);
        }
    }
}

fn spawn_enemy(prefab: &Prefab, wave: &Wave, place: Vec2) {
    let enemy = prefab.spawn_at(place);
    enemy.update(|health: &mut Health| {
        health.max *= wave.toughness + resource::<Night>().extra_toughness;
        health.points = health.max;
    });
    // So that they do not march in step.
    enemy.update(|animator: &mut Animator| animator.time = random::float().into());
}
