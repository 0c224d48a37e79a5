//! Finds the contacts of the bodies that are awake. Those with what cannot yield are sought on all cores.

use super::meeting::{exposed, meet, stops};
use super::parties::Party;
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
pub(super) struct Effort {
    pub(super) visits: usize,
    contacts: [usize; 2],
}

#[derive(Clone, Copy, Default)]
pub(super) struct Contact {
    /// Among the parties.
    pub(super) body: u32,
    pub(super) other: u32,
    /// From the other to the body, when the tick began.
    pub(super) gap: Gap,
    /// Those of the last tick.
    pub(super) forces: Vec2,
    /// Whether the pair touched then, and if so its place among the earlier ones.
    pub(super) touched: bool,
    pub(super) earlier: u32,
    /// Whether it touched, and with `other` as its `a`.
    pub(super) is_turned: bool,
    /// Whether the gap is from a plane that the body is heading for, so that the shapes may be further apart.
    pub(super) is_ahead: bool,
    /// Whether it leads out of the level, and so through other colliders.
    pub(super) is_way_out: bool,
    /// Whether it is between a mod's body and what is not that mod's, so that nobody is told of it.
    pub(super) is_silent: bool,
    /// Whether the two lie against one another when the tick ends.
    pub(super) is_near: bool,
}

impl Contact {
    #[inline]
    pub(super) fn new(body: u32, other: u32, gap: Gap, is_ahead: bool) -> Self {
        Self { body, other, gap, is_ahead, ..Self::default() }
    }
}

/// The buffers of one job.
#[derive(Default)]
pub(super) struct Seeker {
    found: Vec<(Contact, Handle)>,
    near: Vec<Handle>,
}

impl Step {
    /// For a body of the game's, and for one of a mod that keeps to itself.
    pub(super) fn efforts(&self) -> [Effort; 2] {
        let of_mods = self.census.of_mods;
        let visits = |all: usize, bodies: usize| (all / bodies.max(1)).max(VISITS[1]);
        let share = (CONTACTS_OF_MODS[0] / of_mods.max(1)).max(CONTACTS_OF_MODS[1]);
        [
            Effort { visits: visits(VISITS[0], self.bodies.len() - of_mods), contacts: MAX_CONTACTS },
            Effort { visits: visits(VISITS[0] / 16, of_mods), contacts: MAX_CONTACTS.map(|most| most.min(share)) },
        ]
    }

    /// Those with what cannot yield come last, and so have the last word in the solver.
    pub(super) fn find_contacts(&mut self, layers: &Layers, jobs: &JobPool) {
        let efforts = self.efforts();
        self.sort_out_pairs();
        self.meet_one_another(layers, efforts.map(|effort| effort.contacts[0]));
        let (mut seekers, count) = (std::mem::take(&mut self.seekers), self.bodies.len().div_ceil(CHUNK));
        seekers.resize_with(seekers.len().max(count), Seeker::default);
        jobs.for_each_mut(&mut seekers[..count], |chunk, seeker| {
            seeker.found.clear();
            let first = chunk * CHUNK;
            let mut blockers = &self.blockers[self.blockers.partition_point(|pair| (pair[0] as usize) < first)..];
            let (reaches, mut is_near) = (self.neighbours.reaches[first..].iter(), [false; CHUNK]);
            let is_near = &mut is_near[..reaches.len().min(CHUNK)];
            for layer in &layers[..2] {
                layer.tree.mark_near(reaches.clone().map(|reach| reach.grown(MARGIN).bounds()), is_near);
            }
            let blocked = blockers.iter().map(|pair| pair[0] as usize - first).take_while(|&at| at < CHUNK);
            blocked.for_each(|at| is_near[at] = true);
            for (index, _) in (first..).zip(is_near).filter(|(_, is_near)| **is_near) {
                let own;
                (own, blockers) =
                    blockers.split_at(blockers.iter().take_while(|pair| pair[0] as usize == index).count());
                if self.parties[index].is_active() && !self.neighbours.reaches[index].is_none() {
                    self.seek(index as u32, own, layers, &efforts, seeker);
                }
            }
        });
        self.outsiders.clear();
        for &(mut contact, handle) in seekers[..count].iter().flat_map(|seeker| &seeker.found) {
            if handle.0 != Sort::Body {
                let (seeker, other) = (&self.bodies[contact.body as usize].collider, self.collider(layers, handle));
                (contact.other, contact.is_silent) = (self.parties.len() as u32, other.group != seeker.group);
                self.parties.push(Party::fixed(other, seeker, Vec2::ZERO));
                self.outsiders.push(handle);
            }
            self.contacts.push(contact);
        }
        self.seekers = seekers;
    }

