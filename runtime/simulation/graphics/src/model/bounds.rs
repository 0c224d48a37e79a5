//! Boxes around posed models.

use glam::{Affine3A, Mat3A, Vec3A};

use super::{Mesh, Model, Part};

/// A box along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "its corners")]
pub struct Aabb {
    pub min: Vec3A,
    pub max: Vec3A,
}

impl Aabb {
    /// Around nothing.
    pub const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    /// Whether it is around nothing, or is not a number.
    #[inline]
    pub fn is_empty(&self) -> bool {
        !self.min.cmple(self.max).all()
    }

    /// Around it and a point.
    #[inline]
    pub fn with(self, point: Vec3A) -> Self {
        Self { min: self.min.min(point), max: self.max.max(point) }
    }

    /// Around both.
    #[inline]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Around what a matrix makes of it. It must not be empty.
    #[inline]
    pub fn moved(self, matrix: &Affine3A) -> Self {
        let centre = matrix.transform_point3a((self.min + self.max) * 0.5);
        let reach = Mat3A::abs(&matrix.matrix3) * ((self.max - self.min) * 0.5);
        Self { min: centre - reach, max: centre + reach }
    }

    #[inline]
    fn grown(self, by: Vec3A) -> Self {
        Self { min: self.min - by, max: self.max + by }
    }
}

/// How far the vertices of a mesh reach, in its own space.
#[derive(Debug)]
pub(super) struct Extent {
    whole: Aabb,
    /// Each joint that moves any, rising, with the box around those.
    by_joint: Vec<(u16, Aabb)>,
    /// The most that each morph target moves one.
    by_target: Vec<Vec3A>,
    /// One more than the greatest joint that a vertex names, even without weight.
    pub(super) joints: usize,
}

impl Extent {
    pub(super) fn of(mesh: &Mesh) -> Self {
        let (mut whole, mut joints, mut by_joint) = (Aabb::EMPTY, 0, std::collections::BTreeMap::new());
        let mut by_target = vec![Vec3A::ZERO; mesh.targets.len()];
        for primitive in &mesh.primitives {
            for vertex in &primitive.vertices {
                whole = whole.with(vertex.position.into());
                for (joint, weight) in vertex.joints.into_iter().zip(vertex.weights) {
                    joints = joints.max(usize::from(joint) + 1);
                    if weight > 0.0 {
                        let around = by_joint.entry(joint).or_insert(Aabb::EMPTY);
                        *around = around.with(vertex.position.into());
                    }
                }
            }
            for (reach, deltas) in by_target.iter_mut().zip(primitive.deltas.chunks(primitive.vertices.len().max(1))) {
                *reach = deltas.iter().fold(*reach, |reach, delta| reach.max(Vec3A::from(delta.position).abs()));
            }
        }
        Self { whole, by_joint: by_joint.into_iter().collect(), by_target, joints }
    }
}

impl Model {
    /// A box in the model's space that holds a part in a pose, and may be larger. `weights` are those of the whole pose.
    /// Costs O(its joints + its morph targets).
    pub fn part_bounds(&self, part: &Part, placed: &[Affine3A], weights: &[f32]) -> Aabb {
        let extent = &self.extents[part.mesh];
        let morphs = extent.by_target.iter().zip(&weights[part.weights.clone()]);
        let reach: Vec3A = morphs.map(|(reach, weight)| reach * weight.abs()).sum();
        match part.skin.map(|skin| &self.skins()[skin]) {
            _ if extent.whole.is_empty() => Aabb::EMPTY,
            None => extent.whole.grown(reach).moved(&placed[part.node]),
            // A skinned vertex is a weighted mean of where its joints would each put it, and so lies among those places.
            Some(skin) => extent.by_joint.iter().fold(Aabb::EMPTY, |all, &(joint, around)| {
                all.union(around.grown(reach).moved(&skin.matrix(joint.into(), placed)))
            }),
        }
    }

    /// The same for all its parts.
    pub fn bounds(&self, placed: &[Affine3A], weights: &[f32]) -> Aabb {
        self.parts().iter().fold(Aabb::EMPTY, |all, part| all.union(self.part_bounds(part, placed, weights)))
    }
}
