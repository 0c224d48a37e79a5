//! How enemies close in on the hero, keep apart, and bite.

use crate::damage::Damage;
use crate::hero::Hero;
use crate::layers;
use caffeine_sdk::physics::Found;
use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
pub struct Sleeper {
    /// Pixels a second.
    pub speed: f32,
    /// The damage of its touch.
    pub bite: f32,
    /// A hit's push is divided by this.
    pub weight: f32,
    /// The experience in the gem that it leaves.
    pub worth: u32,
}

/// All that steering needs of a sprite. Two fields are copied faster than the whole of it.
#[derive(Component, Clone, Copy, Default)]
#[caffeine(view = "Sprite")]
pub struct Look {
    pub flash: Color,
    flip_x: bool,
}

#[derive(Component, Clone, Copy, Default)]
#[caffeine(view = "Collider2D")]
pub struct Size {
    radius: f32,
}

/// An enemy looks round on one tick in this many, and keeps its course on the others.
const TURNS: u64 = 3;
/// Six circles fit round one of their own size.
const NEIGHBOURS: u32 = 8;
/// An enemy begins to slow down this many pixels before it touches another.
const GAP: f32 = 1.5;
/// Pixels a second for each pixel of overlap.
const FIRMNESS: f32 = 7.0;
/// Seconds after a bite in which there is no other.
const RESPITE: f32 = 0.4;

pub fn steer(
    horde: Query<(
        Entity,
        &Position2D,
        &Size,
        &Sleeper,
        &mut Velocity2D,
        &mut Look,
    )>,
    hero: Single<&Position2D, With<Hero>>,
    time: Res<Time>,
) {
    let hero = hero.get().vec();
    let has_turn = |enemy: Entity| (u64::from(enemy.index()) + time.tick).is_multiple_of(TURNS);

    let mut rows = horde.rows();
    let mut due = Vec::new();
    for (enemy, position, size, sleeper, velocity, look) in &mut rows {
        look.flash.a = (look.flash.a - 8.0 * time.dt).max(0.0);
        if has_turn(enemy) {
            look.flip_x = hero.x < position.x;
            due.push((enemy, position.vec(), size.radius, sleeper.speed, velocity));
        }
    }

    let probes = due
        .iter()
        .map(|&(enemy, at, radius, ..)| (enemy, at, radius + GAP));
    let neighbours = physics::within_each(probes, NEIGHBOURS, layers::ENEMIES | layers::HERO);
    for ((_, at, radius, speed, velocity), others) in due.into_iter().zip(neighbours.iter()) {
        let wish = (hero - at).normalize_or_zero() * speed;
        velocity.set(velocity.vec().lerp(among(others, at, radius, wish), 0.6));
    }
}

/// The velocity of an enemy that would like to have `wish`.
///
/// It waits for those in its way. If it only got pushed back by them, the weight of thousands
/// behind would crush the front rows into one another.
fn among(others: &[Found], at: Vec2, radius: f32, wish: Vec2) -> Vec2 {
    let heading = wish.normalize_or_zero();
    let (mut push, mut blocked) = (Vec2::ZERO, 0.0_f32);
    for other in others {
        let (away, distance) = (at - other.position).normalize_and_length();
        let its_radius = distance - other.distance;
        // A boss wades through the small ones.
        if its_radius * 2.0 < radius {
            continue;
        }
        let overlap = radius - other.distance;
        push += away * overlap.max(0.0);
        blocked = blocked.max(-away.dot(heading) * (1.0 + overlap / GAP));
    }
    wish * (1.0 - blocked.min(1.0)) + push * FIRMNESS
}

/// The strongest enemy that touches the hero bites.
pub fn bite(mut hero: Single<(Entity, &Position2D, &Size, &mut Hero)>) {
    let (target, position, size, hero) = hero.get_mut();
    if hero.safe_for > 0.0 {
        return;
    }
    let touching = physics::overlap_circle(position.vec(), size.radius + GAP, layers::ENEMIES);
    let sleepers = touching.iter().filter_map(|it| it.entity.get::<Sleeper>());
    if let Some(amount) = sleepers.map(|it| it.bite).reduce(f32::max) {
        hero.safe_for = RESPITE;
        publish(Damage {
            target,
            amount,
            ..Damage::default()
        });
    }
}
