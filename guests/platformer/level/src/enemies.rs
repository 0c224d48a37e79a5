//! Slugs and burrs walk, and moths are shuttles. All are hazards.

use crate::effects::{self, Squash};
use crate::hero::{self, FEET, Hero};
use crate::tuning::TUNING;
use caffeine_sdk::prelude::*;
use shared::palette;

/// The collision layer of tiles and platforms.
const GROUND: u32 = 0;
/// Pixels by which the hero's feet may be below an enemy's middle, and still stomp it.
const LENIENCE: f32 = 3.0;

/// Walks to and fro between walls and drops.
#[derive(Component, Clone, Copy, Default)]
pub struct Patrol {
    /// Pixels a second, negative to the left.
    speed: f32,
}

/// Is beaten by landing on it.
#[derive(Component, Clone, Copy, Default)]
pub struct Stompable;

pub fn patrol(
    walkers: Query<(
        &mut Patrol,
        &mut Velocity2D,
        &mut Sprite,
        &Position2D,
        &RigidBody2D,
    )>,
) {
    walkers.for_each(|(patrol, velocity, sprite, position, body)| {
        let is_blocked = if patrol.speed < 0.0 {
            body.on_left_wall
        } else {
            body.on_right_wall
        };
        let ahead = position.vec() + vec2(7.0_f32.copysign(patrol.speed), 0.0);
        let floor = physics::raycast(ahead, Vec2::NEG_Y, 12.0, physics::Filter::layer(GROUND));
        if is_blocked || (body.on_ground && floor.is_none()) {
            patrol.speed = -patrol.speed;
        }
        velocity.x = patrol.speed;
        sprite.flip_x = patrol.speed < 0.0;
    });
}

pub fn stomp(
    mut hero: Single<(
        &mut Hero,
        &mut Velocity2D,
        &mut Squash,
        &Position2D,
        &Collider2D,
    )>,
    mut camera: ResMut<Camera2D>,
) {
    let (hero, velocity, squash, position, collider) = hero.get_mut();
    for enemy in hero::touching(position, collider)
        .iter()
        .filter(|found| found.entity.has::<Stompable>())
    {
        let middle = enemy.position + enemy.entity.get::<Collider2D>().unwrap_or_default().offset;
        if position.y + FEET.y > middle.y - LENIENCE {
            hero.launch(velocity, TUNING.get().stomp_height, true);
            squash.amount = -0.3;
            flatten(enemy.entity, enemy.position);
            camera.shake(vec2(1.0, 3.0), 0.15);
        }
    }
}

/// Leaves a harmless picture of it for a moment.
fn flatten(enemy: Entity, at: Vec2) {
    let (Some(animator), Some(sprite)) = (enemy.get::<Animator>(), enemy.get::<Sprite>()) else {
        return;
    };
    let lifetime = Lifetime::seconds(0.5).fading(0.25);
    spawn((
        Position2D::from(at),
        sprite,
        Animator::new(animator.sheet, "squash").once(),
        lifetime,
    ));
    enemy.despawn();
    effects::poof(at);
    effects::spray(at, palette::WHITE, 6);
    effects::sound("sounds/stomp.wav", at).pitch(random::range(0.9..1.1));
}
