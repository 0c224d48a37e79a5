//! Four contacts that are solved at once.

use crate::lanes::{Packed, Vec2x4, each, max, min, or_zero, sqrt, transposed};
use crate::step::contacts::Contact;
use crate::step::parties::Party;
use glam::{BVec4A, Vec2, Vec4};

/// What every pass reads. An empty lane has no mass.
#[derive(Clone, Copy, Default)]
pub(super) struct Wave {
    pub(super) movers: [[u32; 4]; 2],
    pub(super) inverse_masses: [Vec4; 2],
    /// That of the pair.
    pub(super) mass: Vec4,
    pub(super) normal: Vec2x4,
    pub(super) separation: Vec4,
    pub(super) friction: Vec4,
    /// How fast they may close in this substep.
    leeway: Vec4,
    /// Along the normal and across it, in this substep.
    pub(super) impulses: Vec2x4,
    pub(super) has_pushed: BVec4A,
}

/// The rest of a wave.
#[derive(Clone, Copy, Default)]
pub(super) struct Blows {
    /// The speed at which they are to meet, and at which to part if they do.
    pub(super) speed: Vec4,
    pub(super) rebound: Vec4,
}

/// The velocities or the paths of both sides of a wave.
#[derive(Clone, Copy)]
pub(super) struct Sides {
    movers: [[u32; 4]; 2],
    values: [Packed; 2],
}

impl Sides {
    /// The body's, as seen from the other.
    #[inline(always)]
    pub(super) fn relative(self) -> Vec2x4 {
        (self.values[0] - self.values[1]).split()
    }
}

impl Wave {
    /// `step` is the length of a substep.
    #[inline(always)]
    pub(super) fn new(
        contacts: [&Contact; 4],
        parties: [[&Party; 4]; 2],
        movers: [[u32; 4]; 2],
        dt: f32,
        step: f32,
    ) -> (Self, Blows) {
        let [own_x, own_y, pull_x, pull_y] = transposed(each(parties[0], |party| party.motion));
        let [its_x, its_y, its_pull_x, its_pull_y] = transposed(each(parties[1], |party| party.motion));
        let [own_inverse, own_restitution, own_friction, _] = transposed(each(parties[0], |party| party.matter));
        let [its_inverse, its_restitution, its_friction, _] = transposed(each(parties[1], |party| party.matter));
        let normal = Vec2x4::of(each(contacts, |contact| &contact.gap.normal));
        let separation = Vec4::from_array(each(contacts, |contact| contact.gap.separation));
        let forces = Vec2x4::of(each(contacts, |contact| &contact.forces));

        // By the balance of energy, so that a bounce is as high wherever in a tick it falls.
        let own_pull = Vec2x4 { x: pull_x, y: pull_y };
        let pull = (own_pull - Vec2x4 { x: its_pull_x, y: its_pull_y }).dot(normal);
        let closing = max(Vec2x4 { x: its_x - own_x, y: its_y - own_y }.dot(normal), Vec4::ZERO);
        let speed = sqrt(max(closing * closing - 2.0 * pull * max(separation, Vec4::ZERO), Vec4::ZERO));
        // Below what a few ticks of falling give, a bounce would never end.
        let least = 1.0 + 3.0 * dt * own_pull.dot(normal).abs();
        let wave = Self {
            movers,
            inverse_masses: [own_inverse, its_inverse],
            mass: or_zero(own_inverse.cmpgt(Vec4::ZERO), 1.0 / (own_inverse + its_inverse)),
            normal,
            separation,
            friction: sqrt(own_friction * its_friction),
            leeway: Vec4::ZERO,
            impulses: forces * Vec4::splat(step),
            has_pushed: BVec4A::FALSE,
        };
        let rebound = or_zero(speed.cmpgt(least), speed * min(own_restitution, its_restitution));
        (wave, Blows { speed, rebound })
    }

    #[inline(always)]
    pub(super) fn gather(&self, all: &[Vec2]) -> Sides {
        Sides {
            movers: self.movers,
            values: [Packed::gather(all, self.movers[0]), Packed::gather(all, self.movers[1])],
        }
    }

    /// Shares out a change between the two sides, by their masses.
    #[inline(always)]
    pub(super) fn apply(&self, all: &mut [Vec2], Sides { movers, values: [own, its] }: Sides, change: Vec2x4) {
        (own + (change * self.inverse_masses[0]).packed()).scatter(all, movers[0]);
        (its - (change * self.inverse_masses[1]).packed()).scatter(all, movers[1]);
    }

    /// They may close by as much as is left between them, and no more. `rate` is substeps to a second.
    #[inline(always)]
    pub(super) fn measure(&mut self, paths: &[Vec2], rate: f32) {
        self.leeway = max(self.separation + self.gather(paths).relative().dot(self.normal), Vec4::ZERO) * rate;
    }

    #[inline(always)]
    pub(super) fn note_pushes(&mut self) {
        self.has_pushed |= self.impulses.x.cmpgt(Vec4::ZERO);
    }

    /// Solves some lanes, and returns how the impulses along the normals have changed.
    #[inline(always)]
    pub(super) fn solve(&mut self, velocities: &mut [Vec2], lanes: BVec4A) -> Vec4 {
        let (both, before) = (self.gather(velocities), self.impulses);
        let velocity = both.relative();
        let along = max(before.x - self.mass * (velocity.dot(self.normal) + self.leeway), Vec4::ZERO);
        let grip = self.friction * along;
        let across = min(max(before.y - self.mass * self.normal.perp_dot(velocity), -grip), grip);
        let after = Vec2x4::select(lanes, Vec2x4 { x: along, y: across }, before);
        self.apply(velocities, both, self.normal.rotate(after - before));
        self.impulses = after;
        after.x - before.x
    }
}
