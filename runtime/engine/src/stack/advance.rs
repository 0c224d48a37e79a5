//! Moves loads and transitions on, before each tick.

use super::{Change, Effect, Loading, Target, Timing};
use crate::game::{Game, Loads};
use caffeine_assets::Status;
use caffeine_diagnostics::{error, warn};
use caffeine_sandbox::{Opening, Transition};
use caffeine_scene::OnLoadFailed;

/// A failure that comes again within this many ticks is the same attempt, and not the player's next.
const REPEAT_TICKS: u64 = 10;
const LONG_DRIVE_SECONDS: u32 = 10;

/// What could not be loaded, and why.
pub(super) type Failure = (String, String);

impl Game {
    pub(crate) fn advance_stack(&mut self, loads: Loads) {
        let wait = loads == Loads::Wait;
        self.warn_of_idle_driver();
        // A saved game that has just been loaded goes on from here, as the game that saved it did.
        loop {
            self.poll_preloads(wait);
            self.end_effect();
            self.begin_effect();
            self.start_driver(wait);
            let loaded_a_game = self.advance_change(wait);
            self.end_effect();
            self.stack.show(&mut self.services.outlook);
            self.grant_all_but_saves();
            let asks_for_a_game = matches!(self.stack.change, Some(Change { target: Target::Game(..), .. }));
            if !loaded_a_game || asks_for_a_game {
                break;
            }
            self.land_for_tick(loads);
        }
    }

    fn warn_of_idle_driver(&self) {
        if let Some(Effect { driver: Some(driver), timing, .. }) = &self.stack.effect
            && timing.elapsed == LONG_DRIVE_SECONDS * self.manifest().game_loop.tick_rate
            && !(if timing.revealing { timing.finishes } else { timing.proceeds })
        {
            let (name, call) = (driver.name(), if timing.revealing { "finish" } else { "proceed" });
            warn!(
                "scenes",
                "{name} has not called `{call}` in {LONG_DRIVE_SECONDS} s, and until it does no scene can change"
            );
        }
    }

    fn poll_preloads(&mut self, wait: bool) {
        let mut failures = Vec::new();
        for (path, load) in self.stack.preloads.iter_mut().filter(|(_, load)| load.status() == Status::Loading) {
            load.poll(&self.services, wait);
            failures.extend(load.failure().map(|cause| (path.to_string(), cause.to_owned())));
        }
        failures.into_iter().for_each(|failure| self.report_failure(failure));
    }

    fn begin_effect(&mut self) {
        if let (None, Some(change)) = (&self.stack.effect, &self.stack.change) {
            self.stack.effect = Some(self.new_effect(Timing::new(change.transition.clone())));
        }
    }

    pub(crate) fn new_effect(&mut self, timing: Timing) -> Effect {
        let mut effect = Effect::new(timing, self.manifest().game_loop.tick_rate);
        if let Transition::Driven { path, .. } = &effect.timing.transition {
            effect.load = Some(self.stack.take_load(&self.factory, path));
        }
        effect
    }

    fn end_effect(&mut self) {
        if let Some(effect) = self.stack.effect.take_if(|effect| effect.is_over()) {
            self.drop_effect(effect);
        }
    }

    pub(crate) fn drop_effect(&mut self, effect: Effect) {
        if let Some(mut driver) = effect.driver {
            driver.stop(&mut self.services, false);
            self.retire(driver);
        }
    }

    /// Without its driver, a change happens with no transition.
    fn start_driver(&mut self, wait: bool) {
        let Some(Effect { load: Some(load), timing, .. }) = &mut self.stack.effect else { return };
        let Transition::Driven { path, value } = &timing.transition else { return };
        load.poll(&self.services, wait || self.stack.change.as_ref().is_some_and(|change| change.blocking));
        if load.status() == Status::Loading {
            return;
        }
        let opening = Opening { path: path.clone(), value: value.clone(), see_through: true };
        let mut failure = load.failure().map(String::from);
        let Some(effect) = &mut self.stack.effect else { return };
        if let Some(mut driver) = effect.load.take().and_then(Loading::into_made) {
            self.prepare(&mut driver, opening.clone());
            self.stack.show(&mut self.services.outlook);
            match (driver.start_driving(&mut self.services), &mut self.stack.effect) {
                (Ok(()), Some(effect)) => effect.driver = Some(driver),
                (started, _) => {
                    failure = started.err().map(|problem| problem.to_string());
                    self.discard(driver);
                }
            }
        }
        if let Some(cause) = failure {
            self.report_failure((opening.path, cause));
        }
    }

    /// Tells whether a saved game was loaded.
    fn advance_change(&mut self, wait: bool) -> bool {
        // The driver loads first, since it is what the player is to look at meanwhile.
        let effect = self.stack.effect.as_ref().filter(|effect| !effect.timing.revealing && effect.load.is_none());
        let Some(is_covered) = effect.map(Effect::is_covered) else { return false };
        self.read_planned_game();
        let Some(change) = &mut self.stack.change else { return false };
        let wait = wait || (change.blocking && is_covered);
        let (is_loaded, failure) = match &mut change.target {
            Target::Scenes(plan, loads) => {
                loads.iter_mut().for_each(|load| load.poll(&self.services, wait));
                let mut named = plan.pushes.iter().zip(&*loads);
                let failure = named.find_map(|(opening, load)| Some((opening.path.clone(), load.failure()?.into())));
                (loads.iter().all(|load| load.status() == Status::Loaded), failure)
            }
            Target::Game(slot, load) => {
                load.poll(&self.services, wait);
                (load.status() == Status::Loaded, load.failure().map(|cause| (slot.to_string(), cause.into())))
            }
        };
        let is_due = failure.is_some() || (is_loaded && is_covered);
        let Some(Change { target, .. }) = self.stack.change.take_if(|_| is_due) else { return false };
        let is_game = matches!(target, Target::Game(..));
        let outcome = match (failure, target) {
            (Some(failure), _) => Err(failure),
            (None, Target::Scenes(plan, loads)) => {
                self.change_scenes(plan, loads.into_iter().filter_map(Loading::into_made).collect())
            }
            (None, Target::Game(slot, load)) => load.into_made().map_or(Ok(()), |game| {
                self.resume_game(game).map_err(|problem| (slot.to_string(), problem.to_string()))
            }),
        };
        match outcome {
            Ok(()) => is_game,
            Err(failure) => {
                self.stack.effect.iter_mut().for_each(|effect| effect.reveal(false));
                self.report_failure(failure);
                false
            }
        }
    }

    pub(crate) fn report_failure(&mut self, (name, cause): Failure) {
        let (last, tick) = &self.stack.last_failure;
        if *last != cause || self.ticks() - tick > REPEAT_TICKS {
            error!("scenes", "{cause}");
        }
        let event = OnLoadFailed { name: name.as_str().into(), cause: cause.as_str().into() };
        // A queue that is full has a reader that never runs, and so misses nothing.
        self.stack.running_mut().for_each(|scene| _ = scene.world.publish(event));
        self.stack.last_failure = (cause, self.ticks());
        self.stack.failures = self.stack.failures.saturating_add(1);
    }
}
