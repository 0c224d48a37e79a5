//! Real models, against what three.js makes of them.

use super::{STEERED, Stage};
use crate::support::{GAITS, Outcome, caffeine, read_json};
use serde_json::Value;
use std::path::{Path, PathBuf};

fn corpus() -> PathBuf {
    std::env::var_os("CAFFEINE_CORPUS").unwrap().into()
}

fn inspect(file: &Path, pose: &Value) -> Value {
    let mut command = caffeine();
    command.arg("inspect").arg(file).arg("--json");
    if !pose["clip"].is_null() {
        command.args(["--clip", &pose["clip"].to_string(), "--time", &pose["time"].to_string()]);
    }
    serde_json::from_str(&Outcome::of(&mut command).succeeded()).unwrap()
}

fn numbers(list: &Value) -> Vec<f64> {
    list.as_array().unwrap().iter().map(|number| number.as_f64().unwrap()).collect()
}

#[track_caller]
fn assert_near(found: &Value, expected: &Value, scale: f64, what: &str) {
    let (found, expected) = (numbers(found), numbers(expected));
    let is_near =
        found.len() == expected.len() && found.iter().zip(&expected).all(|(a, b)| (a - b).abs() <= 0.002 * scale);
    assert!(is_near, "{what}: {found:?} is not {expected:?}");
}

#[test]
#[cfg_attr(not(corpus), ignore = "CAFFEINE_CORPUS names no folder of real files")]
fn every_model_has_its_matrices_and_bounds_also_when_baked() {
    let (all, scratch) = (read_json(&corpus().join("expected.json")), tempfile::tempdir().unwrap());
    let models = Vec::from_iter(all.as_object().unwrap().iter().filter(|(_, facts)| facts["poses"].is_array()));
    assert!(models.len() >= 28);
    for (file, expected) in models {
        let (path, poses) = (corpus().join(file), expected["poses"].as_array().unwrap());
        for pose in poses {
            let (found, what) = (inspect(&path, pose), format!("{file}, clip {} at {}", pose["clip"], pose["time"]));
            assert_near(&found["durations"], &expected["durations"], 1.0, &what);
            let nodes = pose["world"].as_object().unwrap();
            assert_eq!(found["world"].as_object().unwrap().len(), nodes.len(), "{what}");
            for (node, matrix) in nodes {
                let largest = numbers(matrix).into_iter().map(f64::abs).fold(1.0, f64::max);
                assert_near(&found["world"][node], matrix, largest, &format!("{what}, node {node}"));
            }
            let [min, max] = ["min", "max"].map(|corner| numbers(&pose["bounds"][corner]));
            let size = min.iter().zip(max).map(|(min, max)| max - min).fold(0.0, f64::max);
            ["min", "max"]
                .iter()
                .for_each(|corner| assert_near(&found["bounds"][corner], &pose["bounds"][corner], size, &what));
        }
        let (baked, last) = (scratch.path().join("baked.caf"), poses.last().unwrap());
        Outcome::of(caffeine().arg("convert").arg(&path).arg(&baked)).succeeded();
        assert_eq!(inspect(&baked, last), inspect(&path, last), "{file}");
    }
}

#[test]
#[cfg_attr(not(corpus), ignore = "CAFFEINE_CORPUS names no folder of real files")]
fn no_joint_of_the_fox_jumps() {
    let fox = std::fs::read(corpus().join("gltf/Fox/glTF-Binary/Fox.glb")).unwrap();
    let clips = [
        (r#""idle""#, r#""Survey""#),
        (r#""walk""#, r#""Walk""#),
        (r#""run""#, r#""Run""#),
        (r#""playback": "once""#, r#""clip": "Survey""#),
    ];
    let machine = clips.iter().fold(GAITS.to_owned(), |text, (ours, its)| text.replace(ours, its));
    let open = || {
        let mut stage = Stage::with(STEERED, "", &[("fox.glb", &fox), ("gaits.json", machine.as_bytes())]);
        let model = stage.game.assets().load_now("fox.glb").unwrap();
        stage.game.world_mut().get_mut::<caffeine::types::Model3D>(stage.hero).unwrap().model = model;
        stage
    };
    super::blends::assert_smooth(open, 0.1);
}
