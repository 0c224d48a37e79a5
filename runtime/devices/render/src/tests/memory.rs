use super::batching::{dot, flat, shades};
use super::*;
use crate::uploads::FRAME_BUDGET;

impl Stage {
    /// Draws a frame of whatever has landed, and tells how many sprites it showed and how many bytes of images it sent.
    fn step(&mut self) -> (u32, usize) {
        self.snapshot.extract(&self.world, &PoseHistory::default(), 1.0, &self.assets);
        assert!(self.renderer.draw(&self.snapshot).unwrap());
        let stats = self.renderer.stats();
        (stats.sprites, stats.bytes_uploaded - stats.sprites as usize * 48)
    }
}

#[test]
fn a_thousand_scene_changes_leave_the_gpu_as_it_was() {
    let (mut stage, mut random) = (Stage::new(4, 1), fastrand::Rng::with_seed(1));
    // Without reuse, these would fill dozens of pages.
    let mut files = Vec::from_iter((0..40).map(|shade| {
        let image = flat(random.u32(900..2100), random.u32(20..60), shade);
        (stage.png(&shade.to_string(), &image), image.size(), shade)
    }));
    let shaders = ["sprite", "screen"].map(|kind| stage.shader(kind, kind, "sample(in.uv)"));
    let mut idle = None;
    for change in 0..=1000 {
        random.shuffle(&mut files);
        for (index, &(texture, size, _)) in (0..).zip(&files[..4]) {
            stage.assets.request_known(texture);
            dot(&mut stage, index, texture, size);
        }
        if change % 50 == 0 {
            assert!(shaders.iter().all(|&shader| stage.assets.request_known(shader)));
            let first = stage.world.entities().next().unwrap();
            stage.world.insert(first, SpriteShader { shader: shaders[0], ..SpriteShader::default() });
            stage.world.resource_mut::<ScreenShader>().shader = shaders[1];
        }
        assert_eq!(shades(&stage.picture()), Vec::from_iter(files[..4].iter().map(|file| file.2)));
        assert!(stage.renderer.stats().atlas_pages <= 1);

        stage.world.clear();
        *stage.world.resource_mut() = ScreenShader::default();
        stage.assets.collect();
        if change % 100 == 0 {
            stage.settle();
            let now = (stage.renderer.stats().atlas_pages, stage.renderer.device().live_resources());
            assert_eq!((now.0, now.1.textures, now.1.pipelines), (0, 2, 1));
            assert_eq!(*idle.get_or_insert(now), now);
        }
    }
}

#[test]
fn the_atlas_shrinks_around_what_stays() {
    let mut stage = Stage::new(1, 1);
    let textures = Vec::from_iter((0..7).map(|shade| stage.png(&shade.to_string(), &flat(1100, 1100, shade))));
    textures.iter().for_each(|&texture| dot(&mut stage, 0, texture, UVec2::splat(1100)));
    // Large images past the fourth page get textures of their own.
    assert_eq!(shades(&stage.picture()), [6]);
    assert_eq!((stage.renderer.stats().atlas_pages, stage.renderer.atlas_layers()), (4, 4));

    stage.world.clear();
    dot(&mut stage, 0, textures[2], UVec2::splat(1100));
    stage.picture();
    assert!(textures.iter().all(|&texture| texture == textures[2] || stage.assets.unload(texture)));
    stage.settle();
    assert_eq!(shades(&stage.picture()), [2]);
    assert_eq!((stage.renderer.stats().atlas_pages, stage.renderer.atlas_layers()), (1, 1));
}

#[test]
fn an_awaited_image_arrives_in_strips_and_then_shows_whole() {
    let mut stage = Stage::new(1, 20);
    let image = Image::from_fn(uvec2(2560, 2000), |_, y| [(y / 100) as u8, 0, 0, 255]).unwrap();
    stage.spawn(
        0.0,
        0.0,
        Sprite { texture: stage.png("big", &image), scale: glam::Vec2::splat(0.01), ..Sprite::default() },
    );
    stage.spawn(0.0, 0.0, Sprite { tint: Color::BLACK, layer: -1, ..Sprite::default() });
    assert_eq!(stage.step(), (1, 0));
    stage.assets.land_all();
    let strip = FRAME_BUDGET.next_multiple_of(2560 * 4);
    let steps = [(); 4].map(|()| stage.step());
    assert_eq!(steps, [(1, strip), (1, strip), (2, size_of_val(image.pixels()) - 2 * strip), (2, 0)]);
    assert_eq!(shades(&stage.picture()), Vec::from_iter(0..20));
}

#[test]
fn a_loaded_image_shows_at_once_and_a_screenshot_waits_for_nothing() {
    let mut stage = Stage::new(2, 1);
    let (size, bytes) = (uvec2(2100, 1500), 2100 * 1500 * 4);
    let texture = stage.png("early", &flat(size.x, size.y, 1));
    stage.assets.land_all();
    dot(&mut stage, 0, texture, size);
    let texture = stage.png("late", &flat(size.x, size.y, 2));
    dot(&mut stage, 1, texture, size);
    assert_eq!(stage.step(), (1, bytes));
    stage.assets.land_all();
    assert_eq!(stage.step().0, 1);
    assert_eq!(shades(&stage.picture()), [1, 2]);

    stage.png("late", &flat(size.x, size.y, 3));
    stage.step();
    stage.assets.land_all();
    assert_eq!(stage.step(), (2, bytes), "a reload does not blink");
}

#[test]
fn preloaded_images_and_those_out_of_view_are_sent_ahead_within_the_budget() {
    let mut stage = Stage::new(1, 1);
    let textures = Vec::from_iter((0..5).map(|shade| stage.png(&shade.to_string(), &flat(1024, 1024, shade))));
    stage.assets.land_all();
    stage.spawn(9000.0, 0.0, Sprite { texture: textures[0], ..Sprite::default() });
    stage.renderer.preload(textures[1..].iter().map(|&texture| stage.assets.get(texture).unwrap().value));
    assert!(stage.renderer.is_preloading());
    assert_eq!([(); 3].map(|()| stage.step().1), [FRAME_BUDGET, FRAME_BUDGET, FRAME_BUDGET / 2]);
    assert!(!stage.renderer.is_preloading());
    textures.iter().for_each(|&texture| dot(&mut stage, 0, texture, UVec2::splat(1024)));
    assert_eq!(stage.step(), (5, 0));
}
