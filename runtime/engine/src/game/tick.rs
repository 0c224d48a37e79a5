//! One tick.

use super::Game;
use crate::error::Error;
use crate::systems::{Runner, Tick};
use caffeine_diagnostics::warn;
use caffeine_ecs::Time;
use caffeine_sandbox::Request;
use std::time::Instant;

/// Actions and axes together, counting those that guests add.
const MAX_INPUT_NAMES: usize = 1024;

/// What a tick does about assets that are still loading.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Loads {
    /// Waits for them, so that they land on the same tick in every run.
    Wait,
    /// Leaves them for a later tick, so that no frame stalls.
    Leave,
}

impl Game {
    /// Runs one tick. Assets that were asked for in the tick before are waited for, so that a run repeats exactly.
    ///
    /// # Errors
    /// [`Error::Guest`] once a guest keeps faulting. A single fault is logged and undone, and the game goes on.
    pub fn step(&mut self) -> Result<(), Error> {
        self.poll_changes();
        self.tick(Loads::Wait)
    }

    pub(crate) fn tick(&mut self, loads: Loads) -> Result<(), Error> {
        self.check_guests()?;
        match loads {
            Loads::Wait => self.assets.land_all(),
            Loads::Leave => self.assets.land(),
        };
        let began = Instant::now();
        for &event in self.script.iter().flat_map(|script| script.events_at(self.ticks)) {
            self.input.push(event);
        }
        self.input.tick();

        self.skip_fatal_events();
        self.run_systems();

        self.picture.note_teleports(&mut self.world);
        self.world.end_tick();
        self.ticks += 1;
        *self.world.resource_mut() = Time::at(self.ticks, self.manifest().game_loop.tick_rate);
        self.take_checkpoints();
        self.end_trials();
        if std::mem::take(&mut self.subscriptions_are_stale) {
            self.slots
                .iter_mut()
                .for_each(|slot| slot.guest.claim_subscriptions(&mut self.world, &mut slot.subscriptions));
        }
        self.grant_requests();
        self.timings.record(began.elapsed());
        self.check_guests()
    }

    fn run_systems(&mut self) {
        let on_trial = !self.trials.is_empty();
        let new_names: Vec<String> = self.systems().filter(|_| on_trial).map(Into::into).collect();
        let mut done = Vec::new();
        let mut next = 0;
        while let Some((order, runner)) = self.schedule.systems().get(next) {
            next += 1;
            if done.contains(&order.name) {
                continue;
            }
            let name = on_trial.then(|| order.name.clone());
            if self.run_system(*runner) {
                done.extend(name);
                continue;
            }
            // The old code's schedule takes over, less the systems that have had their turn. If one that only the new
            // code has was among those, then any that only the old code has may be the same under its old name.
            if done.iter().any(|name| self.systems().all(|old| old != name)) {
                done.extend(self.systems().map(String::from).filter(|old| !new_names.contains(old)));
            }
            next = 0;
        }
    }

    /// False if the system faulted and its swap was undone.
    fn run_system(&mut self, runner: Runner) -> bool {
        match runner {
            Runner::Native(index) => {
                let (world, commands) = (&mut *self.world, &mut self.commands);
                (self.natives[index].run)(&mut Tick { world, commands, input: self.input.state(), jobs: &self.jobs });
                commands.apply(world);
                true
            }
            Runner::Guest { slot, .. } if !self.slots[slot].is_running() => true,
            Runner::Guest { slot, system } => {
                let ran = self.call(slot, |guest, stage| guest.run(stage, system));
                match ran.and_then(|()| self.follow_trial(slot)) {
                    Ok(()) => true,
                    Err(fault) if self.handle_fault(slot, &fault) => false,
                    Err(_) => {
                        self.slots[slot].faulted.push(system);
                        true
                    }
                }
            }
        }
    }

    pub(super) fn grant_requests(&mut self) {
        let state = self.input.state();
        let mut names = state.action_names().len() + state.axis_names().len();
        for request in self.requests.drain(..) {
            match request {
                Request::Quit => self.quit_requested = true,
                Request::Fullscreen(fullscreen) => self.fullscreen_requested = Some(fullscreen),
                Request::RelativeMouse(relative) => self.input.set_relative_mouse(relative),
                Request::Rebind(_) if names >= MAX_INPUT_NAMES => {
                    warn!("input", "a binding was dropped: a game has at most {MAX_INPUT_NAMES} actions and axes");
                }
                Request::Rebind(rebind) => {
                    self.input.rebind(rebind);
                    names += 1;
                }
            }
        }
    }
}
