//! `dev`: `run` with a build before it and after every save, and its errors in the window.

use crate::arguments::RunOptions;
use crate::measuring::measure;
use crate::run::{Watching, find_game, interruption, open, play};
use anyhow::Result;
use caffeine::{Game, Notice, Play};
use caffeine_assets::FileWatcher;
use caffeine_diagnostics::{error, info};
use caffeine_package::Package;
use std::path::Path;

const BUILD_FAILED: &str = "The build failed";

pub(crate) fn dev(options: &RunOptions, timeline: usize) -> Result<()> {
    let (package, session) = (Package::open(&options.package)?, &options.session);
    package.folder_to_be("built or watched for changes")?;
    let (path, build) = (find_game(&package, options)?, Notice::default());
    let report = {
        let build = build.clone();
        move |failure: Option<&caffeine_cli::Error>| match failure {
            Some(error) => build.show(BUILD_FAILED, &error.details()),
            None => build.clear(),
        }
    };
    // Before the build, so that a save during it is not missed.
    let _rebuilder = caffeine_cli::Rebuilder::start(&options.package, report.clone())?;
    let saves = FileWatcher::new(&options.package, &["target", "node_modules"].map(Path::new))?;
    let built = caffeine_cli::build_with_lines(&options.package);
    report(built.as_ref().err());

    let try_opening = || open(options, &package, &path, Some(Watching { build: build.clone(), timeline }));
    measure(&session.play, || {
        let game = match built.map_err(Into::into).and_then(|_| try_opening()) {
            Ok(game) => game,
            Err(error) if !session.play.is_watched() => return Err(error),
            Err(error) => wait_for_fix(error, &package, &build, saves, try_opening)?,
        };
        play(game, &session.play, session.play.ticks, session.save.as_deref())
    })
}

/// Shows why the game does not start, until a save mends that. If the window is closed first, that is the error.
fn wait_for_fix(
    mut error: anyhow::Error,
    package: &Package,
    build: &Notice,
    saves: FileWatcher,
    try_opening: impl Fn() -> Result<Game>,
) -> Result<Game> {
    let (shown, mut was_unbuilt) = (Notice::default(), build.get().is_some());
    let show = |error: &anyhow::Error| match build.get() {
        Some((title, text)) => shown.show(&title, &text),
        None => shown.show("The game cannot start", &error.to_string()),
    };
    show(&error);
    let mut is_told = false;
    let retry = || {
        if !std::mem::replace(&mut is_told, true) {
            error!("engine", "{error}");
            info!("engine", "save a fix to go on");
        }
        let is_built = build.get().is_none();
        let has_changed = std::mem::replace(&mut was_unbuilt, !is_built) | !saves.poll().is_empty();
        if is_built && has_changed {
            match try_opening() {
                Ok(game) => return Some(game),
                Err(next) => (is_told, error) = (next.to_string() == error.to_string(), next),
            }
        }
        show(&error);
        None
    };
    let waited = Play::new().stop_on(interruption()?).show_until(&package.manifest().name, &shown, retry);
    // Without a display there is no window, and the first error is the one to tell.
    waited.ok().flatten().ok_or(error)
}
