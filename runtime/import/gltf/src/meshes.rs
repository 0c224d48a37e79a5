//! Vertices, indices and morph targets.

use caffeine_graphics::model::{Mesh, Model, MorphDelta, Primitive, Topology, Vertex};
use gltf::json::accessor::Type;
use gltf::json::mesh::{Mode, Semantic};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Accessor, Index};

use crate::accessors::Number;
use crate::reader::{Reader, each, known, pick};

/// Each has four joints for a vertex.
const MAX_JOINT_SETS: u32 = 4;

pub(crate) fn attribute(primitive: &json::mesh::Primitive, semantic: Semantic) -> Option<Index<Accessor>> {
    primitive.attributes.get(&Valid(semantic)).copied()
}

impl Reader<'_, '_> {
    pub(crate) fn mesh(&mut self, index: usize, mesh: &json::Mesh) -> Result<Mesh, String> {
        let counts = mesh.primitives.iter().map(|primitive| primitive.targets.as_ref().map_or(0, Vec::len));
        let targets = counts.max().unwrap_or(0);
        if targets > Model::MAX_TARGETS {
            return Err(format!("it has {targets} morph targets, and the limit is {}", Model::MAX_TARGETS));
        }
        let primitives = each("primitive", &mesh.primitives, |_, primitive| self.primitive(primitive, targets))?;
        let name = |target: usize| self.document.target_names[index].get(target).cloned().unwrap_or_default();
        Ok(Mesh { primitives: primitives.into_iter().flatten().collect(), targets: (0..targets).map(name).collect() })
    }

    /// Nothing for one that would draw nothing.
    fn primitive(&mut self, source: &json::mesh::Primitive, targets: usize) -> Result<Option<Primitive>, String> {
        let Some(positions) = attribute(source, Semantic::Positions) else { return Ok(None) };
        let count = self.count(positions)?;
        self.spend(count, size_of::<Vertex>() + targets * size_of::<MorphDelta>())?;
        let (count, materials) = (count as usize, &self.root.materials);
        let material = source.material.map(|index| pick(materials, "material", index).map(|_| index.value()));
        let material = material.transpose()?.unwrap_or(materials.len()) as u32;

        let listed = match source.indices {
            Some(indices) => self.list(indices, Type::Scalar)?,
            None => (0..count as u32).collect(),
        };
        if let Some(beyond) = listed.iter().find(|&&index| index as usize >= count) {
            return Err(format!("it refers to vertex {beyond}, and there are only {count}"));
        }
        let mode = known("mode", source.mode)?;
        if !matches!(mode, Mode::Points | Mode::Lines | Mode::Triangles) {
            self.spend(listed.len() as u64, 3 * size_of::<u32>())?;
        }
        let (topology, indices) = as_list(mode, listed);
        let (vertices, deltas) = (self.vertices(source, count)?, self.deltas(source, count, targets)?);
        let primitive = Primitive { topology, material, vertices, indices, deltas };
        Ok(Some(primitive).filter(|primitive| !primitive.indices.is_empty()).map(without_unused))
    }

    /// Gives `set` each item with its element of an accessor, if there is one.
    fn fill<T, N: Number>(
        &mut self,
        items: &mut [T],
        (accessor, shapes): (Option<Index<Accessor>>, &[Type]),
        set: impl Fn(&mut T, &[N]),
    ) -> Result<(), String> {
        let Some(accessor) = accessor else { return Ok(()) };
        let count = self.count(accessor)?;
        if count != items.len() as u64 {
            return Err(format!("accessor {accessor} has {count} elements for {} vertices", items.len()));
        }
        let (numbers, width) = self.numbers(accessor, shapes)?;
        items.iter_mut().zip(numbers.chunks(width)).for_each(|(item, element)| set(item, element));
        Ok(())
    }

    fn vertices(&mut self, source: &json::mesh::Primitive, count: usize) -> Result<Vec<Vertex>, String> {
        let mut all = vec![Vertex::default(); count];
        let of = |semantic, shapes: &'static [Type]| (attribute(source, semantic), shapes);
        self.fill(&mut all, of(Semantic::Positions, &[Type::Vec3]), |it, xyz| it.position.copy_from_slice(xyz))?;
        // Exporters write NaN for the normals and tangents of triangles that have no area.
        self.fill(&mut all, of(Semantic::Normals, &[Type::Vec3]), |it, xyz| copy_if_finite(&mut it.normal, xyz))?;
        self.fill(&mut all, of(Semantic::Tangents, &[Type::Vec4]), |it, xyzw| copy_if_finite(&mut it.tangent, xyzw))?;
        for set in 0..2 {
            let coordinates = of(Semantic::TexCoords(set), &[Type::Vec2]);
            self.fill(&mut all, coordinates, |it, uv| copy_if_finite(&mut it.uv[set as usize], uv))?;
        }
        self.fill(&mut all, of(Semantic::Colors(0), &[Type::Vec4, Type::Vec3]), |it, channels: &[f32]| {
            it.color
                .iter_mut()
                .zip(channels)
                .for_each(|(stored, channel)| *stored = (channel * 65_535.0).round() as u16);
        })?;
        if attribute(source, Semantic::Joints(0)).is_some() {
            self.bind(source, &mut all)?;
        }
        Ok(all)
    }

