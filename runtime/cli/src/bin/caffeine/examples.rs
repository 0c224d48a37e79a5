//! The examples that `--help` ends with.

use clap::Command;
use std::fmt::Write;

/// A command line without its `caffeine`, and what it does.
type Example = (&'static str, &'static str);

const FIRST_STEPS: [Example; 4] = [
    ("new lander", "Make a game"),
    ("dev lander", "Play it, and swap in each edit that is saved"),
    ("pack lander --standalone", "Make a folder to give to players"),
    ("help run", "Show the flags and examples of one command"),
];

const OF_COMMANDS: &[Example] = &[
    ("new lander", "A game in Rust"),
    ("new lander --lang python", "The same in Python"),
    ("new hats --mod-of lander", "A mod of that game"),
    ("build", "The project in this folder"),
    ("build lander hats", "A game, and then a mod"),
    ("run lander", "Play it in a window"),
    ("run lander-0.1.0.zip --mods my-mods", "Play a zip, with more mods"),
    ("run --headless --ticks 600 --input walk.txt --report report.json", "Test it in CI"),
    ("run --record bug.rec", "Record a run"),
    ("run --replay bug.rec", "Watch it again"),
    ("dev", "Work on the game in this folder"),
    ("dev --scene scenes/boss.json --seed 7", "Go straight to one scene, the same each time"),
    ("dev hats --game lander", "Work on a mod inside its game"),
    ("check", "Find the mistakes in this project"),
    ("check hats.zip --game lander", "See what a stranger's mod may do"),
    ("check --determinism", "Find state that a save would lose"),
    ("types ../lander --out src/lander.rs", "All of a game's types, for a mod in Rust"),
    ("types ../lander Fuel --lang python", "Print one of them in Python"),
    ("wit sdk/wit", "Write it for a generator of bindings"),
    ("wrap main.core.wasm build/main.wasm", "Wrap what a compiler has made"),
    ("pack", "Write NAME-VERSION.zip"),
    ("pack --standalone", "Write the folder NAME-VERSION, which plays by itself"),
    ("pack --standalone --runtime caffeine.exe --out for-windows", "The same for another system"),
    ("convert scenes/main.json scenes/main.caf", "Make a scene quick to load"),
    ("convert scenes/main.caf main.json", "Make it readable again"),
    ("convert fox.glb fox.caf", "Bake a model"),
    ("inspect art/hero.json", "List the frames and clips of a sprite sheet"),
    ("inspect fox.glb --clip Run --time 0.5 --json", "Tell a model's pose, for a script"),
    ("view fox.glb", "Orbit a model, and play its clips"),
    ("view maps/cave.tmx --headless --screenshot cave.png", "Save a picture of a map"),
    ("completions bash > ~/.local/share/bash-completion/completions/caffeine", "For bash, once that folder exists"),
    ("completions zsh > ~/.zfunc/_caffeine", "For zsh, with that folder in `fpath`"),
    ("completions fish > ~/.config/fish/completions/caffeine.fish", "For fish"),
    ("completions powershell >> $PROFILE", "For PowerShell"),
];

pub(crate) fn add_to(command: Command) -> Command {
    command.after_help(text(FIRST_STEPS.iter())).mut_subcommands(|command| {
        let examples = text(OF_COMMANDS.iter().filter(|(line, _)| line.split(' ').next() == Some(command.get_name())));
        command.after_help(examples)
    })
}

fn text<'a>(examples: impl Iterator<Item = &'a Example>) -> String {
    let heading = *clap::builder::Styles::default().get_header();
    examples.fold(format!("{heading}Examples:{heading:#}"), |mut text, (line, what)| {
        let _ = write!(text, "\n  # {what}\n  caffeine {line}");
        text
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::arguments::command;
    use clap::error::ErrorKind;

    #[test]
    fn every_command_has_an_example_and_every_example_parses() {
        command().debug_assert();
        for name in command().get_subcommands().map(Command::get_name) {
            assert!(OF_COMMANDS.iter().any(|(line, _)| line.split(' ').next() == Some(name)), "{name}");
        }
        for (line, _) in FIRST_STEPS.iter().chain(OF_COMMANDS) {
            let words = line.split(' ').take_while(|word| !word.starts_with('>'));
            if let Err(error) = command().try_get_matches_from(["caffeine"].into_iter().chain(words)) {
                assert_eq!(error.kind(), ErrorKind::DisplayHelp, "{line}: {error}");
            }
        }
    }
}
