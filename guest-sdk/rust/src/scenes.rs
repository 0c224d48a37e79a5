//! The stack of scenes. Each has its own world and its own instance of this code, and only the top one runs.
//!
//! ```no_run
//! # use caffeine_sdk::prelude::*;
//! scenes::switch("scenes/level2.json"); // fades through black
//! scenes::push_over("scenes/pause.json").slide(0.2, scenes::Direction::Down);
//! scenes::pop_with("resume");
//! ```
//!
//! All that is asked in one tick makes one change, so `pop` and then `switch` leaves a pause menu for the title. Until a
//! change has happened, later requests are ignored. If a scene fails to load, nothing changes and this one gets
//! [`OnLoadFailed`](crate::OnLoadFailed). Every function panics on a path that leaves the package.

use crate::assets::Status;
use crate::bindings::scenes;
use crate::helpers::or_panic;
use crate::{Color, Entity, OnSceneReturned, value};
use serde::{Serialize, de::DeserializeOwned};

/// The way in which the pictures move in a slide.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "as on the screen")]
pub enum Direction {
    Left,
    Right,
    Up,
    Down,
}

/// How far a change has come.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Phase {
    /// There is none.
    Idle,
    /// The transition is hiding the scene that goes.
    Covering,
    /// The change waits for its scenes to load.
    Loading,
    /// The change has happened, or failed, and the transition is showing the result.
    Revealing,
}

/// This tick's change, to say how it is shown. Times are real seconds, up to 60.
#[derive(Clone, Copy, Debug)]
pub struct Change(pub(crate) ());

impl Change {
    /// With no transition.
    pub fn cut(self) -> Self {
        scenes::cut();
        self
    }

    /// Fades to a colour and back.
    pub fn fade(self, seconds: f32, color: Color) -> Self {
        scenes::fade(seconds, color.r, color.g, color.b);
        self
    }

    /// The new picture pushes the old one off the screen.
    pub fn slide(self, seconds: f32, direction: Direction) -> Self {
        use scenes::Direction::{Down, Left, Right, Up};
        scenes::slide(seconds, [Left, Right, Up, Down][direction as usize]);
        self
    }

    /// Leaves the transition to another scene, which runs and is drawn above all others. It calls [`proceed`] once it
    /// hides the screen, and [`finish`] when it is done.
    #[track_caller]
    pub fn driven_by(self, scene: &str) -> Self {
        or_panic(scenes::drive(scene, &[]));
        self
    }

    /// The same, and gives that scene an [`argument`].
    #[track_caller]
    pub fn driven_by_with(self, scene: &str, value: &(impl Serialize + ?Sized)) -> Self {
        or_panic(scenes::drive(scene, &value::encode(value)));
        self
    }

    /// Has the game stand still while the change loads, instead of running on.
    pub fn blocking(self) -> Self {
        scenes::block();
        self
    }
}

#[track_caller]
fn change(asked: Result<(), String>) -> Change {
    or_panic(asked);
    Change(())
}

/// Replaces the top scene. Unless told otherwise, it fades through black in half a second.
#[track_caller]
pub fn switch(path: &str) -> Change {
    change(scenes::switch(path, &[], false))
}

/// The same, and gives the new scene an [`argument`] of up to 4 KiB.
#[track_caller]
pub fn switch_with(path: &str, value: &(impl Serialize + ?Sized)) -> Change {
    change(scenes::switch(path, &value::encode(value), false))
}

/// Replaces the top scene with one that is drawn over the scene below, as from one page of a menu to another.
#[track_caller]
pub fn switch_over(path: &str) -> Change {
    change(scenes::switch(path, &[], true))
}

/// The same, and gives the new scene an [`argument`] of up to 4 KiB.
#[track_caller]
pub fn switch_over_with(path: &str, value: &(impl Serialize + ?Sized)) -> Change {
    change(scenes::switch(path, &value::encode(value), true))
}

/// Replaces the whole stack with one scene, as for going back to the title.
#[track_caller]
pub fn switch_all(path: &str) -> Change {
    change(scenes::switch_all(path, &[]))
}

/// The same, and gives the new scene an [`argument`] of up to 4 KiB.
#[track_caller]
pub fn switch_all_with(path: &str, value: &(impl Serialize + ?Sized)) -> Change {
    change(scenes::switch_all(path, &value::encode(value)))
}

/// Pauses and hides the top scene, and runs another.
#[track_caller]
pub fn push(path: &str) -> Change {
    change(scenes::push(path, &[], false))
}

