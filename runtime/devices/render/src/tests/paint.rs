use std::f32::consts::PI;

use caffeine_graphics::{BoxStyle, ImageStyle, TextStyle, layout};
use caffeine_schema::Rect;
use glam::{Affine2, Vec2, Vec4, vec2};

use super::*;

/// How many pixels' worth of white a picture has over the stage's background.
pub(super) fn ink(image: &Image) -> f32 {
    image.pixels().iter().map(|pixel| (f32::from(pixel[1]) - 51.0) / 204.0).sum()
}

#[test]
fn boxes_lie_on_whole_pixels_and_are_clipped() {
    let mut stage = Stage::new(8, 4);
    let picture = stage.painted(|painter, _| {
        let style = BoxStyle { fill: Color::RED, border: Color::GREEN, border_width: 0.7, radius: 0.0 };
        painter.rect(Rect::new(0.2, -0.3, 4.1, 3.4), style);
        painter.push_clip(Rect::new(5.0, 1.0, 9.0, 9.0));
        painter.push_transform(Affine2::from_translation(vec2(4.0, 0.0)));
        painter.push_clip(Rect::new(0.0, 0.0, 3.0, 3.0));
        painter.fill(Rect::new(-9.0, -9.0, 99.0, 99.0), Color::BLUE);
        (0..4).for_each(|_| painter.pop());
        painter.fill(Rect::new(0.0, 3.0, 1.0, 1.0), Color::WHITE);
    });
    assert_eq!(letters(&picture), "GGGG.... GRRG.BB. GGGG.BB. W.......");
}

#[test]
fn shapes_cover_their_areas_at_any_density() {
    type Paint = fn(&mut Painter);
    let shapes: [(Paint, f32); 6] = [
        (|it| it.circle(vec2(20.3, 20.0), 10.0, BoxStyle::filled(Color::WHITE, 0.0)), PI * 100.0),
        (|it| it.circle(vec2(20.0, 20.0), 10.0, BoxStyle::outlined(Color::WHITE, 2.0, 0.0)), PI * 36.0),
        (|it| it.rect(Rect::new(5.0, 5.0, 30.0, 20.0), BoxStyle::filled(Color::WHITE, 8.0)), 344.0 + PI * 64.0),
        (|it| it.line(vec2(5.0, 5.0), vec2(29.0, 23.0), 4.0, Color::WHITE), 120.0 + PI * 4.0),
        (|it| it.triangle([vec2(5.0, 5.0), vec2(15.0, 30.0), vec2(35.0, 5.0)], Color::WHITE), 375.0),
        (|it| it.shadow(Rect::new(8.0, 8.0, 24.0, 24.0), 0.0, 4.0, Color::WHITE), 576.0),
    ];
    for density in [1, 3] {
        let mut stage = Stage::scaled(uvec2(40, 40), uvec2(40, 40) * density);
        for (index, (paint, area)) in shapes.into_iter().enumerate() {
            let picture = stage.painted(|painter, _| paint(painter));
            let found = ink(&picture) / (density * density) as f32;
            assert!((found / area - 1.0).abs() < 0.02, "shape {index} covers {found}, not {area}");
            assert!(letters(&picture).contains('?'), "shape {index} has a hard edge");
        }
    }
}

#[test]
fn a_nine_slice_keeps_its_frame_and_all_is_one_draw_call() {
    let mut stage = Stage::new(7, 4);
    let frame = stage.png("frame", &art("RGB YWY BGR"));
    let picture = stage.painted(|painter, assets| {
        let style = ImageStyle { slice: Vec4::ONE, ..ImageStyle::default() };
        painter.text(Vec2::ZERO, &layout("i", &TextStyle::sized(3.0), None, assets), Color::WHITE);
        painter.image(Rect::new(0.0, 0.0, 5.0, 4.0), frame, style, assets);
        painter.push_opacity(0.5);
        painter.fill(Rect::new(6.0, 0.0, 1.0, 1.0), Color::WHITE);
    });
    assert_eq!(letters(&picture), "RGGGB.? YWWWY.. YWWWY.. BGGGR..");
    assert_near(picture.pixel(6, 0), [153, 153, 153, 255]);
    assert_eq!(stage.renderer.stats().draw_calls, 1);
}

#[test]
fn paint_is_above_the_screen_shader_and_slides_with_its_layer() {
    let mut stage = Stage::new(4, 1);
    stage.world.resource_mut::<ScreenShader>().shader = stage.shader("green", "screen", "vec4f(0.0, 1.0, 0.0, 1.0)");
    let picture = stage.painted(|painter, _| painter.fill(Rect::new(-1.0, 0.0, 2.0, 1.0), Color::RED));
    assert_eq!(letters(&picture), "RGGG");
    let layers = [Layer { shift: vec2(0.5, 0.0), ..Layer::new(&stage.snapshot) }];
    let picture = stage.renderer.screenshot_frame(&Frame { layers, cover: Color::TRANSPARENT }).unwrap();
    assert_eq!(letters(&picture), "##RG");
}

#[test]
fn any_numbers_are_safe() {
    let (mut stage, mut random) = (Stage::new(16, 16), fastrand::Rng::with_seed(3));
    let image = stage.png("frame", &art("RGB YWY BGR"));
    let odd = [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, -5.0, 0.0, 1e-30, 1e6, 1e30];
    let mut n = move || if random.u8(..4) == 0 { random.choice(odd).unwrap() } else { random.f32() * 16.0 };
    let picture = stage.painted(|painter, assets| {
        for _ in 0..400 {
            let (rect, colour) = (Rect::new(n(), n(), n(), n()), Color::rgba(n(), n(), n(), n()));
            painter.push_transform(Affine2::from_scale_angle_translation(vec2(n(), n()), n(), vec2(n(), n())));
            painter.push_clip(Rect::new(-n(), -n(), n() * 9.0, n() * 9.0));
            painter.push_opacity(n());
            painter.rect(rect, BoxStyle { fill: colour, border: colour, border_width: n(), radius: n() });
            painter.shadow(rect, n(), n(), colour);
            painter.line(rect.min(), rect.size(), n(), colour);
            painter.triangle([rect.min(), rect.size(), vec2(n(), n())], colour);
            let slice = Vec4::new(n(), n(), n(), n());
            painter.image(
                rect,
                image,
                ImageStyle { source: rect, slice, slice_scale: n(), ..Default::default() },
                assets,
            );
            let effects = caffeine_graphics::TextEffects { outline: colour, outline_width: n(), ..Default::default() };
            painter.text_with(rect.min(), &layout("a", &TextStyle::sized(n()), Some(n()), assets), colour, effects);
            (0..3).for_each(|_| painter.pop());
        }
        painter.fill(Rect::new(0.0, 0.0, 1.0, 1.0), Color::RED);
    });
    assert_eq!(picture.pixel(0, 0), [255, 0, 0, 255]);
}
