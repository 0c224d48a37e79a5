//! `run` and `view`.

use crate::arguments::{FileOptions, PlayOptions, RunOptions, SERVE_COMPILER};
use crate::measuring::measure;
use crate::recording::Recording;
use anyhow::{Result, anyhow, bail, ensure};
use caffeine::input::InputScript;
use caffeine::{Game, GameBuilder, ModStatus, Notice, Play};
use caffeine_diagnostics::{error, info};
use caffeine_package::{Package, mods_in};
use signal_hook::consts::{SIGINT, SIGTERM};
use signal_hook::flag;
use std::hash::{BuildHasher, RandomState};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::sync::{Arc, OnceLock};

pub(crate) fn run(options: &RunOptions) -> Result<()> {
    let (package, session) = (Package::open(&options.package)?, &options.session);
    let path = find_game(&package, options)?;
    measure(&session.play, || {
        play(open(options, &package, &path, None)?, &session.play, session.play.ticks, session.save.as_deref())
    })
}

/// What a build would not mend is refused before it.
pub(crate) fn find_game(package: &Package, options: &RunOptions) -> Result<PathBuf> {
    let session = &options.session;
    check_outputs(&session.play)?;
    session.save.as_deref().map(caffeine::tools::check_slot).transpose()?;
    session.mods.iter().try_for_each(|folder| mods_in(folder).map(drop))?;
    let path = caffeine::tools::game_of(package, &options.package, options.game.as_deref())?;
    if package.manifest().game.is_none() {
        let game = Package::open(&path)?;
        let missing = game.manifest().guests.iter().find(|guest| guest.source.is_some() && !game.has(&guest.file));
        if let Some(guest) = missing.filter(|_| game.folder().is_some()) {
            let cure = format!("if you trust its code, run `caffeine build {}`", path.display());
            bail!("{}: the game is not built, and a mod's command never builds it; {cure}", game.describe(&guest.file));
        }
    }
    Ok(path)
}

/// What `dev` has and `run` lacks.
#[derive(Default)]
pub(crate) struct Watching {
    pub(crate) build: Notice,
    /// In bytes.
    pub(crate) timeline: usize,
}

pub(crate) fn open(options: &RunOptions, package: &Package, game: &Path, dev: Option<Watching>) -> Result<Game> {
    let session = &options.session;
    let (watch, Watching { build, timeline }) = (dev.is_some(), dev.unwrap_or_default());
    let is_unseeded =
        session.seed.is_none() && session.load.is_none() && session.replay.is_none() && !session.play.headless;
    let fresh_seed = is_unseeded.then(|| RandomState::new().hash_one(0) % 1_000_000_000);
    let mut builder =
        builder(game, &session.mods, &session.play)?.watch(watch).seed(session.seed.or(fresh_seed).unwrap_or(0));
    let own = package.manifest().game.is_none().then(|| &package.manifest().name);
    if own.is_some() {
        builder = builder.develop(&options.package);
    }
    builder = session.without_mod.iter().fold(builder, |builder, name| builder.without_mod(name));
    if let Some(scene) = &session.scene {
        builder = builder.scene(scene);
    }
    if let Some(slot) = &session.load {
        builder = builder.load(slot);
    }
    if let Some(folder) = &session.data {
        builder = builder.data(folder);
    }
    builder = session.record.iter().fold(builder, GameBuilder::record);
    builder = session.replay.iter().fold(builder, GameBuilder::replay);
    let game = builder.notice(build).timeline(timeline).open()?;
    if let Some(own) = own {
        let mods = game.mods();
        match mods.iter().find(|found| found.name == *own || Path::new(&found.path) == options.package) {
            Some(found) if found.status == ModStatus::Off => {
                bail!("`{own}` has been turned off in this game; turn it on there, or give another `--data`")
            }
            // Under `dev` the next save may mend it.
            Some(found) if found.status != ModStatus::On && !watch => bail!("`{own}` does not load: {}", found.reason),
            _ => {}
        }
    }
    if let Some(seed) = fresh_seed {
        info!("engine", "`--seed {seed}` gives these random numbers again");
    }
    Ok(game)
}

pub(crate) fn view(file: &FileOptions, options: &PlayOptions) -> Result<()> {
    check_outputs(options)?;
    let builder = builder(Path::new("."), &[], options)?.watch(!options.headless);
    measure(options, || {
        let game = caffeine::tools::view(&file.file, file.game.as_deref(), builder)?;
        // Nothing would ever end it.
        let enough = if options.audio_out.is_some() { caffeine::tools::ticks_to_hear(&game) } else { 1 };
        play(game, options, options.ticks.or(options.headless.then_some(enough)), None)
    })
}

/// A long run should not end in finding that its results have nowhere to go.
fn check_outputs(options: &PlayOptions) -> Result<()> {
    for path in
        [&options.screenshot, &options.audio_out, &options.dump, &options.report, &options.trace].into_iter().flatten()
    {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        ensure!(
            folder.is_dir(),
            "{}: cannot write it, because there is no folder {}",
            path.display(),
            folder.display()
        );
        ensure!(!path.is_dir(), "{}: cannot write it, because it is a folder", path.display());
    }
    let extension = options.screenshot.as_deref().and_then(Path::extension);
    ensure!(
        extension.is_none_or(|extension| extension.eq_ignore_ascii_case("png")),
        "a screenshot is a PNG; end its name in .png"
    );
    Ok(())
}

