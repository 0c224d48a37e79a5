//! Replacing a guest's code between two ticks.
//!
//! The new version is on trial through its first tick. Until that has passed, the old instance and the old values of
//! migrated types are kept, and any failure puts them back.

use crate::error::Error;
use crate::game::Game;
use crate::report::GuestStatus;
use caffeine_diagnostics::{error, info, suggest, warn};
use caffeine_ecs::Migration;
use caffeine_sandbox::{Fault, Guest, StartReason, definitions};

/// A swap that can still be undone.
pub(crate) struct Trial {
    pub(crate) slot: usize,
    old: Guest,
    /// The old code's private state.
    checkpoint: Vec<u8>,
    /// The new code's, before it had run.
    untouched: Vec<u8>,
    status: GuestStatus,
    migration: Migration,
}

impl Game {
    /// Replaces a guest's code with a component, keeping the world and the guest's private state. It compiles on this
    /// thread. If the new code faults in its first tick, that call is undone and the old code takes over again.
    ///
    /// # Errors
    /// [`Error::Swap`] if the component does not load, its types cannot take the old values, or its `restore` or
    /// `start` fails. The old code then runs on with nothing lost.
    pub fn swap(&mut self, guest: &str, component: &[u8]) -> Result<(), Error> {
        let refused = |cause| Error::Swap { guest: guest.into(), cause };
        let names = || self.slots.iter().map(|slot| &slot.report.name);
        let index = names().position(|name| name == guest);
        let index = index.ok_or_else(|| refused(format!("the scene has no such guest{}", suggest(guest, names()))))?;
        self.slots[index].incoming = None;
        let loaded = self.slots[index].source.load(component);
        self.try_swap(index, loaded).map_err(refused)
    }

    /// Loads a guest's file again in the background. A load that is under way is outdated by it.
    pub(crate) fn reload_guest(&mut self, index: usize) {
        let source = self.slots[index].source.clone();
        self.slots[index].incoming = Some(self.jobs.spawn_background(move || source.load_file()));
    }

    /// Swaps in what has finished loading, and tells whether there was any that took.
    pub(crate) fn land_swaps(&mut self) -> bool {
        let mut swapped = false;
        for index in 0..self.slots.len() {
            let Some(job) = self.slots[index].incoming.take_if(|job| job.is_complete()) else { continue };
            let loaded = job.wait().map_err(|panic| panic.to_string()).and_then(|load| load.map_err(|e| e.to_string()));
            match self.try_swap(index, loaded) {
                Ok(()) => swapped = true,
                Err(cause) => error!(self.slots[index].label(), "not swapped, and the old code runs on: {cause}"),
            }
        }
        swapped
    }

    fn try_swap(&mut self, index: usize, loaded: Result<Guest, String>) -> Result<(), String> {
        let result = loaded.and_then(|new| self.begin_trial(index, new));
        result.inspect_err(|cause| self.slots[index].report.last_error = Some(cause.clone()))
    }

    fn begin_trial(&mut self, index: usize, mut new: Guest) -> Result<(), String> {
        let state = self.latest_state(index);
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
        let started = match self.link() {
            Ok(()) => self.start_guest(index, StartReason::Swapped).map_err(|fault| fault.to_string()),
            Err(error) => Err(error.to_string()),
        };
        started.inspect_err(|_| _ = self.undo_last_swap())
    }

    /// The private state now, or the checkpoint if the guest cannot give it.
    fn latest_state(&mut self, index: usize) -> Vec<u8> {
        if self.slots[index].guest.is_alive() {
            match self.slots[index].guest.save() {
                Ok(state) => return state,
                Err(fault) => _ = self.handle_fault(index, &fault),
            }
        }
        self.slots[index].checkpoint.clone()
    }

    /// Undoes a guest's latest swap. Later swaps of other guests may rest on its types, so they go first.
    pub(crate) fn undo_swaps(&mut self, index: usize, cause: &str) {
        while let Some(undone) = self.undo_last_swap() {
            let slot = &mut self.slots[undone];
            if undone == index {
                error!(slot.label(), "swapped back to the old code, because in the new one {cause}");
                slot.report.last_error = Some(cause.into());
                return;
            }
            warn!(slot.label(), "swapped back too, because an earlier swap was undone");
        }
    }

    fn undo_last_swap(&mut self) -> Option<usize> {
        let Trial { slot: index, old, checkpoint, untouched, status, migration } = self.trials.pop()?;
        let slot = &mut self.slots[index];
        let new = std::mem::replace(&mut slot.guest, old);
        let latest = std::mem::replace(&mut slot.checkpoint, checkpoint);
        slot.report.status = status;
        slot.report.swaps -= 1;
        self.world.revert(migration);
        // These guests were linked to these types before, so only a native system added since can be in the way.
        if let Err(error) = self.link() {
            error!(self.slots[index].label(), "the old code no longer fits: {error}");
            self.slots[index].report.status = GuestStatus::Failed;
            self.schedule = crate::systems::schedule(&self.natives, "", std::iter::empty()).unwrap_or_default();
        }
        if latest != untouched && self.slots[index].is_running() {
            self.hand_back(index, latest);
        }
        self.retire(new);
        Some(index)
    }

    /// Takes a checkpoint after each call of code that is on trial. Those calls stay if a later one fails, so what they
    /// did to the private state must stay too.
    pub(crate) fn follow_trial(&mut self, index: usize) -> Result<(), Fault> {
        if self.trials.iter().any(|trial| trial.slot == index) {
            self.slots[index].checkpoint = self.slots[index].guest.save()?;
        }
        Ok(())
    }

    /// Gives the old code the private state that the new code had come to, or failing that its own.
    fn hand_back(&mut self, index: usize, state: Vec<u8>) {
        let slot = &mut self.slots[index];
        match slot.guest.restore(&state).and_then(|()| slot.guest.save()) {
            Ok(merged) => slot.checkpoint = merged,
            Err(fault) => {
                warn!(slot.label(), "the old code keeps its private state from before the swap, because {fault}");
                if self.restart(index).is_err() {
                    self.slots[index].report.status = GuestStatus::Failed;
                }
            }
        }
    }

    /// The tick has passed, so the swaps before it stand.
    pub(crate) fn end_trials(&mut self) {
        for trial in std::mem::take(&mut self.trials) {
            let slot = &mut self.slots[trial.slot];
            slot.streak = (0, 0);
            info!(slot.label(), "swapped on tick {}", self.ticks - 1);
            for name in trial.old.types_dropped_by(&slot.guest) {
                warn!(
                    slot.label(),
                    "`{name}` is gone from the code, and its values lie unused; `renamed_from` keeps them through a rename"
                );
            }
            self.retire(trial);
        }
    }

    /// Unmapping an instance's memory can take milliseconds, which a frame cannot spare.
    fn retire(&mut self, old: impl Send + 'static) {
        self.subscriptions_are_stale = true;
        drop(self.jobs.spawn_background(move || drop(old)));
    }
}
