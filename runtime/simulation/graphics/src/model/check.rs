//! All that must hold of a model before it is trusted, whichever file it came from.

use std::sync::Arc;

use caffeine_assets::Loader;
use caffeine_diagnostics::excerpt;

use super::bounds::Extent;
use super::{AlphaMode, Clip, Interpolation, Material, Mesh, Model, ModelData, Node, Part, Primitive, Property, Skin};
use crate::{Image, ImageLoader};

/// What posing and drawing one copy may take: the primitives, joints and morph targets of all its parts.
const MAX_PIECES: usize = 1 << 20;

type Checked = Result<(), String>;

fn ensure(holds: bool, cause: impl FnOnce() -> String) -> Checked {
    if holds { Ok(()) } else { Err(cause()) }
}

fn among(what: &str, index: u32, count: usize) -> Checked {
    ensure((index as usize) < count, || format!("it refers to {what} {index}, and there are only {count}"))
}

fn finite(what: &str, numbers: impl IntoIterator<Item = f32>) -> Checked {
    ensure(numbers.into_iter().all(f32::is_finite), || format!("a number in {what} is not finite"))
}

fn each<T>(what: &str, items: &[T], check: impl Fn(&T) -> Checked) -> Checked {
    ensure(items.len() <= Model::MAX_ITEMS, || format!("there is a {what} beyond the limit of {}", Model::MAX_ITEMS))?;
    let mut items = items.iter().enumerate();
    items.try_for_each(|(index, item)| check(item).map_err(|cause| format!("{what} {index}: {cause}")))
}

pub(super) fn check(data: &ModelData) -> Checked {
    ensure(data.nodes.len() <= Model::MAX_ITEMS, || format!("a model has at most {} nodes", Model::MAX_ITEMS))?;
    each("image", &data.images, |_| Ok(()))?;
    each("material", &data.materials, |material| check_material(material, data))?;
    each("mesh", &data.meshes, |mesh| check_mesh(mesh, data))?;
    each("skin", &data.skins, |skin| check_skin(skin, data))?;
    for (index, node) in data.nodes.iter().enumerate() {
        check_node(node, index, data).map_err(|cause| format!("node {}: {cause}", node.source))?;
    }
    each("animation", &data.clips, |clip| check_clip(clip, data))
}

fn check_material(material: &Material, data: &ModelData) -> Checked {
    let Material { base_color, metallic, roughness, emissive, normal_scale, occlusion_strength, alpha, .. } = *material;
    let cutoff = if let AlphaMode::Mask(cutoff) = alpha { cutoff } else { 0.0 };
    let factors = [metallic, roughness, normal_scale, occlusion_strength, cutoff];
    finite("its factors", factors.into_iter().chain(base_color.to_array()).chain(emissive.to_array()))?;
    material.textures().into_iter().flatten().try_for_each(|texture| {
        among("image", texture.image, data.images.len())?;
        ensure(texture.uv_set < 2, || "only the first two sets of texture coordinates are read".into())?;
        finite("a texture's transform", texture.transform.to_cols_array())
    })
}

fn check_mesh(mesh: &Mesh, data: &ModelData) -> Checked {
    let targets = mesh.targets.len();
    ensure(targets <= Model::MAX_TARGETS, || format!("a mesh has at most {} morph targets", Model::MAX_TARGETS))?;
    each("primitive", &mesh.primitives, |Primitive { topology, material, vertices, indices, deltas }| {
        among("material", *material, data.materials.len())?;
        ensure(indices.len() % topology.corners() == 0, || "its indices end within a shape".into())?;
        indices.iter().max().map_or(Ok(()), |&greatest| among("vertex", greatest, vertices.len()))?;
        ensure(deltas.len() == targets * vertices.len(), || "its morph targets do not match its vertices".into())?;
        finite("its morph targets", bytemuck::cast_slice(deltas).iter().copied())?;
        vertices.iter().try_for_each(|vertex| {
            finite("its positions", vertex.position)?;
            finite("its normals or tangents", vertex.normal.into_iter().chain(vertex.tangent))?;
            finite("its texture coordinates", vertex.uv.into_iter().flatten())?;
            let (weights, sum) = (vertex.weights, vertex.weights.iter().sum::<f32>());
            let are_shares = weights.iter().all(|&weight| weight >= 0.0) && (sum - 1.0).abs() < 1e-4;
            ensure(are_shares, || format!("the weights {weights:?} of a vertex are no shares of 1"))
        })
    })
}

