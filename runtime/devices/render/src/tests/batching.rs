use glam::Vec2;

use super::*;

pub(super) fn flat(width: u32, height: u32, shade: u8) -> Image {
    Image::new(uvec2(width, height), [shade, 255 - shade, 7, 255].repeat((width * height) as usize)).unwrap()
}

/// Shrinks `image` to the pixel at `index` of a stage's screen.
pub(super) fn dot(stage: &mut Stage, index: u32, texture: Asset, size: UVec2) {
    let screen = stage.renderer.size();
    let at = uvec2(index % screen.x, index / screen.x).as_vec2() + 0.5 - screen.as_vec2() / 2.0;
    stage.spawn(at.x, -at.y, Sprite { texture, scale: Vec2::ONE / size.as_vec2(), ..Sprite::default() });
}

pub(super) fn shades(picture: &Image) -> Vec<u8> {
    picture.pixels().iter().map(|pixel| pixel[0]).collect()
}

#[test]
fn fifty_thousand_sprites_of_a_hundred_images_are_one_draw_call() {
    let (mut stage, mut random) = (Stage::new(250, 200), fastrand::Rng::with_seed(1));
    let images = Vec::from_iter((0..100).map(|shade| {
        let image = flat(random.u32(4..64), random.u32(4..64), shade);
        (stage.png(&shade.to_string(), &image), image.size())
    }));
    let expected = Vec::from_iter((0..50_000).map(|_| random.u8(..100)));
    for (index, &shade) in (0..).zip(&expected) {
        let (texture, size) = images[usize::from(shade)];
        dot(&mut stage, index, texture, size);
    }
    assert!(shades(&stage.picture()) == expected);

    stage.renderer.draw(&stage.snapshot).unwrap();
    let stats = crate::FrameStats {
        models: 0,
        new_glyphs: 0,
        sprites: 50_000,
        batches: 1,
        draw_calls: 1,
        bytes_uploaded: 50_000 * 48,
        atlas_pages: 1,
    };
    assert_eq!(stage.renderer.stats(), stats);
}

#[test]
fn the_atlas_grows_without_losing_images_or_breaking_the_batch() {
    let mut stage = Stage::new(9, 1);
    for shade in 0..9 {
        let texture = stage.png(&shade.to_string(), &flat(1000, 1000, shade));
        dot(&mut stage, shade.into(), texture, UVec2::splat(1000));
        if shade % 2 == 0 {
            assert_eq!(shades(&stage.picture())[..=shade.into()], Vec::from_iter(0..=shade));
        }
    }
    assert_eq!((stage.renderer.stats().atlas_pages, stage.renderer.stats().draw_calls), (3, 1));
}

#[test]
fn a_big_image_gets_its_own_texture_and_keeps_its_turn() {
    let mut stage = Stage::new(5, 1);
    let big = (stage.png("big", &flat(3000, 3, 10)), uvec2(3000, 3));
    let small = (stage.png("small", &flat(2, 2, 20)), uvec2(2, 2));
    let solid = (Asset::NONE, UVec2::ONE);
    for (index, (texture, size)) in [(0, solid), (1, big), (2, solid), (3, big), (3, small), (4, small), (4, big)] {
        dot(&mut stage, index, texture, size);
    }
    assert_eq!(shades(&stage.picture()), [255, 10, 255, 20, 10]);
    assert_eq!(stage.renderer.stats().draw_calls, 3);
}

#[test]
fn reloads_show_at_once_and_reuse_their_space() {
    let mut stage = Stage::new(1, 1);
    let mut first_use = None;
    for shade in 0..15 {
        let (width, height) = [(900, 700), (2049, 1), (700, 900)][usize::from(shade % 3)];
        let texture = stage.png("image", &flat(width, height, shade));
        assert_eq!(shades(&stage.alone(Sprite { texture, ..Sprite::default() })), [shade]);
        if width != 2049 {
            let now = (stage.renderer.stats().atlas_pages, stage.renderer.device().live_resources());
            assert_eq!(*first_use.get_or_insert(now), now);
        }
    }
}

#[test]
fn frames_in_flight_are_bounded() {
    let mut stage = Stage::new(8, 8);
    stage.alone(Sprite::default());
    let idle = stage.renderer.device().live_resources();
    for frame in 1..=20 {
        assert!(stage.renderer.draw(&stage.snapshot).unwrap());
        assert_eq!(stage.renderer.device().live_resources().fences, frame.min(2));
    }
    assert!(!stage.renderer.finish().unwrap().is_zero());
    assert_eq!(stage.renderer.device().live_resources(), idle);
}
