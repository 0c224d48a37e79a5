//! Opening a game.

use super::builder::{Start, Tape};
use super::watch::Watch;
use super::{Game, GameBuilder};
use crate::error::Error;
use crate::mods::Places;
use crate::overlay::Overlay;
use crate::replay::{self, Head, Recording};
use crate::saves::{Slots, StoreFile, read_bounded};
use crate::scene::{Factory, Progress, Scene};
use crate::services::Services;
use caffeine_assets::{Assets, Counts};
use caffeine_diagnostics::{Problem, excerpt};
use caffeine_graphics::Screen;
use caffeine_input::Input;
use caffeine_jobs::JobPool;
use caffeine_package::{Library, Package, PackagePath, mods_in};
use caffeine_sandbox::{Opening, Outlook, Sandbox, Stores};
use caffeine_scene::{Draft, MAX_SCENE_BYTES, Store};
use glam::UVec2;
use std::path::Path;
use std::sync::Arc;

impl GameBuilder {
    /// Loads the scene, its guests and its assets, and starts the guests.
    pub fn open(self) -> Result<Game, Error> {
        self.open_with_head().map(|(game, _)| game)
    }

    /// Also tells what the game has started from.
    pub(crate) fn open_with_head(mut self) -> Result<(Game, Head), Error> {
        let package = Package::open(&self.path)?;
        if package.manifest().game.is_none() {
            let cause = "there is no `[game]` table, so this is no game; add one to run it";
            return Err(Problem::new(package.manifest().file(), cause).into());
        }
        let default_data = || Some(dirs::data_dir()?.join("caffeine/games").join(&package.manifest().name));
        self.data = self.data.or_else(default_data);
        let (start, timeline) = (std::mem::take(&mut self.start), self.timeline);
        let (mut game, head) = match std::mem::take(&mut self.tape) {
            Tape::Replay(file) => self.for_replay(package, Recording::read(&file)?)?,
            Tape::ReplayFromMemory(recording) => self.for_replay(package, *recording)?,
            tape => {
                let mut game = self.with_mods(package)?;
                game.check_mods_left_out()?;
                let head = game.head(locate(&game.factory.roster().shared_library(), start)?);
                match tape {
                    Tape::Record(file) => game.begin_recording(&file, head.clone()),
                    Tape::RecordInMemory => game.record_in_memory(),
                    _ => {}
                }
                (game, head)
            }
        };
        game.apply_options();
        game.opening_with(|game| game.begin_at(&head.start))?;
        if timeline > 0 {
            game.begin_timeline(timeline);
        }
        Ok((game, head))
    }

    fn for_replay(mut self, package: Package, recording: Recording) -> Result<(Game, Head), Error> {
        let (head, name, is_lenient) = (recording.head.clone(), &package.manifest().name, self.watch);
        let problem = |cause| Problem::new(&recording.file, cause);
        if head.game != *name {
            return Err(
                problem(format!("it is a recording of `{}`, and this game is `{name}`", excerpt(&head.game))).into()
            );
        }
        let store = Store::decode(&head.store).map_err(|cause| problem(format!("it is damaged: {cause}")))?;
        let scratch =
            tempfile::tempdir().map_err(|error| Error::device(format!("cannot make a temporary folder: {error}")))?;
        (self.mods.left_out, self.mods.recorded) =
            (head.left_out.clone(), Some((head.mods.clone(), head.developed.clone())));
        let size = UVec2::from(head.window_size).min(UVec2::splat(16_384));
        let builder = self.data(scratch.path()).seed(head.seed).window_size(size);
        let places = builder.places()?;
        let mut game = builder.assemble(package, head.was_watched)?;
        game.services.stores.persistent = store;
        game.slots.set_listing(head.saves.clone().into());
        Arc::make_mut(&mut game.services.outlook).saves = game.slots.listing().clone();
        game._scratch = Some(scratch);
        game.open_mods(places);
        game.begin_replay(recording, is_lenient)?;
        Ok((game, head))
    }

    /// As [`without_scene`](Self::without_scene), with its mods found and compiled.
    pub(crate) fn with_mods(self, package: Package) -> Result<Game, Error> {
        let places = self.places()?;
        let mut game = self.without_scene(package)?;
        game.open_mods(places);
        Ok(game)
    }

    fn places(&self) -> Result<Places, Error> {
        let mut places = self.mods.clone();
        places.folders.iter().chain(&places.developed).try_for_each(|folder| mods_in(folder).map(drop))?;
        let beside = if self.path.is_dir() { &self.path } else { self.path.parent().unwrap_or(Path::new("")) };
        places.folders.insert(0, beside.strip_prefix(".").unwrap_or(beside).join("mods"));
        Ok(places)
    }

    /// A game that must be given a scene before it is used.
    pub(crate) fn without_scene(self, package: Package) -> Result<Game, Error> {
        self.assemble(package, false)
    }

