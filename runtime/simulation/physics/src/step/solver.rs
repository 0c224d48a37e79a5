//! Impulses that keep bodies apart, one contact after another.
//!
//! Contacts are rigid. Soft ones settle sooner, but sag under load, which shows in a stack of pixel art. Overlap is
//! taken out by moving the bodies afterwards, so that it never turns into speed.

use super::MARGIN;
use super::bodies::Body;
use super::contacts::Contact;
use crate::collider::{MAX_SPEED, limited};
use crate::index::Sort;
use glam::Vec2;

/// The passes of a substep over all contacts, and the most over those of bodies that an impact has stirred. What
/// that leaves unsolved would come back as a bounce, since the next substep starts from its impulses. Giving resting
/// bodies more passes by turns would keep a stack rocking.
const PASSES: [u32; 2] = [2, 12];
/// In pixels a second: the speed that makes an impact, and the change that stirs a body.
const IMPACT: f32 = 30.0;
const STIR: f32 = 1.0;
const PUSH_PASSES: usize = 3;
/// The overlap that is left alone, and the most that one pass takes out, in pixels.
const SLOP: f32 = 0.01;
const MAX_PUSH: f32 = 2.0;
/// How many bodies on top of one another are held in place, if they slip by less than so many pixels in a tick.
const MAX_LOAD: usize = 8;
const MAX_CREEP: f32 = 0.05;

#[derive(Clone, Copy, Default)]
struct Mover {
    velocity: Vec2,
    path: Vec2,
    /// The last pass in which an impact changed its velocity by much, or zero.
    stirred: u32,
    /// The part of `path` that took out overlap.
    pushed: Vec2,
    /// The body that it lies on and has a grip on.
    support: Option<u32>,
    slip: f32,
}

#[derive(Clone, Copy)]
struct Constraint {
    movers: [u32; 2],
    inverse_masses: [f32; 2],
    /// That of the pair.
    mass: f32,
    normal: Vec2,
    separation: f32,
    friction: f32,
    /// Along the normal and across it, in this substep.
    impulses: Vec2,
    is_impact: bool,
    has_pushed: bool,
}

#[derive(Default)]
pub(super) struct Solver {
    /// One for each body, one that stands still, and one for each contact with a moving obstacle.
    movers: Vec<Mover>,
    constraints: Vec<Constraint>,
    /// For each mover, what a substep multiplies its velocity by and then adds, if it has a contact.
    drives: Vec<Option<(f32, Vec2)>>,
}

impl Constraint {
    #[inline]
    fn separation(&self, movers: &[Mover]) -> f32 {
        self.separation + (movers[self.movers[0] as usize].path - movers[self.movers[1] as usize].path).dot(self.normal)
    }

    #[inline]
    fn velocity(&self, movers: &[Mover]) -> Vec2 {
        movers[self.movers[0] as usize].velocity - movers[self.movers[1] as usize].velocity
    }

    #[inline]
    fn apply(&self, movers: &mut [Mover], impulses: Vec2) {
        let impulse = self.normal.rotate(impulses);
        movers[self.movers[0] as usize].velocity += impulse * self.inverse_masses[0];
        movers[self.movers[1] as usize].velocity -= impulse * self.inverse_masses[1];
    }

    /// They may close by as much as is left between them, and no more. Tells whether that has stirred one.
    #[inline]
    fn solve(&mut self, movers: &mut [Mover], rate: f32, pass: u32) -> bool {
        let velocity = self.velocity(movers);
        let excess = velocity.dot(self.normal) + self.separation(movers).max(0.0) * rate;
        let along = (self.impulses.x - self.mass * excess).max(0.0);
        let grip = self.friction * along;
        let across = (self.impulses.y - self.mass * velocity.dot(self.normal.perp())).max(-grip).min(grip);
        let before = std::mem::replace(&mut self.impulses, Vec2::new(along, across));
        self.apply(movers, self.impulses - before);
        let is_shaken = || self.is_impact || self.movers.iter().any(|&at| movers[at as usize].stirred > 0);
        let stirs = (along - before.x).abs() > STIR * self.mass && is_shaken();
        if stirs {
            for side in (0..2).filter(|&side| self.inverse_masses[side] > 0.0) {
                movers[self.movers[side] as usize].stirred = pass;
            }
        }
        stirs
    }
}

