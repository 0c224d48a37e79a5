use std::f32::consts::TAU;

use caffeine_ecs::World;
use caffeine_scene::{LocalTransform, Position2D, Rotation2D, Scale2D};
use caffeine_schema::Entity;
use glam::{Affine2, Vec2};

/// Where an entity is, and how it is turned and sized.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Pose {
    pub(crate) position: Vec2,
    pub(crate) scale: Vec2,
    pub(crate) angle: f32,
}

impl Pose {
    #[inline]
    pub(crate) fn new(position: &Position2D, rotation: Option<&Rotation2D>, scale: Option<&Scale2D>) -> Self {
        Self {
            position: Vec2::new(position.x, position.y),
            scale: scale.map_or(Vec2::ONE, |scale| Vec2::new(scale.x, scale.y)),
            angle: rotation.map_or(0.0, |rotation| rotation.angle),
        }
    }

    /// An entity's own components, or their defaults.
    pub(crate) fn of(world: &World, entity: Entity) -> Self {
        LocalTransform::of(world, entity).into()
    }

    /// Drops any shear.
    pub(crate) fn from_affine(transform: Affine2) -> Option<Self> {
        LocalTransform::between(Affine2::IDENTITY, transform).map(Self::from)
    }

    #[inline]
    pub(crate) fn to_affine(self) -> Affine2 {
        let rotation = Rotation2D { angle: self.angle };
        LocalTransform { position: self.position.into(), rotation, scale: self.scale.into() }.to_affine()
    }

    /// The pose `lag` of a tick before this one, on the way from `before`. What stood still keeps its exact value.
    #[inline]
    pub(crate) fn back_towards(self, before: &Self, lag: f32) -> Self {
        // A scale that changes sign is a character turning round, which must not squeeze through zero.
        let same_sign = (self.scale * before.scale).cmpge(Vec2::ZERO);
        Self {
            position: self.position + (before.position - self.position) * lag,
            scale: Vec2::select(same_sign, self.scale + (before.scale - self.scale) * lag, self.scale),
            angle: self.angle + short_way(before.angle - self.angle, TAU) * lag,
        }
    }
}

impl From<LocalTransform> for Pose {
    fn from(LocalTransform { position, rotation, scale }: LocalTransform) -> Self {
        Self::new(&position, Some(&rotation), Some(&scale))
    }
}

/// The smallest turn that ends where `turn` does, with `full` to a circle. Zero if there is none.
#[inline]
pub(crate) fn short_way(turn: f32, full: f32) -> f32 {
    if turn.abs() <= full / 2.0 {
        turn
    } else if turn.is_finite() {
        (turn + full / 2.0).rem_euclid(full) - full / 2.0
    } else {
        0.0
    }
}