    /// With `was_watched`, faults are handled as if files were, whether they are or not.
    fn assemble(self, package: Package, was_watched: bool) -> Result<Game, Error> {
        let Self { seed, workers, watch, cache, compiler, data, mods, script, setups, natives, notice, .. } = self;
        let manifest = package.manifest();
        // Before anything is read, so that no change can fall in between.
        let watching = watch || was_watched;
        let watch = watch.then(|| Watch::new(&package, mods.developed.as_deref())).transpose()?;
        let sandbox = Sandbox::with_compiler(cache, compiler)
            .map_err(|error| Error::device(format!("cannot start the sandbox: {error}")))?;
        let jobs = JobPool::new(workers);
        let assets = Assets::new(package.clone(), jobs.clone());
        caffeine_render::register_loaders(&assets);
        assets.register_dialect::<caffeine_sheets::Sheets>();
        assets.register_dialect::<caffeine_animation::Machine>();
        assets.register(caffeine_audio::SoundLoader);
        assets.register_linking(caffeine_tiled::MapLoader);
        assets.register_linking(caffeine_gltf::ModelLoader);
        let mut asset_clock = Counts::new(assets.clone());
        asset_clock.end_tick();
        assets.land();

        let (slots, (store_file, persistent)) = (Slots::open(data.as_deref()), StoreFile::open(data.as_deref()));
        let window_size = self.window_size.unwrap_or(manifest.window.size.into());
        let size = manifest.window.logical_size.map_or(window_size, UVec2::from);
        let mut overlay = Overlay::new(manifest, watching, notice);
        overlay.fit(window_size.as_vec2(), size.as_vec2());
        let factory = Arc::new(Factory::new(&assets, sandbox, setups, watching));
        factory.set_natives(&natives);
        Ok(Game {
            stack: Default::default(),
            audio: super::audio::Audio::new(&assets),
            factory,
            services: Services {
                jobs,
                mod_jobs: Default::default(),
                assets,
                input: Input::new(manifest)?,
                screen: Screen { size: size.as_vec2() },
                natives,
                commands: Default::default(),
                stores: Stores { persistent, ..Stores::default() },
                outlook: Arc::new(Outlook {
                    saves: slots.listing().clone(),
                    is_fullscreen: manifest.window.fullscreen,
                    ..Outlook::default()
                }),
                journal: Default::default(),
                probes: None,
                watching,
                pause_requested: false,
            },
            mods: Default::default(),
            slots,
            store_file,
            history: Default::default(),
            _scratch: None,
            screen: Screen { size: size.as_vec2() },
            asset_clock,
            watch,
            script,
            rebinds: Default::default(),
            seed,
            ticks: 0,
            requests: Vec::new(),
            quit_requested: false,
            fullscreen_requested: None,
            window_size,
            density: self.density,
            past_guests: Vec::new(),
            overlay,
            last_frame: Default::default(),
            frames: 0,
            uploaded: 0,
            timings: Default::default(),
        })
    }
}

impl Game {
    fn begin_at(&mut self, start: &replay::Start) -> Result<(), Error> {
        let (library, manifest) = (self.factory.roster().shared_library(), self.manifest());
        let draft = match start {
            replay::Start::Manifest => {
                let missing = || Problem::new(manifest.file(), "`[game]` names no scene; set its `start`");
                Draft::read(&library, manifest.game.as_ref().and_then(|it| it.start.as_ref()).ok_or_else(missing)?)?
            }
            replay::Start::Scene(path) => Draft::read(
                &library,
                &PackagePath::qualified(path).map_err(|error| Error::Request(error.to_string()))?,
            )?,
            replay::Start::Bytes(name, bytes) => Draft::parse(&library, name, bytes)?,
            replay::Start::Slot(slot) => return self.load(slot),
        };
        self.begin_with(self.factory.open(draft, &Progress::default())?)
    }

    pub(crate) fn begin_with(&mut self, mut scene: Scene) -> Result<(), Error> {
        scene.reschedule_or_fail_mods(&self.services)?;
        scene.request_assets(&self.services.assets);
        self.services.assets.land_all();
        let opening = Opening { path: scene.name().into(), value: Vec::new(), see_through: false };
        self.prepare(&mut scene, opening);
        self.replace_scenes(0, vec![scene], None).map_err(|(_, problem)| problem)?;
        self.drop_failed_mods();
        self.services.assets.land_all();
        self.grant_requests();
        Ok(())
    }
}

/// A scene by its path in the package, or failing that by any path.
pub(crate) fn read_scene(library: &Library, file: &Path) -> Result<Draft, Problem> {
    match in_package(library, file) {
        Some(path) => Draft::read(library, &path),
        None => Draft::parse(library, &file.display().to_string(), &read_outside(file)?),
    }
}

/// The start in a form that needs no file outside the packages.
fn locate(library: &Library, start: Start) -> Result<replay::Start, Problem> {
    Ok(match start {
        Start::Manifest => replay::Start::Manifest,
        Start::Scene(file) => match in_package(library, &file) {
            Some(path) => replay::Start::Scene(path.to_string()),
            None => replay::Start::Bytes(file.display().to_string(), read_outside(&file)?.into()),
        },
        Start::Bytes(name, bytes) => replay::Start::Bytes(name, bytes.into()),
        Start::Slot(slot) => replay::Start::Slot(slot),
    })
}

fn in_package(library: &Library, file: &Path) -> Option<PackagePath> {
    let package = library.game();
    let from_root = library.resolve(&package.manifest().name, &file.to_string_lossy()).ok();
    let from_here =
        || PackagePath::new(file.canonicalize().ok()?.strip_prefix(package.folder()?.root()).ok()?.to_str()?).ok();
    from_root.filter(|path| library.has(path) || !file.exists()).or_else(from_here)
}

fn read_outside(file: &Path) -> Result<Vec<u8>, Problem> {
    read_bounded(file, MAX_SCENE_BYTES)
        .map_err(|error| Problem::new(file.display(), format!("cannot read it: {error}")))
}
