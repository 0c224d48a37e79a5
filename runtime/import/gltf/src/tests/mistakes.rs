use caffeine_graphics::model::ModelData;
use caffeine_scene::caf;
use glam::Affine3A;

use super::*;

#[track_caller]
fn refused(result: Result<Arc<Model>, String>, expected: &str) {
    let error = result.map(drop).unwrap_err();
    assert!(error.contains(expected), "expected {expected:?} in: {error}");
}

#[test]
fn a_mistake_is_named_with_its_place() {
    for (pointer, value, expected) in [
        (
            "/meshes/0/primitives/0/attributes/POSITION",
            json!(77),
            "mesh 0: primitive 0: it refers to accessor 77, and there are only 7",
        ),
        ("/meshes/0/primitives/0/material", json!(1), "it refers to material 1, and there are only 1"),
        ("/meshes/0/primitives/0/indices", json!(0), "accessor 0: it holds Vec3, where Scalar is needed"),
        ("/accessors/0/count", json!(2), "it refers to vertex 2, and there are only 2"),
        ("/accessors/2/count", json!(2), "accessor 2 has 2 elements for 3 vertices"),
        ("/accessors/0/count", json!(u64::MAX), "would take more than 1024 MiB"),
        ("/accessors/0/type", json!("VEC9"), "its `type` is none that glTF has"),
        ("/accessors/0/count", json!("3"), "accessors[0]: invalid type"),
        ("/accessors/4/sparse/indices/bufferView", json!(2), "in its sparse part, the index 9"),
        (
            "/bufferViews/0/byteLength",
            json!(35),
            "accessor 0: its 3 elements end at byte 36, and buffer view 0 has only 35",
        ),
        ("/bufferViews/0/byteOffset", json!(u64::MAX), "buffer view 0 ends at byte 18446744073709551615"),
        ("/nodes/1", json!({ "children": [3] }), "is its own ancestor"),
        ("/nodes/0", json!({ "children": [0] }), "node 0 is its own ancestor"),
        ("/nodes/0", json!({ "children": [1] }), "node 2: its child 1 is a child of node 0 too"),
        ("/nodes/0/translation", json!([1e39, 0, 0]), "node 0: a number in its transform is not finite"),
        ("/scenes/0/nodes", json!([4]), "scene 0: it refers to node 4"),
        ("/skins/0/joints", json!([1]), "node 0: mesh 0 refers to joint 1, and its skin has only 1"),
        ("/skins/0/joints", json!([1, 4]), "skin 0: joint 1: it refers to node 4"),
        ("/animations/0/channels/0/target/node", json!(4), "animation 0: channel 0: it refers to node 4"),
        ("/accessors/6/count", json!(1), "the Position of node 1 `tip` has 3 numbers, and its keys need 6"),
        ("/images/0/bufferView", json!(0), "image 0:"),
        ("/asset/version", json!("1.0"), "this is glTF 1"),
    ] {
        let mut file = File::rigged();
        *file.json.pointer_mut(pointer).unwrap() = value;
        if pointer.contains("sparse") {
            file.json["accessors"][4]["sparse"]["indices"]["byteOffset"] = 1.into();
        }
        refused(file.load(), expected);
    }
}

#[test]
fn unsorted_keys_and_required_extensions_are_refused() {
    let mut file = File::triangle();
    file.animate(0, "scale", "LINEAR", &[0.0, 2.0, 1.0], &[1.0; 9]);
    refused(file.load(), "animation 0: its key times are not sorted: key 2 is at 1 s, after one at 2 s");
    file.json["extensionsRequired"] = json!(["KHR_materials_unlit", "KHR_draco_mesh_compression"]);
    refused(file.load(), "it requires `KHR_draco_mesh_compression`, which the engine lacks");
}

