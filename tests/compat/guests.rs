//! A release's conformance game, which calls every function that its WIT had: as it was compiled, and from its sources.

use super::{Scratch, dump};
use crate::languages::for_each_language;
use crate::support::Lab;
use caffeine::input::InputScript;
use serde_json::Value;

/// The languages whose components are small enough to keep.
pub(super) const COMPILED: [&str; 2] = ["rust", "c"];
pub(super) const START: &str = "run conformance/game --headless --seed 1 --input conformance/game/input.txt";
/// The notes that measure text, which follows the font and its shaper.
const MEASURED: [&str; 2] = ["text:", "ui:"];

/// With today's SDK.
pub(super) fn build(release: &Scratch, language: &str) -> Vec<u8> {
    release.run(&format!("build conformance/{language}"));
    release.read(&format!("conformance/{language}/build/main.wasm"))
}

/// The game has ended with the notes of its release. One that `was_interrupted` has resumed once more, on a later step.
#[track_caller]
fn assert_notes(release: &Scratch, dump: &Value, was_interrupted: bool) {
    let notes = dump["entities"].as_array().unwrap().iter().filter_map(|entity| {
        let text = entity["components"]["conformance.Note"]["text"].as_str()?;
        Some(format!("{}: {text}", entity["name"].as_str()?.strip_prefix("note/")?))
    });
    let notes = Vec::from_iter(notes);
    let expected = release.text("conformance/notes.txt");
    assert_eq!(notes.len(), expected.lines().count(), "{notes:#?}");
    for (note, expected) in notes.iter().zip(expected.lines()) {
        let is_near = |(new, old): (&str, &str)| match (new.parse::<f64>(), old.parse::<f64>()) {
            (Ok(new), Ok(old)) => (new - old).abs() <= 0.05 * old,
            _ => new == old,
        };
        let is_measured = MEASURED.iter().any(|name| expected.starts_with(name));
        if was_interrupted && expected.starts_with("main.resumed:") {
            assert!(note != expected && note.contains(" kept+über"), "its private state is lost: {note}");
        } else if !(is_measured && note.split(' ').zip(expected.split(' ')).all(is_near)) {
            assert_eq!(note, expected);
        }
    }
}

/// Plays the whole game, and then from the game that the release saved with this language's SDK.
#[track_caller]
fn assert_plays(release: &Scratch, language: &str, component: &[u8]) {
    release.write("conformance/game/main.wasm", component);
    let load = format!("run conformance/game --headless --data players/{language} --load late");
    for (command, is_loaded) in [(format!("{START} --data players/new"), false), (load, true)] {
        let log = release.run(&format!("{command} --ticks 200 --dump end.json --report report.json"));
        assert_eq!(release.json("report.json")["guests"][0]["faults"], 0, "{log}");
        assert_notes(release, &release.json("end.json"), is_loaded);
    }
}

/// Starts the game with one component, and swaps in the other once the guest has filled its private state and swapped itself.
#[track_caller]
fn assert_swaps(release: &Scratch, first: &[u8], second: &[u8]) {
    release.write("conformance/game/main.wasm", first);
    let script = InputScript::parse("input.txt", &release.read("conformance/game/input.txt")).unwrap();
    let data = tempfile::tempdir().unwrap();
    let builder = Lab::builder(&release.path("conformance/game")).data(data.path());
    let mut game = builder.seed(1).input_script(script).open().unwrap();
    while game.guests().all(|guest| guest.swaps == 0) {
        assert!(game.ticks() < 200, "the guest never swaps itself");
        game.step().unwrap();
    }
    game.step().unwrap();
    game.swap("main", second).unwrap();
    while !game.quit_requested() {
        assert!(game.ticks() < 200, "the game never ends");
        game.step().unwrap();
    }
    let guest = game.guests().next().unwrap();
    assert_eq!((guest.swaps, guest.faults), (2, 0), "{:?}", guest.last_error);
    assert_notes(release, &dump(&game), true);
}

#[test]
fn the_compiled_guests_play_load_and_swap() {
    for release in Scratch::of_each() {
        let [rust, c] = COMPILED.map(|language| release.read(&format!("conformance/{language}.wasm")));
        assert_plays(&release, "rust", &rust);
        std::fs::remove_dir_all(release.path("players/new")).unwrap();
        assert_plays(&release, "c", &c);
        assert_swaps(&release, &rust, &c);
        assert_swaps(&release, &c, &rust);
    }
}

fn the_sources_build_and_do_the_same(language: &str) {
    for release in Scratch::of_each() {
        let component = build(&release, language);
        assert_plays(&release, language, &component);
        if COMPILED.contains(&language) {
            assert_swaps(&release, &release.read(&format!("conformance/{language}.wasm")), &component);
        }
    }
}

for_each_language!(the_sources_build_and_do_the_same: rust, c, python, js);
