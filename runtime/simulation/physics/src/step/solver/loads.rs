//! A crate that is shoved against a wall shivers within each tick, which would carry its load off like a conveyor.
//! So what lies on a body, has a grip on it and has all but stayed in place is put back.

use super::wave::Wave;
use crate::lanes::Vec2x4;
use glam::{Vec2, Vec4};
use std::hint::select_unpredictable;

/// In pixels a tick.
const MAX_CREEP: f32 = 0.05;

#[derive(Default)]
pub(super) struct Loads {
    /// For each mover, the one that it lies on, until that has been dealt with. Otherwise zero.
    supports: Vec<u32>,
    slips: Vec<f32>,
    /// Loads that wait for their supports, each with its own.
    waiting: Vec<(usize, usize)>,
}

impl Loads {
    /// `unpushed` has the paths before overlap was taken out. Mover zero is nobody.
    pub(super) fn hold(&mut self, waves: &[Wave], paths: &mut [Vec2], unpushed: &[Vec2], up: Vec2) {
        let Self { supports, slips, waiting } = self;
        supports.clear();
        supports.resize(paths.len(), 0);
        // Backwards, so that the first support counts.
        for wave in waves.iter().rev() {
            let rise = wave.normal.dot(Vec2x4::splat(up));
            let grips = wave.has_pushed & wave.friction.cmpgt(Vec4::ZERO) & wave.inverse_masses[1].cmpgt(Vec4::ZERO);
            let holds = (grips & rise.abs().cmpgt(Vec4::splat(0.999))).bitmask();
            for lane in (0..4).filter(|_| holds != 0) {
                let (a, b) = (wave.movers[0][lane], wave.movers[1][lane]);
                let (load, support) = select_unpredictable(rise[lane] > 0.0, (a, b), (b, a));
                supports[select_unpredictable(holds >> lane & 1 != 0, load, 0) as usize] = support;
            }
        }
        supports[0] = 0;
        slips.clear();
        slips.resize(paths.len(), 0.0);
        let across = up.perp();
        for first in 0..paths.len() {
            let (mut load, mut below) = (first, std::mem::take(&mut supports[first]) as usize);
            if below == 0 {
                continue;
            }
            while supports[below] != 0 {
                waiting.push((load, below));
                (load, below) = (below, std::mem::take(&mut supports[below]) as usize);
            }
            loop {
                let slip = (unpushed[load] - paths[below]).dot(across) + slips[below];
                slips[load] = if slip.abs() < MAX_CREEP { slip } else { 0.0 };
                let Some(next) = waiting.pop() else { break };
                (load, below) = next;
            }
        }
        paths.iter_mut().zip(&*slips).for_each(|(path, slip)| *path -= across * slip);
    }
}
