//! The mixer without a device.

use super::streams::Streams;
use super::{Cue, Output};
use crate::{Mixer, SAMPLE_RATE};

/// Streams are topped up this often, in samples, which even the highest speed cannot use up.
const STRETCH: usize = 2 * 2048;

/// An [`Output`] and its [`Mixer`] on one thread, moved by ticks. The same cues give the same samples.
pub struct Offline {
    pub(crate) output: Output,
    pub(crate) mixer: Mixer,
    tick_rate: u32,
    /// The part of a frame that the ticks so far have left over, times the tick rate.
    owed: u32,
    samples: Vec<f32>,
}

impl Offline {
    /// Silence so far.
    pub fn new(tick_rate: u32) -> Self {
        let (output, mixer) = Output::with_streams(tick_rate, Streams::Here(Vec::new()));
        Self { output, mixer, tick_rate, owed: 0, samples: Vec::new() }
    }

    /// As [`Output::follow`], or [`Output::hold`]. Returns one tick of sound, left and right in turns.
    pub fn tick(&mut self, cues: &[Cue], is_held: bool) -> &[f32] {
        if is_held {
            self.output.hold();
        } else {
            self.output.follow(cues);
        }
        self.owed += SAMPLE_RATE;
        self.samples.resize(2 * (self.owed / self.tick_rate) as usize, 0.0);
        self.owed %= self.tick_rate;
        for stretch in self.samples.chunks_mut(STRETCH) {
            self.output.streams.fill();
            self.mixer.render(stretch);
        }
        &self.samples
    }
}
