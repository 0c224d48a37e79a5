//! The command line.

use caffeine::log::Level;
use clap::{Args, Parser, Subcommand};
use std::path::PathBuf;

/// A game engine whose gameplay is WebAssembly components, swapped while the game runs.
#[derive(Parser)]
#[command(name = "caffeine", version)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,
    /// The least that is logged: trace, info, warn, error or fatal
    #[arg(long, global = true, value_name = "LEVEL", default_value = "info")]
    pub(crate) log: Level,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Make a small working game
    New {
        /// A folder that is empty or does not exist yet
        dir: PathBuf,
        /// The language of its code
        #[arg(long, default_value = "rust", value_parser = ["rust"])]
        lang: String,
    },
    /// Compile a game's sources to components
    Build {
        /// The folder with caffeine.toml
        #[arg(default_value = ".")]
        dir: PathBuf,
    },
    /// Play a game that has been built
    Run(RunOptions),
    /// Build and play a game, and swap in each change that is saved
    Dev(RunOptions),
}

#[derive(Args)]
pub(crate) struct RunOptions {
    /// The folder with caffeine.toml
    #[arg(default_value = ".")]
    pub(crate) game: PathBuf,
    /// Start in this scene
    #[arg(long, value_name = "FILE")]
    pub(crate) scene: Option<PathBuf>,
    /// What random numbers follow from [default: a new one in a window, 0 with --headless]
    #[arg(long, value_name = "N")]
    pub(crate) seed: Option<u64>,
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
    #[arg(long, value_name = "PNG")]
    pub(crate) screenshot: Option<PathBuf>,
    /// Save the final scene
    #[arg(long, value_name = "JSON")]
    pub(crate) dump: Option<PathBuf>,
    /// Save the run's figures: ticks, entities, the world's hash, timings and guests
    #[arg(long, value_name = "JSON")]
    pub(crate) report: Option<PathBuf>,
}
