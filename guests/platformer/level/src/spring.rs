//! Springs.

use crate::effects::{self, Squash};
use crate::hero::{self, Hero};
use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
pub struct Spring {
    /// Pixels by which it throws the hero up.
    height: f32,
}

pub fn launch(
    mut hero: Single<(
        &mut Hero,
        &mut Velocity2D,
        &mut Squash,
        &Position2D,
        &Collider2D,
    )>,
) {
    let (hero, velocity, squash, position, collider) = hero.get_mut();
    for found in hero::touching(position, collider) {
        if let Some(spring) = found.entity.get::<Spring>()
            && velocity.y <= 1.0
        {
            hero.launch(velocity, spring.height, false);
            squash.amount = -0.5;
            found
                .entity
                .update(|animator: &mut Animator| animator.play_then("bounce", "idle"));
            effects::dust(found.position);
            effects::sound("sounds/spring.wav", found.position);
        }
    }
}
