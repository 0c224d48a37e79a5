//! Replacing guests' code between two ticks.
//!
//! The new version is on trial through its first tick. Until that has passed, the old instance and the old values of
//! migrated types are kept, and any failure puts them back.

use super::{Code, Scene, Source};
use crate::error::Error;
use crate::report::GuestStatus;
use crate::services::{Services, drop_later};
use caffeine_diagnostics::{error, info, warn};
use caffeine_ecs::{Migration, Shape};
use caffeine_sandbox::{Fault, Guest, StartReason, check_types, definitions};
use std::sync::Arc;

/// Each holds an instance and old columns, and a scene that is paused ends none.
const MAX_TRIALS: usize = 8;

/// A swap of one or more guests that can still be undone, and only as a whole.
pub(super) struct Trial {
    members: Vec<Member>,
    migration: Migration,
    /// Whether it is of a mod's guests and was asked for, so that its failure counts against that mod.
    is_mods_wish: bool,
}

struct Member {
    slot: usize,
    old: Code,
    /// The old code's private state.
    checkpoint: Vec<u8>,
    /// The new code's, before it had run.
    untouched: Vec<u8>,
    status: GuestStatus,
}

impl Trial {
    fn slots(&self) -> impl Iterator<Item = usize> {
        self.members.iter().map(|member| member.slot)
    }
}

impl Scene {
    /// The file and settings of the guest of this name, if it runs here.
    pub(crate) fn source(&self, guest: &str) -> Option<&Arc<Source>> {
        self.slots.iter().map(|slot| &slot.source).find(|source| source.name == guest)
    }

    /// The guests that have newer code than they run.
    pub(crate) fn behind(&self) -> impl Iterator<Item = &Arc<Source>> {
        self.slots.iter().filter(|slot| slot.is_behind).map(|slot| &slot.source)
    }

    /// Puts new code for some of its guests on trial, all of it or none. Each guest comes at most once.
    pub(crate) fn swap(&mut self, services: &mut Services, codes: Vec<Code>) -> Result<(), String> {
        self.modding.newcomers.clear();
        let place = |code: Code| Some((self.slots.iter().position(|slot| slot.source.name == code.guest())?, code));
        let mut placed: Vec<_> = codes.into_iter().filter_map(place).collect();
        placed.sort_by_key(|&(slot, _)| slot);
        let slots: Vec<_> = placed.iter().map(|&(slot, _)| slot).collect();
        let result = self.begin_trial(services, placed);
        self.settle(services);
        if self.trials.len() > MAX_TRIALS {
            drop_later(&services.jobs, self.trials.remove(0));
        }
        for slot in slots {
            self.slots[slot].is_behind = result.is_err();
            self.slots[slot].refusal = result.clone().err();
            match (&result, &mut self.slots[slot]) {
                (Err(cause), slot) => slot.report.last_error = Some(cause.clone()),
                (_, slot) if self.clock.scale == 0.0 => {
                    info!(slot.label(), "swapped, and on trial until the scene's time runs again")
                }
                _ => {}
            }
        }
        result
    }

    /// The same for a mod's guests at a guest's wish. It buys them no more time, and a failure counts as a fault.
    pub(super) fn swap_for_mod(&mut self, services: &mut Services, codes: Vec<Code>) -> Result<(), String> {
        for code in &codes {
            let old = self.slots.iter().find(|slot| slot.source.name == code.guest());
            old.into_iter().for_each(|old| code.guest.take_over_quotas(&old.guest));
        }
        self.swap(services, codes)?;
        self.trials.last_mut().into_iter().for_each(|trial| trial.is_mods_wish = true);
        Ok(())
    }

    /// Whether a guest is on a trial that [`swap_for_mod`](Self::swap_for_mod) began.
    pub(super) fn is_on_wished_trial(&self, index: usize) -> bool {
        self.trials.iter().filter(|trial| trial.is_mods_wish).flat_map(Trial::slots).any(|slot| slot == index)
    }

    /// Keeps for the report why a guest's new code did not load.
    pub(crate) fn note_refusal(&mut self, guest: &str, cause: &str) {
        for slot in self.slots.iter_mut().filter(|slot| slot.source.name == guest) {
            slot.report.last_error = Some(cause.into());
            slot.refusal = Some(cause.into());
        }
    }

    pub(super) fn is_on_trial(&self, index: usize) -> bool {
        self.trials.iter().flat_map(Trial::slots).any(|slot| slot == index)
    }

    fn relink(&mut self, services: &Services) -> Result<(), Error> {
        self.link()?;
        match self.reschedule(services)?.pop() {
            Some((of, cause)) => Err(Error::Schedule(format!("in the mod `{}`, {cause}", of.name()))),
            None => Ok(()),
        }
    }

