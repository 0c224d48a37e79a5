//! Placing and turning in 3D.

use crate::{Transform3D, WorldTransform};
use glam::{Mat3, Quat, Vec3, Vec4Swizzles};

impl Transform3D {
    /// At a point, not turned, and of its natural size.
    pub fn at(position: Vec3) -> Self {
        Self { position, ..Self::default() }
    }

    /// The same, turned so.
    #[must_use]
    pub fn with_rotation(self, rotation: Quat) -> Self {
        Self { rotation, ..self }
    }

    /// The same, so many times as large.
    #[must_use]
    pub fn with_scale(self, scale: f32) -> Self {
        Self { scale: Vec3::splat(scale), ..self }
    }

    /// The same, [facing](Self::face) that way.
    #[must_use]
    pub fn facing(mut self, direction: Vec3) -> Self {
        self.face(direction);
        self
    }

    /// Where the front of a model points: its +z.
    pub fn forward(&self) -> Vec3 {
        self.rotation * Vec3::Z
    }

    /// Where its top points.
    pub fn up(&self) -> Vec3 {
        self.rotation * Vec3::Y
    }

    /// Where its own right hand points: its −x.
    pub fn right(&self) -> Vec3 {
        self.rotation * Vec3::NEG_X
    }

    /// Turns it further, about the axes of its parent's space.
    pub fn rotate(&mut self, by: Quat) {
        self.rotation = (by * self.rotation).normalize();
    }

    /// Turns its front in a direction, with its top upwards. No direction leaves it as it is.
    pub fn face(&mut self, direction: Vec3) {
        self.turn_towards(direction, f32::INFINITY);
    }

    /// Turns its front towards a point of its parent's space.
    pub fn look_at(&mut self, point: Vec3) {
        self.face(point - self.position);
    }

    /// As [`face`](Self::face), by at most so many radians.
    pub fn turn_towards(&mut self, direction: Vec3, max_angle: f32) {
        let Some(z) = direction.try_normalize() else { return };
        let x = Vec3::Y.cross(z).try_normalize().unwrap_or(Vec3::X);
        self.rotation = self.rotation.rotate_towards(Quat::from_mat3(&Mat3::from_cols(x, z.cross(x), z)), max_angle);
    }
}

impl WorldTransform {
    /// Where the entity is in 3D.
    #[inline]
    pub fn position_3d(&self) -> Vec3 {
        self.matrix[3].xyz()
    }

    /// Where its +z points, as a unit vector.
    pub fn forward(&self) -> Vec3 {
        self.matrix[2].xyz().normalize_or_zero()
    }
}

#[cfg(test)]
#[test]
fn facing_keeps_the_top_up() {
    let mut transform = Transform3D::at(Vec3::ONE).facing(Vec3::X);
    let axes = |transform: &Transform3D| [transform.forward(), transform.up(), transform.right()].map(Vec3::round);
    assert_eq!(axes(&transform), [Vec3::X, Vec3::Y, Vec3::Z]);
    transform.face(Vec3::ZERO);
    transform.turn_towards(Vec3::new(-1.0, 0.0, 0.1), std::f32::consts::FRAC_PI_2);
    assert_eq!(axes(&transform), [Vec3::Z, Vec3::Y, Vec3::NEG_X]);
    transform.look_at(Vec3::new(1.0, -5.0, 1.0));
    assert_eq!(axes(&transform)[0], Vec3::NEG_Y);
}
