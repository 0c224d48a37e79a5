//! Turns the mix down before it would clip.

use super::channel::ramp;
use super::{BLOCK, Block};

/// A little room is left for the device's own resampling.
const CEILING: f32 = 0.98;
/// The blocks for which the gain stays down: 27 ms, so that it does not follow the single waves of a low note.
const HOLD: u32 = 20;
/// The share of the way back up that a block takes. That is 63% in 130 ms.
const RELEASE: f32 = 0.01;

/// It is one block behind, and so has the gain down by the time that a peak comes. Quieter sound passes untouched.
pub(super) struct Limiter {
    waiting: Block,
    /// The most gain that `waiting` can take.
    allowed: f32,
    gain: f32,
    held: u32,
}

impl Default for Limiter {
    fn default() -> Self {
        Self { waiting: [[0.0; BLOCK]; 2], allowed: 1.0, gain: 1.0, held: 0 }
    }
}

impl Limiter {
    /// Takes a block, and returns the one before it, interleaved.
    pub(super) fn pass(&mut self, next: &Block) -> [[f32; 2]; BLOCK] {
        let peak = next.as_flattened().iter().fold(CEILING, |peak, sample| peak.max(sample.abs()));
        let allowed = self.allowed.min(CEILING / peak);
        let from = self.gain;
        if allowed <= from * (1.0 + RELEASE) && allowed < 1.0 {
            (self.gain, self.held) = (from.min(allowed), HOLD);
        } else if self.held > 0 {
            self.held -= 1;
        } else {
            // The constant gets it all the way back.
            self.gain = (from + (1.0 - from) * RELEASE + 1e-5).min(allowed);
        }
        let (gains, [left, right]) = (ramp([from, self.gain]), &self.waiting);
        let limited = std::array::from_fn(|frame| [left[frame] * gains[frame], right[frame] * gains[frame]]);
        (self.waiting, self.allowed) = (*next, CEILING / peak);
        limited
    }
}
