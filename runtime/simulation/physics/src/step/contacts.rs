//! Finds the contacts of the bodies that are awake, on all cores.

use super::bodies::Body;
use super::meeting::{exposed, meet, stops};
use super::{Handle, Layers, MARGIN, Step};
use crate::index::Sort;
use crate::shape::Gap;
use caffeine_jobs::JobPool;
use glam::Vec2;
use std::ops::ControlFlow;

/// The bodies that one job takes. It is fixed, so that the order of the contacts is the same for any number of workers.
const CHUNK: usize = 256;
/// What all bodies together may look at in each tree, and what one always may. Only a heap on one spot comes near.
const VISITS: [usize; 2] = [1 << 21, 64];
/// The contacts that a body seeks with others that move freely, and with all else. Of two, the smaller seeks.
const MAX_CONTACTS: [usize; 2] = [16, 64];
/// Of each kind: those that the bodies of all mods which keep to themselves seek together, and what one always may.
const CONTACTS_OF_MODS: [usize; 2] = [1 << 13, 4];

/// What one body may look at and find.
#[derive(Clone, Copy)]
struct Effort {
    visits: usize,
    contacts: [usize; 2],
}

#[derive(Clone, Copy)]
pub(super) struct Contact {
    pub(super) body: u32,
    pub(super) other: Handle,
    /// That of the other, if it has no body.
    pub(super) other_velocity: Vec2,
    /// From the other to the body, when the tick began.
    pub(super) gap: Gap,
    pub(super) friction: f32,
    /// The speed at which they are to meet, and at which to part if they do.
    pub(super) speed: f32,
    pub(super) rebound: f32,
    pub(super) forces: Vec2,
    /// The same pair in the last tick.
    pub(super) earlier: Option<u32>,
    pub(super) has_pushed: bool,
    /// Whether it leads out of the level, and so through other colliders.
    pub(super) is_way_out: bool,
}

/// The buffers of one job.
#[derive(Default)]
pub(super) struct Seeker {
    /// With bodies that the solver moves, and with the rest.
    found: [Vec<Contact>; 2],
    near: Vec<Handle>,
}

impl Step {
    /// Those with what cannot yield come last, and so have the last word in the solver.
    pub(super) fn find_contacts(&mut self, layers: &Layers, jobs: &JobPool) {
        let (mut seekers, count) = (std::mem::take(&mut self.seekers), self.bodies.len().div_ceil(CHUNK));
        seekers.resize_with(seekers.len().max(count), Seeker::default);
        let of_mods = self.bodies.iter().filter(|body| body.collider.group != 0).count();
        let visits = |all: usize, bodies: usize| (all / bodies.max(1)).max(VISITS[1]);
        let share = (CONTACTS_OF_MODS[0] / of_mods.max(1)).max(CONTACTS_OF_MODS[1]);
        let efforts = [
            Effort { visits: visits(VISITS[0], self.bodies.len() - of_mods), contacts: MAX_CONTACTS },
            Effort { visits: visits(VISITS[0] / 16, of_mods), contacts: MAX_CONTACTS.map(|most| most.min(share)) },
        ];
        jobs.for_each_mut(&mut seekers[..count], |chunk, seeker| {
            seeker.found.iter_mut().for_each(Vec::clear);
            for (index, body) in self.bodies.iter().enumerate().skip(chunk * CHUNK).take(CHUNK) {
                if body.is_active() && body.collider.layer != 0 && !body.collider.is_trigger {
                    self.seek(index as u32, layers, efforts[usize::from(body.collider.group != 0)], seeker);
                }
            }
        });
        self.contacts.clear();
        for kind in 0..2 {
            seekers[..count].iter().for_each(|seeker| self.contacts.extend(&seeker.found[kind]));
        }
        self.seekers = seekers;
    }

