//! The lab's game for mods, with a hero who is hit on every tick.

use super::{Handmade, Lab, Project};
use caffeine::{ModReport, ModStatus};
use serde_json::{Value, json};

impl Project {
    /// `game` goes under `[game]`, and `limits` under `[limits.mods]`. No mod runs out of time.
    pub(crate) fn arena(game: &str, limits: &str) -> Self {
        let project = Self::new("arena", &format!("[limits.mods]\ntime_ms = 600000\naverage_ms = 600000\n{limits}"));
        let manifest = std::fs::read_to_string(project.path("caffeine.toml")).unwrap();
        project.write("caffeine.toml", manifest.replace("[game]", &format!("[game]\n{game}")));
        let hero = r#"{ "name": "Hero", "components": { "Position2D": {}, "lab.Wounds": {} } }, { "name": "Rock" }"#;
        project.scene("a.json", hero).scene("b.json", hero);
        project
    }

    /// A mod in `mods/`. `package` goes under `[package]`, and `rest` after its guest.
    pub(crate) fn add_mod(&self, name: &str, component: &[u8], package: &str, rest: &str) -> &Self {
        let guest = "[[guest]]\nname = 'main'\nfile = 'main.wasm'";
        self.write(
            &format!("mods/{name}/caffeine.toml"),
            format!("[package]\nname = '{name}'\n{package}\n{guest}\n{rest}"),
        );
        self.write(&format!("mods/{name}/main.wasm"), component)
    }

    /// The mod `hats`, which takes cues.
    pub(crate) fn hats(&self) -> &Self {
        self.add_mod("hats", &Lab::component("modder"), "", "[permissions]\nwrite = 'Script'")
    }
}

impl Handmade {
    /// A guest with these systems, each of which logs `text`.
    pub(crate) fn with_systems(text: &str, systems: Value) -> Vec<u8> {
        let declaration = json!({ "version": 1, "types": [], "systems": systems }).to_string();
        let run = format!("(call $log (i32.const 4096) (i32.const {}))", text.len());
        Self { declaration, run, text: text.into(), ..Self::default() }.component()
    }
}

impl Lab {
    /// A component of the entity with this name.
    pub(crate) fn value(&self, entity: &str, component: &str) -> Value {
        self.world().find(entity).and_then(|entity| self.world().get_json(entity, component)).unwrap_or(json!("none"))
    }

    pub(crate) fn wounds(&self) -> u64 {
        self.value("Hero", "lab.Wounds")["count"].as_u64().unwrap()
    }

    pub(crate) fn the_mod(&self, name: &str) -> ModReport {
        self.mods().into_iter().find(|found| found.name == name).unwrap()
    }

    #[track_caller]
    pub(crate) fn assert_mod(&self, name: &str, status: ModStatus, reason: &str) {
        let found = self.the_mod(name);
        assert!(found.status == status && found.reason.contains(reason), "{found:?}");
    }

    /// Gives `hats` a cue, and returns its answer or its fault.
    pub(crate) fn order(&mut self, cue: &str) -> Result<String, String> {
        let report = |lab: &Self| lab.guests().find(|guest| guest.name == "hats/main").unwrap();
        let (before, answer) = (report(self).faults, self.ask(&format!("mod {cue}")));
        let after = report(self);
        if after.faults == before { Ok(answer) } else { Err(after.last_error.unwrap()) }
    }
}
