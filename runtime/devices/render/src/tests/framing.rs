use caffeine_schema::Rect;
use glam::{Vec2, vec2};

use super::*;

#[test]
fn camera_settings() {
    let mut stage = Stage::new(4, 4);
    stage.spawn(0.0, 0.0, stage.sprite("RG BY"));
    let camera = Camera2D::default();
    let cases = [
        (Camera2D { position: vec2(1.0, 1.0), ..camera }, ".... .... RG.. BY.."),
        (Camera2D { shake_offset: vec2(-1.0, 0.0), ..camera }, ".... ..RG ..BY ...."),
        (Camera2D { position: vec2(2.0, 0.0), ..camera }, ".... G... Y... ...."),
        (Camera2D { zoom: 2.0, ..camera }, "RRGG RRGG BBYY BBYY"),
        (Camera2D { rotation: 90.0, ..camera }, ".... .BR. .YG. ...."),
        (Camera2D { aspect: 0.5, ..camera }, ".... RRGG BBYY ...."),
        (Camera2D { viewport: Rect::new(2.0, 0.0, 2.0, 4.0), ..camera }, "##.. ##RG ##BY ##.."),
        (Camera2D { viewport: Rect::new(0.0, 0.0, 2.0, 2.0), zoom: 9.0, ..camera }, "RG## BY## #### ####"),
        (Camera2D { viewport: Rect::new(2.0, 1.0, 4.0, 4.0), ..camera }, "#### ##.. ##.R ##.B"),
        (Camera2D { viewport: Rect::new(9.0, 0.0, 4.0, 4.0), ..camera }, "#### #### #### ####"),
        (Camera2D { position: Vec2::NAN, zoom: 0.0, rotation: f32::INFINITY, ..camera }, ".... .RG. .BY. ...."),
    ];
    for (camera, expected) in cases {
        *stage.camera() = camera;
        assert_eq!(stage.letters(), expected, "{camera:?}");
    }
}

#[test]
fn the_logical_screen_is_scaled_and_letterboxed_in_one_draw_call() {
    let cases = [
        (uvec2(4, 4), "..RR ..RR .... ...."),
        (uvec2(6, 4), "#..RR# #..RR# #....# #....#"),
        (uvec2(2, 4), "## .R .. ##"),
    ];
    for (pixels, expected) in cases {
        let mut stage = Stage::scaled(uvec2(2, 2), pixels);
        // It reaches past the screen, where the bars must hide it.
        stage.spawn(0.0, 0.0, Sprite { origin: Vec2::Y, scale: Vec2::splat(9.0), ..stage.sprite("R") });
        assert_eq!(stage.letters(), expected);
        assert_eq!((stage.renderer.stats().sprites, stage.renderer.stats().draw_calls), (1, 1));
    }
}

#[test]
fn a_sprite_is_drawn_where_world_to_screen_says_even_far_from_the_origin() {
    let (mut stage, mut random) = (Stage::new(64, 48), fastrand::Rng::with_seed(1));
    for _ in 0..20 {
        let position = vec2(random.f32(), random.f32()) * 200_000.0;
        let viewport = Rect::new(8.0, 4.0, 50.0, 40.0);
        *stage.camera() = Camera2D {
            position,
            viewport,
            zoom: 0.5 + random.f32(),
            rotation: random.f32() * 360.0,
            ..Camera2D::default()
        };
        let pixel = uvec2(random.u32(8..58), random.u32(4..44));
        let offset = stage.camera().screen_to_world(&Screen { size: vec2(64.0, 48.0) }, pixel.as_vec2() + 0.5);
        let picture = stage.alone(Sprite { offset, scale: Vec2::splat(0.5), ..Sprite::default() });
        assert_eq!(picture.pixel(pixel.x, pixel.y), [255; 4]);
    }
}
