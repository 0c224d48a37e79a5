//! The command line.

use caffeine::log::Filter;
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, CommandFactory, FromArgMatches, Parser, Subcommand};
use std::path::PathBuf;

/// A game engine whose gameplay is WebAssembly components, swapped while the game runs.
#[derive(Parser)]
#[command(name = "caffeine", version)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
    #[command(flatten)]
    pub(crate) log: LogOptions,
}

impl Arguments {
    /// Exits on bad usage, `--help` and `--version`.
    pub(crate) fn read() -> Self {
        Self::from_arg_matches(&command().get_matches()).unwrap_or_else(|error| error.exit())
    }
}

pub(crate) fn command() -> clap::Command {
    crate::examples::add_to(Arguments::command())
}

/// Plays the game beside this program.
#[derive(Parser)]
pub(crate) struct PlayerArguments {
    #[command(flatten)]
    pub(crate) session: SessionOptions,
    #[command(flatten)]
    pub(crate) log: LogOptions,
}

#[derive(Args)]
pub(crate) struct LogOptions {
    /// The least that is logged: trace, info, warn, error or off; also by category, as in `warn,lander=trace`
    #[arg(long = "log", global = true, value_name = "FILTER", default_value = "info", display_order = 100)]
    pub(crate) filter: Filter,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Make a small working game or mod
    New {
        /// A folder that is empty or does not exist yet
        dir: PathBuf,
        /// The language of its code
        #[arg(long, default_value = "rust", value_parser = LANGUAGES)]
        lang: String,
        /// Make a mod of this game, a folder or a zip
        #[arg(long, value_name = "GAME", value_parser = package())]
        mod_of: Option<PathBuf>,
    },
    /// Compile the sources of a game or a mod to components
    Build {
        /// The folders with a caffeine.toml, in turn
        #[arg(default_value = ".", value_name = "DIR")]
        dirs: Vec<PathBuf>,
    },
    /// Play a game that has been built, or a mod in its game
    Run(RunOptions),
    /// Build and play a game or a mod, and swap in each change that is saved
    Dev {
        #[command(flatten)]
        run: RunOptions,
        /// The most memory for going back through the last 30 seconds; 0 turns that off
        #[arg(long, value_name = "MIB", default_value_t = 512, value_parser = clap::value_parser!(u32).range(..=1 << 20))]
        timeline_mb: u32,
    },
    /// Find the mistakes in a game or a mod, and tell what a mod may do; it builds nothing
    Check {
        /// The folder with caffeine.toml, or a zip of it
        #[arg(default_value = ".", value_parser = package())]
        package: PathBuf,
        #[command(flatten)]
        mods: ModOptions,
        #[command(flatten)]
        determinism: DeterminismOptions,
    },
    /// Write the types of a built game or mod as source code, for a mod that uses them
    Types(TypesOptions),
    /// Write the engine's WIT package, for a language that has no SDK
    Wit {
        /// The folder to write its files into
        #[arg(default_value = "wit")]
        dir: PathBuf,
    },
    /// Make a component of a core wasm module, for a language that has no SDK
    Wrap {
        /// A module whose imports and exports follow the WIT; it may import WASI 0.1
        module: PathBuf,
        /// The component to write
        out: PathBuf,
    },
    /// Make one zip of a built game or mod, or a folder that plays by itself, to hand out
    Pack {
        /// The folder with caffeine.toml
        #[arg(default_value = ".")]
        dir: PathBuf,
        /// The zip to write or a folder for it; with --standalone, the folder [default: NAME-VERSION in the current one]
        #[arg(long, value_name = "PATH")]
        out: Option<PathBuf>,
        /// Make a folder with the game, its mods and a program that plays it with nothing installed
        #[arg(long)]
        standalone: bool,
        /// This version of `caffeine` for the players' system [default: the one that is running]
        #[arg(long, value_name = "FILE", requires = "standalone")]
        runtime: Option<PathBuf>,
    },
    /// Turn a scene from JSON into .caf or back, or bake a glTF model into .caf
    Convert {
        #[command(flatten)]
        from: FileOptions,
        /// The file to write, whose name ends in .caf or .json
        out: PathBuf,
    },
    /// Tell what the engine reads from an asset, a scene, a saved game or a store
    Inspect {
        #[command(flatten)]
        file: FileOptions,
        /// Print it as JSON
        #[arg(long)]
        json: bool,
        /// Pose a model by this clip: its number from 0, or its name
        #[arg(long, value_name = "INDEX")]
        clip: Option<String>,
        /// How far into that clip
        #[arg(long, value_name = "SECONDS", requires = "clip", default_value_t = 0.0, value_parser = seconds)]
        time: f32,
    },
    /// Show an image, a font, a sprite sheet, a map, a sound, a model or a scene in a window; drag to pan, and turn the wheel to zoom
    View {
        #[command(flatten)]
        file: FileOptions,
        #[command(flatten)]
        play: PlayOptions,
    },
    /// Print the script with which a shell completes these commands
    Completions {
        /// Whose script
        shell: clap_complete::Shell,
    },
}

