//! Replacing a guest's code between two ticks.
//!
//! The new version is on trial through its first tick. Until that has passed, the old instance and the old values of
//! migrated types are kept, and any failure puts them back.

use super::Scene;
use crate::error::Error;
use crate::report::GuestStatus;
use crate::services::{Services, drop_later};
use caffeine_diagnostics::{error, info, warn};
use caffeine_ecs::Migration;
use caffeine_sandbox::{Fault, Guest, StartReason, definitions};

/// Each holds an instance and old columns, and a scene that is paused ends none.
const MAX_TRIALS: usize = 8;

/// A swap that can still be undone.
pub(super) struct Trial {
    pub(super) slot: usize,
    old: Guest,
    /// The old code's private state.
    checkpoint: Vec<u8>,
    /// The new code's, before it had run.
    untouched: Vec<u8>,
    status: GuestStatus,
    migration: Migration,
}

impl Scene {
    /// Whether it runs the guest of this name.
    pub(crate) fn runs(&self, guest: &str) -> bool {
        self.slots.iter().any(|slot| slot.source.name == guest)
    }

    /// Puts new code on trial, if it runs that guest. An error, also that of the load, is kept for the report.
    pub(crate) fn swap(
        &mut self,
        services: &mut Services,
        guest: &str,
        new: Result<Guest, String>,
    ) -> Result<(), String> {
        let Some(index) = self.slots.iter().position(|slot| slot.source.name == guest) else { return Ok(()) };
        let result = new.and_then(|new| self.begin_trial(services, index, new));
        self.settle(services);
        if self.trials.len() > MAX_TRIALS {
            drop_later(&services.jobs, self.trials.remove(0));
        }
        if result.is_ok() && self.clock.scale == 0.0 {
            info!(self.slots[index].label(), "swapped, and on trial until the scene's time runs again");
        }
        result.inspect_err(|cause| self.slots[index].report.last_error = Some(cause.clone()))
    }

    fn relink(&mut self, services: &Services) -> Result<(), Error> {
        self.link()?;
        self.reschedule(services)
    }

    fn begin_trial(&mut self, services: &mut Services, index: usize, mut new: Guest) -> Result<(), String> {
        let state = self.latest_state(services, index);
        let untouched = new.restore(&state).and_then(|()| new.save()).map_err(|fault| fault.to_string())?;
        let guests = self.slots.iter().enumerate().map(|(at, slot)| if at == index { &new } else { &slot.guest });
        let migration =
            definitions(guests).and_then(|shapes| self.world.migrate(&shapes)).map_err(|e| e.to_string())?;

        let slot = &mut self.slots[index];
        let old = std::mem::replace(&mut slot.guest, new);
        let status = std::mem::replace(&mut slot.report.status, GuestStatus::Running);
        slot.report.swaps += 1;
        slot.faulted.clear();
        slot.checkpoint.clone_from(&untouched);
        self.trials.push(Trial { slot: index, old, checkpoint: state, untouched, status, migration });
        let started = match self.relink(services) {
            Ok(()) => self.start_guest(services, index, StartReason::Swapped).map_err(|fault| fault.to_string()),
            Err(error) => Err(error.to_string()),
        };
        started.inspect_err(|_| _ = self.undo_last_swap(services))
    }

    /// The private state now, or the checkpoint if the guest cannot give it.
    pub(super) fn latest_state(&mut self, services: &mut Services, index: usize) -> Vec<u8> {
        if self.slots[index].guest.is_alive() {
            match self.slots[index].guest.save() {
                Ok(state) => return state,
                Err(fault) => _ = self.handle_fault(services, index, &fault),
            }
        }
        self.slots[index].checkpoint.clone()
    }

    /// Undoes a guest's latest swap. Later swaps of other guests may rest on its types, so they go first.
    pub(super) fn undo_swaps(&mut self, services: &mut Services, index: usize, cause: &str) {
        while let Some(undone) = self.undo_last_swap(services) {
            let slot = &mut self.slots[undone];
            if undone == index {
                error!(slot.label(), "swapped back to the old code, because in the new one {cause}");
                slot.report.last_error = Some(cause.into());
                return;
            }
            warn!(slot.label(), "swapped back too, because an earlier swap was undone");
        }
    }

    fn undo_last_swap(&mut self, services: &mut Services) -> Option<usize> {
        let Trial { slot: index, old, checkpoint, untouched, status, migration } = self.trials.pop()?;
        let slot = &mut self.slots[index];
        let new = std::mem::replace(&mut slot.guest, old);
        let latest = std::mem::replace(&mut slot.checkpoint, checkpoint);
        slot.report.status = status;
        slot.report.swaps -= 1;
        self.world.revert(migration);
        // These guests were linked to these types before, so only a native system added since can be in the way.
        if let Err(error) = self.relink(services) {
            error!(self.slots[index].label(), "the old code no longer fits: {error}");
            self.slots[index].report.status = GuestStatus::Failed;
            self.schedule = crate::systems::schedule(&services.natives, "", std::iter::empty()).unwrap_or_default();
        }
        if latest != untouched && self.slots[index].is_running() {
            self.hand_back(services, index, latest);
        }
        self.subscriptions_are_stale = true;
        drop_later(&services.jobs, new);
        Some(index)
    }

    /// Takes a checkpoint after each call of code that is on trial. Those calls stay if a later one fails, so what they
    /// did to the private state must stay too.
    pub(super) fn follow_trial(&mut self, index: usize) -> Result<(), Fault> {
        if self.trials.iter().any(|trial| trial.slot == index) {
            self.slots[index].checkpoint = self.slots[index].guest.save()?;
        }
        Ok(())
    }

    /// Gives the old code the private state that the new code had come to, or failing that its own.
    fn hand_back(&mut self, services: &mut Services, index: usize, state: Vec<u8>) {
        let slot = &mut self.slots[index];
        match slot.guest.restore(&state).and_then(|()| slot.guest.save()) {
            Ok(merged) => slot.checkpoint = merged,
            Err(fault) => {
                warn!(slot.label(), "the old code keeps its private state from before the swap, because {fault}");
                self.restart_or_give_up(services, index);
            }
        }
    }

    /// The tick has passed, so the swaps before it stand.
    pub(super) fn end_trials(&mut self, services: &mut Services) {
        for trial in std::mem::take(&mut self.trials) {
            let slot = &mut self.slots[trial.slot];
            slot.streak = (0, 0);
            info!(slot.label(), "swapped on tick {}", self.clock.ticks - 1);
            for name in trial.old.types_dropped_by(&slot.guest) {
                warn!(
                    slot.label(),
                    "`{name}` is gone from the code, and its values lie unused; `renamed_from` keeps them through a rename"
                );
            }
            self.subscriptions_are_stale = true;
            drop_later(&services.jobs, trial);
        }
    }
}
