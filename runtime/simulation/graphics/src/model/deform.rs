//! Morphing and skinning on the CPU. The game leaves that to the GPU; this tells what it must come to.

use glam::{Affine3A, Mat3A, Vec3A};

use super::{Aabb, Model, Part, Primitive, Skin};

impl Skin {
    /// From the mesh's space to the model's, for a vertex that only this one of `joints` moves.
    #[inline]
    pub fn matrix(&self, joint: usize, placed: &[Affine3A]) -> Affine3A {
        placed[self.joints[joint] as usize] * self.inverse_binds[joint]
    }

    /// That of each joint.
    #[inline]
    pub fn matrices(&self, placed: &[Affine3A]) -> impl Iterator<Item = Affine3A> {
        self.joints.iter().zip(&self.inverse_binds).map(|(&joint, inverse_bind)| placed[joint as usize] * *inverse_bind)
    }
}

impl Model {
    /// The position and the normal of each vertex of one of a part's primitives, in the model's space. `weights` are
    /// those of the whole pose.
    pub fn deform<'a>(
        &'a self,
        part: &'a Part,
        primitive: &'a Primitive,
        placed: &'a [Affine3A],
        weights: &'a [f32],
    ) -> impl Iterator<Item = (Vec3A, Vec3A)> + 'a {
        primitive.vertices.iter().enumerate().map(move |(index, vertex)| {
            let (mut position, mut normal) = (Vec3A::from(vertex.position), Vec3A::from(vertex.normal));
            let deltas = primitive.deltas.iter().skip(index).step_by(primitive.vertices.len());
            for (delta, &weight) in deltas.zip(&weights[part.weights.clone()]) {
                position += Vec3A::from(delta.position) * weight;
                normal += Vec3A::from(delta.normal) * weight;
            }
            let matrix = part.skin.map_or(placed[part.node], |skin| {
                vertex.joints.into_iter().zip(vertex.weights).fold(Affine3A::ZERO, |sum, (joint, weight)| {
                    let Affine3A { matrix3, translation } = self.skins()[skin].matrix(joint.into(), placed);
                    Affine3A {
                        matrix3: sum.matrix3 + matrix3 * weight,
                        translation: sum.translation + translation * weight,
                    }
                })
            });
            (matrix.transform_point3a(position), (for_normals(matrix.matrix3) * normal).normalize_or_zero())
        })
    }

    /// The tightest box around its vertices in a pose. Costs O(vertices).
    pub fn exact_bounds(&self, placed: &[Affine3A], weights: &[f32]) -> Aabb {
        let mut all = Aabb::EMPTY;
        for part in self.parts() {
            for primitive in &self.meshes()[part.mesh].primitives {
                all = self.deform(part, primitive, placed, weights).fold(all, |all, (position, _)| all.with(position));
            }
        }
        all
    }
}

/// The inverse transpose but for its length, which also exists where a scale is 0.
fn for_normals(matrix: Mat3A) -> Mat3A {
    let Mat3A { x_axis: x, y_axis: y, z_axis: z } = matrix;
    Mat3A::from_cols(y.cross(z), z.cross(x), x.cross(y)) * matrix.determinant().signum()
}
