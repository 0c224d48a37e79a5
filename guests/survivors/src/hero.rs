//! The barista.

use crate::damage::Health;
use crate::data::Boost;
use crate::inventory::Inventory;
use caffeine_sdk::prelude::*;

/// What the hero has before any upgrade.
#[derive(Component, Clone, Copy, Default)]
pub struct Hero {
    /// Pixels a second.
    pub speed: f32,
    pub health: f32,
    /// Pickups within this many pixels fly to the hero.
    pub reach: f32,
    /// Seconds until an enemy can bite again.
    pub safe_for: f32,
}

/// The corner of where the hero can go, just inside the fence of `prefabs/yard.json`.
pub const YARD: Vec2 = vec2(756.0, 756.0);
/// Nearer than this to the pointer, the hero stands still and does not jitter round it.
const ARRIVED: f32 = 6.0;

pub fn walk(
    mut hero: Single<(
        &Hero,
        &Inventory,
        &mut Position2D,
        &mut Sprite,
        &mut Animator,
    )>,
) {
    let (hero, inventory, position, sprite, animator) = hero.get_mut();
    let way = wanted_way(position.vec());
    let step = way * hero.speed * inventory.factor(Boost::Speed) * time().dt;
    position.set((position.vec() + step).clamp(-YARD, YARD));

    if way.x != 0.0 {
        sprite.flip_x = way.x < 0.0;
    }
    animator.play(if sprite.flash.a > 0.0 {
        "hurt"
    } else if way == Vec2::ZERO {
        "idle"
    } else {
        "run"
    });
}

fn wanted_way(from: Vec2) -> Vec2 {
    let to_pointer = input::mouse_world() - from;
    if input::action("WalkToPointer").pressed && to_pointer.length() > ARRIVED {
        to_pointer.normalize()
    } else {
        input::movement()
    }
}

/// Lets a bite wear off, and gives the health that an upgrade has added.
pub fn recover(mut hero: Single<(&mut Hero, &Inventory, &mut Health, &mut Sprite)>) {
    let (hero, inventory, health, sprite) = hero.get_mut();
    hero.safe_for = math::approach(hero.safe_for, 0.0, time().dt);
    sprite.flash.a = math::approach(sprite.flash.a, 0.0, 4.0 * time().dt);

    let max = (hero.health * inventory.factor(Boost::Health)).round();
    let added = (max - health.max).max(0.0);
    health.max = max;
    health.heal(added);
}
