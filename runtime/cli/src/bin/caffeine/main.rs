//! The `caffeine` command. Bad input exits with 1, and bad usage with 2.
#![forbid(unsafe_code)]

mod arguments;
mod inspect;
mod pack;
mod run;

use arguments::{Arguments, Command};
use caffeine_diagnostics::printable;
use clap::Parser;
use std::io::Write;
use std::process::ExitCode;

fn main() -> ExitCode {
    let Arguments { command, log } = Arguments::parse();
    caffeine::log::set_level(log);
    match execute(command) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // Indented as in the log, so that no line of a guest's text passes for one of ours.
            say(&format!("error: {error}").replace('\n', "\n       "));
            ExitCode::FAILURE
        }
    }
}

fn execute(command: Command) -> anyhow::Result<()> {
    match command {
        Command::New { dir, lang } => {
            caffeine_cli::new(&dir, &lang)?;
            say(&format!("Made {}. Go there, run `caffeine dev`, and edit src/lib.rs while it plays.", dir.display()));
        }
        Command::Build { dir } => {
            let built = caffeine_cli::build(&dir)?;
            if built.is_empty() {
                say("No guest has a `language` and a `source`, so there is nothing to build.");
            }
            built.iter().for_each(|built| say(&format!("Built `{}`: {}", built.guest, built.file.display())));
        }
        Command::Run(options) => run::run(&options, false)?,
        Command::Dev(options) => {
            caffeine_package::Package::open(&options.game)?.folder_to_be("built or watched for changes")?;
            // Before the build, so that a save during it is not missed.
            let _rebuilder = caffeine_cli::Rebuilder::start(&options.game)?;
            caffeine_cli::build_with_lines(&options.game)?;
            run::run(&options, true)?;
        }
        Command::Pack { dir, out } => say(&pack::summary(&caffeine_cli::pack(&dir, out.as_deref())?)),
        Command::Convert { from, out } => {
            let entities = caffeine::tools::convert(&from.file, &out, from.game.as_deref())?;
            say(&format!(
                "Wrote {}, with {entities} {}.",
                out.display(),
                if entities == 1 { "entity" } else { "entities" }
            ));
        }
        Command::Inspect { file, json } => inspect::inspect(&file, json)?,
        Command::View { file, play } => run::view(&file, &play)?,
        Command::ServeCompiler => caffeine::serve_compiler(),
    }
    Ok(())
}

/// Unlike `eprintln!`, it does not panic when nobody reads stderr any more.
fn say(message: &str) {
    let _ = writeln!(std::io::stderr(), "{}", printable(message));
}
