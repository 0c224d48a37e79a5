//! What a guest can read of the game around its world. The engine changes it only between ticks.

use caffeine_assets::Status;
use caffeine_package::PackagePath;
use caffeine_scene::Prefabs;
use std::collections::BTreeMap;
use std::sync::Arc;
use wasmtime::component::{ComponentType, Lower};

/// What stays the same for the life of a scene.
#[derive(Default)]
pub struct Setting {
    /// The path of its file.
    pub name: String,
    /// The value that it was opened with.
    pub argument: Vec<u8>,
    /// What its guests spawn.
    pub prefabs: Prefabs,
}

/// The scenes, their loads and the saved games.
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
}

/// What is known of a saved game without loading it.
#[derive(Clone, Debug, Default, PartialEq)]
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
