//! What the command says when it cannot go on: the cause, and the cure.

use crate::support::{Lab, Outcome, caffeine, small_game};
use std::fs;

const GUEST: &str = "[[guest]]\nname = 'main'\nfile = 'main.wasm'\n";

fn run_with_guest(component: &[u8]) -> Outcome {
    let game = small_game(GUEST, "");
    fs::write(game.path().join("main.wasm"), component).unwrap();
    Outcome::of(caffeine().arg("run").arg(game.path()).args(["--headless", "--ticks", "1"]))
}

/// A real guest, with every mention of one name changed to another of its length.
fn patched(from: &str, to: &str) -> Vec<u8> {
    let mut component = Lab::component("v3");
    let places: Vec<_> = (0..component.len()).filter(|&at| component[at..].starts_with(from.as_bytes())).collect();
    assert!(!places.is_empty());
    places.into_iter().for_each(|at| component[at..][..to.len()].copy_from_slice(to.as_bytes()));
    component
}

#[test]
fn files_that_are_not_guests() {
    run_with_guest(&Lab::component("v3")).succeeded();
    let wat = |text| wat::parse_str(text).unwrap();
    run_with_guest(b"#!/bin/sh").failed_with(&["main.wasm", "not WebAssembly", "caffeine build"]);
    run_with_guest(b"").failed_with(&["main.wasm", "partly written", "caffeine build"]);
    run_with_guest(&wat("(module)")).failed_with(&["main.wasm", "core WebAssembly module", "caffeine build"]);
    run_with_guest(&wat("(component)")).failed_with(&["main.wasm", "not a Caffeine guest", "Caffeine SDK"]);
    run_with_guest(&patched("engine/log@", "engine/lag@"))
        .failed_with(&["`caffeine:engine/lag@1.0.0`", "does not offer"]);
}

#[test]
fn a_guest_for_a_newer_api() {
    for newer in ["1.1.0", "2.0.0"] {
        let component = patched("@1.0.0", &format!("@{newer}"));
        run_with_guest(&component).failed_with(&[
            "main.wasm",
            &format!("version {newer}"),
            "has 1.0.0",
            "update Caffeine",
        ]);
    }
    run_with_guest(&patched("@1.0.0", "@1.0.7")).succeeded();
}

#[test]
fn missing_files() {
    let game = small_game("", "");
    let run = |flags: &[&str]| {
        Outcome::of(caffeine().current_dir(game.path()).args(["run", "--headless", "--ticks", "1"]).args(flags))
    };
    run(&["nowhere"]).failed_with(&["nowhere", "caffeine new"]);
    run(&["--scene", "mian.json"]).failed_with(&["mian.json", "no such file", "main.json"]);
    run(&["--input", "keys.txt"]).failed_with(&["keys.txt", "cannot read the input script"]);
    run(&["--report", "out/report.json"]).failed_with(&["out/report.json", "there is no folder out"]);
    assert_eq!(run(&["--workers", "many"]).code, Some(2));
}

#[test]
fn a_mistake_in_a_scene_has_its_line() {
    let game = small_game("", "\n{ \"components\": {\n  \"Positon2D\": {} } }");
    Outcome::of(caffeine().arg("run").arg(game.path())).failed_with(&["main.json:3:3", "did you mean `Position2D`?"]);
}

#[test]
#[cfg(target_os = "linux")]
fn no_display() {
    let game = small_game("", "");
    Outcome::of(caffeine().arg("run").arg(game.path())).failed_with(&["no display", "--headless"]);
}

#[test]
#[cfg(target_os = "linux")]
fn no_gpu_matters_only_for_a_picture() {
    let game = small_game("", "");
    let mut run = caffeine();
    run.current_dir(game.path()).env("VK_DRIVER_FILES", "none.json").env("VK_ICD_FILENAMES", "none.json");
    Outcome::of(run.args(["run", "--headless", "--ticks", "1"])).succeeded();
    Outcome::of(run.args(["--screenshot", "end.png"])).failed_with(&["GPU", "mesa-vulkan-drivers"]);
}

#[test]
#[cfg(unix)]
fn ctrl_c_ends_a_headless_run_with_its_results() {
    use crate::support::{Running, read_json};

    let game = small_game("", r##"{ "components": { "Sprite": { "tint": "#f008" } } }"##);
    let mut run = caffeine();
    let mut running = Running::start(run.current_dir(game.path()).args([
        "run",
        "--headless",
        "--dump",
        "end.json",
        "--log",
        "trace",
    ]));
    running.expect("playing");
    running.interrupt();
    running.finish().succeeded();
    let tint = &read_json(&game.path().join("end.json"))["entities"][0]["components"]["Sprite"]["tint"];
    assert_eq!(*tint, serde_json::json!([1.0, 0.0, 0.0, 0.53333336]));
}