pub(crate) fn play(mut game: Game, options: &PlayOptions, ticks: Option<u64>, save: Option<&str>) -> Result<()> {
    crate::categories::warn_of_mistakes(&game);
    let recording = options.audio_out.as_deref().map(|path| Recording::start(path, &mut game)).transpose()?;
    let play = Play::new().headless(options.headless).ticks(ticks).screenshot(options.screenshot.is_some());

    let played = play.stop_on(interruption()?).run(&mut game);
    match (game.agreed_with_recording().filter(|_| played.is_ok()), game.ticks()) {
        (Some(agreed), ticks) if agreed == ticks => {
            info!("replay", "{ticks} ticks were replayed, and went as they were recorded")
        }
        (Some(agreed), ticks) => info!(
            "replay",
            "{ticks} ticks were replayed: {agreed} went as they were recorded, and the rest have no hash"
        ),
        (None, _) => {}
    }

    // These matter most when a guest has failed, so each is tried whatever became of the run and of the others.
    let as_caf = options.dump.as_deref().and_then(Path::extension).is_some_and(|end| end.eq_ignore_ascii_case("caf"));
    let written = [
        // A game that has failed must not replace a good save.
        save.filter(|_| played.is_ok()).map_or(Ok(()), |slot| Ok(game.save(slot)?)),
        recording.map_or(Ok(()), Recording::finish),
        write(options.dump.as_deref(), || Ok(if as_caf { game.dump_caf() } else { game.dump().into() })),
        write(options.report.as_deref(), || Ok((serde_json::to_string_pretty(&game.report())? + "\n").into())),
        played.map_err(Into::into).and_then(|image| match image {
            Some(image) => write(options.screenshot.as_deref(), || Ok(image.to_png())),
            None => Ok(()),
        }),
    ];
    game.close();
    let mut errors: Vec<_> = written.into_iter().filter_map(Result::err).collect();
    let last = errors.pop();
    errors.iter().for_each(|error| error!("engine", "{error}"));
    last.map_or(Ok(()), Err)
}

/// The first Ctrl-C ends the game in good order. A second does not wait for a guest that hangs.
pub(crate) fn interruption() -> Result<Arc<AtomicBool>> {
    // One for the process, so that none is lost between the window that waits for a fix and the game's.
    static FLAG: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    if let Some(flag) = FLAG.get() {
        return Ok(Arc::clone(flag));
    }
    let flag = Arc::clone(FLAG.get_or_init(Arc::default));
    for signal in [SIGINT, SIGTERM] {
        flag::register_conditional_shutdown(signal, 128 + signal, Arc::clone(&flag))?;
        flag::register(signal, Arc::clone(&flag))?;
    }
    Ok(flag)
}

/// `program` is [`this_program`], which compiles the mods.
pub(crate) fn with_mods(game: &Path, program: &Path, mods: &[PathBuf]) -> GameBuilder {
    mods.iter().fold(Game::builder(game).compile_with(program, [SERVE_COMPILER]), GameBuilder::mods)
}

/// The settings for the game of a single file, wherever that turns out to be.
pub(crate) fn for_files() -> Result<GameBuilder> {
    Ok(with_mods(Path::new("."), &this_program()?, &[]))
}

fn builder(game: &Path, mods: &[PathBuf], options: &PlayOptions) -> Result<GameBuilder> {
    let mut builder = with_mods(game, &this_program()?, mods);
    if let Some(workers) = options.workers {
        builder = builder.workers(workers.into());
    }
    if let Some(size) = options.size {
        builder = builder.window_size(size.into());
    }
    if let Some(density) = options.density {
        builder = builder.density(density);
    }
    if let Some(path) = &options.input {
        builder = builder.input_script(read_script(path)?);
    }
    Ok(builder)
}

pub(crate) fn read_script(path: &Path) -> Result<InputScript> {
    let mut bytes = Vec::new();
    std::fs::File::open(path).and_then(|file| file.take(InputScript::MAX_BYTES + 1).read_to_end(&mut bytes)).map_err(
        |error| anyhow!("{}: cannot read the input script: {error}; check the path given to `--input`", path.display()),
    )?;
    Ok(InputScript::parse(path.display(), &bytes)?)
}

/// On Linux the link stays true when the file is replaced, as an update does while a game is running.
pub(crate) fn this_program() -> Result<PathBuf> {
    let link = Path::new("/proc/self/exe");
    if link.exists() {
        return Ok(link.into());
    }
    std::env::current_exe().map_err(|error| anyhow!("cannot find this program's own file: {error}"))
}

fn write(path: Option<&Path>, content: impl FnOnce() -> Result<Vec<u8>>) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    std::fs::write(path, content()?).map_err(|error| anyhow!("{}: cannot write it: {error}", path.display()))
}