    /// Keeps the four joints of each vertex that weigh most.
    fn bind(&mut self, source: &json::mesh::Primitive, vertices: &mut [Vertex]) -> Result<(), String> {
        vertices.iter_mut().for_each(|vertex| vertex.weights = [0.0; 4]);
        for set in 0..MAX_JOINT_SETS {
            let [joints, weights] = [Semantic::Joints(set), Semantic::Weights(set)].map(|it| attribute(source, it));
            if joints.is_none() {
                break;
            }
            let mut offered = vec![([0_u32; 4], [0.0_f32; 4]); vertices.len()];
            self.fill(&mut offered, (joints, &[Type::Vec4]), |it, joints| it.0.copy_from_slice(joints))?;
            self.fill(&mut offered, (weights, &[Type::Vec4]), |it, weights| copy_if_finite(&mut it.1, weights))?;
            for (vertex, (joints, weights)) in vertices.iter_mut().zip(offered) {
                for (joint, weight) in joints.into_iter().zip(weights) {
                    let lightest = (0..4).min_by(|&a, &b| vertex.weights[a].total_cmp(&vertex.weights[b])).unwrap_or(0);
                    if weight > vertex.weights[lightest] {
                        // No skin has that many, so the greatest number stays out of range.
                        vertex.joints[lightest] = u16::try_from(joint).unwrap_or(u16::MAX);
                        vertex.weights[lightest] = weight;
                    }
                }
            }
        }
        for vertex in vertices {
            let sum: f64 = vertex.weights.iter().copied().map(f64::from).sum();
            let shares = vertex.weights.map(|weight| (f64::from(weight) / sum) as f32);
            vertex.weights = if sum > 0.0 { shares } else { Vertex::default().weights };
        }
        Ok(())
    }

    fn deltas(
        &mut self,
        source: &json::mesh::Primitive,
        count: usize,
        targets: usize,
    ) -> Result<Vec<MorphDelta>, String> {
        let mut all = vec![MorphDelta::default(); count * targets];
        // Where the mesh is shaded flat, a change of the normal would be taken for the normal.
        let has_normals = attribute(source, Semantic::Normals).is_some();
        for (target, deltas) in source.targets.iter().flatten().zip(all.chunks_mut(count.max(1))) {
            self.fill(deltas, (target.positions, &[Type::Vec3]), |it, xyz| it.position.copy_from_slice(xyz))?;
            let normals = target.normals.filter(|_| has_normals);
            self.fill(deltas, (normals, &[Type::Vec3]), |it, xyz| copy_if_finite(&mut it.normal, xyz))?;
        }
        Ok(all)
    }
}

fn copy_if_finite(to: &mut [f32], from: &[f32]) {
    if from.iter().all(|number| number.is_finite()) {
        to.copy_from_slice(from);
    }
}

/// Indices that are left over at the end are dropped, as a GPU does.
fn as_list(mode: Mode, mut listed: Vec<u32>) -> (Topology, Vec<u32>) {
    let topology = match mode {
        Mode::Points => Topology::Points,
        Mode::Lines | Mode::LineLoop | Mode::LineStrip => Topology::Lines,
        Mode::Triangles | Mode::TriangleStrip | Mode::TriangleFan => Topology::Triangles,
    };
    let threes = || listed.windows(3).enumerate();
    let indices = match mode {
        Mode::Points | Mode::Lines | Mode::Triangles => {
            listed.truncate(listed.len() - listed.len() % topology.corners());
            listed
        }
        Mode::LineLoop | Mode::LineStrip => {
            listed.extend(listed.first().copied().filter(|_| mode == Mode::LineLoop && listed.len() > 1));
            listed.windows(2).flatten().copied().collect()
        }
        // Every other one is turned round, so that all face the same way.
        Mode::TriangleStrip => {
            threes().flat_map(|(at, three)| [three[0], three[1 + at % 2], three[2 - at % 2]]).collect()
        }
        Mode::TriangleFan => threes().flat_map(|(_, three)| [three[1], three[2], listed[0]]).collect(),
    };
    (topology, indices)
}

/// Some exporters give every primitive of a mesh all of the mesh's vertices.
fn without_unused(mut primitive: Primitive) -> Primitive {
    let mut is_used = vec![false; primitive.vertices.len()];
    primitive.indices.iter().for_each(|&index| is_used[index as usize] = true);
    if !is_used.contains(&false) {
        return primitive;
    }
    let places =
        Vec::from_iter(is_used.iter().scan(0, |next, &used| Some(std::mem::replace(next, *next + u32::from(used)))));
    primitive.indices.iter_mut().for_each(|index| *index = places[*index as usize]);
    fn used<T>(items: Vec<T>, is_used: &[bool]) -> Vec<T> {
        let mut kept: Vec<T> =
            items.into_iter().zip(is_used.iter().cycle()).filter_map(|(item, used)| used.then_some(item)).collect();
        kept.shrink_to_fit();
        kept
    }
    Primitive { vertices: used(primitive.vertices, &is_used), deltas: used(primitive.deltas, &is_used), ..primitive }
}
