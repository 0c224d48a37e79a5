//! What a guest can read of the game around its world. The engine changes it only between ticks.

use caffeine_assets::Status;
use caffeine_package::{Library, PackagePath};
use caffeine_scene::Prefabs;
use std::collections::BTreeMap;
use std::sync::Arc;
use wasmtime::component::{ComponentType, Lower};

/// What a scene is, and what it draws on.
pub struct Setting {
    /// The path of its file.
    pub name: String,
    /// The value that it was opened with.
    pub argument: Vec<u8>,
    /// What its guests spawn.
    pub prefabs: Prefabs,
    /// With the mods that are on in this scene.
    pub library: Library,
}

impl Setting {
    /// That of a scene with no argument.
    pub fn new(name: &str, library: Library) -> Self {
        Self { name: name.into(), argument: Vec::new(), prefabs: Prefabs::default(), library }
    }
}

/// The scenes, their loads, the saved games and the mods.
#[derive(Clone, Default)]
pub struct Outlook {
    /// The paths of the scenes, from the bottom.
    pub stack: Vec<String>,
    /// Of the change that is under way.
    pub phase: Phase,
    /// How much of that has loaded, from 0 to 1.
    pub change_progress: f32,
    /// The scenes that are loaded ahead, with their progress.
    pub loads: BTreeMap<PackagePath, (Status, f32)>,
    /// By name.
    pub saves: Arc<BTreeMap<String, SavedSlot>>,
    /// In load order, and then those that have no place in it.
    pub mods: Arc<[ModInfo]>,
    /// Grows whenever a file may have changed.
    pub revision: u64,
    /// What was last asked of the window.
    pub is_fullscreen: bool,
}

/// What a guest can learn of a mod.
#[derive(Clone, Debug, PartialEq, ComponentType, Lower)]
#[component(record)]
#[expect(missing_docs, reason = "see `wit/mods.wit`")]
pub struct ModInfo {
    pub name: String,
    pub version: String,
    pub description: String,
    pub status: ModStatus,
    pub reason: String,
}

/// Whether a mod runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize, ComponentType, Lower)]
#[serde(rename_all = "snake_case")]
#[component(enum)]
#[repr(u8)]
#[non_exhaustive]
pub enum ModStatus {
    /// It does, but for the scenes in which it was turned off.
    #[component(name = "on")]
    On,
    /// It was turned off.
    #[component(name = "off")]
    Off,
    /// Its package is broken or there twice, or its dependencies are not met.
    #[component(name = "skipped")]
    Skipped,
    /// Its code did not load or start, or kept faulting.
    #[component(name = "failed")]
    Failed,
}

/// What is known of a saved game without loading it.
#[derive(Clone, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct SavedSlot {
    /// What the guest gave for menus.
    pub summary: Vec<u8>,
    /// Seconds since 1970.
    pub saved_at: u64,
}

/// How far a change of scene has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, ComponentType, Lower)]
#[component(enum)]
#[repr(u8)]
pub enum Phase {
    /// There is none.
    #[default]
    #[component(name = "idle")]
    Idle,
    /// The transition is hiding the scene that goes.
    #[component(name = "covering")]
    Covering,
    /// The change waits for its scenes.
    #[component(name = "loading")]
    Loading,
    /// The transition is showing the result.
    #[component(name = "revealing")]
    Revealing,
}
