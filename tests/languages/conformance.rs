//! The game of `tests/guests/conformance`, in each language.

use super::{conformance_game, for_each_language, place_of, run};
use crate::support::{assert_mentions, checkout, read_json};
use serde_json::{Value, json};
use std::collections::BTreeSet;
use std::fs;
use std::sync::LazyLock;

struct Played {
    dump: Value,
    log: String,
    /// Of the run that is told to fail.
    failure: String,
}

static RUST: LazyLock<Played> = LazyLock::new(|| play("rust"));

fn play(language: &str) -> Played {
    let game = conformance_game(language);
    let game = game.path();
    let command = "run --headless --seed 1 --ticks 200 --input input.txt --log info,imports=trace";
    let log = run(game, &format!("{command} --data one --dump end.json --report report.json")).succeeded();
    let report = read_json(&game.join("report.json"));
    assert_eq!([&report["ticks"], &report["guests"][0]["faults"]], [29, 0], "{log}");
    // Then `side` has just switched over to itself, and the sprite of `start` still shows.
    run(game, "run --headless --seed 1 --ticks 8 --input input.txt --data early --report early.json").succeeded();
    let early = read_json(&game.join("early.json"));
    assert_eq!([&early["scenes"][1], &early["sprites"]], [&json!("scenes/side.json"), &json!(1)]);
    fs::write(game.join("fail.txt"), "").unwrap();
    let failure = run(game, &format!("{command} --data two")).log;
    Played { dump: read_json(&game.join("end.json")), log, failure }
}

fn imports_of_the_wit() -> BTreeSet<String> {
    let mut resolve = wit_parser::Resolve::new();
    let (package, _) = resolve.push_dir(checkout().join("wit")).unwrap();
    let world = &resolve.worlds[resolve.select_world(&[package], Some("guest")).unwrap()];
    let mut names = BTreeSet::new();
    for item in world.imports.values() {
        let wit_parser::WorldItem::Interface { id, .. } = item else { panic!("the world imports {item:?}") };
        let interface = &resolve.interfaces[*id];
        names.extend(interface.functions.keys().map(|name| format!("{}.{name}", interface.name.as_ref().unwrap())));
    }
    names
}

fn calls_every_function_and_ends_as_the_others_do(language: &str) {
    let other = (language != "rust").then(|| play(language));
    let Played { dump, log, failure } = other.as_ref().unwrap_or_else(|| &RUST);
    let sources = checkout().join("tests/guests/conformance");

    let notes = dump["entities"].as_array().unwrap().iter().filter_map(|entity| {
        let text = entity["components"]["conformance.Note"]["text"].as_str()?;
        Some(format!("{}: {text}", entity["name"].as_str()?.strip_prefix("note/")?))
    });
    assert_eq!(Vec::from_iter(notes), Vec::from_iter(fs::read_to_string(sources.join("notes.txt")).unwrap().lines()));
    assert_eq!(*dump, RUST.dump);
    assert_mentions(log, &["info  [conformance/main] drawing 3 things", "warn  [conformance/main/art] 1 crooked"]);
    assert_mentions(failure, &["told to fail", &place_of("told to fail", &sources.join(language))]);
    assert_mentions(failure, &["last seen at the last check\n"]);

    let lines = log.lines().chain(failure.lines());
    let lines = lines.filter(|line| !line.contains("first call of wasi."));
    let called = BTreeSet::from_iter(lines.filter_map(|line| Some(line.split_once("first call of ")?.1.to_owned())));
    assert_eq!(Vec::from_iter(called.symmetric_difference(&imports_of_the_wit())), [""; 0]);
}

for_each_language!(calls_every_function_and_ends_as_the_others_do: rust, c, python, js);
