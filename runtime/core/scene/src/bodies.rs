//! The types of 2D physics. They are here, below `caffeine-physics`, so that maps and `movement` can name them.

use caffeine_schema::{Component, Entity, Enum, Event, Resource};
use glam::Vec2;

/// Has physics move the entity, which gets a `Velocity2D` if it lacks one. With a `Collider2D` it meets others.
///
/// Physics writes the last six fields on every tick.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct RigidBody2D {
    /// In any unit, as long as all bodies share it.
    pub mass: f32,
    /// The share of its speed that it keeps in a bounce. Of two bodies, the lower counts.
    pub restitution: f32,
    /// The coefficient of friction. Of two bodies, the root of the product counts.
    pub friction: f32,
    /// Pixels a second, each second, besides gravity.
    pub acceleration: Vec2,
    /// How much of the scene's gravity it feels.
    pub gravity_scale: f32,
    /// How fast it slows by itself: its speed falls by a factor of e in `1 / damping` seconds.
    pub damping: f32,
    /// Pushes it for the next tick, and is then zero again. It is mass times acceleration.
    pub force: Vec2,
    /// Changes its velocity by this over its mass on the next tick, and is then zero again.
    pub impulse: Vec2,
    /// Whether only its velocity moves it. It then pushes and carries others, and nothing stops it.
    pub is_kinematic: bool,
    /// Whether it falls through one-way colliders.
    pub drops_through: bool,
    /// Whether it is left alone once it has come to rest, until something disturbs it.
    pub can_sleep: bool,
    /// Whether that is so now.
    pub is_asleep: bool,
    /// Whether it stands on something. Up is against gravity, and a slope of 45° is still ground.
    pub on_ground: bool,
    /// Whether it touches something above it.
    pub on_ceiling: bool,
    /// Whether it touches something to its left.
    pub on_left_wall: bool,
    /// Whether it touches something to its right.
    pub on_right_wall: bool,
    /// What it stands on, or none.
    pub ground: Entity,
}

impl Default for RigidBody2D {
    fn default() -> Self {
        Self {
            mass: 1.0,
            restitution: 0.5,
            friction: 0.3,
            acceleration: Vec2::ZERO,
            gravity_scale: 1.0,
            damping: 0.0,
            force: Vec2::ZERO,
            impulse: Vec2::ZERO,
            is_kinematic: false,
            drops_through: false,
            can_sleep: true,
            is_asleep: false,
            on_ground: false,
            on_ceiling: false,
            on_left_wall: false,
            on_right_wall: false,
            ground: Entity::NONE,
        }
    }
}

/// The outline of a collider.
#[derive(Enum, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[repr(u8)]
#[non_exhaustive]
pub enum ColliderShape {
    /// A box of `size`, along the axes.
    #[default]
    Box,
    /// A circle of `radius`.
    Circle,
}

/// The space that an entity takes up, centred on its position. It neither turns nor scales.
///
/// Without a `RigidBody2D` it is an obstacle that nothing pushes, and a thing that queries find.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Collider2D {
    /// Width and height of a box, in pixels.
    pub size: Vec2,
    /// Radius of a circle, in pixels.
    pub radius: f32,
    /// From the entity's position to the centre.
    pub offset: Vec2,
    /// The layer that it is on, from 0 to 31.
    pub layer: u32,
    /// A bit for each layer that it meets. Two colliders meet if each has the other's.
    pub mask: u32,
    /// Box or circle.
    pub shape: ColliderShape,
    /// Whether physics leaves it where it is. Such a collider costs nothing on a tick in which none of them changes.
    pub is_static: bool,
    /// Whether it only detects others, and stops none.
    pub is_trigger: bool,
    /// Whether it stops only the bodies that come down on it from above.
    pub is_one_way: bool,
}

impl Default for Collider2D {
    fn default() -> Self {
        let (size, offset, shape) = (Vec2::ONE, Vec2::ZERO, ColliderShape::Box);
        Self {
            size,
            radius: 0.5,
            offset,
            layer: 0,
            mask: u32::MAX,
            shape,
            is_static: false,
            is_trigger: false,
            is_one_way: false,
        }
    }
}

/// The settings of a scene's physics.
#[derive(Resource, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Physics2D {
    /// Pixels a second, each second. Zero suits a game that is seen from above.
    pub gravity: Vec2,
    /// The steps in a tick, from 1 to 32. More make tall stacks, and heavy bodies on light ones, stiffer.
    pub substeps: u32,
}

impl Default for Physics2D {
    fn default() -> Self {
        Self { gravity: Vec2::new(0.0, -9.81 * 60.0), substeps: 4 }
    }
}

/// Two colliders began to touch.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnCollision2D {
    /// One of them. If just one is a trigger, it is this.
    pub a: Entity,
    /// The other.
    pub b: Entity,
    /// Where, in the world.
    pub contact_point: Vec2,
    /// A unit vector from `a` to `b`.
    pub normal: Vec2,
    /// How far they overlap, in pixels. Bodies are stopped at the surface, so for those it is nearly always 0.
    pub penetration: f32,
    /// How fast they were closing, in pixels a second.
    pub speed: f32,
    /// Whether `a` is a trigger.
    pub is_trigger: bool,
}

/// Two colliders no longer touch. Either entity may be gone.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnCollisionEnd2D {
    /// As when they began.
    pub a: Entity,
    /// The other.
    pub b: Entity,
    /// Whether `a` is a trigger.
    pub is_trigger: bool,
}
