//! The rows of four numbers in which a vertex shader finds the pose of a model, and what drawing that model costs.
//!
//! A matrix is three rows. The morph weights of a part are a row for each that is not zero, with the number of its
//! target and itself, and then a row of zeros.

use std::sync::OnceLock;

use glam::{Affine3A, Mat4, Vec3, Vec4};

use crate::model::{Aabb, AlphaMode, Mesh, Model, MorphDelta, Part, Primitive, Topology};

/// Where a part's rows start among those of a pose.
#[derive(Clone, Copy)]
pub(super) struct PartRows {
    /// Its node's matrix, or those of its skin's joints.
    pub(super) matrices: u32,
    pub(super) morphs: u32,
}

/// What one copy of a mesh takes to draw.
pub(super) struct MeshCost {
    /// Each counts once more for every two morph targets.
    pub(super) triangles: u64,
    pub(super) primitives: u64,
    pub(super) blended: u64,
    layers: OnceLock<f32>,
}

/// The pose of all copies that are not animated.
pub(super) struct Rest {
    pub(super) rows: Vec<Vec4>,
    /// For each part.
    pub(super) bounds: Vec<Aabb>,
    pub(super) whole: Aabb,
}

/// It is worked out once for a model.
pub(super) struct Layout {
    pub(super) parts: Vec<PartRows>,
    pub(super) meshes: Vec<MeshCost>,
    /// Those of one pose.
    pub(super) rows: usize,
    /// The nodes, joints and weights that are gone through for one pose.
    pub(super) steps: u64,
    pub(super) morph_bytes: usize,
    /// Those that a part uses, in the order of their rows.
    skins: Vec<usize>,
    rest: OnceLock<Rest>,
}

impl Layout {
    pub(super) fn of(model: &Model) -> Self {
        let (mut rows, mut skins, mut skin_rows) = (0, Vec::new(), vec![None; model.skins().len()]);
        let mut take = |count: usize| {
            rows += count;
            (rows - count) as u32
        };
        for skin in model.parts().iter().filter_map(|part| part.skin) {
            if skin_rows[skin].is_none() {
                skin_rows[skin] = Some(take(3 * model.skins()[skin].joints.len()));
                skins.push(skin);
            }
        }
        let parts = Vec::from_iter(model.parts().iter().map(|part| PartRows {
            matrices: part.skin.and_then(|skin| skin_rows[skin]).unwrap_or_else(|| take(3)),
            morphs: take(morph_rows(part)),
        }));
        let joints = |part: &Part| part.skin.map_or(1, |skin| model.skins()[skin].joints.len()) as u64;
        let steps =
            model.parts().iter().map(joints).sum::<u64>() + (model.nodes().len() + model.rest().weights.len()) as u64;
        let deltas = model.meshes().iter().flat_map(|mesh| &mesh.primitives).map(|it| it.deltas.len()).sum::<usize>();
        let meshes = model.meshes().iter().map(|mesh| MeshCost::of(model, mesh)).collect();
        Self { parts, meshes, rows, steps, morph_bytes: deltas * size_of::<MorphDelta>(), skins, rest: OnceLock::new() }
    }

    /// Appends the rows of a pose.
    pub(super) fn write(&self, model: &Model, placed: &[Affine3A], weights: &[f32], out: &mut Vec<Vec4>) {
        for skin in self.skins.iter().map(|&skin| &model.skins()[skin]) {
            out.extend(skin.matrices(placed).flat_map(rows_of));
        }
        for part in model.parts() {
            if part.skin.is_none() {
                out.extend(rows_of(placed[part.node]));
            }
            let end = out.len() + morph_rows(part);
            let active = weights[part.weights.clone()].iter().enumerate().filter(|&(_, &weight)| weight != 0.0);
            out.extend(active.map(|(target, &weight)| Vec4::new(target as f32, weight, 0.0, 0.0)));
            out.resize(end, Vec4::ZERO);
        }
    }

    /// The first call costs O(`steps`).
    #[inline]
    pub(super) fn rest(&self, model: &Model) -> &Rest {
        self.rest.get_or_init(|| {
            let (placed, weights, mut rows) = (model.rest_placed(), &model.rest().weights, Vec::new());
            self.write(model, placed, weights, &mut rows);
            let bounds = Vec::from_iter(model.parts().iter().map(|part| model.part_bounds(part, placed, weights)));
            Rest { rows, whole: bounds.iter().copied().fold(Aabb::EMPTY, Aabb::union), bounds }
        })
    }
}

fn morph_rows(part: &Part) -> usize {
    if part.weights.is_empty() { 0 } else { part.weights.len() + 1 }
}

#[inline]
pub(super) fn rows_of(matrix: Affine3A) -> [Vec4; 3] {
    let Mat4 { x_axis, y_axis, z_axis, .. } = Mat4::from(matrix).transpose();
    [x_axis, y_axis, z_axis]
}

pub(super) fn is_blended(model: &Model, primitive: &Primitive) -> bool {
    model.materials()[primitive.material as usize].alpha == AlphaMode::Blend
}

impl MeshCost {
    fn of(model: &Model, mesh: &Mesh) -> Self {
        let count: usize = mesh.primitives.iter().map(Primitive::count).sum();
        Self {
            triangles: count as u64 * (2 + mesh.targets.len() as u64) / 2,
            primitives: mesh.primitives.len() as u64,
            blended: mesh.primitives.iter().filter(|primitive| is_blended(model, primitive)).count() as u64,
            layers: OnceLock::new(),
        }
    }

    /// The area of the mesh's triangles over the square of its diagonal: about how often it covers the place that it
    /// takes on the screen. The first call costs O(triangles).
    pub(super) fn layers(&self, mesh: &Mesh) -> f32 {
        *self.layers.get_or_init(|| {
            let (mut area, mut bounds) = (0.0, Aabb::EMPTY);
            for primitive in mesh.primitives.iter().filter(|it| it.topology == Topology::Triangles) {
                for corners in primitive.indices.as_chunks::<3>().0 {
                    let [a, b, c] = corners.map(|index| Vec3::from(primitive.vertices[index as usize].position));
                    area += (b - a).as_dvec3().cross((c - a).as_dvec3()).length() / 2.0;
                    bounds = bounds.with(a.into()).with(b.into()).with(c.into());
                }
            }
            ((area / (bounds.max - bounds.min).as_dvec3().length_squared()) as f32).max(0.0)
        })
    }
}
