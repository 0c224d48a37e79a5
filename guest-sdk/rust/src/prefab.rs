//! A prefab that a data file names.

use crate::bindings::scenes;
use crate::{Entity, spawn_prefab, spawn_prefab_at};
use glam::Vec2;
use serde::{Deserialize, Serialize};

/// The path of a prefab that has been found sound. In a [`#[data]`](macro@crate::data) type it makes a wrong path an error
/// of the file, so a mod's slip is left out and does not stop the game at the first spawn.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(try_from = "String")]
pub struct Prefab(String);

impl TryFrom<String> for Prefab {
    type Error = String;

    /// It is an error if the file is missing or wrong, or has a type that this scene lacks. Private state cannot hold one,
    /// since `restore` may not ask the engine.
    fn try_from(path: String) -> Result<Self, String> {
        scenes::check_prefab(&path).map(|()| Self(path))
    }
}

impl Prefab {
    /// As it was written.
    pub fn path(&self) -> &str {
        &self.0
    }

    /// As [`spawn_prefab`].
    #[track_caller]
    pub fn spawn(&self) -> Entity {
        spawn_prefab(&self.0)
    }

    /// As [`spawn_prefab_at`].
    #[track_caller]
    pub fn spawn_at(&self, position: impl Into<Vec2>) -> Entity {
        spawn_prefab_at(&self.0, position)
    }
}
