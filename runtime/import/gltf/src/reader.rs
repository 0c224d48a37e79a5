//! One import: the way to a document's buffers and files, and a budget for all that is made of them.

use std::borrow::Cow;
use std::collections::HashMap;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_PAD_INDIFFERENT;
use caffeine_assets::{LinkingLoader, Links, Loader};
use caffeine_diagnostics::{Problem, excerpt};
use caffeine_graphics::model::{Model, ModelData, too_large};
use caffeine_graphics::{Image, ImageLoader};
use caffeine_package::ModLimits;
use gltf::json::validation::Checked;
use gltf::json::{self, Index};

use crate::ModelLoader;
use crate::document::Document;

pub(crate) struct Reader<'a, 'l> {
    pub(crate) root: &'a json::Root,
    pub(crate) document: &'a Document<'a>,
    links: &'a mut Links<'l>,
    buffers: HashMap<usize, Cow<'a, [u8]>>,
    room: u64,
    /// One accessor can be named any number of times, so this bounds the time of an import as well as its memory.
    spent: u64,
}

/// An item of a list that an index names.
pub(crate) fn pick<'a, T>(list: &'a [T], what: &str, index: Index<T>) -> Result<&'a T, String> {
    list.get(index.value()).ok_or_else(|| format!("it refers to {what} {index}, and there are only {}", list.len()))
}

pub(crate) fn known<T: Copy>(what: &str, value: Checked<T>) -> Result<T, String> {
    match value {
        Checked::Valid(value) => Ok(value),
        Checked::Invalid => Err(format!("its `{what}` is none that glTF has")),
    }
}

/// Makes something of each item, and says of which one that has failed.
pub(crate) fn each<'a, T, U>(
    what: &str,
    items: &'a [T],
    mut make: impl FnMut(usize, &'a T) -> Result<U, String>,
) -> Result<Vec<U>, String> {
    if items.len() > Model::MAX_ITEMS {
        return Err(format!("there is a {what} beyond the limit of {}", Model::MAX_ITEMS));
    }
    let one = |(index, item)| make(index, item).map_err(|cause| format!("{what} {index}: {cause}"));
    items.iter().enumerate().map(one).collect()
}

impl<'a, 'l> Reader<'a, 'l> {
    pub(crate) fn new(document: &'a Document<'a>, room: u64, links: &'a mut Links<'l>) -> Self {
        Self { root: &document.root, document, links, buffers: HashMap::new(), room, spent: 0 }
    }

    pub(crate) fn model(mut self) -> Result<ModelData, String> {
        let order = self.order_nodes()?;
        let (materials, images) = self.materials()?;
        let meshes = each("mesh", &self.root.meshes, |index, mesh| self.mesh(index, mesh))?;
        let skins = each("skin", &self.root.skins, |_, skin| self.skin(skin, &order))?;
        let nodes = self.nodes(&order, &meshes)?;
        let clips = each("animation", &self.root.animations, |_, clip| self.clip(clip, &order, &nodes))?;
        Ok(ModelData { nodes, meshes, skins, materials, images, clips })
    }

    /// Call it before making `count` items of `size` bytes.
    pub(crate) fn spend(&mut self, count: u64, size: usize) -> Result<(), String> {
        self.spent = self.spent.saturating_add(count.saturating_mul(size as u64));
        if self.spent > self.room { Err(too_large(self.room)) } else { Ok(()) }
    }

    /// The bytes of a buffer view, and its stride if it has one.
    pub(crate) fn view(&mut self, index: Index<json::buffer::View>) -> Result<(&[u8], Option<usize>), String> {
        let view = pick(&self.root.buffer_views, "buffer view", index)?;
        let (start, length, number) = (view.byte_offset.map_or(0, |offset| offset.0), view.byte_length.0, view.buffer);
        let buffer = self.buffer(number)?;
        let bytes = buffer.get(start as usize..).and_then(|rest| rest.get(..length as usize)).ok_or_else(|| {
            let end = start.saturating_add(length);
            format!("buffer view {index} ends at byte {end}, and buffer {number} has only {}", buffer.len())
        })?;
        Ok((bytes, view.byte_stride.map(|stride| stride.0).filter(|&stride| stride > 0)))
    }

    fn buffer(&mut self, index: Index<json::Buffer>) -> Result<&[u8], String> {
        if !self.buffers.contains_key(&index.value()) {
            let bytes = match (&pick(&self.root.buffers, "buffer", index)?.uri, &self.document.chunk) {
                (Some(uri), _) => self.fetch(uri, false).map(Cow::Owned),
                (None, Some(chunk)) if index.value() == 0 => Ok(Cow::Borrowed(&**chunk)),
                (None, _) => Err("it has no `uri`, and is not the binary chunk of a .glb".into()),
            };
            self.buffers.insert(index.value(), bytes.map_err(|cause| format!("buffer {index}: {cause}"))?);
        }
        Ok(&self.buffers[&index.value()])
    }

    /// The bytes that a URI holds, or those of the file of the package that it names.
    pub(crate) fn fetch(&mut self, uri: &str, is_image: bool) -> Result<Vec<u8>, String> {
        let bytes = match uri.strip_prefix("data:") {
            Some(data) => embedded(data)?,
            None if uri.contains("://") || uri.starts_with("file:") => {
                return Err(format!("\"{}\" leaves the package; put the file beside the model", excerpt(uri)));
            }
            None => self.file(uri, is_image)?,
        };
        self.spend(1, bytes.len()).map(|()| bytes)
    }

    fn file(&mut self, uri: &str, is_image: bool) -> Result<Vec<u8>, String> {
        let mut path = self.links.resolve(&percent_encoding::percent_decode_str(uri).decode_utf8_lossy())?;
        if !self.links.has_file(&path) {
            // Not every exporter encodes a `%` in a file's name.
            path = self.links.resolve(uri).ok().filter(|plain| self.links.has_file(plain)).unwrap_or(path);
        }
        let keep = |file: &str, bytes: &[u8], links: &mut Links<'_>| {
            if is_image && links.is_replacement() {
                admit_replacement(bytes, links).map_err(|cause| Problem::new(file, cause))?;
            }
            Ok(bytes.to_vec())
        };
        self.links.load(&path, ModelLoader::MAX_BYTES, &keep).map_err(|problem| problem.to_string())
    }
}

/// A mod's image in another's model is paid for by the mod, and is passed over if it is broken.
fn admit_replacement(image: &[u8], links: &mut Links<'_>) -> Result<(), String> {
    if !links.claim(ImageLoader::foresee(image).unwrap_or(0)) {
        return Err(format!("the mod's assets have no room for it{}", ModLimits::cure("asset_mb")));
    }
    Image::decode(image).map(drop).map_err(|error| error.to_string())
}

fn embedded(data: &str) -> Result<Vec<u8>, String> {
    let (kind, content) = data.split_once(',').ok_or("its `data:` URI has no comma")?;
    let content: Cow<'_, [u8]> = percent_encoding::percent_decode_str(content).into();
    if !kind.ends_with(";base64") {
        return Ok(content.into_owned());
    }
    STANDARD_PAD_INDIFFERENT.decode(content).map_err(|error| format!("its `data:` URI is no base64: {error}"))
}
