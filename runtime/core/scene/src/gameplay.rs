//! Types that games and mods have in common, so that they can recognise one another's entities and events.

use caffeine_schema::{Component, Entity, Enum, Event};
use glam::Vec2;

/// Marks an entity that a player controls.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Player;

/// Marks an enemy.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Enemy;

/// Marks something that was shot or thrown.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Projectile;

/// Marks a short-lived effect.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
pub struct Particle;

/// How a body answers to forces. The engine stores it for gameplay code, and runs no physics.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct RigidBody2D {
    /// In any unit, as long as all bodies share it.
    pub mass: f32,
    /// The share of its speed that it keeps in a bounce.
    pub restitution: f32,
    /// The coefficient of friction.
    pub friction: f32,
    /// Pixels a second, each second.
    pub acceleration: Vec2,
    /// Whether only its velocity moves it.
    pub is_kinematic: bool,
}

impl Default for RigidBody2D {
    fn default() -> Self {
        Self { mass: 1.0, restitution: 0.5, friction: 0.3, acceleration: Vec2::ZERO, is_kinematic: false }
    }
}

/// The outline of a collider.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
pub enum ColliderShape {
    /// A box of `size`, along the axes.
    #[default]
    Box,
    /// A circle of `radius`.
    Circle,
}

/// The space that an entity takes up, centred on its position. The engine stores it for gameplay code, and runs no
/// physics.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Collider2D {
    /// Width and height of a box, in pixels.
    pub size: Vec2,
    /// Radius of a circle, in pixels.
    pub radius: f32,
    /// From the entity's position to the centre.
    pub offset: Vec2,
    /// The layer that it is on.
    pub layer: u32,
    /// Box or circle.
    pub shape: ColliderShape,
    /// Whether it never moves.
    pub is_static: bool,
    /// Whether it only detects others, and stops none.
    pub is_trigger: bool,
}

impl Default for Collider2D {
    fn default() -> Self {
        let (size, offset, shape) = (Vec2::ONE, Vec2::ZERO, ColliderShape::Box);
        Self { size, radius: 0.5, offset, layer: 0, shape, is_static: false, is_trigger: false }
    }
}

/// Two entities touched. Gameplay code publishes it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnCollision2D {
    /// One of them.
    pub a: Entity,
    /// The other.
    pub b: Entity,
    /// Where, in the world.
    pub contact_point: Vec2,
    /// A unit vector from `a` to `b`.
    pub normal: Vec2,
    /// How far they overlap, in pixels.
    pub penetration: f32,
}

/// An entity was hurt or healed. Gameplay code publishes it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnHealthChanged {
    /// Whose health.
    pub entity: Entity,
    /// Before.
    pub old_health: f32,
    /// After.
    pub new_health: f32,
}

/// An entity died. Gameplay code publishes it.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnDeath {
    /// Who died.
    pub entity: Entity,
    /// Who did it, or none.
    pub killer: Entity,
}
