//! Resampling with a windowed sinc.
//!
//! A sound that is read faster than the mix runs has to lose what the mix cannot hold, or that folds back as aliasing.
//! So there is a kernel for each quarter of an octave of speed, each wider and duller than the last.

use std::f64::consts::PI;
use std::sync::OnceLock;

use glam::Vec4;

use super::BLOCK;

/// The most frames of a sound for one of the mix: 768 kHz at four times its speed.
pub(super) const MAX_STEP: usize = 64;
pub(super) const MAX_TAPS: usize = TAPS * MAX_STEP + LANES;

/// Of the narrowest kernel. With `BETA` they give 75 dB of rejection, 0.07 of the rate past the cutoff.
const TAPS: usize = 32;
const BETA: f64 = 7.5;
/// As a share of the lower of the two rates.
const CUTOFF: f64 = 0.46;
/// The places between two frames at which the narrowest kernel is stored. Those between are interpolated.
const PHASES: usize = 128;
const KERNELS_PER_OCTAVE: u32 = 4;
/// Taps are summed in two vectors of four.
const LANES: usize = 8;

pub(super) struct Kernels(Vec<Kernel>);

pub(super) struct Kernel {
    max_step: f64,
    pub(super) taps: usize,
    phases: usize,
    /// For each phase and each eight taps: their weights, and what those gain up to the next phase.
    table: Vec<[Vec4; 4]>,
}

impl Kernels {
    pub(super) fn get() -> &'static Self {
        static KERNELS: OnceLock<Kernels> = OnceLock::new();
        let kernel = |index: u32| Kernel::new((f64::from(index) / f64::from(KERNELS_PER_OCTAVE)).exp2());
        KERNELS.get_or_init(|| Self((0..=MAX_STEP.ilog2() * KERNELS_PER_OCTAVE).map(kernel).collect()))
    }

    pub(super) fn for_step(&self, step: f64) -> &Kernel {
        &self.0[self.0.partition_point(|kernel| kernel.max_step < step).min(self.0.len() - 1)]
    }
}

impl Kernel {
    fn new(max_step: f64) -> Self {
        let taps = ((TAPS as f64 * max_step) as usize).next_multiple_of(LANES);
        let phases = (PHASES as f64 / max_step).ceil() as usize;
        let mut kernel = Self { max_step, taps, phases, table: Vec::new() };
        let rows: Vec<_> = (0..=phases).map(|phase| kernel.weights(phase as f64 / phases as f64)).collect();
        for [own, next] in rows.array_windows() {
            for (own, next) in own.chunks_exact(LANES).zip(next.chunks_exact(LANES)) {
                let ([a, b], [next_a, next_b]) = (halves(own), halves(next));
                kernel.table.push([a, b, next_a - a, next_b - b]);
            }
        }
        kernel
    }

    /// For a point `fraction` past a frame. They add up to 1, so that a constant stays constant.
    fn weights(&self, fraction: f64) -> Vec<f32> {
        let weight = |tap: usize| {
            let offset = tap as f64 - self.before() as f64 - fraction;
            let angle = 2.0 * PI * CUTOFF * offset / self.max_step;
            let sinc = if angle == 0.0 { 1.0 } else { angle.sin() / angle };
            let reach = offset / (self.taps / 2) as f64;
            sinc * bessel(BETA * (1.0 - reach * reach).max(0.0).sqrt())
        };
        let weights: Vec<_> = (0..self.taps).map(weight).collect();
        let sum: f64 = weights.iter().sum();
        weights.iter().map(|weight| (weight / sum) as f32).collect()
    }

    /// How many of its taps lie before the frame that it is at.
    pub(super) fn before(&self) -> usize {
        self.taps / 2 - 1
    }

    /// Fills a block for each plane. The planes start [`before`](Self::before) the frame that `start` is past.
    pub(super) fn resample<const PLANES: usize>(
        &self,
        planes: [&[f32]; PLANES],
        start: f64,
        step: f64,
        mut blocks: [&mut [f32; BLOCK]; PLANES],
    ) {
        // Positions have 32 bits of fraction, which drift by less than a hundred-millionth of a frame in a block.
        const ONE: f64 = (1_u64 << 32) as f64;
        let (mut position, step, row) = ((start * ONE) as u64, (step * ONE) as u64, self.taps / LANES);
        for frame in 0..BLOCK {
            let phase = u64::from(position as u32) * self.phases as u64;
            let between = Vec4::splat(phase as u32 as f32 / ONE as f32);
            let weights = &self.table[(phase >> 32) as usize * row..][..row];
            let samples = planes.map(|plane| &plane[(position >> 32) as usize..].as_chunks::<LANES>().0[..row]);
            let mut sums = [Vec4::ZERO; PLANES];
            for (index, &[a, b, to_a, to_b]) in weights.iter().enumerate() {
                let (a, b) = (a + to_a * between, b + to_b * between);
                for plane in 0..PLANES {
                    let [first, second] = halves(&samples[plane][index]);
                    sums[plane] += a * first + b * second;
                }
            }
            for (block, sum) in blocks.iter_mut().zip(sums) {
                block[frame] = sum.element_sum();
            }
            position += step;
        }
    }
}

#[inline]
fn halves(eight: &[f32]) -> [Vec4; 2] {
    [Vec4::from_slice(eight), Vec4::from_slice(&eight[4..])]
}

/// The modified Bessel function I₀, of which Kaiser's window is made.
fn bessel(x: f64) -> f64 {
    let terms = (1..20).scan(1.0, |term, k| {
        *term *= (x / f64::from(2 * k)).powi(2);
        Some(*term)
    });
    1.0 + terms.sum::<f64>()
}
