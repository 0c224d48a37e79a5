//! What the command says about itself, and that the manual says the same.

use crate::support::{Outcome, assert_mentions, caffeine, checkout};

fn said(arguments: &str) -> String {
    Outcome::of(caffeine().args(arguments.split(' '))).succeeded()
}

fn commands() -> Vec<String> {
    let help = said("--help");
    let lines = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    let names = lines.filter_map(|line| line.split_whitespace().next()).filter(|name| *name != "help");
    let names: Vec<_> = names.map(String::from).collect();
    assert!(names.len() > 10, "{help}");
    names
}

#[test]
fn it_tells_its_version_and_bad_usage_exits_with_2() {
    assert_eq!(said("--version"), format!("caffeine {}\n", env!("CARGO_PKG_VERSION")));
    let Outcome { code, log } = Outcome::of(&mut caffeine());
    assert_eq!(code, Some(2));
    assert_mentions(&log, &["Usage:", "Examples:\n", "caffeine new lander"]);
}

#[test]
fn each_command_has_examples_and_the_manual_has_its_flags() {
    let manual = std::fs::read_to_string(checkout().join("docs/command-line.md")).unwrap();
    let words: Vec<_> = manual.split(|c: char| !c.is_ascii_alphanumeric() && c != '-').collect();
    for name in commands() {
        let help = said(&format!("{name} --help"));
        assert_mentions(&help, &["Examples:\n", &format!("\n  caffeine {name}")]);
        assert_mentions(&manual, &[&format!("`caffeine {name}")]);
        for flag in help.lines().filter_map(|line| line.split_whitespace().next()).filter(|it| it.starts_with("--")) {
            assert!(words.contains(&flag), "the manual lacks `{name} {flag}`");
        }
    }
}

#[test]
fn every_shell_is_told_of_every_command() {
    let commands = commands();
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = said(&format!("completions {shell}"));
        assert_mentions(&script, &commands.iter().map(String::as_str).chain(["standalone"]).collect::<Vec<_>>());
    }
}

#[test]
#[cfg(unix)]
fn bash_completes_commands_flags_and_values() {
    let complete = |line: &str| {
        let ask = r#"eval "$0"; COMP_WORDS=(caffeine "$@"); COMP_CWORD=$#
            _caffeine caffeine "${COMP_WORDS[$#]}" "${COMP_WORDS[$# - 1]}"; echo "${COMPREPLY[*]}""#;
        let mut bash = std::process::Command::new("bash");
        Outcome::of(bash.args(["-c", ask, &said("completions bash")]).args(line.split(' '))).succeeded()
    };
    assert_eq!(["ins", "pack --sta", "new x --lang p"].map(complete), ["inspect\n", "--standalone\n", "python\n"]);
}
