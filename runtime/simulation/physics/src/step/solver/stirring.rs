//! Follows an impact as it spreads, so that only the bodies which it reaches get more passes.

use super::wave::{Blows, Wave};
use crate::lanes::{each, lanes, max};
use glam::{BVec4A, Vec4};

/// In pixels a second: the speed that makes an impact, and the change that stirs a body.
const IMPACT: f32 = 30.0;
const STIR: f32 = 1.0;

#[derive(Default)]
pub(super) struct Stirring {
    has_impact: bool,
    /// For each mover, the last pass in which an impact changed its velocity by much, or zero.
    passes: Vec<f32>,
}

impl Stirring {
    /// `fastest` is the highest speed at which any two are to meet.
    pub(super) fn reset(&mut self, movers: usize, fastest: f32) {
        self.has_impact = fastest > IMPACT;
        self.passes.clear();
        self.passes.resize(movers, 0.0);
    }

    /// The lanes with a body that was stirred in this pass or later.
    #[inline(always)]
    pub(super) fn since(&self, wave: &Wave, pass: u32) -> BVec4A {
        if !self.has_impact {
            return BVec4A::FALSE;
        }
        let last = |side: usize| Vec4::from_array(each(wave.movers[side], |at| self.passes[at as usize]));
        max(last(0), last(1)).cmpge(Vec4::splat(pass as f32))
    }

    /// Tells whether a change of the impulses along the normals has stirred a body.
    #[inline(always)]
    pub(super) fn note(&mut self, wave: &Wave, blows: &Blows, change: Vec4, pass: u32) -> bool {
        if !self.has_impact {
            return false;
        }
        let is_large = change.abs().cmpgt(STIR * wave.mass);
        if !is_large.any() {
            return false;
        }
        let stirs = is_large & (blows.speed.cmpgt(Vec4::splat(IMPACT)) | self.since(wave, 1));
        for side in 0..2 {
            for lane in lanes((stirs & wave.inverse_masses[side].cmpgt(Vec4::ZERO)).bitmask()) {
                self.passes[wave.movers[side][lane] as usize] = pass as f32;
            }
        }
        stirs.any()
    }
}
