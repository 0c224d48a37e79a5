//! The stack of scenes, for an embedder. A change takes the way that a guest's does, and lands in a later `step`.

use super::Game;
use crate::error::Error;
use crate::scene::Scene;
use crate::stack::{Loading, MAX_PRELOADS};
use caffeine_assets::Status;
use caffeine_package::PackagePath;
use caffeine_sandbox::{MAX_TIME_SCALE, Opening, Request, Transition};
use caffeine_scene::MAX_VALUE_BYTES;

impl Game {
    /// The paths of the scenes in the stack, from the bottom.
    pub fn scenes(&self) -> impl Iterator<Item = &str> {
        self.stack.scenes.iter().map(Scene::name)
    }

    /// Replaces the top scene with a file of the package, or `mod:path`. If that fails to load, it is logged and nothing changes.
    ///
    /// # Errors
    /// [`Error::Request`] if a path leaves the package, the transition is out of bounds, or an earlier change has yet to
    /// happen. All changes fail in these ways.
    pub fn switch_scene(&mut self, path: &str, transition: Transition) -> Result<(), Error> {
        self.switch_scene_with(path, &[], transition)
    }

    /// The same, with an argument for the scene's guests.
    ///
    /// A value has up to 4,096 bytes. The SDKs read it as MessagePack, with structs as maps, and take no bytes as no value.
    pub fn switch_scene_with(&mut self, path: &str, value: &[u8], transition: Transition) -> Result<(), Error> {
        self.ask_for_change(Request::Switch(self.opening(path, value, false)?), transition)
    }

    /// Replaces the top scene with one behind which the scene below is drawn.
    pub fn switch_scene_over(&mut self, path: &str, transition: Transition) -> Result<(), Error> {
        self.switch_scene_over_with(path, &[], transition)
    }

    /// The same, with [an argument](Self::switch_scene_with).
    pub fn switch_scene_over_with(&mut self, path: &str, value: &[u8], transition: Transition) -> Result<(), Error> {
        self.ask_for_change(Request::Switch(self.opening(path, value, true)?), transition)
    }

    /// Replaces the whole stack with one scene.
    pub fn switch_all_scenes(&mut self, path: &str, transition: Transition) -> Result<(), Error> {
        self.switch_all_scenes_with(path, &[], transition)
    }

    /// The same, with [an argument](Self::switch_scene_with).
    pub fn switch_all_scenes_with(&mut self, path: &str, value: &[u8], transition: Transition) -> Result<(), Error> {
        self.ask_for_change(Request::SwitchAll(self.opening(path, value, false)?), transition)
    }

    /// Pauses the top scene and runs another, behind which it is drawn if `see_through`.
    pub fn push_scene(&mut self, path: &str, see_through: bool, transition: Transition) -> Result<(), Error> {
        self.push_scene_with(path, &[], see_through, transition)
    }

    /// The same, with [an argument](Self::switch_scene_with).
    pub fn push_scene_with(
        &mut self,
        path: &str,
        value: &[u8],
        see_through: bool,
        transition: Transition,
    ) -> Result<(), Error> {
        self.ask_for_change(Request::Push(self.opening(path, value, see_through)?), transition)
    }

    /// Ends the top scene, unless it is the last.
    pub fn pop_scene(&mut self, transition: Transition) -> Result<(), Error> {
        self.pop_scene_with(&[], transition)
    }

    /// The same, with [a value](Self::switch_scene_with) for the `OnSceneReturned` of the scene below.
    pub fn pop_scene_with(&mut self, value: &[u8], transition: Transition) -> Result<(), Error> {
        self.ask_for_change(Request::Pop(checked(value)?), transition)
    }

    /// Loads a scene, its guests and its assets in the background from the next tick on, so that one later change to it
    /// need not wait. [`step`](Self::step) waits for it, and [`step_without_waiting`](Self::step_without_waiting) does not.
    ///
    /// # Errors
    /// [`Error::Request`] if the path leaves the package, or 16 others are loaded ahead.
    pub fn preload_scene(&mut self, path: &str) -> Result<(), Error> {
        let path = self.scene_path(path)?;
        self.stack.preload(&self.factory, path.clone(), false);
        match self.stack.preloads.contains_key(&path) {
            true => Ok(()),
            false => Err(Error::Request(format!("{path} is not loaded ahead: {MAX_PRELOADS} others are"))),
        }
    }

