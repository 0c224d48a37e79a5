//! Sounds to play, and what comes out.

use caffeine::audio::{SAMPLE_RATE, WavWriter};
use std::f64::consts::TAU;

/// A WAV file of a cosine on both sides.
pub(crate) fn tone(hertz: f64, level: f64, seconds: f64) -> Vec<u8> {
    let rate = f64::from(SAMPLE_RATE);
    let frame = |index| [(level * (TAU * hertz * f64::from(index) / rate).cos()) as f32; 2];
    let mut file = Vec::new();
    let mut writer = WavWriter::new(std::io::Cursor::new(&mut file)).unwrap();
    writer.write(&Vec::from_iter((0..(seconds * rate).round() as u32).flat_map(frame))).unwrap();
    writer.finish().unwrap();
    file
}

/// Samples, left and right in turns.
#[derive(Debug, PartialEq)]
pub(crate) struct Mix(pub(crate) Vec<f32>);

impl Mix {
    pub(crate) fn of_pcm(bytes: &[u8]) -> Self {
        Self(bytes.as_chunks().0.iter().map(|&sample| f32::from(i16::from_le_bytes(sample)) / 32768.0).collect())
    }

    pub(crate) fn side(&self, side: usize) -> impl ExactSizeIterator<Item = f32> {
        self.0.chunks_exact(2).map(move |frame| frame[side])
    }

    /// The amplitude of one frequency on each side, to two places.
    pub(crate) fn levels(&self, hertz: f64) -> [f64; 2] {
        [0, 1].map(|side| {
            let (count, mut sum) = (self.side(side).len() as f64, [0.0; 2]);
            for (index, sample) in self.side(side).enumerate() {
                let weighted = f64::from(sample) * (1.0 - (TAU * index as f64 / count).cos());
                let (sin, cos) = (TAU * hertz * index as f64 / f64::from(SAMPLE_RATE)).sin_cos();
                sum = [sum[0] + weighted * cos, sum[1] + weighted * sin];
            }
            (200.0 * sum[0].hypot(sum[1]) / count).round() / 100.0
        })
    }

    pub(crate) fn peak(&self) -> f32 {
        self.0.iter().fold(0.0, |peak, sample| peak.max(sample.abs()))
    }

    /// The largest step from one frame to the next.
    pub(crate) fn jump(&self) -> f32 {
        self.0.array_windows().fold(0.0, |jump, [a, _, b]| jump.max((a - b).abs()))
    }
}
