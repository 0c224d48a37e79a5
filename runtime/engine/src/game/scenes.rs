//! The stack of scenes, for an embedder. A change takes the way that a guest's does, and lands in a later `step`.

use super::Game;
use crate::error::Error;
use crate::scene::Scene;
use caffeine_sandbox::{MAX_TIME_SCALE, Opening, Request, Transition};

impl Game {
    /// The paths of the scenes in the stack, from the bottom.
    pub fn scenes(&self) -> impl Iterator<Item = &str> {
        self.stack.scenes.iter().map(Scene::name)
    }

    /// Replaces the top scene with a file of the package, or `mod:path`. If that fails to load, it is logged and nothing changes.
    ///
    /// # Errors
    /// [`Error::Request`] if the path leaves the package, or an earlier change has yet to happen.
    pub fn switch_scene(&mut self, path: &str, transition: Transition) -> Result<(), Error> {
        self.ask_for_change(Request::Switch(self.opening(path, false)?), transition)
    }

    /// Pauses the top scene and runs another, behind which it is drawn if `see_through`. It fails in the same ways.
    pub fn push_scene(&mut self, path: &str, see_through: bool, transition: Transition) -> Result<(), Error> {
        self.ask_for_change(Request::Push(self.opening(path, see_through)?), transition)
    }

    /// Ends the top scene, unless it is the last.
    pub fn pop_scene(&mut self, transition: Transition) -> Result<(), Error> {
        self.ask_for_change(Request::Pop(Vec::new()), transition)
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
        if let Transition::Fade { seconds, .. } | Transition::Slide { seconds, .. } = transition
            && !(0.0..=Transition::MAX_SECONDS).contains(&seconds)
        {
            return Err(Error::Request(format!("a transition cannot take {seconds} seconds")));
        }
        self.requests.extend([change, Request::Transition(transition)]);
        Ok(())
    }

    fn opening(&self, path: &str, see_through: bool) -> Result<Opening, Error> {
        let path = self.factory.roster().shared_library().resolve(&self.manifest().name, path);
        let path = path.map_err(|error| Error::Request(error.to_string()))?;
        Ok(Opening { path: path.to_string(), value: Vec::new(), see_through })
    }
}
