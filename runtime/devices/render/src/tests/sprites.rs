use std::f32::consts::{FRAC_PI_2, TAU};

use caffeine_ecs::Parent;
use caffeine_graphics::Blend;
use caffeine_scene::{Rotation2D, Scale2D};
use caffeine_schema::Rect;
use glam::{Vec2, vec2};

use super::*;

#[test]
fn geometry() {
    let mut stage = Stage::new(4, 4);
    let sprite = stage.sprite("RG BY");
    let cases = [
        (sprite, ".... .RG. .BY. ...."),
        (Sprite { flip_x: true, ..sprite }, ".... .GR. .YB. ...."),
        (Sprite { flip_y: true, ..sprite }, ".... .BY. .RG. ...."),
        (Sprite { origin: Vec2::ZERO, ..sprite }, ".... .... ..RG ..BY"),
        (Sprite { origin: vec2(0.5, 1.0), ..sprite }, ".RG. .BY. .... ...."),
        (Sprite { origin: Vec2::ZERO, flip_x: true, ..sprite }, ".... .... ..GR ..YB"),
        (Sprite { origin: Vec2::ZERO, scale: vec2(-1.0, 1.0), ..sprite }, ".... .... GR.. YB.."),
        (Sprite { offset: vec2(1.0, 1.0), ..sprite }, "..RG ..BY .... ...."),
        (Sprite { scale: vec2(2.0, 1.0), ..sprite }, ".... RRGG BBYY ...."),
        (Sprite { rotation: FRAC_PI_2, ..sprite }, ".... .GY. .RB. ...."),
        (Sprite { rotation: FRAC_PI_2 + 100.0 * TAU, origin: Vec2::ZERO, ..sprite }, "..GY ..RB .... ...."),
        (Sprite { source: Rect::new(1.0, 0.0, 1.0, 2.0), scale: vec2(2.0, 1.0), ..sprite }, ".... .GG. .YY. ...."),
        (Sprite { scale: vec2(4.0, 2.0), tint: Color::RED, ..Sprite::default() }, ".... RRRR RRRR ...."),
        (Sprite { visible: false, ..sprite }, ".... .... .... ...."),
    ];
    for (sprite, expected) in cases {
        assert_eq!(letters(&stage.alone(sprite)), expected, "{sprite:?}");
    }
}

#[test]
fn children_are_mirrored_turned_and_sheared_by_their_parents() {
    let mut stage = Stage::new(4, 4);
    let parent = stage.world.spawn((Position2D::default(),));
    let child = stage.world.spawn((Parent { parent }, Sprite { origin: Vec2::ZERO, ..stage.sprite("RG BY") }));
    assert_eq!(stage.letters(), ".... .... ..RG ..BY");
    stage.world.insert(parent, Scale2D { x: -1.0, y: 1.0 });
    assert_eq!(stage.letters(), ".... .... GR.. YB..");
    stage.world.insert(child, Rotation2D { angle: FRAC_PI_2 });
    assert_eq!(stage.letters(), "YG.. BR.. .... ....");

    // A square on its corner, stretched into a diamond.
    let mut stage = Stage::new(8, 4);
    let parent = stage.world.spawn((Scale2D { x: 3.0, y: 1.5 },));
    stage.world.spawn((Parent { parent }, Rotation2D { angle: FRAC_PI_2 / 2.0 }, stage.sprite("RG BY")));
    assert_eq!(stage.letters(), "...GG... .RRGGYY. .RRBBYY. ...BB...");
}

#[test]
fn a_sprite_between_pixels_keeps_every_texel() {
    let mut stage = Stage::new(4, 4);
    let sprite = stage.sprite("RGB YMW BRG");
    assert_eq!(letters(&stage.alone(sprite)), "RGB. YMW. BRG. ....");
    assert_eq!(letters(&stage.alone(Sprite { flip_x: true, flip_y: true, ..sprite })), "GRB. WMY. BGR. ....");
    assert_eq!(letters(&stage.alone(Sprite { scale: vec2(-1.0, 1.0), ..sprite })), "BGR. WMY. GRB. ....");
}

