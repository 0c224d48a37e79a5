//! Opening a game.

use super::Game;
use super::watch::Watch;
use crate::error::Error;
use crate::mods::Places;
use crate::overlay::{Notice, Overlay};
use crate::saves::{SavedGame, Slots, StoreFile, read_bounded};
use crate::scene::{Factory, Progress, Scene, Setup};
use crate::services::Services;
use crate::systems::{Native, Tick};
use caffeine_assets::{Assets, Counts};
use caffeine_diagnostics::Problem;
use caffeine_ecs::{Order, World};
use caffeine_graphics::Screen;
use caffeine_input::{Input, InputScript};
use caffeine_jobs::JobPool;
use caffeine_package::{Library, Package, PackagePath, mods_in};
use caffeine_sandbox::{CompilerCommand, Opening, Outlook, Sandbox, SlotName, Stores};
use caffeine_scene::{Draft, MAX_SCENE_BYTES};
use caffeine_schema::Data;
use glam::UVec2;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// Settings for opening a [`Game`].
#[must_use]
pub struct GameBuilder {
    path: PathBuf,
    start: Start,
    seed: u64,
    workers: usize,
    watch: bool,
    cache: Option<PathBuf>,
    compiler: Option<CompilerCommand>,
    data: Option<PathBuf>,
    mods: Places,
    script: Option<InputScript>,
    notice: Notice,
    setups: Vec<Setup>,
    natives: Vec<Native>,
    window_size: Option<UVec2>,
    density: f32,
}

#[derive(Default)]
enum Start {
    #[default]
    Manifest,
    Scene(PathBuf),
    Bytes(String, Vec<u8>),
    Slot(String),
}

impl GameBuilder {
    pub(super) fn new(path: PathBuf) -> Self {
        Self {
            path,
            start: Start::Manifest,
            seed: 0,
            workers: JobPool::default_workers(),
            watch: false,
            cache: crate::cache_folder().map(|folder| folder.join("compiled")),
            compiler: None,
            data: None,
            mods: Places::default(),
            script: None,
            notice: Notice::default(),
            setups: Vec::new(),
            natives: Native::built_in(),
            window_size: None,
            density: 1.0,
        }
    }

    /// Takes the place of `size` under `[window]`, also for a game that opens none.
    pub fn window_size(self, points: UVec2) -> Self {
        Self { window_size: Some(points.max(UVec2::ONE)), ..self }
    }

    /// Has [`Game::screenshot`] draw this many pixels to a point of the window, as a display of high density does.
    pub fn density(self, density: f32) -> Self {
        Self { density, ..self }
    }

    /// The same settings for another game.
    pub(crate) fn at(self, path: &Path) -> Self {
        Self { path: path.into(), ..self }
    }

    /// Starts in another scene: a file of the package, `mod:path`, or failing that any file.
    pub fn scene(self, scene: impl Into<PathBuf>) -> Self {
        Self { start: Start::Scene(scene.into()), ..self }
    }

    /// Starts in a scene that is in memory, as JSON or `.caf`. `name` is what messages call it.
    pub fn scene_from_memory(self, name: &str, bytes: impl Into<Vec<u8>>) -> Self {
        Self { start: Start::Bytes(name.into(), bytes.into()), ..self }
    }

    /// Starts from the saved game in a slot.
    pub fn load(self, slot: &str) -> Self {
        Self { start: Start::Slot(slot.into()), ..self }
    }

    /// Where this game's saves and persistent store are kept. The default is in the user's data folder.
    pub fn data(self, folder: impl Into<PathBuf>) -> Self {
        Self { data: Some(folder.into()), ..self }
    }

    /// Loads the mods in a folder, or one mod, besides those in the game's `mods` folder. It may be called again.
    pub fn mods(mut self, path: impl Into<PathBuf>) -> Self {
        self.mods.folders.push(path.into());
        self
    }

    /// Has a mod off in this run, until it is turned on. It may be called again.
    pub fn without_mod(mut self, name: &str) -> Self {
        self.mods.left_out.insert(name.into());
        self
    }

    /// Loads a mod in the place of any other of its name. If files are [watched](Self::watch), so are its own, and its
    /// faults pause the game as those of the game's guests do.
    pub fn develop(mut self, folder: impl Into<PathBuf>) -> Self {
        self.mods.developed = Some(folder.into());
        self
    }

    /// What all random numbers follow from. The default is 0.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// Threads that work beside the caller's. The default is one fewer than there are cores, and the results are the
    /// same for any number.
    pub fn workers(self, workers: usize) -> Self {
        Self { workers, ..self }
    }

    /// Swaps guests and reloads assets, scenes and prefabs when their files change. A fault then pauses [`Play`](crate::Play) and never
    /// ends the game. A zip cannot be watched.
    pub fn watch(self, watch: bool) -> Self {
        Self { watch, ..self }
    }

    /// Where compiled guests are kept, or `None` to compile every time. It holds native code, so it must not be a
    /// folder that others can write. The default is in the user's cache folder.
    pub fn cache(self, cache: Option<PathBuf>) -> Self {
        Self { cache, ..self }
    }