/// A folder that `pack --standalone` has made stands for the game in it.
fn package() -> impl TypedValueParser<Value = PathBuf> {
    PathBufValueParser::new().map(|path| caffeine_cli::standalone_game(&path).unwrap_or(path))
}

fn seconds(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|seconds: &f32| seconds.is_finite()).ok_or("it must be a number of seconds")
}

const LANGUAGES: [&str; 4] = ["rust", "c", "python", "js"];
/// As the only argument: compile one mod for the process that started this one.
pub(crate) const SERVE_COMPILER: &str = "serve-compiler";

#[derive(Args)]
pub(crate) struct TypesOptions {
    /// The folder with caffeine.toml, or a zip of it
    #[arg(required_unless_present = "engine", value_parser = package())]
    pub(crate) package: Option<PathBuf>,
    /// The components, resources and events to write [default: all]
    #[arg(value_name = "TYPE")]
    pub(crate) types: Vec<String>,
    /// Write the engine's own types, as its SDK has them
    #[arg(long, conflicts_with = "package")]
    engine: bool,
    /// The language to write [default: that of --out, or else of the project in the current folder, or else rust]
    #[arg(long, value_parser = LANGUAGES)]
    pub(crate) lang: Option<String>,
    /// The file to write [default: standard output]
    #[arg(long, value_name = "FILE")]
    pub(crate) out: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct FileOptions {
    /// The file to read
    pub(crate) file: PathBuf,
    /// The game, a folder or a zip, whose types and files a scene uses [default: the one that holds the file]
    #[arg(long, value_name = "GAME", value_parser = package())]
    pub(crate) game: Option<PathBuf>,
}

#[derive(Args)]
pub(crate) struct ModOptions {
    /// For a mod, its game [default: that of `[dev] game`, or the one in whose `mods` folder it lies]
    #[arg(long, value_name = "GAME", value_parser = package())]
    pub(crate) game: Option<PathBuf>,
    /// Load the mods in this folder, or this one mod, besides those in the game's `mods`; it may be repeated
    #[arg(long, value_name = "DIR")]
    pub(crate) mods: Vec<PathBuf>,
}

#[derive(Args)]
pub(crate) struct DeterminismOptions {
    /// Play the game in several ways, and find a guest that keeps state outside its `save`
    #[arg(long)]
    pub(crate) determinism: bool,
    /// For how long
    #[arg(long, value_name = "N", requires = "determinism", default_value_t = 600)]
    pub(crate) ticks: u64,
    /// Play this script [default: keys and clicks that it makes up]
    #[arg(long, value_name = "FILE", requires = "determinism")]
    pub(crate) input: Option<PathBuf>,
    /// Start in this scene
    #[arg(long, value_name = "FILE", requires = "determinism")]
    pub(crate) scene: Option<PathBuf>,
    /// What random numbers follow from
    #[arg(long, value_name = "N", requires = "determinism", default_value_t = 0)]
    pub(crate) seed: u64,
}

#[derive(Args, Clone)]
pub(crate) struct RunOptions {
    /// The folder with caffeine.toml or, for `run`, a zip of it
    #[arg(default_value = ".", value_parser = package())]
    pub(crate) package: PathBuf,
    /// For a mod, its game [default: that of `[dev] game`, or the one in whose `mods` folder it lies]
    #[arg(long, value_name = "GAME", value_parser = package())]
    pub(crate) game: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) session: SessionOptions,
}

