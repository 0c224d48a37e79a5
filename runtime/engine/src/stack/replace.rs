//! The moment at which scenes go and come. It happens whole or not at all.

use super::Plan;
use super::advance::Failure;
use crate::game::Game;
use crate::scene::Scene;
use caffeine_audio::Console;
use caffeine_diagnostics::{Problem, trace};
use caffeine_sandbox::Opening;
use caffeine_scene::{OnSceneReturned, Store};
use xxhash_rust::xxh3::xxh3_64_with_seed;

impl Game {
    /// Gives a new scene its argument and its own random numbers.
    pub(crate) fn prepare(&mut self, scene: &mut Scene, opening: Opening) {
        let number = self.stack.started;
        scene.seed = if number == 0 { self.seed } else { xxh3_64_with_seed(&number.to_le_bytes(), self.seed) };
        scene.set_opening(opening);
        self.stack.started = number.wrapping_add(1);
    }

    pub(super) fn change_scenes(&mut self, plan: Plan, mut arriving: Vec<Scene>) -> Result<(), Failure> {
        let Plan { pops, pushes, returned } = plan;
        let kept = self.stack.scenes.len() - pops;
        let mut event = None;
        if pushes.is_empty() {
            let event =
                event.insert(OnSceneReturned { scene: self.stack.scenes[kept].name().into(), ..Default::default() });
            returned.into_iter().for_each(|byte| _ = event.bytes.push(byte));
        }
        arriving.iter_mut().zip(pushes).for_each(|(scene, opening)| self.prepare(scene, opening));
        self.replace_scenes(kept, arriving, None).map_err(|(name, problem)| (name, problem.to_string()))?;
        if let Some(event) = event {
            _ = self.stack.top_mut().world.publish(event);
        }
        Ok(())
    }

    /// Stops all but the lowest `kept` scenes, starts others above those, and has the transition reveal them. If one
    /// fails to start, the stores and the stopped scenes are put back as they were.
    pub(crate) fn replace_scenes(
        &mut self,
        kept: usize,
        arriving: Vec<Scene>,
        saved: Option<(Store, Console)>,
    ) -> Result<(), (String, Problem)> {
        let Self { stack, services, .. } = self;
        let seen_before = stack.first_visible();
        let stores = services.stores.clone();
        let stopped: Vec<_> = stack.scenes[kept..].iter_mut().rev().map(|scene| scene.stop(services, true)).collect();
        let leaving: Vec<_> = stack.scenes.splice(kept.., arriving).collect();
        if let Some((session, console)) = saved {
            services.stores.session = session;
            services.stores.console = services.stores.console.resuming(&console);
        }
        stack.show(&mut services.outlook);
        let start = |scene: &mut Scene| scene.start(services).map_err(|problem| (scene.name().to_owned(), problem));
        if let Err(failure) = stack.scenes[kept..].iter_mut().try_for_each(start) {
            let failed: Vec<_> = stack.scenes.splice(kept.., leaving).collect();
            services.stores = stores;
            stack.show(&mut services.outlook);
            for (scene, stopped) in stack.scenes[kept..].iter_mut().zip(stopped.into_iter().rev()) {
                scene.resume(services, stopped);
            }
            failed.into_iter().for_each(|scene| self.discard(scene));
            return Err(failure);
        }

        let seen_after = stack.first_visible();
        if let Some(effect) = &mut stack.effect {
            effect.reveal(true);
            if effect.is_slide() {
                effect.first_arriving = if seen_before == seen_after { kept } else { seen_after };
                let first = if seen_before == seen_after { kept } else { seen_before };
                let before = stack.scenes[..kept].iter().chain(&leaving).enumerate().skip(first);
                effect.leaving = before.map(|(at, scene)| (scene.still(&services.assets), at == seen_before)).collect();
            }
        }
        stack.scenes.iter_mut().for_each(|scene| scene.picture.history.clear());
        stack.last_failure.0.clear();
        trace!("scenes", "now in {}", stack.top().name());
        leaving.into_iter().rev().for_each(|scene| self.retire(scene));
        Ok(())
    }

    /// Ends a scene that has been stopped. What it asked for last is still granted.
    pub(crate) fn retire(&mut self, mut scene: Scene) {
        self.requests.append(&mut scene.requests);
        self.discard(scene);
    }

    pub(crate) fn discard(&mut self, scene: Scene) {
        scene.retire(&self.services.jobs).iter().for_each(|report| crate::report::add(&mut self.past_guests, report));
    }
}
