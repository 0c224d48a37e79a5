//! A model as an importer fills it in. Nothing here has been checked.

use bytemuck::{Pod, Zeroable};
use caffeine_scene::Transform3D;
use glam::Affine3A;
use serde::{Deserialize, Serialize};

use super::baked::raw;
use super::{Clip, Material};

/// All of a model. Its parts refer to one another by their places in these lists.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[expect(missing_docs, reason = "lists of what their types tell")]
pub struct ModelData {
    /// Parents come before their children.
    pub nodes: Vec<Node>,
    pub meshes: Vec<Mesh>,
    pub skins: Vec<Skin>,
    pub materials: Vec<Material>,
    /// PNG and JPEG files.
    pub images: Vec<Vec<u8>>,
    pub clips: Vec<Clip>,
}

/// A place in a model. It may be a bone, show a mesh, or both.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Node {
    /// May be empty, and the same as another's.
    pub name: String,
    /// Its number in the glTF file, which messages and `inspect` go by.
    pub source: u32,
    /// An earlier node.
    pub parent: Option<u32>,
    /// Where it rests in its parent's space.
    pub transform: Transform3D,
    /// What it shows.
    pub mesh: Option<u32>,
    /// What bends that.
    pub skin: Option<u32>,
    /// At rest, one for each morph target of the mesh.
    pub weights: Vec<f32>,
    /// Whether it is in the file's default scene.
    pub is_shown: bool,
}

impl Default for Node {
    fn default() -> Self {
        let (name, transform, weights) = Default::default();
        Self { name, source: 0, parent: None, transform, mesh: None, skin: None, weights, is_shown: true }
    }
}

/// Geometry that nodes can share.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mesh {
    /// Each has one material.
    pub primitives: Vec<Primitive>,
    /// The name of each morph target, which may be empty.
    pub targets: Vec<String>,
}

/// What indices make.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Topology {
    /// One each.
    Points,
    /// Two each.
    Lines,
    /// Three each, anticlockwise as seen from the front.
    #[default]
    Triangles,
}

impl Topology {
    /// How many indices one has.
    pub fn corners(self) -> usize {
        self as usize + 1
    }
}

/// What one draw call shows.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Primitive {
    /// Strips, fans and loops have become lists.
    pub topology: Topology,
    /// Its place among the model's.
    pub material: u32,
    /// At rest, in the mesh's space.
    #[serde(with = "raw")]
    pub vertices: Vec<Vertex>,
    /// Places in `vertices`.
    #[serde(with = "raw")]
    pub indices: Vec<u32>,
    /// For the mesh's first morph target, one for each vertex; then those of the next.
    #[serde(with = "raw")]
    pub deltas: Vec<MorphDelta>,
}

impl Primitive {
    /// Its triangles, lines or points.
    pub fn count(&self) -> usize {
        self.indices.len() / self.topology.corners()
    }
}

/// A vertex, as the GPU gets it.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Vertex {
    /// In the mesh's space.
    pub position: [f32; 3],
    /// Zero if the file has none. Triangles are then shaded flat, and lines and points are not lit.
    pub normal: [f32; 3],
    /// With the sign of the bitangent last. Zero if the file has none; it then follows from the texture coordinates.
    pub tangent: [f32; 4],
    /// Two sets, with 0 at an image's top left.
    pub uv: [[f32; 2]; 2],
    /// Linear RGBA, in 65,535ths.
    pub color: [u16; 4],
    /// Places in the skin's `joints`.
    pub joints: [u16; 4],
    /// The share of each of those.
    pub weights: [f32; 4],
}

impl Default for Vertex {
    fn default() -> Self {
        Self { color: [u16::MAX; 4], weights: [1.0, 0.0, 0.0, 0.0], ..Self::zeroed() }
    }
}

/// What a morph target adds to a vertex at the weight 1, before it is skinned.
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
#[repr(C)]
#[expect(missing_docs, reason = "as in `Vertex`")]
pub struct MorphDelta {
    pub position: [f32; 3],
    pub normal: [f32; 3],
}

/// The bones that bend a mesh.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Skin {
    /// Nodes, in any order.
    pub joints: Vec<u32>,
    /// For each, from the mesh's space to the joint's.
    pub inverse_binds: Vec<Affine3A>,
}

impl ModelData {
    /// The bytes that it takes in a [`Model`](super::Model), but for its images.
    pub(super) fn size(&self) -> u64 {
        // With its rest pose, its matrix, its part and its entry among the names.
        let node = |node: &Node| 4 * size_of::<Node>() + 2 * node.name.len() + 16 * node.weights.len();
        let primitive = |it: &Primitive| {
            size_of_val(it) + size_of_val(&*it.vertices) + size_of_val(&*it.indices) + size_of_val(&*it.deltas)
        };
        let mesh = |mesh: &Mesh| {
            let names = mesh.targets.iter().map(|name| name.len() + 64);
            mesh.primitives.iter().map(primitive).chain(names).sum::<usize>()
        };
        let sizes = (self.nodes.iter().map(node).chain(self.meshes.iter().map(mesh)))
            .chain(self.skins.iter().map(|skin| size_of_val(&*skin.joints) + size_of_val(&*skin.inverse_binds)))
            .chain(self.clips.iter().map(Clip::size));
        (sizes.sum::<usize>() + size_of_val(&*self.materials)) as u64
    }
}
