//! The cup at the end.

use crate::effects;
use crate::hero::Hero;
use crate::level::{Level, Tally};
use caffeine_sdk::prelude::*;
use shared::journey::{self, Score};
use shared::palette;

const CHEER_SECONDS: f32 = 2.5;
/// Bursts of confetti a second.
const CONFETTI: f32 = 8.0;

#[derive(Component, Clone, Copy, Default)]
pub struct Goal;

/// On a hero who has arrived, and takes no more input.
#[derive(Component, Clone, Copy, Default)]
pub struct Cheering {
    timer: Timer,
    cup: Vec2,
}

pub fn arrive(collisions: Events<OnCollision2D>, level: Res<Level>, tally: Res<Tally>) {
    for (hero, goal) in collisions.between::<Hero, Goal>() {
        let Tally {
            sugar,
            all_sugar,
            seconds,
            spills,
        } = *tally;
        journey::add(Score {
            title: level.title.to_string(),
            sugar,
            all_sugar,
            seconds,
            spills,
        });
        goal.remove::<Goal>();
        hero.insert(Cheering {
            timer: Timer::once(CHEER_SECONDS),
            cup: goal.position().unwrap_or_default(),
        });
        spawn_prefab("prefabs/ui/cleared.json");
        scenes::preload(&level.next);
        audio::stop_music(0.3);
        audio::play("sounds/goal.wav").linger();
    }
}

pub fn celebrate(
    mut hero: Single<(&mut Cheering, &mut Velocity2D)>,
    level: Res<Level>,
    time: Res<Time>,
) {
    let (cheering, velocity) = hero.get_mut();
    velocity.x = 0.0;
    if random::chance(CONFETTI * time.dt) {
        let at = cheering.cup + vec2(0.0, 32.0) + random::in_circle(36.0);
        effects::sparkle(at);
        effects::spray(
            at,
            if random::chance(0.5) {
                palette::GOLD
            } else {
                palette::RED
            },
            8,
        );
    }
    if cheering.timer.tick() {
        scenes::switch(&level.next).fade(1.0, palette::INK);
    }
}
