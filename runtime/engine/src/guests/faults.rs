//! Starting a guest, its checkpoints, and what happens when a call fails.

use crate::error::Error;
use crate::game::Game;
use crate::report::GuestStatus;
use caffeine_diagnostics::{error, warn};
use caffeine_sandbox::{Fault, StartReason};

const CHECKPOINT_TICKS: u64 = 60;
/// A guest is given up after this many faults, each within `CALM_TICKS` of the one before.
const MAX_STREAK: u32 = 3;
const CALM_TICKS: u64 = 600;

impl Game {
    /// Calls `start`, and takes the first checkpoint.
    pub(crate) fn start_guest(&mut self, slot: usize, reason: StartReason) -> Result<(), Fault> {
        self.call(slot, |guest, stage| guest.start(stage, reason))?;
        self.slots[slot].checkpoint = self.slots[slot].guest.save()?;
        Ok(())
    }

    pub(crate) fn take_checkpoints(&mut self) {
        for slot in 0..self.slots.len() {
            if self.ticks.is_multiple_of(CHECKPOINT_TICKS) && self.slots[slot].is_running() {
                match self.slots[slot].guest.save() {
                    Ok(state) => self.slots[slot].checkpoint = state,
                    Err(fault) => _ = self.handle_fault(slot, &fault),
                }
            }
        }
    }

    /// The same code would fail on the same events again. This waits for the next tick, so that a fix which is
    /// swapped in before then still gets them.
    pub(crate) fn skip_fatal_events(&mut self) {
        for slot in 0..self.slots.len() {
            while let Some(system) = self.slots[slot].faulted.pop() {
                self.call(slot, |guest, stage| guest.skip_events(stage, system));
            }
        }
    }

    /// Swaps back if the code is new, and tells whether it did. Otherwise it restarts the guest, or gives it up.
    pub(crate) fn handle_fault(&mut self, index: usize, fault: &Fault) -> bool {
        let slot = &mut self.slots[index];
        slot.report.faults += 1;
        if self.trials.iter().any(|trial| trial.slot == index) {
            self.undo_swaps(index, &fault.to_string());
            return true;
        }
        error!(slot.label(), "on tick {}, {fault}", self.ticks);
        slot.report.last_error = Some(fault.to_string());
        let (earlier, last) = slot.streak;
        slot.streak = (if self.ticks - last <= CALM_TICKS { earlier + 1 } else { 1 }, self.ticks);
        self.pause_requested |= self.watcher.is_some();

        // An author who resumes after each fault has seen them all, so a watched game never gives up on that count.
        let gives_up = slot.streak.0 >= MAX_STREAK && self.watcher.is_none();
        let outcome = if gives_up { Err(fault.clone()) } else { self.restart(index) };
        if let Err(last) = outcome {
            let slot = &mut self.slots[index];
            if !gives_up {
                error!(slot.label(), "it cannot be restarted: {last}");
            }
            slot.report.status = GuestStatus::Failed;
        }
        false
    }

    /// A fault in a `parallel` system leaves the instance with the private state as it was.
    pub(super) fn restart(&mut self, index: usize) -> Result<(), Fault> {
        let slot = &mut self.slots[index];
        if slot.guest.is_alive() {
            return Ok(());
        }
        slot.guest.revive()?;
        slot.guest.restore(&slot.checkpoint)?;
        self.start_guest(index, StartReason::Restarted)?;
        warn!(self.slots[index].label(), "that call was undone, and the guest was restarted from its checkpoint");
        Ok(())
    }

    /// A game cannot go on without one of its own guests, unless an edit may yet bring that back.
    pub(crate) fn check_guests(&self) -> Result<(), Error> {
        match self.slots.iter().find(|slot| !slot.is_running()).filter(|_| self.watcher.is_none()) {
            Some(slot) => {
                let cause = slot.report.last_error.clone().unwrap_or_default();
                Err(Error::Guest { guest: slot.report.name.clone(), cause })
            }
            None => Ok(()),
        }
    }
}
