//! What is drawn in 3D, from files and guests. The renderer's own tests have the pixels of materials and lights.

mod mods;
mod viewer;

use crate::support::{Lab, Outcome, assert_mentions, caffeine, read_json, small_game};
use caffeine::glam::Vec3;
use caffeine::types::Camera3D;
use caffeine::{Game, Image};
use caffeine_graphics::model::{Material, Mesh, ModelData, Node, Primitive, Vertex};
use std::fs;

const WHITE: [u8; 4] = [255; 4];

/// A white square of one metre that faces +z and needs no light, with each of its two triangles `times` over.
pub(crate) fn square(times: usize) -> ModelData {
    let corners = [[-0.5, -0.5], [0.5, -0.5], [0.5, 0.5], [-0.5, 0.5]];
    let vertices = corners.map(|[x, y]| Vertex { position: [x, y, 0.0], ..Vertex::default() }).into();
    let primitive = Primitive { vertices, indices: [0, 1, 2, 0, 2, 3].repeat(times), ..Primitive::default() };
    ModelData {
        nodes: vec![Node { mesh: Some(0), ..Node::default() }],
        meshes: vec![Mesh { primitives: vec![primitive], targets: Vec::new() }],
        materials: vec![Material { unlit: true, ..Material::default() }],
        ..ModelData::default()
    }
}

/// An entity that shows a model, where the default camera sees it if `x` is small.
fn copy(file: &str, x: f32, scale: f32) -> String {
    let transform = format!(r#"{{ "position": [{x}, 1, 0], "scale": [{scale}, {scale}, {scale}] }}"#);
    format!(r#"{{ "components": {{ "Transform3D": {transform}, "Model3D": {{ "model": "{file}" }} }} }}"#)
}

#[test]
fn the_first_picture_waits_for_models_and_the_report_counts_them() {
    let entities = [0.0, 2.0, 500.0].map(|x| copy("a.caf", x, 1.0)).join(",");
    for (settings, draw_calls, is_smooth) in [("", 5, true), ("msaa = 1\nshadow_size = 0", 2, false)] {
        let game = small_game(&format!("[window]\nsize = [101, 75]\n{settings}"), &entities);
        fs::write(game.path().join("a.caf"), square(1).to_caf()).unwrap();
        let arguments = "run --headless --ticks 0 --screenshot a.png --report report.json";
        Outcome::of(caffeine().current_dir(game.path()).args(arguments.split(' '))).succeeded();
        let report = read_json(&game.path().join("report.json"));
        assert_eq!([&report["models"], &report["draw_calls"]], [2, draw_calls]);
        let picture = Image::decode(&fs::read(game.path().join("a.png")).unwrap()).unwrap();
        assert_eq!(picture.pixel(50, 37), WHITE);
        assert_eq!(picture.pixels().iter().any(|pixel| (1..255).contains(&pixel[0])), is_smooth);
    }
    let error = Game::open(small_game("[window]\nmsaa = 3", "").path()).err().unwrap();
    assert_mentions(&error.to_string(), &["msaa", "one of [1, 2, 4, 8]"]);
}

#[test]
fn a_guest_aims_the_camera_and_casts_rays_through_it() {
    let mut lab = Lab::open("probe");
    // The screen's middle, where that ray meets the ground and a ball, a point behind, and a stick pushed forwards.
    assert_eq!(lab.ask("camera 3d"), "[160, 120] [1, 0, 2] 9 None [-1, 0, 0]");
    let camera = lab.world().resource::<Camera3D>();
    assert!(camera.position.abs_diff_eq(Vec3::new(9.0, 6.0, 2.0), 1e-4), "{camera:?}");
}
