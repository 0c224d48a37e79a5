//! Where 2D entities are, and how they move.

use crate::bodies::RigidBody2D;
use caffeine_ecs::{Destroy, Time, World};
use caffeine_schema::{Component, Entity, Event};
use glam::Vec2;

/// Where an entity is, in pixels: in the world, or with a `Parent` in that one's space.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Position2D {
    /// To the right.
    pub x: f32,
    /// Up.
    pub y: f32,
}

/// How fast an entity moves, in pixels a second. The `movement` system adds it to `Position2D`, or for a
/// `RigidBody2D` physics does. That of a body on a moving platform is relative to the platform.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Velocity2D {
    /// To the right.
    pub x: f32,
    /// Up.
    pub y: f32,
}

/// How an entity is turned.
#[derive(Component, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct Rotation2D {
    /// Radians, anticlockwise.
    pub angle: f32,
}

/// How an entity is stretched. 1 is its natural size.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct Scale2D {
    /// Along its own x axis.
    pub x: f32,
    /// Along its own y axis.
    pub y: f32,
}

impl Default for Scale2D {
    fn default() -> Self {
        Self { x: 1.0, y: 1.0 }
    }
}

macro_rules! vectors {
    ($($type:ty),*) => {$(
        impl From<Vec2> for $type {
            fn from(Vec2 { x, y }: Vec2) -> Self {
                Self { x, y }
            }
        }

        impl From<$type> for Vec2 {
            fn from(value: $type) -> Self {
                Self::new(value.x, value.y)
            }
        }
    )*};
}
vectors!(Position2D, Velocity2D, Scale2D);

/// Publish this in the tick in which an entity jumps, and it is drawn at its new place with nothing in between.
#[derive(Event, Clone, Copy, Debug, Default, PartialEq)]
#[repr(C)]
pub struct OnTeleport {
    /// The entity that jumped.
    pub entity: Entity,
}

/// Moves every entity by its velocity, but for those that are `Disabled` or marked `Destroy`, and those that physics
/// moves.
pub fn movement(world: &mut World) {
    let dt = world.resource::<Time>().dt;
    world.query::<(&mut Position2D, &Velocity2D)>().without::<Destroy>().without::<RigidBody2D>().for_each_batch(
        |(positions, velocities)| {
            for (position, velocity) in positions.iter_mut().zip(velocities) {
                position.x += velocity.x * dt;
                position.y += velocity.y * dt;
            }
        },
    );
}

#[cfg(test)]
mod tests {
    use super::*;
    use caffeine_ecs::Disabled;

    #[test]
    fn movement_passes_over_the_disabled_and_the_doomed() {
        let mut world = World::new();
        let body = (Position2D { x: 1.0, y: 2.0 }, Velocity2D { x: 60.0, y: -120.0 });
        let entities = [world.spawn(body), world.spawn((body, Disabled)), world.spawn((body, Destroy))];
        movement(&mut world);
        let positions = entities.map(|entity| Vec2::from(*world.get::<Position2D>(entity).unwrap()).round());
        assert_eq!(positions, [Vec2::new(2.0, 0.0), Vec2::new(1.0, 2.0), Vec2::new(1.0, 2.0)]);
    }
}
