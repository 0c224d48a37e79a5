//! The whole game, through the command line.
//!
//! After a change to a level or to how things move, `CAFFEINE_BLESS=1 scripts/test platformer::walkthrough` has the
//! autopilot write `walkthrough.txt` again.

use super::{autopilot, folder};
use crate::support::{Outcome, caffeine, checkout, component, read_json};
use serde_json::{Value, json};
use std::{env, fs};

const SCRIPT: &str = "tests/platformer/walkthrough.txt";

/// The report and the last scene.
fn play(workers: &str) -> (Value, Value) {
    let (scratch, script) = (tempfile::tempdir().unwrap(), checkout().join(SCRIPT));
    let text = fs::read_to_string(&script).unwrap();
    let ticks = text.lines().last().and_then(|line| line.strip_prefix("# It ends at tick ")).unwrap();
    let mut run = caffeine();
    run.current_dir(scratch.path()).arg("run").arg(folder()).arg("--input").arg(script);
    run.args(["--headless", "--ticks", ticks, "--workers", workers, "--log", "warn"]);
    run.args(["--data", "data", "--report", "report.json", "--dump", "dump.json"]);
    assert_eq!(Outcome::of(&mut run).succeeded(), "");
    ["report.json", "dump.json"].map(|file| read_json(&scratch.path().join(file))).into()
}

#[test]
fn a_script_plays_from_the_title_to_the_ending_alike_with_any_number_of_workers() {
    if env::var_os("CAFFEINE_BLESS").is_some() {
        fs::write(checkout().join(SCRIPT), autopilot::write_script()).unwrap();
    }
    let (report, ending) = play("0");
    assert_eq!(report["scenes"], json!(["scenes/ending.json"]), "see the top of {} for the cure", file!());
    assert_eq!([&report["failed_loads"], &report["failed_assets"]], [0, 0]);
    let guests = report["guests"].as_array().unwrap().iter().map(|guest| json!([guest["name"], guest["faults"]]));
    assert_eq!(Value::from_iter(guests), json!([["menu", 0], ["level", 0]]));

    let entities = ending["entities"].as_array().unwrap();
    let labels = Vec::from_iter(entities.iter().filter_map(|entity| entity["components"]["Label"]["text"].as_str()));
    for level in ["The Meadow", "The Caves", "The Roastery"] {
        assert!(labels.contains(&level), "{labels:?}");
    }
    assert_eq!(component(&ending, "Notice", "Label")["text"], "That is your best time!");
    assert_eq!(play("4").0["world_hash"], report["world_hash"]);
}

#[test]
fn check_finds_nothing_in_the_game_or_its_mods() {
    let log = Outcome::of(caffeine().arg("check").arg(folder())).succeeded();
    assert!(!log.contains("warning") && log.contains("moon-beans") && log.contains("one-heart"), "{log}");
}
