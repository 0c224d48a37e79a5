//! Vents, which rest, warn and then scald.

use crate::effects;
use crate::health::Hazard;
use caffeine_sdk::prelude::*;

#[derive(Component, Clone, Copy, Default)]
pub struct Vent {
    rest_seconds: f32,
    warn_seconds: f32,
    blow_seconds: f32,
    /// Seconds into those. A map sets it to put vents out of step.
    clock: f32,
}

pub fn blow(vents: Query<(&mut Vent, &mut Hazard, &mut Animator, &Position2D)>, time: Res<Time>) {
    vents.for_each(|(vent, hazard, animator, position)| {
        let quiet_seconds = vent.rest_seconds + vent.warn_seconds;
        vent.clock = (vent.clock + time.dt) % (quiet_seconds + vent.blow_seconds);
        let is_blowing = vent.clock >= quiet_seconds;
        if is_blowing && hazard.damage == 0 {
            effects::sound("sounds/steam.wav", position.vec());
        }
        hazard.damage = u32::from(is_blowing);
        animator.play(match vent.clock {
            _ if is_blowing => "blow",
            clock if clock >= vent.rest_seconds => "warn",
            _ => "idle",
        });
    });
}
