//! Where entities are in the world, once their ancestors are taken into account.

mod placement;
mod rows;
mod system;
#[cfg(test)]
mod tests;

pub use placement::{Placement, compose};
pub use system::Transforms;

use crate::transform::{Position2D, Rotation2D, Scale2D};
use caffeine_ecs::World;
use caffeine_schema::{Component, Entity};
use glam::{Affine2, Affine3A, Mat2, Mat4, Vec2, Vec4, Vec4Swizzles};

/// Where an entity is in the world: its own position, rotation and scale inside those of its ancestors.
///
/// The engine gives it to every parent and child, and keeps it up to date there and on any other entity that has it.
/// Writing it has no lasting effect.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct WorldTransform {
    /// The columns of the matrix from the entity's own space to the world.
    pub matrix: [Vec4; 4],
}

impl Default for WorldTransform {
    fn default() -> Self {
        Affine2::IDENTITY.into()
    }
}

impl WorldTransform {
    /// The whole matrix.
    pub fn to_mat4(&self) -> Mat4 {
        let [x, y, z, w] = self.matrix;
        Mat4::from_cols(x, y, z, w)
    }

    /// What it does to space.
    #[inline]
    pub fn to_affine_3d(&self) -> Affine3A {
        crate::transform_3d::affine(self.matrix)
    }

    /// What it does to the plane.
    #[inline]
    pub fn to_affine(&self) -> Affine2 {
        let [x, y, _, w] = self.matrix;
        Affine2::from_cols(x.xy(), y.xy(), w.xy())
    }

    /// Where the entity's origin is.
    #[inline]
    pub fn position(&self) -> Vec2 {
        self.matrix[3].xy()
    }
}

impl From<Affine2> for WorldTransform {
    #[inline]
    fn from(Affine2 { matrix2, translation }: Affine2) -> Self {
        let column = |plane: Vec2, w| Vec4::new(plane.x, plane.y, 0.0, w);
        Self { matrix: [column(matrix2.x_axis, 0.0), column(matrix2.y_axis, 0.0), Vec4::Z, column(translation, 1.0)] }
    }
}

impl From<Affine3A> for WorldTransform {
    #[inline]
    fn from(matrix: Affine3A) -> Self {
        Self { matrix: crate::transform_3d::columns(matrix) }
    }
}

/// An entity's place relative to its parent. It is scaled, then turned, then moved.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[expect(missing_docs, reason = "the components, or their defaults where the entity lacks them")]
pub struct LocalTransform {
    pub position: Position2D,
    pub rotation: Rotation2D,
    pub scale: Scale2D,
}

impl LocalTransform {
    /// Reads an entity's components.
    pub fn of(world: &World, entity: Entity) -> Self {
        Self {
            position: world.get(entity).copied().unwrap_or_default(),
            rotation: world.get(entity).copied().unwrap_or_default(),
            scale: world.get(entity).copied().unwrap_or_default(),
        }
    }

    /// From the entity's space to its parent's.
    #[inline]
    pub fn to_affine(self) -> Affine2 {
        let (scale, translation) = (self.scale.into(), self.position.into());
        if self.rotation.angle == 0.0 {
            return Affine2::from_mat2_translation(Mat2::from_diagonal(scale), translation);
        }
        Affine2::from_scale_angle_translation(scale, self.rotation.angle, translation)
    }

    /// The place under a parent at `parent` that puts an entity at `world`, or `None` if that parent has no area.
    /// Shear, which these components cannot express, is dropped.
    pub fn between(parent: Affine2, world: Affine2) -> Option<Self> {
        let local = Some(parent.inverse() * world).filter(Affine2::is_finite)?;
        let (x_axis, y_axis) = (local.matrix2.x_axis, local.matrix2.y_axis);
        // A mirror image is a negative `x`, which is how characters are turned round.
        let sign = if local.matrix2.determinant() < 0.0 { -1.0 } else { 1.0 };
        Some(Self {
            position: local.translation.into(),
            rotation: Rotation2D { angle: (x_axis * sign).to_angle() + 0.0 },
            scale: Scale2D { x: x_axis.length() * sign, y: y_axis.length() },
        })
    }
}
