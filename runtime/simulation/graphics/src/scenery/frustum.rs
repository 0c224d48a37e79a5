use glam::{Mat4, Vec3A, Vec4};

use crate::model::Aabb;

/// The space that one pass draws, as planes that face inwards.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Frustum([Vec4; 6]);

impl Frustum {
    /// What a matrix puts inside clip space.
    pub(super) fn of(to_clip: Mat4) -> Self {
        let [x, y, z, w] = [0, 1, 2, 3].map(|row| to_clip.row(row));
        Self([w + x, w - x, w + y, w - y, z, w - z])
    }

    /// With all that lies before its near plane too.
    pub(super) fn open_ended(mut self) -> Self {
        self.0[5] = Vec4::W;
        self
    }

    /// It may say so of a box that lies just off a corner, and never does of one that is not a number.
    #[inline]
    pub(super) fn meets(&self, bounds: &Aabb) -> bool {
        let (centre, reach) = ((bounds.min + bounds.max) * 0.5, (bounds.max - bounds.min) * 0.5);
        self.0.iter().all(|&plane| {
            let normal = Vec3A::from_vec4(plane);
            (normal * centre + normal.abs() * reach).element_sum() + plane.w >= 0.0
        })
    }
}
