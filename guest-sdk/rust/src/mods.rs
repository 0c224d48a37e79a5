//! The game's mods, for a mod menu.
//!
//! A change lands before a later tick, and every scene then gets [`OnModsChanged`](crate::OnModsChanged). A mod needs
//! the permission `mods` to ask for one.

use crate::bindings::mods;
use crate::helpers::or_panic;

pub use crate::bindings::mods::{Info, Status};

/// The mods in load order, and then those that have no place in it.
pub fn list() -> Vec<Info> {
    mods::list()
}

/// Whether a mod is on in this scene.
pub fn is_on(name: &str) -> bool {
    mods::is_on(name)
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
