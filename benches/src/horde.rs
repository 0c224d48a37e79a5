//! A frame of `guests/survivors` at its fullest.

use crate::frames;
use caffeine_harness::{Case, Target, checkout};
use anyhow::{Result, ensure};
use caffeine::Game;
use caffeine::glam::uvec2;
use caffeine_render::{RenderConfig, Renderer};

/// By then the crowd has spread out, and the first shots have landed.
const WARMING: usize = 120;
const FRAMES: usize = 300;

pub(crate) fn run() -> Result<Vec<Case>> {
    let (folder, data) = (checkout().join("guests/survivors"), tempfile::tempdir()?);
    caffeine_cli::build(&folder)?;
    let builder = Game::builder(&folder).data(data.path()).scene("scenes/horde.json");
    let mut game = builder.without_mod("armour").without_mod("lightning").open()?;
    let mut renderer = Renderer::offscreen(uvec2(480, 270), RenderConfig::default())?;
    let (tick, frame) = frames::time(&mut game, &mut renderer, WARMING, FRAMES)?;
    let entities = game.world().entity_count();
    ensure!(entities > 20_000, "only {entities} entities are left");
    Ok(vec![Case::new("20000", "ms", frame).against("its tick", tick).aiming_at(Target::AtMost(1000.0 / 60.0))])
}
