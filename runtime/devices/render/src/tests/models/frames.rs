//! Models among all else that a frame has.

use caffeine_graphics::{BoxStyle, Layer};
use caffeine_schema::Rect;

use super::*;

fn banner(text: &str) -> ModelData {
    let (image, material) = (
        art(text),
        Material { base_color_texture: Some(sharp()), alpha: AlphaMode::Mask(0.5), ..unlit(1.0, 1.0, 1.0) },
    );
    with_image(single(quad(image.size().x as f32, image.size().y as f32), material), &image)
}

#[test]
fn sprites_of_any_layer_and_paint_are_on_top() {
    let mut stage = Stage::space(4, 1);
    stage.put(Vec3::Z * 19.0, stage.model(banner("RRR_")));
    stage.spawn(-1.5, 0.0, Sprite { layer: i32::MIN, tint: Color::GREEN, ..Sprite::default() });
    let blue = BoxStyle { fill: Color::BLUE, ..BoxStyle::default() };
    assert_eq!(letters(&stage.painted(|painter, _| painter.rect(Rect::new(1.0, 0.0, 1.0, 1.0), blue))), "GBR.");
}

#[test]
fn the_screen_shader_sees_them() {
    let mut stage = Stage::space(3, 1);
    stage.show(banner("RR_"));
    stage.spawn(-1.0, 0.0, Sprite { layer: 5, tint: Color::RED, ..Sprite::default() });
    let shader = stage.shader("swap", "screen", "sample(in.uv).grba");
    *stage.world.resource_mut() = ScreenShader { shader, max_layer: 0, ..ScreenShader::default() };
    assert_eq!(stage.letters(), "RG.");
}

#[test]
fn they_keep_to_the_letterbox_and_to_their_viewport() {
    let mut stage = Stage::scaled(uvec2(4, 1), uvec2(8, 4));
    stage.prepare_space(1.0);
    stage.show(banner("CRGBYC"));
    assert_eq!(stage.letters(), "######## RRGGBBYY RRGGBBYY ########");
    stage.eye().viewport = Rect::new(1.0, 0.0, 2.0, 1.0);
    assert_eq!(stage.letters(), "######## ..GGBB.. ..GGBB.. ########");
    // What is off the screen is cut off, and not squeezed in.
    stage.eye().viewport = Rect::new(2.0, 0.0, 4.0, 1.0);
    assert_eq!(stage.letters(), "######## ....RRGG ....RRGG ########");
}

#[test]
fn layers_slide_and_show_what_is_below() {
    let mut stage = Stage::space(4, 1);
    let snapshots = ["RGBY", "C__W"].map(|text| {
        let entity = stage.show(banner(text));
        stage.extract();
        stage.world.despawn(entity);
        std::mem::take(&mut stage.snapshot)
    });
    let [below, above] = snapshots.each_ref().map(Layer::new);
    let mut shown = |layers: [Layer<'_>; 2]| {
        letters(&stage.renderer.screenshot_frame(&Frame { layers, cover: Color::TRANSPARENT }).unwrap())
    };
    assert_eq!(shown([below, Layer { background: false, ..above }]), "CGBW");
    assert_eq!(shown([Layer { shift: Vec2::X * -0.5, ..below }, Layer { shift: Vec2::X * 0.5, ..above }]), "BYC#");
}

#[test]
fn the_camera_projects_to_the_pixel_that_shows_a_point() {
    let (mut stage, point) = (Stage::space(64, 48), vec3(1.0, 0.7, -0.5));
    let speck = Primitive {
        topology: Topology::Points,
        indices: vec![0],
        vertices: vec![Vertex::default()],
        ..Primitive::default()
    };
    stage.put(point, stage.model(single(speck, unlit(1.0, 0.0, 0.0))));
    for projection in [Projection::Perspective, Projection::Orthographic] {
        let (position, viewport) = (vec3(3.0, 2.0, 4.0), Rect::new(10.0, 4.0, 50.0, 30.0));
        *stage.eye() =
            Camera3D { position, up: vec3(0.3, 1.0, 0.0), projection, height: 4.0, viewport, ..Camera3D::default() };
        let picture = stage.picture();
        let pixel = stage.snapshot.scenery().view().project(point).unwrap().as_uvec2();
        assert_eq!(picture.pixel(pixel.x, pixel.y), [255, 0, 0, 255]);
    }
}
