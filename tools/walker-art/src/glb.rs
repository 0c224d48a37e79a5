//! Writes binary glTF.

use bytemuck::{Pod, cast_slice};
use glam::{Mat4, Vec3};
use serde_json::{Value, json};

use crate::clips::Clip;
use crate::mesh::{MORPH_TARGETS, Mesh, SMILE, Vertex, linear};
use crate::skeleton::{HIPS, JOINTS, offset, rest};

/// The types of an accessor's numbers.
pub(crate) const U8: u32 = 5121;
pub(crate) const U16: u32 = 5123;
pub(crate) const F32: u32 = 5126;

#[derive(Clone, Copy)]
pub(crate) enum Material {
    Matt,
    Unlit,
    /// In a colour.
    Glowing(u32),
}

/// A file under construction.
pub(crate) struct Glb {
    json: Value,
    buffer: Vec<u8>,
}

impl Glb {
    /// One node, with a primitive for each part.
    pub(crate) fn rigid(parts: &[(Mesh, Material)]) -> Vec<u8> {
        let mut file = Self::new();
        let primitives = Vec::from_iter(parts.iter().map(|(mesh, material)| file.primitive(mesh, *material)));
        file.push("meshes", json!({ "primitives": primitives }));
        let node = file.push("nodes", json!({ "mesh": 0 }));
        file.finish(&[node])
    }

    /// The skeleton, a mesh on it, and clips. A joint's number is also that of its node.
    pub(crate) fn rigged(mesh: &Mesh, clips: &[Clip]) -> Vec<u8> {
        let mut file = Self::new();
        file.skeleton();
        let primitive = file.skinned_primitive(mesh);
        file.push("meshes", json!({ "primitives": [primitive], "extras": { "targetNames": MORPH_TARGETS } }));
        let node = file.push("nodes", json!({ "name": "walker", "mesh": 0, "skin": 0 }));
        clips.iter().for_each(|clip| file.clip(clip, node));
        file.finish(&[HIPS, node])
    }

    fn new() -> Self {
        Self { json: json!({ "asset": { "version": "2.0", "generator": "walker-art" } }), buffer: Vec::new() }
    }

    /// Adds to one of the file's lists, and returns the place there.
    fn push(&mut self, list: &str, item: Value) -> usize {
        let mut items = if let Value::Array(items) = self.json[list].take() { items } else { Vec::new() };
        let place = items.len();
        items.push(item);
        self.json[list] = items.into();
        place
    }

    fn accessor<T: Pod>(&mut self, shape: &str, number: u32, items: impl IntoIterator<Item = T>) -> usize {
        let items = Vec::from_iter(items);
        let view = json!({ "buffer": 0, "byteOffset": self.buffer.len(), "byteLength": size_of_val(&*items) });
        self.buffer.extend_from_slice(cast_slice(&items));
        self.buffer.resize(self.buffer.len().next_multiple_of(4), 0);
        let view = self.push("bufferViews", view);
        self.push(
            "accessors",
            json!({ "bufferView": view, "type": shape, "componentType": number, "count": items.len() }),
        )
    }

    /// Four integers each, which stand for 0 to 1.
    fn fractions<T: Pod>(&mut self, number: u32, items: impl Iterator<Item = [T; 4]>) -> usize {
        let accessor = self.accessor("VEC4", number, items);
        self.json["accessors"][accessor]["normalized"] = true.into();
        accessor
    }

    /// Positions and times must state their bounds.
    fn bound(&mut self, accessor: usize, min: &[f32], max: &[f32]) -> usize {
        self.json["accessors"][accessor]["min"] = min.into();
        self.json["accessors"][accessor]["max"] = max.into();
        accessor
    }

    fn positions(&mut self, mesh: &Mesh, pick: impl Fn(&Vertex) -> Vec3) -> usize {
        let points = || mesh.vertices.iter().map(&pick);
        let (min, max) = (points().fold(Vec3::MAX, Vec3::min), points().fold(Vec3::MIN, Vec3::max));
        let accessor = self.accessor("VEC3", F32, points());
        self.bound(accessor, &min.to_array(), &max.to_array())
    }

    fn material(&mut self, material: Material) -> usize {
        let mut json = json!({ "pbrMetallicRoughness": { "metallicFactor": 0, "roughnessFactor": 0.9 } });
        match material {
            Material::Matt => {}
            Material::Glowing(color) => json["emissiveFactor"] = json!(linear(color).to_array()),
            Material::Unlit => {
                json["extensions"] = json!({ "KHR_materials_unlit": {} });
                self.json["extensionsUsed"] = json!(["KHR_materials_unlit"]);
            }
        }
        self.push("materials", json)
    }

