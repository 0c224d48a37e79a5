//! Ledges that crumble under the hero, and come back.

use crate::effects;
use crate::hero::Hero;
use caffeine_sdk::prelude::*;
use shared::palette;

#[derive(Enum, Clone, Copy, Default, PartialEq)]
enum Stage {
    #[default]
    Whole,
    Cracking,
    Gone,
}

#[derive(Component, Clone, Copy, Default)]
pub struct Biscuit {
    holds_seconds: f32,
    gone_seconds: f32,
    stage: Stage,
    timer: Timer,
}

pub fn crumble(
    biscuits: Query<(
        Entity,
        &mut Biscuit,
        &mut Collider2D,
        &mut Animator,
        &Position2D,
    )>,
    heroes: Query<&RigidBody2D, With<Hero>>,
) {
    let ground = heroes.first().map(|body| body.ground);
    biscuits.for_each(|(entity, biscuit, collider, animator, position)| {
        let (at, is_due) = (position.vec(), biscuit.timer.tick());
        match biscuit.stage {
            Stage::Whole if ground == Some(entity) => {
                (biscuit.stage, biscuit.timer) =
                    (Stage::Cracking, Timer::once(biscuit.holds_seconds));
                animator.play("crack");
                effects::sound("sounds/crumble.wav", at)
                    .pitch(1.5)
                    .volume(0.5);
            }
            Stage::Cracking if is_due => {
                (biscuit.stage, biscuit.timer) = (Stage::Gone, Timer::once(biscuit.gone_seconds));
                animator.play("crumble");
                effects::spray(at, palette::LATTE, 10);
                effects::sound("sounds/crumble.wav", at);
            }
            Stage::Gone if is_due => {
                biscuit.stage = Stage::Whole;
                animator.play("whole");
                effects::poof(at);
            }
            _ => {}
        }
        collider.is_trigger = biscuit.stage == Stage::Gone;
    });
}
