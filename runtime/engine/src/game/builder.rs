//! Opening a game.

use super::{Game, Picture};
use crate::error::Error;
use crate::guests::{Slot, Source};
use crate::systems::{Native, Tick};
use caffeine_assets::{Assets, FileWatcher};
use caffeine_diagnostics::Problem;
use caffeine_ecs::{Order, Time, World};
use caffeine_graphics::{ImageLoader, Screen};
use caffeine_input::{Input, InputScript};
use caffeine_jobs::JobPool;
use caffeine_package::{Package, PackagePath, ReadErrorKind};
use caffeine_sandbox::{Sandbox, StartReason, definitions};
use caffeine_scene::{MAX_SCENE_BYTES, OnLevelLoaded, SceneFile};
use caffeine_schema::Data;
use glam::UVec2;
use std::io::Read;
use std::path::{Path, PathBuf};

/// Settings for opening a [`Game`].
#[must_use]
pub struct GameBuilder {
    folder: PathBuf,
    scene: Option<PathBuf>,
    seed: u64,
    workers: usize,
    watch: bool,
    cache: Option<PathBuf>,
    script: Option<InputScript>,
    world: World,
    natives: Vec<Native>,
}

impl GameBuilder {
    pub(super) fn new(folder: PathBuf) -> Self {
        let mut world = World::new();
        caffeine_scene::register(&mut world);
        caffeine_input::register(&mut world);
        caffeine_graphics::register(&mut world);
        let cache = std::env::var_os("CAFFEINE_CACHE_DIR").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let cache = cache.or_else(|| Some(dirs::cache_dir()?.join("caffeine"))).map(|folder| folder.join("compiled"));
        let (workers, natives) = (JobPool::default_workers(), Native::built_in());
        Self { folder, scene: None, seed: 0, workers, watch: false, cache, script: None, world, natives }
    }

