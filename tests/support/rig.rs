//! A small rigged model, whose poses are easy to tell.

use super::Project;
use caffeine::glam::{Affine3A, Quat, Vec3};
use caffeine::types::Transform3D;
use caffeine_graphics::model::{Clip, Interpolation, Property, Timeline, Track};
use caffeine_graphics::model::{Material, Mesh, ModelData, MorphDelta, Node, Primitive, Skin, Vertex};
use std::f32::consts::TAU;

/// `move` blends by `speed`. `jab` interrupts it, and leads back.
pub(crate) const GAITS: &str = r#"{ "caffeine": "machine", "parameters": { "speed": 0, "side": 0, "jab": "trigger" }, "fade": 0.2,
    "blends": {
        "gait": { "by": "speed", "points": [{ "at": 0, "clip": "idle" }, { "at": 1, "clip": "walk" }, { "at": 2, "blend": "fast" }] },
        "fast": { "by": ["side", "speed"], "points": [{ "at": [0, 2], "clip": "run" }, { "at": [1, 2], "clip": "walk", "speed": 2, "offset": 0.5 }] } },
    "states": {
        "move": { "blend": "gait", "events": [{ "at": 0, "name": "L" }, { "at": 0.5, "name": "R" }] },
        "jab": { "playback": "once", "events": [{ "at": 0.5, "name": "hit" }], "transitions": [{ "to": "move", "exit_time": 1 }] } },
    "any": [{ "to": "jab", "when": "jab", "restart": true }] }"#;

/// An `arm` with a `hand` 1 m above it swings about z, further in each of `idle`, `walk` and `run`. In `jab` it points
/// along −x. The `clock`'s x is how far a clip has come, from 0 to 1, and its y the clip's number.
pub(crate) fn rig() -> ModelData {
    let node = |name: &str, parent, y| Node {
        name: name.into(),
        parent,
        transform: Transform3D { position: Vec3::Y * y, ..Transform3D::IDENTITY },
        ..Node::default()
    };
    let skinned = Node { mesh: Some(0), skin: Some(0), weights: vec![0.0], ..node("skin", None, 0.0) };
    let mut nodes = vec![node("clock", None, -1.0), node("arm", None, 0.0), node("hand", Some(1), 1.0), skinned];
    nodes.iter_mut().zip(0..).for_each(|(node, source)| node.source = source);
    let vertices = [Vec3::ZERO, Vec3::X, Vec3::Y].map(|at| Vertex { position: at.into(), ..Vertex::default() }).into();
    let deltas = vec![MorphDelta { position: [0.0, 0.0, 1.0], normal: [0.0; 3] }; 3];
    let primitives = vec![Primitive { vertices, indices: vec![0, 1, 2], deltas, ..Primitive::default() }];
    let clips =
        [("idle", 1.0, 0.1, 0.0), ("walk", 0.5, 0.5, 0.0), ("run", 0.25, 0.8, 0.0), ("jab", 0.25, 0.0, TAU / 4.0)];
    ModelData {
        nodes,
        meshes: vec![Mesh { primitives, targets: vec!["puff".into()] }],
        skins: vec![Skin { joints: vec![1], inverse_binds: vec![Affine3A::IDENTITY] }],
        materials: vec![Material { unlit: true, ..Material::default() }],
        images: Vec::new(),
        clips: clips.into_iter().enumerate().map(clip).collect(),
    }
}

fn clip((number, (name, seconds, swing, lean)): (usize, (&str, f32, f32, f32))) -> Clip {
    let shares = || (0..=16).map(|key| key as f32 / 16.0);
    let track = |node, property, values| Track { node, property, interpolation: Interpolation::Linear, values };
    let turns = shares().flat_map(|share| Quat::from_rotation_z(lean + swing * (share * TAU).sin()).to_array());
    let tracks = vec![
        track(0, Property::Position, shares().flat_map(|share| [share, number as f32, 0.0]).collect()),
        track(1, Property::Rotation, turns.collect()),
    ];
    Clip {
        name: name.into(),
        timelines: vec![Timeline { times: shares().map(|share| share * seconds).collect(), tracks }],
    }
}

impl Project {
    pub(crate) fn with_rig(&self) -> &Self {
        self.write("rig.caf", rig().to_caf()).write("gaits.json", GAITS)
    }
}