/// The same, and gives the new scene an [`argument`] of up to 4 KiB.
#[track_caller]
pub fn push_with(path: &str, value: &(impl Serialize + ?Sized)) -> Change {
    change(scenes::push(path, &value::encode(value), false))
}

/// Pauses the top scene, and runs another that is drawn over it, as for a menu.
#[track_caller]
pub fn push_over(path: &str) -> Change {
    change(scenes::push(path, &[], true))
}

/// The same, and gives the new scene an [`argument`] of up to 4 KiB.
#[track_caller]
pub fn push_over_with(path: &str, value: &(impl Serialize + ?Sized)) -> Change {
    change(scenes::push(path, &value::encode(value), true))
}

/// Ends the top scene. The one below runs again, and gets [`OnSceneReturned`].
pub fn pop() -> Change {
    scenes::pop(&[]);
    Change(())
}

/// The same, with a value of up to 4 KiB for [`OnSceneReturned::value`].
#[track_caller]
pub fn pop_with(value: &(impl Serialize + ?Sized)) -> Change {
    scenes::pop(&value::encode(value));
    Change(())
}

impl OnSceneReturned {
    /// What the scene gave to [`pop_with`]. A value of another type is logged, and counts as none.
    pub fn value<T: DeserializeOwned>(&self) -> Option<T> {
        value::decode(&self.bytes, format_args!("what `{}` returned", self.scene))
    }
}

/// The value that this scene was opened with. One of another type is logged, and counts as none.
pub fn argument<T: DeserializeOwned>() -> Option<T> {
    value::decode(&scenes::argument(), format_args!("the scene's argument"))
}

/// The path of this scene.
pub fn current() -> String {
    scenes::current()
}

/// The paths of the scenes in the stack, from the bottom.
pub fn stack() -> Vec<String> {
    scenes::stack()
}

/// Sets how fast this scene's time passes, from the next tick on: from 0, where only systems marked
/// [`always`](crate::SystemOptions::always) run, to 100.
pub fn set_time_scale(scale: f32) {
    scenes::set_time_scale(scale);
}

/// How far the change that is under way has come.
pub fn phase() -> Phase {
    [Phase::Idle, Phase::Covering, Phase::Loading, Phase::Revealing][scenes::phase() as usize]
}

/// Whether a change or its transition is under way.
pub fn is_changing() -> bool {
    phase() != Phase::Idle
}

/// How much of that change has loaded, from 0 to 1.
pub fn change_progress() -> f32 {
    scenes::change_progress()
}

/// For a scene that drives a transition: lets the change happen as soon as it is loaded.
pub fn proceed() {
    scenes::proceed();
}

/// For a scene that drives a transition: ends this scene once the change has happened.
pub fn finish() {
    scenes::finish();
}

/// Loads a scene, its guests and its assets in the background, so that one later change to it need not wait.
#[track_caller]
pub fn preload(path: &str) {
    or_panic(scenes::preload(path, false));
}

/// The same, but the game stands still until it is ready, which is on the next tick.
#[track_caller]
pub fn preload_now(path: &str) {
    or_panic(scenes::preload(path, true));
}

/// Drops a scene that was loaded ahead.
#[track_caller]
pub fn drop_preload(path: &str) {
    or_panic(scenes::drop_preload(path));
}

/// How far a scene that is loaded ahead has come.
#[track_caller]
pub fn status(path: &str) -> Status {
    or_panic(scenes::status(path)).into()
}

/// The same as a number from 0 to 1.
#[track_caller]
pub fn progress(path: &str) -> f32 {
    or_panic(scenes::progress(path))
}

/// Spawns the entities of a prefab, and gives its root. They can be changed at once.
///
/// # Panics
/// If the file is missing or wrong.
#[track_caller]
pub fn spawn_prefab(path: &str) -> Entity {
    or_panic(try_spawn_prefab(path))
}

/// The same, with the root at a position.
#[track_caller]
pub fn spawn_prefab_at(path: &str, position: impl Into<glam::Vec2>) -> Entity {
    let root = spawn_prefab(path);
    crate::EntityExt::insert(root, crate::Position2D::from(position.into()));
    root
}

/// As [`spawn_prefab`], with an error in place of the panic.
pub fn try_spawn_prefab(path: &str) -> Result<Entity, String> {
    scenes::spawn_prefab(path).map(Entity::from_bits)
}