    fn begin_trial(&mut self, services: &mut Services, mut placed: Vec<(usize, Code)>) -> Result<(), String> {
        let states: Vec<_> = placed.iter().map(|&(slot, _)| self.latest_state(services, slot)).collect();
        let (untouched, migration) = match self.make_way(&mut placed, &states) {
            Ok(ready) => ready,
            Err(cause) => {
                drop_later(&services.jobs, placed);
                return Err(cause);
            }
        };
        let mut members = Vec::new();
        for (((index, mut code), checkpoint), untouched) in placed.into_iter().zip(states).zip(untouched) {
            let slot = &mut self.slots[index];
            slot.exchange(&mut code);
            let status = std::mem::replace(&mut slot.report.status, GuestStatus::Running);
            slot.report.swaps += 1;
            slot.faulted.clear();
            slot.checkpoint.clone_from(&untouched);
            members.push(Member { slot: index, old: code, checkpoint, untouched, status });
        }
        let slots: Vec<_> = members.iter().map(|member| member.slot).collect();
        self.trials.push(Trial { members, migration, is_mods_wish: false });
        let started = self.relink(services).map_err(|error| error.to_string()).and_then(|()| {
            let start = |slot| self.start_guest(services, slot, StartReason::Swapped);
            slots.into_iter().try_for_each(start).map_err(|fault| fault.to_string())
        });
        started.inspect_err(|_| _ = self.undo_last_swap(services))
    }

    /// Gives the new code its private state, and the world the new types. After an error the scene is as it was.
    fn make_way(
        &mut self,
        placed: &mut [(usize, Code)],
        states: &[Vec<u8>],
    ) -> Result<(Vec<Vec<u8>>, Migration), String> {
        let restore = |((_, code), state): (&mut (usize, Code), &Vec<u8>)| {
            code.guest.restore(state).and_then(|()| code.guest.save())
        };
        let untouched =
            placed.iter_mut().zip(states).map(restore).collect::<Result<_, _>>().map_err(|fault| fault.to_string())?;
        let shapes = self.types_with(placed)?;
        Ok((untouched, self.world.migrate(&shapes).map_err(|error| error.to_string())?))
    }

    /// The types that the packages of some new code define once it is swapped in, if a mod has room for them.
    fn types_with(&self, placed: &[(usize, Code)]) -> Result<Vec<Arc<Shape>>, String> {
        let mut packages: Vec<_> = placed.iter().map(|(_, code)| &code.source).collect();
        packages.dedup_by(|a, b| a.package_name() == b.package_name());
        let guest = |index: usize| -> &Guest {
            placed.iter().find(|(slot, _)| *slot == index).map_or(&self.slots[index].guest, |(_, code)| &code.guest)
        };
        let mut all = Vec::new();
        for source in packages {
            let own =
                (0..self.slots.len()).filter(|&index| self.slots[index].source.package_name() == source.package_name());
            let shapes = definitions(own.map(|index| &**guest(index).declared())).map_err(|error| error.to_string())?;
            let quotas = &self.library().game().manifest().limits.mods;
            source.of().map_or(Ok(()), |of| check_types(of, &shapes, &self.world, quotas))?;
            all.extend(shapes);
        }
        Ok(all)
    }

    /// The private state now, or the checkpoint if the guest cannot give it.
    pub(super) fn latest_state(&mut self, services: &mut Services, index: usize) -> Vec<u8> {
        if self.slots[index].guest.is_alive() && !self.slots[index].guest.is_out_of_time() {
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
            for &other in undone.iter().filter(|&&slot| slot != index) {
                warn!(self.slots[other].label(), "swapped back too, because the swap of another guest was undone");
            }
            if undone.contains(&index) {
                let slot = &mut self.slots[index];
                error!(slot.label(), "swapped back to the old code, because in the new one {cause}");
                slot.report.last_error = Some(cause.into());
                slot.refusal = Some(cause.into());
                return;
            }
        }
    }

    /// Returns the slots that it was of.
    fn undo_last_swap(&mut self, services: &mut Services) -> Option<Vec<usize>> {
        let Trial { mut members, migration, .. } = self.trials.pop()?;
        for Member { slot, old, checkpoint, status, .. } in &mut members {
            let slot = &mut self.slots[*slot];
            slot.exchange(old);
            std::mem::swap(&mut slot.checkpoint, checkpoint);
            slot.report.status = *status;
            slot.report.swaps -= 1;
            slot.is_behind = true;
        }
        self.world.revert(migration);
        // These guests were linked to these types before, so only a native system added since can be in the way.
        if let Err(error) = self.relink(services) {
            for member in &members {
                error!(self.slots[member.slot].label(), "the old code no longer fits: {error}");
                self.slots[member.slot].report.status = GuestStatus::Failed;
            }
            self.schedule_natives(services);
        }
        self.subscriptions_are_stale = true;
        let undone = members.iter().map(|member| member.slot).collect();
        // After the exchange, a member holds the new code and its latest state.
        for Member { slot, old: new, checkpoint: latest, untouched, .. } in members {
            if latest != untouched && self.slots[slot].is_running() {
                self.hand_back(services, slot, latest);
            }
            drop_later(&services.jobs, new);
        }
        Some(undone)
    }

    /// Takes a checkpoint after each call of code that is on trial. Those calls stay if a later one fails, so what they
    /// did to the private state must stay too.
    pub(super) fn follow_trial(&mut self, index: usize) -> Result<(), Fault> {
        if self.is_on_trial(index) {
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
            for member in &trial.members {
                let slot = &mut self.slots[member.slot];
                if !trial.is_mods_wish {
                    slot.streak = (0, 0);
                }
                info!(slot.label(), "swapped on tick {}", self.clock.ticks.saturating_sub(1));
                for name in member.old.guest.types_dropped_by(&slot.guest) {
                    warn!(
                        slot.label(),
                        "`{name}` is gone from the code, and its values lie unused; `renamed_from` keeps them through a rename"
                    );
                }
            }
            self.subscriptions_are_stale = true;
            drop_later(&services.jobs, trial);
        }
    }
}
