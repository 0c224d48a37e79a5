//! What a crowd that blends two clips costs the processor: its skinning matrices alone, and a whole frame from the tick
//! to the GPU's door.

mod matrices;
mod plain;

use crate::frames;
use anyhow::{Context, Result, ensure};
use caffeine::Game;
use caffeine::glam::{Vec3, uvec2};
use caffeine::types::{AnimationMachine, AnimationParameter, Camera3D, Model3D, SkeletalAnimator, Transform3D};
use caffeine_graphics::model::{Model, Poses};
use caffeine_harness::{Case, Target, Times, checkout};
use caffeine_render::{RenderConfig, Renderer};
use std::fs;
use std::path::{Path, PathBuf};
use tempfile::TempDir;

/// In both models, the second clip walks and the third runs.
const MACHINE: &str = r#"{ "caffeine": "machine", "parameters": { "speed": 0 }, "states": { "move": { "blend": "gait" } },
    "blends": { "gait": { "by": "speed", "points": [{ "at": 0, "clip": "1" }, { "at": 1, "clip": "2" }] } } }"#;
/// Few, and small, since a software driver takes a second over each.
const WARMING: usize = 4;
const FRAMES: usize = 21;
const HALF_A_FRAME_MS: f64 = 1000.0 / 120.0;

/// Khronos's Fox, if `CAFFEINE_CORPUS` has it.
fn model_file() -> (&'static str, PathBuf) {
    let fox = std::env::var_os("CAFFEINE_CORPUS").map(|corpus| Path::new(&corpus).join("gltf/Fox/glTF-Binary/Fox.glb"));
    fox.filter(|fox| fox.is_file())
        .map_or_else(|| ("walkers", checkout().join("guests/walkers/art/walker.glb")), |fox| ("foxes", fox))
}

/// A game with the model and its machine, and what the model is called in the cases.
fn write_game() -> Result<(TempDir, &'static str)> {
    let (folder, (name, file)) = (crate::bare::game("")?, model_file());
    fs::copy(&file, folder.path().join("model.glb")).with_context(|| file.display().to_string())?;
    fs::write(folder.path().join("machine.json"), MACHINE)?;
    Ok((folder, name))
}

pub(crate) fn run() -> Result<Vec<Case>> {
    let (folder, name) = write_game()?;
    let game = Game::builder(folder.path()).workers(0).open()?;
    let model = game.assets().get::<Model>(game.assets().load_now("model.glb")?).context("the model does not load")?;
    let mut cases = vec![matrices::case(name, &model.value)?];
    for (count, is_alone) in [(10, false), (1000, false), (1000, true)] {
        let [whole, calls] = crowd(count, is_alone)?;
        cases.push(if count == 1000 { whole.aiming_at(Target::AtMost(HALF_A_FRAME_MS)) } else { whole });
        cases.extend((!is_alone).then_some(calls));
    }
    Ok(cases)
}

/// The time of a frame, and its draw calls. One that `is_alone` has no worker.
pub(crate) fn crowd(count: usize, is_alone: bool) -> Result<[Case; 2]> {
    let (folder, name) = write_game()?;
    let mut renderer = Renderer::offscreen(uvec2(320, 180), RenderConfig::default())?;
    let builder = Game::builder(folder.path());
    let mut game = if is_alone { builder.workers(0) } else { builder }.open()?;
    gather(&mut game, count)?;
    let (tick, frame) = frames::time(&mut game, &mut renderer, WARMING, FRAMES)?;
    let (shown, poses) = (game.report().models, game.world_mut().host_mut::<Poses>().all_mut());
    ensure!(shown == count, "only {shown} of {count} are in view");
    ensure!(poses.iter().all(|posed| posed.now != posed.before), "some stand still");

    let name = format!("{count}-{name}{}", if is_alone { "-alone" } else { "" });
    let calls = Times::one(renderer.stats().draw_calls.into());
    Ok([Case::new(&name, "ms", frame).against("its tick", tick), Case::new(name + "-calls", "calls", calls)])
}

/// Stands them in a square, each a metre long and with its own blend and time, under the default sun with its shadows.
fn gather(game: &mut Game, count: usize) -> Result<()> {
    let (model, machine) = (game.assets().load_now("model.glb")?, game.assets().load_now("machine.json")?);
    let bounds = game.assets().get::<Model>(model).context("the model does not load")?.rest_bounds();
    let (scale, side) = (Vec3::splat((bounds.max - bounds.min).max_element().recip()), (count as f32).sqrt().ceil());
    let mut random = fastrand::Rng::with_seed(1);
    for index in 0..count {
        let position = Vec3::new(index as f32 % side - side / 2.0, 0.0, (index as f32 / side).floor() - side / 2.0);
        let parameters = [AnimationParameter { name: "speed".into(), value: 0.1 + 0.8 * random.f32() }].into();
        game.world_mut().spawn((
            Transform3D { position, scale, ..Transform3D::IDENTITY },
            Model3D { model, ..Model3D::default() },
            SkeletalAnimator { time: random.f64(), ..SkeletalAnimator::default() },
            AnimationMachine { machine, parameters, ..AnimationMachine::default() },
        ));
    }
    let camera = game.world_mut().resource_mut::<Camera3D>();
    (camera.position, camera.look_at) = (Vec3::new(0.0, 0.8, 1.0) * (side + 2.0), Vec3::ZERO);
    Ok(())
}