fn check_skin(Skin { joints, inverse_binds }: &Skin, data: &ModelData) -> Checked {
    each("joint", joints, |&joint| among("node", joint, data.nodes.len()))?;
    ensure(joints.len() == inverse_binds.len(), || {
        format!("it has {} joints, and {} inverse bind matrices", joints.len(), inverse_binds.len())
    })?;
    finite("its inverse bind matrices", inverse_binds.iter().flat_map(|matrix| matrix.to_cols_array()))
}

fn check_node(node: &Node, index: usize, data: &ModelData) -> Checked {
    ensure(node.parent.is_none_or(|parent| (parent as usize) < index), || "it comes before its parent".into())?;
    node.mesh.map_or(Ok(()), |mesh| among("mesh", mesh, data.meshes.len()))?;
    node.skin.map_or(Ok(()), |skin| among("skin", skin, data.skins.len()))?;
    let (weights, targets) = (node.weights.len(), node.mesh.map_or(0, |mesh| data.meshes[mesh as usize].targets.len()));
    ensure(weights == targets, || format!("it has {weights} weights for {targets} morph targets"))?;
    finite("its weights", node.weights.iter().copied())?;
    let transform = node.transform;
    let numbers = [transform.position, transform.scale].into_iter().flat_map(|vector| vector.to_array());
    finite("its transform", numbers.chain(transform.rotation.to_array()))
}

fn check_clip(clip: &Clip, data: &ModelData) -> Checked {
    let mut animated = std::collections::HashSet::new();
    for timeline in &clip.timelines {
        let times = &timeline.times;
        ensure(!times.is_empty() && !timeline.tracks.is_empty(), || "it has a track without keys".into())?;
        finite("its key times", times.iter().copied())?;
        if let Some(key) = times.windows(2).position(|pair| pair[0] > pair[1]) {
            let (before, after) = (times[key], times[key + 1]);
            return Err(format!(
                "its key times are not sorted: key {} is at {after} s, after one at {before} s",
                key + 1
            ));
        }
        for track in &timeline.tracks {
            among("node", track.node, data.nodes.len())?;
            let node = &data.nodes[track.node as usize];
            let what = || format!("the {:?} of node {} `{}`", track.property, node.source, excerpt(&node.name));
            // This also keeps what a clip costs within what its model's nodes do.
            ensure(animated.insert((track.node, track.property as u8)), || format!("it animates {} twice", what()))?;
            let width = match track.property {
                Property::Position | Property::Scale => 3,
                Property::Rotation => 4,
                Property::Weights => node.weights.len(),
            };
            let wanted = times.len() * width * if track.interpolation == Interpolation::Spline { 3 } else { 1 };
            let found = track.values.len();
            ensure(found == wanted, || format!("{} has {found} numbers, and its keys need {wanted}", what()))?;
            finite("its keys", track.values.iter().copied())?;
        }
    }
    Ok(())
}

pub(super) fn check_parts(data: &ModelData, parts: &[Part], extents: &[Extent]) -> Checked {
    let mut pieces = 0;
    for part in parts {
        let joints = part.skin.map(|skin| data.skins[skin].joints.len());
        let (needed, node) = (extents[part.mesh].joints, data.nodes[part.node].source);
        if let Some(joints) = joints.filter(|&joints| joints < needed) {
            let mesh = part.mesh;
            return Err(format!(
                "node {node}: mesh {mesh} refers to joint {}, and its skin has only {joints}",
                needed - 1
            ));
        }
        pieces += data.meshes[part.mesh].primitives.len() + joints.unwrap_or(0) + part.weights.len();
    }
    ensure(pieces <= MAX_PIECES, || format!("its nodes show over {MAX_PIECES} primitives, joints and morph targets"))
}

/// Adds what they take to `size`, and decodes none unless all fit in `room`.
pub(super) fn decode_images(files: Vec<Vec<u8>>, size: &mut u64, room: u64) -> Result<Vec<Arc<Image>>, String> {
    *size += files.iter().filter_map(|file| ImageLoader::foresee(file)).sum::<u64>();
    if *size > room {
        return Err(super::too_large(room));
    }
    let decode =
        |(index, file): (usize, Vec<u8>)| Image::decode(&file).map_err(|error| format!("image {index}: {error}"));
    files.into_iter().enumerate().map(|file| decode(file).map(Arc::new)).collect()
}
