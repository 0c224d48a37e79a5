use caffeine_graphics::{TextStyle, WorldText, layout};
use caffeine_scene::{Rotation2D, Scale2D};
use glam::{Vec2, vec2};

use super::paint::ink;
use super::*;

fn sign(text: &str, size: f32) -> (Position2D, WorldText) {
    (Position2D::default(), WorldText { text: text.into(), size, ..WorldText::default() })
}

/// The longest run of pixels along the middle row that are neither text nor background.
fn widest_edge(image: &Image) -> usize {
    let row = &image.pixels()[(image.size().x * (image.size().y / 2)) as usize..][..image.size().x as usize];
    assert!(row.iter().any(|pixel| pixel[1] == 255) && row.iter().any(|pixel| pixel[1] == 51));
    row.split(|pixel| pixel[1] < 60 || pixel[1] > 246).map(<[_]>::len).max().unwrap()
}

#[test]
fn a_small_screen_a_zoom_and_a_large_font_give_the_same_pixels() {
    let mut large = Stage::new(160, 80);
    large.world.spawn(sign("Café Жук", 32.0));
    let mut small = Stage::scaled(uvec2(40, 20), uvec2(160, 80));
    small.world.spawn(sign("Café Жук", 8.0));
    let mut zoomed = Stage::new(160, 80);
    zoomed.world.spawn(sign("Café Жук", 16.0));
    zoomed.camera().zoom = 2.0;
    let picture = large.picture();
    assert!(ink(&picture) > 500.0);
    assert!(small.picture() == picture && zoomed.picture() == picture);
}

#[test]
fn edges_stay_sharp_at_any_size() {
    let mut stage = Stage::new(700, 8);
    let entity = stage.world.spawn(sign("l", 20.0));
    for zoom in [2.0, 7.3, 30.0, 250.0] {
        stage.camera().zoom = zoom;
        assert!(widest_edge(&stage.picture()) <= 2, "at a zoom of {zoom}");
    }
    stage.camera().zoom = 9.0;
    stage.world.insert(entity, Rotation2D { angle: 0.3 });
    assert!(widest_edge(&stage.picture()) <= 2);
}

#[test]
fn text_is_sorted_among_sprites_and_never_mirrored() {
    let mut stage = Stage::new(40, 40);
    let entity = stage.world.spawn(sign("F", 30.0));
    let plain = stage.picture();
    stage.world.insert(entity, Scale2D { x: -1.0, y: 1.0 });
    assert!(stage.picture() == plain);

    let cover = |layer| Sprite { scale: Vec2::splat(40.0), tint: Color::hex(0x333333), layer, ..Sprite::default() };
    stage.spawn(0.0, 0.0, cover(0));
    assert!(stage.picture() == plain);
    stage.spawn(0.0, 0.0, cover(1));
    assert_eq!((ink(&stage.picture()), stage.renderer.stats().draw_calls), (0.0, 3));
}

#[test]
fn an_outline_surrounds_the_glyph() {
    let mut stage = Stage::new(20, 1);
    let (at, text) = sign("l", 60.0);
    stage.world.spawn((at, WorldText { outline: Color::RED, outline_width: 4.0, ..text }));
    let mut row = Vec::from_iter(stage.letters().replace('?', "").chars());
    assert!((6..=8).contains(&row.iter().filter(|&&letter| letter == 'R').count()), "{row:?}");
    row.dedup();
    assert_eq!(String::from_iter(row), ".RWR.");
}

#[test]
fn popping_numbers_share_few_glyphs_and_one_draw_call() {
    let (mut stage, mut random) = (Stage::new(200, 200), fastrand::Rng::with_seed(1));
    for _ in 0..500 {
        let ((_, text), scale) = (sign(&random.u16(..).to_string(), 16.0), 1.0 + random.f32());
        let at = Position2D { x: random.f32() * 100.0, y: random.f32() * 100.0 };
        stage.world.spawn((at, Scale2D { x: scale, y: scale }, WorldText { outline_width: 2.0, ..text }));
    }
    stage.picture();
    let stats = stage.renderer.stats();
    assert!(stats.draw_calls == 1 && (20..=100).contains(&stats.new_glyphs), "{stats:?}");
    stage.picture();
    assert_eq!(stage.renderer.stats().new_glyphs, 0);
}

#[test]
fn a_frame_that_overfills_the_atlas_still_shows_all_its_text() {
    let mut stage = Stage::new(60, 30);
    let mut ink_after = |crowd: &str| {
        ink(&stage.painted(|painter, assets| {
            for letter in crowd.split_inclusive(|_| true) {
                let huge = layout(letter, &TextStyle::sized(500.0), None, assets);
                painter.text(vec2(-100.0, -400.0), &huge, Color::hex(0x333333));
            }
            painter.text(Vec2::ZERO, &layout("last", &TextStyle::sized(20.0), None, assets), Color::WHITE);
        }))
    };
    let alone = ink_after("");
    let crowded = ink_after(&String::from_iter(('A'..='z').chain('А'..='я')));
    assert!((crowded / alone - 1.0).abs() < 0.1, "{crowded} against {alone}");
}
