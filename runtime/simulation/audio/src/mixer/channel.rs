//! One sound in the mixer.

use super::kernel::{Kernels, MAX_STEP, MAX_TAPS};
use super::source::Source;
use super::{BLOCK, Block};
use crate::SAMPLE_RATE;

/// The blocks over which a sound is stopped, paused or taken up in its middle: 11 ms.
pub(super) const FADE: u32 = 8;
/// The same at a sound's own start and end, where more would blunt it: 2.7 ms.
const EDGE: u32 = 2;

/// What can be changed while a sound plays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Control {
    pub(crate) gains: [f32; 2],
    pub(crate) speed: f32,
    pub(crate) looped: bool,
}

/// A value that goes to its target in a straight line.
struct Glide {
    value: f32,
    target: f32,
    blocks: u32,
}

impl Glide {
    fn at(value: f32) -> Self {
        Self { value, target: value, blocks: 0 }
    }

    fn aim(&mut self, target: f32, blocks: u32) {
        if target != self.target {
            (self.target, self.blocks) = (target, blocks);
        }
    }

    /// The values at the start and at the end of the next block.
    fn next(&mut self) -> [f32; 2] {
        let from = self.value;
        self.value = if self.blocks > 1 { from + (self.target - from) / self.blocks as f32 } else { self.target };
        self.blocks = self.blocks.saturating_sub(1);
        [from, self.value]
    }
}

/// The tables and buffers that all channels share.
pub(super) struct Bench {
    kernels: &'static Kernels,
    /// The frames of a sound that one block is made from.
    window: [Vec<f32>; 2],
}

impl Bench {
    pub(super) fn new() -> Self {
        Self { kernels: Kernels::get(), window: [(); 2].map(|()| vec![0.0; BLOCK * MAX_STEP + MAX_TAPS + 2]) }
    }
}

pub(crate) struct Channel {
    source: Source,
    /// In frames of the sound, counted on through its loops.
    frame: u64,
    fraction: f64,
    /// The frame at which it ends, unless it loops.
    end: Option<u64>,
    gains: [Glide; 2],
    speed: Glide,
    /// Goes to 0 when it is stopped or held, or its stream runs dry.
    presence: Glide,
    is_stopped: bool,
}

impl Channel {
    pub(crate) fn new(source: Source, first: u64, Control { gains, speed, looped }: Control) -> Self {
        Self {
            end: (!looped).then_some(source.sound().frames),
            source,
            frame: first,
            fraction: 0.0,
            gains: gains.map(Glide::at),
            speed: Glide::at(speed),
            presence: Glide::at(0.0),
            is_stopped: false,
        }
    }

    pub(super) fn control(&mut self, Control { gains, speed, looped }: Control, blocks: u32) {
        self.gains.iter_mut().zip(gains).for_each(|(gain, target)| gain.aim(target, blocks));
        self.speed.aim(speed, blocks);
        // Too close to the end of a round, there would be no time to fade out.
        let soonest = self.frame + (self.step(self.speed.value) * f64::from(EDGE) * BLOCK as f64) as u64;
        let end = self.end.unwrap_or_else(|| (soonest + 1).next_multiple_of(self.source.sound().frames));
        self.end = (!looped).then_some(end);
    }

    pub(super) fn stop(&mut self) {
        self.is_stopped = true;
    }

    /// Adds its next block to `mixed`, and tells whether it has more.
    pub(super) fn mix(&mut self, mixed: &mut Block, is_held: bool, bench: &mut Bench) -> bool {
        // A stream fades out while it still has the frames for that.
        let fastest = self.step(self.speed.value.max(self.speed.target));
        let lead = (fastest * f64::from(2 * FADE) * BLOCK as f64) as u64 + MAX_TAPS as u64;
        let is_wanted = !self.is_stopped && !is_held && self.source.has_until(self.frame + lead);
        self.presence.aim(f32::from(is_wanted), if is_wanted && self.frame == 0 { EDGE } else { FADE });
        let presence = self.presence.next();
        if presence == [0.0; 2] {
            return !self.is_stopped;
        }

        let [_, speed] = self.speed.next();
        let step = self.step(speed);
        let gains = self.gains.each_mut().map(Glide::next);
        if gains != [[0.0; 2]; 2] {
            let (block, envelope) = (self.resample(step, bench), self.envelope(step, presence));
            for (side, mixed) in mixed.iter_mut().enumerate() {
                let (samples, gains) = (&block[side.min(self.source.planes() - 1)], ramp(gains[side]));
                for frame in 0..BLOCK {
                    mixed[frame] += samples[frame] * gains[frame] * envelope[frame];
                }
            }
        }
        let position = self.fraction + step * BLOCK as f64;
        (self.frame, self.fraction) = (self.frame + position as u64, position.fract());
        self.source.forget_before(self.frame.saturating_sub(MAX_TAPS as u64));
        self.end.is_none_or(|end| self.frame < end)
    }

    /// Frames of the sound for each of the mix.
    fn step(&self, speed: f32) -> f64 {
        let step = f64::from(speed) * f64::from(self.source.sound().sample_rate) / f64::from(SAMPLE_RATE);
        step.min(MAX_STEP as f64)
    }

    fn resample(&mut self, step: f64, Bench { kernels, window }: &mut Bench) -> Block {
        let mut block = [[0.0; BLOCK]; 2];
        if step == 1.0 && self.fraction == 0.0 {
            self.source.read(self.frame as i64, self.end, block.each_mut().map(|plane| &mut plane[..]));
            return block;
        }
        let kernel = kernels.for_step(step);
        let length = (self.fraction + step * BLOCK as f64) as usize + kernel.taps + 1;
        let first = self.frame as i64 - kernel.before() as i64;
        self.source.read(first, self.end, window.each_mut().map(|plane| &mut plane[..length]));
        match (self.source.planes(), &mut block) {
            (1, [mono, _]) => kernel.resample([&window[0]], self.fraction, step, [mono]),
            (_, [left, right]) => kernel.resample([&window[0], &window[1]], self.fraction, step, [left, right]),
        }
        block
    }

    /// Many files end far from zero, so the last frames of any are faded out.
    fn envelope(&self, step: f64, presence: [f32; 2]) -> [f32; BLOCK] {
        let mut envelope = ramp(presence);
        let edge = (EDGE as usize * BLOCK) as f32;
        let left =
            self.end.map_or(f32::MAX, |end| ((end.saturating_sub(self.frame) as f64 - self.fraction) / step) as f32);
        if left < edge + BLOCK as f32 {
            for (frame, gain) in envelope.iter_mut().enumerate() {
                *gain *= ((left - frame as f32) / edge).clamp(0.0, 1.0);
            }
        }
        envelope
    }
}

/// A line over one block, which reaches `to` with its last frame.
pub(super) fn ramp([from, to]: [f32; 2]) -> [f32; BLOCK] {
    let slope = (to - from) / BLOCK as f32;
    std::array::from_fn(|frame| from + slope * (frame as i32 + 1) as f32)
}
