//! A release's command lines succeed, and their JSON has its keys.

use super::{Scratch, interfaces};
use crate::support::{Outcome, caffeine};
use serde_json::{Map, Value, json};
use std::collections::BTreeSet;

const PROGRAM: &str = env!("CARGO_BIN_EXE_caffeine");

fn lines(release: &Scratch) -> Vec<String> {
    let text = release.text("commands.txt");
    text.lines().filter_map(|line| line.strip_prefix("caffeine ")).map(Into::into).collect()
}

/// Adds the place and the type of each value, as in `.guests[].name: text`.
fn add_keys(value: &Value, place: &str, keys: &mut BTreeSet<String>) {
    let kind = match value {
        Value::Object(all) => return all.iter().for_each(|(key, it)| add_keys(it, &format!("{place}.{key}"), keys)),
        Value::Array(all) => return all.iter().for_each(|it| add_keys(it, &format!("{place}[]"), keys)),
        Value::Null => "null",
        Value::Bool(_) => "bool",
        Value::Number(_) => "number",
        Value::String(_) => "text",
    };
    keys.insert(format!("{place}: {kind}"));
}

/// Runs them in turn, and gives the keys of each that prints JSON or writes a report.
pub(super) fn play(release: &Scratch) -> Value {
    release.write("module.wasm", interfaces::module_of_everything(release));
    let mut all = Map::new();
    for line in lines(release) {
        let words = Vec::from_iter(line.split(' ').map(|word| if word == "CAFFEINE" { PROGRAM } else { word }));
        let output = caffeine().current_dir(release.path("")).args(&words).output().unwrap();
        let said = [output.stdout.as_slice(), &output.stderr].concat();
        assert!(output.status.success(), "`caffeine {line}`: {}", String::from_utf8_lossy(&said));
        for written in words.iter().filter(|word| word.starts_with("out-")) {
            assert!(release.path(written).exists(), "`caffeine {line}` has not made {written}");
        }
        let json = match words.windows(2).find(|pair| pair[0] == "--report") {
            Some(pair) => release.json(pair[1]),
            None if words.contains(&"--json") => serde_json::from_slice(&output.stdout).unwrap(),
            None => continue,
        };
        let mut keys = BTreeSet::new();
        add_keys(&json, "", &mut keys);
        all.insert(line, json!(keys));
    }
    all.into()
}

#[test]
fn every_command_line_succeeds_and_gives_its_keys() {
    for release in Scratch::of_each() {
        let (old, new) = (release.json("keys.json"), play(&release));
        assert!(old.to_string().contains(".guests[].faults: number"));
        for (line, keys) in old.as_object().unwrap() {
            let gone = keys.as_array().unwrap().iter().filter(|key| !new[line].as_array().unwrap().contains(key));
            assert_eq!(Vec::from_iter(gone), [&Value::Null; 0], "`caffeine {line}`");
        }
    }
}

fn help(command: &[&str]) -> String {
    Outcome::of(caffeine().args(command).arg("-h")).succeeded()
}

fn commands() -> Vec<String> {
    let help = help(&[]);
    let rows = help.lines().skip_while(|line| *line != "Commands:").skip(1).take_while(|line| !line.is_empty());
    rows.filter_map(|row| row.split(' ').nth(2)).filter(|name| !name.is_empty()).map(Into::into).collect()
}

fn flags(command: &[&str]) -> Vec<String> {
    let help = help(command);
    let rows = help.lines().filter(|row| row.trim_start().starts_with('-'));
    rows.filter_map(|row| row.split_whitespace().find(|word| word.starts_with("--"))).map(Into::into).collect()
}

/// Of every command of today's.
pub(super) fn assert_have_every_flag(release: &Scratch) {
    let lines = lines(release);
    let has = |command: &str, flag: &str| {
        lines.iter().any(|line| line.split(' ').next() == Some(command) && line.split(' ').any(|word| word == flag))
    };
    let (commands, common) = (commands(), flags(&[]));
    assert!(commands.contains(&"run".into()) && flags(&["run"]).contains(&"--seed".into()));
    let is_used = |flag: &String| lines.iter().any(|line| line.split(' ').any(|word| word == flag));
    let mut lacking = Vec::from_iter(common.iter().filter(|flag| !is_used(flag)).cloned());
    for command in &commands {
        let flags = if command == "help" { Vec::new() } else { flags(&[command]) };
        let own = flags.iter().filter(|flag| !common.contains(flag)).chain([command]);
        lacking.extend(own.filter(|flag| !has(command, flag)).map(|flag| format!("{command} {flag}")));
    }
    assert!(lacking.is_empty(), "add lines to the release's commands.txt that use {lacking:?}");
}
