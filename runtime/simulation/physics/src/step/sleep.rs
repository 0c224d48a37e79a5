//! Bodies that rest are left alone. Those that touch one another make an island, which sleeps and wakes as one.

use super::bodies::Body;
use super::{Layers, MARGIN, Step};
use crate::state::Kept;
use glam::Vec2;
use std::ops::ControlFlow;

const SECONDS_TO_SLEEP: f32 = 0.5;
/// In pixels a second. A body that touches nothing rests only once it has all but stopped.
const RESTING_SPEEDS: [f32; 2] = [0.01, 0.5];
/// What one body looks at, so that a heap on one spot costs no more.
const MAX_VISITS: usize = 256;

/// A disjoint-set forest over the bodies, with a flag for each set.
#[derive(Default)]
pub(super) struct Islands {
    parents: Vec<u32>,
    flags: Vec<bool>,
}

impl Islands {
    fn reset(&mut self, count: usize) {
        self.parents.clear();
        self.parents.extend(0..count as u32);
        self.flags.clear();
        self.flags.resize(count, false);
    }

    fn root(&mut self, mut at: usize) -> usize {
        while self.parents[at] as usize != at {
            self.parents[at] = self.parents[self.parents[at] as usize];
            at = self.parents[at] as usize;
        }
        at
    }

    fn join(&mut self, a: u32, b: u32) {
        let (a, b) = (self.root(a as usize), self.root(b as usize));
        self.parents[a.max(b)] = a.min(b) as u32;
    }

    fn flag(&mut self, body: usize) -> &mut bool {
        let root = self.root(body);
        &mut self.flags[root]
    }
}

impl Body {
    /// One that is awake and still wakes nobody, or two could keep each other awake by turns.
    fn is_restless(&self) -> bool {
        let moves = self.is_active() && self.memory.still == 0.0;
        moves || self.is_disturbed || self.collider.velocity.length() > RESTING_SPEEDS[1]
    }

    /// One that stands is not expected to sink, and so does not aim at the side of the floor ahead.
    fn expect_path(&mut self, dt: f32, up: Vec2) {
        self.path = if self.memory.is_asleep { Vec2::ZERO } else { self.flight(dt).0 };
        if !self.memory.ground.is_none() {
            self.path -= up * (self.path - self.carry * dt).dot(up).clamp(-MARGIN, 0.0);
        }
    }
}

impl Step {
    /// Also builds the tree of bodies.
    pub(super) fn wake(&mut self, layers: &Layers, version: u64) {
        for body in &mut self.bodies {
            // Its island is woken below, but its way must be in the tree.
            let is_asleep = body.memory.is_asleep;
            body.memory.is_asleep &= !body.is_disturbed;
            body.expect_path(self.dt, self.up);
            body.memory.is_asleep = is_asleep;
        }
        self.build_tree();
        let has_changed = self.version.replace(version) != Some(version);
        if !self.bodies.iter().any(|body| body.memory.is_asleep) {
            return;
        }

        self.islands.reset(self.bodies.len());
        let solid = || self.earlier.iter().filter(|pair| pair.touches && !pair.is_sensed);
        let sleeper =
            |entity| self.by_entity.get(&entity).copied().filter(|&at| self.bodies[at as usize].memory.is_asleep);
        solid().filter_map(|pair| sleeper(pair.a).zip(sleeper(pair.b))).for_each(|(a, b)| self.islands.join(a, b));
        for (own, other) in solid().flat_map(|pair| [(pair.a, pair.b), (pair.b, pair.a)]) {
            let has_let_go =
                || self.body(other).map_or_else(|| self.departed.contains(&other), |body| body.is_disturbed);
            if let Some(own) = sleeper(own).filter(|_| has_let_go()) {
                *self.islands.flag(own as usize) = true;
            }
        }
        for (index, body) in self.bodies.iter().enumerate() {
            if body.memory.is_asleep
                && (body.is_disturbed || (has_changed && surroundings(body, layers) != body.memory.surroundings))
            {
                *self.islands.flag(index) = true;
            }
            if body.is_restless() && !body.collider.is_trigger {
                let (mut visits, tree) = (0..MAX_VISITS, self.tree.of(body.collider.group));
                let _ = tree.overlapping(body.collider.reach(body.path).grown(MARGIN), body.collider.mask, |at| {
                    let Body { collider, memory, .. } = &self.bodies[at];
                    if memory.is_asleep && !collider.is_trigger && collider.may_meet(&body.collider) {
                        *self.islands.flag(at) = true;
                    }
                    visits.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
                });
            }
        }
        for (index, body) in self.bodies.iter_mut().enumerate().filter(|(_, body)| body.memory.is_asleep) {
            if *self.islands.flag(index) {
                (body.memory.is_asleep, body.memory.still) = (false, 0.0);
            }
        }
    }

    pub(super) fn fall_asleep(&mut self, kept: &Kept, layers: &Layers) {
        let mut any = false;
        for body in self.bodies.iter_mut().filter(|body| body.is_active()) {
            let speed = body.collider.velocity.length().max(body.path.length() / self.dt);
            let is_held = body.touches.any || body.acceleration == Vec2::ZERO;
            let rests = is_held && body.can_sleep && speed < RESTING_SPEEDS[usize::from(body.touches.any)];
            body.memory.still = if rests { body.memory.still + self.dt } else { 0.0 };
            any |= body.memory.still >= SECONDS_TO_SLEEP;
        }
        if !any {
            return;
        }
        self.islands.reset(self.bodies.len());
        let active = |entity| self.by_entity.get(&entity).copied().filter(|&at| self.bodies[at as usize].is_active());
        let solid = kept.pairs.iter().filter(|pair| pair.touches && !pair.is_sensed);
        solid.filter_map(|pair| active(pair.a).zip(active(pair.b))).for_each(|(a, b)| self.islands.join(a, b));
        for (index, body) in self.bodies.iter().enumerate().filter(|(_, body)| body.is_active()) {
            *self.islands.flag(index) |= body.memory.still < SECONDS_TO_SLEEP;
        }
        for (index, body) in self.bodies.iter_mut().enumerate().filter(|(_, body)| body.is_active()) {
            if !*self.islands.flag(index) {
                // It ends where it began, so that its surroundings are those that the next tick finds.
                (body.memory.is_asleep, body.path, body.collider.velocity) = (true, Vec2::ZERO, Vec2::ZERO);
                body.memory.surroundings = surroundings(body, layers);
            }
        }
    }
}

/// A hash of the solid colliders without a moving body that are near, or are about to be.
fn surroundings(body: &Body, layers: &Layers) -> u64 {
    let (mut sum, mut visits) = (0_u64, 0..MAX_VISITS);
    let ([fixed, obstacles, _], group) = (layers, body.collider.group);
    let mut trees = fixed.tree.open_to(group).map(|tree| (fixed, tree)).chain([(obstacles, obstacles.tree.of(group))]);
    let _ = trees.try_for_each(|(layer, tree)| {
        tree.overlapping(body.collider.shape.bounds().grown(MARGIN), body.collider.mask, |at| {
            let other = &layer.colliders[at];
            if !other.is_trigger && other.may_meet(&body.collider) {
                let (center, velocity) = (other.shape.center, other.velocity);
                sum = sum
                    .wrapping_add(other.print(&[center.x, center.y, velocity.x, velocity.y]) ^ other.entity.to_bits());
            }
            visits.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
        })
    });
    sum
}
