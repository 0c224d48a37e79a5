//! What enemies leave behind.

use crate::damage::{Health, Woken};
use crate::data::Boost;
use crate::ending::Score;
use crate::hero::{Hero, YARD};
use crate::inventory::Inventory;
use crate::level_up::Experience;
use caffeine_sdk::Rows;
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

/// The pickups that lie on the ground.
type Resting = Query<(Entity, &'static Position2D), (With<Pickup>, Without<Drawn>)>;

/// Each enemy drops a gem, and now and then something better.
pub fn leave(woken: Events<Woken>, resting: Resting, score: Res<Score>) {
    let resting = resting.rows();
    // Finds get rarer with every enemy, or a horde would pave the yard with hearts.
    let rarity = 1.0 + score.kills as f32 / 400.0;
    for enemy in &woken {
        let at = enemy.at.clamp(-YARD, YARD);
        let near = within(&resting, at, MERGE_DISTANCE)
            .find(|it| it.get::<Pickup>().is_some_and(|it| it.experience > 0));
        let gem = near.unwrap_or_else(|| place("prefabs/pickups/gem.json", at));
        let total = gem.update(|gem: &mut Pickup| {
            gem.experience += enemy.worth;
            gem.experience
        });
        if total >= Some(BIG_GEM) {
            gem.update(|animator: &mut Animator| animator.play("gem_big"));
        }

        for (prefab, chance) in FINDS {
            if random::chance(chance / rarity) {
                place(prefab, at + random::direction() * 6.0);
            }
        }
    }
}

fn within(
    pickups: &Rows<(Entity, &'static Position2D)>,
    centre: Vec2,
    radius: f32,
) -> impl Iterator<Item = Entity> {
    let near = pickups
        .iter()
        .filter(move |(_, it)| it.vec().distance_squared(centre) <= radius * radius);
    near.map(|(entity, _)| entity)
}

/// Enemies pass through the fence, but what they leave must be within the hero's reach.
pub fn place(prefab: &str, at: Vec2) -> Entity {
    spawn_prefab_at(prefab, at.clamp(-YARD, YARD))
}

pub fn attract(hero: Single<(&Hero, &Inventory, &Position2D)>, resting: Resting) {
    let (hero, inventory, position) = hero.get();
    let reach = hero.reach * inventory.factor(Boost::Reach);
    within(&resting.rows(), position.vec(), reach).for_each(draw_in);
}

/// It hops back before it comes.
fn draw_in(pickup: Entity) {
    pickup.insert(Drawn { speed: -70.0 });
}

pub fn collect(
    pickups: Query<(Entity, &Pickup, &mut Drawn, &mut Position2D)>,
    mut hero: Single<(&Position2D, &mut Health, &mut Experience), With<Hero>>,
    resting: Resting,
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
            resting.for_each(|(other, _)| draw_in(other));
        }
        if pickup.experience == 0 {
            spawn_prefab_at("prefabs/sparkle.json", hero.vec());
        }
        let note = NOTES[(experience.progress() * (NOTES.len() - 1) as f32) as usize];
        audio::play(pickup.sound).pitch(note).at_most_every(0.09);
    });
}
