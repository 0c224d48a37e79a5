//! The mixer is judged by its samples.

mod files;
mod mixing;
mod state;
mod threads;

use std::f64::consts::TAU;
use std::sync::Arc;

use rustfft::{FftPlanner, num_complex::Complex};

use crate::{Cue, Offline, Pace, SAMPLE_RATE, Sound};

const PACE: Pace = Pace { dt: 1.0 / 60.0, scale: 1.0, is_running: true };
/// Frames in a tick.
const TICK: usize = 800;

/// A WAV file around any sample data. `mask` makes it extensible.
fn wav(format: u16, bits: u16, channels: u16, rate: u32, mask: Option<u32>, data: &[u8]) -> Vec<u8> {
    let align = channels * bits / 8;
    let mut head = [if mask.is_some() { 0xfffe } else { format }, channels].map(u16::to_le_bytes).concat();
    head.extend([rate, rate * u32::from(align)].map(u32::to_le_bytes).concat());
    head.extend([align, bits].map(u16::to_le_bytes).concat());
    if let Some(mask) = mask {
        head.extend([22, bits].map(u16::to_le_bytes).concat());
        head.extend([mask, format.into()].map(u32::to_le_bytes).concat());
        head.extend(b"\0\0\x10\0\x80\0\0\xaa\0\x38\x9b\x71");
    }
    let chunk = |name: &[u8], body: &[u8]| [name, &(body.len() as u32).to_le_bytes(), body].concat();
    chunk(b"RIFF", &[&b"WAVE"[..], &chunk(b"fmt ", &head), &chunk(b"data", data)].concat())
}

/// A cosine, which starts and ends at its peak: the worst for clicks.
fn tone_file(rate: u32, hertz: f64, level: f64, seconds: f64) -> Vec<u8> {
    let sample = |frame| (level * (TAU * hertz * f64::from(frame) / f64::from(rate)).cos()) as f32;
    let frames = 0..(seconds * f64::from(rate)).round() as u32;
    wav(3, 32, 1, rate, None, &frames.map(sample).flat_map(f32::to_le_bytes).collect::<Vec<_>>())
}

fn tone(rate: u32, hertz: f64, level: f64, seconds: f64) -> Arc<Sound> {
    Sound::decode(&tone_file(rate, hertz, level, seconds)).unwrap().into()
}

fn streamed(file: &[u8]) -> Arc<Sound> {
    let sound = Sound::decode_within(file, 0).unwrap();
    assert!(sound.is_streamed());
    sound.into()
}

fn cue(id: u64, sound: &Arc<Sound>) -> Cue {
    let (key, sound) = ((0, id), sound.clone());
    Cue { key, sound, time: 0.0, later: None, speed: 1.0, gains: [1.0; 2], looped: false, is_mods: false }
}

fn looping(id: u64, sound: &Arc<Sound>) -> Cue {
    Cue { looped: true, ..cue(id, sound) }
}

/// Gives each cue its `later`, has `hear` take them, and moves them on as simulation would.
fn tick(cues: &mut Vec<Cue>, hear: impl FnOnce(&[Cue])) {
    cues.iter_mut().for_each(|cue| cue.later = PACE.later(cue.time, cue.speed, cue.sound.seconds(), cue.looped));
    hear(cues);
    cues.retain_mut(|cue| cue.later.inspect(|&later| cue.time = later).is_some());
}

/// Plays cues offline, and keeps what comes out.
struct Rig {
    offline: Offline,
    cues: Vec<Cue>,
    is_held: bool,
    sides: [Vec<f32>; 2],
}

impl Rig {
    fn new(cues: impl IntoIterator<Item = Cue>) -> Self {
        Self { offline: Offline::new(60), cues: Vec::from_iter(cues), is_held: false, sides: Default::default() }
    }

    /// Returns the left side of these ticks.
    fn run(&mut self, ticks: usize) -> &[f32] {
        for _ in 0..ticks {
            let mut standing = Vec::new();
            tick(if self.is_held { &mut standing } else { &mut self.cues }, |cues| {
                for frame in self.offline.tick(cues, self.is_held).chunks(2) {
                    self.sides.iter_mut().zip(frame).for_each(|(side, &sample)| side.push(sample));
                }
            });
        }
        &self.sides[0][self.sides[0].len() - ticks * TICK..]
    }
}

/// The amplitude at each frequency, in steps of 48,000 Hz over the number of samples. Its window leaks below -92 dB.
fn spectrum(samples: &[f32]) -> Vec<f32> {
    let count = samples.len() as f64;
    let windowed = samples.iter().enumerate().map(|(index, &sample)| {
        let cos = |turns: f64| (turns * TAU * index as f64 / count).cos();
        let window = 0.35875 - 0.48829 * cos(1.0) + 0.14128 * cos(2.0) - 0.01168 * cos(3.0);
        Complex::from(f64::from(sample) * window * 2.0 / 0.35875 / count)
    });
    let mut bins: Vec<_> = windowed.collect();
    FftPlanner::new().plan_fft_forward(bins.len()).process(&mut bins);
    bins[..bins.len() / 2].iter().map(|bin| bin.norm() as f32).collect()
}

/// The frequency and the amplitude of the strongest tone, and the amplitude of the strongest other.
fn analyse(samples: &[f32]) -> (f32, f32, f32) {
    let bins = spectrum(samples);
    let top = (0..bins.len()).max_by(|&a, &b| bins[a].total_cmp(&bins[b])).unwrap();
    let others = bins.iter().enumerate().filter(|(bin, _)| bin.abs_diff(top) > 5).map(|(_, &level)| level);
    (top as f32 * SAMPLE_RATE as f32 / samples.len() as f32, bins[top], others.fold(0.0, f32::max))
}

fn peak(samples: &[f32]) -> f32 {
    samples.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
}

/// The largest step from one sample to the next.
fn jump(samples: &[f32]) -> f32 {
    samples.array_windows().fold(0.0, |jump, [a, b]| jump.max((a - b).abs()))
}