#[test]
fn no_uri_leaves_the_package() {
    let (file, folder) = (File::triangle(), Folder::new());
    folder.write("../secret.bin", &file.buffer);
    let whole = folder.0.path().join("secret.bin").display().to_string();
    for (uri, expected) in [
        ("../../secret.bin", "leaves the package"),
        ("%2e%2e%2f..%5Csecret.bin", "leaves the package"),
        (&whole, "is an absolute path"),
        (&format!("file://{whole}"), "leaves the package"),
        ("https://example.invalid/a.bin", "leaves the package"),
        ("missing.bin", "buffer 0: "),
        ("data:;base64,???", "is no base64"),
    ] {
        refused(folder.load("art/a.gltf", file.with_buffer(Some(uri.into())).to_string()), expected);
    }
}

#[test]
fn a_small_file_cannot_ask_for_endless_work() {
    let mut file = File::triangle();
    // It has no view, and so stands for zeros.
    file.json["accessors"][0] = json!({ "type": "VEC3", "componentType": F32, "count": 100_000_000 });
    refused(file.load(), "would take more than");
    let mut file = File::triangle();
    file.json["nodes"] =
        (1..=2000).map(|next| json!({ "children": Vec::from_iter((next < 2000).then_some(next)) })).collect();
    refused(file.load(), "node 1024 lies more than 1024 levels deep");
}

/// Whatever is accepted must be safe to pose.
fn try_out(result: Result<Arc<Model>, String>) -> bool {
    let model = match result {
        Ok(model) => model,
        Err(error) => {
            assert!(!error.contains("crashed"), "{error}");
            return false;
        }
    };
    let (mut pose, mut placed) = (model.rest().clone(), vec![Affine3A::IDENTITY; model.nodes().len()]);
    (0..model.clips().len()).for_each(|clip| model.sample(clip, 0.5, &mut pose));
    model.place(&pose, &mut placed);
    std::hint::black_box((model.bounds(&placed, &pose.weights), model.exact_bounds(&placed, &pose.weights)));
    true
}

fn spoil(value: &mut Value, random: &mut fastrand::Rng) {
    let odd = [
        json!(null),
        json!([]),
        json!({}),
        json!("x"),
        json!(-1),
        json!(0.5),
        json!(u32::MAX),
        json!(u64::MAX),
        json!(5120),
    ];
    let goes_on = random.u8(..8) != 0;
    let below = match value {
        Value::Array(items) => random.choice(items.iter_mut()),
        Value::Object(fields) => random.choice(fields.values_mut()),
        _ => None,
    };
    match below.filter(|_| goes_on) {
        Some(below) => spoil(below, random),
        None if random.bool() => *value = random.u8(..9).into(),
        None => *value = random.choice(odd).unwrap(),
    }
}

#[test]
fn damage_at_random_gives_a_model_or_an_error() {
    let (folder, whole, mut accepted) = (Folder::new(), File::rigged(), [0; 3]);
    folder.write("a.glb", whole.glb());
    let (baked, _) = crate::bake(&folder.package().into(), &"a.glb".parse().unwrap()).unwrap();
    let body = caf::open("a", &baked, caf::Kind::Model).unwrap();
    for seed in 0..1000 {
        let (mut random, mut json) = (fastrand::Rng::with_seed(seed), whole.embedded());
        (0..random.u8(1..3)).for_each(|_| spoil(&mut json, &mut random));
        accepted[0] += usize::from(try_out(folder.load("a.gltf", json.to_string())));

        let (mut glb, mut body) = (whole.glb(), body.to_vec());
        for bytes in [&mut glb, &mut body] {
            let at = if random.bool() { random.usize(..24) } else { random.usize(..bytes.len()) };
            if random.u8(..8) == 0 { bytes.truncate(at) } else { bytes[at] = random.u8(..) >> random.u8(..8) }
        }
        accepted[1] += usize::from(try_out(folder.load("a.glb", glb)));
        let data = ModelData::from_caf("a", &caf::seal(caf::Kind::Model, &[&body])).map_err(|problem| problem.message);
        accepted[2] += usize::from(try_out(data.and_then(|data| Model::new(data, Model::MAX_BYTES)).map(Arc::new)));
    }
    assert!(accepted.iter().all(|count| (20..800).contains(count)), "{accepted:?}");
}
