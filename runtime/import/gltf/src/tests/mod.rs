//! Files in, models out.

mod mistakes;
mod reading;

use std::sync::Arc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use caffeine_assets::Assets;
use caffeine_graphics::Image;
use caffeine_graphics::model::Model;
use caffeine_jobs::JobPool;
use caffeine_package::Package;
use serde_json::{Value, json};
use tempfile::TempDir;

use crate::ModelLoader;

const U8: u32 = 5121;
const I16: u32 = 5122;
const U16: u32 = 5123;
const F32: u32 = 5126;

/// A glTF file that is being written.
#[derive(Clone)]
struct File {
    json: Value,
    buffer: Vec<u8>,
}

fn push(list: &mut Value, item: Value) -> usize {
    if list.is_null() {
        *list = json!([]);
    }
    list.as_array_mut().unwrap().push(item);
    list.as_array().unwrap().len() - 1
}

fn png(red: u8) -> Vec<u8> {
    Image::from_fn([2, 2].into(), |_, _| [red, 0, 0, 255]).unwrap().to_png()
}

impl File {
    /// One node, with a mesh of these points and no indices.
    fn of(points: &[[f32; 3]]) -> Self {
        let json = json!({ "asset": { "version": "2.0" }, "scenes": [{ "nodes": [0] }], "nodes": [{ "mesh": 0 }] });
        let mut file = Self { json, buffer: Vec::new() };
        let positions = file.accessor(points, "VEC3", F32);
        file.json["meshes"] = json!([{ "primitives": [{ "attributes": { "POSITION": positions } }] }]);
        file
    }

    fn triangle() -> Self {
        Self::of(&[[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 1.0, 0.0]])
    }

    /// A triangle with indices, a texture, a morph target that is sparse, and a clip that moves the joint of its last corner.
    fn rigged() -> Self {
        let mut file = Self::triangle();
        file.primitive()["indices"] = file.accessor(&[0_u16, 1, 2], "SCALAR", U16).into();
        file.attribute("JOINTS_0", &[[1_u8, 9, 9, 9], [1, 0, 0, 0], [0, 0, 0, 0]], "VEC4", U8);
        file.attribute("WEIGHTS_0", &[[1.0_f32, 0.0, 0.0, 0.0]; 3], "VEC4", F32);
        let (places, values) = (file.view(&[1_u8]), file.view(&[5.0_f32, 0.0, 0.0]));
        let sparse = json!({ "count": 1, "indices": { "bufferView": places, "componentType": U8 }, "values": { "bufferView": values } });
        let target = push(
            &mut file.json["accessors"],
            json!({ "type": "VEC3", "componentType": F32, "count": 3, "sparse": sparse }),
        );
        file.primitive()["targets"] = json!([{ "POSITION": target }]);
        file.json["meshes"][0]["extras"] = json!({ "targetNames": ["wide"] });
        // The joints come after their children, below a node that is none, and the mesh's own place is to be ignored.
        file.json["nodes"] = json!([
            { "mesh": 0, "skin": 0, "translation": [100, 0, 0] },
            { "name": "tip" },
            { "name": "base", "children": [1] },
            { "scale": [1, 2, 3], "children": [2] },
        ]);
        file.json["scenes"][0]["nodes"] = json!([0, 3]);
        file.json["skins"] = json!([{ "joints": [1, 2] }]);
        file.animate(1, "translation", "LINEAR", &[0.0, 2.0], &[0.0, 0.0, 0.0, 0.0, 0.0, 2.0]);
        let image = file.view(&png(9));
        file.json["images"] = json!([{ "bufferView": image, "mimeType": "image/png" }]);
        file.json["textures"] = json!([{ "source": 0, "sampler": 0 }]);
        file.json["samplers"] = json!([{ "magFilter": 9728, "wrapT": 33071 }]);
        file.json["materials"] = json!([{ "pbrMetallicRoughness": { "baseColorTexture": { "index": 0 } } }]);
        file.primitive()["material"] = 0.into();
        file
    }

    fn primitive(&mut self) -> &mut Value {
        &mut self.json["meshes"][0]["primitives"][0]
    }

    fn view<T: bytemuck::Pod>(&mut self, items: &[T]) -> usize {
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": size_of_val(items) });
        self.buffer.extend(bytemuck::cast_slice(items));
        push(&mut self.json["bufferViews"], view)
    }

    fn accessor<T: bytemuck::Pod>(&mut self, items: &[T], shape: &str, kind: u32) -> usize {
        let accessor =
            json!({ "bufferView": self.view(items), "type": shape, "componentType": kind, "count": items.len() });
        push(&mut self.json["accessors"], accessor)
    }

    fn attribute<T: bytemuck::Pod>(&mut self, name: &str, items: &[T], shape: &str, kind: u32) -> &mut Value {
        let index = self.accessor(items, shape, kind);
        self.primitive()["attributes"][name] = index.into();
        &mut self.json["accessors"][index]
    }

    fn animate(&mut self, node: usize, path: &str, interpolation: &str, times: &[f32], values: &[f32]) {
        let (shape, width) = [("VEC3", 3), ("VEC4", 4), ("SCALAR", 1)]
            [["rotation", "weights"].iter().position(|&it| it == path).map_or(0, |at| at + 1)];
        let (input, output) = (self.accessor(times, "SCALAR", F32), self.accessor(values, shape, F32));
        self.json["accessors"][output]["count"] = (values.len() / width).into();
        let sampler = json!({ "input": input, "output": output, "interpolation": interpolation });
        let channel = json!({ "sampler": 0, "target": { "node": node, "path": path } });
        push(&mut self.json["animations"], json!({ "samplers": [sampler], "channels": [channel] }));
    }

    fn with_buffer(&self, uri: Option<String>) -> Value {
        let mut json = self.json.clone();
        json["buffers"] = json!([{ "byteLength": self.buffer.len(), "uri": uri }]);
        json
    }

    fn embedded(&self) -> Value {
        self.with_buffer(Some(format!("data:application/octet-stream;base64,{}", BASE64_STANDARD.encode(&self.buffer))))
    }

    fn glb(&self) -> Vec<u8> {
        let text = self.with_buffer(None).to_string().into_bytes();
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let mut bytes =
            gltf::Glb { header, json: text.into(), bin: Some(self.buffer.clone().into()) }.to_vec().unwrap();
        let length = bytes.len() as u32;
        bytes[8..12].copy_from_slice(&length.to_le_bytes());
        bytes
    }

    fn load(&self) -> Result<Arc<Model>, String> {
        Folder::new().load("a.glb", self.glb())
    }
}

struct Folder(TempDir);

impl Folder {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn write(&self, file: &str, content: impl AsRef<[u8]>) {
        let path = self.0.path().join("game").join(file);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, content).unwrap();
    }

    fn package(&self) -> Package {
        Package::loose(&self.0.path().join("game"), "[package]\nname = 'game'").unwrap()
    }

    fn load(&self, file: &str, content: impl AsRef<[u8]>) -> Result<Arc<Model>, String> {
        self.write(file, content);
        let assets = Assets::new(self.package(), JobPool::new(0));
        assets.register_linking(ModelLoader);
        assets
            .load_blocking::<Model>(file)
            .unwrap()
            .wait()
            .map(|loaded| loaded.value)
            .map_err(|problem| problem.to_string())
    }
}
