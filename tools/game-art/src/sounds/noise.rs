//! Unpitched sounds.

use std::f32::consts::PI;

use super::RATE;
use super::clip::{Clip, ease};

/// A burst that dies away over `seconds`, in a band whose middle glides between two frequencies in hertz.
pub(super) fn burst(from: f32, to: f32, seconds: f32) -> Clip {
    band(from, to, seconds, |time| ease(time / 0.002) * (1.0 - time / seconds).powi(3))
}

/// The same, but it rises to its middle and falls again.
pub(super) fn swell(from: f32, to: f32, seconds: f32) -> Clip {
    band(from, to, seconds, |time| (PI * time / seconds).sin().powi(2))
}

/// Noise through two state-variable band-pass filters. One alone lets through enough of the top to sound harsh.
fn band(from: f32, to: f32, seconds: f32, envelope: impl Fn(f32) -> f32) -> Clip {
    let mut random = fastrand::Rng::with_seed(from as u64);
    let mut filters = [(0.0, 0.0); 2];
    Clip::from_fn(seconds, |time| {
        let tuning = (PI * from * (to / from).powf(time / seconds) / RATE as f32).tan();
        // A low band is narrower, so it is fed more to come out about as loud.
        let mut signal = (random.f32() - 0.5) * 3.0 / tuning.min(1.0).sqrt();
        for (band, low) in &mut filters {
            signal = (*band + tuning * (signal - *low)) / (1.0 + tuning * (tuning + 1.0));
            *band = 2.0 * signal - *band;
            *low += 2.0 * tuning * signal;
        }
        signal * envelope(time)
    })
}
