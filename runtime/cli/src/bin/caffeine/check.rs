//! `check`.

use crate::arguments::ModOptions;
use anyhow::Result;
use caffeine::log::Level;
use std::path::Path;
use std::process::ExitCode;

pub(crate) fn check(package: &Path, options: &ModOptions, log: Level) -> Result<ExitCode> {
    // The result says all that the log would, once.
    caffeine::log::set_level(if log == Level::Trace { log } else { Level::Fatal });
    let program = crate::run::this_program()?;
    let builder = |game: &Path| crate::run::with_mods(game, &program, &options.mods);
    let checked = caffeine::tools::check(package, options.game.as_deref(), builder);
    crate::print(&checked.text)?;
    Ok(if checked.is_sound { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}
