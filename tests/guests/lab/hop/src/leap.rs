//! A jump of `SPEED` pixels in its first tick, and one less in each that follows.

use crate::{Leap, SPEED};
use caffeine_sdk::prelude::*;

#[state]
#[derive(Default)]
pub struct Flight {
    pub jumps: u32,
    speed: f32,
    height: f32,
    resumes: u32,
    /// From `gain.txt`.
    gain: Option<f32>,
}

pub fn resume(mut flight: State<Flight>) {
    flight.resumes += 1;
    info!("resumed");
}

pub fn leap(leaps: Query<&mut Leap>, changes: Events<OnAssetChanged>, mut flight: State<Flight>) {
    if flight.gain.is_none() || changes.iter().any(|it| it.path == "gain.txt") {
        flight.gain = assets::read_json("gain.txt").ok().or(Some(0.0));
    }
    assert!(!input::button("Delete").pressed, "told to fail");
    leaps.for_each(|leap| {
        if input::action("Jump").just_pressed {
            (flight.speed, flight.jumps) = (SPEED + leap.bonus, flight.jumps + 1);
        }
        flight.height = (flight.height + flight.speed).max(0.0);
        flight.speed -= 1.0;
        (leap.jumps, leap.resumes) = (flight.jumps, flight.resumes);
        leap.gain = flight.gain.unwrap_or_default();
        leap.peak = leap.peak.max(flight.height);
    });
}