#[derive(Args, Clone)]
pub(crate) struct SessionOptions {
    /// Load the mods in this folder, or this one mod, besides those in the game's `mods`; it may be repeated
    #[arg(long, value_name = "DIR")]
    pub(crate) mods: Vec<PathBuf>,
    /// Have this mod off, whatever the player has chosen; it may be repeated
    #[arg(long, value_name = "NAME")]
    pub(crate) without_mod: Vec<String>,
    /// Start in this scene
    #[arg(long, value_name = "FILE")]
    pub(crate) scene: Option<PathBuf>,
    /// Start from the saved game in this slot
    #[arg(long, value_name = "SLOT", conflicts_with_all = ["scene", "seed"])]
    pub(crate) load: Option<String>,
    /// Save the game in this slot at the end
    #[arg(long, value_name = "SLOT")]
    pub(crate) save: Option<String>,
    /// Where saved games and the persistent store are kept [default: in the user's data folder]
    #[arg(long, value_name = "DIR")]
    pub(crate) data: Option<PathBuf>,
    /// What random numbers follow from [default: a new one in a window, 0 with --headless]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Write all that enters the game from outside to this file, for --replay
    #[arg(long, value_name = "FILE")]
    pub(crate) record: Option<PathBuf>,
    /// Play a recording again, and fail if the game goes another way; under `dev` it plays with the code of today
    #[arg(long, value_name = "FILE")]
    #[arg(conflicts_with_all = ["record", "scene", "load", "save", "seed", "input", "size", "without_mod"])]
    pub(crate) replay: Option<PathBuf>,
    #[command(flatten)]
    pub(crate) play: PlayOptions,
}

#[derive(Args, Clone)]
pub(crate) struct PlayOptions {
    /// Threads beside the main one [default: cores - 1]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(..=256))]
    pub(crate) workers: Option<u16>,
    /// Open no window, and run as fast as it goes
    #[arg(long)]
    pub(crate) headless: bool,
    /// Stop after this many ticks
    #[arg(long, value_name = "N")]
    pub(crate) ticks: Option<u64>,
    /// Play scripted input, with lines such as `30 press Space`
    #[arg(long, value_name = "FILE")]
    pub(crate) input: Option<PathBuf>,
    /// Save a picture of the end
    #[arg(long, value_name = "PNG", help_heading = "Results")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Save the sound of every tick, as 16-bit stereo at 48 kHz
    #[arg(long, value_name = "WAV", help_heading = "Results")]
    pub(crate) audio_out: Option<PathBuf>,
    /// The size of the window, in place of the manifest's, such as 640x360
    #[arg(long, value_name = "WxH", value_parser = size)]
    pub(crate) size: Option<[u32; 2]>,
    /// Pixels to a point in the picture of a headless run, as on a display of high density [default: 1]
    #[arg(long, value_name = "N", value_parser = density, requires = "headless")]
    pub(crate) density: Option<f32>,
    /// Save the final scene, as JSON or, if the name ends so, as .caf
    #[arg(long, value_name = "JSON", help_heading = "Results")]
    pub(crate) dump: Option<PathBuf>,
    /// Save the run's figures: ticks, entities, the world's hash, timings, guests, mods and the profile
    #[arg(long, value_name = "JSON", help_heading = "Results")]
    pub(crate) report: Option<PathBuf>,
    /// Save what each thread did and when, as JSON that ui.perfetto.dev opens
    #[arg(long, value_name = "FILE", help_heading = "Results")]
    pub(crate) trace: Option<PathBuf>,
}

fn size(text: &str) -> Result<[u32; 2], &'static str> {
    let side = |side: &str| side.trim().parse().ok().filter(|side| (1..=16_384).contains(side));
    let sides = text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("write a width and a height from 1 to 16384, as in 640x360")
}

fn density(text: &str) -> Result<f32, &'static str> {
    text.parse().ok().filter(|density| (1.0..=4.0).contains(density)).ok_or("write a number from 1 to 4")
}

impl PlayOptions {
    /// A run with no window or of a set length is a script's, and nobody is there to read a message or to mend a mistake.
    pub(crate) fn is_watched(&self) -> bool {
        !self.headless && self.ticks.is_none()
    }
}
