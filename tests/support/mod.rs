//! What the tests share.

mod arena;
mod copies;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod footprint;
mod handmade;
mod lab;
mod log;
mod maps;
mod process;
mod project;
mod rig;
mod sounds;

pub(crate) use copies::{Edit, build_edited, copy_built, copy_sources};
#[cfg(all(target_os = "linux", target_env = "gnu"))]
pub(crate) use footprint::{Footprint, is_alone};
pub(crate) use handmade::{Handmade, play, quoted};
pub(crate) use lab::{Lab, lab_folder};
pub(crate) use log::{errors, logged};
pub(crate) use maps::{TILE_COLOURS, tile_layer, tiled_map};
pub(crate) use process::{Outcome, Running, caffeine, wait_until};
pub(crate) use project::{Project, solid};
pub(crate) use rig::{GAITS, rig};
pub(crate) use sounds::{Mix, tone};

use serde_json::Value;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

pub(crate) fn checkout() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).ancestors().nth(2).unwrap().into()
}

pub(crate) fn build(project: PathBuf) -> PathBuf {
    Outcome::of(caffeine().arg("build").arg(&project)).succeeded();
    project
}

pub(crate) fn swarm_folder() -> &'static Path {
    static SWARM: LazyLock<PathBuf> = LazyLock::new(|| build(checkout().join("guests/swarm")));
    &SWARM
}

pub(crate) fn widgets_folder() -> &'static Path {
    static WIDGETS: LazyLock<PathBuf> = LazyLock::new(|| build(checkout().join("guests/widgets")));
    &WIDGETS
}

/// A game with these extra lines in its manifest and these entities.
pub(crate) fn small_game(manifest: &str, entities: &str) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let head = "[package]\nname = 'small'\nversion = '1.0.0'\n[game]\ntitle = 'Small'\nstart = 'main.json'\n";
    fs::write(folder.path().join("caffeine.toml"), format!("{head}{manifest}")).unwrap();
    fs::write(folder.path().join("main.json"), format!(r#"{{ "version": 1, "entities": [{entities}] }}"#)).unwrap();
    folder
}

pub(crate) fn read_json(path: &Path) -> Value {
    serde_json::from_slice(&fs::read(path).unwrap()).unwrap()
}

/// A component of the entity with this name, in a dump.
pub(crate) fn component<'a>(dump: &'a Value, entity: &str, component: &str) -> &'a Value {
    &dump["entities"].as_array().unwrap().iter().find(|found| found["name"] == entity).unwrap()["components"][component]
}

#[track_caller]
pub(crate) fn assert_mentions(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "expected {part:?} in:\n{text}");
    }
}
