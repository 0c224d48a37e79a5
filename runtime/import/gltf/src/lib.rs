//! Reads glTF 2.0, as `.gltf` or `.glb`, into the engine's [`Model`].
//!
//! The `gltf` crate splits the container and types the JSON. Its validation and its readers index without checking, so
//! every reference and every range is followed here, and what comes out is checked again by [`Model::new`]. Cameras,
//! lights and all scenes but the default one are left out. This crate is internal to Caffeine.
//!
//! ```no_run
//! # fn open(assets: &caffeine_assets::Assets) -> Result<(), caffeine_assets::RequestError> {
//! assets.register_linking(caffeine_gltf::ModelLoader);
//! let hero = assets.load::<caffeine_graphics::model::Model>("art/hero.glb")?;
//! # Ok(()) }
//! ```

#![forbid(unsafe_code)]

mod accessors;
mod animations;
mod document;
mod materials;
mod meshes;
mod nodes;
mod reader;
#[cfg(test)]
mod tests;

use caffeine_assets::{LinkingLoader, Links, decode_alone};
use caffeine_diagnostics::Problem;
use caffeine_graphics::model::{Model, ModelData};
use caffeine_package::{Library, PackagePath};
use caffeine_scene::caf;

/// Loads `.gltf` and `.glb` files, and the `.caf` files that were baked from them.
#[derive(Clone, Copy, Debug, Default)]
pub struct ModelLoader;

fn room(links: &Links<'_>) -> u64 {
    links.quota().map_or(Model::MAX_BYTES, |quota| quota.min(Model::MAX_BYTES))
}

/// Content counts for more than the name, so that a `.glb` can replace a `.caf`.
fn read(file: &str, bytes: &[u8], links: &mut Links<'_>) -> Result<ModelData, Problem> {
    if caf::kind_of(bytes).is_some() {
        return ModelData::from_caf(file, bytes);
    }
    let document = document::Document::parse(file, bytes, room(links))?;
    reader::Reader::new(&document, room(links), links).model().map_err(|cause| Problem::new(file, cause))
}

impl LinkingLoader for ModelLoader {
    type Output = Model;

    const EXTENSIONS: &'static [&'static str] = &["glb", "gltf", "caf"];
    const KIND: &'static str = "model";
    const MAX_BYTES: u64 = 256 << 20;

    fn recognizes(path: &PackagePath, bytes: &[u8]) -> bool {
        let is_caf = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("caf"));
        !is_caf || caf::kind_of(bytes) == Some(caf::Kind::Model)
    }

    fn load(&self, file: &str, bytes: &[u8], links: &mut Links<'_>) -> Result<Model, Problem> {
        let model = Model::new(read(file, bytes, links)?, room(links)).map_err(|cause| Problem::new(file, cause))?;
        Ok(model.by(links.authors().first().map(String::as_str)))
    }

    fn size(model: &Model) -> u64 {
        model.size()
    }

    fn needs(_: &Model) -> Vec<PackagePath> {
        Vec::new()
    }
}

/// A model as the bytes of a `.caf`, which needs no other file.
pub fn bake(library: &Library, path: &PackagePath) -> Result<(Vec<u8>, Model), Problem> {
    decode_alone(&Baker, library, path)
}

struct Baker;

impl LinkingLoader for Baker {
    type Output = (Vec<u8>, Model);

    const EXTENSIONS: &'static [&'static str] = ModelLoader::EXTENSIONS;
    const KIND: &'static str = ModelLoader::KIND;
    const MAX_BYTES: u64 = ModelLoader::MAX_BYTES;

    fn load(&self, file: &str, bytes: &[u8], links: &mut Links<'_>) -> Result<Self::Output, Problem> {
        let data = read(file, bytes, links)?;
        Ok((data.to_caf(), Model::new(data, room(links)).map_err(|cause| Problem::new(file, cause))?))
    }

    fn size((_, model): &Self::Output) -> u64 {
        model.size()
    }

    fn needs(_: &Self::Output) -> Vec<PackagePath> {
        Vec::new()
    }
}
