//! Moving platforms.
//!
//! Friction cannot carry a character, whose game sets its velocity on every tick and gives it no friction. So a
//! rider's `Velocity2D` is relative to its platform, whose own is added for the length of a step.

use super::bodies::Body;
use super::{Handle, Layers, MARGIN, Step};
use crate::collider::{Collider, MAX_SPEED, limited, place_of};
use crate::index::Sort;
use crate::lineage::Lineage;
use crate::state::{Kept, Memory};
use caffeine_ecs::World;
use caffeine_scene::{Collider2D, RigidBody2D, Velocity2D};
use caffeine_schema::Entity;
use glam::Vec2;

/// A platform or a rider that the game moves further than this between two ticks, in pixels, has been teleported.
pub(super) const MAX_SHIFT: f32 = 64.0;
/// What `f32` loses in working out where a platform was to be.
const LEAST_SHIFT: f32 = 0.004;
/// A body that drops through its ground starts this far down, where that no longer catches it.
const DROP: f32 = 0.75;
/// The riders on one another that a platform carries. Friction takes the rest.
const MAX_HEIGHT: usize = 32;

impl Body {
    fn nudge_by(&mut self, way: Vec2) {
        self.nudge += way;
        self.collider.shape.center += way;
        self.collider.position += way;
    }

    fn carry_at(&mut self, carry: Vec2) {
        self.collider.velocity += carry;
        (self.carry, self.is_disturbed, self.memory.still) = (carry, true, 0.0);
    }
}

/// The velocity in the world of a platform that has no moving body.
pub(super) fn velocity_of_obstacle(world: &World, entity: Entity) -> Vec2 {
    if world.has::<RigidBody2D>(entity) || world.get::<Collider2D>(entity).is_none_or(|it| it.is_static) {
        return Vec2::ZERO;
    }
    let own = limited(world.get::<Velocity2D>(entity).copied().unwrap_or_default().into(), MAX_SPEED);
    own + Lineage::under(world, world.parent(entity).unwrap_or_default(), None).velocity
}

impl Step {
    pub(super) fn carry_riders(&mut self, world: &World, layers: &Layers) {
        self.carry_children(false);
        let (mut any, mut last) = (false, (Entity::NONE, None, Vec2::ZERO));
        for index in 0..self.bodies.len() {
            let Memory { ground, ground_at, .. } = self.bodies[index].memory;
            let (place, velocity) = match self.body(ground) {
                Some(ground) if !self.census.has_kinematic || ground.is_dynamic() => continue,
                Some(ground) => (Some(ground.collider.position), ground.collider.velocity),
                None if ground.is_none() => continue,
                None => {
                    if ground != last.0 {
                        last = (ground, place_of(world, ground), velocity_of_obstacle(world, ground));
                    }
                    (last.1, last.2)
                }
            };
            let shift =
                place.map(|place| place - ground_at).filter(|shift| (LEAST_SHIFT..MAX_SHIFT).contains(&shift.length()));
            any |= self.ride(index, velocity, shift.unwrap_or_default(), layers);
        }
        self.has_riders = any || self.census.has_children;
        self.riders.clear();
        for (body, index) in self.bodies.iter().zip(0..).take_while(|_| any) {
            let below = self.roll.find(body.memory.ground).filter(|&at| self.bodies[at].is_dynamic());
            self.riders.extend(below.map(|below| (index, below as u32)));
        }
        for _ in 0..MAX_HEIGHT {
            if !std::mem::take(&mut any) {
                break;
            }
            for at in 0..self.riders.len() {
                let (rider, below) = self.riders[at];
                let Body { carry, shift, .. } = self.bodies[below as usize];
                any |= self.ride(rider as usize, carry, shift, layers);
            }
        }
        self.carry_children(true);
        for body in self.bodies.iter_mut().take_while(|_| self.census.has_droppers).filter(|body| body.drops_through) {
            if world.get::<Collider2D>(body.memory.ground).is_some_and(|ground| ground.is_one_way) {
                body.nudge_by(Vec2::new(0.0, -DROP));
            }
        }
    }

    /// A child that rides nothing else rides its parent.
    fn carry_children(&mut self, are_dynamic: bool) {
        let bodies = self.bodies.iter_mut().take_while(|_| self.census.has_children);
        for body in bodies.filter(|body| body.is_dynamic() == are_dynamic) {
            if body.collider.inherited != Vec2::ZERO && body.carry == Vec2::ZERO {
                body.carry_at(body.collider.inherited);
            }
        }
    }

    /// Tells whether that is news to the body.
    fn ride(&mut self, index: usize, carry: Vec2, shift: Vec2, layers: &Layers) -> bool {
        let body = &self.bodies[index];
        if (body.carry, body.shift) != (Vec2::ZERO, Vec2::ZERO) || (carry, shift) == (Vec2::ZERO, Vec2::ZERO) {
            return false;
        }
        // A parent that it shares with its platform has moved it already.
        let mut nudge = shift - body.displaced.clamp(shift.min(Vec2::ZERO), shift.max(Vec2::ZERO));
        if nudge.length() > MARGIN {
            let way = |other| Some(nudge).filter(|_| self.collider(layers, other).entity != body.memory.ground);
            nudge *= self.clear_share(body, nudge, layers, false, way);
        }
        let body = &mut self.bodies[index];
        body.carry_at(carry);
        body.shift = shift;
        body.nudge_by(nudge);
        true
    }

    /// Notes where the one-way colliders are to be, since the game may lift one past a body that is about to land.
    pub(super) fn note_ledges(&self, kept: &mut Kept, layers: &Layers, has_work: bool) {
        let obstacles =
            (0..layers[Sort::Obstacle as usize].colliders.len()).map(|at| Handle(Sort::Obstacle, at as u32));
        let bodies = (0..self.bodies.len()).take_while(|_| self.census.has_one_way);
        let all = obstacles.chain(bodies.map(|at| Handle(Sort::Body, at as u32)));
        for handle in all.take_while(|_| has_work).filter(|&handle| self.collider(layers, handle).is_one_way) {
            let collider = self.collider(layers, handle);
            kept.ledges.push((collider.entity, collider.position.y + self.path(layers, handle).y));
        }
        kept.ledges.sort_unstable_by_key(|(entity, _)| entity.to_bits());
    }

    /// How far the game has lifted a one-way collider since the last tick.
    pub(super) fn rise(&self, ledge: &Collider) -> f32 {
        let found = self.ledges.binary_search_by_key(&ledge.entity.to_bits(), |(entity, _)| entity.to_bits());
        let rise = found.ok().map(|at| ledge.position.y - self.ledges[at].1);
        rise.filter(|rise| (LEAST_SHIFT..MAX_SHIFT).contains(rise)).unwrap_or(0.0)
    }
}

/// What its `Velocity2D` is to be after the step.
#[inline]
pub(super) fn own_velocity(body: &Body, up: Vec2) -> Vec2 {
    let (velocity, of_ground) = (body.collider.velocity, body.touches.carry);
    let carry = if of_ground != Vec2::ZERO { of_ground } else { body.collider.inherited };
    if carry == body.carry {
        return velocity - carry;
    }
    // It keeps the momentum of the platform that it leaves, but a jump from one that sinks is as high as any.
    let sinking = if body.touches.ground.is_none() { body.carry.dot(up).min(0.0) } else { 0.0 };
    // One that lands goes with the platform at once, and no faster for having gone that way already.
    let (across, speed) = (up.perp(), carry.dot(up.perp()));
    let shared = velocity.dot(across).clamp(speed.min(0.0), speed.max(0.0));
    velocity - up * (carry.dot(up) + sinking) - across * shared
}
