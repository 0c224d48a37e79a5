//! Real maps, against their data and Tiled's own pictures of them.

use crate::support::{Outcome, caffeine, copy_sources, read_json};
use caffeine::glam::{UVec2, Vec2};
use caffeine::{Game, Image};
use caffeine_graphics::tiles::{Layer, Map, Object, Outline, Tile};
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
        let printed = Outcome::of(caffeine().arg("inspect").arg(corpus.join(&file)).args(["--json", "--log", "error"]))
            .succeeded();
        let found: Value = serde_json::from_str(&printed).unwrap();
        assert_eq!((&found["tiles"], &found["objects"]), (&expected["tiles"], &expected["objects"]), "{file}");
    }
}

/// Where Tiled draws what a game does not show: the outlines of shapes, with their shadows, and the pins of points.
/// Its pictures were also made without the templates, and have a small square in the place of each object of one.
fn shapes(game: &Path, file: &str) -> Vec<[Vec2; 2]> {
    let text = fs::read_to_string(game.join(file)).unwrap();
    let has_template = |object: &Object| text.contains(&format!("<object id=\"{}\" template=", object.id));
    let game = Game::builder(game).scene_from_memory("empty", r#"{ "version": 1 }"#).open().unwrap();
    let map = game.assets().load::<Map>(file).unwrap().wait().unwrap();
    let around = |layer: &Layer, object: &Object| {
        let points = match &object.outline {
            Outline::Polygon(all) | Outline::Polyline(all) => {
                Vec::from_iter(all.iter().map(|&at| object.position + at))
            }
            _ => [Vec2::ZERO, Vec2::X, Vec2::Y, Vec2::ONE].map(|at| object.point(at)).into(),
        };
        let margin = if has_template(object) || (object.size == Vec2::ZERO && points.len() == 4) { 32.0 } else { 6.0 };
        let (min, max) = points.iter().fold((Vec2::MAX, Vec2::MIN), |(min, max), &at| (min.min(at), max.max(at)));
        [layer.offset + min - margin, layer.offset + max + margin]
    };
    let objects = map.layers.iter().flat_map(|layer| layer.objects().iter().map(move |object| (layer, object)));
    objects
        .filter(|(_, object)| object.tile == Tile::EMPTY || has_template(object))
        .map(|(layer, object)| around(layer, object))
        .collect()
}

#[test]
#[cfg_attr(not(corpus), ignore = "CAFFEINE_CORPUS names no folder of real files")]
fn every_map_looks_as_tiled_draws_it() {
    let game = tempfile::tempdir().unwrap();
    copy_sources(&maps()[0].0.join("tiled"), &game.path().join("tiled"));
    let mut failures = Vec::new();
    for (corpus, file, _) in maps() {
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
        let (shapes, width) = (shapes(game.path(), &file), found.size().x);
        let counts = |index: u32| {
            let at = UVec2::new(index % width, index / width).as_vec2();
            !shapes.iter().any(|&[min, max]| min.cmple(at).all() && at.cmple(max).all())
        };
        let pairs = (0..).zip(found.pixels().iter().zip(expected.pixels())).filter(|&(index, _)| counts(index));
        let pairs = Vec::from_iter(pairs.map(|(_, pair)| pair));
        let drawn = pairs.iter().filter(|(_, expected)| expected[3] > 0).count();
        let wrong = pairs.into_iter().filter(differs).count();
        println!("{file}: {wrong} of {drawn}");
        assert!(drawn > 1000, "{file}");
        // Tiled turns and scales a tile object with other filtering, and to whole pixels.
        let allowed = if file.contains("sandbox") { drawn / 1000 } else { 0 };
        failures.extend((wrong > allowed).then_some((file, wrong, drawn)));
    }
    assert_eq!(failures, []);
}
