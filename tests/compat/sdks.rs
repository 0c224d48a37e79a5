//! The public names of the SDKs only grow. They are read from the sources' text, so that those which no frozen game uses are held too.

use super::{LANGUAGES, files_in, releases};
use crate::support::{checkout, read_json};
use serde_json::{Value, json};
use std::collections::BTreeSet;

fn is_in_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|character| !is_in_name(character)).filter(|word| !word.is_empty())
}

/// The name that follows these keywords, on each line that starts with one of `starts`.
fn defined<'a>(text: &'a str, starts: &'a [&str], keywords: &'a str) -> impl Iterator<Item = &'a str> {
    let lines = text.lines().filter(|line| starts.iter().any(|start| line.starts_with(start)));
    lines.filter_map(move |line| words(line).find(|word| !keywords.split(' ').any(|keyword| keyword == *word)))
}

fn of_rust(text: &str) -> Vec<&str> {
    let starts = &["pub ", "    pub "];
    let is_item = |name: &&str| !["crate", "self", "super"].contains(name);
    let hidden = Vec::from_iter(text.split("#[doc(hidden)]\n").skip(1).filter_map(|rest| rest.lines().next()));
    let shown = text.lines().filter(|line| !hidden.contains(line) && !line.trim_start().starts_with("pub use"));
    let keywords = "pub const unsafe fn struct enum trait type mod static";
    shown.flat_map(|line| defined(line, starts, keywords)).filter(is_item).collect()
}

/// Those that end in `_` are the SDK's own.
fn of_c(text: &str) -> Vec<&str> {
    let code = text.lines().flat_map(|line| words(line.split("//").next().unwrap()));
    code.filter(|word| word.to_lowercase().starts_with("caf") && !word.ends_with('_')).collect()
}

fn of_python(text: &str) -> Vec<&str> {
    let imports = text.lines().filter(|line| line.starts_with("from ")).map(|line| Vec::from_iter(words(line)));
    let exported = imports.filter_map(|words| match words[..] {
        [.., name, "as", again] if name == again => Some(name),
        _ => None,
    });
    let own = defined(text, &["def ", "class ", "    def "], "def class");
    exported.chain(own).filter(|name| !name.starts_with('_')).collect()
}

fn of_js(text: &str) -> Vec<&str> {
    let lists = text.split("export ").filter_map(|rest| rest.trim_start_matches("type ").strip_prefix('{'));
    let listed = lists.flat_map(|list| list.split('}').next().unwrap().split(',')).filter_map(|it| words(it).last());
    let starts = &["export * as", "export function", "export const", "export class", "export interface"];
    listed.chain(defined(text, starts, "export as function const class interface")).collect()
}

/// Rust's and C's stand alone, since their files may be split. The others have their module.
fn names_in(language: &str) -> BTreeSet<String> {
    let folder = checkout().join("guest-sdk").join(language);
    let read = |file: &str| std::fs::read_to_string(folder.join(file)).unwrap();
    let index = if language == "js" { read("src/index.ts") } else { String::new() };
    let mut names = BTreeSet::new();
    for file in files_in(&folder) {
        let Some((stem, ending)) = file.rsplit_once('.') else { continue };
        let module = stem.trim_end_matches("/__init__").rsplit('/').next().unwrap();
        let is_namespace = || index.contains(&format!("* as {module} from \".{}\"", stem.trim_start_matches("src")));
        let (of, prefix): (fn(&str) -> Vec<&str>, _) = match ending {
            "rs" => (of_rust, String::new()),
            "h" if stem.starts_with("caffeine") => (of_c, String::new()),
            "py" if stem.starts_with("caffeine/") && !module.starts_with('_') => (of_python, format!("{module}.")),
            "ts" if module == "index" || is_namespace() => (of_js, format!("{module}.")),
            _ => continue,
        };
        names.extend(of(&read(&file)).iter().map(|name| format!("{prefix}{name}")));
    }
    names
}

pub(super) fn names() -> Value {
    LANGUAGES.into_iter().map(|language| (language, json!(names_in(language)))).collect()
}

#[test]
fn every_public_name_of_an_sdk_is_still_there() {
    for (language, sample) in LANGUAGES.into_iter().zip(["view_matrix", "caf_emitter_once", "input.axes", "input.axes"])
    {
        let now = names_in(language);
        for release in releases() {
            let frozen: BTreeSet<String> =
                serde_json::from_value(read_json(&release.join("sdks.json"))[language].take()).unwrap();
            assert!(frozen.len() > 200 && frozen.contains(sample), "{language}: {frozen:?}");
            assert_eq!(Vec::from_iter(frozen.difference(&now)), [""; 0], "the SDK for {language} has lost these");
        }
    }
}
