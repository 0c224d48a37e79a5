//! Moving platforms.
//!
//! Friction cannot carry a character, whose game sets its velocity on every tick and gives it no friction. So a
//! rider's `Velocity2D` is relative to its platform, whose own is added for the length of a step.

use super::Step;
use super::bodies::Body;
use crate::collider::{MAX_SPEED, limited, place_of};
use caffeine_ecs::World;
use caffeine_scene::{Collider2D, RigidBody2D, Velocity2D};
use glam::Vec2;

/// A platform or a rider that the game moves further than this between two ticks, in pixels, has been teleported.
pub(super) const MAX_SHIFT: f32 = 64.0;
/// What `f32` loses in working out where a platform was to be.
const LEAST_SHIFT: f32 = 0.004;
/// The riders on one another that a platform carries. Friction takes the rest.
const MAX_HEIGHT: usize = 32;

impl Body {
    /// Tells whether that is news to it.
    fn ride(&mut self, carry: Vec2, shift: Vec2) -> bool {
        if (self.carry, self.shift) != (Vec2::ZERO, Vec2::ZERO) || (carry, shift) == (Vec2::ZERO, Vec2::ZERO) {
            return false;
        }
        (self.carry, self.shift, self.is_disturbed, self.memory.still) = (carry, shift, true, 0.0);
        self.collider.velocity += carry;
        self.collider.shape.center += shift;
        self.collider.position += shift;
        true
    }
}

impl Step {
    pub(super) fn carry_riders(&mut self, world: &World) {
        self.riders.clear();
        let mut any = false;
        for index in 0..self.bodies.len() {
            let memory = self.bodies[index].memory;
            let (place, velocity) = match self.by_entity.get(&memory.ground).map(|&at| (at, &self.bodies[at as usize]))
            {
                _ if memory.ground.is_none() => continue,
                Some((below, ground)) if ground.is_dynamic() => {
                    self.riders.push((index as u32, below));
                    continue;
                }
                Some((_, ground)) => (Some(ground.collider.position), ground.collider.velocity),
                None => {
                    let is_moved = !world.has::<RigidBody2D>(memory.ground)
                        && world.get::<Collider2D>(memory.ground).is_some_and(|it| !it.is_static);
                    let velocity =
                        world.get::<Velocity2D>(memory.ground).filter(|_| is_moved).copied().unwrap_or_default();
                    (place_of(world, memory.ground), limited(velocity.into(), MAX_SPEED))
                }
            };
            let shift = place
                .map(|place| place - memory.ground_at)
                .filter(|shift| (LEAST_SHIFT..MAX_SHIFT).contains(&shift.length()));
            any |= self.bodies[index].ride(velocity, shift.unwrap_or_default());
        }
        for _ in 0..MAX_HEIGHT {
            if !std::mem::take(&mut any) {
                break;
            }
            for &(rider, below) in &self.riders {
                let Body { carry, shift, .. } = self.bodies[below as usize];
                any |= self.bodies[rider as usize].ride(carry, shift);
            }
        }
    }

    /// What its `Velocity2D` is to be after the step.
    pub(super) fn own_velocity(&self, body: &Body) -> Vec2 {
        let (velocity, carry) = (body.collider.velocity, body.touches.ground.map_or(Vec2::ZERO, |(_, carry, _)| carry));
        if carry == body.carry {
            return velocity - carry;
        }
        // It keeps the momentum of the platform that it leaves, but a jump from one that sinks is as high as any.
        let sinking = if body.touches.ground.is_none() { body.carry.dot(self.up).min(0.0) } else { 0.0 };
        // One that lands goes with the platform at once, and no faster for having gone that way already.
        let (across, speed) = (self.up.perp(), carry.dot(self.up.perp()));
        let shared = velocity.dot(across).clamp(speed.min(0.0), speed.max(0.0));
        velocity - self.up * (carry.dot(self.up) + sinking) - across * shared
    }
}
