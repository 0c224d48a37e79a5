//! Health, and all that takes it away.

use crate::bosses::{self, Boss};
use crate::ending::Score;
use crate::hero::Hero;
use crate::horde::{Look, Sleeper};
use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
pub struct Health {
    pub points: f32,
    pub max: f32,
}

/// A hit on its way to an enemy or to the hero. Nothing else lowers `Health`, so a system that
/// runs before `land` can change or cancel any harm.
#[derive(Event, Clone, Copy, Default)]
pub struct Damage {
    pub target: Entity,
    pub amount: f32,
    /// Added to an enemy's velocity.
    pub push: Vec2,
    /// The `id` of the weapon, or nothing for a bite.
    pub weapon: Text<24>,
}

/// A hit that has taken health.
#[derive(Event, Clone, Copy, Default)]
pub struct Landed {
    pub at: Vec2,
    pub amount: f32,
    pub on_hero: bool,
}

/// An enemy has lost its last health, and is gone.
#[derive(Event, Clone, Copy, Default)]
pub struct Woken {
    pub at: Vec2,
    /// In experience.
    pub worth: u32,
}

impl Health {
    /// It does not bring back the fallen.
    pub fn heal(&mut self, points: f32) {
        if self.points > 0.0 {
            self.points = (self.points + points).min(self.max);
        }
    }
}

pub fn land(hits: Events<Damage>, mut score: ResMut<Score>, mut camera: ResMut<Camera2D>) {
    for hit in hits.iter().filter(|hit| hit.amount > 0.0) {
        let target = hit.target;
        let (Some(mut health), Some(at)) = (target.get::<Health>(), target.position()) else {
            continue;
        };
        if health.points <= 0.0 {
            continue;
        }
        health.points = (health.points - hit.amount).max(0.0);
        target.set(health);

        let on_hero = target.has::<Hero>();
        publish(Landed {
            at,
            amount: hit.amount,
            on_hero,
        });
        if on_hero {
            target.update(|look: &mut Look| look.flash = Color::RED);
            camera.shake(Vec2::splat(3.0), 0.25);
            audio::play("sounds/hurt.wav").priority(1);
        } else if let Some(sleeper) = target.get::<Sleeper>() {
            if health.points > 0.0 {
                flinch(target, hit.push / sleeper.weight);
            } else {
                score.kills += 1;
                if target.has::<Boss>() {
                    bosses::fall(at, &mut camera);
                }
                wake(target, at, sleeper.worth);
            }
        }
    }
}

fn flinch(enemy: Entity, push: Vec2) {
    enemy.update(|velocity: &mut Velocity2D| *velocity += push);
    enemy.update(|look: &mut Look| look.flash = Color::WHITE);
    audio::play("sounds/hit.wav")
        .pitch(random::range(0.85..1.15))
        .at_most_every(0.15);
}

fn wake(enemy: Entity, at: Vec2, worth: u32) {
    enemy.despawn();
    publish(Woken { at, worth });
    spawn_prefab_at("prefabs/poof.json", at);
    audio::play("sounds/kill.wav")
        .pitch(random::range(0.85..1.15))
        .at_most_every(0.2);
}
