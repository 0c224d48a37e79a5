//! Impulses that keep bodies apart, one wave of contacts after another.
//!
//! Contacts are rigid. Soft ones settle sooner, but sag under load, which shows in a stack of pixel art.

mod loads;
mod overlap;
mod schedule;
mod stirring;
mod wave;

use super::bodies::Body;
use super::contacts::Contact;
use super::parties::Party;
use super::{MARGIN, Step};
use crate::collider::{MAX_SPEED, limited};
use crate::lanes::{Vec2x4, each, max, or_zero};
use glam::{BVec4A, Vec2, Vec4, Vec4Swizzles};
use stirring::Stirring;
use wave::{Blows, Wave};

/// The passes of a substep over all contacts, and the most over those of bodies that an impact has stirred. What
/// that leaves unsolved would come back as a bounce, since the next substep starts from its impulses. Giving resting
/// bodies more passes by turns would keep a stack rocking.
const PASSES: [u32; 2] = [2, 12];

/// A mover is a party that has a contact. Mover zero is nobody, and fills the empty lanes.
#[derive(Default)]
pub(super) struct Solver {
    /// The mover of each party, and the party of each mover after the first.
    movers: Vec<u32>,
    parties: Vec<u32>,
    velocities: Vec<Vec2>,
    paths: Vec<Vec2>,
    /// The velocities before the impulses of this substep, and later the paths before overlap is taken out.
    before: Vec<Vec2>,
    /// What a substep multiplies a velocity by, and then adds.
    keeps: Vec<Vec2>,
    gains: Vec<Vec2>,
    schedule: schedule::Schedule,
    waves: Vec<Wave>,
    blows: Vec<Blows>,
    stirring: Stirring,
    overlap: overlap::Overlap,
    loads: loads::Loads,
    /// Of each contact: the forces that the next tick is to start from, and whether it has pushed at all.
    pub(super) results: Vec<(Vec2, bool)>,
}

impl Step {
    /// Gives each body its way and its velocity at the end.
    pub(super) fn solve(&mut self, substeps: u32) {
        let Self { solver, bodies, parties, contacts, dt, .. } = self;
        let step = *dt / substeps as f32;
        solver.enlist(contacts, parties, step);
        if self.census.has_damping {
            solver.damp(bodies, step);
        }
        solver.schedule.deal(contacts, parties, |at| bodies[at as usize].collider.group == 0);
        solver.make_waves(contacts, parties, *dt, step);
        (0..=substeps).for_each(|substep| solver.substep(substep, substeps, step));
        solver.bounce(contacts, substeps, step);
        solver.before.clone_from(&solver.paths);
        solver.overlap.take_out(&solver.waves, &mut solver.paths);
        solver.loads.hold(&solver.waves, &mut solver.paths, &solver.before, self.up);

        self.strays.clear();
        for (index, ((body, party), &mover)) in bodies.iter_mut().zip(parties).zip(&solver.movers).enumerate() {
            if party.is_active() {
                let solved = (solver.paths[mover as usize], solver.velocities[mover as usize]);
                let (path, velocity) = if mover != 0 { solved } else { body.flight(*dt) };
                let path = limited(path, MAX_SPEED * *dt);
                if path.distance_squared(body.path) > MARGIN * MARGIN {
                    self.strays.push(index as u32);
                }
                (body.path, party.path, body.collider.velocity) = (path, path, limited(velocity, MAX_SPEED));
            }
        }
    }
}

impl Solver {
    /// The speed at which the two sides of a contact were to meet.
    pub(super) fn speed(&self, contact: usize) -> f32 {
        let lane = self.schedule.lanes[contact] as usize;
        self.blows[lane / 4].speed[lane % 4]
    }

    fn enlist(&mut self, contacts: &[Contact], all: &[Party], step: f32) {
        let Self { movers, parties, velocities, paths, keeps, gains, .. } = self;
        movers.clear();
        movers.resize(all.len(), 0);
        contacts.iter().for_each(|it| (movers[it.body as usize], movers[it.other as usize]) = (1, 1));
        parties.resize(all.len() + 1, 0);
        let mut count = 0;
        for (mover, party) in movers.iter_mut().zip(0..) {
            parties[count as usize] = party;
            count += *mover;
            *mover *= count;
        }
        parties.truncate(count as usize);
        for (list, value) in [(&mut *velocities, 0.0), (paths, 0.0), (keeps, 1.0), (&mut *gains, 0.0)] {
            list.clear();
            list.resize(count as usize + 1, Vec2::splat(value));
        }
        for ((velocity, gain), &party) in velocities[1..].iter_mut().zip(&mut gains[1..]).zip(&*parties) {
            let motion = all[party as usize].motion;
            (*velocity, *gain) = (motion.xy(), motion.zw() * step);
        }
    }

    fn damp(&mut self, bodies: &[Body], step: f32) {
        for (&party, mover) in self.parties.iter().zip(1..) {
            if let Some(body) = bodies.get(party as usize).filter(|body| body.damping > 0.0 && body.is_active()) {
                let keep = (-body.damping * step).exp();
                self.keeps[mover] = Vec2::splat(keep);
                self.gains[mover] += body.carry * (1.0 - keep);
            }
        }
    }

