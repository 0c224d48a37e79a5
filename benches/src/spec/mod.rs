//! Every subsystem against the budget that it was specified with.

mod core;
mod picture;
mod simulation;

use crate::{animation, assets, log, scene, skeletal, ui};
use anyhow::Result;
use caffeine_harness::{Case, Target, Times};

const FRAME_MS: f64 = 1000.0 / 60.0;

pub(crate) fn run() -> Result<Vec<Case>> {
    let [ten, _] = skeletal::crowd(10, false)?;
    let subsystems = [
        ("loop", core::game_loop()?),
        ("jobs", core::jobs()?),
        ("input", simulation::input()?),
        ("ecs", core::ecs()?),
        ("scene", scene::thousand()?),
        ("scene", core::stack()?),
        ("events", core::events()?),
        ("assets", assets::run()?),
        ("sprites", picture::batch()?),
        ("camera", picture::camera()?),
        ("audio", simulation::audio()?),
        ("animation", animation::with(&[100])?),
        ("skeletal", vec![ten.aiming_at(Target::AtMost(FRAME_MS))]),
        ("physics", simulation::physics()?),
        ("ui", vec![ui::fifty()?]),
        ("log", log::run()?.into_iter().take(1).collect()),
    ];
    Ok(subsystems.into_iter().flat_map(|(name, cases)| cases.into_iter().map(move |case| case.under(name))).collect())
}

fn budget(name: &str, unit: &'static str, figure: Times, most: f64) -> Case {
    Case::new(name, unit, figure).aiming_at(Target::AtMost(most))
}
