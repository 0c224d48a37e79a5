//! Real maps, against their data and Tiled's own pictures of them.

use crate::support::{Outcome, caffeine, read_json};
use caffeine::Image;
use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};

/// A pixel agrees if no channel differs by more than this.
const TOLERANCE: u8 = 3;

fn maps() -> Vec<(PathBuf, String, Value)> {
    let corpus = PathBuf::from(std::env::var_os("CAFFEINE_CORPUS").unwrap());
    let expected = read_json(&corpus.join("expected.json"));
    let maps = expected.as_object().unwrap().iter().filter(|(_, facts)| facts["tiles"].is_number());
    let maps = Vec::from_iter(maps.map(|(file, facts)| (corpus.clone(), file.clone(), facts.clone())));
    assert!(maps.len() >= 7);
    maps
}

#[test]
#[cfg_attr(not(corpus), ignore = "CAFFEINE_CORPUS names no folder of real files")]
fn every_map_has_the_tiles_and_objects_of_its_data() {
    for (corpus, file, expected) in maps() {
        let printed = Outcome::of(caffeine().arg("inspect").arg(corpus.join(&file)).arg("--json")).succeeded();
        let found: Value = serde_json::from_str(&printed).unwrap();
        assert_eq!((&found["tiles"], &found["objects"]), (&expected["tiles"], &expected["objects"]), "{file}");
    }
}

fn copy(from: &Path, to: &Path) {
    fs::create_dir_all(to).unwrap();
    for entry in from.read_dir().unwrap().map(Result::unwrap) {
        let to = to.join(entry.file_name());
        if entry.path().is_dir() { copy(&entry.path(), &to) } else { _ = fs::copy(entry.path(), to).unwrap() }
    }
}

/// The pixels in which Tiled draws what a game does not show, such as the outline of a shape, are few, and all others
/// must agree. In a map without objects that is every pixel.
#[test]
#[cfg_attr(not(corpus), ignore = "CAFFEINE_CORPUS names no folder of real files")]
fn every_map_looks_as_tiled_draws_it() {
    let game = tempfile::tempdir().unwrap();
    copy(&maps()[0].0.join("tiled"), &game.path().join("tiled"));
    let mut failures = Vec::new();
    for (corpus, file, facts) in maps() {
        let name = Path::new(&file).with_extension("png");
        let expected =
            Image::decode(&fs::read(corpus.join("rendered").join(name.file_name().unwrap())).unwrap()).unwrap();
        let window = format!("[window]\nsize = {}\nbackground = '#000000'", expected.size());
        fs::write(game.path().join("caffeine.toml"), format!("[package]\nname = 'maps'\n[game]\n{window}")).unwrap();
        let arguments = ["view", &file, "--headless", "--ticks", "0", "--screenshot", "out.png"];
        Outcome::of(caffeine().current_dir(game.path()).args(arguments)).succeeded();
        let found = Image::decode(&fs::read(game.path().join("out.png")).unwrap()).unwrap();
        assert_eq!(found.size(), expected.size(), "{file}");

        let differs = |&(found, expected): &(&[u8; 4], &[u8; 4])| {
            let over_black = |channel: usize| (u32::from(expected[channel]) * u32::from(expected[3]) / 255) as u8;
            (0..3).any(|channel| found[channel].abs_diff(over_black(channel)) > TOLERANCE)
        };
        let share =
            found.pixels().iter().zip(expected.pixels()).filter(differs).count() as f64 / found.pixels().len() as f64;
        eprintln!("{file}: {share}");
        failures.extend((share > if facts["objects"] == 0 { 0.0 } else { 0.02 }).then_some((file, share)));
    }
    assert_eq!(failures, []);
}
