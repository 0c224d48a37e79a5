//! Sugar and hearts.

use crate::effects;
use crate::health::Health;
use crate::hero::Hero;
use crate::level::Tally;
use caffeine_sdk::prelude::*;

/// Sugar that follows within this many seconds sounds one note higher.
const STREAK_SECONDS: f64 = 0.7;
/// Pixels a second.
const RIPPLE_SPEED: f32 = 200.0;
/// In semitones. These suit the music.
const NOTES: [f32; 4] = [0.0, 5.0, 7.0, 12.0];

#[derive(Component, Clone, Copy, Default)]
pub struct Pickup {
    pub sugar: u32,
    hearts: u32,
    sound: Asset,
}

#[derive(Resource, Clone, Copy, Default)]
pub struct Streak {
    length: u32,
    /// In the scene's seconds.
    ends_at: f64,
}

impl Streak {
    fn next_pitch(&mut self) -> f32 {
        let now = time().elapsed;
        self.length = if now < self.ends_at {
            self.length + 1
        } else {
            0
        };
        self.ends_at = now + STREAK_SECONDS;
        (NOTES[(self.length as usize).min(NOTES.len() - 1)] / 12.0).exp2()
    }
}

pub fn collect(
    collisions: Events<OnCollision2D>,
    mut tally: ResMut<Tally>,
    mut streak: ResMut<Streak>,
) {
    for (hero, item) in collisions.between::<Hero, Pickup>() {
        let (Some(pickup), Some(at)) = (item.get::<Pickup>(), item.position()) else {
            continue;
        };
        item.despawn();
        tally.sugar += pickup.sugar;
        hero.update(|health: &mut Health| {
            health.hearts = (health.hearts + pickup.hearts).min(health.max)
        });
        effects::sparkle(at);
        let voice = effects::sound(pickup.sound, at);
        if pickup.sugar > 0 {
            voice.pitch(streak.next_pitch());
            if tally.sugar == tally.all_sugar {
                effects::say(at, "All the sugar!");
            }
        }
    }
}

/// Puts the pickups' clips out of step, so that a row of them ripples.
pub fn stagger(pickups: Query<(&mut Animator, &Position2D), With<Pickup>>) {
    pickups.for_each(|(animator, position)| {
        animator.time = f64::from(position.x.abs() / RIPPLE_SPEED)
    });
}
