//! Weapons charge and fire by themselves.

use crate::damage::Damage;
use crate::data::{Boost, Pattern, Stats, WEAPONS};
use crate::inventory::Inventory;
use crate::layers;
use crate::shots::Shot;
use caffeine_sdk::prelude::*;
use std::f32::consts::TAU;

/// A weapon goes off. For one whose pattern is `custom`, nothing more happens unless a mod reads this.
#[derive(Event, Clone, Copy, Default)]
pub struct Fire {
    /// Its `id` in `data/weapons.json`.
    pub weapon: Text<24>,
    /// Where the hero stands.
    pub from: Vec2,
    /// For its level, and with the hero's upgrades.
    pub stats: Stats,
}

pub fn trigger(mut hero: Single<(&Position2D, &mut Inventory)>) {
    let (position, inventory) = hero.get_mut();
    let weapons = WEAPONS.get();
    let (haste, power) = (
        inventory.factor(Boost::Rate),
        inventory.factor(Boost::Damage),
    );
    for slot in inventory.slots.iter_mut() {
        let Some(weapon) = weapons.iter().find(|weapon| weapon.id == slot.id) else {
            continue;
        };
        let mut stats = weapon.stats(slot.level);
        stats.damage *= power;
        slot.charge += stats.rate * haste * time().dt;
        if slot.charge >= 1.0 {
            slot.charge = slot.charge.fract();
            publish(Fire {
                weapon: slot.id,
                from: position.vec(),
                stats,
            });
        }
    }
}

pub fn launch(volleys: Events<Fire>) {
    let weapons = WEAPONS.get();
    for fire in &volleys {
        let Some(weapon) = weapons.iter().find(|weapon| weapon.id == fire.weapon) else {
            continue;
        };
        let headings = match weapon.pattern {
            Pattern::Custom => continue,
            Pattern::Aimed => at_nearest(fire),
            Pattern::Orbit => all_round(fire, Vec2::X),
            Pattern::Boomerang => all_round(fire, *at_nearest(fire).first().unwrap_or(&Vec2::X)),
            Pattern::Pulse => {
                scald(fire);
                vec![Vec2::X]
            }
        };
        let Some(prefab) = &weapon.shot else { continue };
        for &heading in &headings {
            prefab.spawn_at(fire.from).update(|shot: &mut Shot| {
                (shot.weapon, shot.pattern, shot.stats) = (fire.weapon, weapon.pattern, fire.stats);
                (shot.from, shot.heading) = (fire.from, heading);
            });
        }
        if let Some(sound) = weapon.sound.filter(|_| !headings.is_empty()) {
            audio::play(sound)
                .pitch(random::range(0.9..1.1))
                .at_most_every(0.1);
        }
    }
}

/// A heading for each shot. Where there are fewer enemies in range than shots, the rest stray a little.
fn at_nearest(fire: &Fire) -> Vec<Vec2> {
    let (count, probe) = (
        fire.stats.count as usize,
        [(Entity::NONE, fire.from, fire.stats.range)],
    );
    let targets = &physics::nearest_each(probe, count as u32, layers::ENEMIES)[0];
    let aims = targets
        .iter()
        .cycle()
        .take(count)
        .enumerate()
        .map(|(index, target)| {
            let stray = if index < targets.len() {
                0.0
            } else {
                random::range(-0.25..0.25)
            };
            Vec2::from_angle((target.position - fire.from).to_angle() + stray)
        });
    aims.collect()
}

fn all_round(fire: &Fire, first: Vec2) -> Vec<Vec2> {
    let count = fire.stats.count as u32;
    let turn = |index| Vec2::from_angle(TAU * index as f32 / count as f32);
    (0..count).map(|index| first.rotate(turn(index))).collect()
}

fn scald(fire: &Fire) {
    for _ in 0..6 {
        spawn_prefab_at(
            "prefabs/wisp.json",
            fire.from + random::direction() * fire.stats.range * 0.8,
        );
    }
    for enemy in physics::overlap_circle(fire.from, fire.stats.range, layers::ENEMIES) {
        publish(Damage {
            target: enemy.entity,
            amount: fire.stats.damage,
            push: (enemy.position - fire.from).normalize_or_zero() * fire.stats.push,
            weapon: fire.weapon,
        });
    }
}