    /// Starts in another scene: a file of the package, or failing that any file.
    pub fn scene(self, scene: impl Into<PathBuf>) -> Self {
        Self { scene: Some(scene.into()), ..self }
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

    /// Swaps guests and reloads images when their files change. A fault then pauses [`Play`](crate::Play) and never
    /// ends the game.
    pub fn watch(self, watch: bool) -> Self {
        Self { watch, ..self }
    }

    /// Where compiled guests are kept, or `None` to compile every time. It holds native code, so it must not be a
    /// folder that others can write. The default is in the user's cache folder.
    pub fn cache(self, cache: Option<PathBuf>) -> Self {
        Self { cache, ..self }
    }

    /// Plays scripted input.
    pub fn input_script(self, script: InputScript) -> Self {
        Self { script: Some(script), ..self }
    }

    /// Adds a component, resource or event type that scenes can name and guests can view.
    pub fn register<T: Data>(mut self) -> Self {
        self.world.register::<T>();
        self
    }

    /// Adds a native system.
    pub fn system(mut self, order: Order, system: impl FnMut(&mut Tick<'_>) + Send + 'static) -> Self {
        self.natives.push(Native::new(order, system));
        self
    }

    /// Loads the scene, its guests and its assets, and starts the guests.
    pub fn open(self) -> Result<Game, Error> {
        let Self { folder, scene, seed, workers, watch, cache, script, mut world, natives } = self;
        let package = Package::open(folder)?;
        let manifest = package.manifest();
        // Before anything is read, so that no change can fall in between.
        let watcher = watch
            .then(|| FileWatcher::new(package.root(), &[Path::new("target")]))
            .transpose()
            .map_err(Error::device)?;
        let (scene_name, scene, scene_path) = read_scene(&package, scene)?;
        let input = Input::new(manifest)?;

        let sandbox =
            Sandbox::new(cache).map_err(|error| Error::device(format!("cannot start the sandbox: {error}")))?;
        let mut slots = Vec::new();
        for index in scene.guests(&manifest.guests.iter().map(|guest| guest.name.as_str()).collect::<Vec<_>>())? {
            let source = Source::new(&sandbox, &package, &manifest.guests[index]);
            let guest = source.load_file()?;
            slots.push(Slot::new(&manifest.guests[index].name, source, guest));
            let defined = definitions(slots.iter().map(|slot| &slot.guest)).and_then(|shapes| world.migrate(&shapes));
            drop(defined.map_err(|error| slots[slots.len() - 1].source.problem(error))?);
        }

        let jobs = JobPool::new(workers);
        let assets = Assets::new(package.clone(), jobs.clone());
        assets.register(ImageLoader);
        let mut game = Game {
            picture: Picture::new(manifest, &mut world),
            world: world.into(),
            jobs,
            assets,
            input,
            script,
            seed,
            scene: scene_path,
            ticks: 0,
            natives,
            commands: Default::default(),
            slots,
            schedule: Default::default(),
            trials: Vec::new(),
            subscriptions_are_stale: false,
            watcher,
            requests: Vec::new(),
            quit_requested: false,
            pause_requested: false,
            fullscreen_requested: None,
            timings: Default::default(),
        };
        game.begin_scene(&scene_name, &scene)?;
        Ok(game)
    }
}

impl Game {
    fn begin_scene(&mut self, name: &str, scene: &SceneFile) -> Result<(), Error> {
        // Guests subscribe here, and so hear of the scene's entities.
        self.link()?;
        scene.spawn(&mut self.world, &|path| self.assets.request(path).map_err(|error| error.to_string()))?;
        let manifest = self.assets.package().manifest();
        *self.world.resource_mut() = Time::at(0, manifest.game_loop.tick_rate);
        let size = UVec2::from(manifest.window.logical_size.unwrap_or(manifest.window.size));
        *self.world.resource_mut() = Screen { size: size.as_vec2() };
        self.world.publish(OnLevelLoaded { level_name: name.into() }).expect("it is the first of its type");
        self.assets.land_all();
        for slot in 0..self.slots.len() {
            self.start_guest(slot, StartReason::Fresh).map_err(|fault| self.slots[slot].source.problem(fault))?;
        }
        self.assets.land_all();
        self.grant_requests();
        Ok(())
    }
}

/// The scene's name, its content, and its path if it is in the package.
fn read_scene(package: &Package, chosen: Option<PathBuf>) -> Result<(String, SceneFile, Option<PackagePath>), Problem> {
    let manifest_problem = |cause: &str| Problem::new(package.root().join("caffeine.toml").display(), cause);
    let game = package.manifest().game.as_ref();
    let game =
        game.ok_or_else(|| manifest_problem("there is no `[game]` table, so this is no game; add one to run it"))?;
    let path = match chosen {
        None => game.start.clone().ok_or_else(|| manifest_problem("`[game]` names no scene; set its `start`"))?,
        Some(file) => match PackagePath::new(&file.to_string_lossy()) {
            Ok(path) if package.locate(&path).exists() || !file.exists() => path,
            _ => {
                let name = file.display().to_string();
                let bytes =
                    read_outside(&file).map_err(|error| Problem::new(&name, format!("cannot read it: {error}")))?;
                return Ok((name.clone(), SceneFile::parse(&name, &bytes)?, None));
            }
        },
    };
    let bytes = package.read(&path, MAX_SCENE_BYTES).map_err(|error| match &error.kind {
        ReadErrorKind::Missing { hint } if hint.is_empty() => {
            Problem::new(&error.file, "no such file; a scene's path starts at the folder of caffeine.toml")
        }
        _ => error.into(),
    })?;
    let scene = SceneFile::parse(&package.describe(&path), &bytes)?;
    Ok((path.to_string(), scene, Some(path)))
}

fn read_outside(file: &Path) -> std::io::Result<Vec<u8>> {
    let (file, mut bytes) = (std::fs::File::open(file)?, Vec::new());
    if file.metadata()?.len() > MAX_SCENE_BYTES
        || file.take(MAX_SCENE_BYTES + 1).read_to_end(&mut bytes)? as u64 > MAX_SCENE_BYTES
    {
        return Err(std::io::Error::other(format!("a scene is at most {} MiB", MAX_SCENE_BYTES >> 20)));
    }
    Ok(bytes)
}
