//! A stretch of sound, and ways to mix and finish it.

use std::f32::consts::TAU;

use super::RATE;

/// Mono samples, with full scale at 1.
#[derive(Clone, Default)]
pub(super) struct Clip(pub(super) Vec<f32>);

pub(super) fn samples(seconds: f32) -> usize {
    (f64::from(seconds) * RATE as f64).round() as usize
}

/// Eases from 0 to 1 as `progress` does. A fade in and a fade out of one length add up to 1.
pub(super) fn ease(progress: f32) -> f32 {
    let progress = progress.clamp(0.0, 1.0);
    progress * progress * (3.0 - 2.0 * progress)
}

/// The mean power in decibels of full scale, as if `samples` were padded with silence to `length`.
fn decibels(samples: &[f32], length: usize) -> f32 {
    10.0 * (samples.iter().map(|&sample| f64::from(sample * sample)).sum::<f64>() / length as f64).log10() as f32
}

/// How far a low-pass filter of one pole moves towards each sample.
fn pole(hertz: f32) -> f32 {
    1.0 - (-TAU * hertz / RATE as f32).exp()
}

impl Clip {
    /// Asks `sample` for each time, in seconds and in order.
    pub(super) fn from_fn(seconds: f32, mut sample: impl FnMut(f32) -> f32) -> Self {
        Self((0..samples(seconds)).map(|at| sample(at as f32 / RATE as f32)).collect())
    }

    /// Adds `other` from `start` seconds on, and grows to hold it.
    pub(super) fn mix(&mut self, start: f32, gain: f32, other: &Self) {
        let start = samples(start);
        self.0.resize(self.0.len().max(start + other.0.len()), 0.0);
        for (sum, sample) in self.0[start..].iter_mut().zip(&other.0) {
            *sum += gain * sample;
        }
    }

    pub(super) fn with(mut self, start: f32, gain: f32, other: Self) -> Self {
        self.mix(start, gain, &other);
        self
    }

    /// Dips by `depth`, from 0 to 1, `hertz` times a second.
    pub(super) fn tremolo(mut self, hertz: f32, depth: f32) -> Self {
        for (at, sample) in self.0.iter_mut().enumerate() {
            *sample *= 1.0 - depth * (0.5 - 0.5 * (TAU * hertz * at as f32 / RATE as f32).cos());
        }
        self
    }

    /// Repeats every `delay` seconds, each time duller and `feedback` times as loud, until it is 60 dB down.
    pub(super) fn echo(mut self, delay: f32, feedback: f32) -> Self {
        let (delay, pole) = (samples(delay), pole(2500.0));
        self.0.resize(self.0.len() + delay * 0.001_f32.log(feedback).ceil() as usize, 0.0);
        let mut dull = 0.0;
        for at in delay..self.0.len() {
            dull += pole * (self.0[at - delay] - dull);
            self.0[at] += feedback * dull;
        }
        self
    }

    /// Takes out what is below hearing, and with it any offset. It grows by the time that the filter needs to settle.
    pub(super) fn centred(mut self) -> Self {
        self.0.resize(self.0.len() + samples(0.04), 0.0);
        let (pole, mut offset) = (pole(25.0), 0.0);
        for sample in &mut self.0 {
            offset += pole * (*sample - offset);
            *sample -= offset;
        }
        self
    }

    /// Without the end that is over 60 dB below its peak.
    pub(super) fn trimmed(mut self) -> Self {
        let faintest = self.peak() / 1000.0;
        self.0.truncate(self.0.iter().rposition(|sample| sample.abs() > faintest).map_or(0, |last| last + 2));
        self
    }

    /// A loop of `seconds`. What rings on past its end is heard over its start, so it has no seam.
    pub(super) fn looped(self, seconds: f32) -> Self {
        let mut looped = Self(vec![0.0; samples(seconds)]);
        for lap in self.0.chunks(samples(seconds)) {
            looped.mix(0.0, 1.0, &Self(lap.to_vec()));
        }
        looped
    }

    pub(super) fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, sample| sample.abs().max(peak))
    }

    /// In decibels, over its whole length.
    pub(super) fn mean_level(&self) -> f32 {
        decibels(&self.0, self.0.len())
    }

    /// In decibels, over its loudest tenth of a second, which is about as long as the ear sums over.
    pub(super) fn top_level(&self) -> f32 {
        let window = samples(0.1);
        let level = |start: usize| decibels(&self.0[start..self.0.len().min(start + window)], window);
        (0..self.0.len()).step_by(window / 4).map(level).fold(f32::MIN, f32::max)
    }

    pub(super) fn louder(self, decibels: f32) -> Self {
        Self::default().with(0.0, 10.0_f32.powf(decibels / 20.0), self)
    }
}
