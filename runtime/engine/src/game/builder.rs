//! The settings with which a game is opened.

use crate::mods::Places;
use crate::overlay::Notice;
use crate::replay::Recording;
use crate::scene::Setup;
use crate::systems::{Native, Tick};
use caffeine_ecs::{Order, World};
use caffeine_input::InputScript;
use caffeine_jobs::JobPool;
use caffeine_sandbox::CompilerCommand;
use caffeine_schema::Data;
use glam::UVec2;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

/// Settings for opening a [`Game`](super::Game).
#[must_use]
pub struct GameBuilder {
    pub(super) path: PathBuf,
    pub(super) start: Start,
    pub(super) seed: u64,
    pub(super) workers: usize,
    pub(super) watch: bool,
    pub(super) cache: Option<PathBuf>,
    pub(super) compiler: Option<CompilerCommand>,
    pub(super) data: Option<PathBuf>,
    pub(super) mods: Places,
    pub(super) script: Option<InputScript>,
    pub(super) notice: Notice,
    pub(super) setups: Vec<Setup>,
    pub(super) natives: Vec<Native>,
    pub(super) window_size: Option<UVec2>,
    pub(super) density: f32,
    pub(super) tape: Tape,
    pub(super) timeline: usize,
}

/// What becomes of all that enters the game from outside, or where that comes from.
#[derive(Default)]
pub(super) enum Tape {
    #[default]
    None,
    Record(PathBuf),
    Replay(PathBuf),
    RecordInMemory,
    ReplayFromMemory(Box<Recording>),
}

#[derive(Default)]
pub(super) enum Start {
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
            tape: Tape::None,
            timeline: 0,
        }
    }

    /// Takes the place of `size` under `[window]`, also for a game that opens none.
    pub fn window_size(self, points: UVec2) -> Self {
        Self { window_size: Some(points.max(UVec2::ONE)), ..self }
    }

    /// Has [`Game::screenshot`](super::Game::screenshot) draw this many pixels to a point of the window, as a display of high density does.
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

    /// Writes all that enters the game from outside to a file, as it happens. Of what the embedding program does, that is
    /// its input and its swaps: it must do the rest again in a replay.
    pub fn record(self, file: impl Into<PathBuf>) -> Self {
        Self { tape: Tape::Record(file.into()), ..self }
    }

    /// Plays such a file, whose seed, first scene, stored data and window size take the place of any others. The
    /// player's data folder is left alone. [`step`](super::Game::step) gives [`Error::Diverged`](crate::Error::Diverged) once
    /// the game has gone another way, unless files are [watched](Self::watch).
    pub fn replay(self, file: impl Into<PathBuf>) -> Self {
        Self { tape: Tape::Replay(file.into()), ..self }
    }

    pub(crate) fn record_in_memory(self) -> Self {
        Self { tape: Tape::RecordInMemory, ..self }
    }

    pub(crate) fn replay_from_memory(self, recording: Recording) -> Self {
        Self { tape: Tape::ReplayFromMemory(recording.into()), ..self }
    }

    /// Keeps the last 30 seconds in up to so many bytes, for [`seek`](super::Game::seek) and the overlay's timeline. The
    /// default is 0, which keeps none.
    pub fn timeline(self, bytes: usize) -> Self {
        Self { timeline: bytes, ..self }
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
}
