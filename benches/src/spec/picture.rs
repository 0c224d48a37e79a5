//! The sprite batch and the camera.

use super::budget;
use crate::bare;
use anyhow::{Context, Result, ensure};
use caffeine::glam::{UVec2, Vec2, uvec2, vec2};
use caffeine::types::{Camera2D, Position2D, Sprite, Velocity2D};
use caffeine::{Game, GameLoop, Image};
use caffeine_harness::{Case, Target, Times};
use caffeine_render::{RenderConfig, Renderer};
use std::time::Duration;

/// Parts of the names of drivers that draw on the processor.
const SOFTWARE: [&str; 4] = ["llvmpipe", "lavapipe", "swiftshader", "basic render"];

/// 50,000 sprites of 16×16 pixels, all in view.
pub(super) fn batch() -> Result<Vec<Case>> {
    const SPRITES: u32 = 50_000;
    let (folder, mut random) = (bare::game("[window]\nlogical_size = [1280, 720]")?, fastrand::Rng::with_seed(1));
    Image::from_fn(UVec2::splat(16), |x, y| [x as u8 * 17, y as u8 * 17, 0, 200])?
        .save_png(folder.path().join("a.png"))?;
    let mut game = Game::open(folder.path())?;
    let sprite = Sprite { texture: game.assets().load_now("a.png")?, ..Sprite::default() };
    let mut place = || Position2D::from((vec2(random.f32(), random.f32()) - 0.5) * vec2(1264.0, 704.0));
    game.world_mut().spawn_batch((0..SPRITES).map(|_| (place(), sprite)));

    let mut renderer = Renderer::offscreen(uvec2(1280, 720), RenderConfig::default())?;
    let device = renderer.device().name();
    let is_software = SOFTWARE.iter().any(|part| device.to_lowercase().contains(part));
    let mut waits = Vec::new();
    for _ in 0..if is_software { 2 } else { 300 } {
        game.draw(&mut renderer, 1.0)?;
        waits.push(renderer.finish()?.as_secs_f64() * 1000.0);
    }
    let stats = renderer.stats();
    ensure!(stats.sprites == SPRITES, "only {} sprites were drawn", stats.sprites);
    let time = match is_software {
        true => Case::not_measured("50,000 on the GPU", "ms", format!("{device} is no GPU")),
        false => Case::new("50,000 on the GPU", "ms", Times::of(waits)),
    };
    Ok(vec![
        budget("50,000", "draw calls", Times::one(stats.draw_calls.into()), 1.0),
        time.aiming_at(Target::AtMost(2.0)),
    ])
}

/// How far a runner wanders on the screen, in uneven frames, once the camera has caught up. A tick moves it 5 pixels.
pub(super) fn camera() -> Result<Vec<Case>> {
    const ZOOM: f32 = 8.0;
    let folder = bare::game("[window]\nsize = [800, 32]\nbackground = '#000000'")?;
    let (mut game, mut random) = (Game::open(folder.path())?, fastrand::Rng::with_seed(1));
    let runner = (Position2D::default(), Velocity2D::from(Vec2::X * 300.0), Sprite::default());
    let target = game.world_mut().spawn(runner);
    *game.world_mut().resource_mut() = Camera2D { target, zoom: ZOOM, smoothing: 0.1, ..Camera2D::default() };
    (0..120).try_for_each(|_| game.step_for_picture())?;

    let (mut clock, mut edges) = (GameLoop::new(game.loop_config()), Vec::new());
    clock.start();
    for _ in 0..60 {
        (0..clock.advance(Duration::from_micros(random.u64(4000..30_000))))
            .try_for_each(|_| game.step_for_picture())?;
        let picture = game.screenshot_between(clock.alpha())?;
        let first = picture.pixels().iter().position(|pixel| pixel[0] > 127).context("the runner is out of view")?;
        edges.push(first % picture.size().x as usize);
    }
    edges.sort_unstable();
    Ok(vec![budget("jitter", "pixels", Times::one((edges[59] - edges[0]) as f64 / f64::from(ZOOM)), 0.25)])
}
