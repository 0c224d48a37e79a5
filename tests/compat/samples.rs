//! A scene and a model that have something in every field.

use caffeine::glam::{Affine2, Affine3A, Quat, UVec2, Vec2, Vec3, Vec4};
use caffeine::{Image, types::Transform3D};
use caffeine_graphics::model::{AlphaMode, Clip, Interpolation, Material, Mesh, ModelData, MorphDelta, Node};
use caffeine_graphics::model::{
    Primitive, Property, Sampler, Skin, TextureUse, Timeline, Topology, Track, Vertex, Wrap,
};
use serde_json::{Map, Value, json};

/// A scene writes the first two as an entity's keys, and cannot set the others.
const UNWRITTEN: [&str; 7] = ["Name", "Parent", "Own", "Time", "Screen", "SpriteFrame", "WorldTransform"];

/// It has an entity for each of these components, named after it, and sets each resource. No field has its default.
pub(super) fn scene(types: &Value) -> Value {
    let (mut entities, mut resources) =
        (vec![json!({ "name": "Top" }), json!({ "name": "Below", "parent": "Top" })], Map::new());
    for schema in types.as_array().unwrap() {
        let name = schema["name"].as_str().unwrap();
        let value = || fields(&schema["layout"], name);
        match schema["role"].as_str().unwrap() {
            _ if UNWRITTEN.contains(&name) => {}
            "component" => entities.push(json!({ "name": name, "components": { name: value() } })),
            "resource" => _ = resources.insert(name.into(), value()),
            _ => {}
        }
    }
    json!({ "version": 1, "guests": [], "resources": resources, "entities": entities })
}

fn fields(layout: &Value, of: &str) -> Value {
    let field = |(field, number): (&Value, u32)| {
        let name = field["name"].as_str().unwrap();
        let place = format!("{of}.{name}");
        let mut values = (number..).map(|number| value(&field["type"], number, &place));
        (name.to_owned(), values.find(|value| *value != field["default"]).unwrap())
    };
    Map::from_iter(layout["fields"].as_array().unwrap().iter().zip(1..).map(field)).into()
}

/// Neighbouring numbers give different values, so fields that changed places would show.
fn value(kind: &Value, number: u32, place: &str) -> Value {
    let fractions = |count| Value::from_iter((number..number + count).map(|it| f64::from(it) / 64.0));
    let items =
        |of: &Value, count: u64| Value::from_iter((number..).take(count as usize).map(|it| value(of, it, place)));
    match kind.as_str() {
        Some("bool") => json!(number.is_multiple_of(2)),
        Some("f32" | "f64") => json!(f64::from(number) / 64.0),
        Some("vec2") => fractions(2),
        Some("vec3") => fractions(3),
        Some("vec4" | "color") => fractions(4),
        Some("quat") => json!([0.5, -0.5, 0.5, 0.5]),
        Some("entity") => json!("Top"),
        Some("asset") => json!(file_for(place)),
        Some(_) => json!(number),
        None => match kind.as_object().unwrap().iter().next().map(|(kind, it)| (kind.as_str(), it)).unwrap() {
            ("text", _) if place == "AssetRef.path" => json!(file_for(place)),
            ("text", _) => json!(format!("é{number}")),
            ("record", layout) => fields(layout, place),
            ("array", it) => items(&it["of"], it["len"].as_u64().unwrap()),
            ("list", it) => items(&it["of"], 2),
            (_, it) => it["cases"].as_array().unwrap().iter().cycle().nth(number as usize).unwrap()["name"].clone(),
        },
    }
}

/// The game has no font, and a scene opens without one that it names.
fn file_for(field: &str) -> &'static str {
    let files = [
        ("TileMap.", "art/level.tmx"),
        ("Model3D.", "art/statue.caf"),
        ("Animator.", "art/coin.json"),
        ("AnimationMachine.", "art/coin.machine.json"),
        ("SpriteShader.", "shaders/sprite.wgsl"),
        ("ScreenShader.", "shaders/screen.wgsl"),
        ("AudioEmitter.", "art/beep.wav"),
        ("sound", "art/beep.wav"),
    ];
    files.iter().find(|(part, _)| field.contains(part)).map_or("art/coin.png", |(_, file)| file)
}