    /// Compiles mods by running `program`, which given `args` must call [`serve_compiler`](crate::serve_compiler).
    /// Without this they are compiled in the game's process, where `compile_seconds` and `compile_mb` do not hold.
    ///
    /// ```no_run
    /// if std::env::args().any(|argument| argument == "--compile-mod") {
    ///     caffeine::serve_compiler();
    /// }
    /// let game = caffeine::Game::builder("game").compile_with(std::env::current_exe()?, ["--compile-mod"]).open()?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn compile_with(self, program: impl Into<PathBuf>, args: impl IntoIterator<Item: Into<OsString>>) -> Self {
        let args = args.into_iter().map(Into::into).collect();
        Self { compiler: Some(CompilerCommand { program: program.into(), args }), ..self }
    }

    /// Has the window show what this notice holds.
    pub fn notice(self, notice: Notice) -> Self {
        Self { notice, ..self }
    }

    /// Plays scripted input.
    pub fn input_script(self, script: InputScript) -> Self {
        Self { script: Some(script), ..self }
    }

    /// Adds a component, resource or event type that scenes can name and guests can view.
    pub fn register<T: Data>(self) -> Self {
        self.each_world(|world| _ = world.register::<T>())
    }

    /// Calls `setup` with the world of every scene before it is filled, perhaps on another thread. It is the place to
    /// register types and subscribe to events, and not to spawn.
    pub fn each_world(mut self, setup: impl Fn(&mut World) + Send + Sync + 'static) -> Self {
        self.setups.push(Box::new(setup));
        self
    }

    /// Adds a native system, which runs in every scene.
    pub fn system(mut self, order: Order, system: impl FnMut(&mut Tick<'_>) + Send + 'static) -> Self {
        self.natives.push(Native::new(order, system));
        self
    }

    /// Loads the scene, its guests and its assets, and starts the guests.
    pub fn open(mut self) -> Result<Game, Error> {
        let package = Package::open(&self.path)?;
        let problem = |cause| Problem::new(package.manifest().file(), cause);
        let table = package.manifest().game.as_ref();
        let table =
            table.ok_or_else(|| problem("there is no `[game]` table, so this is no game; add one to run it"))?;
        let start = std::mem::take(&mut self.start);
        let default_data = || Some(dirs::data_dir()?.join("caffeine/games").join(&package.manifest().name));
        self.data = self.data.or_else(default_data);
        let mut game = self.with_mods(package.clone())?;
        game.check_mods_left_out()?;
        game.apply_options();
        let library = game.factory.roster().shared_library();
        let draft = match start {
            Start::Manifest => Draft::read(
                &library,
                table.start.as_ref().ok_or_else(|| problem("`[game]` names no scene; set its `start`"))?,
            )?,
            Start::Scene(file) => read_scene(&library, &file)?,
            Start::Bytes(name, bytes) => Draft::parse(&library, &name, &bytes)?,
            Start::Slot(slot) => {
                let path = game.slots.finder(&SlotName::new(&slot).map_err(Error::Request)?)()?;
                game.resume_now(SavedGame::read(&game.factory, &path)?)?;
                return Ok(game);
            }
        };
        game.begin_with(game.factory.open(draft, &Progress::default())?)?;
        Ok(game)
    }

    /// As [`without_scene`](Self::without_scene), with its mods found and compiled.
    pub(crate) fn with_mods(self, package: Package) -> Result<Game, Error> {
        let mut places = self.mods.clone();
        places.folders.iter().chain(&places.developed).try_for_each(|folder| mods_in(folder).map(drop))?;
        let beside = if self.path.is_dir() { &self.path } else { self.path.parent().unwrap_or(Path::new("")) };
        places.folders.insert(0, beside.strip_prefix(".").unwrap_or(beside).join("mods"));
        let mut game = self.without_scene(package)?;
        game.open_mods(places);
        Ok(game)
    }

    /// A game that must be given a scene before it is used.
    pub(crate) fn without_scene(self, package: Package) -> Result<Game, Error> {
        let Self {
            seed, workers, watch: watching, cache, compiler, data, mods, script, setups, natives, notice, ..
        } = self;
        let manifest = package.manifest();
        // Before anything is read, so that no change can fall in between.
        let watch = watching.then(|| Watch::new(&package, mods.developed.as_deref())).transpose()?;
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
                watching,
                pause_requested: false,
            },
            mods: Default::default(),
            slots,
            store_file,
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
    let package = library.game();
    let from_root = library.resolve(&package.manifest().name, &file.to_string_lossy()).ok();
    let from_here =
        || PackagePath::new(file.canonicalize().ok()?.strip_prefix(package.folder()?.root()).ok()?.to_str()?).ok();
    if let Some(path) = from_root.filter(|path| library.has(path) || !file.exists()).or_else(from_here) {
        return Draft::read(library, &path);
    }
    let name = file.display().to_string();
    let bytes =
        read_bounded(file, MAX_SCENE_BYTES).map_err(|error| Problem::new(&name, format!("cannot read it: {error}")))?;
    Draft::parse(library, &name, &bytes)
}
