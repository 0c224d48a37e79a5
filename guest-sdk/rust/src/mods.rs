//! The game's mods, for a mod menu.
//!
//! A change lands before a later tick, and every scene then gets [`OnModsChanged`](crate::OnModsChanged). A mod needs
//! the permission `mods` to ask for one.

use crate::bindings::mods;
use crate::helpers::or_panic;

pub use crate::bindings::mods::Status;

/// One mod. All its text is a stranger's.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Info {
    /// From its manifest, or if that cannot be read, the name of its folder or zip.
    pub name: String,
    /// Empty if the manifest cannot be read.
    pub version: String,
    /// One line.
    pub description: String,
    /// For the game as a whole.
    pub status: Status,
    /// Why it is skipped or has failed.
    pub reason: String,
}

/// The mods in load order, and then those that have no place in it.
pub fn list() -> Vec<Info> {
    let own =
        |mods::Info { name, version, description, status, reason }| Info { name, version, description, status, reason };
    mods::list().into_iter().map(own).collect()
}

/// Whether a mod is on in this scene.
pub fn is_enabled(name: &str) -> bool {
    mods::is_enabled(name)
}

/// Turns a mod on or off in every scene, and for later runs.
///
/// # Panics
/// If there is no such mod.
#[track_caller]
pub fn set_enabled(name: &str, enabled: bool) {
    or_panic(mods::set_enabled(name, enabled));
}

/// The same in this scene alone.
#[track_caller]
pub fn set_enabled_here(name: &str, enabled: bool) {
    or_panic(mods::set_enabled_here(name, enabled));
}

/// Looks again for mods that were added, changed or deleted.
pub fn refresh() {
    mods::refresh();
}