    fn sort_out_pairs(&mut self) {
        self.blockers.clear();
        self.free_pairs.clear();
        if !self.census.has_passive() {
            return;
        }
        let are_active = &mut self.marks;
        are_active.clear();
        are_active.extend(self.parties.iter().map(Party::is_active));
        for &[a, b] in &self.neighbours.pairs {
            match [are_active[a as usize], are_active[b as usize]] {
                [false, false] => {}
                [true, true] => self.free_pairs.push([a, b]),
                _ if !self.neighbours.are_near([a, b]) => {}
                [true, false] => self.blockers.push([a, b]),
                [false, true] => self.blockers.push([b, a]),
            }
        }
        self.blockers.sort_unstable();
    }

    fn seek(&self, index: u32, blockers: &[[u32; 2]], layers: &Layers, efforts: &[Effort; 2], seeker: &mut Seeker) {
        let (body, Seeker { found, near }) = (&self.bodies[index as usize], seeker);
        let (own, effort) = (&body.collider, efforts[usize::from(body.collider.group != 0)]);
        near.clear();
        for (sort, tree) in self.solids(layers, own.group, false) {
            let mut visits = 0..effort.visits;
            let _ = tree.overlapping(own.reach(body.path).grown(MARGIN), own.mask, |at| {
                let other = &layers[sort as usize].colliders[at];
                near.extend((!other.is_trigger && own.may_meet(other)).then_some(Handle(sort, at as u32)));
                visits.next().map_or(ControlFlow::Break(()), |_| ControlFlow::Continue(()))
            });
        }
        near.extend(blockers.iter().map(|pair| Handle(Sort::Body, pair[1])));
        near.truncate(effort.contacts[1] * 8);
        if let Some((holder, gap)) = self.way_out(own, near, layers) {
            let contact = self.contact(index, holder, gap, layers);
            return found.extend(contact.map(|(it, _)| (Contact { is_way_out: true, ..it }, holder)));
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
        let first = found.len();
        found.extend(near.iter().filter_map(contact).take(effort.contacts[1]));
        // The static ones go last, so that a press cannot push a body through the floor.
        found[first..].reverse();
    }

    fn contact(&self, index: u32, handle: Handle, gap: Gap, layers: &Layers) -> Option<(Contact, Handle)> {
        let mut contact = Contact::new(index, handle.1, gap, true);
        self.earlier.resume(&mut contact, self.parties[index as usize].entity, self.collider(layers, handle).entity);
        self.is_stopped(index, handle, gap, layers).then_some((contact, handle))
    }

    /// It is not if one of the two is one-way, and lets the other through.
    pub(super) fn is_stopped(&self, index: u32, handle: Handle, gap: Gap, layers: &Layers) -> bool {
        let (body, other) = (&self.bodies[index as usize], self.collider(layers, handle));
        if !body.collider.is_one_way && !other.is_one_way {
            return true;
        }
        let earlier = self.earlier.find(body.collider.entity, other.entity);
        let touched = earlier.is_some_and(|(_, pair)| pair.touches && !pair.is_sensed);
        let path = body.path - self.path(layers, handle);
        if other.is_one_way && (body.drops_through || !stops(gap, path, touched, self.rise(other))) {
            return false;
        }
        let partner = (handle.0 == Sort::Body).then(|| &self.bodies[handle.1 as usize]);
        partner
            .filter(|rider| body.collider.is_one_way && rider.is_dynamic())
            .is_none_or(|rider| !rider.drops_through && stops(Gap { normal: -gap.normal, ..gap }, -path, touched, 0.0))
    }
}
