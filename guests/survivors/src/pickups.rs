//! What enemies leave behind.

use crate::damage::Health;
use crate::data::Boost;
use crate::ending::Score;
use crate::hero::{Hero, YARD};
use crate::inventory::Inventory;
use crate::layers;
use crate::level_up::Experience;
use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
pub struct Pickup {
    experience: u32,
    health: f32,
    /// It draws in every pickup of the yard.
    magnetic: bool,
    sound: Asset,
}

/// On a pickup that flies to the hero.
#[derive(Component, Clone, Copy, Default)]
pub struct Drawn {
    /// Pixels a second.
    speed: f32,
}

/// Gems this near to one another become one, which bounds their number.
const MERGE_DISTANCE: f32 = 12.0;
/// A gem with this much experience looks bigger.
const BIG_GEM: u32 = 10;
/// Pixels a second, each second.
const PULL: f32 = 700.0;
/// Pitches in the music's key, which pickups climb towards the next level.
const NOTES: [f32; 4] = [1.0, 1.335, 1.498, 2.0];
/// Rarer finds, each with its chance for one of the first enemies.
const FINDS: [(&str, f32); 2] = [
    ("prefabs/pickups/heart.json", 0.015),
    ("prefabs/pickups/magnet.json", 0.005),
];

/// Drops a gem, and now and then something better.
pub fn leave(at: Vec2, experience: u32) {
    let at = at.clamp(-YARD, YARD);
    let near = physics::nearest(at, MERGE_DISTANCE, layers::PICKUPS).map(|found| found.entity);
    let gem = near
        .filter(|it| it.get::<Pickup>().is_some_and(|it| it.experience > 0))
        .unwrap_or_else(|| place("prefabs/pickups/gem.json", at));
    let total = gem.update(|gem: &mut Pickup| {
        gem.experience += experience;
        gem.experience
    });
    if total >= Some(BIG_GEM) {
        gem.update(|animator: &mut Animator| animator.play("gem_big"));
    }

    // They get rarer with every enemy, or a horde would pave the yard with hearts.
    let rarity = 1.0 + resource::<Score>().kills as f32 / 400.0;
    for (prefab, chance) in FINDS {
        if random::chance(chance / rarity) {
            place(prefab, at + random::direction() * 6.0);
        }
    }
}

/// Enemies pass through the fence, but what they leave must be within the hero's reach.
pub fn place(prefab: &str, at: Vec2) -> Entity {
    spawn_prefab_at(prefab, at.clamp(-YARD, YARD))
}

pub fn attract(hero: Single<(&Hero, &Inventory, &Position2D)>) {
    let (hero, inventory, position) = hero.get();
    draw_in(position.vec(), hero.reach * inventory.factor(Boost::Reach));
}

fn draw_in(centre: Vec2, radius: f32) {
    for found in physics::overlap_circle(centre, radius, layers::PICKUPS) {
        // It hops back before it comes. Without a collider it is not found again.
        found.entity.insert(Drawn { speed: -70.0 });
        found.entity.remove::<Collider2D>();
    }
}

pub fn collect(
    pickups: Query<(Entity, &Pickup, &mut Drawn, &mut Position2D)>,
    mut hero: Single<(&Position2D, &mut Health, &mut Experience), With<Hero>>,
    time: Res<Time>,
) {
    let (hero, health, experience) = hero.get_mut();
    pickups.for_each(|(entity, pickup, drawn, position)| {
        drawn.speed += PULL * time.dt;
        let (way, distance) = (hero.vec() - position.vec()).normalize_and_length();
        let step = drawn.speed * time.dt;
        *position += way * step;
        if step < distance - 4.0 {
            return;
        }
        entity.despawn();
        experience.points += pickup.experience;
        health.heal(pickup.health);
        if pickup.magnetic {
            draw_in(hero.vec(), 10_000.0);
        }
        if pickup.experience == 0 {
            spawn_prefab_at("prefabs/sparkle.json", hero.vec());
        }
        let note = NOTES[(experience.progress() * (NOTES.len() - 1) as f32) as usize];
        audio::play(pickup.sound).pitch(note).at_most_every(0.09);
    });
}