/// It has every case of each enum. In the clip `reach`, the x of its `hand` is the time.
///
/// Every release's file is compared with it, so a field that is added keeps its default here.
pub(super) fn model() -> ModelData {
    let transform =
        Transform3D { rotation: Quat::from_xyzw(0.0, 1.0, 0.0, 0.0), position: Vec3::Z, scale: Vec3::splat(2.0) };
    let nodes = vec![
        Node { name: "arm".into(), source: 3, ..Node::default() },
        Node { name: "hand".into(), source: 2, parent: Some(0), ..Node::default() },
        Node { name: "skin".into(), source: 1, mesh: Some(0), skin: Some(0), weights: vec![0.25], ..Node::default() },
        Node { name: "épée".into(), source: 0, parent: Some(1), transform, is_shown: false, ..Node::default() },
    ];
    let vertex = |at: Vec3| Vertex {
        position: at.into(),
        normal: [0.0, 0.0, 1.0],
        tangent: [1.0, 0.0, 0.0, -1.0],
        uv: [[0.25, 0.5], [0.75, 1.0]],
        color: [1, 2, 3, 4],
        joints: [0, 1, 0, 0],
        weights: [0.75, 0.25, 0.0, 0.0],
    };
    let primitive = |(topology, material): (Topology, u32)| Primitive {
        topology,
        material,
        vertices: [Vec3::ZERO, Vec3::X, Vec3::Y].map(vertex).into(),
        indices: (0..=material).collect(),
        deltas: vec![MorphDelta { position: [0.0, 0.0, 1.0], normal: [0.0, 0.5, 0.0] }; 3],
    };
    let primitives = [Topology::Points, Topology::Lines, Topology::Triangles].into_iter().zip(0..).map(primitive);
    let track =
        |node, property, interpolation, values: &[f32]| Track { node, property, interpolation, values: values.into() };
    let tracks = vec![
        track(1, Property::Position, Interpolation::Linear, &[0.0, 1.0, 0.0, 4.0, 1.0, 0.0]),
        track(3, Property::Rotation, Interpolation::Step, &[0.0, 0.0, 0.0, 1.0, 0.0, 0.0, 1.0, 0.0]),
        track(3, Property::Scale, Interpolation::Linear, &[1.0, 1.0, 1.0, 2.0, 3.0, 4.0]),
        track(2, Property::Weights, Interpolation::Spline, &[0.0, 0.25, 1.0, -1.0, 0.75, 0.0]),
    ];
    ModelData {
        nodes,
        meshes: vec![Mesh { primitives: primitives.collect(), targets: vec!["puff".into()] }],
        skins: vec![Skin {
            joints: vec![0, 1],
            inverse_binds: [Vec3::X, Vec3::NEG_Y].map(Affine3A::from_translation).into(),
        }],
        materials: materials(),
        images: vec![Image::from_fn(UVec2::ONE, |_, _| [1, 2, 3, 4]).unwrap().to_png()],
        clips: vec![Clip { name: "reach".into(), timelines: vec![Timeline { times: vec![0.0, 4.0], tracks }] }],
    }
}

fn materials() -> Vec<Material> {
    let texture = |number: u8| {
        let wrap = [[Wrap::Repeat, Wrap::Mirror], [Wrap::Clamp, Wrap::Repeat]][usize::from(number % 2)];
        let sampler =
            Sampler { wrap, magnify_nearest: number == 1, minify_nearest: number == 2, no_mipmaps: number == 3 };
        let transform = Affine2::from_translation(Vec2::new(number.into(), 0.5));
        Some(TextureUse { image: 0, uv_set: number % 2, transform, sampler })
    };
    let textured = Material {
        base_color: Vec4::new(0.1, 0.2, 0.3, 0.4),
        metallic: 0.5,
        roughness: 0.6,
        emissive: Vec3::new(0.7, 0.8, 0.9),
        normal_scale: 1.5,
        occlusion_strength: 0.25,
        base_color_texture: texture(0),
        metallic_roughness_texture: texture(1),
        normal_texture: texture(2),
        occlusion_texture: texture(3),
        emissive_texture: texture(4),
        alpha: AlphaMode::Mask(0.75),
        double_sided: true,
        unlit: false,
    };
    vec![textured, Material { alpha: AlphaMode::Blend, unlit: true, ..Material::default() }, Material::default()]
}
