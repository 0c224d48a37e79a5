//! This program as `pack --standalone` leaves it: under a game's name, with that game beside it.

use crate::arguments::{PlayerArguments, RunOptions, SessionOptions};
use crate::measuring::measure;
use crate::run::{find_game, interruption, open, play};
use anyhow::{Result, anyhow, ensure};
use caffeine::{Game, Play};
use caffeine_diagnostics::{error, printable};
use caffeine_package::Package;
use clap::{CommandFactory, FromArgMatches};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub(crate) struct Player {
    name: String,
    game: PathBuf,
}

impl Player {
    /// Also where the game is missing but was meant, as when a player has moved the program alone and clicks on it.
    pub(crate) fn find() -> Option<Self> {
        let program = std::env::current_exe().ok()?;
        let program = if program.is_symlink() { program.canonicalize().ok()? } else { program };
        let (name, game) = (program.file_stem()?.to_string_lossy().into_owned(), caffeine_cli::game_beside(&program));
        let is_meant = std::env::args_os().len() <= 1 && !name.to_lowercase().starts_with("caffeine");
        (game.exists() || is_meant).then_some(Self { name, game })
    }

    /// Exits on bad usage, `--help` and `--version`.
    pub(crate) fn arguments(&self) -> PlayerArguments {
        let mut command = PlayerArguments::command().name(self.name.clone());
        let mut version = format!("(Caffeine {})", env!("CARGO_PKG_VERSION"));
        if let Ok(package) = Package::open(&self.game) {
            command = command.about(format!("Plays {}.", printable(title(&package))));
            version.insert_str(0, &format!("{} ", package.manifest().version));
        }
        PlayerArguments::from_arg_matches(&command.version(version).get_matches()).unwrap_or_else(|error| error.exit())
    }

    /// A player has no terminal to read, so what goes wrong is shown too.
    pub(crate) fn run(self, session: SessionOptions) -> Result<ExitCode> {
        let options = RunOptions { package: self.game, game: None, session };
        let (screen, mut name, mut has_opened) = (Play::new().stop_on(interruption()?), self.name, false);
        let played = measure(&options.session.play, || {
            let package = open_package(&options.package)?;
            name = title(&package).into();
            let opening = opening(options.clone(), package);
            let opened =
                if options.session.play.headless { Some(opening()) } else { screen.wait_for(&name, opening)? };
            let Some(game) = opened.transpose()? else { return Ok(()) };
            has_opened = true;
            play(game, &options.session.play, options.session.play.ticks, options.session.save.as_deref())
        });
        if let Err(failure) = &played {
            // The game's own window has shown the others.
            let is_of_device = matches!(failure.downcast_ref(), Some(caffeine::Error::Device(_)));
            if options.session.play.is_watched() && (is_of_device || !has_opened) {
                error!("engine", "{name} cannot start: {failure}");
                caffeine::log::flush();
                screen.show_failure(&name, &failure.to_string(), !is_of_device);
                return Ok(ExitCode::FAILURE);
            }
        }
        played.map(|()| ExitCode::SUCCESS)
    }
}

fn open_package(game: &Path) -> Result<Package> {
    let cure = "keep the program in the game's folder, under the name that it came with";
    ensure!(game.exists(), "{}: the game's files are missing; {cure}", game.display());
    Package::open(game).map_err(|problem| anyhow!("{problem}\nThe game's files may be damaged: install it again."))
}

fn opening(options: RunOptions, package: Package) -> impl FnOnce() -> Result<Game> + Send {
    move || open(&options, &package, &find_game(&package, &options)?, None)
}

fn title(package: &Package) -> &str {
    package.manifest().game.as_ref().map_or(&package.manifest().name, |game| &game.title)
}
