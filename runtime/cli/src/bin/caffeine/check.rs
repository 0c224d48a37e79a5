//! `check`.

use crate::arguments::{DeterminismOptions, ModOptions};
use anyhow::Result;
use caffeine::GameBuilder;
use caffeine::log::Level;
use caffeine_package::Package;
use std::path::Path;
use std::process::ExitCode;

pub(crate) fn check(
    package: &Path,
    options: &ModOptions,
    playing: &DeterminismOptions,
    log: Level,
) -> Result<ExitCode> {
    // The result says all that the log would, once.
    caffeine::log::set_level(if log == Level::Trace { log } else { Level::Fatal });
    let program = crate::run::this_program()?;
    let builder = |game: &Path| crate::run::with_mods(game, &program, &options.mods);
    let checked = caffeine::tools::check(package, options.game.as_deref(), builder);
    crate::print(&checked.text)?;
    let is_sound = checked.is_sound && (!playing.determinism || is_deterministic(package, options, playing, builder)?);
    Ok(if is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

fn is_deterministic(
    path: &Path,
    options: &ModOptions,
    DeterminismOptions { ticks, input, scene, seed, .. }: &DeterminismOptions,
    builder: impl Fn(&Path) -> GameBuilder,
) -> Result<bool> {
    let (package, script) = (Package::open(path)?, input.as_deref().map(crate::run::read_script).transpose()?);
    let game = caffeine::tools::game_of(&package, path, options.game.as_deref())?;
    let builder = || {
        let builder = if package.manifest().game.is_some() { builder(&game) } else { builder(&game).develop(path) };
        let builder = scene.iter().fold(builder.seed(*seed), GameBuilder::scene);
        script.iter().cloned().fold(builder, GameBuilder::input_script)
    };
    let verdict = caffeine::tools::check_determinism(builder, *ticks, script.is_none())?;
    crate::print(&format!("\n{}", verdict.text))?;
    Ok(verdict.is_sound)
}