    fn seek(&self, index: u32, layers: &Layers, effort: Effort, Seeker { found, near }: &mut Seeker) {
        let (body, full) = (&self.bodies[index as usize], found[0].len() + effort.contacts[0]);
        let own = &body.collider;
        let rank = |body: &Body| (body.collider.shape.extent().element_sum(), body.collider.entity.to_bits());
        near.clear();
        for (sort, tree) in self.solids(layers, own.group) {
            let mut visits = 0..effort.visits;
            let _ = tree.overlapping(own.reach(body.path).grown(MARGIN), own.mask, |at| {
                let handle = Handle(sort, at as u32);
                let other = self.collider(layers, handle);
                if !other.is_trigger && own.may_meet(other) {
                    if sort != Sort::Body || !self.bodies[at].is_active() {
                        near.push(handle);
                    } else if found[0].len() < full && rank(body) < rank(&self.bodies[at]) {
                        let met = meet(own.shape, body.path - self.bodies[at].path, other.shape);
                        found[0].extend(met.and_then(|(gap, _)| self.contact(index, handle, gap, layers)));
                    }
                }
                visits.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
            });
        }
        near.truncate(effort.contacts[1] * 8);
        if let Some((holder, gap)) = self.way_out(own, near, layers) {
            return found[1]
                .extend(self.contact(index, holder, gap, layers).map(|it| Contact { is_way_out: true, ..it }));
        }
        // A sleeping crate covers the floor under it, and yet may be pushed off that.
        let is_fixed = |handle: &Handle| handle.0 != Sort::Body || !self.bodies[handle.1 as usize].is_dynamic();
        let contact = |&handle: &Handle| {
            let other = self.collider(layers, handle);
            let met = meet(own.shape, body.path - self.path(layers, handle), other.shape)?;
            let neighbours = near.iter().filter(|handle| is_fixed(handle)).map(|&handle| self.collider(layers, handle));
            let gap = if is_fixed(&handle) { exposed(own.shape, met, other, neighbours)? } else { met.0 };
            self.contact(index, handle, gap, layers)
        };
        let first = found[1].len();
        found[1].extend(near.iter().filter_map(contact).take(effort.contacts[1]));
        // The static ones go last, so that a press cannot push a body through the floor.
        found[1][first..].reverse();
    }

    #[inline]
    fn contact(&self, index: u32, handle: Handle, gap: Gap, layers: &Layers) -> Option<Contact> {
        let (body, other) = (&self.bodies[index as usize], self.collider(layers, handle));
        let partner = (handle.0 == Sort::Body).then(|| &self.bodies[handle.1 as usize]);
        let earlier = self.earlier(body.collider.entity, other.entity).filter(|(_, pair)| !pair.is_sensed);
        let (touched, path) = (earlier.is_some_and(|(_, pair)| pair.touches), body.path - self.path(layers, handle));
        if other.is_one_way && (body.drops_through || !stops(gap, path, touched, self.rise(other))) {
            return None;
        }
        if let Some(rider) = partner.filter(|partner| body.collider.is_one_way && partner.is_dynamic())
            && (rider.drops_through || !stops(Gap { normal: -gap.normal, ..gap }, -path, touched, 0.0))
        {
            return None;
        }
        let (restitution, friction) = body.collider.material.unwrap_or_default();
        let (restitution, friction) =
            other.material.map_or((restitution, friction), |its| (restitution.min(its.0), (friction * its.1).sqrt()));

        // By the balance of energy, so that a bounce is as high wherever in a tick it falls.
        let pull = body.acceleration
            - partner.filter(|partner| partner.is_active()).map_or(Vec2::ZERO, |partner| partner.acceleration);
        let closing = (other.velocity - body.collider.velocity).dot(gap.normal).max(0.0);
        let speed = (closing * closing - 2.0 * pull.dot(gap.normal) * gap.separation.max(0.0)).max(0.0).sqrt();
        // Below what a few ticks of falling give, a bounce would never end.
        let least = 1.0 + 3.0 * self.dt * body.acceleration.dot(gap.normal).abs();
        Some(Contact {
            body: index,
            other: handle,
            other_velocity: other.velocity,
            gap,
            friction,
            speed,
            rebound: if speed > least { speed * restitution } else { 0.0 },
            forces: earlier
                .filter(|(_, pair)| pair.normal.dot(gap.normal).abs() > 0.9)
                .map_or(Vec2::ZERO, |(_, pair)| pair.forces),
            earlier: earlier.map(|(at, _)| at as u32),
            has_pushed: false,
            is_way_out: false,
        })
    }
}