    /// Drops a scene that was loaded ahead, and tells whether there was one.
    pub fn drop_preloaded_scene(&mut self, path: &str) -> bool {
        self.scene_path(path).is_ok_and(|path| self.stack.preloads.remove(&path).is_some())
    }

    /// How far a scene that is loaded ahead has come. Any other is `Unloaded`, as is one that a change has taken.
    pub fn preload_status(&self, path: &str) -> Status {
        self.preloaded(path).map_or(Status::Unloaded, Loading::status)
    }

    /// The same as a number from 0 to 1.
    pub fn preload_progress(&self, path: &str) -> f32 {
        self.preloaded(path).map_or(0.0, Loading::progress)
    }

    /// Whether a change of scene or its transition is under way.
    pub fn is_changing(&self) -> bool {
        let is_asked = self.requests.iter().any(|asked| matches!(asked, Request::Transition(_)));
        is_asked || self.stack.change.is_some() || self.stack.effect.as_ref().is_some_and(|effect| !effect.is_over())
    }

    /// Sets how fast the top scene's time passes, from 0 to 100.
    pub fn set_time_scale(&mut self, scale: f32) -> Result<(), Error> {
        if !(0.0..=MAX_TIME_SCALE).contains(&scale) {
            return Err(Error::Request(format!("a time scale is from 0 to {MAX_TIME_SCALE}, not {scale}")));
        }
        let top = self.stack.top_mut();
        top.requests.push(Request::TimeScale(scale.abs()));
        top.settle(&self.services);
        Ok(())
    }

    /// The top scene's world as a JSON scene.
    pub fn dump(&self) -> String {
        self.stack.top().capture(self.assets()).to_json()
    }

    /// The same as a `.caf` scene.
    pub fn dump_caf(&self) -> Vec<u8> {
        self.stack.top().capture(self.assets()).to_caf()
    }

    fn ask_for_change(&mut self, change: Request, transition: Transition) -> Result<(), Error> {
        if self.stack.change.is_some() {
            return Err(Error::Request("an earlier change of scene has yet to happen".into()));
        }
        let transition = self.checked_transition(transition)?;
        self.requests.extend([change, Request::Transition(transition)]);
        Ok(())
    }

    /// The engine trusts a request, so this does what the sandbox does to a guest's.
    fn checked_transition(&self, transition: Transition) -> Result<Transition, Error> {
        match transition {
            Transition::Fade { seconds, .. } | Transition::Slide { seconds, .. }
                if !(0.0..=Transition::MAX_SECONDS).contains(&seconds) =>
            {
                Err(Error::Request(format!("a transition cannot take {seconds} seconds")))
            }
            Transition::Fade { seconds, color } => Ok(Transition::fade_to(seconds, [color.r, color.g, color.b])),
            Transition::Driven { path, value } => {
                Ok(Transition::Driven { path: self.scene_path(&path)?.to_string(), value: checked(&value)? })
            }
            other => Ok(other),
        }
    }

    fn opening(&self, path: &str, value: &[u8], see_through: bool) -> Result<Opening, Error> {
        Ok(Opening { path: self.scene_path(path)?.to_string(), value: checked(value)?, see_through })
    }

    fn preloaded(&self, path: &str) -> Option<&Loading<Scene>> {
        self.stack.preloads.get(&self.scene_path(path).ok()?)
    }

    fn scene_path(&self, path: &str) -> Result<PackagePath, Error> {
        let path = self.factory.roster().shared_library().resolve(&self.manifest().name, path);
        path.map_err(|error| Error::Request(error.to_string()))
    }
}

fn checked(value: &[u8]) -> Result<Vec<u8>, Error> {
    match value.len() {
        0..=MAX_VALUE_BYTES => Ok(value.into()),
        length => Err(Error::Request(format!("the value has {length} bytes, and only {MAX_VALUE_BYTES} fit"))),
    }
}
