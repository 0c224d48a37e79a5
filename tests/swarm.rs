//! The example game, through the command line.

use crate::support::{Outcome, caffeine, read_json, swarm_folder};
use caffeine::glam::Vec2;
use caffeine::input::InputScript;
use caffeine::types::{Player, Position2D};
use caffeine::{Game, Image};
use serde_json::{Value, json};
use std::fs;

const FLIGHT: &str = "10 press D\n70 release D\n100 press Space\n101 release Space\n200 press Up\n230 release Up\n";

fn report(flags: &[&str]) -> Value {
    let scratch = tempfile::tempdir().unwrap();
    fs::write(scratch.path().join("flight.txt"), FLIGHT).unwrap();
    let mut run = caffeine();
    run.current_dir(scratch.path()).arg("run").arg(swarm_folder()).args(flags);
    Outcome::of(run.args(["--headless", "--input", "flight.txt", "--report", "report.json"])).succeeded();
    read_json(&scratch.path().join("report.json"))
}

#[test]
fn the_world_is_the_same_after_600_ticks_for_any_number_of_workers() {
    let [none, one, four] = ["0", "1", "4"].map(|workers| report(&["--ticks", "600", "--workers", workers]));
    assert_eq!([&none["ticks"], &none["entities"]], [600, 100_001]);
    assert_eq!(
        none["guests"],
        json!([{ "name": "main", "status": "running", "swaps": 0, "faults": 0, "last_error": null }])
    );
    assert_eq!([&one["world_hash"], &four["world_hash"]], [&none["world_hash"]; 2]);
    assert_ne!(report(&["--ticks", "600", "--seed", "1"])["world_hash"], none["world_hash"]);
}

#[test]
fn the_sparks_chase_the_ship() {
    let script = InputScript::parse("flight", b"0 press D\n240 release D").unwrap();
    let mut game = Game::builder(swarm_folder()).input_script(script).open().unwrap();
    (0..720).for_each(|_| game.step().unwrap());
    let ship = Vec2::from(*game.world().get::<Position2D>(game.world().find("Ship").unwrap()).unwrap());
    assert!(ship.distance(Vec2::new(2080.0, 0.0)) < 0.1, "{ship}");
    let mut farthest = 0.0_f32;
    game.world()
        .read::<&Position2D>()
        .without::<Player>()
        .for_each(|&at| farthest = farthest.max(ship.distance(at.into())));
    assert!(farthest < 500.0, "{farthest}");
}

#[test]
fn all_of_it_is_one_draw_call() {
    let scratch = tempfile::tempdir().unwrap();
    let picture = scratch.path().join("swarm.png");
    let report = report(&["--ticks", "90", "--screenshot", picture.to_str().unwrap()]);
    assert_eq!([&report["draw_calls"], &report["batches"]], [1, 1]);
    assert!(report["bytes_uploaded"].as_u64() > report["sprites"].as_u64(), "{report}");
    assert!(report["sprites"].as_u64().unwrap() > 90_000, "{report}");
    let image = Image::decode(&fs::read(picture).unwrap()).unwrap();
    assert_eq!((image.size().to_array(), image.pixel(1279, 0)), ([1280, 720], [5, 6, 15, 255]));
    assert!(image.pixels().iter().filter(|[r, g, b, _]| r.max(g).max(b) > &100).count() > 100_000);
}
