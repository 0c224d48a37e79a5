//! The pairs between a sleeper and what does not move. Nobody seeks them, so they are carried from tick to tick.

use super::Step;
use super::bodies::Body;
use super::footing::sides;
use super::meeting::LEVEL;
use crate::state::Kept;
use caffeine_schema::Entity;
use glam::Vec2;

/// What they have shown of a sleeper.
#[derive(Clone, Copy)]
pub(super) struct Bed {
    body: u32,
    sides: u8,
    ground: Entity,
}

impl Body {
    /// `normal` points from the other to this one.
    fn keep_touching(&mut self, other: Entity, normal: Vec2, up: Vec2) {
        let (touches, rise) = (&mut self.touches, normal.dot(up));
        touches.sides |= sides(normal, rise)[0];
        if rise > LEVEL && (touches.ground.is_none() || other == self.memory.ground) {
            (touches.ground, touches.carry) = (other, Vec2::ZERO);
        }
    }
}

impl Step {
    pub(super) fn keep_dormant_pairs(&mut self, kept: &mut Kept) {
        let (known, start) = (self.earlier.dormant.take(), kept.pairs.len());
        if !self.census.has_sleepers {
            return;
        }
        // A contact with a body that is awake has a say in what a sleeper touches.
        let are_alone = !self.blockers.iter().any(|pair| self.bodies[pair[1] as usize].memory.is_asleep);
        match known.filter(|_| are_alone) {
            Some(same) => {
                kept.pairs.extend_from_slice(&self.earlier.pairs[same.clone()]);
                self.earlier.lasts[same].fill(true);
                for bed in &self.beds {
                    let touches = &mut self.bodies[bed.body as usize].touches;
                    (touches.sides, touches.ground) = (bed.sides, bed.ground);
                }
            }
            None => self.sift_dormant_pairs(kept),
        }
        self.earlier.dormant = are_alone.then_some(start..kept.pairs.len());
    }

    fn sift_dormant_pairs(&mut self, kept: &mut Kept) {
        for (index, pair) in self.earlier.pairs.iter().enumerate().filter(|(_, pair)| pair.touches && !pair.is_sensed) {
            let ends = [pair.a, pair.b].map(|entity| self.roll.find(entity));
            let bodies = || ends.iter().flatten().map(|&at| &self.bodies[at]);
            if bodies().any(|body| body.memory.is_asleep) && !bodies().any(Body::is_active) {
                kept.pairs.push(*pair);
                self.earlier.lasts[index] = true;
                for (at, other, normal) in [(ends[0], pair.b, pair.normal), (ends[1], pair.a, -pair.normal)] {
                    at.into_iter().for_each(|at| self.bodies[at].keep_touching(other, normal, self.up));
                }
            }
        }
        let sleepers = self.bodies.iter().zip(0..).filter(|(it, _)| it.memory.is_asleep);
        self.beds.clear();
        self.beds.extend(sleepers.map(|(it, body)| Bed { body, sides: it.touches.sides, ground: it.touches.ground }));
    }
}
