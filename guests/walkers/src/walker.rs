//! What the player's walker and the crowd's have in common.

use crate::gait;
use caffeine_sdk::prelude::*;

/// Metres a second, in a second.
const ACCELERATION: f32 = 6.0;
const BRAKING: f32 = 10.0;
/// Seconds that a turn takes to close 63% of its angle.
const TURN_LAG: f32 = 0.12;
const BLINK_SECONDS: f32 = 0.2;

#[derive(Component, Clone, Copy, Default)]
pub struct Walker {
    /// The level velocity that it would like.
    pub wish: Vec3,
    /// The parameter of the blend, which eases towards the length of `wish`.
    pub speed: f32,
    /// Metres a second.
    pub ground_speed: f32,
}

#[derive(Component, Clone, Copy, Default)]
pub struct Eyelids {
    /// Seconds until the end of the next blink.
    countdown: f32,
}

/// A walker only ever goes where it faces, and as fast as its feet do.
pub fn walk(
    walkers: Query<(&mut Walker, &mut Transform3D, &mut AnimationMachine)>,
    time: Res<Time>,
) {
    walkers.for_each(|(walker, transform, machine)| {
        let wished = walker.wish.length();
        let goal = if machine.state == "wave" { 0.0 } else { wished };
        let rate = if goal > walker.speed {
            ACCELERATION
        } else {
            BRAKING
        };
        walker.speed = math::approach(walker.speed, goal, rate * time.dt);
        walker.ground_speed = gait::ground_speed(walker.speed);
        machine.set("speed", walker.speed);
        machine.set_flag("eager", wished > gait::WALK);

        if wished > 0.0 {
            let angle = transform.forward().angle_between(walker.wish);
            transform.turn_towards(walker.wish, angle * (1.0 - (-time.dt / TURN_LAG).exp()));
        }
        transform.position += transform.forward() * walker.ground_speed * time.dt;
    });
}

pub fn blink(faces: Query<(&mut Eyelids, &mut MorphWeights)>, time: Res<Time>) {
    faces.for_each(|(eyelids, weights)| {
        eyelids.countdown -= time.dt;
        if eyelids.countdown <= 0.0 {
            eyelids.countdown = random::range(1.0..5.0);
        }
        let from_shut = (eyelids.countdown - BLINK_SECONDS / 2.0).abs();
        weights.set(
            "blink",
            math::smoothstep(BLINK_SECONDS / 2.0, 0.02, from_shut),
        );
    });
}
