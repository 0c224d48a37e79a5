//! How long images take to load, and what a running game feels of it.

use anyhow::{Result, ensure};
use caffeine::assets::Status;
use caffeine::glam::UVec2;
use caffeine::{Game, Image, Transition};
use caffeine_harness::{Case, Pace, Target, Times, race};
use caffeine_render::{RenderConfig, Renderer};
use serde_json::json;
use std::fs;
use std::path::Path;
use std::time::{Duration, Instant};

const TEXTURES: u32 = 100;
/// Of 1024×1024, which makes 200 MiB of pixels.
const LARGE_IMAGES: u32 = 50;
const FRAME: Duration = Duration::from_micros(16_667);
const ROUNDS: usize = 5;

pub(crate) fn run() -> Result<Vec<Case>> {
    let folder = tempfile::tempdir()?;
    write_game(folder.path())?;
    let mut cases = vec![textures(folder.path())?];
    cases.extend(longest_frames(folder.path(), "", None)?);
    match Renderer::offscreen(UVec2::new(640, 360), RenderConfig::default()) {
        Ok(mut renderer) => cases.extend(longest_frames(folder.path(), "-drawn", Some(&mut renderer))?),
        Err(error) => eprintln!("the cases that draw were not run: {error}"),
    }
    Ok(cases)
}

/// A gradient with grain, which packs about as badly as painted art does.
fn painting(side: u32, seed: u32) -> Result<Vec<u8>> {
    let mut random = fastrand::Rng::with_seed(seed.into());
    let pixel = |x: u32, y: u32| [x + seed, y, x + y, 255].map(|channel| channel as u8 / 2 + random.u8(..16));
    Ok(Image::from_fn(UVec2::splat(side), pixel)?.to_png())
}

fn write_game(folder: &Path) -> Result<()> {
    let manifest = "[package]\nname = 'assets'\n[game]\nstart = 'running.json'\n[window]\nsize = [640, 360]";
    fs::write(folder.join("caffeine.toml"), manifest)?;
    (0..TEXTURES).try_for_each(|index| -> Result<()> {
        Ok(fs::write(folder.join(format!("{index}.png")), painting(512, index)?)?)
    })?;
    let mut large = Vec::new();
    for index in 0..LARGE_IMAGES {
        fs::write(folder.join(format!("large-{index}.png")), painting(1024, index)?)?;
        let sprite = json!({ "texture": format!("large-{index}.png"), "scale": [0.02, 0.02] });
        large.push(json!({ "components": { "Position2D": { "x": index * 6 }, "Sprite": sprite } }));
    }
    let mover =
        |index| json!({ "components": { "Position2D": { "y": index % 170 }, "Velocity2D": { "x": 1 }, "Sprite": {} } });
    for (file, entities) in [("running.json", (0..1000).map(mover).collect()), ("large.json", large)] {
        fs::write(folder.join(file), json!({ "version": 1, "entities": entities }).to_string())?;
    }
    Ok(())
}

/// From the first request until all have landed, against reading and decoding them in a plain loop.
fn textures(folder: &Path) -> Result<Case> {
    let game = Game::open(folder)?;
    let (assets, files) = (game.assets(), || (0..TEXTURES).map(|index| format!("{index}.png")));
    let mut ours = || {
        assets.collect();
        let handles = files().map(|file| assets.request(&file)).collect::<Result<Vec<_>, _>>()?;
        ensure!(
            assets.land_all() == handles.len() && handles.iter().all(|&asset| assets.status(asset) == Status::Loaded)
        );
        Ok(())
    };
    let mut plain = || {
        let images =
            files().map(|file| Ok(Image::decode(&fs::read(folder.join(file))?)?)).collect::<Result<Vec<_>>>()?;
        ensure!(images.iter().all(|image| image.size() == UVec2::splat(512)));
        Ok(())
    };
    let [ours, plain] = race(Pace::LONG, 1, [&mut ours, &mut plain])?.map(|times| times.in_ms(1));
    Ok(Case::new("100-textures", "ms", ours).against("plain loop", plain).aiming_at(Target::AtMost(2000.0)))
}

/// A game of 1,000 moving sprites fades to a scene with 200 MiB of images, at 60 frames a second. The longest frame
/// from the request to the end of the fade is set against the longest of as many frames in which nothing loads.
fn longest_frames(folder: &Path, suffix: &str, mut renderer: Option<&mut Renderer>) -> Result<[Case; 2]> {
    let mut frame = |game: &mut Game| -> Result<f64> {
        let began = Instant::now();
        game.step_without_waiting()?;
        renderer.as_mut().map(|renderer| game.draw(renderer, 1.0)).transpose()?;
        let took = began.elapsed();
        std::thread::sleep(FRAME.saturating_sub(took));
        Ok(took.as_secs_f64() * 1000.0)
    };
    let (mut loading, mut idle, mut waits) = (Vec::new(), Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (mut game, mut frames) = (Game::open(folder)?, Vec::new());
        (0..10).try_for_each(|_| frame(&mut game).map(drop))?;
        let began = Instant::now();
        game.switch_scene("large.json", Transition::default())?;
        while game.is_changing() {
            frames.push(frame(&mut game)?);
        }
        waits.push(began.elapsed().as_secs_f64() * 1000.0);
        ensure!(game.scenes().eq(["large.json"]) && game.assets().stats().cached_bytes == 200 << 20);
        loading.push(frames.iter().copied().fold(0.0, f64::max));

        let mut game = Game::open(folder)?;
        (0..10).try_for_each(|_| frame(&mut game).map(drop))?;
        idle.push(frames.iter().try_fold(0.0, |longest, _| frame(&mut game).map(|took| took.max(longest)))?);
    }
    let longest =
        Case::new(format!("longest-frame{suffix}"), "ms", Times::of(loading)).against("idle", Times::of(idle));
    Ok([longest.aiming_at(Target::AtMost(16.7)), Case::new(format!("whole-change{suffix}"), "ms", Times::of(waits))])
}
