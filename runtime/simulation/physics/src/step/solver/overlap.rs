//! Takes overlap out by moving the bodies, so that it never turns into speed.

use super::wave::Wave;
use crate::lanes::{each, lanes, min, or_zero};
use glam::{BVec4A, Vec2, Vec4};

const PASSES: usize = 3;
/// In pixels: the overlap that is left alone, and the least and the most that one pass takes out. Without a least, a
/// pile would never be done with it.
const SLOP: f32 = 0.01;
const PUSHES: [f32; 2] = [0.001, 2.0];
/// A larger push earns both bodies the passes after the first. What a smaller one leaves can wait for the next tick.
const SHOVE: f32 = 0.01;

#[derive(Default)]
pub(super) struct Overlap {
    /// For each mover.
    is_shoved: Vec<bool>,
}

impl Overlap {
    pub(super) fn take_out(&mut self, waves: &[Wave], paths: &mut [Vec2]) {
        self.is_shoved.clear();
        self.is_shoved.resize(paths.len(), false);
        let any = waves.iter().fold(false, |any, wave| any | self.push(wave, BVec4A::TRUE, paths));
        for _ in (1..PASSES).filter(|_| any) {
            for wave in waves {
                let is_shoved = |side: usize, lane: usize| self.is_shoved[wave.movers[side][lane] as usize];
                let wanted = each([0, 1, 2, 3], |lane| is_shoved(0, lane) | is_shoved(1, lane));
                if wanted != [false; 4] {
                    self.push(wave, BVec4A::from_array(wanted), paths);
                }
            }
        }
    }

    /// Tells whether it has shoved any.
    #[inline(always)]
    fn push(&mut self, wave: &Wave, wanted: BVec4A, paths: &mut [Vec2]) -> bool {
        let both = wave.gather(paths);
        let depth = -(wave.separation + both.relative().dot(wave.normal)) - SLOP;
        let push = or_zero(wanted & depth.cmpgt(Vec4::splat(PUSHES[0])), min(depth, Vec4::splat(PUSHES[1])));
        wave.apply(paths, both, wave.normal * push * wave.mass);
        let shoves = push.cmpgt(Vec4::splat(SHOVE));
        if shoves.any() {
            for side in 0..2 {
                let yielding = lanes((shoves & wave.inverse_masses[side].cmpgt(Vec4::ZERO)).bitmask());
                yielding.for_each(|lane| self.is_shoved[wave.movers[side][lane] as usize] = true);
            }
        }
        shoves.any()
    }
}
