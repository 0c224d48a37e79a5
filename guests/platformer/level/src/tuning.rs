//! The numbers that make the hero's feel.

use caffeine_sdk::prelude::*;

pub static TUNING: DataFile<Tuning> = DataFile::new("data/hero.json");

/// In pixels and seconds.
#[data]
pub struct Tuning {
    pub run_speed: f32,
    pub ground_acceleration: f32,
    pub air_acceleration: f32,
    pub jump_height: f32,
    pub stomp_height: f32,
    pub rise_gravity: f32,
    pub cut_gravity: f32,
    pub fall_gravity: f32,
    pub fall_speed: f32,
    /// How long after leaving the ground a jump still works.
    pub coyote_seconds: f32,
    /// How long before landing a press of Jump still counts.
    pub buffer_seconds: f32,
    /// The velocity that a hit from the left gives.
    pub knockback: Vec2,
    /// How long the hero cannot steer after a hit.
    pub stun_seconds: f32,
    /// How long nothing hurts after a hit.
    pub mercy_seconds: f32,
}

impl Tuning {
    /// The upward speed that carries the hero this high.
    pub fn speed_to_rise(&self, height: f32) -> f32 {
        (2.0 * self.rise_gravity * height).sqrt()
    }
}
