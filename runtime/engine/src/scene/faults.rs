//! Starting and stopping a guest, its checkpoints, and what happens when a call fails.

use super::Scene;
use super::slot::Rewound;
use crate::error::Error;
use crate::report::GuestStatus;
use crate::services::Services;
use caffeine_diagnostics::{Problem, error, warn};
use caffeine_sandbox::{Fault, StartReason};

const CHECKPOINT_TICKS: u64 = 60;
/// A guest is given up after this many faults, each within `CALM_TICKS` of the one before.
const MAX_STREAK: u32 = 3;
const CALM_TICKS: u64 = 600;

impl Scene {
    /// Starts those that have not been. A mod's has no checkpoint to go back to yet, so its mod fails at once.
    pub(super) fn start_guests(&mut self, services: &mut Services) -> Result<(), Problem> {
        for index in 0..self.slots.len() {
            let started = match (self.slots[index].rewound.take(), &self.slots[index]) {
                (_, slot) if slot.has_started || !slot.is_running() => continue,
                (Some(Rewound::Same(state)), _) => self.call(services, index, |guest, stage| guest.wake(stage, &state)),
                (Some(Rewound::Swapped), _) => self.start_guest(services, index, StartReason::Swapped),
                (None, slot) if slot.is_restored => {
                    self.call(services, index, |guest, stage| guest.start(stage, StartReason::Loaded))
                }
                _ => self.start_guest(services, index, StartReason::Fresh),
            };
            let slot = &mut self.slots[index];
            match (started, slot.source.of().cloned()) {
                (Ok(()), _) => {
                    slot.has_started = true;
                    self.absent_guests.retain(|absent| absent.name != slot.source.name);
                }
                (Err(fault), None) => return Err(slot.source.problem(fault)),
                (Err(fault), Some(of)) => {
                    error!(slot.label(), "{fault}");
                    slot.report.faults += 1;
                    slot.report.last_error = Some(fault.to_string());
                    let cause = format!("in `{}`, {} failed: {}", slot.source.name, fault.call, fault.cause);
                    self.fail_mod(&of, cause);
                }
            }
        }
        Ok(())
    }

    pub(super) fn stop_guest(&mut self, services: &mut Services, index: usize) {
        if self.slots[index].can_be_called()
            && let Err(fault) = self.call(services, index, |guest, stage| guest.stop(stage))
        {
            let slot = &mut self.slots[index];
            error!("engine", "in guest `{}`, {fault}", slot.report.name);
            slot.report.faults += 1;
            slot.report.last_error = Some(fault.to_string());
        }
    }

    /// A mod that has run out of time is restarted on the time of the next tick.
    pub(super) fn renew_guests(&mut self, services: &mut Services) {
        for index in 0..self.slots.len() {
            if self.slots[index].guest.is_out_of_time() && self.slots[index].is_running() {
                self.slots[index].guest.renew();
                self.restart_if_dead(services, index);
            }
        }
    }

    /// Calls `start`, and takes the first checkpoint.
    pub(super) fn start_guest(
        &mut self,
        services: &mut Services,
        slot: usize,
        reason: StartReason,
    ) -> Result<(), Fault> {
        self.call(services, slot, |guest, stage| guest.start(stage, reason))?;
        self.slots[slot].checkpoint = self.slots[slot].guest.save()?;
        Ok(())
    }

    pub(super) fn take_checkpoints(&mut self, services: &mut Services) {
        for slot in 0..self.slots.len() {
            if self.clock.ticks.is_multiple_of(CHECKPOINT_TICKS) && self.slots[slot].can_be_called() {
                match self.slots[slot].guest.save() {
                    Ok(state) => self.slots[slot].checkpoint = state,
                    Err(fault) => _ = self.handle_fault(services, slot, &fault),
                }
            }
        }
    }

    /// The same code would fail on the same events again. This waits for the next tick, so that a fix which is
    /// swapped in before then still gets them.
    pub(super) fn skip_fatal_events(&mut self, services: &mut Services) {
        for slot in 0..self.slots.len() {
            while let Some(system) = self.slots[slot].faulted.pop() {
                self.call(services, slot, |guest, stage| guest.skip_events(stage, system));
            }
        }
    }

