//! From any number of channels to two.

use std::f32::consts::FRAC_1_SQRT_2;

use symphonia::core::audio::Position as Speaker;

const LEFT: Speaker = Speaker::FRONT_LEFT_CENTER
    .union(Speaker::REAR_LEFT)
    .union(Speaker::SIDE_LEFT)
    .union(Speaker::TOP_FRONT_LEFT)
    .union(Speaker::TOP_REAR_LEFT);
const RIGHT: Speaker = Speaker::FRONT_RIGHT_CENTER
    .union(Speaker::REAR_RIGHT)
    .union(Speaker::SIDE_RIGHT)
    .union(Speaker::TOP_FRONT_RIGHT)
    .union(Speaker::TOP_REAR_RIGHT);

/// What each channel gives to the left and to the right.
pub(crate) struct Downmix(Vec<[f32; 2]>);

impl Downmix {
    /// `speakers` has a bit for each channel, in their order. Channels without one go left and right in turns.
    pub(super) fn new(channels: usize, speakers: u64) -> Self {
        let speakers = Speaker::from_bits_truncate(speakers);
        let mut all: Vec<_> = match channels {
            1 => vec![[1.0, 1.0]],
            3.. if speakers.iter().count() == channels => speakers.iter().map(weights).collect(),
            _ => [[1.0, 0.0], [0.0, 1.0]].into_iter().cycle().take(channels).collect(),
        };
        // Scaled so that no side can get louder than the file's own peak.
        let sum = [0, 1].map(|side| all.iter().map(|to| to[side]).sum()).into_iter().fold(1.0, f32::max);
        all.as_flattened_mut().iter_mut().for_each(|weight| *weight /= sum);
        Self(all)
    }

    pub(crate) fn frames(&self, interleaved: &[f32]) -> impl ExactSizeIterator<Item = [f32; 2]> {
        interleaved.chunks_exact(self.0.len()).map(|frame| {
            let add = |[left, right]: [f32; 2], (sample, to): (&f32, &[f32; 2])| {
                [left + sample * to[0], right + sample * to[1]]
            };
            frame.iter().zip(&self.0).fold([0.0; 2], add)
        })
    }
}

/// The usual fold-down of surround sound: all but the front pair at -3 dB.
fn weights(speaker: Speaker) -> [f32; 2] {
    match speaker {
        Speaker::FRONT_LEFT => [1.0, 0.0],
        Speaker::FRONT_RIGHT => [0.0, 1.0],
        _ if LEFT.contains(speaker) => [FRAC_1_SQRT_2, 0.0],
        _ if RIGHT.contains(speaker) => [0.0, FRAC_1_SQRT_2],
        _ => [FRAC_1_SQRT_2; 2],
    }
}
