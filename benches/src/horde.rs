//! A frame of `guests/survivors` at its fullest.

use crate::frames;
use anyhow::{Result, ensure};
use caffeine::glam::uvec2;
use caffeine::types::{Enemy, Projectile, WorldText};
use caffeine::{Entity, Game, Order, Tick};
use caffeine_harness::{Case, Target, Times, checkout};
use caffeine_render::{RenderConfig, Renderer};

/// By then the crowd has spread out, and the first shots have landed.
const WARMING: usize = 120;
const FRAMES: usize = 900;
/// What the median frame must have at least.
const LOAD: [(&str, f64); 3] = [("enemies", 20_000.0), ("projectiles", 500.0), ("numbers", 300.0)];

pub(crate) fn run() -> Result<Vec<Case>> {
    let (folder, data) = (checkout().join("guests/survivors"), tempfile::tempdir()?);
    caffeine_cli::build(&folder)?;
    let builder = Game::builder(&folder).data(data.path()).scene("scenes/horde.json");
    let mut game = builder.without_mod("armour").without_mod("lightning").open()?;
    let mut renderer = Renderer::offscreen(uvec2(480, 270), RenderConfig::default())?;
    let (counter, counts) = std::sync::mpsc::channel();
    game.add_system(Order::new("census", 1000), move |Tick { world, .. }| {
        let enemies = world.read::<Entity>().with::<Enemy>().count();
        let shots = world.read::<Entity>().with::<Projectile>().count();
        _ = counter.send([enemies, shots, world.read::<&WorldText>().count()]);
    })?;
    let (tick, frame) = frames::time(&mut game, &mut renderer, WARMING, FRAMES)?;

    let mut cases = vec![
        Case::new("frame-p99", "ms", Times::one(frame.p99)).aiming_at(Target::AtMost(1000.0 / 60.0)),
        Case::new("frame", "ms", frame),
        Case::new("tick-p99", "ms", Times::one(tick.p99)),
        Case::new("tick", "ms", tick),
    ];
    let counts = Vec::from_iter(counts.try_iter().skip(WARMING));
    for (kind, (name, least)) in LOAD.into_iter().enumerate() {
        let usual = Times::of(counts.iter().map(|counts| counts[kind] as f64).collect());
        ensure!(usual.median >= least, "there were only {} {name}", usual.median);
        cases.push(Case::new(name, "count", usual));
    }
    Ok(cases)
}
