//! A body as a step has it.

use super::MAX_ACCELERATION;
use crate::collider::{Collider, MAX_SPEED, Rows, limited};
use crate::state::Memory;
use caffeine_scene::{RigidBody2D, within};
use caffeine_schema::Entity;
use glam::Vec2;

const MASSES: [f32; 2] = [1e-6, 1e9];

#[derive(Clone, Copy, Default)]
pub(super) struct Body {
    /// Its shape stays where the tick began. Its velocity is in the world, whatever it rides on.
    pub(super) collider: Collider,
    /// From its position to its centre.
    offset: Vec2,
    /// What its components say.
    pub(super) given_velocity: Vec2,
    pub(super) shown: Shown,
    pub(super) path: Vec2,
    pub(super) acceleration: Vec2,
    pub(super) damping: f32,
    /// Zero for a kinematic one.
    pub(super) inverse_mass: f32,
    pub(super) drops_through: bool,
    pub(super) can_sleep: bool,
    pub(super) is_child: bool,
    /// Whether it is new, or the game has moved, pushed or changed it.
    pub(super) is_disturbed: bool,
    /// The velocity of the platform that it rides, and how far the game has moved that since the last tick.
    pub(super) carry: Vec2,
    pub(super) shift: Vec2,
    /// How far a child has been moved since the last tick, and how far it or any other is moved for `shift`.
    pub(super) displaced: Vec2,
    pub(super) nudge: Vec2,
    pub(super) memory: Memory,
    pub(super) touches: Touches,
}

#[derive(Clone, Copy, Default)]
pub(super) struct Touches {
    pub(super) sides: u8,
    pub(super) ground: Entity,
    /// The velocity of the ground, if that is a platform or rides one.
    pub(super) carry: Vec2,
}

impl Touches {
    pub(super) const ANY: u8 = 1;
    pub(super) const CEILING: u8 = 2;
    pub(super) const LEFT: u8 = 4;
    pub(super) const RIGHT: u8 = 8;
}

/// The fields of a `RigidBody2D` that physics writes.
#[derive(Clone, Copy, Default, PartialEq)]
pub(super) struct Shown {
    pub(super) ground: Entity,
    pub(super) sides: u8,
    pub(super) is_asleep: bool,
    /// Whether they must be written in any case.
    pub(super) is_stale: bool,
}

impl Shown {
    fn of(body: &RigidBody2D) -> Self {
        let sides = [
            (body.on_ceiling, Touches::CEILING),
            (body.on_left_wall, Touches::LEFT),
            (body.on_right_wall, Touches::RIGHT),
        ];
        Self {
            ground: body.ground,
            sides: sides.into_iter().map(|(is_set, side)| side * u8::from(is_set)).sum(),
            is_asleep: body.is_asleep,
            is_stale: (body.force, body.impulse) != (Vec2::ZERO, Vec2::ZERO) || body.on_ground == body.ground.is_none(),
        }
    }
}

impl Body {
    #[inline]
    pub(super) fn is_dynamic(&self) -> bool {
        self.inverse_mass > 0.0
    }

    /// Whether the solver moves it.
    #[inline]
    pub(super) fn is_active(&self) -> bool {
        self.is_dynamic() && !self.memory.is_asleep
    }

    /// The way that it takes in `dt` if it meets nothing, and its velocity then. These are the closed forms.
    #[inline]
    pub(super) fn flight(&self, dt: f32) -> (Vec2, Vec2) {
        let (velocity, decay) = (self.collider.velocity - self.carry, self.damping * dt);
        // The integrals of the decay, by their series where the exact forms would lose their digits.
        let (once, twice) = if decay == 0.0 {
            (dt, dt * dt * 0.5)
        } else if decay < 0.01 {
            (dt * (1.0 - decay / 2.0 + decay * decay / 6.0), dt * dt * (0.5 - decay / 6.0))
        } else {
            let once = -(-decay).exp_m1() / self.damping;
            (once, (dt - once) / self.damping)
        };
        let later = velocity + (self.acceleration - velocity * self.damping) * once;
        (velocity * once + self.acceleration * twice + self.carry * dt, later + self.carry)
    }

    pub(super) fn new(collider: Collider, body: &RigidBody2D, rows: &Rows, row: usize, gravity: Vec2) -> Self {
        let mass = if body.mass > 0.0 { body.mass.clamp(MASSES[0], MASSES[1]) } else { 1.0 };
        let mut new = Self {
            collider,
            offset: rows.colliders.filter(|_| collider.layer != 0).map_or(Vec2::ZERO, |all| all[row].offset),
            shown: Shown::of(body),
            drops_through: body.drops_through,
            can_sleep: body.can_sleep,
            is_child: rows.has_parents,
            ..Self::default()
        };
        new.begin(collider.position, rows.velocities.map_or(Vec2::ZERO, |all| all[row].into()));
        if !body.is_kinematic {
            let own =
                limited(body.acceleration, MAX_ACCELERATION) + gravity * within(body.gravity_scale, -1e6, 1e6, 1.0);
            new.acceleration = limited(own + limited(body.force / mass, MAX_ACCELERATION), MAX_ACCELERATION);
            new.collider.velocity = limited(collider.velocity + limited(body.impulse / mass, MAX_SPEED), MAX_SPEED);
            (new.damping, new.inverse_mass) = (within(body.damping, 0.0, 1e6, 0.0), mass.recip());
        }
        let flags = f32::from(u8::from(body.drops_through) + 2 * u8::from(body.can_sleep));
        new.memory.print = collider.print(&[new.acceleration.x, new.acceleration.y, new.inverse_mass, flags]);
        new
    }

    /// Makes it as a new one with the same settings.
    #[inline]
    pub(super) fn begin(&mut self, position: Vec2, velocity: Vec2) {
        let (center, collider) = (position + self.offset, &mut self.collider);
        // Adding zero turns -0 into 0, as adding an impulse of nothing does.
        (collider.position, collider.shape.center, collider.velocity) =
            (position, center, limited(velocity, MAX_SPEED) + 0.0);
        [self.path, self.carry, self.shift, self.displaced, self.nudge] = [Vec2::ZERO; 5];
        self.memory = Memory { entity: collider.entity, center, print: self.memory.print, ..Memory::default() };
        (self.given_velocity, self.is_disturbed) = (velocity, true);
    }

    #[inline]
    pub(super) fn recall(&mut self, memory: &Memory) {
        let was_moved = memory.center != self.memory.center;
        if !self.collider.parent.is_none() {
            self.displaced = self.memory.center - memory.center;
        }
        let was_pushed = memory.is_asleep && self.collider.velocity != Vec2::ZERO;
        self.is_disturbed = was_moved || was_pushed || memory.print != self.memory.print;
        // A sleeper stays one for now, so that its whole island is woken with it.
        let still = if self.is_disturbed { 0.0 } else { memory.still };
        let is_asleep = memory.is_asleep && self.is_dynamic();
        let is_near = memory.center.distance_squared(self.memory.center) < super::carry::MAX_SHIFT.powi(2);
        let ground = if is_near && self.is_dynamic() { memory.ground } else { Entity::NONE };
        self.memory =
            Memory { center: self.memory.center, print: self.memory.print, still, is_asleep, ground, ..*memory };
    }
}