    fn make_waves(&mut self, contacts: &[Contact], parties: &[Party], dt: f32, step: f32) {
        let (no_contact, nobody) =
            (Contact { body: u32::MAX, other: u32::MAX, ..Contact::default() }, Party::default());
        let (movers, mut fastest) = (&self.movers[..], Vec4::ZERO);
        let fours = self.schedule.contacts.as_chunks().0;
        self.waves.resize(fours.len(), Wave::default());
        self.blows.resize(fours.len(), Blows::default());
        for ((wave, blows), &four) in self.waves.iter_mut().zip(&mut self.blows).zip(fours) {
            let four = each(four, |at| contacts.get(at as usize).unwrap_or(&no_contact));
            let (own, its) = (each(four, |it| it.body as usize), each(four, |it| it.other as usize));
            let party = |at: usize| parties.get(at).unwrap_or(&nobody);
            let mover = |at: usize| movers.get(at).copied().unwrap_or(0);
            (*wave, *blows) =
                Wave::new(four, [each(own, party), each(its, party)], [each(own, mover), each(its, mover)], dt, step);
            fastest = max(fastest, blows.speed);
        }
        self.stirring.reset(self.velocities.len(), fastest.max_element());
    }

    /// The one after the last only stops those that have just arrived.
    fn substep(&mut self, substep: u32, substeps: u32, step: f32) {
        let Self { velocities, paths, before, keeps, gains, waves, blows, stirring, .. } = self;
        let (velocities, paths) = (&mut velocities[..], &mut paths[..]);
        if substep == 0 {
            velocities.iter_mut().zip(keeps.iter().zip(&*gains)).for_each(|(it, (keep, gain))| *it = *it * keep + gain);
            before.clear();
            before.extend(&*velocities);
            waves.iter().for_each(|it| it.apply(velocities, it.gather(velocities), it.normal.rotate(it.impulses)));
        } else {
            paths.iter_mut().zip(&*velocities).for_each(|(path, velocity)| *path += velocity * step);
        }
        if (1..substeps).contains(&substep) {
            // Each contact starts from its last impulses. Their sum is known for each body, which saves a pass.
            for ((velocity, before), (keep, gain)) in velocities.iter_mut().zip(before).zip(keeps.iter().zip(&*gains)) {
                let change = *velocity - *before;
                *before = *velocity * keep + gain;
                *velocity = *before + change;
            }
        }
        let (sure, first, rate) = (if substep < substeps { PASSES[0] } else { 1 }, substep * PASSES[1], step.recip());
        let (paths, mut any) = (&paths[..velocities.len()], false);
        for (wave, blows) in waves.iter_mut().zip(&*blows) {
            if substep > 0 {
                wave.note_pushes();
            }
            wave.measure(paths, rate);
            let change = wave.solve(velocities, BVec4A::TRUE);
            any |= stirring.note(wave, blows, change, first + 1);
        }
        for pass in first + 2..=first + sure {
            any = false;
            for (wave, blows) in waves.iter_mut().zip(&*blows) {
                let change = wave.solve(velocities, BVec4A::TRUE);
                any |= stirring.note(wave, blows, change, pass);
            }
        }
        for pass in first + sure + 1..=first + PASSES[1] {
            if !std::mem::take(&mut any) {
                break;
            }
            for (wave, blows) in waves.iter_mut().zip(&*blows) {
                let lanes = stirring.since(wave, pass - 1);
                if lanes.any() {
                    let change = wave.solve(velocities, lanes);
                    any |= stirring.note(wave, blows, change, pass);
                }
            }
        }
    }

    /// Also leaves the forces for the next tick, which is not to start from those of a blow.
    fn bounce(&mut self, all: &[Contact], substeps: u32, step: f32) {
        self.results.resize(self.schedule.lanes.len(), (Vec2::ZERO, false));
        for ((wave, blows), contacts) in
            self.waves.iter_mut().zip(&self.blows).zip(self.schedule.contacts.as_chunks::<4>().0)
        {
            wave.note_pushes();
            let mut forces = Vec2x4 { x: wave.impulses.x / step, y: wave.impulses.y / step };
            let is_stirred = self.stirring.since(wave, (substeps - 1) * PASSES[1] + 1);
            if is_stirred.any() {
                let old = Vec2x4::of(each(*contacts, |at| all.get(at as usize).map_or(&Vec2::ZERO, |it| &it.forces)));
                forces = Vec2x4::select(is_stirred & forces.x.cmpgt(old.x), old, forces);
            }
            let bounces = blows.rebound.cmpgt(Vec4::ZERO) & wave.has_pushed;
            if bounces.any() {
                let both = wave.gather(&self.velocities);
                let lacking = max(blows.rebound - both.relative().dot(wave.normal), Vec4::ZERO);
                wave.apply(&mut self.velocities, both, wave.normal * or_zero(bounces, wave.mass * lacking));
                forces = Vec2x4::select(bounces, Vec2x4::default(), forces);
            }
            let (forces, has_pushed) = (forces.packed(), wave.has_pushed.bitmask());
            for (lane, &contact) in contacts.iter().enumerate() {
                if let Some(result) = self.results.get_mut(contact as usize) {
                    forces.store(lane, &mut result.0);
                    result.1 = has_pushed >> lane & 1 != 0;
                }
            }
        }
    }
}
