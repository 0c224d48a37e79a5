//! From the bytes of a file to its JSON, typed.

use std::borrow::Cow;

use caffeine_assets::from_json;
use caffeine_diagnostics::{Problem, decode_text, excerpt};
use caffeine_graphics::model::too_large;
use gltf::json::{self, Index};
use serde::de::DeserializeOwned;
use serde_json::{Map, Value};

/// Those that a file may require. Quantised attributes need nothing but readers that take every type.
const EXTENSIONS: [&str; 4] =
    ["KHR_materials_emissive_strength", "KHR_materials_unlit", "KHR_mesh_quantization", "KHR_texture_transform"];
/// What a value of JSON takes in memory, with its key.
const VALUE_BYTES: u64 = 128;
const GLB_HEADER_BYTES: usize = 12;

pub(crate) struct Document<'a> {
    pub(crate) root: json::Root,
    /// Of each mesh. The specification leaves them to `extras`, where exporters agree on `targetNames`.
    pub(crate) target_names: Vec<Vec<String>>,
    /// The binary chunk of a `.glb`.
    pub(crate) chunk: Option<Cow<'a, [u8]>>,
}

impl<'a> Document<'a> {
    pub(crate) fn parse(file: &str, bytes: &'a [u8], room: u64) -> Result<Self, Problem> {
        let refuse = |cause: String| Problem::new(file, cause);
        let (text, chunk) = split(bytes).map_err(refuse)?;
        if text.iter().filter(|byte| b",[{".contains(byte)).count() as u64 * VALUE_BYTES > room {
            return Err(refuse(too_large(room)));
        }
        let text = decode_text(file, &text)?;
        // Some exporters pad the chunk with zeros, and not with spaces.
        let mut top: Map<String, Value> = from_json(file, text.trim_end_matches('\0'))?;
        check_demands(&top).map_err(refuse)?;
        let meshes = top.get("meshes").and_then(Value::as_array).into_iter().flatten();
        let target_names = meshes.map(|mesh| words(&mesh["extras"]["targetNames"]).map(Into::into).collect()).collect();
        Ok(Self { root: typed(&mut top).map_err(refuse)?, target_names, chunk })
    }
}

type Chunks<'a> = (Cow<'a, [u8]>, Option<Cow<'a, [u8]>>);

fn split(bytes: &[u8]) -> Result<Chunks<'_>, String> {
    if bytes.starts_with(b"version https://git-lfs") {
        return Err("this is a pointer of Git LFS, and not the model; run `git lfs pull`".into());
    } else if bytes.is_empty() {
        return Err("the file is empty".into());
    } else if !bytes.starts_with(b"glTF") {
        return Ok((bytes.into(), None));
    }
    let word = |at: usize| bytes.get(at..).and_then(<[u8]>::first_chunk).map(|&word| u32::from_le_bytes(word) as usize);
    let length = word(8).unwrap_or(GLB_HEADER_BYTES);
    match bytes.get(..length) {
        _ if word(4) == Some(1) => Err(FIRST_VERSION.into()),
        None => Err(format!("the file is cut short: it has {} of {length} bytes", bytes.len())),
        Some(whole) if whole.len() < GLB_HEADER_BYTES => Err(format!("the file claims to have only {length} bytes")),
        Some(whole) => {
            let glb = gltf::Glb::from_slice(whole).map_err(|error| format!("the file is damaged: {error}"))?;
            Ok((glb.json, glb.bin))
        }
    }
}

const FIRST_VERSION: &str = "this is glTF 1; export the model again as glTF 2.0";

fn words(list: &Value) -> impl Iterator<Item = &str> {
    list.as_array().into_iter().flatten().map(|word| word.as_str().unwrap_or_default())
}

fn check_demands(top: &Map<String, Value>) -> Result<(), String> {
    let asset = top.get("asset").unwrap_or(&Value::Null);
    match (asset["version"].as_str(), asset["minVersion"].as_str()) {
        (None, _) => return Err("this is no glTF: it has no `asset.version`".into()),
        (Some(version), _) if version.starts_with('1') => return Err(FIRST_VERSION.into()),
        (Some(version), None | Some("2.0")) if version.split('.').next() == Some("2") => {}
        (Some(version), least) => {
            return Err(format!("it needs glTF {}, and the engine reads 2.0", excerpt(least.unwrap_or(version))));
        }
    }
    let lacking =
        words(top.get("extensionsRequired").unwrap_or(&Value::Null)).filter(|name| !EXTENSIONS.contains(name));
    let lacking = Vec::from_iter(lacking.take(8).map(|name| format!("`{}`", excerpt(name))));
    match lacking.is_empty() {
        true => Ok(()),
        false => Err(format!("it requires {}, which the engine lacks; export it without", lacking.join(" and "))),
    }
}

/// Item by item, so that a mistake has a place.
fn typed(top: &mut Map<String, Value>) -> Result<json::Root, String> {
    fn list<T: DeserializeOwned>(top: &mut Map<String, Value>, key: &str) -> Result<Vec<T>, String> {
        let items = match top.remove(key) {
            None => Vec::new(),
            Some(Value::Array(items)) => items,
            Some(_) => return Err(format!("`{key}` is no list")),
        };
        let one = |(index, mut item): (usize, Value)| {
            tidy(key, &mut item);
            serde_json::from_value(item).map_err(|error| format!("{key}[{index}]: {}", brief(&error)))
        };
        items.into_iter().enumerate().map(one).collect()
    }
    let scene = top.remove("scene").map(serde_json::from_value::<Index<_>>).transpose();
    Ok(json::Root {
        scene: scene.map_err(|error| format!("scene: {}", brief(&error)))?,
        accessors: list(top, "accessors")?,
        animations: list(top, "animations")?,
        buffers: list(top, "buffers")?,
        buffer_views: list(top, "bufferViews")?,
        images: list(top, "images")?,
        materials: list(top, "materials")?,
        meshes: list(top, "meshes")?,
        nodes: list(top, "nodes")?,
        samplers: list(top, "samplers")?,
        scenes: list(top, "scenes")?,
        skins: list(top, "skins")?,
        textures: list(top, "textures")?,
        ..json::Root::default()
    })
}

fn brief(error: &serde_json::Error) -> String {
    let mut message = error.to_string();
    message.truncate(message.floor_char_boundary(200));
    message
}

/// Takes out what the specification allows and the crate's types do not.
fn tidy(list: &str, item: &mut Value) {
    drop_extras(item);
    match (list, item.as_object_mut()) {
        ("scenes", Some(scene)) => _ = scene.entry("nodes").or_insert_with(|| Value::Array(Vec::new())),
        // A channel without a node belongs to an extension.
        ("animations", Some(animation)) => {
            if let Some(Value::Array(channels)) = animation.get_mut("channels") {
                channels.retain(|channel| !channel["target"].is_object() || !channel["target"]["node"].is_null());
            }
        }
        _ => {}
    }
}

fn drop_extras(value: &mut Value) {
    match value {
        Value::Array(items) => items.iter_mut().for_each(drop_extras),
        Value::Object(fields) => {
            fields.remove("extras");
            fields.values_mut().for_each(drop_extras);
        }
        _ => {}
    }
}
