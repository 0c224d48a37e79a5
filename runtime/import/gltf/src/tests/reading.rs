use caffeine_graphics::model::{AlphaMode, ModelData, Primitive, Topology, Wrap};
use glam::{Affine3A, Quat, Vec2, Vec3};

use super::*;

fn only(model: &Model) -> &Primitive {
    &model.meshes()[0].primitives[0]
}

fn corners(model: &Model, clip: usize, time: f32) -> Vec<[f32; 3]> {
    let (mut pose, mut placed) = (model.rest().clone(), vec![Affine3A::IDENTITY; model.nodes().len()]);
    model.sample(clip, time, &mut pose);
    model.place(&pose, &mut placed);
    let (exact, quick) = (model.exact_bounds(&placed, &pose.weights), model.bounds(&placed, &pose.weights));
    assert_eq!(quick.union(exact), quick, "the bounds that cull hold every vertex");
    model.deform(&model.parts()[0], only(model), &placed, &pose.weights).map(|(at, _)| at.to_array()).collect()
}

#[test]
fn every_container_gives_the_same_model() {
    let (file, folder) = (File::rigged(), Folder::new());
    let expected = format!("{:?}", only(&file.load().unwrap()));
    folder.write("data/a ção%.bin", &file.buffer);
    let external = |uri: &str| file.with_buffer(Some(uri.into())).to_string().into_bytes();
    let mut padded = file.glb();
    padded.extend([0; 7]);
    for (name, content) in [
        ("art/a.gltf", external("../data/a%20%C3%A7%C3%A3o%25.bin")),
        ("art/a.gltf", external("../data/a ção%.bin")),
        ("a.gltf", file.embedded().to_string().into()),
        ("a.gltf", format!("\u{feff}{:#}\r\n", file.embedded()).into()),
        ("a.GLB", padded),
    ] {
        assert_eq!(format!("{:?}", only(&folder.load(name, content).unwrap())), expected, "{name}");
    }
}

#[test]
fn joints_in_any_order_under_an_uneven_scale_bend_the_mesh() {
    let mut file = File::rigged();
    file.animate(0, "weights", "STEP", &[0.0, 1.0], &[0.0, -0.5]);
    let model = file.load().unwrap();
    assert_eq!(corners(&model, 0, 0.5), [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 1.5]]);
    assert_eq!([0.99, 1.0].map(|time| corners(&model, 1, time)[1][0]), [1.0, -1.5]);
    assert_eq!((model.find_targets("wide"), model.depth(model.find_node("tip").unwrap())), (&[0][..], 3));
}

#[test]
fn keys_are_stepped_joined_or_splined_and_hold_beyond_their_ends() {
    let mut file = File::triangle();
    let x = |all: &[f32]| Vec::from_iter(all.iter().flat_map(|&x| [x, 0.0, 0.0]));
    file.animate(0, "translation", "STEP", &[1.0, 3.0], &x(&[4.0, 8.0]));
    file.animate(0, "translation", "LINEAR", &[1.0, 3.0], &x(&[4.0, 8.0]));
    // These are the values and slopes of t³, which a cubic spline then is.
    file.animate(0, "translation", "CUBICSPLINE", &[1.0, 3.0], &x(&[9.0, 1.0, 3.0, 27.0, 27.0, 9.0]));
    file.animate(
        0,
        "rotation",
        "LINEAR",
        &[0.0, 1.0],
        [Quat::IDENTITY, -Quat::from_rotation_z(3.0)].map(|it| it.to_array()).as_flattened(),
    );
    let model = file.load().unwrap();
    let along = |clip| [0.0, 1.5, 9.0].map(|time| corners(&model, clip, time)[0][0]);
    assert_eq!([0, 1, 2].map(along), [[4.0, 4.0, 8.0], [4.0, 5.0, 8.0], [1.0, 3.375, 27.0]]);
    assert!(Vec3::from(corners(&model, 3, 0.25)[1]).truncate().abs_diff_eq(Vec2::from_angle(0.75), 1e-5));
}

#[test]
fn every_mode_becomes_a_list() {
    let lists: [(Topology, &[u32]); 7] = [
        (Topology::Points, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 2, 3]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3, 3, 0]),
        (Topology::Lines, &[0, 1, 1, 2, 2, 3]),
        (Topology::Triangles, &[0, 1, 2]),
        (Topology::Triangles, &[0, 1, 2, 1, 3, 2]),
        (Topology::Triangles, &[1, 2, 0, 2, 3, 0]),
    ];
    for (mode, expected) in lists.into_iter().enumerate() {
        let mut file = File::of(&[[0.0; 3]; 4]);
        file.primitive()["mode"] = mode.into();
        let model = file.load().unwrap();
        assert_eq!((only(&model).topology, &only(&model).indices[..]), expected, "mode {mode}");
    }
}

