//! Pitched sounds. They are sums of sines that stop short of half the sample rate, so nothing aliases.

use std::f32::consts::TAU;

use super::RATE;
use super::clip::{Clip, ease};
use super::pitch::{hertz, note};

/// In hertz. Harmonics fade out over the 2 kHz below it, so that a slide does not switch them on and off.
const CEILING: f32 = 10_000.0;

// The strength of each harmonic of a wave.
pub(super) const SINE: &[f32] = &[1.0];
pub(super) const TRIANGLE: &[f32] = &[1.0, 0.0, -0.111, 0.0, 0.04, 0.0, -0.02];
pub(super) const SQUARE: &[f32] = &[1.0, 0.0, 0.333, 0.0, 0.2, 0.0, 0.143, 0.0, 0.111, 0.0, 0.091];
/// High for a quarter of each cycle.
pub(super) const PULSE: &[f32] = &[0.8, 0.566, 0.267, 0.0, -0.16, -0.189, -0.114, 0.0, 0.089, 0.113, 0.073];
pub(super) const SAW: &[f32] = &[0.9, 0.45, 0.3, 0.225, 0.18, 0.15, 0.129, 0.113, 0.1, 0.09, 0.082, 0.075];
pub(super) const CHIME: &[f32] = &[1.0, 0.2, 0.0, 0.4, 0.0, 0.0, 0.15];

/// An instrument. Its times are in seconds.
#[derive(Clone, Copy)]
pub(super) struct Tone {
    pub(super) wave: &'static [f32],
    pub(super) attack: f32,
    /// How long it takes to fall 63% of the way to `sustain`.
    pub(super) decay: f32,
    pub(super) sustain: f32,
    pub(super) release: f32,
    /// What each harmonic is multiplied by, against the one below: at first, and once it has decayed.
    pub(super) brightness: (f32, f32),
    /// How far the frequency wavers, as a part of it. It sets in on long notes only.
    pub(super) vibrato: f32,
}

impl Tone {
    /// Starts bright, and dies away.
    pub(super) const fn plucked(wave: &'static [f32], decay: f32) -> Self {
        Self { wave, attack: 0.004, decay, sustain: 0.0, release: decay, brightness: (0.9, 0.5), vibrato: 0.0 }
    }

    /// Sings for as long as it is held.
    pub(super) const fn held(wave: &'static [f32]) -> Self {
        Self { wave, attack: 0.008, decay: 0.18, sustain: 0.6, release: 0.06, brightness: (0.9, 0.72), vibrato: 0.006 }
    }

    /// Held for `seconds`, at the frequency that `curve` gives for each time.
    pub(super) fn follow(&self, seconds: f32, curve: impl Fn(f32) -> f32) -> Clip {
        let fall = (-1.0 / (self.decay * RATE as f32)).exp();
        let (mut phase, mut fresh) = (0.0, 1.0);
        Clip::from_fn(seconds + self.release, |time| {
            let waver = self.vibrato * ease((time - 0.12) / 0.25) * (TAU * 5.5 * time).sin();
            let frequency = curve(time) * (1.0 + waver);
            phase = (phase + f64::from(frequency) / RATE as f64).fract();
            fresh *= fall;
            let gate = ease(time / self.attack) * ease((seconds + self.release - time) / self.release);
            let brightness = self.brightness.1 + (self.brightness.0 - self.brightness.1) * fresh;
            gate * (self.sustain + (1.0 - self.sustain) * fresh) * self.harmonics(phase as f32, frequency, brightness)
        })
    }

    /// Each sine follows from the two below it, which is far cheaper than asking for it.
    fn harmonics(&self, phase: f32, frequency: f32, brightness: f32) -> f32 {
        let (mut sine, cosine) = (TAU * phase).sin_cos();
        let (mut below, mut weight, mut room, mut sum) = (0.0, 1.0, CEILING, 0.0);
        for strength in self.wave {
            room -= frequency;
            sum += strength * weight * sine * (room / 2000.0).clamp(0.0, 1.0);
            (below, sine) = (sine, 2.0 * cosine * sine - below);
            weight *= brightness;
        }
        sum
    }

    pub(super) fn play(&self, pitch: i32, seconds: f32) -> Clip {
        let frequency = hertz(pitch);
        self.follow(seconds, |_| frequency)
    }

    /// Glides between two named notes in `seconds`, and is released on the second.
    pub(super) fn slide(&self, from: &str, to: &str, seconds: f32) -> Clip {
        let (from, to) = (hertz(note(from)), hertz(note(to)));
        self.follow(seconds, |time| from * (to / from).powf((time / seconds).min(1.0)))
    }

    /// Named notes `step` seconds apart, the last of them held for `last` seconds. A step of 0 makes a chord.
    pub(super) fn run(&self, notes: &str, step: f32, last: f32) -> Clip {
        let count = notes.split(' ').count();
        notes.split(' ').enumerate().fold(Clip::default(), |clip, (index, name)| {
            let seconds = if step == 0.0 || index + 1 == count { last } else { step };
            clip.with(index as f32 * step, 1.0, self.play(note(name), seconds))
        })
    }
}