    /// Swaps back if the code is new, and tells whether it did. Otherwise it restarts the guest, or gives it up.
    pub(super) fn handle_fault(&mut self, services: &mut Services, index: usize, fault: &Fault) -> bool {
        self.slots[index].report.faults += 1;
        if self.is_on_trial(index) {
            let counts = self.is_on_wished_trial(index);
            self.undo_swaps(services, index, &fault.to_string());
            if counts {
                self.strike(index);
            }
            return true;
        }
        let slot = &mut self.slots[index];
        error!(slot.label(), "on tick {}, {fault}", self.clock.ticks);
        slot.report.last_error = Some(fault.to_string());
        services.pause_requested |= slot.source.is_authored;
        slot.fault = slot.source.is_authored.then(|| fault.to_string());
        if !self.strike(index) && !self.slots[index].guest.is_out_of_time() {
            self.restart_if_dead(services, index);
        }
        false
    }

    /// Counts a failure against a guest, and tells whether it is given up for that.
    pub(super) fn strike(&mut self, index: usize) -> bool {
        let slot = &mut self.slots[index];
        let (earlier, last) = slot.streak;
        slot.streak = (
            if self.clock.ticks.saturating_sub(last) <= CALM_TICKS { earlier.saturating_add(1) } else { 1 },
            self.clock.ticks,
        );
        // An author who resumes after each fault has seen them all, so their guest is never given up on that count.
        let is_given_up = slot.streak.0 >= MAX_STREAK && !slot.source.is_authored;
        if is_given_up {
            slot.report.status = GuestStatus::Failed;
        }
        is_given_up
    }

    /// A fault in a `parallel` system leaves the instance with the private state alive.
    fn restart_if_dead(&mut self, services: &mut Services, index: usize) {
        if !self.slots[index].guest.is_alive() && self.restart_or_give_up(services, index) {
            warn!(self.slots[index].label(), "that call was undone, and the guest was restarted from its checkpoint");
        }
    }

    /// Starts a new instance from the checkpoint, and tells whether that worked.
    pub(super) fn restart_or_give_up(&mut self, services: &mut Services, index: usize) -> bool {
        let slot = &mut self.slots[index];
        let revived = slot.guest.revive().and_then(|()| slot.guest.restore(&slot.checkpoint));
        let Err(fault) = revived.and_then(|()| self.start_guest(services, index, StartReason::Restarted)) else {
            return true;
        };
        let slot = &mut self.slots[index];
        error!(slot.label(), "it cannot be restarted: {fault}");
        slot.report.status = GuestStatus::Failed;
        slot.report.last_error.get_or_insert_with(|| fault.to_string());
        false
    }

    /// What the author of its guests has yet to fix, each with a title.
    pub(crate) fn troubles(&self) -> impl Iterator<Item = (String, String)> {
        self.slots.iter().flat_map(|slot| {
            let (name, failure) = (&slot.source.name, slot.report.last_error.as_ref());
            let all = [
                (slot.fault.as_ref(), "has faulted: save a fix, or press F8"),
                (slot.refusal.as_ref(), "still runs its old code"),
                (failure.filter(|_| !slot.is_running() && slot.fault.is_none()), "cannot be restarted"),
            ];
            all.into_iter()
                .filter_map(move |(text, title)| text.map(|text| (format!("`{name}` {title}"), text.clone())))
        })
    }

    pub(crate) fn forget_faults(&mut self) {
        self.slots.iter_mut().for_each(|slot| slot.fault = None);
    }

    /// A game cannot go on without one of its own guests.
    pub(crate) fn check_guests(&self) -> Result<(), Error> {
        match self.slots.iter().find(|slot| !slot.is_running() && slot.source.of().is_none()) {
            Some(slot) => {
                let cause = slot.report.last_error.clone().unwrap_or_default();
                Err(Error::Guest { guest: slot.report.name.clone(), cause })
            }
            None => Ok(()),
        }
    }
}
