//! 3D models: what an importer fills in, and the checked form that the engine trusts.
//!
//! A model is a forest of nodes, parents before children. Any node can be a joint, carry a mesh, or be animated, so
//! there is no skeleton apart from them. "Placed" nodes are matrices from each node's space to the model's.

mod baked;
mod bounds;
mod check;
mod clip;
mod component;
mod data;
mod deform;
mod lanes;
mod material;
mod names;
mod pose;
mod slerp;

pub use bounds::Aabb;
pub use clip::{Clip, Interpolation, Property, Sample, Timeline, Track};
pub use component::Model3D;
pub use data::{Mesh, ModelData, MorphDelta, Node, Primitive, Skin, Topology, Vertex};
pub use material::{AlphaMode, Material, Sampler, TextureUse, Wrap};
pub use pose::{Pose, Posed, Poses};

use std::ops::Range;
use std::sync::Arc;

use glam::Affine3A;

use crate::Image;

/// A mesh as one node shows it.
#[derive(Clone, Debug)]
pub struct Part {
    /// Its place in [`Model::nodes`]. With a skin, where that node is has no effect.
    pub node: usize,
    /// Its place in [`Model::meshes`].
    pub mesh: usize,
    /// Its place in [`Model::skins`]. Every vertex of the mesh then has joints of that skin, with weights that add up to 1.
    pub skin: Option<usize>,
    /// Where in [`Pose::weights`] those of its morph targets are.
    pub weights: Range<usize>,
}

/// A model in which every index is in range and every number finite. It never changes.
#[derive(Debug)]
pub struct Model {
    /// Without the files of its images.
    data: ModelData,
    images: Vec<Arc<Image>>,
    parts: Vec<Part>,
    /// For each node, where its morph weights start.
    first_weights: Vec<usize>,
    /// For each node, how many matrices lie between it and the model.
    depths: Vec<u16>,
    rest: Pose,
    rest_placed: Vec<Affine3A>,
    rest_bounds: Aabb,
    /// For each mesh.
    extents: Vec<bounds::Extent>,
    names: names::Names,
    /// Of each clip.
    durations: Vec<f32>,
    author: Option<Box<str>>,
    triangles: u64,
    size: u64,
}

impl Model {
    /// The nodes of a model, and apart from those its meshes, primitives, skins, materials, images and clips.
    pub const MAX_ITEMS: usize = 65_535;
    /// How deep nodes nest.
    pub const MAX_DEPTH: usize = 1024;
    /// The morph targets of one mesh.
    pub const MAX_TARGETS: usize = 256;
    /// What one of the game's takes in memory.
    pub const MAX_BYTES: u64 = 1 << 30;

    /// Checks `data`, which may be anything, and decodes its images. It is refused if it would take over `room` bytes.
    pub fn new(mut data: ModelData, room: u64) -> Result<Self, String> {
        check::check(&data)?;
        data.clips.iter_mut().for_each(Clip::arrange);
        let (mut parts, mut first_weights, mut rest) = (Vec::new(), Vec::new(), Pose::default());
        let mut depths: Vec<u16> = Vec::new();
        for (index, node) in data.nodes.iter().enumerate() {
            let weights = rest.weights.len()..rest.weights.len() + node.weights.len();
            first_weights.push(weights.start);
            rest.nodes.push(node.transform);
            rest.weights.extend(&node.weights);
            depths.push(node.parent.map_or(1, |parent| depths[parent as usize] + 1));
            if usize::from(depths[index]) > Self::MAX_DEPTH {
                return Err(format!("node {} lies more than {} levels deep", node.source, Self::MAX_DEPTH));
            }
            if let Some(mesh) = node.mesh.filter(|_| node.is_shown) {
                parts.push(Part { node: index, mesh: mesh as usize, skin: node.skin.map(|it| it as usize), weights });
            }
        }
        let extents: Vec<_> = data.meshes.iter().map(bounds::Extent::of).collect();
        check::check_parts(&data, &parts, &extents)?;

        let mut size = data.size();
        let images = check::decode_images(std::mem::take(&mut data.images), &mut size, room)?;
        let triangles = |part: &Part| data.meshes[part.mesh].primitives.iter().map(Primitive::count).sum::<usize>();
        let mut model = Self {
            triangles: parts.iter().map(|part| triangles(part) as u64).sum(),
            names: names::Names::of(&data, &parts),
            durations: data.clips.iter().map(Clip::duration).collect(),
            author: None,
            rest_placed: Vec::new(),
            rest_bounds: Aabb::EMPTY,
            data,
            images,
            parts,
            first_weights,
            depths,
            rest,
            extents,
            size,
        };
        let mut placed = vec![Affine3A::IDENTITY; model.nodes().len()];
        model.place(&model.rest, &mut placed);
        (model.rest_bounds, model.rest_placed) = (model.bounds(&placed, &model.rest.weights), placed);
        Ok(model)
    }

    /// Parents come before their children.
    pub fn nodes(&self) -> &[Node] {
        &self.data.nodes
    }

    /// What parts refer to.
    pub fn meshes(&self) -> &[Mesh] {
        &self.data.meshes
    }

    /// What parts refer to.
    pub fn skins(&self) -> &[Skin] {
        &self.data.skins
    }

    /// What primitives refer to.
    pub fn materials(&self) -> &[Material] {
        &self.data.materials
    }

    /// What materials refer to. Whether one holds colours or data depends on what it is used for.
    pub fn images(&self) -> &[Arc<Image>] {
        &self.images
    }

    /// In the order of the file.
    pub fn clips(&self) -> &[Clip] {
        &self.data.clips
    }

    /// All that is drawn.
    pub fn parts(&self) -> &[Part] {
        &self.parts
    }

    /// The seconds of a clip. Costs O(1).
    pub fn duration(&self, clip: usize) -> f32 {
        self.durations[clip]
    }

    /// The same model, as the work of a mod.
    #[must_use]
    pub fn by(self, author: Option<&str>) -> Self {
        Self { author: author.map(Into::into), ..self }
    }

    /// The mod that has made it, and so answers for what it costs, on whoever's entity it is.
    pub fn author(&self) -> Option<&str> {
        self.author.as_deref()
    }

    /// A node and its ancestors, counted.
    pub fn depth(&self, node: usize) -> usize {
        self.depths[node].into()
    }

    /// The pose that the file gives, with no clip.
    pub fn rest(&self) -> &Pose {
        &self.rest
    }

    /// That pose, placed.
    pub fn rest_placed(&self) -> &[Affine3A] {
        &self.rest_placed
    }

    /// Its [`bounds`](Self::bounds) in that pose.
    pub fn rest_bounds(&self) -> Aabb {
        self.rest_bounds
    }

    /// The triangles, lines and points of all its parts.
    pub fn triangles(&self) -> u64 {
        self.triangles
    }

    /// The bytes that it takes.
    pub fn size(&self) -> u64 {
        self.size
    }
}

/// Why a model that would take over `room` bytes is refused.
pub fn too_large(room: u64) -> String {
    let cure = if room < Model::MAX_BYTES { caffeine_package::ModLimits::cure("asset_mb") } else { String::new() };
    format!("the model would take more than {} MiB of memory{cure}", room >> 20)
}