#[test]
fn interleaved_and_normalised_attributes_are_unpacked() {
    let mut file = File::triangle();
    file.json["extensionsRequired"] = json!(["KHR_mesh_quantization"]);
    let normals = file.attribute("NORMAL", &[[-32_768_i16, 0, 32_767, 7, 32_767, -32_767]; 3], "VEC3", I16);
    normals["normalized"] = true.into();
    let mut coordinates = normals.clone();
    (coordinates["type"], coordinates["byteOffset"]) = ("VEC2".into(), 8.into());
    file.json["bufferViews"][1]["byteStride"] = 12.into();
    file.primitive()["attributes"]["TEXCOORD_1"] = push(&mut file.json["accessors"], coordinates).into();
    file.attribute("COLOR_0", &[[255_u8, 51, 0]; 3], "VEC3", U8)["normalized"] = true.into();
    file.primitive()["attributes"]["_CUSTOM"] = 0.into();
    let vertex = only(&file.load().unwrap()).vertices[2];
    assert_eq!((vertex.normal, vertex.uv), ([-1.0, 0.0, 1.0], [[0.0; 2], [1.0, -1.0]]));
    assert_eq!(vertex.color, [65_535, 13_107, 0, 65_535]);
}

#[test]
fn of_eight_joints_the_heaviest_four_are_kept_and_unused_vertices_go() {
    let mut file = File::of(&[[9.0; 3], [1.0; 3]]);
    file.primitive()["mode"] = 0.into();
    file.primitive()["indices"] = file.accessor(&[1_u8], "SCALAR", U8).into();
    file.attribute("JOINTS_0", &[[0_u16, 1, 2, 3]; 2], "VEC4", U16);
    file.attribute("JOINTS_1", &[[300_u16, 5, 6, 7]; 2], "VEC4", U16);
    file.attribute("WEIGHTS_0", &[[0.2_f32, 0.05, 0.2, 0.05]; 2], "VEC4", F32);
    file.attribute("WEIGHTS_1", &[[0.2_f32, 0.05, 0.05, 0.2]; 2], "VEC4", F32);
    let model = file.load().unwrap();
    let [vertex] = only(&model).vertices[..] else { panic!("{:?}", only(&model)) };
    assert_eq!((vertex.position, vertex.joints, vertex.weights), ([1.0; 3], [0, 300, 2, 7], [0.25; 4]));
    assert_eq!(only(&model).indices, [0]);
}

#[test]
fn a_material_keeps_its_maps_transforms_and_extensions() {
    let mut file = File::rigged();
    let turned = json!({ "KHR_texture_transform": { "offset": [1, 0], "rotation": std::f32::consts::FRAC_PI_2, "scale": [2, 2], "texCoord": 1 } });
    file.json["materials"][0] = json!({
        "normalTexture": { "index": 0, "extensions": turned }, "emissiveTexture": { "index": 0, "extensions": turned },
        "emissiveFactor": [1, 0.5, 0], "alphaMode": "MASK", "doubleSided": true, "extras": "any JSON",
        "extensions": { "KHR_materials_unlit": {}, "KHR_materials_emissive_strength": { "emissiveStrength": 4 }, "EXT_other": 1 },
    });
    push(&mut file.json["images"], json!({ "uri": "never read.webp" }));
    let model = file.load().unwrap();
    let (material, normals) = (&model.materials()[0], model.materials()[0].normal_texture.unwrap());
    assert_eq!((material.emissive, material.alpha), (Vec3::new(4.0, 2.0, 0.0), AlphaMode::Mask(0.5)));
    assert!(material.unlit && material.double_sided && normals.sampler.magnify_nearest);
    assert_eq!(
        (material.emissive_texture, normals.uv_set, normals.sampler.wrap),
        (Some(normals), 1, [Wrap::Repeat, Wrap::Clamp])
    );
    assert!(normals.transform.transform_point2(Vec2::X).abs_diff_eq(Vec2::new(1.0, -2.0), 1e-5));
    assert_eq!(Vec::from_iter(model.images().iter().map(|image| image.pixel(0, 0))), [[9, 0, 0, 255]]);
}

#[test]
fn only_the_default_scene_shows() {
    let mut file = File::triangle();
    file.json["nodes"] = json!([{ "mesh": 0 }, { "children": [2, 3] }, { "mesh": 0 }, { "mesh": 0 }]);
    let shown = |file: &File| Vec::from_iter(file.load().unwrap().parts().iter().map(|part| part.node));
    file.json["scenes"] = json!([{}, { "nodes": [1] }]);
    assert_eq!(shown(&file), [0; 0]);
    file.json["scene"] = 1.into();
    assert_eq!(shown(&file), [2, 3]);
    file.json["scenes"] = json!([]);
    assert_eq!(shown(&file), [0, 2, 3]);
}

#[test]
fn a_baked_model_is_the_same_and_its_format_stays() {
    let (file, folder) = (File::rigged(), Folder::new());
    let source = folder.load("a.glb", file.glb()).unwrap();
    let (bytes, _) = crate::bake(&folder.package().into(), &"a.glb".parse().unwrap()).unwrap();
    let baked = folder.load("a.caf", &bytes).unwrap();
    assert_eq!((baked.nodes(), baked.meshes(), baked.skins()), (source.nodes(), source.meshes(), source.skins()));
    assert_eq!(
        (baked.materials(), baked.images(), baked.clips()),
        (source.materials(), source.images(), source.clips())
    );

    // The image is left out, since its encoder may change. A new sum needs a new version, and a reader for this one.
    let bytes = ModelData { images: Vec::new(), ..ModelData::from_caf("a", &bytes).unwrap() }.to_caf();
    assert_eq!((bytes.len(), bytes.last_chunk().copied().map(u32::from_le_bytes)), (1133, Some(731_695_848)));
}