#[test]
fn tint_flash_and_blending() {
    let mut stage = Stage::new(2, 1);
    let sprite = stage.sprite("Y_");
    let (half, flash) = (Color::WHITE.with_alpha(0.5), Color::BLUE);
    let cases = [
        (Sprite { tint: Color::rgb(0.5, 1.0, 1.0), ..sprite }, [128, 255, 0, 255]),
        (Sprite { tint: half, ..sprite }, [153, 153, 25, 255]),
        (Sprite { flash, tint: Color::RED, ..sprite }, [0, 0, 255, 255]),
        (Sprite { flash: flash.with_alpha(0.25), ..sprite }, [191, 191, 64, 255]),
        (Sprite { flash, tint: half, ..sprite }, [25, 25, 153, 255]),
        (Sprite { blend: Blend::Additive, ..sprite }, [255, 255, 51, 255]),
        (Sprite { blend: Blend::Additive, tint: half, ..sprite }, [179, 179, 51, 255]),
    ];
    for (sprite, expected) in cases {
        let picture = stage.alone(sprite);
        assert_near(picture.pixel(0, 0), expected);
        assert_eq!(picture.pixel(1, 0), [51, 51, 51, 255], "{sprite:?}");
    }
    let texture = stage.png("glass", &Image::from_fn(uvec2(2, 1), |_, _| [255, 0, 0, 128]).unwrap());
    assert_near(stage.alone(Sprite { texture, ..sprite }).pixel(0, 0), [153, 25, 25, 255]);
}

#[test]
fn layers_then_y_then_spawn_order_decide_what_is_in_front() {
    let mut stage = Stage::new(6, 1);
    let block = |tint| Sprite { tint, scale: vec2(2.0, 10.0), ..Sprite::default() };
    stage.spawn(-2.0, 0.0, Sprite { layer: 1, ..block(Color::RED) });
    stage.spawn(-1.0, -2.0, Sprite { y_sort: true, ..block(Color::GREEN) });
    stage.spawn(0.0, 2.0, Sprite { y_sort: true, ..block(Color::BLUE) });
    stage.spawn(2.0, 0.0, block(Color::WHITE));
    stage.spawn(1.0, 0.0, block(Color::YELLOW));
    assert_eq!(stage.letters(), "RRGBYW");
}

#[test]
fn both_filters_and_both_blends_share_a_draw_call() {
    let mut stage = Stage::new(8, 3);
    let ramp = Sprite { scale: vec2(4.0, 1.0), ..stage.sprite("#W") };
    stage.spawn(0.0, 1.0, Sprite { filter: Filter::Nearest, ..ramp });
    stage.spawn(0.0, 0.0, Sprite { filter: Filter::Linear, ..ramp });
    stage.spawn(0.0, -1.0, ramp);
    stage.spawn(4.0, 0.0, Sprite { blend: Blend::Additive, scale: vec2(2.0, 1.0), ..Sprite::default() });
    assert_eq!(stage.letters(), "####WWWW ##????WW ####WWWW");
    stage.snapshot.default_filter = Filter::Linear;
    assert_eq!(stage.letters(), "####WWWW ##????WW ##????WW");
    assert_near(stage.picture().pixel(3, 1), [96, 96, 96, 255]);
    assert_eq!(stage.renderer.stats().draw_calls, 1);
}

#[test]
fn filtered_edges_have_no_dark_fringe() {
    let mut stage = Stage::new(32, 32);
    let sprite =
        Sprite { scale: Vec2::splat(9.3), rotation: 0.4, filter: Filter::Linear, ..stage.sprite("___ _W_ ___") };
    assert!(letters(&stage.alone(sprite)).contains('?'), "the edge is not filtered");
    stage.snapshot.background = Color::WHITE;
    assert!(stage.alone(sprite).pixels().iter().all(|pixel| pixel[0] >= 254));
}

#[test]
fn nothing_bleeds_in_from_atlas_neighbours_or_from_around_a_source() {
    let (mut stage, mut random) = (Stage::new(24, 24), fastrand::Rng::with_seed(1));
    let whole = ["RR RR", "GG GG", "BB BB"].map(|text| stage.sprite(text));
    let cut = Sprite { source: Rect::new(1.0, 1.0, 2.0, 2.0), ..stage.sprite("RRRR RGGR RGGR RRRR") };
    for sprite in whole {
        stage.alone(sprite);
    }
    for round in 0..60 {
        let picture = stage.alone(Sprite {
            scale: Vec2::splat(1.0 + random.f32() * 7.0),
            offset: vec2(random.f32(), random.f32()),
            rotation: if random.bool() { random.f32() * TAU } else { 0.0 },
            filter: if random.bool() { Filter::Linear } else { Filter::Nearest },
            flip_x: random.bool(),
            ..[whole[1], cut][round % 2]
        });
        let text = letters(&picture);
        assert!(text.contains('G') && text.chars().all(|letter| "G. ".contains(letter)), "{text}");
    }
}

#[test]
fn a_missing_texture_is_a_chequered_placeholder() {
    let mut stage = Stage::new(4, 2);
    let texture = stage.assets.request("missing.png").unwrap();
    assert_eq!(letters(&stage.alone(Sprite { texture, scale: Vec2::splat(0.25), ..Sprite::default() })), "#M#M M#M#");
}
