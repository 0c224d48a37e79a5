//! One tick.

use super::Game;
use crate::error::Error;
use crate::replay::Act;
use crate::scene::Scene;
use caffeine_diagnostics::profiler::{self, Kind};
use caffeine_input::Taker;
use caffeine_scene::OnAssetChanged;
use std::time::Instant;

/// What a tick does about assets, scenes and saves that are still on their way.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Loads {
    /// Waits for them, so that they land on the same tick in every run.
    Wait,
    /// Leaves them for a later tick, so that no frame stalls.
    Leave,
}

impl Game {
    /// Runs one tick. Loads and saves that were asked for in the tick before are waited for, so that a run repeats
    /// exactly.
    ///
    /// # Errors
    /// [`Error::Guest`] once a guest keeps faulting. A single fault is logged and undone, and the game goes on.
    pub fn step(&mut self) -> Result<(), Error> {
        self.poll_changes();
        self.tick(Loads::Wait)
    }

    /// Runs one tick as a window does: loads and saves land if they have ended, and are otherwise left for a later one.
    pub fn step_without_waiting(&mut self) -> Result<(), Error> {
        self.poll_changes();
        self.tick(Loads::Leave)
    }

    pub(crate) fn run_tick(&mut self, loads: Loads) {
        let _scope = profiler::scope_of(Kind::Tick, "tick");
        self.factory.sandbox.begin_tick();
        self.grant_requests();
        self.land_mods(loads == Loads::Wait);
        self.land_for_tick(loads);
        self.land_writes(loads == Loads::Wait);
        self.advance_stack(loads);
        // A mod that has failed as its scene started would be in the way of any swap there.
        self.drop_failed_mods();
        for scene in self.stack.running_mut() {
            scene.land_asked_swaps(&mut self.services, &self.factory, loads == Loads::Wait);
        }
        self.drop_failed_mods();

        let began = Instant::now();
        let Self { stack, services, .. } = self;
        let scripted = self.script.iter().flat_map(|script| script.events_at(self.ticks)).copied();
        services.journal.script(scripted, |event| services.input.push(event));
        stack.all_mut().for_each(|scene| *scene.world.resource_mut() = services.screen);
        let is_captured = services.input.relative_mouse();
        services.input.tick_with(|taker, seen, claim| match taker {
            Taker::Overlay => services.journal.claim(claim, |claim| self.overlay.take_input(seen, claim)),
            Taker::Ui => stack.top_mut().offer_input(&services.assets, Some((seen, claim)), is_captured),
        });
        // The scene that drives a transition has widgets too, which get no input.
        stack.running_mut().skip(1).for_each(|scene| scene.offer_input(&services.assets, None, is_captured));
        if self.services.journal.is_repeating() {
            self.services.journal.edits().iter().for_each(|edit| self.repeat_edit(edit));
        } else {
            self.run_overlay();
        }
        let Self { stack, services, .. } = self;
        stack.running_mut().for_each(|scene| scene.tick(services));
        if let Some(effect) = &mut stack.effect {
            effect.timing.elapsed = effect.timing.elapsed.saturating_add(1);
        }
        self.ticks += 1;
        self.drop_failed_mods();
        self.tick_audio();
        self.grant_requests();
        self.follow_store();
        self.timings.record(began.elapsed());
        self.overlay.note_tick(began.elapsed(), self.frames > 0);
    }

    /// The one landing of a tick that may evict assets.
    pub(crate) fn land_for_tick(&mut self, loads: Loads) {
        self.asset_clock.end_tick();
        self.land_assets(loads);
    }

    /// Lands assets between two ticks, and tells whether any did land. The past has had its landings.
    pub(crate) fn land_between_ticks(&mut self, loads: Loads) -> bool {
        if self.is_in_the_past() {
            return false;
        }
        let act = || Act::Land { wait: loads == Loads::Wait };
        let referee = self.services.assets.has_news().then(|| self.services.journal.begin(act)).flatten();
        let landed = self.land_assets(loads);
        self.services.journal.end(referee);
        landed
    }

    /// Tells whether any did land.
    pub(crate) fn land_assets(&mut self, loads: Loads) -> bool {
        let assets = &self.services.assets;
        let landed = if loads == Loads::Wait { assets.land_all() } else { self.services.journal.land(assets) };
        for (asset, path) in assets.take_changes() {
            std::sync::Arc::make_mut(&mut self.services.outlook).revision += 1;
            self.tell_all(OnAssetChanged { asset, path: path.as_str().into() });
            self.history.changed.extend(self.services.watching.then_some((path, (asset, self.history.edition))));
        }
        landed > 0
    }

    /// While files are watched, an edit may yet bring a guest back.
    pub(crate) fn check_guests(&self) -> Result<(), Error> {
        if self.services.watching { Ok(()) } else { self.stack.all().try_for_each(Scene::check_guests) }
    }
}
