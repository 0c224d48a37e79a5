//! Matrices of the plane and of space, in one hierarchy.

use super::{LocalTransform, WorldTransform};
use crate::{BoneAttachment, Transform3D};
use caffeine_ecs::World;
use caffeine_schema::Entity;
use glam::{Affine2, Affine3A};

/// From an entity's space to its parent's, or to the world. It stays in the plane, which is cheaper, until it meets
/// something 3D.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Placement {
    /// It leaves z as it is.
    Plane(Affine2),
    /// It may not.
    Space(Affine3A),
}

impl Placement {
    /// What an entity's own components come to. A `bone` counts only for an entity that has a parent.
    #[inline]
    pub fn local(plane: LocalTransform, space: Option<&Transform3D>, bone: Option<&BoneAttachment>) -> Self {
        let own = space.map_or_else(|| Self::Plane(plane.to_affine()), |space| Self::Space(space.to_affine()));
        bone.map_or(own, |bone| Self::Space(bone.to_affine()) * own)
    }

    /// The same from the world.
    pub fn of(world: &World, entity: Entity) -> Self {
        Self::local(LocalTransform::of(world, entity), world.get(entity), world.parent(entity).and(world.get(entity)))
    }

    /// As a matrix of space.
    #[inline]
    pub fn in_space(self) -> Affine3A {
        match self {
            Self::Plane(plane) => WorldTransform::from(plane).to_affine_3d(),
            Self::Space(space) => space,
        }
    }
}

impl std::ops::Mul for Placement {
    type Output = Self;

    #[inline]
    fn mul(self, below: Self) -> Self {
        match (self, below) {
            (Self::Plane(above), Self::Plane(below)) => Self::Plane(above * below),
            _ => Self::Space(self.in_space() * below.in_space()),
        }
    }
}

impl From<Placement> for WorldTransform {
    #[inline]
    fn from(placement: Placement) -> Self {
        match placement {
            Placement::Plane(plane) => plane.into(),
            Placement::Space(space) => space.into(),
        }
    }
}

/// Works out where an entity is now, with a step for each of its ancestors. `line` has the entity's own place, and then
/// those of its ancestors upwards.
pub fn compose(line: &[Placement]) -> Placement {
    // From the root down, as the system does it, so that both round alike.
    line.iter().rev().copied().reduce(|above, local| above * local).unwrap_or(Placement::Plane(Affine2::IDENTITY))
}
