//! Saved games, in named slots. One holds every scene, all private state and the session store, with no code from you.
//!
//! A name is any text of 1 to 64 bytes without control characters. The functions here panic on another.

use crate::bindings::saves;
use crate::helpers::or_panic;
use crate::scenes::Change;
use crate::value;
use serde::{Serialize, de::DeserializeOwned};

/// Saves the game as it is at the end of this tick. [`OnSaved`](crate::OnSaved) tells how that went.
#[track_caller]
pub fn save(slot: &str) {
    or_panic(saves::save(slot, &[]));
}

/// The same, with a value of up to 4 KiB that a menu can get through [`summary`].
#[track_caller]
pub fn save_with(slot: &str, summary: &(impl Serialize + ?Sized)) {
    or_panic(saves::save(slot, &value::encode(summary)));
}

/// For a pause menu: saves the game without this scene, unless it is the only one, and without any change of scene. So
/// "save and quit" is this and then `scenes::switch_all`. The scene below gets no `OnSceneReturned` in the saved game.
#[track_caller]
pub fn save_below(slot: &str) {
    or_panic(saves::save_below(slot, &[]));
}

/// The same, with a [`summary`].
#[track_caller]
pub fn save_below_with(slot: &str, summary: &(impl Serialize + ?Sized)) {
    or_panic(saves::save_below(slot, &value::encode(summary)));
}

/// Replaces all scenes with a saved game. If that fails, this scene runs on and gets
/// [`OnLoadFailed`](crate::OnLoadFailed).
#[track_caller]
pub fn load(slot: &str) -> Change {
    or_panic(saves::load(slot));
    Change(())
}

/// Deletes a saved game, if there is one.
#[track_caller]
pub fn delete(slot: &str) {
    or_panic(saves::delete(slot));
}

/// The slots that hold a game, by name.
pub fn slots() -> Vec<String> {
    saves::slots()
}

/// Whether a slot holds a game.
pub fn exists(slot: &str) -> bool {
    saved_at(slot).is_some()
}

/// What a slot was given by [`save_with`].
pub fn summary<T: DeserializeOwned>(slot: &str) -> Option<T> {
    value::decode(&saves::summary(slot)?, format_args!("the summary of `{slot}`"))
}

/// When a slot was saved, in seconds since 1970 (UTC).
pub fn saved_at(slot: &str) -> Option<u64> {
    saves::saved_at(slot)
}
