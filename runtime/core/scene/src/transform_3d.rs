//! Where 3D entities are.

use caffeine_schema::{Component, Text};
use glam::{Affine3A, Mat3, Mat4, Quat, Vec3, Vec4};

/// Where an entity is in 3D: in the world, or with a `Parent` in that one's space. It is scaled, then turned, then moved.
///
/// As in glTF, the unit is the metre, y is up, and a model faces +z. On an entity that has this, `Position2D`,
/// `Rotation2D` and `Scale2D` have no part in the `WorldTransform`.
#[derive(Component, Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
#[repr(C)]
pub struct Transform3D {
    /// It need not have the length 1. One of no length, or that is not a number, does not turn.
    pub rotation: Quat,
    /// Where its origin is.
    pub position: Vec3,
    /// Along its own axes.
    pub scale: Vec3,
}

impl Default for Transform3D {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl Transform3D {
    /// Leaves all as it is.
    pub const IDENTITY: Self = Self { rotation: Quat::IDENTITY, position: Vec3::ZERO, scale: Vec3::ONE };

    /// From the entity's space to its parent's.
    #[inline]
    pub fn to_affine(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(self.scale, unit(self.rotation), self.position)
    }

    /// Takes a matrix apart. Shear is dropped, and a mirror image is a negative `scale.x`.
    pub fn from_affine(matrix: Affine3A) -> Self {
        let axes = [matrix.x_axis, matrix.y_axis, matrix.z_axis].map(Vec3::from);
        let sign = if matrix.matrix3.determinant() < 0.0 { -1.0 } else { 1.0 };
        let scale = Vec3::from(axes.map(Vec3::length)) * Vec3::new(sign, 1.0, 1.0);
        // An axis that is scaled to nothing has lost its direction, which the others then decide.
        let [x, y, z] = [axes[0] * sign, axes[1], axes[2]].map(Vec3::normalize_or_zero);
        let lone = || if y == Vec3::ZERO { z } else { y }.try_normalize().map(|axis| axis.any_orthonormal_vector());
        let x = x.try_normalize().or_else(|| y.cross(z).try_normalize()).or_else(lone).unwrap_or(Vec3::X);
        let y = x.cross(y).cross(x).try_normalize().or_else(|| z.cross(x).try_normalize());
        let y = y.unwrap_or_else(|| if x == Vec3::X { Vec3::Y } else { x.any_orthonormal_vector() });
        let rotation = unit(Quat::from_mat3(&Mat3::from_cols(x, y, x.cross(y))));
        Self { rotation, position: matrix.translation.into(), scale }
    }

    /// `share` of the way to `other`, turning the short way round at an even pace, to within 0.6°.
    #[inline]
    pub fn towards(&self, other: &Self, share: f32) -> Self {
        let (from, to) = (Vec4::from(self.rotation), Vec4::from(other.rotation));
        let (to, gap) = (if from.dot(to) < 0.0 { -to } else { to }, 1.0 - from.dot(to).abs().min(1.0));
        // A straight line between them turns too slowly near its ends. This mends that a quarter of the way from each.
        let even = share + share * (share - 0.5) * (share - 1.0) * gap * (2.0 / 3.0 + gap * 0.25);
        Self {
            rotation: unit(Quat::from_vec4(from + (to - from) * even)),
            position: self.position + (other.position - self.position) * share,
            scale: self.scale + (other.scale - self.scale) * share,
        }
    }
}

/// The rotation that any four numbers stand for.
#[inline]
pub fn unit(rotation: Quat) -> Quat {
    Vec4::from(rotation).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
}

/// Fixes a child to a bone of its parent's `Model3D`. The child's `Transform3D` is then in that bone's space.
#[derive(Component, Clone, Copy, Debug, PartialEq)]
#[repr(C)]
pub struct BoneAttachment {
    /// The columns of the matrix from the bone's space to the parent's. The engine sets it.
    pub matrix: [Vec4; 4],
    /// The name of any node of the model.
    pub bone: Text<64>,
    /// Whether the engine has looked for that yet.
    pub started: bool,
}

impl Default for BoneAttachment {
    fn default() -> Self {
        Self { matrix: columns(Affine3A::IDENTITY), bone: Text::default(), started: false }
    }
}

#[doc(hidden)]
impl BoneAttachment {
    /// From the bone's space to the parent's.
    #[inline]
    pub fn to_affine(&self) -> Affine3A {
        affine(self.matrix)
    }

    /// Sets where the bone is.
    pub fn place(&mut self, bone: Affine3A) {
        self.matrix = columns(bone);
    }
}

#[inline]
pub(crate) fn columns(matrix: Affine3A) -> [Vec4; 4] {
    let Mat4 { x_axis, y_axis, z_axis, w_axis } = matrix.into();
    [x_axis, y_axis, z_axis, w_axis]
}

#[inline]
pub(crate) fn affine([x, y, z, w]: [Vec4; 4]) -> Affine3A {
    Affine3A::from_mat4(Mat4::from_cols(x, y, z, w))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_matrix_comes_back_from_its_parts_also_when_mirrored_or_flat() {
        let mut random = fastrand::Rng::with_seed(3);
        for _ in 0..2000 {
            let scale = Vec3::from([(); 3].map(|()| [0.0, -2.0, 0.5, 1.0, 3.0][random.usize(..5)]));
            let rotation = Quat::from_array([(); 4].map(|()| random.f32() - 0.5));
            let matrix = Transform3D { rotation, position: Vec3::new(1.0, 2.0, 3.0), scale }.to_affine();
            let back = Transform3D::from_affine(matrix).to_affine();
            assert!(back.abs_diff_eq(matrix, 1e-4), "{scale}: {back} is not {matrix}");
        }
    }

    #[test]
    fn a_rotation_without_a_direction_does_not_turn() {
        for odd in [0.0, f32::NAN, f32::INFINITY] {
            let transform = Transform3D { rotation: Quat::from_array([odd; 4]), ..Transform3D::IDENTITY };
            assert_eq!(transform.to_affine(), Affine3A::IDENTITY);
        }
    }
}