    fn primitive(&mut self, mesh: &Mesh, material: Material) -> Value {
        let colors = mesh.vertices.iter().map(|vertex| (vertex.color.extend(1.0) * 65535.0).round().as_u16vec4());
        let mut attributes = json!({
            "POSITION": self.positions(mesh, |vertex| vertex.position),
            "COLOR_0": self.fractions(U16, colors.map(|color| color.to_array())),
        });
        if !mesh.is_faceted {
            attributes["NORMAL"] = self.accessor("VEC3", F32, mesh.vertices.iter().map(|vertex| vertex.normal)).into();
        }
        let indices = self.accessor("SCALAR", U16, mesh.triangles.iter().flatten().copied());
        json!({ "attributes": attributes, "indices": indices, "material": self.material(material) })
    }

    fn skinned_primitive(&mut self, mesh: &Mesh) -> Value {
        let influence = |vertex: &Vertex| {
            let second = (vertex.share * 255.0).round() as u8;
            ([vertex.joints[0] as u8, vertex.joints[1] as u8, 0, 0], [255 - second, second, 0, 0])
        };
        let influences = || mesh.vertices.iter().map(influence);
        let mut primitive = self.primitive(mesh, Material::Matt);
        primitive["attributes"]["JOINTS_0"] = self.accessor("VEC4", U8, influences().map(|(joints, _)| joints)).into();
        primitive["attributes"]["WEIGHTS_0"] = self.fractions(U8, influences().map(|(_, weights)| weights)).into();
        primitive["targets"] = (0..MORPH_TARGETS.len())
            .map(|target| json!({ "POSITION": self.positions(mesh, |vertex| vertex.morphs[target]) }))
            .collect();
        primitive
    }

    fn skeleton(&mut self) {
        let joints = 0..JOINTS.len();
        for joint in joints.clone() {
            let mut node = json!({ "name": JOINTS[joint].0, "translation": offset(joint).to_array() });
            let children = Vec::from_iter(joints.clone().filter(|&child| JOINTS[child].1 == Some(joint)));
            if !children.is_empty() {
                node["children"] = children.into();
            }
            self.push("nodes", node);
        }
        let inverses = self.accessor("MAT4", F32, joints.clone().map(|joint| Mat4::from_translation(-rest(joint))));
        self.push("skins", json!({ "joints": Vec::from_iter(joints), "inverseBindMatrices": inverses }));
    }

    fn clip(&mut self, Clip { name, seconds, poses }: &Clip, mesh_node: usize) {
        let last = poses.len() - 1;
        let times = self.accessor("SCALAR", F32, (0..=last).map(|key| seconds * (key as f32 / last as f32)));
        self.bound(times, &[0.0], &[*seconds]);

        let mut tracks = vec![(HIPS, "translation", self.accessor("VEC3", F32, poses.iter().map(|pose| pose.hips)))];
        for joint in 0..JOINTS.len() {
            tracks.push((joint, "rotation", self.accessor("VEC4", F32, poses.iter().map(|pose| pose[joint]))));
        }
        if poses.iter().any(|pose| pose.smile > 0.0) {
            let weights = poses
                .iter()
                .flat_map(|pose| (0..MORPH_TARGETS.len()).map(|target| if target == SMILE { pose.smile } else { 0.0 }));
            tracks.push((mesh_node, "weights", self.accessor("SCALAR", F32, weights)));
        }

        let (mut samplers, mut channels) = (Vec::new(), Vec::new());
        for (node, path, output) in tracks {
            channels.push(json!({ "sampler": samplers.len(), "target": { "node": node, "path": path } }));
            samplers.push(json!({ "input": times, "output": output }));
        }
        self.push("animations", json!({ "name": name, "samplers": samplers, "channels": channels }));
    }

    fn finish(mut self, roots: &[usize]) -> Vec<u8> {
        self.json["scene"] = self.push("scenes", json!({ "nodes": roots })).into();
        self.push("buffers", json!({ "byteLength": self.buffer.len() }));
        let mut text = self.json.to_string().into_bytes();
        text.resize(text.len().next_multiple_of(4), b' ');

        let word = |number: usize| (number as u32).to_le_bytes();
        let chunk = |kind: &[u8; 4], bytes: &[u8]| [&word(bytes.len()), kind, bytes].concat();
        let chunks = [chunk(b"JSON", &text), chunk(b"BIN\0", &self.buffer)].concat();
        [b"glTF", &word(2), &word(12 + chunks.len()), &chunks[..]].concat()
    }
}
