//! Night Shift and its two mods, mostly through the command line.

mod cold_brew;
mod horde;
mod menus;
mod mods;
mod night;
mod update;

use crate::support::{Lab, Outcome, build, caffeine, checkout, component, read_json};
use caffeine::GameBuilder;
use serde_json::{Value, json};
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

const WITHOUT_MODS: &str = "--without-mod armour --without-mod lightning";

fn game_folder() -> &'static Path {
    static GAME: LazyLock<PathBuf> = LazyLock::new(|| {
        let game = build(checkout().join("guests/survivors"));
        ["armour", "lightning"].into_iter().for_each(|name| drop(build(game.join("mods").join(name))));
        game
    });
    &GAME
}

/// One player's machine, with saved games of its own.
struct Player {
    game: PathBuf,
    home: tempfile::TempDir,
}

impl Player {
    fn new() -> Self {
        Self::of(game_folder())
    }

    fn of(game: &Path) -> Self {
        Self { game: game.into(), home: tempfile::tempdir().unwrap() }
    }

    /// Writes `arena.json`: a hero with these components among these entities, this far into the night.
    fn arena(self, seconds: f32, hero: Value, others: &[Value]) -> Self {
        let mut entities = vec![
            json!({ "name": "Hero", "prefab": "prefabs/hero.json", "components": hero }),
            json!({ "prefab": "prefabs/hud.json", "parent": "Hero" }),
        ];
        entities.extend_from_slice(others);
        let resources = json!({ "survivors.Night": { "seconds": seconds }, "Camera2D": { "target": "Hero" } });
        let scene = json!({ "version": 1, "resources": resources, "entities": entities });
        fs::write(self.home.path().join("arena.json"), scene.to_string()).unwrap();
        self
    }

    /// Runs the game, which must neither warn nor fault.
    #[track_caller]
    fn play(&self, ticks: u32, script: &str, flags: &str) -> End {
        let home = self.home.path();
        fs::write(home.join("input.txt"), script).unwrap();
        let mut run = caffeine();
        run.current_dir(home).arg("run").arg(&self.game).args(flags.split_whitespace());
        run.args(["--headless", "--data", "data", "--input", "input.txt", "--ticks", &ticks.to_string()]);
        let log = Outcome::of(run.args(["--log", "warn", "--dump", "end.json", "--report", "report.json"])).succeeded();
        assert_eq!(log, "");

        let end = End { dump: read_json(&home.join("end.json")), report: read_json(&home.join("report.json")) };
        assert_eq!([&end.report["failed_loads"], &end.report["failed_assets"]], [0, 0]);
        assert!(end.report["guests"].as_array().unwrap().iter().all(|guest| guest["faults"] == 0), "{}", end.report);
        end
    }

    /// The game in this process.
    fn embed(&self) -> GameBuilder {
        Lab::builder(&self.game).data(self.home.path().join("data")).cache(caffeine::cache_folder())
    }
}

/// An enemy named after its kind, to the right of the hero.
fn enemy(kind: &str, x: f32, health: f32) -> Value {
    let components = json!({ "Position2D": { "x": x }, "survivors.Health": { "points": health } });
    json!({ "name": kind, "prefab": format!("prefabs/enemies/{kind}.json"), "components": components })
}

/// The top scene at the end of a run.
struct End {
    dump: Value,
    report: Value,
}

impl End {
    fn scene(&self) -> &str {
        self.report["scenes"].as_array().unwrap().last().unwrap().as_str().unwrap()
    }

    fn of(&self, entity: &str, name: &str) -> &Value {
        component(&self.dump, entity, name)
    }

    fn resource(&self, name: &str) -> &Value {
        &self.dump["resources"][name]
    }

    /// This component of each entity that has it, oldest first.
    fn all(&self, name: &str) -> Vec<&Value> {
        self.dump["entities"].as_array().unwrap().iter().filter_map(|entity| entity["components"].get(name)).collect()
    }

    fn health(&self, entity: &str) -> f64 {
        self.of(entity, "survivors.Health")["points"].as_f64().unwrap()
    }

    /// The ids and levels in the hero's inventory.
    fn inventory(&self) -> Vec<(&str, u64)> {
        let slots = self.of("Hero", "survivors.Inventory")["slots"].as_array().unwrap();
        slots.iter().map(|slot| (slot["id"].as_str().unwrap(), slot["level"].as_u64().unwrap())).collect()
    }

    /// The images that widgets show.
    fn images(&self) -> Vec<&str> {
        self.all("UIImage").into_iter().filter_map(|image| image["texture"].as_str()).collect()
    }
}