impl Solver {
    /// Gives each body its way and its velocity at the end, and each contact its forces.
    pub(super) fn solve(&mut self, bodies: &mut [Body], contacts: &mut [Contact], dt: f32, substeps: u32, up: Vec2) {
        let step = dt / substeps as f32;
        self.prepare(bodies, contacts, step);
        let Self { movers, constraints, drives } = self;
        for substep in 0..=substeps {
            for (mover, &(keep, gain)) in
                movers.iter_mut().zip(&*drives).filter_map(|(mover, drive)| Some((mover, drive.as_ref()?)))
            {
                mover.path += if substep > 0 { mover.velocity * step } else { Vec2::ZERO };
                mover.velocity = if substep < substeps { mover.velocity * keep + gain } else { mover.velocity };
            }
            if substep < substeps {
                constraints.iter().for_each(|constraint| constraint.apply(movers, constraint.impulses));
            }
            // The last round only stops those that have just arrived.
            let sure = if substep < substeps { PASSES[0] } else { 1 };
            for turn in 1..=PASSES[1] {
                let (pass, mut any) = (substep * PASSES[1] + turn, false);
                for constraint in &mut *constraints {
                    if turn <= sure || constraint.movers.iter().any(|&at| movers[at as usize].stirred + 1 >= pass) {
                        any |= constraint.solve(movers, step.recip(), pass);
                    }
                }
                if turn >= sure && !any {
                    break;
                }
            }
            for constraint in constraints.iter_mut().filter(|constraint| constraint.impulses.x > 0.0) {
                constraint.has_pushed = true;
            }
        }
        for (constraint, contact) in constraints.iter_mut().zip(contacts) {
            // The next tick is not to start from the force of a blow.
            let (forces, is_struck) =
                (constraint.impulses / step, |&at: &u32| movers[at as usize].stirred > (substeps - 1) * PASSES[1]);
            if forces.x <= contact.forces.x || !constraint.movers.iter().any(is_struck) {
                contact.forces = forces;
            }
            contact.has_pushed = constraint.has_pushed;
            if contact.rebound > 0.0 && constraint.has_pushed {
                let lacking = contact.rebound - constraint.velocity(movers).dot(constraint.normal);
                constraint.apply(movers, Vec2::new(constraint.mass * lacking.max(0.0), 0.0));
                contact.forces = Vec2::ZERO;
            }
        }
        self.push_apart();
        self.hold_loads(up);
        for ((body, mover), drive) in
            bodies.iter_mut().zip(&self.movers).zip(&self.drives).filter(|((body, _), _)| body.is_active())
        {
            let (path, velocity) = if drive.is_some() { (mover.path, mover.velocity) } else { body.flight(dt) };
            let path = limited(path, MAX_SPEED * dt);
            body.has_strayed = path.distance_squared(body.path) > MARGIN * MARGIN;
            (body.path, body.collider.velocity) = (path, limited(velocity, MAX_SPEED));
        }
    }

    fn prepare(&mut self, bodies: &[Body], contacts: &[Contact], step: f32) {
        let Self { movers, constraints, drives } = self;
        let at = |velocity| Mover { velocity, ..Mover::default() };
        movers.clear();
        movers.extend(bodies.iter().map(|body| at(body.collider.velocity)).chain([Mover::default()]));
        drives.clear();
        drives.resize(movers.len(), None);
        constraints.clear();
        let enlist = |index: u32, drives: &mut [Option<(f32, Vec2)>]| {
            let body = &bodies[index as usize];
            drives[index as usize].get_or_insert_with(|| {
                let keep = if body.damping > 0.0 { (-body.damping * step).exp() } else { 1.0 };
                if body.is_active() {
                    (keep, body.acceleration * step + body.carry * (1.0 - keep))
                } else {
                    (1.0, Vec2::ZERO)
                }
            });
            if body.is_active() { body.inverse_mass } else { 0.0 }
        };
        for contact in contacts {
            let (other, inverse_mass) = match contact.other.0 {
                Sort::Body => (contact.other.1, enlist(contact.other.1, drives)),
                _ if contact.other_velocity == Vec2::ZERO => (bodies.len() as u32, 0.0),
                _ => {
                    movers.push(at(contact.other_velocity));
                    drives.push(Some((1.0, Vec2::ZERO)));
                    (movers.len() as u32 - 1, 0.0)
                }
            };
            let inverse_masses = [enlist(contact.body, drives), inverse_mass];
            constraints.push(Constraint {
                movers: [contact.body, other],
                inverse_masses,
                mass: (inverse_masses[0] + inverse_masses[1]).recip(),
                normal: contact.gap.normal,
                separation: contact.gap.separation,
                friction: contact.friction,
                impulses: contact.forces * step,
                is_impact: contact.speed > IMPACT,
                has_pushed: false,
            });
        }
    }

    fn push_apart(&mut self) {
        for _ in 0..PUSH_PASSES {
            let mut is_done = true;
            for constraint in &self.constraints {
                let depth = -constraint.separation(&self.movers) - SLOP;
                if depth > 0.0 {
                    let push = constraint.normal * depth.min(MAX_PUSH) * constraint.mass;
                    for (side, push) in [push, -push].into_iter().enumerate() {
                        let mover = &mut self.movers[constraint.movers[side] as usize];
                        mover.path += push * constraint.inverse_masses[side];
                        mover.pushed += push * constraint.inverse_masses[side];
                    }
                    is_done = false;
                }
            }
            if is_done {
                break;
            }
        }
    }

    /// A crate that is shoved against a wall shivers within each tick, which would carry its load off like a conveyor.
    fn hold_loads(&mut self, up: Vec2) {
        for constraint in self.constraints.iter().filter(|it| it.has_pushed && it.friction > 0.0) {
            let ([a, b], rise) = (constraint.movers, constraint.normal.dot(up));
            if rise.abs() > 0.999 && constraint.inverse_masses[1] > 0.0 {
                let (load, support) = if rise > 0.0 { (a, b) } else { (b, a) };
                self.movers[load as usize].support.get_or_insert(support);
            }
        }
        for index in 0..self.movers.len() {
            self.movers[index].slip = self.slip(index, up.perp(), MAX_LOAD);
        }
        self.movers.iter_mut().for_each(|mover| mover.path -= up.perp() * mover.slip);
    }

    /// How far a body has crept over its support, once that one has been put back.
    fn slip(&self, index: usize, across: Vec2, depth: usize) -> f32 {
        let load = &self.movers[index];
        let Some(below) = load.support.filter(|_| depth > 0).map(|at| at as usize) else { return 0.0 };
        let slip =
            (load.path - load.pushed - self.movers[below].path).dot(across) + self.slip(below, across, depth - 1);
        if slip.abs() < MAX_CREEP { slip } else { 0.0 }
    }
}
