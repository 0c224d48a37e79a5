//! A clip, or a state of a machine with its blend, as one entity plays it.

use caffeine_graphics::model::Model;

use super::cycle::Cycle;
use crate::machine::{Leaf, State, Values};
use crate::{Label, Machine};

/// What a clip without a length counts as, in seconds.
pub(super) const SHORTEST: f32 = 1e-3;

#[derive(Clone, Copy)]
pub(super) struct Motion<'m> {
    /// Or the name of the blend.
    pub(super) clip: Label,
    pub(super) state: Option<(&'m Machine, &'m State, &'m Values)>,
    pub(super) cycle: Cycle,
}

impl<'m> Motion<'m> {
    pub(super) fn leaves(&self, mut visit: impl FnMut(Leaf<'_>)) {
        match self.state {
            Some((machine, &State { blend: Some(blend), .. }, values)) => machine.leaves(blend, values, &mut visit),
            _ => visit(Leaf::whole(&self.clip)),
        }
    }

    /// Its events. They are about the clips that are in sync, so there are none while only others play.
    pub(super) fn moments(&self) -> &'m [(f64, Label)] {
        let (moments, mut is_heard) = (self.state.map_or(&[][..], |(_, state, _)| &state.moments), false);
        if !moments.is_empty() {
            self.leaves(|leaf| is_heard |= leaf.sync);
        }
        if is_heard { moments } else { &[] }
    }

    /// The weighted mean of the seconds of the clips that are in sync, or else of the others. A single pose has no pace
    /// to add to it.
    pub(super) fn length(&self, model: &Model) -> f32 {
        let mut sums = [(0.0, 0.0); 2];
        self.leaves(|leaf| {
            if let Some(duration) = model.find_clip(leaf.clip).map(|clip| model.duration(clip)).filter(|&it| it > 0.0) {
                let (seconds, weight) = &mut sums[usize::from(!leaf.sync)];
                (*seconds, *weight) = (*seconds + leaf.weight * duration / leaf.speed, *weight + leaf.weight);
            }
        });
        let mean = sums.into_iter().find(|&(_, weight)| weight > 0.0).map(|(seconds, weight)| seconds / weight);
        mean.filter(|mean: &f32| *mean >= SHORTEST).map_or(SHORTEST, |mean| mean.min(f32::MAX))
    }
}
