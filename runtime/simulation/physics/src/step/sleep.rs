//! Bodies that rest are left alone. Those that touch one another make an island, which sleeps and wakes as one.

use super::bodies::{Body, Touches};
use super::footing::Footing;
use super::grid::Area;
use super::parties::Party;
use super::{Layers, MARGIN, Step};
use crate::state::Kept;
use caffeine_schema::Entity;
use glam::Vec2;
use std::hint::select_unpredictable;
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

    fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.root(a), self.root(b));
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
    #[inline]
    fn expect_path(&mut self, dt: f32, up: Vec2) {
        // A sleeper that is disturbed is about to be woken.
        let path = if self.memory.is_asleep && !self.is_disturbed { Vec2::ZERO } else { self.flight(dt).0 };
        let standing = path - up * (path - self.carry * dt).dot(up).clamp(-MARGIN, 0.0);
        self.path = select_unpredictable(self.memory.ground.is_none(), path, standing);
    }
}

impl Step {
    /// Also finds who may meet on the way.
    pub(super) fn expect_paths(&mut self) {
        let Self { bodies, parties, footings, neighbours, .. } = self;
        parties.resize(bodies.len(), Party::default());
        footings.resize(bodies.len(), Footing::new(Entity::NONE));
        neighbours.reaches.resize(bodies.len(), Area::NONE);
        for (((body, party), footing), reach) in
            bodies.iter_mut().zip(parties).zip(footings).zip(&mut neighbours.reaches)
        {
            body.expect_path(self.dt, self.up);
            let is_solid = body.collider.layer != 0 && !body.collider.is_trigger;
            *reach = if is_solid { Area::of(body.collider.reach(body.path)).grown(MARGIN / 2.0) } else { Area::NONE };
            (*party, *footing) = (Party::of(body), Footing::new(body.memory.ground));
        }
        let visits = self.efforts().map(|effort| effort.visits);
        self.neighbours.update(&self.bodies, visits);
    }

    pub(super) fn wake(&mut self, layers: &Layers, version: u64) {
        let has_changed = self.version.replace(version) != Some(version);
        if !self.census.has_sleepers {
            return;
        }
        self.find_wakers(layers, has_changed);
        if self.wakers.is_empty() {
            return;
        }

        self.islands.reset(self.bodies.len());
        let solid = self.earlier.pairs.iter().filter(|pair| pair.touches && !pair.is_sensed);
        let sleeper = |entity| self.roll.find(entity).filter(|&at| self.bodies[at].memory.is_asleep);
        solid.filter_map(|pair| sleeper(pair.a).zip(sleeper(pair.b))).for_each(|(a, b)| self.islands.join(a, b));
        self.wakers.iter().for_each(|&at| *self.islands.flag(at) = true);
        for (index, body) in self.bodies.iter_mut().enumerate().filter(|(_, body)| body.memory.is_asleep) {
            if *self.islands.flag(index) {
                (body.memory.is_asleep, body.memory.still) = (false, 0.0);
                self.parties[index] = Party::of(body);
                self.earlier.forget_order();
            }
        }
    }

    /// The sleepers that have a reason of their own to wake.
    fn find_wakers(&mut self, layers: &Layers, has_changed: bool) {
        let Self { bodies, wakers, marks: are_restless, roll, neighbours, departed, .. } = self;
        let mut is_any_disturbed = false;
        wakers.clear();
        are_restless.clear();
        are_restless.extend(bodies.iter().enumerate().map(|(index, body)| {
            let is_unsettled = || has_changed && surroundings(body, layers) != body.memory.surroundings;
            if body.memory.is_asleep && (body.is_disturbed || is_unsettled()) {
                wakers.push(index);
            }
            is_any_disturbed |= body.is_disturbed;
            body.is_restless()
        }));
        let is_asleep = |&at: &usize| bodies[at].memory.is_asleep;
        if is_any_disturbed || !departed.is_empty() {
            let is_disturbed = |at: usize| are_restless[at] && bodies[at].is_disturbed;
            let has_let_go = |entity| roll.find(entity).map_or_else(|| departed.contains(&entity), is_disturbed);
            for pair in self.earlier.pairs.iter().filter(|pair| pair.touches && !pair.is_sensed) {
                for (own, other) in [(pair.a, pair.b), (pair.b, pair.a)] {
                    if has_let_go(other) {
                        wakers.extend(roll.find(own).filter(is_asleep));
                    }
                }
            }
        }
        for &[a, b] in &neighbours.pairs {
            for (own, other) in [(a as usize, b as usize), (b as usize, a as usize)] {
                if are_restless[other] && is_asleep(&own) && neighbours.are_near([a, b]) {
                    wakers.push(own);
                }
            }
        }
    }

    /// Also settles what each stands on. Tells whether none was awake.
    pub(super) fn fall_asleep(&mut self, kept: &Kept, layers: &Layers) -> bool {
        let (mut any, mut are_asleep) = (false, true);
        for body in &mut self.bodies {
            body.memory.ground = if body.is_dynamic() { body.touches.ground } else { Entity::NONE };
            if body.is_active() {
                let touches = body.touches.sides & Touches::ANY != 0;
                let is_slow = || {
                    let speed = body.collider.velocity.length().max(body.path.length() / self.dt);
                    speed < RESTING_SPEEDS[usize::from(touches)]
                };
                let rests = body.can_sleep && (touches || body.acceleration == Vec2::ZERO) && is_slow();
                body.memory.still = if rests { body.memory.still + self.dt } else { 0.0 };
                (any, are_asleep) = (any | (body.memory.still >= SECONDS_TO_SLEEP), false);
            }
        }
        if any {
            self.put_islands_to_sleep(kept, layers);
        }
        are_asleep
    }

    fn put_islands_to_sleep(&mut self, kept: &Kept, layers: &Layers) {
        self.islands.reset(self.bodies.len());
        let active = |entity| self.roll.find(entity).filter(|&at| self.bodies[at].is_active());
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
                self.earlier.forget_order();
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
