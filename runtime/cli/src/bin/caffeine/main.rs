//! The `caffeine` command. Bad input exits with 1, and bad usage with 2.
#![forbid(unsafe_code)]

mod arguments;
mod categories;
mod check;
mod dev;
mod examples;
mod inspect;
mod measuring;
mod pack;
mod player;
mod recording;
mod run;
mod types;

use arguments::{Arguments, Command, PlayerArguments, SERVE_COMPILER};
use caffeine::log::Filter;
use caffeine_diagnostics::{Level, Logger, printable};
use player::Player;
use std::io::{ErrorKind, Write};
use std::path::Path;
use std::process::ExitCode;

fn main() -> ExitCode {
    // First, since that process has no memory to spare for a logger's thread.
    if std::env::args_os().skip(1).eq([SERVE_COMPILER]) {
        caffeine::serve_compiler();
    }
    if let Some(player) = Player::find() {
        let PlayerArguments { session, log } = player.arguments();
        return logging(log.filter, |_| player.run(session));
    }
    let Arguments { command, log } = Arguments::read();
    logging(log.filter, |level| execute(command, level))
}

fn logging(filter: Filter, body: impl FnOnce(Level) -> anyhow::Result<ExitCode>) -> ExitCode {
    let level = filter.level();
    caffeine::log::set_filter(filter);
    let _logger = Logger::install();
    body(level).unwrap_or_else(|error| {
        // Indented as in the log, so that no line of a guest's text passes for one of ours.
        say(&format!("error: {error}").replace('\n', "\n       "));
        ExitCode::FAILURE
    })
}

fn execute(command: Command, log: Level) -> anyhow::Result<ExitCode> {
    match command {
        Command::New { dir, lang, mod_of } => {
            match mod_of {
                Some(game) => caffeine_cli::new_mod(&dir, &lang, &game)?,
                None => caffeine_cli::new(&dir, &lang)?,
            }
            say(&format!(
                "Made {}. Go there, run `caffeine dev`, and edit the code in src while it plays.",
                dir.display()
            ));
        }
        Command::Build { dirs } => dirs.iter().try_for_each(|dir| build(dir))?,
        Command::Run(options) => run::run(&options)?,
        Command::Dev { run, timeline_mb } => dev::dev(&run, (timeline_mb as usize).saturating_mul(1 << 20))?,
        Command::Check { package, mods, determinism } => return check::check(&package, &mods, &determinism, log),
        Command::Types(options) => types::types(&options)?,
        Command::Wit { dir } => {
            caffeine_cli::write_wit(&dir)?;
            say(&format!("Wrote the package caffeine:engine into {}. A guest's world is `guest`.", dir.display()));
        }
        Command::Wrap { module, out } => {
            caffeine_cli::wrap(&module, &out, Path::new("."))?;
            say(&format!("Wrote {}.", out.display()));
        }
        Command::Pack { dir, out, standalone: false, .. } => {
            say(&pack::summary(&caffeine_cli::pack(&dir, out.as_deref())?))
        }
        Command::Pack { dir, out, standalone: true, runtime } => {
            pack::standalone(&dir, out.as_deref(), runtime.as_deref())?
        }
        Command::Convert { from, out } => {
            let content = caffeine::tools::convert(&from.file, &out, from.game.as_deref(), run::for_files()?)?;
            say(&format!("Wrote {}, with {content}.", out.display()));
        }
        Command::Inspect { file, json, clip, time } => {
            inspect::inspect(&file, &caffeine::tools::Moment { clip, time }, json)?
        }
        Command::View { file, play } => run::view(&file, &play)?,
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut arguments::command(), "caffeine", &mut script);
            print(&String::from_utf8(script)?)?
        }
    }
    Ok(ExitCode::SUCCESS)
}

fn build(dir: &Path) -> anyhow::Result<()> {
    let built = caffeine_cli::build(dir)?;
    if built.is_empty() {
        say(&format!("No guest of {} has a `language` and a `source`, so there is nothing to build.", dir.display()));
    }
    built.iter().for_each(|built| say(&format!("Built `{}`: {}", built.guest, built.file.display())));
    Ok(())
}

/// Writes a result. A reader that has seen enough is no error.
fn print(text: &str) -> anyhow::Result<()> {
    caffeine::log::flush();
    match std::io::stdout().write_all(printable(text).as_bytes()) {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

/// Unlike `eprintln!`, it does not panic when nobody reads stderr any more.
fn say(message: &str) {
    caffeine::log::flush();
    let _ = writeln!(std::io::stderr(), "{}", printable(message));
}
