//! `inspect` and `convert` for 3D models.

use super::{Home, Named};
use crate::error::Error;
use crate::game::GameBuilder;
use caffeine_assets::{LinkingLoader, decode_alone};
use caffeine_diagnostics::{Problem, excerpt, suggest};
use caffeine_gltf::ModelLoader;
use caffeine_graphics::model::Model;
use caffeine_package::{Library, PackagePath};
use glam::{Affine3A, Mat4};
use serde_json::{Map, Value, json};
use std::path::Path;

/// The pose that `inspect` tells of. Without a clip it is the one at rest.
#[derive(Clone, Debug, Default)]
pub struct Moment {
    /// A clip's number, or its name.
    pub clip: Option<String>,
    /// Seconds into it.
    pub time: f32,
}

fn locate(file: &Named<'_>, game: Option<&Path>, builder: GameBuilder) -> Result<(Library, PackagePath), Error> {
    let home = Home::of(file.path, game)?;
    Ok((home.library(&home.open(builder.workers(0))?), home.path_of(file)?))
}

pub(super) fn facts(
    file: &Named<'_>,
    moment: &Moment,
    game: Option<&Path>,
    builder: GameBuilder,
) -> Result<Value, Error> {
    let (library, path) = locate(file, game, builder)?;
    let model = decode_alone(&ModelLoader, &library, &path)?;
    let mut pose = model.rest().clone();
    if let Some(clip) = &moment.clip {
        model.sample(find_clip(&model, clip).map_err(|cause| Problem::new(&file.name, cause))?, moment.time, &mut pose);
    }
    let mut placed = vec![Affine3A::IDENTITY; model.nodes().len()];
    model.place(&pose, &mut placed);
    let bounds = Some(model.exact_bounds(&placed, &pose.weights)).filter(|bounds| !bounds.is_empty());
    let mut shown = Vec::from_iter(model.nodes().iter().zip(placed).filter(|(node, _)| node.is_shown));
    shown.sort_unstable_by_key(|(node, _)| node.source);
    let named = shown.iter().filter(|(node, _)| !node.name.is_empty());
    let matrix = |matrix: Affine3A| json!(Mat4::from(matrix).to_cols_array());
    Ok(json!({
        "meshes": model.meshes().len(),
        "triangles": model.triangles(),
        "images": model.images().len(),
        "joints": Vec::from_iter(model.skins().iter().map(|skin| skin.joints.len())),
        "morph_targets": model.target_names(),
        "clips": Vec::from_iter(model.clips().iter().map(|clip| &clip.name)),
        "durations": Vec::from_iter((0..model.clips().len()).map(|clip| model.duration(clip))),
        "bytes": model.size(),
        "bounds": bounds.map(|bounds| json!({ "min": bounds.min.to_array(), "max": bounds.max.to_array() })),
        "bones": Map::from_iter(named.map(|(node, _)| (node.source.to_string(), node.name.as_str().into()))),
        "world": Map::from_iter(shown.iter().map(|&(node, placed)| (node.source.to_string(), matrix(placed)))),
    }))
}

/// A number goes before a name here, so that a script can step through all.
fn find_clip(model: &Model, clip: &str) -> Result<usize, String> {
    let count = model.clips().len();
    clip.parse().ok().filter(|&number| number < count).or_else(|| model.find_clip(clip)).ok_or_else(|| {
        let hint = suggest(clip, model.clips().iter().map(|clip| &*clip.name));
        format!("it has {count} clips, counted from 0, and none is `{}`{hint}", excerpt(clip))
    })
}

/// The bytes of a `.caf`, and what they hold.
pub(super) fn bake(file: &Named<'_>, game: Option<&Path>, builder: GameBuilder) -> Result<(Vec<u8>, String), Error> {
    let (library, path) = locate(file, game, builder)?;
    let (bytes, model) = caffeine_gltf::bake(&library, &path)?;
    if bytes.len() as u64 > ModelLoader::MAX_BYTES {
        let cause =
            format!("baked, it would be over {} MiB, and could not be read again", ModelLoader::MAX_BYTES >> 20);
        return Err(Problem::new(&file.name, cause).into());
    }
    let (triangles, clips) = (model.triangles() as usize, model.clips().len());
    Ok((
        bytes,
        format!(
            "{} and {}",
            super::counted(triangles, "triangle", "triangles"),
            super::counted(clips, "clip", "clips")
        ),
    ))
}
